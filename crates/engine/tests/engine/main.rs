//! Runs the IL files under `tests/`. Only this folder knows the engine's API.
//!
//! - `programs/NAME.il` must print `NAME.out` in every mode. `cargo xtask programs` checks those
//!   files against .NET.
//! - `endings/NAME.il` shows how a run ends, in a snapshot.
//! - `passes/PASS.il` shows the method `Subject` before and after that pass, in a snapshot.

mod host;

use std::fmt::Write;
use std::fs;
use std::path::Path;

use ilkit_engine::{Collection, Options, Outcome, Tiering};

use host::{Recording, run, run_text};

fn each_program(options: &Options) {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["tests/programs", "../../examples"].map(|folder| manifest.join(folder));
    let paths = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    // Printing what a snippet leaves is the command line's work, so it tests those.
    let programs = paths.filter(|path| {
        path.extension().is_some_and(|it| it == "il")
            && fs::read_to_string(path).unwrap().contains(".entrypoint")
    });
    for path in programs {
        let (outcome, recording) = run(&path, options.clone());
        assert_eq!(outcome.unwrap(), Outcome::Exited(0), "{}", path.display());
        assert_eq!(
            recording.output,
            fs::read_to_string(path.with_extension("out")).unwrap(),
            "{}",
            path.display()
        );
    }
}

#[test]
fn programs_by_default() {
    each_program(&Options::default());
}

#[test]
fn programs_changing_tier_and_collected_at_every_allocation() {
    each_program(&Options {
        tiering: Tiering::Early,
        collection: Collection::Always,
        ..Options::default()
    });
}

#[test]
fn programs_all_optimised() {
    each_program(&Options { tiering: Tiering::Always, ..Options::default() });
}

#[test]
fn programs_unoptimised_and_collected_at_every_allocation() {
    each_program(&Options {
        tiering: Tiering::Never,
        collection: Collection::Always,
        ..Options::default()
    });
}

#[test]
fn programs_all_optimised_and_collected_at_every_allocation() {
    each_program(&Options {
        tiering: Tiering::Always,
        collection: Collection::Always,
        ..Options::default()
    });
}

#[test]
fn endings() {
    insta::glob!("..", "endings/*.il", |path| {
        let [quick, optimised] = [Tiering::Never, Tiering::Always].map(|tiering| {
            let (outcome, recording) = run(path, Options { tiering, ..Options::default() });
            format!("{}\n{outcome:?}", without_counts(&recording.both_streams))
        });
        assert_eq!(quick, optimised, "inlining must not change a trace");
        insta::assert_snapshot!(quick);
    });
}

/// How deep a recursion gets, and where in its last frame, depends on the size of the frames.
fn without_counts(report: &str) -> String {
    let Some((before, after)) = report.split_once("Repeated ") else { return report.to_owned() };
    let heading = before.split("   at ").next().unwrap_or_default();
    format!("{heading}Repeated N{}", after.trim_start_matches(char::is_numeric))
}

#[test]
fn passes() {
    insta::glob!("..", "passes/*.il", |path| {
        let options =
            Options { tiering: Tiering::Always, reports_passes: true, ..Options::default() };
        let (outcome, Recording { passes, .. }) = run(path, options);
        assert_eq!(outcome.unwrap(), Outcome::Exited(0));
        let pass = path.file_stem().unwrap();
        let mut shown = String::new();
        for ((_, before), (name, after)) in passes.iter().zip(&passes[1..]) {
            if pass == name.as_str() && before != after {
                write!(shown, "// before\n{before}\n// after\n{after}\n").unwrap();
            }
        }
        insta::assert_snapshot!(shown);
    });
}

#[test]
fn a_full_heap_throws_and_can_be_used_again() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/heap_limit.il");
    let (outcome, recording) =
        run(&path, Options { max_heap: Some(2 << 20), ..Options::default() });
    assert_eq!((outcome.unwrap(), recording.output.as_str()), (Outcome::Exited(0), "full\nfull\n"));
}

#[test]
fn what_is_too_large_to_compile_throws() {
    let huge = ".class sequential sealed Huge extends [System.Runtime]System.ValueType { .size 134000000 }";
    let frame: String =
        (0..9).map(|number| format!("ldloca {number} call void Use(void*) ")).collect();
    let locals = ["valuetype Huge"; 9].join(", ");
    let (values, parameters) = ("ldc.i4.0 ".repeat(9000), vec!["int32"; 9000].join(", "));
    let cases = [
        (format!(".locals init ({locals}) {frame}"), "locals take more than 1 GiB"),
        (format!("{values} call void Take({parameters})"), "pass more than 8,000 values"),
    ];
    for (body, expected) in cases {
        let text = format!(
            ".assembly extern System.Runtime {{}} .assembly large {{}} {huge}
            .method static void Use(void*) {{ ret }}
            .method static void Take({parameters}) {{ ret }}
            .method static void Main() {{ .entrypoint .maxstack 9000 {body} ret }}"
        );
        let (outcome, recording) = run_text("large.il", text, Options::default());
        assert_eq!(outcome.unwrap(), Outcome::Aborted);
        assert!(recording.both_streams.contains(expected), "{}", recording.both_streams);
    }
}

/// So many blocks keep every value in the frame.
#[test]
fn a_method_of_many_handlers_runs_each() {
    let guarded = |number| {
        format!(
            ".try {{ ldc.i4.1 ldc.i4.0 div pop leave L{number} }}
            filter {{ pop ldloc.0 ldc.i4 {number} ceq endfilter }}
            {{ pop ldloc.0 ldc.i4.1 add stloc.0 leave L{number} }}
            L{number}: "
        )
    };
    let text = format!(
        ".assembly many {{}}
        .method static int32 Main() {{ .entrypoint .locals init (int32) {} ldloc.0 ret }}",
        (0..200).map(guarded).collect::<String>()
    );
    assert_eq!(run_text("many.il", text, Options::default()).0.unwrap(), Outcome::Exited(200));
}
