//! The class library's `internalcall` methods, bound by name.
//!
//! Each is a plain Rust function or closure. One that returns a [`Result`](crate::failure::Result)
//! can throw: the exception is left with the runtime, and the calling code looks there.

mod arrays;
mod bind;
mod characters;
mod composite;
mod console;
mod convert;
mod elements;
mod enums;
mod math;
mod numbers;
mod objects;
mod reflection;
mod splitting;
mod strings;
pub(crate) mod support;
mod throwing;

use ilkit_types::{Method, Universe};

pub(crate) use bind::Native;

/// The callee for an `extern "C"` function.
macro_rules! native {
    ($function:path) => {
        $crate::ir::Callee::Native($function as *const () as usize)
    };
}

pub(crate) use native;

/// The function behind a method.
pub(crate) fn find(types: &Universe, method: Method) -> Option<Native> {
    let (owner, name) = (types.method(method).owner, types.method_name(method));
    let signature = types.signature(method);
    let parameters: Vec<String> =
        signature.parameters.iter().map(|&ty| types.type_name(ty)).collect();
    let member = format!("{name}({})", parameters.join(", "));
    match types.reflection_name(owner).as_str() {
        "System.Array" => arrays::find(&member).or_else(|| elements::find(&member)),
        "System.BitConverter" => convert::find(&member),
        "System.Console" => {
            console::find(&member).or_else(|| console::find_writer(name, &signature.parameters))
        }
        "System.Convert" => convert::find(&member).or_else(|| convert::find_conversion(signature)),
        "System.Enum" => enums::find(&member),
        "System.Math" => math::find(&member).or_else(|| math::find_clamp(name, signature.returns)),
        "System.MathF" => math::find(&member).or_else(|| math::find_single(name)),
        "System.Threading.Interlocked" => objects::find(&member),
        "System.String" => strings::find(&member).or_else(|| splitting::find(&member)),
        "Internal.Runtime" => throwing::find(&member)
            .or_else(|| objects::find(&member))
            .or_else(|| reflection::find(&member)),
        _ => numbers::find(owner, &member),
    }
}
