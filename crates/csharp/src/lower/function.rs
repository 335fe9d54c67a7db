//! The state of lowering one function, and how the function starts and ends.

use ilkit_diagnostic::Span;
use ilkit_metadata::Opcode;
use rustc_hash::FxHashMap;

use super::closures::Closures;
use super::iterators::StateMachine;
use super::module::{Module, span_of};
use super::protection::Protection;
use super::variables::Storage;
use super::walk::read;
use crate::Shape;
use crate::bound::{self, Build, Expr, Function, Variable};
use crate::code::{Access, CodeBuilder, Label, Local, Purpose};
use crate::symbols::{Field, Known, MethodDef, MethodKind, Symbols, Type};

pub(super) struct Lowering<'l, 'a> {
    pub(super) symbols: &'a Symbols<'a>,
    pub(super) module: &'l mut Module<'a>,
    pub(super) closures: &'l Closures<'a>,
    /// The method that gets the code.
    pub(super) method: &'a MethodDef<'a>,
    /// Its span is that of the current statement.
    pub(super) build: Build<'a>,
    pub(super) code: CodeBuilder<'a>,
    pub(super) storage: FxHashMap<&'a Variable<'a>, Storage<'a>>,
    pub(super) labels: FxHashMap<&'a bound::Label<'a>, Target>,
    pub(super) break_target: Option<Target>,
    pub(super) continue_target: Option<Target>,
    /// The `try` blocks and handlers around the current statement, outermost first.
    pub(super) protections: Vec<Protection>,
    pub(super) state_machine: Option<StateMachine<'a>>,
    /// In a constructor, until it has called another: the frames that wait for `this`.
    pub(super) unlinked_frames: Option<Vec<(&'a Variable<'a>, Field<'a>)>>,
    /// Whether every `return` goes to the end, so that a debugger can stop at the closing brace.
    returns_at_end: bool,
    /// Where those go, and the local that holds their value.
    exit: Option<(Target, Option<Local>)>,
}

/// A label that a jump may reach from within protected regions.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) label: Label,
    /// How many protections are around it.
    pub(super) depth: usize,
}

pub(super) fn lower<'a>(
    module: &mut Module<'a>,
    closures: &Closures<'a>,
    function: &'a Function<'a>,
) {
    let home = closures.home(function.method);
    let mut lowering =
        Lowering::new(module, closures, home.map_or(function.method, |home| home.method.def));
    let receiver = match home {
        Some(home) => home.host.map(|scope| closures.holder(scope)),
        None => (!function.method.is_static()).then_some(closures.this),
    };
    let mut scope = home.and_then(|home| home.host);
    while let Some(frame) = scope.and_then(|scope| closures.frames.get(&scope)) {
        scope = frame.link.map(|(_, outer)| outer);
        if let Some((field, outer)) = frame.link {
            lowering.alias(
                closures.holder(outer),
                lowering.build.field(Some(read(frame.variable)), field),
            );
        }
    }
    match function.iterator_element {
        Some(element) => lowering.iterator(function, receiver, element),
        None => lowering.function(function, receiver),
    }
}

impl<'l, 'a> Lowering<'l, 'a> {
    pub(super) fn new(
        module: &'l mut Module<'a>,
        closures: &'l Closures<'a>,
        method: &'a MethodDef<'a>,
    ) -> Self {
        let symbols = module.symbols;
        Self {
            symbols,
            module,
            closures,
            method,
            build: Build { symbols, span: method.origin.span().unwrap_or(span_of(method.owner)) },
            code: CodeBuilder::default(),
            storage: FxHashMap::default(),
            labels: FxHashMap::default(),
            break_target: None,
            continue_target: None,
            protections: Vec::new(),
            state_machine: None,
            unlinked_frames: None,
            returns_at_end: false,
            exit: None,
        }
    }

    pub(super) fn is_debug(&self) -> bool {
        self.module.shape == Shape::Debug
    }

