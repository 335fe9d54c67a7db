//! Finds out whether a method's tail calls can lead back to it.
//!
//! C# keeps the frame that `tail.` and `jmp` give up. Off a cycle that costs a few frames, which no
//! program can rely on having. On one, it is the difference between running and overflowing.

use ilkit_metadata::flags::{MethodFlags, MethodImplFlags, TypeFlags};
use ilkit_metadata::{CallingConvention, Operand, Operation, Prefix};
use ilkit_types::{Member, Method, TypeKind};

use crate::context::Context;

/// How many methods are followed from one. Each on a cycle gets the code of all the others.
const MOST_FOLLOWED: usize = 64;

/// Where the tail calls of a method lead.
#[derive(Default)]
pub(super) struct Recursion {
    /// The methods that it reaches and that reach it, itself first. Empty if there are none.
    pub(super) cycle: Vec<Method>,
    /// Whether there may be other ways back, as through a virtual method or a pointer.
    pub(super) is_open: bool,
}

/// A method that is reached by tail calls.
struct Reached {
    method: Method,
    /// The positions of those that call it.
    callers: Vec<usize>,
    /// Whether it makes a tail call whose target is not known.
    is_open: bool,
}

pub(super) fn find_recursion(cx: &Context, root: Method) -> Recursion {
    // Only a constructor can call a constructor.
    if cx.method_name(root).starts_with('.') {
        return Recursion::default();
    }
    let Some(reached) = follow(cx, root) else {
        return Recursion { cycle: Vec::new(), is_open: true };
    };
    let mut leads_back = vec![false; reached.len()];
    let mut waiting = reached[0].callers.clone();
    while let Some(position) = waiting.pop() {
        if !std::mem::replace(&mut leads_back[position], true) {
            waiting.extend(&reached[position].callers);
        }
    }
    let mut recursion = Recursion { cycle: Vec::new(), is_open: reached[0].is_open };
    for (Reached { method, is_open, .. }, is_on_cycle) in reached.into_iter().zip(leads_back) {
        if is_on_cycle {
            recursion.cycle.push(method);
        }
        // Any other method of this assembly looks after its own calls.
        recursion.is_open |= is_open && (is_on_cycle || cx.own_row(method).is_none());
    }
    recursion
}

/// All that tail calls reach from `root`, which is first. None if that is too much to follow, or
/// includes `root` with other type arguments.
fn follow(cx: &Context, root: Method) -> Option<Vec<Reached>> {
    let mut reached = vec![Reached { method: root, callers: Vec::new(), is_open: false }];
    let mut caller = 0;
    while let Some(&Reached { method, .. }) = reached.get(caller) {
        for callee in tail_callees(cx, method) {
            let Some(callee) = callee else {
                reached[caller].is_open = true;
                continue;
            };
            if let Some(known) = reached.iter_mut().find(|it| is_same(cx, callee, it.method)) {
                known.callers.push(caller);
            } else if reached.len() == MOST_FOLLOWED
                || cx.method(callee).origin == cx.method(root).origin
            {
                return None;
            } else {
                reached.push(Reached { method: callee, callers: vec![caller], is_open: false });
            }
        }
        caller += 1;
    }
    Some(reached)
}

/// Whether a call names a method, which if generic may be as its own code sees it.
pub(super) fn is_same(cx: &Context, callee: Method, method: Method) -> bool {
    let is_inherited = |(&ty, index)| *cx.kind(ty) == TypeKind::MethodParameter(index);
    callee == method
        || cx.method(callee).arguments.iter().zip(0..).all(is_inherited)
            && cx.instantiate_method(callee, &[]) == method
}

/// The target of each tail call, or None where only running the program can tell.
fn tail_callees(cx: &Context, method: Method) -> Vec<Option<Method>> {
    let mut callees = Vec::new();
    let Ok(Some(body)) = cx.body(method) else { return callees };
    // Such a method keeps its frame, to release the lock (ECMA-335 III.2.4).
    if cx.method(method).impl_flags.contains(MethodImplFlags::SYNCHRONIZED) {
        return callees;
    }
    let (mut is_tail, mut is_constrained) = (false, false);
    for instruction in body.instructions().map_while(Result::ok) {
        let named = |token| cx.resolve_method(method, token).ok();
        match instruction.operation() {
            Operation::Prefix(prefix) => {
                is_tail |= prefix == Prefix::Tail;
                is_constrained |= matches!(prefix, Prefix::Constrained(_));
                continue;
            }
            Operation::Jump(token) => callees.push(named(token)),
            _ if !is_tail => {}
            Operation::Call(token) | Operation::CallVirtual(token) if !is_constrained => {
                let is_virtual = instruction.operation() == Operation::CallVirtual(token);
                callees.push(named(token).filter(|&it| is_only_target(cx, it, is_virtual)));
            }
            _ => callees.push(None),
        }
        (is_tail, is_constrained) = (false, false);
    }
    callees
}

/// Whether a call can only go to the method that it names.
pub(super) fn is_only_target(cx: &Context, method: Method, is_virtual: bool) -> bool {
    let info = cx.method(method);
    let can_be_overridden =
        info.is_virtual() && !info.flags.contains(MethodFlags::FINAL) && !cx.is_sealed(info.owner);
    !(is_virtual && can_be_overridden || cx.is_delegate(info.owner))
}

/// Whether the code of `method` would mean the same inside `host`.
pub(super) fn can_move_into(cx: &Context, method: Method, host: Method) -> bool {
    let (owner, from) = (cx.method(method).owner, cx.method(host).owner);
    let signature = cx.signature(method);
    if cx.own_row(method).is_none()
        || signature.returns != cx.signature(host).returns
        || signature.convention == CallingConvention::VARARG
    {
        return false;
    }
    if owner == from {
        return true;
    }
    let initializes_on_call = cx.declares(owner, ".cctor")
        && !cx.type_flags(owner).contains(TypeFlags::BEFORE_FIELD_INIT);
    let is_visible = |operand| match operand {
        Operand::Token(token) => match cx.resolve(method, token) {
            Ok(Member::Type(ty)) => cx.can_see_type(from, ty),
            Ok(Member::Method(method)) => cx.can_see_method(from, method),
            Ok(Member::Field(field)) => cx.can_see_field(from, field),
            // A string or a signature.
            Err(_) => true,
        },
        _ => true,
    };
    let Ok(Some(body)) = cx.body(method) else { return false };
    !initializes_on_call
        && cx.can_see_type(from, owner)
        && body.instructions().map_while(Result::ok).all(|it| is_visible(it.operand()))
}
