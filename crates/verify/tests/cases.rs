//! Verifies each of `cases/*.il`. A comment such as `// Refused StackUnderflow` stands on every
//! line that has a finding, and on no other.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use ilkit_diagnostic::{Format, Place, Severity, Sources};
use ilkit_ilasm::{Assembled, NoFiles, Options, assemble};
use ilkit_metadata::{Image, MethodDefId};
use ilkit_types::{Assembly, Locator, Type, Universe};
use ilkit_verify::{Report, Rules, StackType, Subject, Verdict, analyze, verify_assembly};

const VERDICTS: [&str; 4] = ["Refused ", "Tolerated ", "Unknown ", "Unverifiable "];

struct Case {
    sources: Sources,
    assembled: Assembled,
}

impl Case {
    fn new(text: &str) -> Self {
        let mut sources = Sources::default();
        let file = sources.add("case.il", text.to_owned());
        let outcome = assemble(&mut sources, &[file], &Options::new("case.dll"), &mut NoFiles);
        let assembled = outcome.assembly.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics));
        Self { sources, assembled }
    }

    fn assembly(&self) -> Arc<Assembly> {
        Arc::new(Assembly::new(self.assembled.image.clone()).unwrap())
    }

    fn reports(&self, rules: Rules) -> Vec<Report> {
        verify_assembly(&self.assembly(), &locator(), rules)
    }

    fn place(&self, report: &Report, offset: Option<u32>) -> Place {
        let map = &self.assembled.source_map;
        let span = match (report.subject, offset) {
            (Subject::Method(id), Some(offset)) => map.instruction(id, offset),
            (Subject::Method(id), None) => map.row(id),
            (Subject::Type(id), _) => map.row(id),
        };
        Place::Source(span.unwrap())
    }

    fn line(&self, report: &Report) -> usize {
        let Place::Source(span) = self.place(report, report.offset) else { unreachable!() };
        self.sources.line(span.file, span.start) as usize
    }
}

fn locator() -> Arc<impl Locator + Send + Sync> {
    let core = Case::new(include_str!("../../types/tests/core.il")).assembly();
    Arc::new(move |name: &str| (name == "mscorlib").then(|| core.clone()))
}

fn case_texts() -> Vec<(String, String)> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let paths: BTreeSet<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths
        .iter()
        .map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn findings_are_where_the_comments_say() {
    for (path, text) in case_texts() {
        let comments = text
            .lines()
            .zip(1..)
            .filter_map(|(line, number)| Some((number, line.split_once("// ")?.1)));
        let expected: BTreeSet<(usize, String)> = comments
            .filter(|(_, comment)| VERDICTS.iter().any(|verdict| comment.starts_with(verdict)))
            .flat_map(|(number, comment)| {
                comment.split(", ").map(move |one| (number, one.to_owned()))
            })
            .collect();
        let case = Case::new(&text);
        let describe = |report: &Report| {
            (case.line(report), format!("{:?} {}", report.verdict, report.code.name()))
        };
        let found: BTreeSet<_> = case.reports(Rules::Verifiable).iter().map(describe).collect();
        let (missed, unexpected): (Vec<_>, Vec<_>) =
            (expected.difference(&found).collect(), found.difference(&expected).collect());
        assert!(expected == found, "{path}: missed {missed:?}, and did not expect {unexpected:?}");
    }
}

#[test]
fn the_rules_of_the_runtime_call_nothing_unverifiable() {
    for (path, text) in case_texts() {
        let reports = Case::new(&text).reports(Rules::Runtime);
        assert!(reports.iter().all(|report| report.verdict != Verdict::Unverifiable), "{path}");
    }
}

#[test]
fn a_message_shows_what_was_found_and_needed() {
    let case = Case::new(
        "ldc.i4.1\nldstr \"a\"\ncall void [mscorlib]System.Console::WriteLine(int32)\npop\nret",
    );
    let [report] = &case.reports(Rules::Runtime)[..] else { panic!() };
    let diagnostic = report.to_diagnostic(Severity::Error, |offset| case.place(report, offset));
    let text = diagnostic.render(&case.sources, Format::Plain);
    assert!(text.starts_with(
        "error[StackUnexpected]: `call` needs `int32` as argument 1, but found `string`"
    ));
    assert!(text.contains("case.il:3:1") && text.contains("[int32, string]"), "{text}");
}

#[test]
fn a_slip_in_a_reference_gets_advice() {
    let advice = |reference: &str| {
        let reports = Case::new(&format!("ldc.i4.1 call {reference} ret")).reports(Rules::Runtime);
        reports[0].help.clone().unwrap()
    };
    assert_eq!(
        advice("void [mscorlib]System.Console::Writeline(int32)"),
        "did you mean `WriteLine`?"
    );
    assert_eq!(
        advice("void [mscorlib]System.Consol::WriteLine(int32)"),
        "did you mean `System.Console`?"
    );
    assert_eq!(
        advice("int32 [mscorlib]System.Console::WriteLine(int32)"),
        "did you mean `void System.Console::WriteLine(int32)`?"
    );
}

#[test]
fn stacks_are_merged_to_a_fixed_point() {
    let case = Case::new(
        ".assembly extern mscorlib {} .assembly A {}
         .method static void M<T>(bool again, !!T item) {
           ldnull  ldc.r4 1.0
           top:  ldarg.0  brfalse done
           pop  pop  ldstr \"\"  ldc.r8 2.0  br top
           nop
           done:  ldarg.1  ldnull  throw
         }",
    );
    let universe = Universe::new(locator());
    let open = universe.method_at(universe.add(case.assembly()), MethodDefId(1)).unwrap();
    let analysis =
        analyze(&universe, universe.instantiate_method(open, &[Type::UINT8]), Rules::Runtime);
    assert_eq!(analysis.findings, []);
    assert_eq!(
        analysis.stack(10).collect::<Vec<_>>(),
        [StackType::Float64, StackType::Object(Type::STRING)]
    );
    assert_eq!(analysis.pushed(10), Some(StackType::Int32));
    assert!(!analysis.is_reachable(9));
    assert_eq!(analysis.max_depth, 4);
}

#[test]
fn no_damage_to_an_image_causes_a_panic() {
    let (locator, mut random) = (locator(), fastrand::Rng::with_seed(1));
    let mut refused = 0;
    for (_, text) in case_texts() {
        let original = Case::new(&text).assembled.image;
        let start = Image::parse(&original).unwrap().sections()[0].file_offset as usize;
        for _ in 0..150 {
            let mut bytes = original.clone();
            for _ in 0..8 {
                let at = random.usize(start..bytes.len());
                bytes[at] = if random.bool() { random.u8(..) } else { bytes[at] ^ 1 };
            }
            if let Ok(assembly) = Assembly::new(bytes) {
                refused += verify_assembly(&Arc::new(assembly), &locator, Rules::Verifiable).len();
            }
        }
    }
    assert!(refused > 0);
}
