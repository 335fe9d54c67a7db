//! What a host sees of a method that it [watches](crate::Host::watches).

mod value;

use std::ops::{ControlFlow, Range};

use ilkit_types::{Method, Type, Universe};
use ilkit_verify::{Analysis, StackType};
pub use value::{Content, Elements, Instance, Value};

use crate::exceptions::Ending;
use crate::object::Object;
use crate::runtime::Runtime;

/// A watched method. It keeps all its arguments and locals together in memory.
pub(crate) struct Watched<'r> {
    method: Method,
    analysis: &'r Analysis,
    /// The type of each argument and then each local, and where it lies among them.
    variables: &'r [(Type, Range<u32>)],
}

/// The state of a method that is about to run an instruction.
pub struct Step<'a> {
    /// What gives meaning to the method and the types.
    pub types: &'a Universe,
    /// The method.
    pub method: Method,
    /// Its instructions, and the types on its stack.
    pub analysis: &'a Analysis,
    /// Which of them is next. After a prefix, that is the whole prefixed instruction.
    pub index: usize,
    /// Tells this call from the others that are under way. A callee's is less than its caller's.
    pub frame: usize,
    runtime: &'a Runtime,
    variables: &'a [(Type, Range<u32>)],
    cells: *const usize,
}

impl<'a> Step<'a> {
    /// The evaluation stack, from the top down.
    pub fn stack(&self) -> impl Iterator<Item = (StackType, Value<'a>)> {
        self.analysis.stack(self.index).enumerate().map(|(position, ty)| {
            let cell = self.cells.wrapping_add(position);
            let (held, address) = match ty {
                StackType::Int32 => (Type::INT32, cell as usize),
                StackType::Int64 => (Type::INT64, cell as usize),
                StackType::Float32 => (Type::FLOAT32, cell as usize),
                StackType::Float64 => (Type::FLOAT64, cell as usize),
                StackType::Null | StackType::Object(_) => (Type::OBJECT, cell as usize),
                StackType::ByRef(target) => (self.types.by_ref_to(target), cell as usize),
                // SAFETY: there is a cell for each value, and a struct's holds its address.
                StackType::Value(ty) => (ty, unsafe { *cell }),
                _ => (Type::NATIVE_INT, cell as usize),
            };
            // SAFETY: compiled code has just stored such a value there.
            (ty, unsafe { Value::at(self.runtime, held, address) })
        })
    }

    /// The arguments and then the locals, each with its bytes, by which a change to it shows.
    pub fn variables(&self) -> impl Iterator<Item = (Value<'a>, &'a [u8])> {
        self.variables.iter().map(|(ty, offsets)| {
            let address = self.frame + offsets.start as usize;
            // SAFETY: the frame holds each variable there, and all were set when it was made.
            unsafe {
                let bytes = std::slice::from_raw_parts(address as *const u8, offsets.len());
                (Value::at(self.runtime, *ty, address), bytes)
            }
        })
    }
}

impl Runtime {
    pub(crate) fn watches(&self, method: Method) -> bool {
        self.options.reports_steps && self.host.watches(&self.types, method)
    }

    /// Gives the address of a [`Watched`], whose arguments and locals lie at these offsets.
    pub(crate) fn new_watched(
        &self,
        method: Method,
        analysis: &Analysis,
        offsets: Vec<Range<u32>>,
    ) -> usize {
        let types =
            self.types.argument_types(method).into_iter().chain(analysis.locals.iter().copied());
        let variables: Vec<_> = types.zip(offsets).collect();
        let variables = self.permanent.alloc_slice_clone(&variables);
        &raw const *self.permanent.alloc(Watched { method, analysis, variables }) as usize
    }

    fn step<'a>(
        &'a self,
        watched: &Watched<'a>,
        index: usize,
        frame: usize,
        cells: *const usize,
    ) -> Step<'a> {
        let Watched { method, analysis, variables } = *watched;
        Step { types: &self.types, method, analysis, index, frame, runtime: self, variables, cells }
    }

    pub(crate) fn report_throw(&self, exception: Object) {
        if self.options.reports_steps {
            // SAFETY: this is where a reference is.
            let value = unsafe { Value::at(self, Type::OBJECT, &raw const exception as usize) };
            self.host.thrown(&self.types, value);
        }
    }
}

pub(crate) extern "C" fn report_call(watched: &Watched<'static>, frame: usize) {
    let runtime = Runtime::current();
    runtime.host.call(&runtime.step(watched, 0, frame, std::ptr::null()));
}

pub(crate) extern "C" fn report_step(
    watched: &Watched<'static>,
    index: usize,
    frame: usize,
    cells: *const usize,
) {
    let runtime = Runtime::current();
    if let ControlFlow::Break(()) = runtime.host.step(&runtime.step(watched, index, frame, cells)) {
        runtime.end(Ending::Stopped);
    }
}
