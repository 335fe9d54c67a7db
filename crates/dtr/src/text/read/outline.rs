//! Puts a file's entries in order: as its outline says, and the rest as Soroban would have them.

use std::collections::VecDeque;
use std::iter::Peekable;

use ilkit_diagnostic::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::Builder;
use super::sections::{Document, Entry, Kind, Text};
use crate::Result;
use crate::limit;
use crate::model::{Head, Item, ItemKind, Module};
use crate::rust::read::Reader;
use crate::text::{Section, scan};

pub(super) fn arrange(document: Document, builder: &mut Builder) -> Result<Module> {
    let Document { contract, entries, untranslated, outline, .. } = document;
    let mut by_name: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
    for (index, entry) in entries.iter().enumerate() {
        by_name.entry((entry.kind.clone(), entry.name.text)).or_default().push_back(index);
    }
    let has_interface =
        entries.iter().any(|entry| entry.kind == Kind::Function(Section::Interface));
    let contract = contract.or(has_interface.then_some("Contract"));
    let mut items = Vec::new();
    if outline.is_none()
        && let Some((contract, entry)) = contract.zip(entries.first())
    {
        let text =
            format!("#![no_std]\nuse soroban_sdk::*;\n\n#[contract]\npub struct {contract};");
        items.push(text_item(text, entry.name.span)?);
    }
    let lines = outline.unwrap_or_default().into_iter().peekable();
    let mut arranger =
        Arranger { builder, lines, entries: entries.into_iter().map(Some).collect(), by_name };
    items.extend(arranger.items(&Section::Helpers, 0)?);
    if let Some(stray) = arranger.lines.next() {
        return Err(Diagnostic::error("this `}` closes nothing").at(stray.span).into());
    }
    if let Some(first) = untranslated.first() {
        items.push(text_item(
            untranslated.iter().map(|line| line.text).collect::<Vec<_>>().join("\n"),
            first.span,
        )?);
    }
    let mut unlisted: Vec<Entry> = arranger.entries.into_iter().flatten().collect();
    unlisted.sort_by_key(|entry| rank(&entry.kind));
    for run in unlisted.chunk_by(|a, b| a.kind == b.kind) {
        items.extend(usual_items(run, contract, arranger.builder)?);
    }
    Ok(Module { contract: contract.map(str::to_owned), items })
}

fn text_item(text: String, span: Span) -> Result<Item> {
    check_tokens(&text, span)?;
    Ok(Item { head: Head::default(), kind: ItemKind::Text(text), span })
}

/// Text goes into the Rust as it is, so it must at least be Rust's tokens with their brackets paired.
fn check_tokens(text: &str, span: Span) -> Result<()> {
    Reader::within(text, span).parse::<proc_macro2::TokenStream>().map(drop)
}

fn rank(kind: &Kind) -> u8 {
    match kind {
        Kind::Constant => 0,
        Kind::Struct | Kind::Enum => 1,
        Kind::Function(Section::Interface) => 2,
        Kind::Function(Section::Implementations(_)) => 3,
        Kind::Function(Section::Helpers) => 4,
    }
}

/// Entries of one kind that the outline does not list.
fn usual_items(run: &[Entry], contract: Option<&str>, builder: &mut Builder) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for entry in run {
        let keywords = match &entry.kind {
            Kind::Constant => "const",
            Kind::Struct => "pub struct",
            Kind::Enum => "pub enum",
            Kind::Function(Section::Interface) => "pub fn",
            Kind::Function(_) => "fn",
        };
        let mut item = builder.item(entry, Head::new(keywords, entry.name.text), Vec::new())?;
        if let ItemKind::Type(members) = &mut item.kind {
            let is_numbered = members.iter().any(|member| member.discriminant.is_some());
            item.head.preamble = usual_attributes(&item.head.name, is_numbered, contract.is_some());
            if entry.kind == Kind::Struct {
                members.iter_mut().for_each(|member| "pub".clone_into(&mut member.head.keywords));
            }
        }
        items.push(item);
    }
    let name = match (&run[0].kind, contract) {
        (Kind::Function(Section::Interface), Some(contract)) => contract.to_owned(),
        (Kind::Function(Section::Implementations(heading)), Some(contract))
            if !heading.contains(" for ") && !builder.fields.contains_key(heading) =>
        {
            format!("{heading} for {contract}")
        }
        (Kind::Function(Section::Implementations(heading)), _) => heading.clone(),
        _ => return Ok(items),
    };
    let preamble = if contract.is_some_and(|contract| name.ends_with(contract)) {
        "#[contractimpl]"
    } else {
        ""
    };
    let head = Head { preamble: preamble.to_owned(), ..Head::new(format!("impl {name}"), name) };
    Ok(vec![Item { head, kind: ItemKind::Group(items), span: run[0].name.span }])
}

fn usual_attributes(name: &str, is_numbered: bool, is_in_contract: bool) -> String {
    let soroban = match (is_in_contract, is_numbered && name.ends_with("Error")) {
        (false, _) => "",
        (true, false) => "#[contracttype]\n",
        (true, true) => "#[contracterror]\n",
    };
    format!(
        "{soroban}#[derive(Clone, {}Debug, PartialEq)]",
        if is_numbered { "Copy, " } else { "" }
    )
}

