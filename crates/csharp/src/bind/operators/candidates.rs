//! The operators that might be meant: those of the language (ECMA-334 12.9 to 12.13), those that
//! types declare, and the lifted forms of both.

use smallvec::smallvec;

use crate::bind::operand::Operand;
use crate::bound::{BinaryOp, Dispatch, UnaryOp};
use crate::symbols::{Known, Method, MethodKind, Symbols, Type, Types};
use crate::typing;

#[derive(Clone, PartialEq)]
pub(super) struct Operator<'a> {
    pub params: Types<'a>,
    pub result: Type<'a>,
    pub how: How<'a>,
    /// Its parameters are the nullable forms of those that `how` works on.
    pub is_lifted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum How<'a> {
    /// On numbers or `bool`s, or the equality of strings.
    Primitive,
    /// On the values that underlie an enum.
    Enum,
    Concat,
    /// The comparison of references or pointers.
    Address,
    PointerArithmetic,
    Delegates,
    Method(Method<'a>, Dispatch<'a>),
}

const INTEGERS: [Known; 4] = [Known::Int32, Known::UInt32, Known::Int64, Known::UInt64];
const NATIVE_INTEGERS: [Known; 2] = [Known::IntPtr, Known::UIntPtr];
const FRACTIONS: [Known; 3] = [Known::Single, Known::Double, Known::Decimal];

impl<'a> Operator<'a> {
    fn new(how: How<'a>, params: &[Type<'a>], result: Type<'a>) -> Self {
        Self { params: params.into(), result, how, is_lifted: false }
    }

    /// One whose operands have one type, which is its result's too unless it compares them.
    fn alike(how: How<'a>, op: BinaryOp, ty: Type<'a>) -> Self {
        Self::new(
            how,
            &[ty, ty],
            if op.is_comparison() { ty.symbols().ty(Known::Boolean) } else { ty },
        )
    }

    fn lifted(&self, is_comparison: bool) -> Option<Self> {
        let can_lift =
            |ty: &Type<'a>| ty.is_value_type() && !ty.is_nullable() && !ty.is_ref_struct();
        self.params.iter().chain([&self.result]).all(can_lift).then(|| Self {
            params: self.params.iter().map(|ty| ty.nullable()).collect(),
            result: if is_comparison { self.result } else { self.result.nullable() },
            how: self.how,
            is_lifted: true,
        })
    }
}

fn with_lifted<'a>(
    mut operators: Vec<Operator<'a>>,
    operands: &[Operand<'a>],
    is_comparison: bool,
) -> Vec<Operator<'a>> {
    if operands.iter().any(|operand| operand.is_null() || operand.has_type(Type::is_nullable)) {
        let lifted: Vec<_> =
            operators.iter().filter_map(|operator| operator.lifted(is_comparison)).collect();
        operators.extend(lifted);
    }
    operators
}

/// The integer types that operators come in. The native ones count only where one is involved.
fn integers(operands: &[Operand<'_>]) -> Vec<Known> {
    let is_native = |ty: Type<'_>| {
        ty.without_nullable().known().is_some_and(|known| NATIVE_INTEGERS.contains(&known))
    };
    let has_native = operands.iter().any(|operand| operand.has_type(is_native));
    INTEGERS.iter().chain(NATIVE_INTEGERS.iter().filter(|_| has_native)).copied().collect()
}

/// The answer for most operators in any program, with no search.
pub(super) fn for_alike<'a>(
    op: BinaryOp,
    [left, right]: &[Operand<'a>; 2],
) -> Option<Operator<'a>> {
    let ty = left.ty.filter(|_| left.ty == right.ty)?;
    let has_it = match ty.known()? {
        Known::Int32 => true,
        Known::Int64 => !op.is_shift(),
        Known::Double => !op.is_shift() && !op.is_bitwise(),
        Known::Boolean => op.is_bitwise() || op.is_equality(),
        _ => false,
    };
    has_it.then(|| Operator::alike(How::Primitive, op, ty))
}

/// The operators of one name that a type has, those of each base class apart.
pub(super) fn declared<'a>(
    ty: Type<'a>,
    name: &str,
    operands: &[Operand<'a>],
    is_comparison: bool,
) -> Vec<Vec<Operator<'a>>> {
    let ty = ty.without_nullable();
    let operator = |method: Method<'a>| {
        let dispatch =
            if method.def.is_virtual() { Dispatch::Constrained(ty) } else { Dispatch::Normal };
        Operator::new(
            How::Method(method, dispatch),
            &method.param_types().collect::<Types<'a>>(),
            method.result(),
        )
    };
    let fits = |method: &Method<'a>| {
        let def = method.def;
        def.kind == MethodKind::Operator
            && def.is_static()
            && def.params().len() == operands.len()
            && (ty.is_param() || !def.is_virtual())
    };
    let level = |holder: Type<'a>| {
        with_lifted(
            holder.methods(name).filter(fits).map(operator).collect(),
            operands,
            is_comparison,
        )
    };
    typing::operator_holders(ty).into_iter().map(level).collect()
}

