//! The class library's `internalcall` methods, bound by name.
//!
//! Each is a plain Rust function or closure. One that returns a [`Result`](crate::failure::Result)
//! can throw: the exception is left with the runtime, and the calling code looks there. A span or a
//! decimal is two words, and so passes as C's struct does while a method takes at most six.

mod arrays;
mod big_integers;
mod bind;
mod boxes;
mod collector;
mod composite;
mod console;
mod convert;
mod cultures;
mod elements;
mod encodings;
mod enums;
mod files;
mod math;
mod memory;
mod numbers;
mod objects;
mod process;
mod reflection;
mod seeds;
mod splitting;
mod strings;
pub(crate) mod support;
mod text_buffer;
mod throwing;
mod values;

use ilkit_types::{Method, Type, Universe};

use bind::Bindable;
pub(crate) use bind::Native;
pub(crate) use console::Console;
pub(crate) use enums::Enums;

use crate::library::owner_name;

/// The callee for an `extern "C"` function.
macro_rules! native {
    ($function:path) => {
        $crate::ir::Callee::Native($function as *const () as usize)
    };
}
pub(crate) use native;

/// The function behind a method. Where names are not enough, a member has its parameters after it.
pub(crate) fn find(types: &Universe, method: Method) -> Option<Native> {
    let (info, name) = (types.method(method), types.method_name(method));
    let member = || {
        let parameters = types.signature(method).parameters.iter();
        let names: Vec<String> = parameters.map(|&ty| parameter_name(types, ty)).collect();
        format!("{name}({})", names.join(", "))
    };
    match owner_name(types, method) {
        "Array" => arrays::find(&member()).or_else(|| elements::find(&member())),
        "Char" | "Cultures" => cultures::find(name, &member()),
        "BigInteger" => big_integers::find(name),
        "Classes" => reflection::find(name),
        "Conversions" | "Numbers" => numbers::find_generic(types, name, &info.arguments)
            .or_else(|| convert::find(types, name, &info.arguments)),
        "Convert" | "Encoding" => encodings::find(name),
        "GC" => collector::find(name),
        "Engine" | "RuntimeHelpers" => throwing::find(name).or_else(|| objects::find(name)),
        "Enum" => enums::find(name, &member()),
        "Files" => files::find(name),
        "Memory" => memory::find(types, name, &info.arguments),
        "String" | "MemoryExtensions" => {
            strings::find(name, &member()).or_else(|| splitting::find(&member()))
        }
        "Terminal" => console::find(name),
        "DateTime" | "Environment" | "Stopwatch" | "Thread" => process::find(name),
        "Guid" | "Primes" | "Random" => seeds::find(name),
        "TextBuffer" if name == "NextHole" => Some(composite::next_hole.bind()),
        "TextBuffer" => text_buffer::find(name, &member()),
        _ => numbers::find(types, info.owner, name)
            .or_else(|| math::find(name, types.signature(method))),
    }
}

/// As in IL, but that the only generic types here are spans.
fn parameter_name(types: &Universe, ty: Type) -> String {
    if types.type_arguments(ty).is_empty() { types.type_name(ty) } else { "span".to_owned() }
}
