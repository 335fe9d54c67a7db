//! Decides what a fault of the processor means.

use super::Ending;
use crate::code::Unit;
use crate::failure::Fault;
use crate::platform::{Recovery, Trap, TrapKind};
use crate::runtime::Runtime;

/// As on .NET, an access below this address is taken for one through null.
const NULL_AREA_SIZE: usize = 64 << 10;

pub(crate) fn on_trap(Trap { kind, frame }: Trap) -> Option<Recovery<'static>> {
    let runtime = Runtime::current();
    let code = runtime.code.function_returned_to(frame.return_address);
    let fault = code.and_then(|code| match kind {
        TrapKind::Instruction(address) => code.fault_at(address),
        TrapKind::Memory(address) if address >= NULL_AREA_SIZE => None,
        // Protected code tests for null itself, and cannot reach its handlers from a fault.
        TrapKind::Memory(_) if code.clauses.is_empty() => Some(Fault::NullReference),
        TrapKind::Memory(_) => code.fault_at(frame.return_address - 1),
    });
    if let Some(fault) = fault {
        return Some(Recovery::Call(runtime.entry_point(Unit::Failure(fault.into()))));
    }
    runtime.ending.set(Some(match kind {
        TrapKind::Memory(address) if runtime.stack.is_guard(address) => {
            Ending::StackOverflow(frame)
        }
        _ => Ending::AccessViolation(frame),
    }));
    Some(Recovery::Leave(&runtime.stack))
}
