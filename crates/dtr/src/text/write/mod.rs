//! Writes a module as DTR: each item in its section, and their order in the outline.

mod instructions;

use std::fmt::Write;

use super::{Section, scan, types};
use crate::Result;
use crate::listing::flatten;
use crate::model::{Function, Head, Initializer, Item, ItemKind, Member, Module};
use crate::traced::Traced;
use instructions::Declarations;

pub(crate) fn module(module: Module) -> Result<Traced> {
    let mut writer = Writer { declarations: Declarations::of(&module.items), ..Writer::default() };
    writer.items(module.items, &Section::Helpers, 0)?;
    let outline = Traced::from(if writer.needs_outline { writer.outline } else { String::new() });
    let contract = module.contract.map(|name| format!("[Contract]: {name}\n\n"));
    let mut out = Traced::from(contract.unwrap_or_default());
    for (name, section) in [
        ("Interface", writer.interface),
        ("User Defined Types", writer.types.into()),
        ("State", writer.state),
        ("Helpers", writer.helpers),
        ("Implementations", writer.implementations),
        ("Outline", outline),
    ] {
        if !section.text.is_empty() {
            let _ = writeln!(out, "[{name}]:");
            out.append(&section);
            let _ = write!(out, ":[{name}]\n\n");
        }
    }
    out.text.pop();
    Ok(if out.text.is_empty() { "[Helpers]:\n:[Helpers]\n".to_owned().into() } else { out })
}

#[derive(Default)]
struct Writer {
    declarations: Declarations,
    interface: Traced,
    types: String,
    state: Traced,
    helpers: Traced,
    implementations: Traced,
    /// The last heading in `implementations`.
    heading: Option<String>,
    outline: String,
    /// Whether there is more to the file than plain functions in their order.
    needs_outline: bool,
}

impl Writer {
    fn items(&mut self, items: Vec<Item>, section: &Section, depth: usize) -> Result<()> {
        let mut follows_text = false;
        for Item { head, kind, .. } in items {
            let is_text = matches!(kind, ItemKind::Text(_));
            if is_text && follows_text {
                self.outline_line(depth, ";");
            }
            follows_text = is_text;
            self.needs_outline |= depth > 0 || head != Head::new("fn", &head.name);
            self.item(&head, kind, section, depth)?;
        }
        Ok(())
    }

    fn item(&mut self, head: &Head, kind: ItemKind, section: &Section, depth: usize) -> Result<()> {
        let nested = match kind {
            ItemKind::Text(text) => {
                self.outline_text(depth, '|', &text);
                return Ok(());
            }
            ItemKind::Group(members) => {
                self.outline_text(depth, '+', &head.preamble);
                self.outline_line(
                    depth,
                    &format!("group {} {}", scan::quote(&head.name), head.keywords),
                );
                return self.nested(members, &Section::of(head), depth);
            }
            ItemKind::Type(members) => {
                self.user_type(head, &members, depth);
                return Ok(());
            }
            ItemKind::Function(function) => self.function(&head.name, function, section)?,
            ItemKind::Constant { ty, value } => self.constant(&head.name, ty, value)?,
        };
        self.outline_entry(depth, head, "");
        self.nested(nested, &Section::Helpers, depth)
    }

    fn nested(&mut self, items: Vec<Item>, section: &Section, depth: usize) -> Result<()> {
        if !items.is_empty() {
            self.outline_line(depth, "{");
            self.items(items, section, depth + 1)?;
            self.outline_line(depth, "}");
        }
        Ok(())
    }

    /// Returns the items among its statements.
    fn function(
        &mut self,
        name: &str,
        mut function: Function,
        section: &Section,
    ) -> Result<Vec<Item>> {
        let lines = flatten(&mut function)?;
        let out = match section {
            Section::Interface => &mut self.interface,
            Section::Helpers => &mut self.helpers,
            Section::Implementations(heading) => {
                if self.heading.replace(heading.clone()).as_ref() != Some(heading) {
                    let _ = writeln!(self.implementations, "-->({heading})<--");
                }
                &mut self.implementations
            }
        };
        let _ = writeln!(out, "-() [{name}]\n  * Inputs:\n  {{");
        for parameter in &function.parameters {
            let _ = match &parameter.ty {
                Some(ty) => writeln!(out, "    {}: {}", parameter.pattern, types::to_dtr(ty)),
                None => writeln!(out, "    {}", parameter.pattern),
            };
        }
        out.push_str("  }\n");
        if let Some(ty) = &function.output {
            let _ = writeln!(out, "  * Output: {}", types::to_dtr(ty));
        }
        Ok(instructions::write(out, lines, &self.declarations))
    }

    /// Returns the items among its statements.
    fn constant(&mut self, name: &str, ty: String, value: Initializer) -> Result<Vec<Item>> {
        let _ = writeln!(self.state, "* [{name}]\n  * Type: {}", types::to_dtr(&ty));
        Ok(match value {
            Initializer::Text(text) => {
                let _ = writeln!(self.state, "  * Initial Value: {text}");
                Vec::new()
            }
            Initializer::Body(body) => {
                let lines =
                    flatten(&mut Function { parameters: Vec::new(), output: Some(ty), body })?;
                instructions::write(&mut self.state, lines, &self.declarations)
            }
        })
    }

    fn user_type(&mut self, head: &Head, members: &[Member], depth: usize) {
        let is_enum = head.has_keyword("enum");
        let _ = writeln!(
            self.types,
            "* ({}_{})\n{{",
            head.name,
            if is_enum { "ENUM" } else { "STRUCT" }
        );
        for Member { head: Head { name, .. }, ty, discriminant } in members {
            let _ = match (types::to_dtr(ty), discriminant) {
                (ty, None) if ty.is_empty() => writeln!(self.types, "  {name}: ()"),
                (ty, None) => writeln!(self.types, "  {name}: {ty}"),
                (ty, Some(value)) if ty.is_empty() => writeln!(self.types, "  {name} = {value}"),
                (ty, Some(value)) => writeln!(self.types, "  {name}: {ty} = {value}"),
            };
        }
        self.types.push_str("}\n");
        self.outline_entry(depth, head, "");
        if members.iter().any(|member| member.head != Head::new("", &member.head.name)) {
            self.outline_line(depth, "{");
            members.iter().for_each(|member| self.outline_entry(depth + 1, &member.head, "member"));
            self.outline_line(depth, "}");
        }
    }

    fn outline_entry(&mut self, depth: usize, head: &Head, last_keyword: &str) {
        self.outline_text(depth, '+', &head.preamble);
        let name = format!("[{}]", head.name);
        let parts = [&head.keywords, last_keyword, &name, &head.generics, &head.where_clause];
        self.outline_line(
            depth,
            &parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "),
        );
    }

    fn outline_text(&mut self, depth: usize, mark: char, text: &str) {
        for line in text.split_terminator('\n') {
            self.outline_line(
                depth,
                &if line.is_empty() { mark.to_string() } else { format!("{mark} {line}") },
            );
        }
    }

    fn outline_line(&mut self, depth: usize, line: &str) {
        self.outline.extend(std::iter::repeat_n("  ", depth).chain([line, "\n"]));
    }
}
