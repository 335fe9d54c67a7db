//! Reads DTR in any dialect.

mod dialects;
mod instructions;
mod line;
mod listed;
mod operands;
mod outline;
mod sections;

use ilkit_diagnostic::{Diagnostic, FileId, Span};
use rustc_hash::FxHashMap;

use super::{scan, types};
use crate::Result;
use crate::listing::{Conventions, raise};
use crate::model::{
    Function, Head, Initializer, Item, ItemKind, Member, Module, Parameter, Pattern, Statement,
    names,
};
use crate::rust::read::Reader;
use instructions::Context;
use line::Line;
pub use listed::{Listed, Listing, Transfer};
use sections::{Entry, Kind, Text};

/// `listings` gets each function's instructions too.
pub(crate) fn module(
    source: &str,
    file: FileId,
    warnings: &mut Vec<Diagnostic>,
    listings: Option<&mut Vec<Listing>>,
) -> Result<Module> {
    let document = sections::split(source, file)?;
    let conventions =
        Conventions { is_bare: document.bare.is_some(), omits_mut: document.outline.is_none() };
    let structs = document.entries.iter().filter(|entry| entry.kind == Kind::Struct);
    let fields = structs.map(|entry| {
        let name =
            |member: &Text| member.text.split(':').next().unwrap_or_default().trim().to_owned();
        (entry.name.text.to_owned(), entry.members.iter().map(name).collect())
    });
    let mut builder = Builder { source, fields: fields.collect(), conventions, warnings, listings };
    let Some(lines) = &document.bare else { return outline::arrange(document, &mut builder) };
    let span = lines
        .first()
        .ok_or_else(|| Diagnostic::error("there is no DTR in this file").at(Span::new(file, 0..0)))?
        .span;
    let main = builder.with_body("main", Function::default(), lines, Vec::new())?;
    Ok(Module {
        contract: None,
        items: vec![Item { head: Head::new("fn", "main"), kind: ItemKind::Function(main), span }],
    })
}

/// Makes items of entries.
struct Builder<'a> {
    source: &'a str,
    listings: Option<&'a mut Vec<Listing>>,
    /// The members of each struct, in order.
    fields: FxHashMap<String, Vec<String>>,
    conventions: Conventions,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Builder<'_> {
    /// `nested` are the items among its statements.
    fn item(&mut self, entry: &Entry, head: Head, nested: Vec<Item>) -> Result<Item> {
        let kind = match entry.kind {
            Kind::Function(_) => {
                let parameters = entry
                    .members
                    .iter()
                    .map(|&input| parameter(input))
                    .collect::<Result<_, _>>()?;
                let output =
                    entry.ty.map(|ty| operands::rust_type(ty.text, ty.span)).transpose()?;
                let signature = Function { parameters, output, body: Vec::new() };
                ItemKind::Function(self.with_body(
                    entry.name.text,
                    signature,
                    &entry.instructions,
                    nested,
                )?)
            }
            Kind::Struct | Kind::Enum => ItemKind::Type(
                entry
                    .members
                    .iter()
                    .map(|&it| member(it, &entry.kind))
                    .collect::<Result<_, _>>()?,
            ),
            Kind::Constant => self.constant(entry, nested)?,
        };
        Ok(Item { head, kind, span: entry.name.span })
    }

    fn with_body(
        &mut self,
        name: &str,
        mut function: Function,
        lines: &[Text],
        nested: Vec<Item>,
    ) -> Result<Function> {
        let lines =
            lines.iter().map(|line| Line::parse(line.text, line.span)).collect::<Result<_, _>>()?;
        let mut context = Context {
            fields: &self.fields,
            items: nested.into_iter().map(Some).collect(),
            warnings: self.warnings,
        };
        let lines = dialects::modernize(lines)?;
        let written = self.listings.is_some().then(|| lines.clone());
        let decoded = lines.into_iter().map(|line| instructions::decode(line, &mut context));
        let decoded: Vec<_> = decoded.collect::<Result<_, _>>()?;
        if let Some((listings, written)) = self.listings.as_mut().zip(written) {
            listings.push(listed::listing(name, self.source, &written, &decoded)?);
        }
        raise(&mut function, decoded, self.conventions, context.warnings)?;
        let unplaced =
            context.items.into_iter().flatten().map(|item| Statement::Item(Box::new(item)));
        function.body.splice(0..0, unplaced);
        Ok(function)
    }

    fn constant(&mut self, entry: &Entry, nested: Vec<Item>) -> Result<ItemKind> {
        let lacks = |what: &str| {
            Diagnostic::error(format!("`{}` has no `{what}`", entry.name.text)).at(entry.name.span)
        };
        let ty = entry.ty.ok_or_else(|| lacks("Type"))?;
        let mut ty = operands::rust_type(ty.text, ty.span)?;
        let value = match entry.value {
            Some(Text { text, span }) => {
                // An address is written bare, and a `String` cannot be a constant in Rust.
                let text = if ty == "Address" && text.len() == 56 {
                    scan::quote(text)
                } else {
                    text.to_owned()
                };
                if matches!(ty.as_str(), "String" | "Address") && scan::unquote(&text).is_some() {
                    "&str".clone_into(&mut ty);
                }
                Reader::within(&text, span).parse::<syn::Expr>()?;
                Initializer::Text(text)
            }
            None if !entry.has_body && entry.instructions.is_empty() => {
                return Err(lacks("Initial Value").into());
            }
            None => Initializer::Body(
                self.with_body(entry.name.text, Function::default(), &entry.instructions, nested)?
                    .body,
            ),
        };
        Ok(ItemKind::Constant { ty, value })
    }
}

fn parameter(Text { text, span }: Text) -> Result<Parameter> {
    let (pattern, ty) = scan::split_colon(text).unzip();
    match pattern.zip(ty) {
        _ if names::words(pattern.unwrap_or(text)).last() == Some("self") => {
            Ok(Parameter { pattern: Pattern::Verbatim(text.to_owned()), ty: None })
        }
        Some((pattern, ty)) => Ok(Parameter {
            pattern: operands::parameter_pattern(pattern, span)?,
            ty: Some(operands::rust_type(ty, span)?),
        }),
        None => Err(Diagnostic::error(format!("the input `{text}` lacks its name or its type"))
            .at(span)
            .with_note("an input is `name: Type`")
            .into()),
    }
}

/// `name: Type`, `Variant: (A, B)` or `Variant = 4`.
fn member(Text { text, span }: Text, kind: &Kind) -> Result<Member> {
    let (declared, discriminant) =
        scan::split_at(text, "=").map_or((text, None), |(it, value)| (it, Some(value.to_owned())));
    let (name, ty) = scan::split_colon(declared).unwrap_or((declared, ""));
    let ty = match (kind, ty) {
        (Kind::Struct, "") => {
            return Err(Diagnostic::error(format!("the field `{name}` has no type"))
                .at(span)
                .into());
        }
        (Kind::Struct, _) => operands::rust_type(ty, span)?,
        (_, "" | "()") => String::new(),
        _ if ty.starts_with(['(', '{']) => types::to_rust(ty),
        _ => format!("({})", types::to_rust(ty)),
    };
    Ok(Member { head: Head::new("", name), ty, discriminant })
}