struct Arranger<'a, 'b, 'c> {
    builder: &'b mut Builder<'c>,
    lines: Peekable<std::vec::IntoIter<Text<'a>>>,
    /// Those not yet listed.
    entries: Vec<Option<Entry<'a>>>,
    /// Entries of one name are listed in the order in which they stand.
    by_name: FxHashMap<(Kind, &'a str), VecDeque<usize>>,
}

impl<'a> Arranger<'a, '_, '_> {
    /// The items up to a `}` or the end.
    fn items(&mut self, section: &Section, depth: usize) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while let Some(&Text { text, span }) =
            self.lines.peek().filter(|line| line.text.trim_end() != "}")
        {
            if depth > limit::DEEPEST {
                return Err(limit::too_deep(span).into());
            } else if text.starts_with('|') {
                items.push(text_item(self.marked('|'), span)?);
            } else if self.skip(";") {
                continue;
            } else {
                items.extend(self.item(section, depth, span)?);
            }
        }
        Ok(items)
    }

    fn skip(&mut self, text: &str) -> bool {
        self.lines.next_if(|line| line.text.trim_end() == text).is_some()
    }

    /// The text of the next lines that start with `mark`.
    fn marked(&mut self, mark: char) -> String {
        let lines = std::iter::from_fn(|| self.lines.next_if(|line| line.text.starts_with(mark)));
        let unmarked = |line: Text<'a>| {
            line.text[1..].strip_prefix([' ', '\u{A0}']).unwrap_or(&line.text[1..])
        };
        lines.map(unmarked).collect::<Vec<_>>().join("\n")
    }

    /// A preamble and the line after it, such as `pub fn [name] <T> where T: Ord`.
    fn head(&mut self, start: Span) -> Result<(Head, Text<'a>)> {
        let preamble = self.marked('+');
        let malformed = |span| {
            Diagnostic::error("expected an entry of the outline, such as `fn [name]`").at(span)
        };
        let line = self.lines.next().ok_or_else(|| malformed(start))?;
        check_tokens(&preamble, start)?;
        check_tokens(line.text, line.span)?;
        if let Some(group) = line.text.strip_prefix("group ") {
            let (name, keywords) =
                scan::split_at(group, " ").ok_or_else(|| malformed(line.span))?;
            let name = scan::unquote(name).ok_or_else(|| malformed(line.span))?;
            return Ok((Head { preamble, ..Head::new(keywords, name) }, line));
        }
        let (keywords, rest) = line.text.split_once('[').ok_or_else(|| malformed(line.span))?;
        let (name, rest) = rest.split_once(']').ok_or_else(|| malformed(line.span))?;
        let (generics, clause) = scan::split_at(rest, "where").unwrap_or((rest.trim(), ""));
        let where_clause =
            if clause.is_empty() { String::new() } else { format!("where {clause}") };
        let head = Head {
            preamble,
            generics: generics.to_owned(),
            where_clause,
            ..Head::new(keywords.trim(), name)
        };
        Ok((head, Text { text: name, span: line.span }))
    }

    fn nested(&mut self, section: &Section, depth: usize) -> Result<Vec<Item>> {
        if !self.skip("{") {
            return Ok(Vec::new());
        }
        let items = self.items(section, depth + 1)?;
        self.skip("}");
        Ok(items)
    }

    fn item(&mut self, section: &Section, depth: usize, start: Span) -> Result<Option<Item>> {
        let (head, name) = self.head(start)?;
        if name.text.starts_with("group ") {
            let members = self.nested(&Section::of(&head), depth)?;
            return Ok(Some(Item { head, kind: ItemKind::Group(members), span: name.span }));
        }
        let kind = match head.keywords.rsplit(' ').next() {
            Some("fn") => Kind::Function(section.clone()),
            Some("struct") => Kind::Struct,
            Some("enum") => Kind::Enum,
            _ => Kind::Constant,
        };
        let is_type = matches!(kind, Kind::Struct | Kind::Enum);
        let index = self.by_name.get_mut(&(kind, name.text)).and_then(VecDeque::pop_front);
        let entry = index.and_then(|index| self.entries[index].take());
        let mut member_heads =
            if is_type { self.member_heads(start)? } else { FxHashMap::default() };
        let nested = self.nested(&Section::Helpers, depth)?;
        let Some(entry) = entry else {
            let warning = Diagnostic::warning(format!(
                "the outline lists `{}`, but no section has it",
                name.text
            ));
            self.builder.warnings.push(warning.at(name.span));
            return Ok(None);
        };
        let mut item = self.builder.item(&entry, head, nested)?;
        if let ItemKind::Type(members) = &mut item.kind {
            for member in members {
                if let Some(head) =
                    member_heads.get_mut(&member.head.name).and_then(VecDeque::pop_front)
                {
                    member.head = head;
                }
            }
        }
        Ok(Some(item))
    }

    /// By name, which members under different `cfg`s may share.
    fn member_heads(&mut self, start: Span) -> Result<FxHashMap<String, VecDeque<Head>>> {
        let mut heads: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        if self.skip("{") {
            while !self.skip("}") {
                let (mut head, _) = self.head(start)?;
                head.keywords.truncate(head.keywords.trim_end_matches("member").trim_end().len());
                heads.entry(head.name.clone()).or_default().push_back(head);
            }
        }
        Ok(heads)
    }
}
