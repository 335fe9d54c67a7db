//! Findings put into words that no longer need a universe, and from there into diagnostics.

use std::iter::successors;

use ilkit_diagnostic::{Diagnostic, Place, Severity, closest};
use ilkit_metadata::{MethodDefId, TypeDefId};
use ilkit_types::{Cause, Field, Member, Method, Type, Universe};

use crate::{Code, Finding, Site, Verdict};

/// How many overloads a piece of advice lists.
const MOST_LISTED: usize = 24;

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
            help: missing.and_then(|member| advice(universe, member)),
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

fn advice(universe: &Universe, missing: Member) -> Option<String> {
    match missing {
        Member::Type(ty) => {
            other_home(universe, ty).or_else(|| nearest_type(universe, ty)).map(did_you_mean)
        }
        Member::Field(field) if !universe.field(field).is_missing() => {
            Some("load its value with `ldc`".to_owned())
        }
        Member::Field(field) => nearest_field(universe, field).map(did_you_mean),
        Member::Method(method) => nearest_methods(universe, method),
    }
}

fn did_you_mean(meant: String) -> String {
    format!("did you mean `{meant}`?")
}

/// The type with its right assembly. That is often named after it, or known to a facade.
fn other_home(universe: &Universe, ty: Type) -> Option<String> {
    let missing =
        universe.as_missing(ty).filter(|missing| matches!(missing.cause, Cause::NotIn(_)))?;
    let (namespace, name) = missing.name.rsplit_once('.')?;
    let prefixes = successors(Some(missing.name.as_str()), |name| Some(name.rsplit_once('.')?.0));
    let mut assemblies = prefixes.chain(["System.Runtime", "netstandard"]);
    assemblies.find_map(|assembly| {
        let found = universe.definition_of(universe.find_type(
            universe.locate(assembly)?,
            namespace,
            name,
        ))?;
        let home = universe.definition(found).module;
        // The core library's own name is private to the runtime.
        let home = if universe.assembly(home).is_core_library() {
            assembly
        } else {
            universe.assembly(home).name()
        };
        Some(format!("[{home}]{}", missing.name))
    })
}

fn nearest_type(universe: &Universe, ty: Type) -> Option<String> {
    let missing = universe.as_missing(ty)?;
    let Cause::NotIn(assembly) = &missing.cause else { return None };
    let names = universe.declared_type_names(universe.locate(assembly)?);
    let suffix = format!(".{}", universe.simple_name(ty));
    let in_other_namespace = names.iter().find(|name| name.ends_with(&suffix));
    closest(&missing.name, &names).or(in_other_namespace).cloned()
}

fn nearest_field(universe: &Universe, field: Field) -> Option<String> {
    let (owner, name) = (universe.field(field).owner, universe.field_name(field));
    let named = |name| universe.ancestry(owner).find_map(|ty| universe.find_field(ty, name));
    let names = universe.fields(owner).iter().map(|&other| universe.field_name(other));
    let meant = named(name).or_else(|| named(closest(name, names)?))?;
    Some(universe.describe_field(meant))
}

fn nearest_methods(universe: &Universe, method: Method) -> Option<String> {
    let (owner, name) = (universe.method(method).owner, universe.method_name(method));
    let searched = || universe.ancestry(owner).take(if name == ".ctor" { 1 } else { usize::MAX });
    let overloads: Vec<Method> =
        searched().flat_map(|ty| universe.methods_named(ty, name)).collect();
    if overloads.is_empty() {
        let all = searched().flat_map(|ty| universe.methods(ty));
        return closest(name, all.map(|&other| universe.method_name(other)))
            .map(|meant| did_you_mean(meant.to_owned()));
    }
    let parameters = &universe.signature(method).parameters;
    let takes_the_same = |&&other: &&Method| universe.signature(other).parameters == *parameters;
    if let Some(&meant) =
        overloads.iter().find(takes_the_same).or(overloads.first().filter(|_| overloads.len() == 1))
    {
        return Some(did_you_mean(universe.describe_method(meant)));
    }
    let listed = overloads.iter().take(MOST_LISTED).map(|&other| universe.describe_method(other));
    Some(format!("the overloads include:\n{}", listed.collect::<Vec<_>>().join("\n")))
}
