//! From the [IR](crate::ir) to machine code, by Cranelift. No other module knows Cranelift's IR.

mod calls;
mod expressions;
mod lower;
mod memory;
mod vectors;

use std::ops::Range;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{self as clif, ExternalName, TrapCode};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{CodegenError, CompiledCode, Context};
use cranelift_codegen::{FinalizedMachExceptionHandler, FinalizedRelocTarget};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use crate::code::{CodeInfo, EntryId, Landing};
use crate::failure::{Failure, Fault, Result};
use crate::ir::{Clause, Function, Site, Tier};
use crate::runtime::Runtime;

/// Code that has no address yet.
pub(crate) struct MachineCode {
    pub(crate) bytes: Vec<u8>,
    /// The bytes of each loop that has no other inside it.
    pub(crate) inner_loops: Vec<Range<usize>>,
    /// Where the distance of each relative call goes.
    pub(crate) calls: Vec<(u32, Target)>,
    pub(crate) info: CodeInfo,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Entry(EntryId),
    Stub(usize),
}

/// Cranelift, with the buffers that it reuses from one function to the next.
pub(crate) struct Compiler {
    /// By tier.
    isas: [Option<OwnedTargetIsa>; 2],
    context: Context,
    builder_context: FunctionBuilderContext,
}

impl Default for Compiler {
    fn default() -> Self {
        Self { isas: [None, None], context: Context::new(), builder_context: Default::default() }
    }
}

impl Compiler {
    pub(crate) fn compile(&mut self, runtime: &Runtime, function: Function) -> Result<MachineCode> {
        let tier = function.purpose.tier();
        let isa = &**self.isas[tier as usize].get_or_insert_with(|| host_isa(tier));
        self.context.clear();
        let builder = FunctionBuilder::new(&mut self.context.func, &mut self.builder_context);
        let lowered = lower::lower(runtime, &function, builder, isa);
        if let Err(error) = self.context.compile(isa, &mut ControlPlane::default()) {
            assert!(!matches!(error.inner, CodegenError::Verifier(_)), "{error:?}");
            return Err(match error.inner {
                CodegenError::ImplLimitExceeded => {
                    Failure::not_supported("a method whose locals take more than 1 GiB")
                }
                other => Failure::not_supported(format_args!("this method ({other})")),
            });
        }
        let code = self.context.compiled_code().expect("it has just been compiled");

        let names = self.context.func.params.user_named_funcs();
        let mut calls = Vec::new();
        for relocation in code.buffer.relocs() {
            // Any other call is Cranelift's own, for an instruction that the processor lacks.
            let FinalizedRelocTarget::ExternalName(ExternalName::User(name)) = relocation.target
            else {
                return Err(Failure::not_supported("processors without SSE4.1"));
            };
            calls.push((relocation.offset, lowered.targets[names[name].index as usize]));
        }
        let info = describe(code, function, lowered.shared_slot);
        Ok(MachineCode {
            bytes: code.code_buffer().to_vec(),
            inner_loops: inner_loops(code),
            calls,
            info,
        })
    }
}

fn host_isa(tier: Tier) -> OwnedTargetIsa {
    let (level, allocator) = match tier {
        Tier::Quick => ("none", "single_pass"),
        Tier::Optimised => ("speed", "backtracking"),
    };
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", level),
        ("regalloc_algorithm", allocator),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        // Exceptions and stack traces follow the chain of frame pointers.
        ("preserve_frame_pointers", "true"),
        ("unwind_info", "false"),
        ("machine_code_cfg_info", if tier == Tier::Optimised { "true" } else { "false" }),
        // A large frame must not step over the guard.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("probestack_size_log2", "16"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    let host = cranelift_native::builder().expect("Cranelift supports this processor");
    host.finish(settings::Flags::new(flags)).expect("the settings agree")
}

fn inner_loops(code: &CompiledCode) -> Vec<Range<usize>> {
    let end_of = |block| {
        code.bb_starts
            .get(code.bb_starts.partition_point(|&start| start <= block))
            .map_or(code.code_buffer().len(), |&next| next as usize)
    };
    let mut loops: Vec<Range<usize>> = Vec::new();
    for &(from, to) in code.bb_edges.iter().filter(|(from, to)| to <= from) {
        if loops.last().is_none_or(|earlier| earlier.end <= to as usize) {
            loops.push(to as usize..end_of(from));
        }
    }
    loops
}

fn describe(
    code: &CompiledCode,
    function: Function,
    shared_slot: Option<clif::StackSlot>,
) -> CodeInfo {
    let buffer = &code.buffer;
    let located = buffer.get_srclocs_sorted().iter().filter(|range| !range.loc.is_default());
    let traps = buffer.traps().iter().filter_map(|trap| Some((trap.offset, fault_of(trap.code)?)));
    let landings = buffer.call_sites().filter_map(|call| {
        let &[FinalizedMachExceptionHandler::Tag(tag, pad_offset)] = call.exception_handlers else {
            return None;
        };
        let clause = Clause::from_u32(tag.as_u32());
        Some(Landing {
            return_offset: call.ret_addr,
            pad_offset,
            frame_size: call.frame_offset?,
            clause,
        })
    });
    let shared = shared_slot.zip(buffer.frame_layout());
    CodeInfo {
        addresses: 0..0,
        sites: function.sites,
        site_starts: located.map(|range| (range.start, Site::from_u32(range.loc.bits()))).collect(),
        traps: traps.collect(),
        clauses: function.clauses,
        landings: landings.collect(),
        shared_slot_depth: shared
            .map_or(0, |(slot, frame)| frame.frame_to_fp_offset - frame.stackslots[slot].offset),
    }
}

/// The code of the trap after a call that does not return.
const UNREACHABLE: TrapCode = TrapCode::unwrap_user(Fault::ALL.len() as u8 + 1);

fn trap_code(fault: Fault) -> TrapCode {
    TrapCode::unwrap_user(fault as u8 + 1)
}

fn fault_of(code: TrapCode) -> Option<Fault> {
    Fault::ALL.get(usize::from(code.as_raw().get()) - 1).copied()
}
