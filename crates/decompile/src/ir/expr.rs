//! Expressions.
//!
//! Until `typing` has run, a node means what IL means, and its operands may have any C# type that
//! is the same on the stack. Its own type never changes: `typing` casts the operands until C#
//! gives the node that type and that meaning.

use std::rc::Rc;

use ilkit_metadata::{Comparison, Signedness};
use ilkit_types::{Field, Member, Method, Type};

use super::{Function, Helper, Var};

/// A node, with its operands in the order that they are evaluated.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) ty: Type,
    pub(crate) args: Vec<Expr>,
}

/// What a node does. Brackets list its operands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    /// An integer, `bool`, `char`, enum or pointer.
    Int(i64),
    /// The bits of a `double`.
    Float(u64),
    Text(Rc<[u16]>),
    Null,
    Default,

    Var(Var),
    /// A variable, at the place that declares it.
    Declare(Var),
    /// `[object or address]`, or none if static.
    Field(Field),
    /// `[array, indices..]`
    Element,
    /// `[address]`
    Deref,
    /// `[receiver, indices..]`, named by either accessor.
    Property(Target),
    /// `[place]`
    Address,
    /// `this`, for a call that is not dispatched.
    Base,

    /// `[place, value]`
    Assign,
    /// `[place, value]`, where the value starts from [`Kind::Subject`].
    Update(Yields),
    /// What the nearest `Update`, `IfNotNull`, `Initialize` or `With` is about.
    Subject,

    Binary(Arithmetic),
    Negate,
    Complement,
    Not,
    Compare(Comparison, Signedness),
    And,
    Or,
    /// `[condition, then, otherwise]`
    Conditional,
    Coalesce,
    /// `[receiver, access]`
    IfNotNull,
    /// `[value, results..]`. The last result is for all other values.
    Switch(Rc<Vec<Vec<Pattern>>>),
    /// Strings, joined.
    Concat,
    /// A number to another, taking an integer operand to have this sign.
    Convert(Signedness, Overflow),
    /// `[value of this type]`
    Box(Type),
    Cast(Overflow),
    As(Type),
    Is(Type),
    /// `[value]`: whether it has the variable's type, which gives the variable its value.
    Match(Var),

    /// `[receiver, arguments..]`, without a receiver if static.
    Call(Target),
    /// `[pointer, arguments..]`
    CallPointer {
        is_tail: bool,
    },
    /// `[arguments..]` to a local function.
    CallLocal(Var, Method),
    /// `[arguments..]` to a method of the class library, with any type arguments.
    Helper(Helper, Option<(Type, Type)>),
    New(Method),
    /// `[new object, assignments or calls to Add..]`
    Initialize,
    /// `[record, assignments..]`
    With,
    /// The address of a method: `[object]` if it is dispatched.
    MethodPointer(Target),
    /// `[object]`, or none if static.
    Delegate(Target),
    Lambda(Box<Function>),

    /// `[lengths..]`
    NewArray,
    /// `[elements..]` of an array with these lengths. Those left out at the end are zero.
    ArrayOf(Rc<Vec<u32>>),
    /// `[elements..]` of a span.
    Collection,
    /// `[array]`
    Length,
    /// `[count]` elements of this type, as a pointer or a span.
    StackAlloc(Type),
    /// `[texts and holes..]`
    Interpolated,
    /// `[value]` with its width and format.
    Hole(Option<i32>, Option<Rc<Vec<u16>>>),

    TypeOf(Type),
    Handle(Member),
    SizeOf(Type),
    /// `[address, array, string or span]`: a pointer into it, as `fixed` gives.
    Pin,
    /// `[operands..]` of a keyword such as `__makeref`, and then any type.
    Keyword(&'static str, Option<Type>),

    /// `[value]`, or none.
    Return,
    /// `[exception]`, or none to rethrow.
    Throw,
    Yield,
    YieldBreak,
    /// `[value]`: what chooses the way out of a block, or ends a filter.
    Test,
    /// The end of a `finally` or `fault` block.
    EndHandler,
    /// `[pinned variable]`: the end of a `fixed` statement.
    Unpin,
    /// `[any value]`: true, so that a condition can hold an assignment.
    Effect,
    /// The place where a closure comes to be, and with it this variable.
    Scope(Var),
}

