//! Takes a unit from IL to installed machine code, at the tier that suits it.

use super::entries::Stage;
use super::{EntryId, Request, Unit};
use crate::codegen::{MachineCode, Target};
use crate::failure::Result;
use crate::import;
use crate::ir::{Function, Purpose, Tier};
use crate::optimise::{confine_values, optimise};
use crate::platform::stubs;
use crate::runtime::Runtime;

/// Which methods are optimised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiering {
    /// Those that are called often, and loops that turn often.
    #[default]
    Adaptive,
    /// The same, but after only a few calls or turns, which tests the changes of tier.
    Early,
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
        let purpose = self.first_purpose(&unit);
        let mut target = self.compile(&unit, purpose);
        let mut stage = Stage::Final;
        if let (Unit::Method(method), Purpose::Watching) = (unit, purpose) {
            stage = Stage::Counting;
            let counter = self.code.profile.calls_left(method).as_ptr() as usize;
            let stub = stubs::countdown(counter, self.code.add_request(Request::Optimise(id)));
            target = self.code.add_stub(&stub, &[target, self.code.resolver]);
        }
        self.redirect(id, target, stage);
        target
    }

    pub(super) fn optimised(&self, id: EntryId) -> usize {
        let unit = self.code.entries.borrow().all[id].unit.clone();
        let target = self.compile(&unit, Purpose::Fast);
        self.redirect(id, target, Stage::Final);
        target
    }

    fn first_purpose(&self, unit: &Unit) -> Purpose {
        let (Unit::Method(method) | Unit::Resume(method, ..)) = *unit else {
            return Purpose::Plain;
        };
        let body = self.body(method).ok();
        let is_huge = body.is_some_and(|body| body.is_too_large_to_optimise());
        match (unit, self.options.tiering, body) {
            (&Unit::Resume(_, start, Tier::Optimised), _, Some(body)) => {
                self.code.profile.hasten(method, body.loops_around(start).map(|it| it.start));
                Purpose::Fast
            }
            (Unit::Resume(..), ..) => Purpose::Watching,
            _ if is_huge || self.options.reports_steps => Purpose::Plain,
            (_, Tiering::Never, _) => Purpose::Plain,
            (_, Tiering::Always, _) => Purpose::Fast,
            (.., Some(body)) if !body.loops.is_empty() && !body.can_hand_over(self, method) => {
                Purpose::Fast
            }
            _ => Purpose::Watching,
        }
    }

    /// A unit that cannot be compiled becomes code that throws the reason.
    fn compile(&self, unit: &Unit, purpose: Purpose) -> usize {
        match self.machine_code(unit, purpose) {
            Ok(code) => self.install(code),
            Err(failure) => {
                assert!(!matches!(unit, Unit::Failure(_)), "cannot throw {unit:?}: {failure:?}");
                self.entry_point(Unit::Failure(failure))
            }
        }
    }

    fn machine_code(&self, unit: &Unit, purpose: Purpose) -> Result<MachineCode> {
        let mut function = import::translate(self, unit, purpose)?;
        self.inspect("import", &mut function);
        if purpose == Purpose::Fast {
            optimise(&mut function, self, |pass, function| self.inspect(pass.name, function));
        } else if function.is_large() {
            confine_values(&mut function);
            self.inspect("confine_values", &mut function);
        }
        self.code.compiler.borrow_mut().compile(self, function)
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

    fn install(&self, MachineCode { bytes, inner_loops, calls, mut info }: MachineCode) -> usize {
        let start = self.code.arena.add_function(&bytes, &inner_loops);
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
