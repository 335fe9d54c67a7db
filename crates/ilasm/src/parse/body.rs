//! The statements of a method: labels, locals, scopes and exception clauses (ECMA-335 II.15.4.1,
//! II.19).

use ilkit_diagnostic::{Diagnostic, Span};
use ilkit_metadata::{Opcode, Signature, TypeSig};
use rustc_hash::FxHashMap;

use super::method::OpenMethod;
use super::types::Marks;
use super::{Parser, Result};
use crate::code::{Clause, Code, HandlerKind, Position};
use crate::lexer::Kind;
use crate::source_map::ClauseSpans;
use crate::symbols::{NameId, Symbol};
use crate::syntax::{Body, BodyDebug, LocalScope, Name, Parameter, SourceLine};

const BODY_DIRECTIVES: [&str; 8] =
    [".maxstack", ".locals", ".entrypoint", ".try", ".custom", ".param", ".override", ".line"];

/// A body as far as it has been read.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub(super) code: Code<'a>,
    pub(super) max_stack: Option<u16>,
    pub(super) arguments: FxHashMap<NameId, u16>,
    /// The locals that are in scope.
    pub(super) names: FxHashMap<Name<'a>, Binding>,
    /// Each name that a scope has bound, with what it meant outside.
    shadowed: Vec<(Name<'a>, Option<Binding>)>,
    /// Where in `shadowed` the innermost scope starts.
    scope_start: usize,
    /// By number; a gap has no type.
    locals: Vec<Option<TypeSig>>,
    /// The first `.locals`.
    locals_span: Option<Span>,
    init_locals: bool,
    /// For a PDB. These count instructions, not bytes.
    pub(super) lines: Vec<(u32, SourceLine<'a>)>,
    scopes: Vec<LocalScope<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) local: u16,
    /// Its place in [`Draft::shadowed`].
    order: usize,
}

impl<'a> Draft<'a> {
    /// Forgets the last body, and keeps its buffers.
    pub(super) fn begin(&mut self, parameters: &[Parameter], hidden_this: bool) {
        self.code.clear();
        (self.max_stack, self.locals_span, self.init_locals) = (None, None, false);
        self.names.clear();
        self.shadowed.clear();
        self.locals.clear();
        self.lines.clear();
        self.scopes.clear();
        self.arguments.clear();
        // Backwards, so that the first of two with one name wins.
        for parameter in parameters.iter().rev().filter(|parameter| parameter.sequence > 0) {
            let number = parameter.sequence - 1 + u16::from(hidden_this);
            self.arguments.extend(parameter.name.map(|name| (name, number)));
        }
    }

    fn bind(&mut self, name: Name<'a>, local: u16) {
        let outer = self.names.get(&name).copied();
        if outer.is_none_or(|outer| outer.order < self.scope_start) {
            self.names.insert(name.clone(), Binding { local, order: self.shadowed.len() });
            self.shadowed.push((name, outer));
        }
    }

