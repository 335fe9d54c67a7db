//! Splits a file into its entries: functions, types, constants and text.

use ilkit_diagnostic::{Diagnostic, FileId, Span};

use crate::Result;
use crate::text::{Section, scan};

/// A line without the space around it, or in the outline with all that follows its mark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Text<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
}

#[derive(Default)]
pub(super) struct Document<'a> {
    pub(super) contract: Option<&'a str>,
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) untranslated: Vec<Text<'a>>,
    pub(super) outline: Option<Vec<Text<'a>>>,
    /// The lines of a file that has no sections.
    pub(super) bare: Option<Vec<Text<'a>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Function(Section),
    Struct,
    Enum,
    Constant,
}

pub(super) struct Entry<'a> {
    pub(super) kind: Kind,
    pub(super) name: Text<'a>,
    /// Inputs, fields or variants.
    pub(super) members: Vec<Text<'a>>,
    /// The output, or a constant's type.
    pub(super) ty: Option<Text<'a>>,
    pub(super) value: Option<Text<'a>>,
    pub(super) instructions: Vec<Text<'a>>,
    /// Whether it has a list of instructions, which may be empty.
    pub(super) has_body: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Outside,
    Functions(Section),
    Types,
    State,
    Untranslated,
    Outline,
}

impl Place {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Interface" | "Functions" | "ExternalFunctions" | "InternalFunctions" => {
                Self::Functions(Section::Interface)
            }
            "Helpers" => Self::Functions(Section::Helpers),
            "Implementations" => Self::Functions(Section::Implementations(String::new())),
            "User Defined Types" | "UDTs" => Self::Types,
            "State" => Self::State,
            "NonTranslatable" => Self::Untranslated,
            "Outline" => Self::Outline,
            _ => return None,
        })
    }
}

/// Which list of the current entry a plain line belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    None,
    Members,
    Instructions,
}

pub(super) fn split(source: &str, file: FileId) -> Result<Document<'_>> {
    let mut splitter = Splitter {
        source,
        file,
        document: Document::default(),
        place: Place::Outside,
        list: List::None,
        has_entry: false,
        has_sections: false,
        outside: Vec::new(),
    };
    source
        .lines()
        .flat_map(|line| line.split_terminator('\r'))
        .try_for_each(|line| splitter.line(line))?;
    let Splitter { mut document, outside, has_sections, .. } = splitter;
    if !has_sections {
        document.bare = Some(outside);
    } else if let Some(stray) = outside
        .iter()
        .find(|line| line.text.contains("instruction:") || line.text.starts_with("-()"))
    {
        return Err(Diagnostic::error("this line is in no section that holds functions")
            .at(stray.span)
            .into());
    }
    Ok(document)
}

/// An input may start with an attribute, which is no comment.
fn is_comment(line: &str) -> bool {
    line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|rest| !rest.trim_start().starts_with('['))
}

struct Splitter<'a> {
    source: &'a str,
    file: FileId,
    document: Document<'a>,
    place: Place,
    list: List,
    /// Whether the last entry is still being read.
    has_entry: bool,
    has_sections: bool,
    outside: Vec<Text<'a>>,
}

