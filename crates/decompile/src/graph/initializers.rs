//! Object and collection initialisers, and `with`.

use ilkit_metadata::flags::FieldFlags;
use ilkit_types::Type;

use super::Body;
use crate::context::Context;
use crate::ir::*;
use crate::typing::is_plain_receiver;

/// Each assignment is compared with all before it, so those past this many stay statements.
const MOST_ASSIGNED: usize = 1000;

/// `t = new C(); t.X = x;` becomes `t = new C { X = x };`.
pub(super) fn add_entry(body: &mut Body, done: &mut Vec<Expr>, next: &mut Expr) -> Option<()> {
    let cx = body.cx;
    let (var, made) = done.last()?.as_store()?;
    let is_assignment = next.kind == Kind::Assign;
    let member = if is_assignment { &next.args[0] } else { &*next };
    if member.args.first()?.as_var_or_address() != Some(var) || made.ty != body.variables[var].ty {
        return None;
    }
    let needs_initializer = needs_initializer(cx, member, is_assignment, made.ty)?;
    // A handler could see a local that is half made.
    let is_unseen = body.is_stack(var)
        || body.graph.regions.is_empty()
            && cx.is_value_type(made.ty)
            && body.is_single(var)
            && (made.kind != Kind::Default || body.usage[var].loads == 1);

    if !(is_unseen || needs_initializer)
        || next.count_mentions(var) != 1
        || cx.is_closure(made.ty)
        || !is_plain_receiver(cx, body.within, member)
    {
        return None;
    }
    let kind = match made.kind {
        Kind::Initialize | Kind::With => {
            let repeats = |entry: &Expr| {
                is_assignment && entry.args[0].args.len() == 1 && entry.args[0].kind == member.kind
            };
            let clashes =
                |entry: &Expr| (entry.kind == Kind::Assign) != is_assignment || repeats(entry);
            let entries = &made.args[1..];
            let fits = match is_assignment {
                true => {
                    (needs_initializer || entries.len() < MOST_ASSIGNED)
                        && !entries.iter().any(clashes)
                }
                false => !entries.last().is_some_and(clashes),
            };
            fits.then_some(None)?
        }
        Kind::New(_) if !cx.is_anonymous(made.ty) && !cx.is_system(made.ty, "Nullable`1") => {
            Some(Kind::Initialize)
        }
        Kind::Default
            if cx.is_value_type(made.ty) && cx.find_method(made.ty, ".ctor", &[]).is_none() =>
        {
            Some(Kind::Initialize)
        }
        _ if is_assignment
            && (needs_initializer && cx.is_value_type(made.ty) || cloned(cx, made).is_some()) =>
        {
            Some(Kind::With)
        }
        _ => return None,
    };

    let member = if is_assignment { &mut next.args[0] } else { &mut *next };
    body.usage[var].drop_read();
    member.args[0] = Expr::leaf(Kind::Subject, member.args[0].ty);
    let mut store = done.pop()?;
    let made = &mut store.args[1];
    if let Some(kind) = kind {
        *made = Expr::new(kind, made.ty, [made.take()]);
    }
    made.args.push(next.take());
    *next = store;
    Some(())
}

/// Whether only an initialiser can set a member; none if no initialiser can.
fn needs_initializer(
    cx: &Context,
    member: &Expr,
    is_assignment: bool,
    owner: Type,
) -> Option<bool> {
    match member.kind {
        Kind::Property(setter) if is_assignment => Some(cx.is_init_accessor(setter.method)),
        Kind::Field(field) if is_assignment => {
            (!cx.field(field).flags.contains(FieldFlags::INIT_ONLY)).then_some(false)
        }
        Kind::Call(add)
            if !is_assignment && cx.is_named(add.method, "Add") && is_collection(cx, owner) =>
        {
            let signature = cx.signature(add.method);
            let is_by_value = signature.parameters.iter().all(|&it| cx.referent(it).is_none());
            let is_plain = signature.has_this && signature.generic_arity == 0 && is_by_value;
            (is_plain && member.args.len() > 1).then_some(false)
        }
        _ => None,
    }
}

fn is_collection(cx: &Context, ty: Type) -> bool {
    cx.interfaces(ty).iter().any(|&interface| cx.is_system(interface, "IEnumerable"))
}

/// The call that copies a record.
fn cloned<'e>(cx: &Context, made: &'e Expr) -> Option<&'e Expr> {
    cx.receiver_of(if let Kind::Cast(_) = made.kind { &made.args[0] } else { made }, "<Clone>$")
}
