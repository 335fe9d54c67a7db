//! Verifies an assembly for `verify`, `asm` and `run`, and tells the user what was found.

use std::collections::BTreeMap;
use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Place, Severity};
use ilkit_ilasm::SourceMap;
use ilkit_types::{Assembly, Cause};
use ilkit_verify::{Code, RegionKind, Report, Rules, Site, Subject, Verdict, verify_assembly};

use crate::failure::Result;
use crate::references::References;
use crate::session::Session;

/// How many warnings of one code are shown to a person who has not asked for all.
const MOST_OF_A_KIND: usize = 5;

const STAND_IN: &str = ".NET is not installed, so this was sought in ilkit's own library, which has only part of .NET's";

/// What to look for, and what to make of it.
#[derive(Clone)]
pub(crate) struct Checks {
    pub(crate) references: Arc<References>,
    pub(crate) rules: Rules,
    /// The mildest verdict that is an error. With none, everything is a warning.
    pub(crate) fails_from: Option<Verdict>,
    /// Whether assembling leaves what is missing from the references for the caller to deal with.
    pub(crate) ignores_missing: bool,
}

/// Where a checked assembly comes from.
pub(crate) struct Checked<'a> {
    /// What messages call it.
    pub(crate) name: &'a str,
    /// Where it was written, if it comes from text.
    pub(crate) source_map: Option<&'a SourceMap>,
}

impl Checks {
    /// Refuses what .NET would refuse.
    pub(crate) fn new(references: References) -> Self {
        let references = Arc::new(references);
        Self {
            references,
            rules: Rules::Runtime,
            fails_from: Some(Verdict::Refused),
            ignores_missing: false,
        }
    }

    pub(crate) fn reports(&self, assembly: &Arc<Assembly>) -> Vec<Report> {
        verify_assembly(assembly, &self.references, self.rules)
    }

    fn severity(&self, report: &Report) -> Severity {
        match self.fails_from {
            Some(mildest) if report.verdict >= mildest => Severity::Error,
            _ => Severity::Warning,
        }
    }
}

impl Session {
    /// Shows reports, with the errors last, and fails if there are any errors.
    pub(crate) fn report_checks(
        &self,
        checks: &Checks,
        checked: &Checked,
        reports: &[Report],
    ) -> Result<()> {
        let (errors, mut warnings): (Vec<_>, Vec<_>) =
            reports.iter().partition(|report| checks.severity(report) == Severity::Error);
        let mut counts = BTreeMap::<Code, usize>::new();
        if self.abridges() {
            warnings.retain(|report| {
                let count = counts.entry(report.code).or_default();
                *count += 1;
                *count <= MOST_OF_A_KIND
            });
        }
        let diagnostic = |report: &&Report| {
            let place = |offset| checked.place(report, offset);
            let mut diagnostic = report.to_diagnostic(checks.severity(report), place);
            let may_be_gap = report.is_missing_reference()
                && !matches!(report.cause, Some(Cause::NoAssembly(_)));
            if may_be_gap && checks.references.uses_stand_in() {
                diagnostic.notes.push(STAND_IN.to_owned());
            }
            diagnostic
        };
        let warnings = warnings.iter().map(diagnostic).chain(left_out(checked, &counts));
        self.report(&warnings.chain(errors.iter().map(diagnostic)).collect::<Vec<_>>())
    }
}

impl Checked<'_> {
    pub(crate) fn place(&self, report: &Report, offset: Option<u32>) -> Place {
        let span = self.source_map.and_then(|map| match (report.subject, report.site) {
            (_, Some(Site::Row(token))) => map.row(token),
            (Subject::Type(id), _) => map.row(id),
            (Subject::Method(id), Some(Site::Clause(index, kind))) => {
                let spans = map.clause(id, index)?;
                Some(if kind == RegionKind::Try { spans.protected } else { spans.handler })
            }
            (Subject::Method(id), Some(Site::Locals)) => map.locals(id),
            (Subject::Method(id), None) => {
                offset.and_then(|offset| map.instruction(id, offset)).or_else(|| map.row(id))
            }
        });
        span.map_or_else(|| report.place_in(self.name, offset), Place::Source)
    }
}

fn left_out(checked: &Checked, counts: &BTreeMap<Code, usize>) -> Option<Diagnostic> {
    let many = counts.iter().filter(|&(_, &count)| count > MOST_OF_A_KIND);
    let kinds: Vec<String> =
        many.map(|(code, count)| format!("{} {}", count - MOST_OF_A_KIND, code.name())).collect();
    let warning =
        Diagnostic::warning(format!("`{}` has more warnings: {}", checked.name, kinds.join(", ")));
    (!kinds.is_empty()).then(|| warning.with_help("`ilkit verify --all` shows every one"))
}
