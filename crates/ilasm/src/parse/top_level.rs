//! What stands outside any class (ECMA-335 II.5.10), and the bare instructions of a snippet.

use ilkit_metadata::flags::{MethodFlags, ParamFlags};
use ilkit_metadata::{MethodSig, Primitive, TypeSig};

use super::method::{Head, OpenMethod};
use super::{Alias, Parser, Result};
use crate::lexer::Kind;
use crate::snippet;
use crate::symbols::{MOST_SYMBOLS, Symbol, SymbolId};
use crate::syntax::{Declaration, Method, Parameter, Target, Unit};

const TOP_LEVEL_DIRECTIVES: [&str; 12] = [
    ".assembly",
    ".class",
    ".method",
    ".field",
    ".module",
    ".namespace",
    ".data",
    ".custom",
    ".mresource",
    ".typedef",
    ".locals",
    ".maxstack",
];

/// What the declarations so far mean for those that follow.
#[derive(Default)]
struct TopLevel<'a> {
    /// The implied `Main`, once an instruction has called for it.
    snippet: Option<OpenMethod<'a>>,
    /// Whether a `.custom` is on the last global field, and not on the module.
    is_after_field: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn unit(mut self) -> Unit<'a> {
        let mut top = TopLevel::default();
        while self.token.kind != Kind::End {
            self.recovering(|parser| parser.declaration(&mut top));
        }
        if let Some(snippet) = top.snippet {
            self.finish_snippet(snippet);
        }
        if self.unit.symbols.len() > MOST_SYMBOLS {
            self.error(self.previous, format!("a text may refer to at most {MOST_SYMBOLS} things"));
        }
        self.unit.is_broken = self.has_given_up || self.errors != self.errors_in_bodies;
        self.unit.has_aliases = !self.aliases.is_empty();
        self.unit
    }

    fn declaration(&mut self, top: &mut TopLevel<'a>) -> Result<()> {
        if self.at_attribute() {
            let attribute = self.attribute(Target::Whole)?;
            match self.unit.globals.fields.last_mut().filter(|_| top.is_after_field) {
                Some(field) => field.attributes.push(attribute),
                None => self.unit.manifest.push(Declaration::ModuleAttribute(attribute)),
            }
            return Ok(());
        }
        top.is_after_field = self.at(".field");
        if self.eat_phrase(".class extern") {
            self.exported_type()?;
        } else if self.eat(".class") {
            self.class()?;
        } else if self.eat(".method") {
            let method = self.method()?;
            self.unit.globals.methods.push(method);
        } else if self.eat(".field") {
            let field = self.field()?;
            self.unit.globals.fields.push(field);
        } else if self.eat(".namespace") {
            self.namespace(top)?;
        } else if self.eat(".typedef") {
            self.alias_declaration()?;
        } else if self.eat_phrase(".typelist{") {
            while !self.eat("}") {
                let class = self.class_name()?;
                self.unit.type_order.push(class);
            }
        } else if self.at(".vtable") {
            return Err(self.error(self.token.span, "`.vtable` is not supported; use `.vtfixup`"));
        } else if !(self.eat_manifest_declaration()? || self.eat_anywhere_directive()?) {
            // `.mscorlib` is not needed: a text that defines `System.Object` is a core library.
            if !self.eat(".mscorlib") {
                self.snippet_statement(top)?;
            }
        }
        Ok(())
    }

    /// Parses a directive that may stand in any block, if one comes next.
    pub(super) fn eat_anywhere_directive(&mut self) -> Result<bool> {
        if self.at(".line") || self.at("#line") {
            self.line_directive()?;
        } else if self.eat(".language") {
            self.language_directive()?;
        } else if self.eat(".data") {
            self.data()?;
        } else if self.eat(ilkit_keywords::DAMAGED) {
            let (span, reason) = (self.previous, self.string()?);
            self.error(span, format!("this part of the original could not be read: {reason}"));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn namespace(&mut self, top: &mut TopLevel<'a>) -> Result<()> {
        let (outer, name) = (self.namespace.len(), self.dotted_name()?);
        if !name.is_empty() {
            self.namespace.extend([&name, "."]);
        }
        let parsed = self.block(|parser| parser.declaration(top));
        self.namespace.truncate(outer);
        parsed
    }

    /// What follows `.typedef`.
    fn alias_declaration(&mut self) -> Result<()> {
        let alias = if self.at(".custom") {
            Alias::Attribute(self.attribute(Target::Whole)?)
        } else if self.at("field") || self.at("method") && !self.at_function_pointer() {
            Alias::Member(self.any_ref()?)
        } else if let Some(ty) = self.optional_type()? {
            self.check_alias_size(&ty)?;
            Alias::Type(ty)
        } else {
            Alias::Class(self.class_name()?)
        };
        self.expect("as")?;
        let name = self.dotted_name()?;
        self.aliases.insert(name, alias);
        Ok(())
    }

    /// Aliases of aliases could double a type's size on every line, or deepen it without end.
    fn check_alias_size(&mut self, ty: &TypeSig) -> Result<()> {
        const LARGEST: usize = 1024;
        let symbols = &mut self.unit.symbols;
        let id = symbols.signatures.intern_type(ty);
        let (stretches, types): (Vec<_>, Vec<_>) = symbols.signatures.stretches(id).unzip();
        let is_spec = |ty| matches!(symbols.get(SymbolId::of_row(ty)).0, Symbol::Spec(_));
        let is_too_deep = symbols.signatures.decode_type(id).is_none();
        if stretches.concat().len() > LARGEST
            || is_too_deep
            || types.into_iter().flatten().any(is_spec)
        {
            return Err(
                self.error(self.previous, "this type is too large or too deep for an alias")
            );
        }
        Ok(())
    }

    fn snippet_statement(&mut self, top: &mut TopLevel<'a>) -> Result<()> {
        let is_code = self.at_label()
            || self.opcode().is_some()
            || matches!(
                self.token.text,
                ".locals" | ".maxstack" | ".try" | ".entrypoint" | ".zeroinit" | ".emitbyte"
            );
        match &mut top.snippet {
            Some(snippet) if is_code || self.at("{") => self.statement(snippet),
            None if is_code => {
                let snippet = self.open_snippet();
                self.statement(top.snippet.insert(snippet))
            }
            _ if self.token.kind == Kind::Word && self.unit.classes.is_empty() => {
                Err(self.unknown_instruction())
            }
            _ => Err(self.expected_among("a declaration such as `.class`", TOP_LEVEL_DIRECTIVES)),
        }
    }

    fn open_snippet(&mut self) -> OpenMethod<'a> {
        let arguments = TypeSig::Vector(Box::new(Primitive::String.into()));
        let signature = MethodSig::new(Primitive::Void.into(), vec![arguments]);
        let id = self.unit.symbols.signatures.intern_method(&signature);
        let flags = MethodFlags::PRIVATE | MethodFlags::STATIC;
        let main = Method::new(self.intern_name(snippet::METHOD_NAME), self.token.span, flags, id);
        let name = Some(self.intern_name("args"));
        let flags = ParamFlags::empty();
        let parameters =
            vec![Parameter { sequence: 1, flags, name, marshal: None, constant: None }];
        let method = Method { entry_point: Some(self.token.span), parameters, ..main };
        self.open_method(Head { method, signature, is_exact: false })
    }

    fn finish_snippet(&mut self, mut snippet: OpenMethod<'a>) {
        let code = &mut snippet.draft.code;
        code.end_with_return(self.previous);
        if self.options.leftovers.is_some() {
            code.redirect_returns(snippet::exit_label);
        }
        let returns = code.returns();
        let main = self.close_method(snippet, self.errors_in_bodies);
        let places =
            main.body.as_ref().map_or(&[][..], |body| body.places.of(&self.unit.code.places));
        let exits = returns.into_iter().filter_map(|index| Some(places.get(index)?.0)).collect();
        self.unit.snippet_exits = Some(exits);
        self.unit.globals.methods.push(main);
    }
}