    pub(super) fn ty(&self, known: Known) -> Type<'a> {
        self.symbols.ty(known)
    }

    fn function(&mut self, function: &'a Function<'a>, receiver: Option<&'a Variable<'a>>) {
        self.storage.extend(receiver.map(|receiver| (receiver, Storage::Argument(0))));
        let first = u16::from(!self.method.is_static());
        self.storage.extend(
            function
                .params
                .iter()
                .zip(first..)
                .map(|(&param, index)| (param, Storage::Argument(index))),
        );
        let is_constructor = self.method.kind == MethodKind::Constructor;
        if is_constructor
            && self.method.owner.ty().base().is_some()
            && !self.method.owner.is_value_type()
        {
            self.unlinked_frames = Some(Vec::new());
        }
        self.returns_at_end = self.is_debug() && function.body.braces.is_some();
        self.function_body(function);
        if !self.method.signature().result.is_void() {
            self.unreachable();
        }
        self.finish(function.body.braces);
    }

    /// The statements of a function, without what its closing brace does.
    pub(super) fn function_body(&mut self, function: &'a Function<'a>) {
        let body = function.body;
        self.enter_frame(function.params.iter().chain(body.locals));
        for &param in function.params {
            if let Some(&(_, field)) = self.closures.captured.get(param) {
                let argument = self.build.variable("", param.kind, param.ref_kind, param.ty());
                let storage = self.storage.remove(param);
                self.storage.extend(storage.map(|storage| (argument, storage)));
                self.effect(&self.build.assign(*field, read(argument)));
            }
        }
        self.declare_locals(body.locals);
        self.opening_brace(body.braces);
        self.statements(body.statements);
    }

    /// Ends code that C# knows to be unreachable and the runtime may not, as after `finally { throw }`.
    pub(super) fn unreachable(&mut self) {
        self.code.op(Opcode::Ldnull);
        self.code.op(Opcode::Throw);
    }

    /// Writes the method's last `ret`, and hands its code over.
    pub(super) fn finish(&mut self, braces: Option<Span>) {
        let exit = self.exit.take();
        if let Some((target, _)) = exit {
            self.code.mark(target.label);
        }
        if let Some(braces) = braces {
            self.code.point(Some(super::statements::last_character(braces)));
        }
        if let Some((_, Some(result))) = exit {
            self.code.local(Access::Load, result);
        }
        self.code.ret();
        self.module.set_code(self.method, std::mem::take(&mut self.code));
    }

    pub(super) fn return_statement(&mut self, value: Option<Expr<'a>>) {
        let signature = self.method.signature();
        match value {
            Some(value) if signature.result.is_void() => self.effect(&value),
            Some(value) => self.value(&value),
            None => {}
        }
        if !self.returns_at_end && self.protections.is_empty() {
            return self.code.ret();
        }
        let (target, result) = self.exit.unwrap_or_else(|| {
            let ty = self.local_type(signature.result, signature.result_ref_kind);
            let purpose = if self.is_debug() { Purpose::Statement } else { Purpose::Scratch };
            let result = (!signature.result.is_void()).then(|| self.code.declare(ty, purpose));
            (Target { label: self.code.label(), depth: 0 }, result)
        });
        self.exit = Some((target, result));
        if let Some(result) = result {
            self.code.local(Access::Store, result);
        }
        self.jump_to(target);
    }

    /// Writes the code of another method, which shares this one's variables.
    pub(super) fn in_method(&mut self, method: &'a MethodDef<'a>, write: impl FnOnce(&mut Self)) {
        use std::mem::{replace, take};
        let outer = (
            replace(&mut self.method, method),
            take(&mut self.code),
            take(&mut self.protections),
            self.exit.take(),
        );
        write(self);
        self.finish(None);
        (self.method, self.code, self.protections, self.exit) = outer;
    }

    pub(super) fn target(&mut self) -> Target {
        Target { label: self.code.label(), depth: self.protections.len() }
    }
}