impl<'a> Splitter<'a> {
    /// `text` is a part of the source.
    fn locate(&self, text: &'a str) -> Text<'a> {
        let start = text.as_ptr().addr() - self.source.as_ptr().addr();
        Text { text, span: Span::new(self.file, start..start + text.len()) }
    }

    /// Section marks may share a line with each other and with other text.
    fn line(&mut self, mut line: &'a str) -> Result<()> {
        if self.place == Place::Outline && line.trim_start().starts_with(['|', '+']) {
            return self.content(line);
        }
        while let Some(rest) = self.section_mark(line.trim()) {
            line = rest;
        }
        let closer = line.trim_end().strip_suffix(']').and_then(|line| line.rsplit_once(":["));
        match closer.filter(|(_, name)| Place::named(name).is_some()) {
            Some((before, _)) => self.content(before).map(|()| self.enter(Place::Outside)),
            None => self.content(line),
        }
    }

    /// Obeys the mark that `line` starts with, if any, and returns what follows it.
    fn section_mark(&mut self, line: &'a str) -> Option<&'a str> {
        if let Some((_, rest)) = line.strip_prefix(":[").and_then(|line| line.split_once(']')) {
            self.enter(Place::Outside);
            return Some(rest);
        }
        let (name, rest) = line.strip_prefix('[')?.split_once("]:")?;
        if name == "Contract" {
            let (name, rest) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
            (self.document.contract, self.has_sections) = (Some(name.trim()), true);
            return Some(rest);
        }
        self.enter(Place::named(name)?);
        if self.place == Place::Outline {
            self.document.outline.get_or_insert_default();
        }
        self.has_sections = true;
        Some(rest)
    }

    fn enter(&mut self, place: Place) {
        (self.place, self.list, self.has_entry) = (place, List::None, false);
    }

    fn content(&mut self, line: &'a str) -> Result<()> {
        let text = line.trim();
        let (whole, trimmed) = (self.locate(line), self.locate(text));
        match self.place {
            _ if text.is_empty() => {}
            Place::Untranslated => self.document.untranslated.push(whole),
            Place::Outline => {
                let line = self.locate(line.trim_start());
                self.document.outline.get_or_insert_default().push(line);
            }
            _ if is_comment(text) => {}
            Place::Outside => self.outside.push(trimmed),
            _ if self.list == List::Instructions && text.starts_with('{') => {
                self.entry(trimmed)?.instructions.push(trimmed)
            }
            _ => return self.entry_line(trimmed),
        }
        Ok(())
    }

    fn entry(&mut self, line: Text) -> Result<&mut Entry<'a>> {
        let entry = self.document.entries.last_mut().filter(|_| self.has_entry);
        Ok(entry.ok_or_else(|| {
            Diagnostic::error("this line belongs to no function, type or constant").at(line.span)
        })?)
    }

    fn entry_line(&mut self, line: Text<'a>) -> Result<()> {
        if let Some(heading) = scan::between(line.text, "-->(", ")<--") {
            self.enter(Place::Functions(Section::Implementations(heading.to_owned())));
        } else if let Some((kind, name)) = self.header(line)? {
            let name = self.locate(name);
            self.document.entries.push(Entry {
                kind,
                name,
                members: Vec::new(),
                ty: None,
                value: None,
                instructions: Vec::new(),
                has_body: false,
            });
            (self.list, self.has_entry) =
                (if self.place == Place::Types { List::Members } else { List::None }, true);
        } else if let Some((property, value)) =
            line.text.strip_prefix('*').and_then(|it| it.split_once(':'))
        {
            self.property(property.trim(), self.locate(value.trim()), line)?;
        } else if self.list == List::Members {
            self.members(line)?;
        } else if line.text != "$" {
            return Err(Diagnostic::error(
                "expected an instruction, a `*` property or the start of an entry",
            )
            .at(line.span)
            .into());
        }
        Ok(())
    }

    fn header(&self, line: Text<'a>) -> Result<Option<(Kind, &'a str)>> {
        let bulleted = line.text.strip_prefix('*').map(str::trim_start);
        Ok(match &self.place {
            Place::Functions(section) => {
                let name = match line.text.strip_prefix("-()") {
                    Some(rest) => scan::between(rest.trim_start().trim_end_matches(':'), "[", "]"),
                    None => scan::between(line.text, "[", "]:"),
                };
                name.map(|name| (Kind::Function(section.clone()), name))
            }
            Place::State => bulleted
                .and_then(|it| scan::between(it, "[", "]"))
                .map(|name| (Kind::Constant, name)),
            _ => match bulleted.and_then(|it| scan::between(it, "(", ")")) {
                None => None,
                Some(name) => Some(
                    match (name.strip_suffix("_ENUM"), name.strip_suffix("_STRUCT").unwrap_or(name))
                    {
                        (Some(name), _) => (Kind::Enum, name),
                        (None, name) if !name.contains(' ') => (Kind::Struct, name),
                        _ => {
                            let error = Diagnostic::error(format!(
                                "`{name}` is neither a struct nor an enum"
                            ))
                            .at(line.span);
                            return Err(error
                                .with_note("the name of a type ends in `_STRUCT` or `_ENUM`")
                                .into());
                        }
                    },
                ),
            },
        })
    }

    fn property(&mut self, name: &str, value: Text<'a>, line: Text) -> Result<()> {
        self.list = List::None;
        match name {
            "Inputs" | "Input" => {
                self.list = List::Members;
                self.members(value)?;
            }
            "Output" | "Type" => {
                self.entry(line)?.ty = Some(value).filter(|ty| !ty.text.is_empty())
            }
            "Initial Value" => self.entry(line)?.value = Some(value),
            "Instructions" => {
                self.list = List::Instructions;
                self.entry(line)?.has_body = true;
            }
            _ => {
                let known = ["Inputs", "Output", "Instructions", "Type", "Initial Value"];
                return Err(Diagnostic::error(format!("unknown property `{name}`"))
                    .at(line.span)
                    .suggesting(name, known)
                    .into());
            }
        }
        Ok(())
    }

    /// One or more members, perhaps with the braces around their list.
    fn members(&mut self, line: Text<'a>) -> Result<()> {
        let mut text = line.text.strip_prefix('{').unwrap_or(line.text);
        if text.matches('}').count() > text.matches('{').count() {
            text = text.strip_suffix('}').unwrap_or(text);
        }
        let members: Vec<Text> =
            scan::split_commas(text).map(|member| self.locate(member)).collect();
        self.entry(line)?.members.extend(members);
        Ok(())
    }
}
