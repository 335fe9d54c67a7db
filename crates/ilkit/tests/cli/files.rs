//! Files as people save them, files that are wrong, and output that cannot be written.

use std::fs::{self, File};
use std::process::Command;

use crate::{Folder, PROGRAM, Ran};

/// In each language: a program that prints `größe`, by way of a name that is not ASCII either.
const PROGRAMS: [(&str, &str); 4] = [
    (
        "il",
        "// Prints a word.\n.locals init (string maß)\nldstr \"größe\" // a word\nstloc maß\nldloc maß\n",
    ),
    ("cs", "// Prints a word.\nvar maß = \"größe\"; // a word\nConsole.WriteLine(maß);\n"),
    (
        "rs",
        "// Prints a word.\nfn main() {\n    let maß = \"größe\"; // a word\n    println!(\"{}\", maß);\n}\n",
    ),
    (
        "dtr",
        "{ id: 0, instruction: assign, input: (\"größe\"), assign: maß, scope: 0 }\n\
         { id: 1, instruction: print, input: (\"{}\", maß), scope: 0 }\n",
    ),
];

const COMMANDS: [&str; 9] = [
    "run",
    "asm -o out.dll",
    "dis",
    "verify",
    "diff hello.il",
    "compile",
    "decompile",
    "trace",
    "graph",
];

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
}

