use super::*;

#[test]
fn the_il_sdk_can_call_it() {
    let folder = Folder::with(&[("a.il", PROGRAM), ("b.il", ".class Other {}")]);
    let ran = folder.run("ilasm -QUIET -NOLOGO -FOLD -STACK=0x200000 -DEBUG=OPT -OPTIMIZE -DLL -OUTPUT=obj/X.dll a.il b.il");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "", ""));
    assert!(folder.has("obj/X.pdb") && !folder.has("obj/X.runtimeconfig.json"));
    let text = folder.succeed("ildasm obj/X.dll");
    for expected in [
        ".stackreserve 0x00200000",
        "ldc.i4.s   100",
        "DebuggableAttribute",
        "01 00 03 00",
        "Other",
    ] {
        assert!(text.contains(expected), "{expected}");
    }
}

#[cfg(unix)]
#[test]
fn the_binary_answers_to_the_names_of_the_originals() {
    let folder = Folder::with(&[("a.il", PROGRAM)]);
    let call = |name, words| {
        _ = std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_ilkit"), folder.path(name));
        folder.run_as(Command::new(folder.path(name)), words)
    };
    // This is how rustc_codegen_clr tells a modern assembler.
    assert!(call("ilasm", "--help").stdout.contains("PDB"));
    assert_eq!(call("ilasm", "a -output:x.exe -debug -OPTIMIZE -exe").code, 0);
    assert!(call("ildasm", "/NOBAR x.exe").stdout.contains(".entrypoint"));
}

#[test]
fn an_invalid_body_is_written_with_a_warning() {
    let folder = Folder::with(&[("a.il", &PROGRAM.replace("ldc.i4 100", "add"))]);
    let ran = folder.run("ilasm /quixotic a.il");
    assert!(ran.code == 0 && ran.stderr.starts_with("a.il(8) : warning : `add` needs"), "{ran:?}");
    assert!(folder.has("a.exe"));
}

#[test]
fn every_failure_exits_with_one_and_says_so() {
    let folder = Folder::with(&[("bad.il", "\n.clas A {}"), ("library.il", ".assembly a {}")]);
    for (words, says) in [
        ("ilasm bad.il", "bad.il(2) : error : "),
        ("ilasm library.il", "needs a method with `.entrypoint`"),
        ("ilasm library.il -dll -alignment=3", "power of two"),
        ("ilasm library.il -wrong", "unknown flag `-wrong`"),
        ("ilasm library.il -key=@store", "not supported"),
    ] {
        let ran = folder.run(words);
        ran.assert_fails(1, &[says]);
        assert!(ran.stdout.contains("***** FAILURE *****"));
    }
    folder.run("ildasm a.dll -html").assert_fails(1, &["`-html` is not supported"]);
}

#[test]
fn dll_export_can_take_an_assembly_apart_and_put_it_back() {
    let folder = dis::with_resources();
    folder.succeed("ildasm /quoteallnames /unicode /nobar /out:work/x.il app.dll");
    assert!(folder.read("work/x.il").starts_with(b"\xFF\xFE/\0/\0"));
    folder.succeed("ilasm work/x.il /resource=work/x.res /output=copy/app.dll");
    folder.succeed("diff app.dll copy/app.dll");
}
