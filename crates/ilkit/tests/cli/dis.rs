use std::process::Stdio;

use ilkit_metadata::{ResourceName, Win32Resource};

use super::*;

/// A folder with `app.dll`, which has a managed resource with a hostile name and three Win32 ones, two of them alike.
pub(super) fn with_resources() -> Folder {
    let text =
        format!("{PROGRAM}.mresource public '../escape' as data.txt {{}} .win32resources 'in.res'");
    let folder = Folder::with(&[("source/app.il", &text), ("source/data.txt", "data")]);
    let resource =
        |kind, name| Win32Resource { kind, name, language: 1033, bytes: b"win32".to_vec() };
    let resources = [
        resource(ResourceName::Text(vec![65]), ResourceName::Number(7)),
        resource(ResourceName::Text(vec![65]), ResourceName::Number(7)),
        resource(ResourceName::Number(16), ResourceName::Text(vec![66, 67])),
    ];
    folder.write("source/in.res", Win32Resource::encode_file(&resources));
    folder.succeed("asm source/app.il -o app.dll");
    folder
}

#[test]
fn resources_go_in_a_folder_and_come_back() {
    let folder = with_resources();
    folder.succeed("dis app.dll -o out/text.il");
    assert_eq!(folder.read("out/text-resources/_.._escape"), b"data");
    assert_eq!(folder.read("out/text-resources/win32.res"), folder.read("source/in.res"));
    folder.succeed("asm out/text.il -o copy/app.dll");
    folder.succeed("diff --exact app.dll copy/app.dll");
}

#[test]
fn standard_output_says_that_it_leaves_resources_out() {
    let ran = with_resources().run("dis app.dll");
    assert!(ran.code == 0 && ran.stderr.contains("resources are left out"), "{ran:?}");
    assert!(!ran.stdout.contains('\x1b'), "a pipe takes no colour");
}

#[test]
fn a_misspelt_pick_gets_a_suggestion_and_no_file() {
    let folder = with_resources();
    assert!(folder.succeed("dis app.dll --method Program::Main").contains("ldc.i4     0x64"));
    folder.run("dis app.dll --type Progam -o a.il").assert_fails(1, &["did you mean `Program`?"]);
    assert!(!folder.has("a.il"));
}

#[test]
fn lines_come_only_from_the_pdb_of_this_build() {
    let folder = Folder::with(&[("a.il", PROGRAM), ("b.il", PROGRAM)]);
    folder.succeed("asm a.il --pdb");
    assert!(folder.succeed("dis a.dll --lines").contains(".line 8,8 : 5,15 'a.il'"));
    folder.succeed("asm b.il --pdb");
    folder.write("a.pdb", folder.read("b.pdb"));
    let ran = folder.run("dis a.dll --lines");
    assert!(!ran.stdout.contains(".line") && ran.stderr.contains("no source lines"), "{ran:?}");
}

#[test]
fn text_is_not_an_assembly() {
    Folder::with(&[("a.dll", PROGRAM)])
        .run("dis a.dll")
        .assert_fails(1, &["`a.dll`", "not a .NET assembly"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("a.il", PROGRAM)]);
    folder.succeed("asm a.il");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_ilkit"));
    command.stdout(Stdio::from(writer));
    let ran = folder.run_as(command, "dis a.dll");
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
}