/// A method, and how it is called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) method: Method,
    pub(crate) is_virtual: bool,
    /// The type of a `constrained.` prefix.
    pub(crate) constrained: Option<Type>,
    /// Whether C# would work out its type arguments.
    pub(crate) is_inferred: bool,
    /// Whether its first argument is written as a receiver.
    pub(crate) is_extension: bool,
    /// Whether the IL gives up its frame for the call, as C# cannot.
    pub(crate) is_tail: bool,
}

impl Target {
    pub(crate) fn new(method: Method, is_virtual: bool) -> Self {
        Self {
            method,
            is_virtual,
            constrained: None,
            is_inferred: false,
            is_extension: false,
            is_tail: false,
        }
    }
}

/// The value of an [`Kind::Update`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Yields {
    Old,
    New,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overflow {
    Wraps,
    Throws,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arithmetic {
    pub(crate) operator: Operator,
    pub(crate) overflow: Overflow,
}

/// Where the sign matters, it is that of the node's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

/// What a `case` matches.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    /// From one number to another, both included.
    Range(i128, i128),
    Text(Rc<[u16]>),
    Null,
    Default,
}

impl Pattern {
    /// A short range as its single values, and any other pattern as itself.
    pub(crate) fn spelt_out(&self) -> Vec<Pattern> {
        match *self {
            Self::Range(first, last) if last - first < 6 => {
                (first..=last).map(|it| Self::Range(it, it)).collect()
            }
            _ => vec![self.clone()],
        }
    }
}

impl Expr {
    pub(crate) fn new(kind: Kind, ty: Type, args: impl Into<Vec<Expr>>) -> Self {
        Self { kind, ty, args: args.into() }
    }

    pub(crate) fn leaf(kind: Kind, ty: Type) -> Self {
        Self { kind, ty, args: Vec::new() }
    }

    pub(crate) fn int(value: i64, ty: Type) -> Self {
        Self::leaf(Kind::Int(value), ty)
    }

    pub(crate) fn bool(value: bool) -> Self {
        Self::int(value.into(), Type::BOOL)
    }

    pub(crate) fn null() -> Self {
        Self::leaf(Kind::Null, Type::OBJECT)
    }

    /// A node with no value.
    pub(crate) fn effect(kind: Kind, args: impl Into<Vec<Expr>>) -> Self {
        Self::new(kind, Type::VOID, args)
    }

    pub(crate) fn assign(place: Expr, value: Expr) -> Self {
        Self::new(Kind::Assign, place.ty, [place, value])
    }

    pub(crate) fn cast(self, ty: Type) -> Self {
        Self::new(Kind::Cast(Overflow::Wraps), ty, [self])
    }

