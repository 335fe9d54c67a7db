//! What a program uses that the engine does not have.

use std::sync::Arc;

use ilkit_diagnostic::{Diagnostic, Severity};
use ilkit_metadata::Table;

use super::Program;
use crate::checks::Checked;
use crate::dotnet::Dotnet;
use crate::failure::{Failure, Result};
use crate::input::display_name;
use crate::session::Session;

/// How many gaps are shown.
const MOST_SHOWN: usize = 10;

pub(crate) struct Gaps(Vec<Diagnostic>);

impl Program {
    pub(crate) fn gaps(&self) -> Gaps {
        let mut gaps = Vec::new();
        for assembly in self.own_assemblies() {
            let is_program = Arc::ptr_eq(&assembly, &self.assembly);
            let name =
                if is_program { display_name(&self.path) } else { assembly.name().to_owned() };
            let checked = Checked {
                name: &name,
                source_map: self.source_map.as_ref().filter(|_| is_program),
            };
            let reports = self.checks.reports(&assembly);
            gaps.extend(reports.iter().filter(|report| report.is_missing_reference()).map(
                |report| {
                    report.to_diagnostic(Severity::Warning, |offset| checked.place(report, offset))
                },
            ));
            if assembly.image().row_count(Table::ImplMap) > 0 {
                gaps.push(
                    Diagnostic::warning("the engine does not support P/Invoke").at_named(&name),
                );
            }
        }
        Gaps(gaps)
    }
}

impl Gaps {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn warn(&self, session: &Session) {
        self.show(Severity::Warning, session);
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
        let shown = if session.is_for_people() { MOST_SHOWN } else { usize::MAX };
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
