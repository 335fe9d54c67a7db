//! References to classes, fields and methods (ECMA-335 II.7.3, II.15.1.3).

use ilkit_diagnostic::Span;
use ilkit_metadata::{MAX_GENERIC_ARITY, MethodSig, Signature, Token, TypeSig};

use super::memo::Reading;
use super::{Alias, Parser, Result};
use crate::lexer::Kind;
use crate::symbols::{NameId, Scope, Symbol, SymbolId};

/// Whether a call has an object whatever its signature says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Receiver {
    AsWritten,
    Required,
}

impl<'a> Parser<'a> {
    /// What the current token stands for, if `.typedef` has named it.
    #[inline]
    pub(super) fn alias(&self) -> Option<Alias> {
        if self.aliases.is_empty() {
            return None;
        }
        let text = self.token.text;
        let name = if self.token.kind == Kind::Quoted { &text[1..text.len() - 1] } else { text };
        self.aliases.get(name).cloned()
    }

    /// `mdtoken(n)`, if that comes next.
    pub(super) fn raw_token(&mut self) -> Result<Option<SymbolId>> {
        let start = self.token.span;
        if !self.eat_phrase("mdtoken(") {
            return Ok(None);
        }
        let token = Token(self.uint32()?);
        self.expect(")")?;
        Ok(Some(self.intern(Symbol::Token(token), start)))
    }

    /// `[assembly]Outer/Inner`
    pub(super) fn class_name(&mut self) -> Result<SymbolId> {
        let start = self.token.span;
        if let Some(class) = self.class_by_other_means()? {
            return Ok(class);
        }
        let scope = self.scope()?;
        self.nested_names(scope, start)
    }

    fn class_by_other_means(&mut self) -> Result<Option<SymbolId>> {
        if let Some(Alias::Class(class)) = self.alias() {
            self.advance();
            return Ok(Some(class));
        }
        let mut enclosing = self.enclosing.iter().rev();
        let class = match self.token.text {
            ".this" => enclosing.next().map(|class| class.symbol),
            ".base" => enclosing.next().and_then(|class| class.base),
            ".nester" => enclosing.nth(1).map(|class| class.symbol),
            _ => return self.raw_token(),
        };
        let word = self.advance();
        self.memo.use_context();
        match class {
            Some(class) => Ok(Some(class)),
            None => {
                Err(self.error(word.span, format!("there is no class for `{}` to name", word.text)))
            }
        }
    }

    fn scope(&mut self) -> Result<Scope> {
        if !self.at("[") {
            return Ok(Scope::Here);
        }
        self.bracketed(|parser| {
            if parser.eat("*") {
                return Ok(Scope::Exported);
            } else if let Some(token) = parser.raw_token()? {
                return Ok(Scope::Within(token));
            }
            let kind = if parser.eat(".module") { Symbol::Module } else { Symbol::Assembly };
            let (name, span) = parser.mention()?;
            Ok(Scope::Within(parser.intern(kind(name), span)))
        })
    }

    fn nested_names(&mut self, mut scope: Scope, start: Span) -> Result<SymbolId> {
        self.nested(|parser| {
            loop {
                let name = parser.type_name()?;
                let class = parser.intern(Symbol::Class(scope, name), start);
                if !parser.eat("/") {
                    return Ok(class);
                }
                scope = Scope::Within(class);
                parser.deepen()?;
            }
        })
    }

    /// A type as a token names it: a class by its bare name, any other type, or a whole module.
    pub(super) fn type_spec(&mut self) -> Result<SymbolId> {
        let start = self.token.span;
        let ty = match self.optional_type()? {
            Some(TypeSig::Named(named)) => return Ok(SymbolId::of_row(named.row)),
            Some(ty) => ty,
            None => {
                let class = self.class_or_module()?;
                let has_suffix =
                    matches!(self.token.text, "<" | "&") || self.at("[") && self.at_array_suffix();
                if !has_suffix {
                    return Ok(class);
                }
                self.class_as_type(class)?
            }
        };
        let spec = Symbol::Spec(self.unit.symbols.signatures.intern_type(&ty));
        Ok(self.intern(spec, start))
    }

    fn class_or_module(&mut self) -> Result<SymbolId> {
        let start = self.token.span;
        if !self.at("[") {
            return self.class_name();
        }
        match self.scope()? {
            Scope::Within(module) if !self.at_name() => Ok(module),
            scope => self.nested_names(scope, start),
        }
    }

