//! Files, namespaces, types and members.

use ilkit_diagnostic::Span;

use super::{Argument, Block, Expr, Ident, RefKind, Stmt, TypeSyntax};

/// One source file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CompilationUnit<'a> {
    pub body: NamespaceBody<'a>,
    /// Those with the target `assembly` or `module`.
    pub attributes: &'a [Attribute<'a>],
    /// The top-level statements. Top-level methods are local functions among them.
    pub statements: &'a [Stmt<'a>],
    /// The conditional symbols in force, after the file's `#define` and `#undef`.
    pub symbols: &'a [&'a str],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NamespaceBody<'a> {
    pub usings: &'a [Using<'a>],
    pub namespaces: &'a [NamespaceDecl<'a>],
    pub types: &'a [TypeDecl<'a>],
}

/// `namespace A.B { }` or `namespace A.B;`
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamespaceDecl<'a> {
    pub path: &'a [Ident<'a>],
    pub body: NamespaceBody<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Using<'a> {
    pub is_global: bool,
    pub is_static: bool,
    pub alias: Option<Ident<'a>>,
    pub target: TypeSyntax<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attribute<'a> {
    /// The `return` of `[return: A]`.
    pub target: Option<Ident<'a>>,
    pub name: TypeSyntax<'a>,
    pub args: &'a [Argument<'a>],
    /// `Name = value`
    pub named: &'a [(Ident<'a>, Expr<'a>)],
    pub span: Span,
}

bitflags::bitflags! {
    /// The parser reports a modifier that is written twice; which ones fit is checked later.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Modifiers: u32 {
        const PUBLIC = 1;
        const PROTECTED = 1 << 1;
        const INTERNAL = 1 << 2;
        const PRIVATE = 1 << 3;
        const FILE = 1 << 4;
        const STATIC = 1 << 5;
        const ABSTRACT = 1 << 6;
        const VIRTUAL = 1 << 7;
        const OVERRIDE = 1 << 8;
        const SEALED = 1 << 9;
        const NEW = 1 << 10;
        const READONLY = 1 << 11;
        const CONST = 1 << 12;
        const VOLATILE = 1 << 13;
        const EXTERN = 1 << 14;
        const UNSAFE = 1 << 15;
        const PARTIAL = 1 << 16;
        const REQUIRED = 1 << 17;
        /// Of a `ref struct` only.
        const REF = 1 << 18;
        /// Of a fixed-size buffer, whose length is its declarator's `value`.
        const FIXED = 1 << 19;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeCategory {
    Class,
    Struct,
    Interface,
    Enum,
    Delegate,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeDecl<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub modifiers: Modifiers,
    pub category: TypeCategory,
    pub is_record: bool,
    pub name: Ident<'a>,
    pub generics: Generics<'a>,
    /// Those of a primary constructor or of a delegate.
    pub params: Option<&'a [ParamDecl<'a>]>,
    /// Of a delegate.
    pub result: Option<TypeUse<'a>>,
    /// The base class and interfaces, or an enum's underlying type.
    pub bases: &'a [TypeSyntax<'a>],
    /// `: Base(args)`
    pub base_args: Option<&'a [Argument<'a>]>,
    pub members: &'a [MemberDecl<'a>],
    pub nested: &'a [TypeDecl<'a>],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Generics<'a> {
    pub params: &'a [TypeParamDecl<'a>],
    pub clauses: &'a [WhereClause<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeParamDecl<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub variance: Variance,
    pub name: Ident<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variance {
    None,
    In,
    Out,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WhereClause<'a> {
    pub param: Ident<'a>,
    pub constraints: &'a [Constraint<'a>],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Constraint<'a> {
    /// `class` or `class?`
    Class,
    Struct,
    New,
    Default,
    AllowsRefStruct,
    Type(TypeSyntax<'a>),
}

/// A type that may have `ref` or `ref readonly` before it. `scoped` is dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeUse<'a> {
    pub ref_kind: RefKind,
    pub ty: TypeSyntax<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ParamDecl<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub ref_kind: RefKind,
    pub is_params: bool,
    pub is_this: bool,
    pub is_scoped: bool,
    /// Only a lambda's may be missing.
    pub ty: Option<TypeSyntax<'a>>,
    pub name: Ident<'a>,
    pub default: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemberDecl<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub modifiers: Modifiers,
    /// The `I` of `void I.M()`.
    pub explicit_interface: Option<TypeSyntax<'a>>,
    pub kind: MemberKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MemberKind<'a> {
    /// Fields and constants.
    Fields(TypeUse<'a>, &'a [Declarator<'a>]),
    EnumMember(Declarator<'a>),
    /// An operator has the name that metadata gives it (`op_Addition`, `op_UnaryNegation`,
    /// `op_CheckedAddition`, `op_Implicit`), at the span of its token.
    Method(MethodSyntaxKind, &'a MethodDecl<'a>),
    Property(&'a PropertyDecl<'a>),
    /// `event T A, B;`
    FieldEvents(TypeSyntax<'a>, &'a [Declarator<'a>]),
    /// `event T A { add { } remove { } }`
    Event(&'a PropertyDecl<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MethodSyntaxKind {
    Ordinary,
    /// Any method with no result type, whatever its name.
    Constructor,
    Finalizer,
    Operator,
}

/// `name` or `name = value`. An array initialiser is [`super::ExprKind::ArrayInitializer`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declarator<'a> {
    pub name: Ident<'a>,
    pub value: Option<&'a Expr<'a>>,
}

/// A method, constructor, finalizer, operator or local function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MethodDecl<'a> {
    /// Missing for constructors and finalizers.
    pub result: Option<TypeUse<'a>>,
    pub name: Ident<'a>,
    pub generics: Generics<'a>,
    pub params: &'a [ParamDecl<'a>],
    pub initializer: Option<ConstructorInitializer<'a>>,
    pub body: Option<Body<'a>>,
}

/// `: base(args)` or `: this(args)`
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConstructorInitializer<'a> {
    pub is_base: bool,
    pub args: &'a [Argument<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Body<'a> {
    Block(&'a Block<'a>),
    /// `=> value`
    Expr(&'a Expr<'a>),
}

/// A property, an indexer, or an event with accessors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PropertyDecl<'a> {
    pub ty: TypeUse<'a>,
    /// An indexer's is `this`.
    pub name: Ident<'a>,
    /// Only an indexer has any.
    pub params: &'a [ParamDecl<'a>],
    /// `T P => value;` has one, a `get`.
    pub accessors: &'a [AccessorDecl<'a>],
    pub value: Option<&'a Expr<'a>>,
    /// Whether an accessor holds the identifier `field`, with no `@` and not after a dot.
    pub mentions_field: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AccessorDecl<'a> {
    pub attributes: &'a [Attribute<'a>],
    pub modifiers: Modifiers,
    pub kind: AccessorKind,
    pub body: Option<Body<'a>>,
    /// Of the keyword; for `T P => value;`, of the value.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessorKind {
    Get,
    Set,
    Init,
    Add,
    Remove,
}
