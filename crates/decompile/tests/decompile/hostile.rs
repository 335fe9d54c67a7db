//! Images that no compiler writes. Every reader has to end quickly and say what is wrong; what
//! each says is kept as a snapshot.

use std::fmt::Write;
use std::sync::Arc;
use std::{fs, io};

use ilkit_decompile::Options;
use ilkit_diff::Precision;
use ilkit_ildasm::Disassembly;
use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::*;
use ilkit_types::Assembly;
use ilkit_verify::{Rules, verify_assembly};

use crate::common::{assembled, library_locator, of_image};

/// The first few things that each command says.
fn messages(bytes: Vec<u8>) -> String {
    let assembly = match Assembly::new(bytes.clone()) {
        Ok(assembly) => Arc::new(assembly),
        Err(error) => return error.to_string(),
    };
    let mut text = String::new();
    let mut note = |command: &str, messages: Vec<String>| {
        for message in messages.iter().take(6) {
            writeln!(text, "{command}: {message}").unwrap();
        }
    };
    let (image, options) = (assembly.image(), ilkit_ildasm::Options::default());
    let diagnostics = Disassembly::new(image, &options)
        .map_or_else(|error| vec![*error], |it| it.write(&mut io::sink()).unwrap());
    note("dis", diagnostics.into_iter().map(|it| it.message).collect());
    let reports = verify_assembly(&assembly, &library_locator(), Rules::Verifiable);
    note("verify", reports.into_iter().map(|it| it.message).collect());
    let error = ilkit_diff::diff(image, image, Precision::Exact).err();
    note("diff", error.iter().map(ToString::to_string).collect());
    let output = of_image(bytes, &[], &Options::default()).unwrap();
    note("decompile", output.warnings.into_iter().map(|it| it.message).collect());
    text
}

/// An image with `<Module>`, and then what `fill` adds.
fn built(fill: impl FnOnce(&mut MetadataBuilder)) -> Vec<u8> {
    let mut builder = ImageBuilder::default();
    let name = builder.metadata.string("program.dll");
    builder.metadata.add(tables::Module { name, ..Default::default() });
    add_class(&mut builder.metadata, "<Module>", None);
    fill(&mut builder.metadata);
    builder.write(&ImageOptions::default()).unwrap()
}

fn add_class(metadata: &mut MetadataBuilder, name: &str, base: Option<TypeDefOrRef>) -> TypeDefId {
    let (name, field_list, method_list) = (metadata.string(name), FieldId(1), MethodDefId(1));
    metadata.add(tables::TypeDef {
        name,
        extends: base,
        field_list,
        method_list,
        ..Default::default()
    })
}

/// A class that extends the last of these signatures.
fn extending(signatures: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    built(|metadata| {
        let mut base = None;
        for bytes in signatures {
            let signature = metadata.blob(&bytes);
            base = Some(metadata.add(tables::TypeSpec { signature }).into());
        }
        add_class(metadata, "C", base);
    })
}

fn encoded(ty: &TypeSig) -> Vec<u8> {
    let mut bytes = Vec::new();
    ty.encode(&mut bytes);
    bytes
}

fn modified(ty: TypeSig, by: u32) -> TypeSig {
    TypeSig::Modified(Box::new(ty), Modifier { is_required: false, row: TypeSpecId(by).into() })
}

#[test]
fn cycles_in_text() {
    insta::glob!("../hostile", "*.il", |path| {
        insta::assert_snapshot!(messages(assembled(fs::read_to_string(path).unwrap()).0));
    });
}

#[test]
fn types_inside_one_another() {
    insta::assert_snapshot!(messages(built(|metadata| {
        let [a, b] = ["A", "B"].map(|name| add_class(metadata, name, None));
        for (nested, enclosing) in [(a, b), (b, a)] {
            metadata.update(nested, |row| row.flags = TypeFlags::NESTED_PUBLIC);
            metadata.add(tables::NestedClass { nested, enclosing });
        }
    })));
}

#[test]
fn a_reference_that_is_its_own_scope() {
    insta::assert_snapshot!(messages(built(|metadata| {
        let (name, scope) = (metadata.string("R"), Some(TypeRefId(1).into()));
        let base = metadata.add(tables::TypeRef { scope, name, namespace: StringId::default() });
        add_class(metadata, "C", Some(base.into()));
    })));
}

#[test]
fn a_signature_that_names_itself() {
    let own = TypeSig::Named(NamedType { is_value_type: false, row: TypeSpecId(1).into() });
    insta::assert_snapshot!(messages(extending([encoded(&TypeSig::Vector(Box::new(own)))])));
}

#[test]
fn signatures_that_double() {
    let doubled = (1..60).map(|last| modified(modified(Primitive::Object.into(), last), last));
    let signatures = [Primitive::Object.into()].into_iter().chain(doubled);
    insta::assert_snapshot!(messages(extending(signatures.map(|ty| encoded(&ty)))));
}

#[test]
fn a_signature_that_nests_without_end() {
    const VECTOR: u8 = 0x1D;
    insta::assert_snapshot!(messages(extending([vec![VECTOR; 100_000]])));
}

#[test]
fn a_common_base_that_triples_at_each_level() {
    let mut text = ".class Pair<A, B> {} .class Base<T> {}
        .class L0<T> extends class Base<!0> {} .class R0<T> extends class Base<!0> {}"
        .to_owned();
    for (side, level) in ["L", "R"].into_iter().flat_map(|side| (1..=9).map(move |it| (side, it))) {
        let base = format!("{side}{}<class Pair<class Pair<!0, !0>, !0>>", level - 1);
        write!(text, ".class {side}{level}<T> extends class {base} {{}}").unwrap();
    }
    text += ".method static void F(class L9<int32> l, class R9<int32> r) {
            ldarg.0  brtrue.s left  ldarg.1  br.s both  left: ldarg.0  both: throw
        }";
    assert_eq!(
        messages(assembled(text).0),
        "decompile: cannot decompile `F`: it needs a type of more than 10000 parts\n"
    );
}

#[test]
fn a_native_library() {
    let mut bytes = built(|_| {});
    // The directory of the CLI header, in a PE32 file.
    let entry = usize::from(bytes[0x3C]) + 24 + 96 + 8 * Directory::CLI_HEADER;
    bytes[entry..entry + 8].fill(0);
    assert_eq!(messages(bytes), "this is a native program or library, not a .NET assembly");
}

#[test]
fn a_file_cut_short_at_any_length() {
    let (bytes, _) = assembled(".method static void F() { ret }".to_owned());
    let text = Image::parse(&bytes).unwrap().sections()[0];
    let end = (text.file_offset + text.file_size) as usize;
    for length in 2..end {
        let message = messages(bytes[..length].to_vec());
        assert!(message.starts_with("the file is cut short"), "{length}: {message}");
    }
}