    /// `Owner::name`, or a global's name alone.
    pub(super) fn member_path(&mut self) -> Result<(Option<SymbolId>, NameId)> {
        let start = self.checkpoint();
        let may_be_global = self.at_name() && !matches!(self.token.text, "class" | "valuetype");
        if may_be_global || self.at(".cctor") || self.at(".ctor") {
            let is_keyword =
                self.token.kind == Kind::Word && !self.token.text.starts_with(char::is_uppercase);
            let name = self.member_name()?;
            let names_owner =
                self.at("::") || self.at("/") || (is_keyword && self.is_owner_from(start));
            if !names_owner {
                return Ok((None, self.intern_name(&name)));
            }
            self.rewind(start);
        }
        let owner = self.type_spec()?;
        self.expect("::")?;
        let name = self.member_name()?;
        Ok((Some(owner), self.intern_name(&name)))
    }

    /// Whether a type such as `int32[,]` and then `::` stand at `start`.
    fn is_owner_from(&mut self, start: super::cursor::Checkpoint<'a>) -> bool {
        let here = self.checkpoint();
        self.rewind(start);
        let is_owner =
            self.at("mdtoken") || matches!(self.optional_type(), Ok(Some(_))) && self.at("::");
        self.rewind(here);
        is_owner
    }

    fn member_by_other_means(&mut self) -> Result<Option<SymbolId>> {
        if let Some(Alias::Member(member)) = self.alias() {
            self.advance();
            return Ok(Some(member));
        }
        self.raw_token()
    }

    /// `int32 Owner::name`
    pub(super) fn field_ref(&mut self) -> Result<SymbolId> {
        if let Some(field) = self.member_by_other_means()? {
            return Ok(field);
        }
        let start = self.token.span;
        let ty = self.ty()?;
        let (owner, name) = self.member_path()?;
        let signature = self.intern_signature(Signature::Field(ty));
        Ok(self.intern(Symbol::Member { owner, name, signature }, start))
    }

    /// `instance void Owner::name<int32>(!!0)`
    pub(super) fn method_ref(&mut self, receiver: Receiver) -> Result<SymbolId> {
        if let Some(method) = self.member_by_other_means()? {
            return Ok(method);
        }
        let start = self.token.span;
        let mut signature = self.call_head()?;
        let (owner, name) = self.member_path()?;
        let mut arguments = Vec::new();
        if self.eat_phrase("<[") {
            signature.generic_arity = self.integer_in(0..=MAX_GENERIC_ARITY.into())? as u32;
            self.expect("]")?;
            self.expect(">")?;
        } else if self.eat("<") {
            arguments = self.list(">", Self::ty)?;
            signature.generic_arity = arguments.len() as u32;
        }
        self.parameter_types(&mut signature)?;
        if receiver == Receiver::Required && !signature.has_this {
            signature.has_this = true;
            self.warn(self.since(start), "this call has an object, so `instance` is assumed");
        }
        let method = self.intern_method(owner, name, signature, start);
        if arguments.is_empty() {
            return Ok(method);
        }
        let arguments = self.intern_signature(Signature::Instantiation(arguments));
        Ok(self.intern(Symbol::Instance { method, arguments }, start))
    }

    /// A method where the same one is likely to be named again.
    pub(super) fn common_method_ref(&mut self) -> Result<SymbolId> {
        self.remembering(Reading::Method, |parser| parser.method_ref(Receiver::AsWritten))
    }

    fn intern_method(
        &mut self,
        owner: Option<SymbolId>,
        name: NameId,
        signature: MethodSig,
        start: Span,
    ) -> SymbolId {
        let signature = self.intern_signature(Signature::Method(signature));
        self.intern(Symbol::Member { owner, name, signature }, start)
    }

    /// The operand of `ldtoken`: `method ...`, `field ...` or a type.
    pub(super) fn any_ref(&mut self) -> Result<SymbolId> {
        if self.eat("field") {
            return self.field_ref();
        } else if self.at("method") && !self.at_function_pointer() {
            self.advance();
            return self.method_ref(Receiver::AsWritten);
        }
        self.type_spec()
    }

    /// Tells `method void *()` from `method void Name()`.
    pub(super) fn at_function_pointer(&mut self) -> bool {
        let start = self.checkpoint();
        self.advance();
        let is_reference = self.at("mdtoken") || matches!(self.alias(), Some(Alias::Member(_)));
        let said = self.unit.diagnostics.len();
        let is_pointer = !is_reference && self.call_head().is_ok() && self.at("*");
        // Whichever it is will be parsed again, and its faults reported then.
        if !self.has_given_up {
            self.unit.diagnostics.truncate(said);
            self.rewind(start);
        }
        is_pointer
    }
}
