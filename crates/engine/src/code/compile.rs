//! Takes a unit from IL to installed machine code, at the tier that suits it.

use super::arena::Arena;
use super::entries::Stage;
use super::{EntryId, Request, Unit};
use crate::codegen::{MachineCode, Target, Tier};
use crate::failure::Result;
use crate::import;
use crate::ir::Function;
use crate::optimise::optimise;
use crate::platform::stubs;
use crate::runtime::Runtime;

/// About where the time lost in quick code reaches the cost of compiling it well.
const CALLS_BEFORE_OPTIMISING: u32 = 2000;

/// Which methods are optimised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiering {
    /// Those with loops at once, and the others when they have been called often.
    #[default]
    Adaptive,
    /// None.
    Never,
    /// All, at their first call.
    Always,
}

impl Runtime {
    /// Where calls to an entry go, once it is compiled.
    pub(super) fn compiled(&self, id: EntryId) -> usize {
        let (unit, stage, target) = {
            let entry = &self.code.entries.borrow().all[id];
            (entry.unit.clone(), entry.stage, entry.target)
        };
        if stage != Stage::Uncompiled {
            return target;
        }
        let (tier, stage) = self.first_tier(&unit);
        let mut target = self.compile(&unit, tier);
        if stage == Stage::Counting {
            let counter = &raw const *self.permanent.alloc(CALLS_BEFORE_OPTIMISING) as usize;
            let stub = stubs::countdown(counter, self.code.add_request(Request::Optimise(id)));
            target = self.code.add_stub(&stub, &[target, self.code.resolver]);
        }
        self.redirect(id, target, stage);
        target
    }

    pub(super) fn optimised(&self, id: EntryId) -> usize {
        let unit = self.code.entries.borrow().all[id].unit.clone();
        let target = self.compile(&unit, Tier::Optimised);
        self.redirect(id, target, Stage::Final);
        target
    }

    fn first_tier(&self, unit: &Unit) -> (Tier, Stage) {
        let &Unit::Method(method) = unit else { return (Tier::Quick, Stage::Final) };
        let body = self.body(method).ok();
        let is_huge = body.is_some_and(|body| body.is_too_large_to_optimise());
        match self.options.tiering {
            _ if is_huge || self.options.reports_steps => (Tier::Quick, Stage::Final),
            Tiering::Never => (Tier::Quick, Stage::Final),
            Tiering::Adaptive if !body.is_some_and(|body| body.has_loop) => {
                (Tier::Quick, Stage::Counting)
            }
            Tiering::Adaptive | Tiering::Always => (Tier::Optimised, Stage::Final),
        }
    }

    /// A unit that cannot be compiled becomes code that throws the reason.
    fn compile(&self, unit: &Unit, tier: Tier) -> usize {
        match self.machine_code(unit, tier) {
            Ok(code) => self.install(code),
            Err(failure) => {
                assert!(!matches!(unit, Unit::Failure(_)), "cannot throw {unit:?}: {failure:?}");
                self.entry_point(Unit::Failure(failure))
            }
        }
    }

    fn machine_code(&self, unit: &Unit, tier: Tier) -> Result<MachineCode> {
        let mut function = import::translate(self, unit)?;
        self.inspect("import", &mut function);
        if tier == Tier::Optimised {
            optimise(&mut function, self, |pass, function| self.inspect(pass.name, function));
        }
        self.code.compiler.borrow_mut().compile(self, function, tier)
    }

    fn inspect(&self, pass: &str, function: &mut Function) {
        if cfg!(debug_assertions)
            && let Err(fault) = function.check()
        {
            panic!("after {pass}, {fault}:\n{}", function.print(&self.types));
        }
        if self.options.reports_passes {
            let method = function.sites.values().next().expect("the entry has a site").method;
            let name = self.types.method_path(method);
            self.host.after_pass(&name, pass, &function.print(&self.types));
        }
    }

    fn install(&self, MachineCode { bytes, calls, mut info }: MachineCode) -> usize {
        let start = self.code.arena.add(&bytes, Arena::FUNCTION_ALIGNMENT);
        for (offset, target) in calls {
            match target {
                Target::Entry(id) => self.link_to_entry(start + offset as usize, id),
                Target::Stub(address) => self.code.arena.link(start + offset as usize, address),
            }
        }
        info.addresses = start..start + bytes.len();
        self.code.compiled.push(Box::new(info));
        start
    }
}