fn as_saved(text: &str) -> [(&'static str, Vec<u8>); 8] {
    [
        ("plain", text.into()),
        ("BOM", format!("\u{FEFF}{text}").into()),
        ("UTF-16LE", utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(text, u16::to_be_bytes)),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no final newline", text.trim_end().into()),
        ("no-break spaces", text.replace(' ', "\u{A0}").into()),
    ]
}

fn ilkit() -> Command {
    Command::new(env!("CARGO_BIN_EXE_ilkit"))
}

#[test]
fn text_runs_however_it_is_saved_named_or_piped() {
    for (extension, text) in PROGRAMS {
        let name = format!("données/программа.{}", extension.to_uppercase());
        for (form, bytes) in as_saved(text) {
            let folder = Folder::with(&[]);
            folder.write(&name, bytes);
            let mut piped = ilkit();
            piped.stdin(File::open(folder.path(&name)).unwrap());
            for ran in [folder.run(&format!("run {name}")), folder.run_as(piped, "run -")] {
                assert_eq!(ran.stdout, "größe\n", "{extension} as {form}: {ran:?}");
            }
        }
    }
}

#[test]
fn typographic_quotes_and_legacy_code_pages_are_named() {
    for (extension, text) in PROGRAMS {
        let (name, folder) = (format!("x.{extension}"), Folder::with(&[]));
        folder.write(&name, text.replace("\"größe\"", "“größe”"));
        folder.run(&format!("run {name}")).assert_fails(1, &["typographic quote", &name]);
        let latin1: Vec<u8> = text.chars().map(|character| character as u8).collect();
        folder.write(&name, latin1);
        folder.run(&format!("run {name}")).assert_fails(1, &["legacy code page", "line", &name]);
    }
}

#[test]
fn standard_input_is_translated_in_any_language() {
    let folder = Folder::with(&[]);
    for (extension, text) in PROGRAMS {
        folder.write(extension, text);
    }
    for (extension, words, expected) in [
        ("cs", "compile -", "ldstr"),
        ("rs", "compile -", "instruction: print"),
        ("il", "decompile -", "Console.WriteLine("),
        ("dtr", "decompile -", "println!("),
        ("cs", "graph -", "<svg"),
        ("rs", "graph -", "<svg"),
        ("cs", "trace -", "prints"),
    ] {
        let mut piped = ilkit();
        piped.stdin(File::open(folder.path(extension)).unwrap());
        let ran = folder.run_as(piped, words);
        assert!(ran.code == 0 && ran.stdout.contains(expected), "{extension} to {words}: {ran:?}");
    }
}

#[test]
fn a_file_that_is_no_input_gets_one_error_that_names_it() {
    let folder = Folder::with(&[("hello.il", PROGRAM), ("empty.dll", ""), ("folder.dll/x", "")]);
    folder.succeed("asm hello.il");
    let image = folder.read("hello.dll");
    folder.write("cut.dll", &image[..image.len() / 3]);
    folder.write("native.dll", without_cli_header(image));
    folder.write("elf.dll", b"\x7FELF\x02\x01\x01\0\0\0\0\0\xFF");
    File::create(folder.path("huge.dll")).unwrap().set_len(5 << 30).unwrap();
    for name in ["missing", "empty", "folder", "cut", "native", "elf", "huge"] {
        for command in COMMANDS {
            let ran = folder.run(&format!("{command} {name}.dll"));
            let errors = ran.stderr.lines().filter(|line| line.starts_with("error")).count();
            let is_clear = ran.code == 1 && errors == 1 && ran.stderr.contains(name);
            assert!(is_clear, "{command} {name}.dll: {ran:?}");
        }
    }
}

#[test]
fn empty_text_gets_one_error() {
    let folder = Folder::with(&[("x.il", ""), ("x.cs", "\n"), ("x.rs", " "), ("x.dtr", "")]);
    for words in ["asm x.il", "verify x.il", "compile x.cs", "run x.rs", "decompile x.dtr"] {
        let name = words.split_once(' ').unwrap().1;
        assert_eq!(folder.run(words).stderr, format!("error: `{name}` is empty\n\n"));
    }
}

/// Blanks the fifteenth data directory of a 32-bit image.
fn without_cli_header(mut image: Vec<u8>) -> Vec<u8> {
    let signature = usize::from(image[0x3C]);
    image[signature + 24 + 96 + 14 * 8..][..8].fill(0);
    image
}

#[test]
fn running_out_of_memory_gets_one_message() {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -d 200000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_ilkit")]);
    let folder = Folder::with(&[("large.il", ".assembly large {} .data blob = int8[900000000]")]);
    folder.run_as(shell, "asm large.il").assert_fails(134, &["error: out of memory"]);
    assert!(!folder.has("large.dll"));
}

#[test]
fn a_file_does_not_get_what_is_printed_to_a_closed_stream() {
    let program = r#"using var file = new StreamWriter("kept.txt");
        Console.WriteLine("lost"); Console.Error.WriteLine("lost"); file.Write("kept");"#;
    let folder = Folder::with(&[("a.cs", program)]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "exec \"$0\" \"$@\" <&- >&- 2>&-", env!("CARGO_BIN_EXE_ilkit")]);
    assert_eq!(folder.run_as(shell, "run a.cs").code, 0);
    assert_eq!(folder.read("kept.txt"), b"kept");
}

/// No file may grow past 4 KiB or so. The shell's `prelude` may make that an error, not a kill.
fn run_short_of_space(folder: &Folder, prelude: &str, words: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{prelude} ulimit -c 0; ulimit -f 8; \"$0\" \"$@\"; exit")]);
    shell.arg(env!("CARGO_BIN_EXE_ilkit"));
    folder.run_as(shell, words)
}

#[test]
fn a_full_disk_or_a_kill_leaves_every_old_output_whole() {
    let large = format!("{PROGRAM}.data blob = int8[100000]");
    let folder = Folder::with(&[("hello.il", PROGRAM), ("large.il", &large)]);
    folder.succeed("asm --pdb hello.il -o out/x.dll");
    let files = || ["out/x.dll", "out/x.pdb"].map(|name| folder.read(name));
    let (before, words) = (files(), "asm --pdb large.il -o out/x.dll");

    run_short_of_space(&folder, "trap '' XFSZ;", words)
        .assert_fails(1, &["cannot write `out/x.dll`"]);
    assert!(files() == before);
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 3, "a temporary file is left");

    assert!(run_short_of_space(&folder, "", words).code > 128);
    assert!(files() == before);
}
