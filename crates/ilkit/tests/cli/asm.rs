use super::*;

#[test]
fn a_program_gets_a_runtime_config_unless_it_has_one() {
    let folder =
        Folder::with(&[("a.il", PROGRAM), ("b.il", PROGRAM), ("b.runtimeconfig.json", "mine")]);
    folder.succeed("asm a.il");
    folder.succeed("asm b.il");
    assert!(folder.read("a.dll").starts_with(b"MZ") && folder.has("a.runtimeconfig.json"));
    assert_eq!(folder.read("b.runtimeconfig.json"), b"mine");
}

#[test]
fn an_invalid_body_is_refused_and_the_old_output_stays() {
    let folder = Folder::with(&[("a.il", &PROGRAM.replace("ldc.i4 100", "add")), ("a.dll", "old")]);
    folder.run("asm a.il").assert_fails(1, &["a.il:8:5", "`add` needs 2 values"]);
    assert_eq!(folder.read("a.dll"), b"old");
    folder.succeed("asm a.il --allow-invalid");
    assert!(folder.read("a.dll").starts_with(b"MZ"));
}

#[test]
fn a_slip_in_one_method_does_not_hide_a_bad_stack_in_another() {
    let text =
        ".assembly a {}\n.method static void A() { ad }\n.method static void B() { pop ret }";
    Folder::with(&[("a.il", text)]).run("asm a.il").assert_fails(1, &["a.il:2:27", "a.il:3:27"]);
}

#[test]
fn diagnostics_can_be_had_as_data() {
    let ran = Folder::with(&[("a.il", "nop\n  ad")]).run("asm a.il --message-format json");
    ran.assert_fails(1, &[r#""line":2"#, r#""column":3"#, r#""help":"did you mean `add`?""#]);
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn an_assembly_is_not_taken_for_text() {
    let folder = Folder::with(&[("a.il", PROGRAM)]);
    folder.succeed("asm a.il");
    folder.run("asm a.dll -o b.dll").assert_fails(1, &["it is an assembly"]);
}

#[test]
fn no_input_is_overwritten_under_any_name() {
    let folder = Folder::with(&[("a.il", "#include \"b.il\""), ("b.il", PROGRAM)]);
    for output in ["a.il", "./b.il"] {
        folder.run(&format!("asm a.il -o {output}")).assert_fails(2, &["is an input"]);
    }
    assert_eq!(folder.read("b.il"), PROGRAM.as_bytes());
}

#[test]
fn macros_carry_from_file_to_file_and_includes_are_searched_for() {
    let folder = Folder::with(&[
        ("first.il", "#include \"value.h\"\n.assembly a {}"),
        ("second.il", "#ifdef WANTED\n.field static literal int32 x = int32(VALUE)\n#endif"),
        ("headers/value.h", "#define VALUE \"42\""),
    ]);
    folder.succeed("asm first.il second.il -I headers -D WANTED");
    assert!(folder.succeed("dis first.dll").contains("x = int32(42)"));
}

#[test]
fn text_means_the_same_however_it_was_saved() {
    let folder = Folder::with(&[("clean/a.il", PROGRAM)]);
    folder.succeed("asm clean/a.il");
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 4] = [
        format!("\u{FEFF}{PROGRAM}").replace('\n', "\r\n").into(),
        PROGRAM.replace('\n', "\r").into(),
        PROGRAM.replace(' ', "\u{A0}").into(),
        wide(&format!("\u{FEFF}{PROGRAM}")),
    ];
    for variant in variants {
        folder.write("a.il", variant);
        folder.succeed("asm a.il");
        assert!(folder.read("a.dll") == folder.read("clean/a.dll"));
    }
}

#[test]
fn a_snippet_gets_code_to_print_what_it_leaves() {
    let folder = Folder::with(&[(
        "a.il",
        "ldc.i4.1 brtrue other  ldc.r8 2.5 ret\nother: ldc.i4.3 ldstr \"x\"",
    )]);
    folder.succeed("asm a.il");
    let text = folder.succeed("dis a.dll");
    assert_eq!(text.matches("WriteLine(object)").count(), 3);
    assert!(text.contains("box        float64") && text.contains("box        int32"));
}

#[test]
fn a_key_pair_signs_and_its_public_half_only_leaves_room() {
    let folder = Folder::with(&[("a.il", PROGRAM), ("bad.snk", "no key")]);
    // Made by `sn -k` for this test alone.
    folder.write("pair.snk", include_bytes!("test.snk"));
    folder.succeed("asm a.il --key pair.snk");
    assert!(folder.run("dis a.dll").stderr.contains("strong name signature"));

    let key = ilkit_strongname::Key::parse(&folder.read("pair.snk")).unwrap();
    folder.write("public.snk", key.public_key());
    folder.succeed("asm a.il --key public.snk");
    let ran = folder.run("dis a.dll");
    assert!(ran.stdout.contains(".publickey") && ran.stderr.is_empty(), "{ran:?}");
    folder.run("asm a.il --key bad.snk").assert_fails(1, &["not a strong name key"]);
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let folder = Folder::with(&[("a.il", &"ldc.i4.s 200 pop ".repeat(5000))]);
    let shown = folder.run("asm a.il").stderr;
    assert_eq!(shown.matches("this loads -56").count(), 100);
    assert!(shown.contains("900 more warnings are left out"), "{shown}");
    let as_data = folder.run("asm a.il --message-format json").stderr;
    assert_eq!(as_data.lines().count(), 1000);
    assert!(as_data.lines().last().unwrap().contains("too many warnings"));
}
