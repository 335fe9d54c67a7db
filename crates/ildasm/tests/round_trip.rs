//! Each file in `cases` is assembled and printed. The text is a snapshot, and must assemble to an
//! image that prints the same. `cargo insta review` refreshes the snapshots.

use std::path::Path;
use std::{fs, io};

use ilkit_diagnostic::{Diagnostic, Format, Sources};
use ilkit_ilasm::{Assembled, Loaded, Loader};
use ilkit_ildasm::{Disassembly, Options, Pick};
use ilkit_metadata::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

/// Every file has the same content.
struct AnyFile;

impl Loader for AnyFile {
    fn load(&mut self, name: &str, _: &str) -> io::Result<Loaded> {
        Ok(Loaded { name: name.to_owned(), bytes: b"content".to_vec() })
    }
}

fn assemble(text: &str, options: &ilkit_ilasm::Options) -> Assembled {
    let mut sources = Sources::default();
    let file = sources.add("case.il", text.to_owned());
    let outcome = ilkit_ilasm::assemble(&mut sources, &[file], options, &mut AnyFile);
    let rendered = outcome.diagnostics.iter().map(|each| each.render(&sources, Format::Plain));
    assert_eq!(rendered.collect::<String>(), "");
    outcome.assembly.unwrap()
}

fn image_of(text: &str) -> Vec<u8> {
    assemble(text, &ilkit_ilasm::Options::new("case.dll")).image
}

fn case(name: &str) -> Vec<u8> {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    image_of(&fs::read_to_string(cases.join(name)).unwrap())
}

fn print(bytes: &[u8], options: &Options) -> (String, Vec<Diagnostic>) {
    let (image, mut text) = (Image::parse(bytes).unwrap(), Vec::new());
    let diagnostics = Disassembly::new(&image, options).unwrap().write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with("// MVID"));
    (lines.flat_map(|line| [line, "\n"]).collect(), diagnostics)
}

fn text_of(bytes: &[u8], options: &Options) -> String {
    let (text, diagnostics) = print(bytes, options);
    assert_eq!(diagnostics, []);
    text
}

#[test]
fn cases_come_back_unchanged_in_every_style() {
    let ornate = Options {
        labels_clauses: true,
        quotes_all_names: true,
        decodes_attributes: true,
        lists_types: true,
        shows_bytes: true,
        shows_tokens: true,
        shows_layout: true,
        ..Options::default()
    };
    insta::glob!("cases/*.il", |path| {
        let original = image_of(&fs::read_to_string(path).unwrap());
        let text = text_of(&original, &Options::default());
        insta::assert_snapshot!(text);
        for style in [&Options::default(), &ornate] {
            let copy = image_of(&text_of(&original, style));
            assert_eq!(text_of(&copy, &Options::default()), text);
        }
    });
}

