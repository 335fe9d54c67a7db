//! `ilkit diff`.

use crate::{Folder, PROGRAM};

#[test]
fn it_is_silent_unless_the_meaning_changed() {
    let folder = Folder::with(&[("a.il", PROGRAM), ("b.il", &PROGRAM.replace("100", "101"))]);
    folder.succeed("asm --shorten a.il");
    assert_eq!(folder.succeed("diff a.dll a.il"), "");
    assert_eq!(folder.run("diff --exact a.dll a.il").code, 1);
    let ran = folder.run("diff a.dll b.il");
    assert!(ran.code == 1 && ran.stdout.contains("-   ldc.i4 100\n+   ldc.i4 101"), "{ran:?}");
}

#[test]
fn the_file_that_cannot_be_read_is_named() {
    let folder = Folder::with(&[("a.il", PROGRAM), ("b.dll", "no assembly")]);
    folder.run("diff a.il b.dll").assert_fails(1, &["cannot read `b.dll`"]);
}
