//! What a program uses that its runtime does not have.

use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Severity};
use ilkit_metadata::Table;
use ilkit_types::Assembly;
use ilkit_verify::Report;

use super::Program;
use crate::checks::Checked;
use crate::dotnet::Dotnet;
use crate::failure::{Failure, Result};
use crate::paths::display_name;
use crate::session::Session;

/// How many gaps are shown.
const MOST_SHOWN: usize = 10;

pub(crate) struct Gaps(Vec<Diagnostic>);

impl Program {
    /// What the engine cannot give the program and its own references.
    pub(crate) fn gaps(&self) -> Gaps {
        let mut gaps = Vec::new();
        for assembly in self.own_assemblies() {
            if !(self.is_complete && Arc::ptr_eq(&assembly, &self.assembly)) {
                gaps.extend(self.missing_for(&assembly));
            }
            if assembly.image().row_count(Table::ImplMap) > 0 {
                let warning = Diagnostic::warning("the engine does not support P/Invoke");
                gaps.push(warning.at_named(self.name_of(&assembly)));
            }
        }
        Gaps(gaps)
    }

    /// What the user's text names that is nowhere to be found. A binary is left to .NET.
    pub(crate) fn missing_from_text(&self) -> Gaps {
        Gaps(if self.source_map().is_some() {
            self.missing_for(&self.assembly)
        } else {
            Vec::new()
        })
    }

    fn missing_for(&self, assembly: &Arc<Assembly>) -> Vec<Diagnostic> {
        let source_map = self.source_map().filter(|_| Arc::ptr_eq(assembly, &self.assembly));
        let checked = Checked { name: &self.name_of(assembly), source_map };
        let reports =
            self.checks.reports(assembly).into_iter().filter(Report::is_missing_reference);
        reports
            .map(|report| {
                report.to_diagnostic(Severity::Warning, |offset| checked.place(&report, offset))
            })
            .collect()
    }

    fn name_of(&self, assembly: &Arc<Assembly>) -> String {
        if Arc::ptr_eq(assembly, &self.assembly) {
            display_name(&self.path)
        } else {
            assembly.name().to_owned()
        }
    }
}

impl Gaps {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn warn(&self, session: &Session) {
        self.show(Severity::Warning, session);
    }

    /// Refuses the program if there are any.
    pub(crate) fn refuse(&self, session: &Session) -> Result<()> {
        self.show(Severity::Error, session);
        if self.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Refuses the program unless .NET is there to run it.
    pub(crate) fn require_dotnet(&self, session: &Session) -> Result<()> {
        if Dotnet::find().is_some() {
            return Ok(());
        }
        self.show(Severity::Error, session);
        let error = Diagnostic::error(
            "the program needs more than the embedded library has, and .NET is not installed",
        );
        Err(Failure::from(
            error.with_help("`--runtime embedded` runs it until it reaches what is missing"),
        ))
    }

    fn show(&self, severity: Severity, session: &Session) {
        let shown = if session.abridges() { MOST_SHOWN } else { usize::MAX };
        for gap in self.0.iter().take(shown) {
            session.show(&Diagnostic { severity, ..gap.clone() });
        }
        if self.0.len() > shown {
            session.show(&Diagnostic::new(
                severity,
                format!("{} more things are missing", self.0.len() - shown),
            ));
        }
    }
}
