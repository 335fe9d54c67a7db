//! The bytes that text becomes, where a round trip could not tell right from wrong.

use ilkit_diagnostic::Sources;
use ilkit_ilasm::{Assembled, NoFiles, Options, assemble};
use ilkit_metadata::flags::{MethodFlags, PInvokeFlags, TypeFlags};
use ilkit_metadata::*;

fn assemble_with(text: &str, options: &Options) -> (Sources, Assembled) {
    let mut sources = Sources::default();
    let file = sources.add("case.il", text.to_owned());
    let outcome = assemble(&mut sources, &[file], options, &mut NoFiles);
    assert_eq!(outcome.diagnostics, []);
    (sources, outcome.assembly.unwrap())
}

fn options() -> Options {
    Options::new("case.dll")
}

/// The `.maxstack` and the code of a snippet.
fn body_with(text: &str, options: &Options) -> (u16, Vec<u8>) {
    let (_, assembled) = assemble_with(text, options);
    let image = Image::parse(&assembled.image).unwrap();
    let method = image.row(assembled.snippet.unwrap().method).unwrap();
    let body = image.body(&method).unwrap().unwrap();
    (body.max_stack, body.code.to_vec())
}

#[test]
fn a_whole_number_is_a_value_unless_it_is_given_as_bits() {
    let operand = |text: &str| body_with(text, &options()).1[1..9].to_vec();
    assert_eq!(operand("ldc.r8 3"), 3f64.to_le_bytes());
    assert_eq!(operand("ldc.r8 float64(3)"), 3u64.to_le_bytes());
    assert_eq!(operand("ldc.r8 -0.0"), (-0f64).to_le_bytes());
    assert_eq!(operand("ldc.r8 (00 00 80 3F)"), 1f64.to_le_bytes());
    assert_eq!(operand("ldc.i8 0xFFFFFFFF"), 0xFFFF_FFFF_u64.to_le_bytes());
}

