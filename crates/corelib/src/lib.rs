//! The class library that the engine embeds: an exact subset of .NET's, with the same signatures,
//! results and exception messages.
//!
//! It is IL text, assembled during the build. Its `internalcall` methods are the engine's.

/// The assembly.
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/corelib.dll"));

/// Whether a reference to the assembly of this name binds to the embedded library.
pub fn stands_for(assembly: &str) -> bool {
    let first_part = assembly.split('.').next().unwrap_or_default();
    ["System", "mscorlib", "netstandard"].iter().any(|name| first_part.eq_ignore_ascii_case(name))
}

/// The assembly of .NET that holds one of the library's public types.
pub fn home_of(namespace: &str, name: &str) -> &'static str {
    match (namespace, name) {
        ("System", "Console") => "System.Console",
        ("System.Threading", _) => "System.Threading",
        _ => "System.Runtime",
    }
}

#[cfg(test)]
mod tests {
    use super::stands_for;

    #[test]
    fn only_the_framework_binds_to_the_library() {
        assert!(
            ["MSCORLIB", "System", "System.Console", "netstandard"].into_iter().all(stands_for)
        );
        assert!(!["Systematic", "My.System", ""].into_iter().any(stands_for));
    }
}
