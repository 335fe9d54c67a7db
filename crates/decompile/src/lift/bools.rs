//! A `bool` is a byte to IL, and can hold any. C# converts as if it held only 0 or 1.
//!
//! Compilers never let it show, so their code is left alone. Where other code takes a `bool` for a
//! number, or a number for a `bool`, the byte is kept by `Unsafe.BitCast`.

use ilkit_metadata::{Comparison, Signedness};
use ilkit_types::Type;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::Context;
use crate::ir::*;

/// What is known of a value. Each allows what those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    ZeroOrOne,
    AnyBool,
    Anything,
}

/// The result of a comparison. That of a `bool` with zero has become the `bool` itself, and is
/// `!!b` until [`keep_bytes`] has seen it.
pub(super) fn zero_or_one(condition: Expr) -> Expr {
    let not = |operand| Expr::new(Kind::Not, Type::BOOL, [operand]);
    if is_comparison(&condition) { condition } else { not(not(condition)) }
}

fn is_marked(value: &Expr) -> bool {
    value.kind == Kind::Not && value.args[0].kind == Kind::Not
}

fn is_comparison(value: &Expr) -> bool {
    matches!(value.kind, Kind::Compare(..) | Kind::Not | Kind::Is(_))
}

/// Marks each place in a graph, fresh from `lift`, where the byte of a `bool` may matter.
pub(super) fn keep_bytes(cx: &Context, graph: &mut Graph, variables: &Variables, returns: Type) {
    let mut keeper =
        Keeper { cx, variables, returns, is_in_switch: false, temporaries: FxHashMap::default() };
    // In this order, every store to a temporary comes before its loads.
    let mut blocks: Vec<&mut Block> = graph.blocks.iter_mut().collect();
    blocks.sort_by_key(|block| block.offset);
    for block in blocks {
        keeper.is_in_switch = block.is_switch();
        block.statements.iter_mut().for_each(|statement| _ = keeper.expr(statement));
    }
}

struct Keeper<'k> {
    cx: &'k Context<'k>,
    variables: &'k Variables,
    returns: Type,
    is_in_switch: bool,
    /// By variable, for those that stand for the stack.
    temporaries: FxHashMap<Var, Holds>,
}

impl Keeper<'_> {
    fn expr(&mut self, node: &mut Expr) -> Holds {
        if node.args.is_empty() {
            return self.holds(node, &[]);
        }
        let operands: SmallVec<[Holds; 8]> = node.args.iter_mut().map(|it| self.expr(it)).collect();
        let mut holds = self.holds(node, &operands);
        for index in 0..operands.len() {
            if self.convert_operand(node, index, &operands)
                && is_bitwise(node)
                && node.ty == Type::BOOL
            {
                (node.ty, holds) = (Type::INT32, Holds::Anything);
            }
            if is_marked(&node.args[index]) {
                node.args[index] = node.args[index].args[0].args[0].take();
            }
        }
        if let Some(var) = self.temporary_in(node) {
            let known = self.temporaries.entry(var).or_insert(operands[1]);
            *known = operands[1].max(*known);
        }
        holds
    }

    /// The variable that a node assigns, if it stands for the stack.
    fn temporary_in(&self, node: &Expr) -> Option<Var> {
        node.as_store()
            .map(|(var, _)| var)
            .filter(|&var| self.variables[var].origin == Origin::Stack)
    }

    fn holds(&self, node: &Expr, operands: &[Holds]) -> Holds {
        match node.kind {
            Kind::Int(0 | 1) => Holds::ZeroOrOne,
            Kind::Var(var) if let Some(&known) = self.temporaries.get(&var) => known,
            _ if is_comparison(node) => Holds::ZeroOrOne,
            _ if is_bitwise(node) => operands[0].max(operands[1]),
            _ if node.ty == Type::BOOL => Holds::AnyBool,
            _ => Holds::Anything,
        }
    }

    /// The type that a node takes an operand for, unless C# has the same operation on `bool`s.
    fn wanted(&self, node: &Expr, index: usize, operands: &[Holds]) -> Option<Type> {
        match node.kind {
            Kind::Compare(..) | Kind::Binary(_) => {
                let is_logic = is_bitwise(node)
                    || matches!(
                        node.kind,
                        Kind::Compare(Comparison::Equal | Comparison::NotEqual, _)
                    );
                // C# takes `b == true` and `b & true` for `b`.
                let is_alike =
                    operands[1 - index] != Holds::Anything && node.args[1].kind != Kind::Int(1);
                (!is_logic || !is_alike).then_some(Type::INT32)
            }
            Kind::Negate
            | Kind::Complement
            | Kind::Convert(..)
            | Kind::Element
            | Kind::NewArray => Some(Type::INT32),
            Kind::Test if self.is_in_switch => Some(Type::INT32),
            // What a temporary holds is known where it is used.
            Kind::Assign if self.temporary_in(node).is_some() && node.ty == Type::BOOL => None,
            Kind::Assign if index == 1 => Some(node.args[0].ty),
            Kind::Return => Some(self.returns),
            Kind::Box(ty) | Kind::Helper(Helper::Write | Helper::WriteUnaligned, Some((ty, _))) => {
                Some(ty)
            }
            // Visual Basic gives 255 for the sign, which is only tested.
            Kind::New(_) if self.cx.is_system(node.ty, "Decimal") => None,
            Kind::New(method) => self.cx.signature(method).parameters.get(index).copied(),
            Kind::Call(target) | Kind::Property(target) => {
                let signature = self.cx.signature(target.method);
                signature.parameters.get(index.checked_sub(signature.has_this.into())?).copied()
            }
            _ => None,
        }
    }

    /// Tells whether it needed any.
    fn convert_operand(&self, node: &mut Expr, index: usize, operands: &[Holds]) -> bool {
        let is_primitive = node.args[index].ty.primitive().is_some();
        let Some(to) = is_primitive.then(|| self.wanted(node, index, operands)).flatten() else {
            return false;
        };
        let (value, holds) = (&mut node.args[index], operands[index]);
        let is_number = |ty| ty != Type::BOOL && self.cx.number(ty).is_some();
        *value = match (value.ty, to) {
            (Type::BOOL, Type::BOOL) if is_marked(value) => {
                let byte = bit_cast(value.args[0].args[0].take(), Type::BOOL, Type::UINT8);
                let kind = Kind::Compare(Comparison::NotEqual, Signedness::Signed);
                Expr::new(kind, Type::BOOL, [byte, Expr::int(0, Type::INT32)])
            }
            (Type::BOOL, _) if holds != Holds::ZeroOrOne && is_number(to) => {
                bit_cast(value.take(), Type::BOOL, Type::UINT8)
            }
            (from, Type::BOOL) if holds == Holds::Anything && is_number(from) => {
                bit_cast(value.take(), Type::UINT8, Type::BOOL)
            }
            _ => return false,
        };
        true
    }
}

fn is_bitwise(value: &Expr) -> bool {
    use Operator::{And, Or, Xor};
    matches!(value.kind, Kind::Binary(Arithmetic { operator: And | Or | Xor, .. }))
}

fn bit_cast(value: Expr, from: Type, to: Type) -> Expr {
    Expr::new(Kind::Helper(Helper::BitCast, Some((from, to))), to, [value])
}