#[test]
fn the_arguments_of_attributes_can_be_spelt_out() {
    let text =
        text_of(&case("manifest.il"), &Options { decodes_attributes: true, ..Options::default() });
    let expected = "{ int32[2](1 -2) object(string[2]('a' nullref)) \
        type(class 'Outer+Inner, Library, Version=1.0.0.0, Culture=de, PublicKeyToken=null') \
        field enum class 'Everything+Colour' 'Shade' = int32(1) property float64 'Weight' = float64(0.5) }";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn a_picked_method_stands_alone_in_its_class() {
    let pick =
        Pick { class: Some("Box".to_owned()), method: Some("Close".to_owned()), overload: None };
    let text = text_of(&case("classes.il"), &Options { pick: Some(pick), ..Options::default() });
    let heads: Vec<&str> =
        text.lines().filter(|line| line.contains("end of")).map(str::trim).collect();
    assert_eq!(heads, ["} // end of method Box`1::Close", "} // end of class Shapes.Box`1"]);
}

#[test]
fn lines_and_the_names_of_locals_go_through_a_pdb() {
    let options = ilkit_ilasm::Options {
        pdb: Some("case.pdb".to_owned()),
        ..ilkit_ilasm::Options::new("case.dll")
    };
    let source = "
        .assembly a {}
        .method static void M() {
          .locals (int32 count)
          .line 5,6 : 3,9 'a.cs'   nop
          .line 0xFEEFEE           nop
          .line 2 : 1,4 'b.cs'     ldloc count  pop  ret
        }";
    let assembled = assemble(source, &options);
    let pdb = Metadata::parse(assembled.pdb.as_ref().unwrap()).unwrap();
    let text = text_of(&assembled.image, &Options { pdb: Some(&pdb), ..Options::default() });
    let lines: Vec<&str> =
        text.lines().map(str::trim).filter(|line| line.starts_with(".li")).collect();
    assert_eq!(
        lines,
        [".line 5,6 : 3,9 'a.cs'", ".line 16707566,16707566 : 0,0 ''", ".line 2,2 : 1,4 'b.cs'"]
    );
    assert!(text.contains("ldloc      count"));
}

#[test]
fn a_damaged_method_does_not_stop_the_rest() {
    let mut bytes = image_of(
        ".assembly a {} .method static void Bad() { ldc.i8 0x1122334455667788  ret } .method static void Good() { ret }",
    );
    let constant = bytes.windows(8).position(|eight| eight == 0x1122334455667788_u64.to_le_bytes());
    bytes[constant.unwrap() - 2] = 0; // The body's header.
    let (text, diagnostics) = print(&bytes, &Options::default());
    assert!(text.contains(".damaged") && text.contains("IL_0000:  ret"), "{text}");
    assert!(matches!(&diagnostics[..], [error] if error.is_error()));
}

#[test]
fn a_field_that_runs_past_its_section_is_a_warning() {
    let text = ".assembly A {} .assembly extern mscorlib {} .data cil D = int8(1)
        .class value Huge { .size 100000 } .field static valuetype Huge f at D";
    let (_, diagnostics) = print(&image_of(text), &Options::default());
    let message = "text cannot hold a field that runs past the end of its section";
    assert_eq!(diagnostics, [Diagnostic::warning(message)]);
}

#[test]
fn a_method_in_two_slots_keeps_its_export() {
    let text = ".assembly A {} .data Slots = int32[1]
        .vtfixup [1] int32 fromunmanaged at Slots  .vtfixup [1] int32 fromunmanaged at Slots
        .method static void F() { .vtentry 2:1 .export [3] as f  ret }";
    assert!(text_of(&image_of(text), &Options::default()).contains(".export [3] as f"));
}

#[test]
fn a_text_large_enough_for_threads_keeps_its_order() {
    let class = |number| {
        format!(
            ".class C{number} {{ .method static void M() {{ call void C0::M() ldstr \"{number:0200}\" pop ret }} }}\n"
        )
    };
    let source = format!(".assembly a {{}}\n{}", (0..5000).map(class).collect::<String>());
    let text = text_of(&image_of(&source), &Options::default());
    let numbers = text.lines().filter_map(|line| line.strip_prefix("} // end of class C"));
    assert!(numbers.map(|number| number.parse::<u32>().unwrap()).eq(0..5000));
    assert_eq!(text_of(&image_of(&text), &Options::default()), text);
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_anywhere_is_an_error_and_no_panic(
        name in prop::sample::select(&["classes.il", "code.il", "interop.il", "manifest.il"][..]),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..40),
    ) {
        let mut bytes = case(name);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        let options = Options { decodes_attributes: true, is_coloured: true, ..Options::default() };
        if let Ok(image) = Image::parse(&bytes) && let Ok(disassembly) = Disassembly::new(&image, &options) {
            let mut text = Vec::new();
            disassembly.write(&mut text).unwrap();
            prop_assert!(str::from_utf8(&text).is_ok());
        }
    }

    #[test]
    fn any_name_and_any_string_come_back(name in "[^\0]{0,12}", units in any::<Vec<u16>>()) {
        let quoted: String = name.bytes().map(|byte| format!("\\{byte:03o}")).collect();
        let literal: String = units.iter().map(|unit| format!("{:04X}", unit.swap_bytes())).collect();
        let source = format!(
            ".assembly a {{}} .class ''.'x{quoted}'<'{quoted}'> {{ .field !0 '{quoted}' \
             .method static void '{quoted}'(int32 '{quoted}') {{ ldarg.s 0 ldstr bytearray ({literal}) throw }} }}"
        );
        let copy = image_of(&text_of(&image_of(&source), &Options::default()));
        let image = Image::parse(&copy)?;
        prop_assert_eq!(image.string(image.row(TypeDefId(2))?.name)?, format!("x{name}"));
        let field = image.row(FieldId(1))?;
        let method = image.row(MethodDefId(1))?;
        for id in [field.name, method.name, image.row(ParamId(1))?.name, image.row(GenericParamId(1))?.name] {
            prop_assert_eq!(image.string(id)?, &name);
        }
        prop_assert!(image.user_string(UserStringId(1))?.units().eq(units));
    }
}