    /// Moves this out, and leaves a null.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::null())
    }

    /// Makes this node its own operand.
    pub(crate) fn become_operand(&mut self, index: usize) {
        *self = self.args[index].take();
    }

    pub(crate) fn as_int(&self) -> Option<i64> {
        if let Kind::Int(value) = self.kind { Some(value) } else { None }
    }

    pub(crate) fn as_var(&self) -> Option<Var> {
        if let Kind::Var(var) = self.kind { Some(var) } else { None }
    }

    pub(crate) fn is_var(&self, var: Var) -> bool {
        self.as_var() == Some(var)
    }

    /// The variable that this is, or is the address of.
    pub(crate) fn as_var_or_address(&self) -> Option<Var> {
        if matches!(self.kind, Kind::Address) { self.args[0].as_var() } else { self.as_var() }
    }

    /// The variable and the value of `variable = value`.
    pub(crate) fn as_store(&self) -> Option<(Var, &Expr)> {
        match (&self.kind, &self.args[..]) {
            (Kind::Assign, [place, value]) => Some((place.as_var()?, value)),
            _ => None,
        }
    }

    /// The operand of `x != null`, or for `Comparison::Equal` that of `x == null`.
    pub(crate) fn as_null_test(&self, wanted: Comparison) -> Option<&Expr> {
        match (&self.kind, &self.args[..]) {
            (&Kind::Compare(comparison, _), [value, Expr { kind: Kind::Null, .. }])
                if comparison == wanted =>
            {
                Some(value)
            }
            _ => None,
        }
    }

    /// This, less any boxing.
    pub(crate) fn unboxed(&self) -> &Expr {
        if matches!(self.kind, Kind::Box(_)) { &self.args[0] } else { self }
    }

    /// The variable that the node itself names.
    pub(crate) fn variable(&self) -> Option<Var> {
        use Kind::*;
        match self.kind {
            Var(var) | Declare(var) | Match(var) | CallLocal(var, _) => Some(var),
            _ => None,
        }
    }

    pub(crate) fn is_constant(&self) -> bool {
        matches!(
            self.kind,
            Kind::Int(_) | Kind::Float(_) | Kind::Text(_) | Kind::Null | Kind::Default
        )
    }

    /// Whether all its bits are zero.
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self.kind, Kind::Int(0) | Kind::Float(0) | Kind::Null | Kind::Default)
    }

    /// Whether it is storage, which has an address.
    pub(crate) fn is_place(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Var(_) | Declare(_) | Field(_) | Element | Deref | Subject)
    }

    /// Whether its first operand is a place that is not simply read.
    pub(crate) fn takes_place(&self) -> bool {
        matches!(self.kind, Kind::Assign | Kind::Update(_) | Kind::Address)
    }

    /// Whether control never passes from it to the next statement.
    pub(crate) fn diverges(&self) -> bool {
        matches!(self.kind, Kind::Return | Kind::Throw | Kind::YieldBreak)
    }

    /// Calls `visit` on every node, parents first, in the bodies of lambdas too.
    pub(crate) fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Expr)) {
        visit(self);
        if let Kind::Lambda(function) = &self.kind {
            super::walk_exprs(&function.body, visit);
        }
        for arg in &self.args {
            arg.walk(visit);
        }
    }

    /// Calls `visit` on every node, operands first, in the bodies of lambdas too.
    pub(crate) fn rewrite(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        if let Kind::Lambda(function) = &mut self.kind {
            super::rewrite_exprs(&mut function.body, visit);
        }
        for arg in &mut self.args {
            arg.rewrite(visit);
        }
        visit(self);
    }

    pub(crate) fn any(&self, is_wanted: impl Fn(&Expr) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |node| is_found = is_found || is_wanted(node));
        is_found
    }

    pub(crate) fn mentions(&self, var: Var) -> bool {
        self.any(|node| node.variable() == Some(var))
    }

    /// Whether it nests so deeply that a temporary should hold it. Some passes look down through
    /// the operands of every node, and C# compilers too refuse very deep expressions.
    pub(crate) fn is_too_deep(&self) -> bool {
        const DEEPEST: usize = 200;
        self.is_deeper_than(DEEPEST)
    }

    fn is_deeper_than(&self, depth: usize) -> bool {
        depth == 0 || self.args.iter().any(|arg| arg.is_deeper_than(depth - 1))
    }

    /// How many nodes name a variable.
    pub(crate) fn count_mentions(&self, var: Var) -> u32 {
        let mut count = 0;
        self.walk(&mut |node| count += u32::from(node.variable() == Some(var)));
        count
    }

    /// How many nodes it has.
    pub(crate) fn size(&self) -> usize {
        let mut count = 0;
        self.walk(&mut |_| count += 1);
        count
    }
}
