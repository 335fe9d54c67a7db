//! `compile` and `run` of C#, and the compiler's file tests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Folder;

fn files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "cs")).collect();
    assert!(!sources.is_empty());
    sources
}

/// Each program has its output beside it.
#[test]
fn programs_are_valid_and_print_what_they_should_in_both_shapes() {
    for path in [files("crates/csharp/tests/programs"), files("examples/csharp")].concat() {
        let folder = Folder::with(&[("program.cs", &fs::read_to_string(&path).unwrap())]);
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        for command in ["compile program.cs", "compile program.cs --debug"] {
            folder.succeed(command);
            folder.succeed("verify program.dll");
            let printed = folder.succeed("run --runtime embedded program.dll");
            assert_eq!(printed, expected, "{command}: {}", path.display());
        }
    }
}

/// Each paragraph is a program, whose faulty lines end in `// error: CSnnnn`.
#[test]
fn wrong_programs_are_refused_at_the_marked_lines() {
    let folder = Folder::with(&[]);
    for path in files("crates/csharp/tests/errors") {
        for program in fs::read_to_string(path).unwrap().split("\n\n") {
            folder.write("wrong.cs", program.trim_end());
            let ran = folder.run("run --runtime embedded wrong.cs");
            for (text, line) in program.lines().zip(1..) {
                let Some((_, code)) = text.split_once("// error: ") else { continue };
                let is_it = |error: &str| {
                    error.starts_with(&format!("error[{code}]"))
                        && error.contains(&format!("--> wrong.cs:{line}:"))
                };
                assert!(
                    ran.code == 1 && ran.stderr.split("\n\n").any(is_it),
                    "{program}\n{}",
                    ran.stderr
                );
            }
        }
    }
}

#[test]
fn the_same_source_gives_the_same_bytes() {
    let source = fs::read_to_string(&files("crates/csharp/tests/programs")[0]).unwrap();
    let folder = Folder::with(&[("program.cs", &source)]);
    let [first, second] = [(); 2].map(|()| {
        folder.succeed("compile program.cs");
        (folder.read("program.dll"), folder.read("program.pdb"))
    });
    assert!(first == second);
}

#[test]
fn il_text_shows_each_source_line_above_its_instructions() {
    let folder =
        Folder::with(&[("loop.cs", "for (int i = 0; i < 3; i++)\n    Console.Write(i);\n")]);
    folder.succeed("compile loop.cs -o loop.il");
    let text = String::from_utf8(folder.read("loop.il")).unwrap();
    assert!(text.find("Console.Write(i);").unwrap() < text.find("::Write(int32)").unwrap());
    assert_eq!(folder.succeed("run loop.il"), "012");
}

#[test]
fn several_files_symbols_and_references_work_together() {
    let library = "public static class Shapes { public static int Sides => 4; }";
    let main = "#if LOUD\nConsole.Write(Twice.Of(Shapes.Sides));\n#endif";
    let twice = "static class Twice { public static int Of(int n) => 2 * n; }";
    let folder = Folder::with(&[("Shapes.cs", library), ("main.cs", main), ("twice.cs", twice)]);
    folder.succeed("compile Shapes.cs");
    folder.succeed("compile main.cs twice.cs -r Shapes.dll -d LOUD");
    assert_eq!(folder.succeed("run main.dll"), "8");
}

#[test]
fn a_stack_trace_names_the_line_of_the_source() {
    let folder = Folder::with(&[("fails.cs", "Console.Write(1);\nthrow new Exception(\"no\");\n")]);
    folder.run("run fails.cs").assert_fails(134, &["System.Exception: no", "fails.cs:line 2"]);
}

/// `line` for each number below `count`, with `#` for the number and `$` for the next.
fn each(count: usize, line: &str) -> String {
    let numbered = |n: usize| line.replace('#', &n.to_string()).replace('$', &(n + 1).to_string());
    (0..count).map(numbered).collect()
}

#[test]
fn a_program_that_would_take_without_end_gets_one_error() {
    let overloads = "int F(Func<int, int> f) => 0; int F(Func<char, int> f) => 0;";
    let lambdas = format!("{}0{}", each(40, "F(a# => "), ")".repeat(40));
    let interfaces = each(40, "interface I$<T> : I#<T[]>, I#<List<T>> { }\n");
    for (program, message) in [
        (format!("class C {{ {overloads} int G() => {lambdas}; }}"), "too many possible meanings"),
        (format!("var a0 = 1; {}", each(60, "var a$ = (a#, a#);\n")), "more than 20000 parts"),
        (format!("var a0 = 1; {}", each(300, "var a$ = new[] { a# };\n")), "more than 250 deep"),
        (
            format!("interface I0<T> {{ }} {interfaces} class C : I40<int> {{ }}"),
            "more than 1000 bases",
        ),
        (
            format!("void F({}int last) {{ }}", each(10_000, "int a#,\n")),
            "more than 10000 parameters",
        ),
        (
            format!("goto l300; l0: return; {}", each(300, "l$: goto l#;\n")),
            "a chain of jumps back is more than 250 long",
        ),
    ] {
        let ran = Folder::with(&[("endless.cs", &program)]).run("compile endless.cs");
        ran.assert_fails(1, &[message, "--> endless.cs:"]);
        assert_eq!(ran.stderr.matches("error[").count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn long_chains_compile() {
    let sum = format!("Console.WriteLine((\"\"{}).Length);", each(5000, " + \"ab\"\n"));
    let choice = each(2000, "if (args.Length == 1999 - #) Console.WriteLine(#);\nelse ");
    let folder = Folder::with(&[("long.cs", &format!("{sum}{choice} {{ }}"))]);
    assert_eq!(folder.succeed("run long.cs"), "10000\n1999\n");
}

#[test]
fn an_extern_local_function_is_imported_by_its_own_name() {
    let source = r#"using System.Runtime.InteropServices;
return abs(-1);
[DllImport("libc")] static extern int abs(int x);
namespace System.Runtime.InteropServices { class DllImportAttribute(string library) : Attribute; }"#;
    let il = Folder::with(&[("a.cs", source)]).succeed("compile a.cs -o -");
    assert!(il.contains(r#"pinvokeimpl("libc" as "abs""#), "{il}");
}

#[test]
fn an_error_says_when_it_may_be_a_gap_in_the_embedded_library() {
    for (program, may_be_gap) in [
        ("Console.WriteLine(Int128.MaxValue);", true),
        ("Half half;", true),
        ("using System.Text.RegularExpressions;", true),
        ("Console.Beep();", true),
        ("new Thread(() => {});", true),
        ("Console.WriteLine(Math.Abs(1, 2));", true),
        ("int count = 1; Console.WriteLine(cuont);", false),
        ("new StringBuilder();", false),
        ("Own.Missing(); class Own {}", false),
        ("new Own(1); class Own {}", false),
    ] {
        let ran = Folder::with(&[("a.cs", program)]).run("run --runtime embedded a.cs");
        assert_eq!(
            (ran.code, ran.stderr.contains("ilkit's own library")),
            (1, may_be_gap),
            "{ran:?}"
        );
    }
}
