//! Gives captured variables their fields, and lambdas and local functions their methods.
//!
//! Each scope with captured variables has a frame: an instance of a class, made when the scope is
//! entered. A function is a method of the innermost frame that it needs, its host, and reaches
//! outer frames and `this` through links.

use rustc_hash::{FxHashMap, FxHashSet};

use super::captures::{self, Captures, Nested, THIS, Yields};
use super::module::{self, Class, Module};
use super::walk::read;
use crate::bound::{Build, Expr, Function, Variable, VariableKind};
use crate::symbols::*;

/// What the functions of one method share.
pub(super) struct Closures<'a> {
    /// The method's place among its owner's members, which makes names unique.
    pub(super) ordinal: usize,
    /// Stands for `this`. A struct's is a reference.
    pub(super) this: &'a Variable<'a>,
    pub(super) has_stackalloc: bool,
    pub(super) yields: FxHashMap<&'a MethodDef<'a>, Yields>,
    pub(super) hoisted: FxHashSet<&'a Variable<'a>>,
    /// The frame of each captured variable, and the field that stands for it.
    pub(super) captured: FxHashMap<&'a Variable<'a>, (usize, &'a Expr<'a>)>,
    /// By scope.
    pub(super) frames: FxHashMap<usize, Frame<'a>>,
    homes: FxHashMap<&'a MethodDef<'a>, Home<'a>>,
    functions: Vec<&'a Function<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    /// Holds the instance.
    pub(super) variable: &'a Variable<'a>,
    pub(super) constructor: Method<'a>,
    /// The field that holds the next frame outwards, or `this`, and that one's scope.
    pub(super) link: Option<(Field<'a>, usize)>,
}

/// Where a lambda or local function went.
#[derive(Clone, Copy)]
pub(super) struct Home<'a> {
    /// With the type arguments that it takes over from the functions around it.
    pub(super) method: Method<'a>,
    /// The scope whose frame it is a method of.
    pub(super) host: Option<usize>,
    /// What it is called on.
    pub(super) receiver: Option<Expr<'a>>,
    /// A field that keeps a lambda's delegate.
    pub(super) cache: Option<Expr<'a>>,
}

impl<'a> Closures<'a> {
    pub(super) fn none(method: &'a MethodDef<'a>, ordinal: usize) -> Self {
        let owner = method.owner;
        let build = Build { symbols: owner.symbols, span: module::span_of(owner) };
        let ref_kind = if owner.is_value_type() { RefKind::Ref } else { RefKind::None };
        Self {
            ordinal,
            this: build.variable("this", VariableKind::Alias, ref_kind, owner.ty()),
            has_stackalloc: false,
            yields: FxHashMap::default(),
            hoisted: FxHashSet::default(),
            captured: FxHashMap::default(),
            frames: FxHashMap::default(),
            homes: FxHashMap::default(),
            functions: Vec::new(),
        }
    }

    /// Nothing comes of it if a variable cannot be kept in a field, which is reported.
    pub(super) fn new(
        module: &mut Module<'a>,
        function: &'a Function<'a>,
        ordinal: usize,
    ) -> Option<Self> {
        let mut captures = captures::find(function);
        if let Some(fault) = captures.fault() {
            module.symbols.report(fault);
            return None;
        }
        let closures = Self {
            has_stackalloc: captures.has_stackalloc,
            yields: std::mem::take(&mut captures.yields),
            hoisted: std::mem::take(&mut captures.hoisted),
            functions: captures.functions.iter().map(|nested| nested.function).collect(),
            ..Self::none(function.method, ordinal)
        };
        let build = Build { symbols: module.symbols, span: closures.this.span };
        let mut planner =
            Planner { module, captures: &captures, closures, build, method: function.method };
        for scope in 0..captures.scopes.len() {
            planner.add_frame(scope);
        }
        for (number, nested) in captures.functions.iter().skip(1).enumerate() {
            planner.add_links(nested);
            planner.add_home(nested, number);
        }
        Some(planner.closures)
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &'a Function<'a>> {
        self.functions.iter().copied()
    }

    pub(super) fn home(&self, function: &'a MethodDef<'a>) -> Option<Home<'a>> {
        self.homes.get(function).copied()
    }

    /// The variable that holds a scope's frame, or `this`.
    pub(super) fn holder(&self, scope: usize) -> &'a Variable<'a> {
        self.frames.get(&scope).map_or(self.this, |frame| frame.variable)
    }
}

struct Planner<'p, 'a> {
    module: &'p mut Module<'a>,
    captures: &'p Captures<'a>,
    closures: Closures<'a>,
    build: Build<'a>,
    method: &'a MethodDef<'a>,
}