    /// Unbinds the names of the innermost scope, which began at instruction `start`.
    fn end_scope(&mut self, start: u32, keeps_names: bool) {
        let mut names = Vec::new();
        for (name, outer) in self.shadowed.drain(self.scope_start..) {
            let inner = match outer {
                Some(outer) => self.names.insert(name.clone(), outer),
                None => self.names.remove(&name),
            };
            names.extend(inner.filter(|_| keeps_names).map(|inner| (inner.local, name)));
        }
        if !names.is_empty() {
            self.scopes.push(LocalScope { code: start..self.code.len(), names });
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn statement(&mut self, open: &mut OpenMethod<'a>) -> Result<()> {
        if self.eat_code(open)? || self.eat_method_directive(open)? {
            return Ok(());
        }
        Err(match self.token.kind {
            Kind::Word => self.unknown_instruction(),
            _ => self.expected_among("an instruction", BODY_DIRECTIVES),
        })
    }

    #[cold]
    pub(super) fn unknown_instruction(&mut self) -> super::Stop {
        let word = self.advance();
        let error = Diagnostic::error(format!("there is no instruction `{:.60}`", word.text));
        let mnemonics = Opcode::ALL.iter().map(|opcode| opcode.mnemonic());
        let error = match word.text.rsplit_once('.') {
            // Such as `ldc.i4.9` or `ldloc.4`, which only go so far.
            Some((family, number))
                if number.parse::<u32>().is_ok() && Opcode::from_mnemonic(family).is_some() =>
            {
                error.with_help(format!("did you mean `{family} {number}`?"))
            }
            _ => error.suggesting(word.text, mnemonics),
        };
        self.report(error.at(word.span))
    }

    /// Parses a statement that a snippet may have too, if one comes next.
    #[inline]
    pub(super) fn eat_code(&mut self, open: &mut OpenMethod<'a>) -> Result<bool> {
        let draft = &mut open.draft;
        if self.at_label() {
            let span = self.token.span;
            let is_colon_taken = self.lexer.eat_touching_colon();
            draft.code.define_label(self.id()?, span);
            if !is_colon_taken {
                self.advance();
            }
        } else if let Some(opcode) = self.opcode() {
            self.instruction(opcode, draft)?;
        } else if self.eat(".maxstack") {
            draft.max_stack = Some(self.truncated(16)? as u16);
        } else if self.eat(".locals") {
            draft.locals_span.get_or_insert(self.previous);
            draft.init_locals |= self.eat("init");
            self.expect("(")?;
            self.list(")", |parser| parser.local(draft))?;
        } else if self.eat(".try") {
            self.protected_region(open)?;
        } else if self.at("{") {
            self.scope_block(open)?;
        } else if self.eat(".zeroinit") {
            draft.init_locals = true;
        } else if self.eat(".emitbyte") {
            let start = self.previous;
            let byte = self.truncated(8)? as u8;
            draft.code.push_byte(byte, self.since(start));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    #[inline]
    pub(super) fn opcode(&self) -> Option<Opcode> {
        (self.token.kind == Kind::Word).then(|| ilkit_keywords::opcode(self.token.text))?
    }

    fn local(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let start = self.token.span;
        let (ty, variable) = self.variable()?;
        let span = self.since(start);
        let number = match (variable.marks, u16::try_from(draft.locals.len())) {
            (Marks::Number(number), _) | (_, Ok(number)) => number,
            _ => return Err(self.error(span, "a method can have at most 65536 locals")),
        };
        if draft.locals.len() <= number.into() {
            draft.locals.resize(usize::from(number) + 1, None);
        }
        let slot = &mut draft.locals[usize::from(number)];
        if ty.is_void() {
            self.error(span, "a local cannot be of type `void`");
        } else if slot.as_ref().is_some_and(|earlier| *earlier != ty) {
            self.error(span, format!("local {number} already has another type"));
        }
        *slot = Some(ty);
        if let Some(name) = variable.name {
            draft.bind(name, number);
        }
        Ok(())
    }

    fn scope_block(&mut self, open: &mut OpenMethod<'a>) -> Result<[Position<'a>; 2]> {
        let start = open.draft.code.len();
        let outer = std::mem::replace(&mut open.draft.scope_start, open.draft.shadowed.len());
        let parsed = self.block(|parser| parser.statement(open));
        open.draft.end_scope(start, self.options.pdb.is_some());
        open.draft.scope_start = outer;
        parsed.map(|()| [start, open.draft.code.len()].map(Position::Instruction))
    }

    /// What follows `.try`.
    fn protected_region(&mut self, open: &mut OpenMethod<'a>) -> Result<()> {
        let directive = self.previous;
        let protected = if self.at("{") { self.scope_block(open)? } else { self.code_range()? };
        let clauses = open.draft.code.clause_count();
        while let (keyword, Some(kind)) = (self.token.span, self.handler_kind(open)?) {
            let handler =
                if self.eat("handler") { self.code_range()? } else { self.scope_block(open)? };
            let spans = ClauseSpans { protected: directive, handler: keyword };
            open.draft.code.push_clause(Clause {
                protected: protected.clone(),
                kind,
                handler,
                spans,
            });
        }
        if open.draft.code.clause_count() == clauses {
            return Err(self.expected("`catch`, `finally`, `fault` or `filter`"));
        }
        Ok(())
    }

    fn handler_kind(&mut self, open: &mut OpenMethod<'a>) -> Result<Option<HandlerKind<'a>>> {
        Ok(Some(if self.at_label() {
            return Ok(None);
        } else if self.eat("catch") {
            HandlerKind::Catch(self.type_spec()?)
        } else if self.eat("finally") {
            HandlerKind::Finally
        } else if self.eat("fault") {
            HandlerKind::Fault
        } else if !self.eat("filter") {
            return Ok(None);
        } else if self.at("{") {
            let [start, _] = self.scope_block(open)?;
            HandlerKind::Filter(start)
        } else {
            HandlerKind::Filter(self.position()?)
        }))
    }

    /// `start to end`
    fn code_range(&mut self) -> Result<[Position<'a>; 2]> {
        let start = self.position()?;
        self.expect("to")?;
        Ok([start, self.position()?])
    }

    /// A label, or a number of bytes.
    pub(super) fn position(&mut self) -> Result<Position<'a>> {
        let span = self.token.span;
        if self.at_number() {
            Ok(Position::Bytes(self.int32()?))
        } else if self.at_name() && !self.at_start_of_item() {
            Ok(Position::Label(self.id()?, span))
        } else {
            Err(self.expected("a label"))
        }
    }

    /// Encodes the body. If statements were skipped as wrong, it only looks for more errors.
    pub(super) fn finish_body(
        &mut self,
        draft: &mut Draft<'a>,
        span: Span,
        is_whole: bool,
    ) -> Option<Body<'a>> {
        let label_errors = draft.code.resolve_labels();
        if !label_errors.is_empty() || !is_whole {
            self.report_all(label_errors);
            return None;
        }
        if self.options.shortens {
            draft.code.shorten();
        }
        let mut body = draft
            .code
            .encode(&mut self.unit.code)
            .map_err(|errors| self.report_all(errors))
            .ok()?;
        (body.locals_span, body.init_locals) = (draft.locals_span, draft.init_locals);
        body.max_stack =
            draft.max_stack.unwrap_or_else(|| draft.code.max_stack(&self.unit.symbols));
        if !draft.locals.is_empty() {
            if let Some(gap) = draft.locals.iter().position(Option::is_none) {
                self.error(span, format!("local {gap} of this method is never declared"));
                return None;
            }
            let types = draft.locals.drain(..).flatten().collect();
            let signature = self.intern_signature(Signature::Locals(types));
            body.locals = Some(self.intern(Symbol::StandAlone(signature), span));
        }
        if self.options.pdb.is_some() {
            body.debug = Some(Box::new(debug_in_bytes(draft)));
        }
        Some(body)
    }
}

fn debug_in_bytes<'a>(draft: &mut Draft<'a>) -> BodyDebug<'a> {
    draft.end_scope(0, true);
    let mut lines = std::mem::take(&mut draft.lines);
    let mut scopes = std::mem::take(&mut draft.scopes);
    for (start, _) in &mut lines {
        *start = draft.code.offset(*start);
    }
    for LocalScope { code, .. } in &mut scopes {
        *code = draft.code.offset(code.start)..draft.code.offset(code.end);
    }
    scopes.retain(|scope| !scope.code.is_empty());
    scopes.sort_by_key(|scope| (scope.code.start, std::cmp::Reverse(scope.code.end)));
    BodyDebug { lines, scopes }
}