#[test]
fn a_macro_s_body_is_a_string_like_any_other() {
    let code = |text: &str| body_with(text, &options()).1;
    assert_eq!(code(r#"#define LOAD "ldstr " + "\"a\""  LOAD pop"#), code(r#"ldstr "a" pop"#));
}

#[test]
fn maxstack_follows_calls_and_branches() {
    let nine = "ldnull ".repeat(9);
    assert_eq!(body_with("ldnull pop", &options()).0, 8);
    assert_eq!(
        body_with(&format!("{nine} br over  back: ldnull throw  over: dup br back"), &options()).0,
        11
    );
    let call = "call instance void [a]A::M(object, object)";
    assert_eq!(body_with(&format!("{nine} {call} ldnull ldnull ldnull ldnull"), &options()).0, 10);
}

#[test]
fn shortening_sizes_forward_branches_too() {
    let shortened = |text: &str| body_with(text, &Options { shortens: true, ..options() }).1;
    assert_eq!(
        shortened("ldc.i4 -1  ldc.i4 100  ldarg 0  ldloc 300"),
        [0x15, 0x1F, 100, 0x02, 0xFE, 0x0C, 44, 1, 0x2A]
    );
    // Each of the two reaches only if the other is short.
    let both = shortened(&format!("top: br end {} br top end: ret", "nop ".repeat(124)));
    assert_eq!((&both[..2], &both[126..128]), (&[0x2B, 126][..], &[0x2B, 0x80][..]));
    assert_eq!(shortened(&format!("br.s end {} end: ret", "nop ".repeat(128)))[0], 0x38);
}

#[test]
fn the_source_map_leads_from_any_byte_to_its_instruction() {
    let (sources, assembled) = assemble_with("nop\n  ldc.i4 5 // five\npop", &options());
    let span = assembled.source_map.instruction(MethodDefId(1), 3).unwrap();
    assert_eq!(&sources.text(span.file)[span.range()], "ldc.i4 5");
}

#[test]
fn a_core_library_refers_to_no_other() {
    let text = ".assembly core {} .class System.Object {} .class System.ValueType {} .class value Point {}";
    let (_, assembled) = assemble_with(text, &options());
    let image = Image::parse(&assembled.image).unwrap();
    let bases: Vec<_> = image.ids::<TypeDefId>().map(|id| image.row(id).unwrap().extends).collect();
    assert_eq!(bases, [None, None, Some(TypeDefId(2).into()), Some(TypeDefId(3).into())]);
    assert_eq!(image.row_count(Table::AssemblyRef), 0);
}

#[test]
fn like_bodies_are_folded_on_request() {
    let text = ".assembly a {} .method static void A() { ret } .method static void B() { ret }";
    let (_, assembled) = assemble_with(text, &Options { folds_bodies: true, ..options() });
    let image = Image::parse(&assembled.image).unwrap();
    assert_eq!(image.row(MethodDefId(1)).unwrap().rva, image.row(MethodDefId(2)).unwrap().rva);
}

#[test]
fn pseudo_attributes_become_flags_on_request() {
    let text = ".assembly extern c {} .assembly a {} .class A {
        .custom instance void [c]System.SerializableAttribute::.ctor()
        .method static void M() internalcall {
          .custom instance void [c]System.Runtime.InteropServices.DllImportAttribute::.ctor(string) =
            { string('libc') field bool SetLastError = bool(true) field enum class 'CharSet' CharSet = int32(3) }
        } }";
    let (_, assembled) =
        assemble_with(text, &Options { folds_pseudo_attributes: true, ..options() });
    let image = Image::parse(&assembled.image).unwrap();
    assert_eq!(image.row_count(Table::CustomAttribute), 0);
    assert!(image.row(TypeDefId(2)).unwrap().flags.contains(TypeFlags::SERIALIZABLE));
    assert!(image.row(MethodDefId(1)).unwrap().flags.contains(MethodFlags::PINVOKE_IMPL));
    let import = PInvokeFlags::LAST_ERROR | PInvokeFlags::UNICODE | PInvokeFlags::WINAPI;
    assert_eq!(image.row(ImplMapId(1)).unwrap().flags, import);
}

#[test]
fn marshal_as_means_what_the_clause_does() {
    let descriptor = |field: &str| {
        let text =
            format!(".assembly extern c {{}} .assembly a {{}} .class A {{ .field {field} }}");
        let options = Options { folds_pseudo_attributes: true, ..options() };
        let (_, assembled) = assemble_with(&text, &options);
        let image = Image::parse(&assembled.image).unwrap();
        image.blob(image.row(FieldMarshalId(1)).unwrap().native_type).unwrap().to_vec()
    };
    let cases = [
        ("lpwstr", "int16(21)"),
        ("fixed sysstring [300]", "int16(23) field int32 SizeConst = int32(300)"),
        ("[+2]", "int16(42) field int16 SizeParamIndex = int16(2)"),
        (r#"custom("M", "")"#, "int16(44) field type MarshalTypeRef = type(class 'M')"),
    ];
    let constructor = "void [c]System.Runtime.InteropServices.MarshalAsAttribute::.ctor(int16)";
    for (clause, value) in cases {
        assert_eq!(
            descriptor(&format!("object f .custom instance {constructor} = {{ {value} }}")),
            descriptor(&format!("marshal({clause}) object f")),
        );
    }
}

#[test]
fn a_large_text_means_the_same_wherever_it_can_be_cut() {
    let classes = |indent: &str, between: &str| {
        let class = |number| {
            format!(
                "{indent}.class C{number} {{ .field class C0 first /*{between}{:900}*/ }}\n",
                ""
            )
        };
        let text = format!(".assembly a {{}}\n{}", (0..2000).map(class).collect::<String>());
        assemble_with(&text, &options()).1.image
    };
    let uncut = classes(" ", "");
    assert!(classes("", "") == uncut, "cut between classes");
    assert!(classes(" ", "\n.class InComment {}\n") == uncut, "cut inside comments");
}

#[test]
fn parameter_rows_are_in_order_however_they_are_named() {
    let text = ".assembly A {} .method static void F(int32, int32 b, int32) {
        .param [3] = int32(3)  .param [1]  .param [0]  .param [2]  .param [1] = int32(1)  ret }";
    let (_, assembled) = assemble_with(text, &options());
    let image = Image::parse(&assembled.image).unwrap();
    let describe = |id: ParamId| {
        let has_default = image.find::<tables::Constant>(id).next().is_some();
        (image.row(id).unwrap().sequence, has_default)
    };
    let rows: Vec<_> = image.params(MethodDefId(1)).unwrap().map(describe).collect();
    assert_eq!(rows, [(0, false), (1, true), (2, false), (3, true)]);
}

#[test]
fn the_suffix_of_a_twin_changes_nothing_that_follows_from_its_name() {
    let image = |suffix: &str| {
        let text = format!(
            ".assembly A {{}}
            .class C {{
              .field int32 'value__{suffix}'
              .method static void '.cctor{suffix}'() {{ ret }}
              .method static void 'Exported{suffix}'() {{ .export [1]  ret }}
            }}"
        );
        assemble_with(&text, &options()).1.image
    };
    assert!(image("$PST06000001") == image(""));
}
