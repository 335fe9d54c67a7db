//! The class library that the engine embeds: an exact subset of .NET's, with the same signatures,
//! results and exception messages.
//!
//! It is C#, which `ilkit-csharp` compiles during the build. Its `internalcall` methods are the engine's.

mod sources;

use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::{Image, ImageBuilder, ImageOptions, Result, TypeDefId, tables};

pub use sources::sources;

/// The assembly.
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/corelib.dll"));

/// Whether a reference to the assembly of this name binds to the embedded library.
pub fn stands_for(assembly: &str) -> bool {
    let first_part = assembly.split('.').next().unwrap_or_default();
    ["System", "mscorlib", "netstandard"].iter().any(|name| first_part.eq_ignore_ascii_case(name))
}

/// The assembly of .NET that holds one of the library's public types.
pub fn home_of(namespace: &str, name: &str) -> &'static str {
    // The interfaces, `KeyValuePair` and `KeyNotFoundException` are with the basics.
    let is_collection = !name.starts_with('I') && !name.starts_with("Key");
    match (namespace, name) {
        ("System", _) if name.starts_with("Console") => "System.Console",
        ("System", "MemoryExtensions") | ("System.Text", "SpanLineEnumerator") => "System.Memory",
        ("System.Collections.Generic", _) if is_collection => "System.Collections",
        ("System.Collections", "BitArray") => "System.Collections",
        ("System.Numerics", "BigInteger") => "System.Runtime.Numerics",
        ("System.ComponentModel", _) => "System.ObjectModel",
        ("System.Linq", _) => "System.Linq",
        ("System.Runtime.InteropServices", "CollectionsMarshal") => {
            "System.Runtime.InteropServices"
        }
        ("System.Text", "ASCIIEncoding" | "UnicodeEncoding" | "UTF8Encoding") => {
            "System.Text.Encoding.Extensions"
        }
        ("System.Threading", "Thread") => "System.Threading.Thread",
        ("System.Threading", _) if !matches!(name, "LazyThreadSafetyMode" | "Lock") => {
            "System.Threading"
        }
        _ => "System.Runtime",
    }
}

/// The token of the strong name of an assembly that [`home_of`] gives.
pub fn public_key_token(home: &str) -> [u8; 8] {
    let token: u64 =
        if home == "System.Memory" { 0xCC7B_13FF_CD2D_DD51 } else { 0xB03F_5F7F_11D5_0A3A };
    token.to_be_bytes()
}

/// An assembly that forwards to the library just the types that .NET's of this name holds.
///
/// References that are checked through it show when a type is sought in the wrong assembly. There
/// is none for an assembly that is home to none of the types.
pub fn facade(assembly: &str) -> Result<Option<Vec<u8>>> {
    let library = Image::parse(IMAGE)?;
    let mut builder = ImageBuilder::default();
    let rows = &mut builder.metadata;
    let [name, library_name] = [assembly, "System.Private.CoreLib"].map(|text| rows.string(text));
    rows.add(tables::Module { name, ..Default::default() });
    rows.add(tables::Assembly { name, ..Default::default() });
    let implementation =
        Some(rows.add(tables::AssemblyRef { name: library_name, ..Default::default() }).into());
    let mut is_home = false;
    for id in library.ids::<TypeDefId>() {
        let ty = library.row(id)?;
        let namespace = library.string(ty.namespace)?;
        let name = library.string(ty.name)?;
        if home_of(namespace, name).eq_ignore_ascii_case(assembly) {
            let namespace = rows.string(namespace);
            let name = rows.string(name);
            let flags = TypeFlags::FORWARDER;
            rows.add(tables::ExportedType {
                flags,
                type_def_hint: 0,
                name,
                namespace,
                implementation,
            });
            is_home = true;
        }
    }
    is_home.then(|| builder.write(&ImageOptions::default())).transpose()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ilkit_types::Assembly;
    use ilkit_verify::{Rules, Verdict, verify_assembly};

    use super::{IMAGE, stands_for};

    #[test]
    fn the_library_is_valid_and_needs_nothing_else() {
        let library = Arc::new(Assembly::new(IMAGE).unwrap());
        let mut reports = verify_assembly(&library, &Arc::new(|_: &str| None), Rules::Verifiable);
        reports.retain(|report| report.verdict > Verdict::Unverifiable);
        assert_eq!(reports, []);
    }

    #[test]
    fn only_the_framework_binds_to_the_library() {
        assert!(
            ["MSCORLIB", "System", "System.Console", "netstandard"].into_iter().all(stands_for)
        );
        assert!(!["Systematic", "My.System", ""].into_iter().any(stands_for));
    }
}
