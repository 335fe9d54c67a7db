//! Findings put into words that no longer need a universe, and from there into diagnostics.

use ilkit_diagnostic::{Diagnostic, Place, Severity};
use ilkit_metadata::{MethodDefId, TypeDefId};
use ilkit_types::{Cause, Member, Universe};

use crate::{Code, Finding, Site, Verdict};

/// The row that a report is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A type's definition.
    Type(TypeDefId),
    /// A method's body.
    Method(MethodDefId),
}

/// A [`Finding`] about an assembly, complete in itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What it is about.
    pub subject: Subject,
    /// The subject's name: `Circle::Area`.
    pub name: String,
    /// How bad it is.
    pub verdict: Verdict,
    /// What kind of thing it is.
    pub code: Code,
    /// The offset of the instruction, unless it is about the whole subject.
    pub offset: Option<u32>,
    /// The declaration at fault, if it is a part of the subject.
    pub site: Option<Site>,
    /// What is wrong.
    pub message: String,
    /// The stack before the instruction, top last, if that is what is wrong.
    pub stack: Option<Vec<String>>,
    /// Other instructions involved, by offset, and what they have to do with it.
    pub related: Vec<(u32, String)>,
    /// What may have been meant.
    pub help: Option<String>,
    /// Why a reference is missing, if that is what is wrong and it is a type.
    pub cause: Option<Cause>,
}

impl Report {
    pub(crate) fn new(
        universe: &Universe,
        subject: Subject,
        name: String,
        finding: Finding,
        help: Option<String>,
    ) -> Self {
        let Finding { verdict, code, offset, site, message, stack, related, missing } = finding;
        Self {
            subject,
            name,
            verdict,
            code,
            offset,
            site,
            message,
            stack: stack.map(|stack| stack.iter().map(|ty| ty.name(universe)).collect()),
            related,
            help,
            cause: missing.and_then(|member| cause_of(universe, member)).cloned(),
        }
    }

    /// Whether it is about something that another assembly, or another version of one, may have.
    pub fn is_missing_reference(&self) -> bool {
        (self.verdict, self.code) == (Verdict::Unknown, Code::TokenResolve)
    }

    /// Where an instruction of the subject is in a binary: `Shapes.dll: Circle::Area, IL_000c`.
    pub fn place_in(&self, file: &str, offset: Option<u32>) -> Place {
        Place::Named(match offset {
            Some(offset) => format!("{file}: {}, IL_{offset:04x}", self.name),
            None => format!("{file}: {}", self.name),
        })
    }

    /// The report as a diagnostic. `place_of` gives the place of an offset in the subject.
    pub fn to_diagnostic(
        &self,
        severity: Severity,
        place_of: impl Fn(Option<u32>) -> Place,
    ) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, &self.message).with_code(self.code.name());
        diagnostic.place = place_of(self.offset);
        diagnostic.help = self.help.clone();
        for (offset, text) in &self.related {
            diagnostic = match place_of(Some(*offset)) {
                Place::Source(span) => diagnostic.with_related(span, text),
                _ => diagnostic.with_note(format!("IL_{offset:04x}: {text}")),
            };
        }
        diagnostic.notes.extend(self.stack.as_ref().map(|stack| match stack.is_empty() {
            true => "the stack is empty".to_owned(),
            false => format!("the stack, top last, is [{}]", stack.join(", ")),
        }));
        diagnostic.notes.extend(self.meaning().map(str::to_owned));
        diagnostic
    }

    fn meaning(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Refused => None,
            Verdict::Tolerated => Some("this is against the standard, but .NET runs it"),
            Verdict::Unverifiable => Some("this is valid, but unverifiable"),
            Verdict::Unknown if self.code == Code::TokenResolve => None,
            Verdict::Unknown => Some("whether this is valid depends on the types at run time"),
        }
    }
}

fn cause_of(universe: &Universe, member: Member) -> Option<&Cause> {
    let Member::Type(ty) = member else { return None };
    Some(&universe.as_missing(ty)?.cause)
}