impl<'a> Planner<'_, 'a> {
    /// The type parameters of a function and of those around it, outermost first.
    fn type_params_in(&self, mut function: usize) -> &'a [&'a TypeParam<'a>] {
        let mut params = Vec::new();
        loop {
            let nested = &self.captures.functions[function];
            params.splice(..0, nested.function.method.type_params().iter().copied());
            if function == 0 {
                return self.build.symbols.slice(&params);
            }
            function = nested.parent;
        }
    }

    fn class(&self, name: &'a str, function: usize) -> Class<'a> {
        let enclosing = self.method.owner;
        let type_params = self.type_params_in(function);
        Class { name, enclosing, type_params, interfaces: &[], span: self.build.span }
    }

    fn add_frame(&mut self, index: usize) {
        let scope = &self.captures.scopes[index];
        if scope.captured.is_empty() {
            return;
        }
        let ordinal = self.closures.ordinal;
        let number = self.closures.frames.len();
        let name = self.module.name(format_args!("<>c__DisplayClass{ordinal}_{number}"));
        let class = self.module.add_class(self.class(name, scope.function));
        let name = self.module.name(format_args!("CS$<>8__locals{number}"));
        let variable = self.build.variable(name, VariableKind::Local, RefKind::None, class.ty());
        if scope.suspends {
            self.closures.hoisted.insert(variable);
        }
        let mut names = FxHashSet::default();
        for (position, &captured) in scope.captured.iter().enumerate() {
            // The sections of a `switch` share a scope here, and may use one name twice.
            let name = match names.insert(captured.name) {
                true => captured.name,
                false => self.module.name(format_args!("<{}>5__{position}", captured.name)),
            };
            let field = self.module.add_field(module::public(class, name), captured.ty());
            let place = self.build.field(Some(read(variable)), field);
            self.closures.captured.insert(captured, (index, place.boxed()));
        }
        let constructor = self.module.add_default_constructor(class);
        self.closures.frames.insert(index, Frame { variable, constructor, link: None });
    }

    /// The scope of the nearest frame that is at hand where this scope is entered.
    fn outer_frame(&self, scope: usize) -> usize {
        let scopes = &self.captures.scopes;
        let function = scopes[scope].function;
        let outer =
            std::iter::successors(Some(scopes[scope].parent), |&outer| Some(scopes[outer].parent));
        let mut within =
            outer.take_while(|&outer| outer != THIS && scopes[outer].function == function);
        let host = self.captures.functions[function].needs.last().copied();
        within.find(|outer| self.closures.frames.contains_key(outer)).or(host).unwrap_or(THIS)
    }

    fn add_links(&mut self, nested: &Nested<'a>) {
        let (Some(&outermost), Some(mut scope)) =
            (nested.needs.first(), nested.needs.last().copied())
        else {
            return;
        };
        while scope > outermost {
            let frame = self.closures.frames[&scope];
            let outer = self.outer_frame(scope);
            if frame.link.is_none() {
                let holder = self.closures.holder(outer);
                let name = if outer == THIS { "<>4__this" } else { holder.name };
                let field = self
                    .module
                    .add_field(module::public(frame.constructor.def.owner, name), holder.ty());
                self.closures.frames.insert(scope, Frame { link: Some((field, outer)), ..frame });
            }
            scope = outer;
        }
    }

    fn add_home(&mut self, nested: &Nested<'a>, number: usize) {
        let original = nested.function.method;
        let host = nested.needs.last().copied();
        let is_lambda = original.kind == MethodKind::Lambda;
        let in_scope = self.type_params_in(nested.parent);
        let receiver = match host {
            Some(scope) => Some(read(self.closures.holder(scope))),
            None if is_lambda => Some(self.singleton(nested.parent)),
            None => None,
        };
        let owner = receiver.and_then(|receiver| receiver.ty.def()).unwrap_or(self.method.owner);
        let inherited = &in_scope[owner.type_params.len() - self.method.owner.type_params.len()..];

        let suffix = match host {
            Some(THIS) | None => format!("{}_{number}", self.closures.ordinal),
            Some(_) => number.to_string(),
        };
        let name = match is_lambda {
            true => self.module.name(format_args!("<{}>b__{suffix}", self.method.name)),
            false => self
                .module
                .name(format_args!("<{}>g__{}|{suffix}", self.method.name, original.name)),
        };
        let header = Header {
            owner,
            name,
            access: if host == Some(THIS) { Access::Private } else { Access::Internal },
            modifiers: if receiver.is_none() { Modifiers::STATIC } else { Modifiers::empty() },
        };
        let symbols = self.build.symbols;
        let type_params = symbols.slice(&[inherited, original.type_params()].concat());
        let def = self.module.add_method(
            header,
            original.kind,
            Signature { type_params, ..*original.signature() },
        );
        let type_args = symbols.collect(inherited.iter().map(|param| param.ty()));
        self.module.local_functions.insert(original, def);

        // A delegate is kept if it would otherwise be made again for the same receiver.
        let is_repeated = |scope: usize| {
            scope != THIS && nested.repetition > self.captures.scopes[scope].repetition
        };
        let is_cached = is_lambda && inherited.is_empty() && host.is_none_or(is_repeated);
        let cache = nested.delegate.filter(|_| is_cached).map(|delegate| {
            let name = self.module.name(format_args!("<>9__{suffix}"));
            let header = if host.is_some() {
                module::public(owner, name)
            } else {
                module::public_static(owner, name)
            };
            self.build
                .field(receiver.filter(|_| host.is_some()), self.module.add_field(header, delegate))
        });
        let method = Method { def, owner: owner.ty(), type_args };
        self.closures.homes.insert(original, Home { method, host, receiver, cache });
    }

    fn singleton(&mut self, mut function: usize) -> Expr<'a> {
        let functions = &self.captures.functions;
        while function != 0 && functions[function].function.method.type_params().is_empty() {
            function = functions[function].parent;
        }
        let ordinal = self.closures.ordinal;
        let name = match function {
            0 if self.method.type_params().is_empty() => "<>c",
            0 => self.module.name(format_args!("<>c__{ordinal}")),
            _ => self.module.name(format_args!("<>c__{ordinal}_{function}")),
        };
        self.build.field(None, self.module.singleton(self.class(name, function)))
    }
}