pub(super) fn predefined_unary<'a>(
    symbols: &'a Symbols<'a>,
    op: UnaryOp,
    operand: &Operand<'a>,
) -> Vec<Operator<'a>> {
    let mut types = integers(&[*operand]);
    match op {
        UnaryOp::Plus => types.extend(FRACTIONS),
        UnaryOp::Minus if operand.has_type(|ty| ty.without_nullable().is(Known::UInt64)) => {
            types.clear()
        }
        UnaryOp::Minus => {
            types =
                types.into_iter().filter(|known| !known.is_unsigned()).chain(FRACTIONS).collect()
        }
        UnaryOp::Not => types = vec![Known::Boolean],
        UnaryOp::Complement => {}
    }
    let enums = operand
        .ty
        .map(Type::without_nullable)
        .filter(|ty| ty.is_enum() && op == UnaryOp::Complement);
    let types = types.into_iter().map(|known| symbols.ty(known)).chain(enums);
    with_lifted(
        types.map(|ty| Operator::new(How::Primitive, &[ty], ty)).collect(),
        &[*operand],
        false,
    )
}

pub(super) fn predefined_binary<'a>(
    symbols: &'a Symbols<'a>,
    op: BinaryOp,
    operands: &[Operand<'a>; 2],
) -> Vec<Operator<'a>> {
    let mut operators = primitive_operators(symbols, op, operands);
    let mut own_types: Types<'a> =
        operands.iter().filter_map(|operand| Some(operand.ty?.without_nullable())).collect();
    own_types.dedup();
    for ty in own_types {
        if ty.is_enum() {
            operators.extend(enum_operators(op, ty));
        } else if ty.is_pointer() {
            operators.extend(pointer_operators(op, ty));
        } else if ty.is_delegate() && matches!(op, BinaryOp::Add | BinaryOp::Subtract) {
            operators.push(Operator::alike(How::Delegates, op, ty));
        }
    }
    let string = symbols.ty(Known::String);
    let object = symbols.ty(Known::Object);
    if op == BinaryOp::Add {
        let pairs = [[string, string], [string, object], [object, string]];
        operators.extend(pairs.map(|params| Operator::new(How::Concat, &params, string)));
    }
    if op.is_equality() && may_be_the_same_object(operands) {
        operators.push(Operator::alike(How::Address, op, object));
    }
    operators.dedup();
    with_lifted(operators, operands, op.is_comparison())
}

fn primitive_operators<'a>(
    symbols: &'a Symbols<'a>,
    op: BinaryOp,
    operands: &[Operand<'a>],
) -> Vec<Operator<'a>> {
    let mut types = integers(operands);
    if op.is_shift() {
        let shift = |ty| Operator::new(How::Primitive, &[ty, symbols.ty(Known::Int32)], ty);
        return types.into_iter().map(|known| shift(symbols.ty(known))).collect();
    }
    if op.is_bitwise() || op.is_equality() {
        types.push(Known::Boolean);
    }
    if !op.is_bitwise() {
        types.extend(FRACTIONS);
    }
    if op.is_equality() {
        types.push(Known::String);
    }
    types.into_iter().map(|known| Operator::alike(How::Primitive, op, symbols.ty(known))).collect()
}

fn enum_operators(op: BinaryOp, ty: Type<'_>) -> Vec<Operator<'_>> {
    let number = ty.underlying();
    let operator = |params: [_; 2], result| Operator::new(How::Enum, &params, result);
    match op {
        BinaryOp::Add => vec![operator([ty, number], ty), operator([number, ty], ty)],
        BinaryOp::Subtract => vec![operator([ty, ty], number), operator([ty, number], ty)],
        _ if op.is_comparison() || op.is_bitwise() => vec![Operator::alike(How::Enum, op, ty)],
        _ => Vec::new(),
    }
}

fn pointer_operators<'a>(op: BinaryOp, ty: Type<'a>) -> Vec<Operator<'a>> {
    let symbols = ty.symbols();
    let operator = |params: Types<'a>, result| Operator {
        params,
        result,
        how: How::PointerArithmetic,
        is_lifted: false,
    };
    let offsets = INTEGERS.iter().chain(&NATIVE_INTEGERS).map(|&known| symbols.ty(known));
    let mut operators: Vec<_> =
        offsets.clone().map(|offset| operator(smallvec![ty, offset], ty)).collect();
    match op {
        _ if op.is_comparison() => {
            return vec![Operator::alike(How::Address, op, symbols.ty(Known::Void).pointer())];
        }
        _ if ty.pointee().is_some_and(Type::is_void) => operators.clear(),
        BinaryOp::Add => {
            operators.extend(offsets.map(|offset| operator(smallvec![offset, ty], ty)))
        }
        BinaryOp::Subtract => operators.push(operator(smallvec![ty, ty], symbols.ty(Known::Int64))),
        _ => operators.clear(),
    }
    operators
}

fn may_be_the_same_object([left, right]: &[Operand<'_>; 2]) -> bool {
    let may_be_null =
        |operand: &Operand<'_>| operand.has_type(|ty| !ty.is_value_type() && !ty.is_pointer());
    match (left.ty, right.ty) {
        (Some(one), Some(other)) => {
            let is_related =
                one == other || typing::upcasts(one, other) || typing::downcasts(one, other);
            one.is_reference_type() && other.is_reference_type() && is_related
        }
        _ => left.is_null() && may_be_null(right) || right.is_null() && may_be_null(left),
    }
}
