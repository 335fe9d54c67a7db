//! What a host sees before each instruction, if it asks to.

use ilkit_metadata::Instruction;
use ilkit_types::{Member, Method, Universe};
use ilkit_verify::StackType;

use crate::runtime::Runtime;

/// The state of a method that is about to run an instruction.
pub struct Step<'a> {
    /// What gives meaning to the method and the types.
    pub types: &'a Universe,
    /// The method.
    pub method: Method,
    /// The instruction, or its first prefix.
    pub instruction: Instruction,
    /// The evaluation stack from the bottom up: each value's type, and its bits unless it is a struct.
    pub stack: &'a [(StackType, Option<u64>)],
}

pub(crate) extern "C" fn report(method: &Member, index: usize, cells: *const u64) {
    let runtime = Runtime::current();
    let &Member::Method(method) = method else { unreachable!("steps are taken in methods") };
    let analysis = &runtime.body(method).expect("the method is running").analysis;
    let read = |(position, ty)| {
        // SAFETY: there is a cell for each value, and those of scalars are filled in.
        let bits = unsafe {
            match ty {
                StackType::Value(_) | StackType::Parameter(_) | StackType::Unknown => None,
                StackType::Int32 | StackType::Float32 => {
                    Some(u64::from(*cells.add(position).cast::<u32>()))
                }
                _ => Some(*cells.add(position)),
            }
        };
        (ty, bits)
    };
    let mut stack: Vec<_> = analysis.stack(index).enumerate().map(read).collect();
    stack.reverse();
    let instruction = analysis.instructions[index];
    runtime.host.step(&Step { types: &runtime.types, method, instruction, stack: &stack });
}
