//! The bound tree: a program whose every name, conversion and overload is settled.
//!
//! What is only a matter of choosing methods (initialisers, queries, interpolation, lifted and
//! user-defined operators, tuples, ranges, collection expressions, `decimal`) is already spelt as
//! calls and temporaries. What needs control flow or new types is left for `lower`, which sees a
//! tree only if the program has no error.

mod build;
mod expressions;
mod patterns;
mod statements;

use std::cell::Cell;

pub(crate) use build::*;
pub(crate) use expressions::*;
use ilkit_diagnostic::Span;
pub(crate) use patterns::*;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use statements::*;

use crate::symbols::{
    FieldDef, MemberDef, Method, MethodDef, PropertyDef, RefKind, Type, TypeDef, TypeParam,
    by_address,
};

/// Everything that goes into the assembly.
#[derive(Default)]
pub(crate) struct Program<'a> {
    /// Anonymous types too. A nested type comes after the type around it.
    pub types: Vec<&'a TypeDef<'a>>,
    /// The fields that keep primary constructors' parameters, which are not among their owners'
    /// members.
    pub captured_parameters: Vec<&'a FieldDef<'a>>,
    /// Methods that implement an interface's by calling an inherited one. They are not among their
    /// owners' members either.
    pub forwarders: Vec<&'a MethodDef<'a>>,
    /// The length of each field that is `FIXED`, whose type is that of one element.
    pub fixed_buffers: FxHashMap<&'a FieldDef<'a>, u32>,
    /// One for each method that is not abstract, `extern` or a delegate's.
    pub bodies: FxHashMap<&'a MethodDef<'a>, Body<'a>>,
    /// The types whose static constructor was written, and so are not `beforefieldinit`.
    pub precise_initialization: FxHashSet<&'a TypeDef<'a>>,
    /// Those that were written, pseudo-attributes such as `MethodImpl` and `StructLayout` included.
    pub attributes: Vec<(AttributeTarget<'a>, Attribute<'a>)>,
    pub entry_point: Option<&'a MethodDef<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Body<'a> {
    /// A constructor's starts with the field initialisers and the call to another constructor.
    Bound(&'a Function<'a>),
    Generated(Generated<'a>),
}

/// A method whose body follows from its declaration.
#[derive(Clone, Copy)]
pub(crate) enum Generated<'a> {
    Getter(&'a FieldDef<'a>),
    Setter(&'a FieldDef<'a>),
    EventAdder(&'a FieldDef<'a>),
    EventRemover(&'a FieldDef<'a>),
    /// Passes its arguments on to this method.
    Forward(Method<'a>),
    /// Its parameters are its type's fields, in order.
    AnonymousConstructor,
    AnonymousEquals,
    AnonymousGetHashCode,
    AnonymousToString,
    RecordEqualityContract,
    RecordToString,
    RecordPrintMembers,
    RecordEquality,
    RecordInequality,
    RecordGetHashCode,
    RecordEqualsObject,
    /// The override of the base record's `Equals(Base)`.
    RecordEqualsBase,
    RecordEquals,
    RecordClone,
    RecordCopyConstructor,
    /// The property or field for each parameter, perhaps a base record's.
    RecordDeconstruct(&'a [(MemberDef<'a>, Type<'a>)]),
}

/// A method, lambda or local function with its body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function<'a> {
    pub method: &'a MethodDef<'a>,
    pub params: &'a [&'a Variable<'a>],
    /// `=> value` is a block with no braces. Only a function with no result can reach its end.
    pub body: &'a Block<'a>,
    /// What an iterator yields.
    pub iterator_element: Option<Type<'a>>,
}

/// A parameter, local or temporary.
pub(crate) struct Variable<'a> {
    /// Empty for a temporary or an alias.
    pub name: &'a str,
    pub kind: VariableKind,
    /// Set late only for `out var` and the like. See [`Variable::ty`].
    pub ty: Cell<Type<'a>>,
    /// A variable that is a reference stands for what it refers to, but in `RefAssign`.
    pub ref_kind: RefKind,
    pub span: Span,
}

by_address!(Variable);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VariableKind {
    /// Its index among its function's parameters, `this` not counted.
    Parameter(usize),
    Local,
    /// Locals that the program may not assign.
    Foreach,
    Using,
    Fixed,
    /// Made by the binder. It is never captured, nor alive across a `yield`.
    Temporary,
    /// No storage: it stands for what the node that introduces it says.
    Alias,
}

impl<'a> Variable<'a> {
    pub(crate) fn ty(&self) -> Type<'a> {
        self.ty.get()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum AttributeTarget<'a> {
    Assembly,
    Module,
    Type(&'a TypeDef<'a>),
    /// A local function too.
    Member(MemberDef<'a>),
    Param(&'a MethodDef<'a>, usize),
    Result(&'a MethodDef<'a>),
    TypeParam(&'a TypeParam<'a>),
}

/// Each value is a `Constant`, a `Typeof`, a `NewArray` of values, or a `Convert` of one to `object`.
#[derive(Clone, Copy)]
pub(crate) struct Attribute<'a> {
    pub constructor: Method<'a>,
    /// In the order of the parameters.
    pub args: &'a [Expr<'a>],
    pub named: &'a [(NamedArgument<'a>, Expr<'a>)],
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum NamedArgument<'a> {
    Field(&'a FieldDef<'a>),
    Property(&'a PropertyDef<'a>),
}
