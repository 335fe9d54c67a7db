//! `ilkit verify`, and the same checks in `asm`.

use crate::{Folder, PROGRAM};

#[test]
fn a_refused_body_stops_asm_and_is_placed_in_the_binary_too() {
    let folder = Folder::with(&[("bad.il", &PROGRAM.replace("ret", "add  ret"))]);
    folder.run("asm bad.il").assert_fails(1, &["StackUnderflow", "bad.il:9:5"]);
    folder.succeed("asm --allow-invalid bad.il");
    folder.run("verify bad.dll").assert_fails(1, &["bad.dll: Program::Main, IL_0005"]);
    folder.succeed("verify bad.dll -e ^Program::");
    folder.succeed("verify bad.dll -g StackUnderflow");
}

#[test]
fn other_verdicts_fail_only_when_strict() {
    let folder = Folder::with(&[("wide.il", &PROGRAM.replace("ldc.i4", "ldc.i8"))]);
    folder.succeed("verify wide.il");
    folder.run("verify --strict wide.il").assert_fails(1, &["error[StackUnexpected]"]);
}

#[test]
fn references_are_found_beside_the_input_or_where_they_are_named() {
    let call = "call int32 [hello]Program::Main()";
    let user = format!(
        ".assembly extern hello {{}} .assembly user {{}}
         .method static int32 Twice() {{ {call}  {call}  add  ret }}"
    );
    let folder = Folder::with(&[("hello.il", PROGRAM), ("user.il", &user)]);
    let complaints = |words| folder.run(words).stderr.matches("the assembly `hello`").count();
    folder.succeed("asm hello.il -o lib/Other.dll");
    assert_eq!(complaints("verify user.il"), 1);
    assert_eq!(complaints("verify user.il -r lib/Other.dll"), 0);
    folder.succeed("asm hello.il");
    assert_eq!(complaints("verify user.il"), 0);
}

#[test]
fn the_wrong_assembly_is_noticed_with_or_without_dotnet() {
    let folder = Folder::with(&[("a.il", "call void [System.Runtime]System.Console::WriteLine()")]);
    let advice = "did you mean `[System.Console]System.Console`?";
    folder.run("verify --strict a.il").assert_fails(1, &[advice]);
}
