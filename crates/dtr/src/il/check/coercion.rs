//! Dereferences, and the conversions that Rust makes unasked.

use super::Checker;
use crate::Result;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::Expr;

/// As rustc's `recursion_limit` does, this stops a `Deref` that leads back to itself.
const MOST_DEREFERENCES: usize = 32;

impl Checker<'_> {
    pub(super) fn coerced(&mut self, expr: &Expr, target: &Ty) -> Result<Node> {
        let node = self.expression(expr, Some(target))?;
        self.coerce(node, target)
    }

    /// As [`Self::coerced`], but a `&mut dyn` may be made, which lasts as long as the call.
    pub(super) fn argument_for(&mut self, expr: &Expr, parameter: &Ty) -> Result<Node> {
        let node = self.expression(expr, Some(parameter))?;
        let target = self.program.inference.shallow(parameter);
        if target.is(Head::RefMut)
            && let found = self.known(&node.ty)?
            && found.is(Head::RefMut)
            && !self.program.inference.unify(&target, &found)
            && let Some(erased) = self.erased_part(&found, &target)
        {
            let span = node.span;
            self.program.require_erasable(&found.arguments()[0], &erased, &mut self.goals);
            let place = node.then(Op::Dereference, found.arguments()[0].clone());
            let object =
                self.call_standard("lend", vec![place.borrowed_mut().borrowed_mut()], span)?;
            self.program.unify(&erased, &object.ty, span)?;
            return Ok(object.borrowed_mut());
        }
        self.coerce(node, &target)
    }

    /// A node of type `!` keeps that type.
    pub(super) fn coerce(&mut self, node: Node, target: &Ty) -> Result<Node> {
        let target = self.program.inference.shallow(target);
        let found = if target.referent().is_some() {
            let found = self.known(&node.ty)?;
            found.referent().map(|referent| self.known(referent)).transpose()?;
            found
        } else {
            self.program.inference.shallow(&node.ty)
        };
        if found.is(Head::Never) || self.program.inference.unify(&target, &found) {
            return Ok(node);
        }
        if let Some(erased) = self.erased_part(&found, &target) {
            return self.erase(node, &erased, &target);
        }
        let mismatch = self.program.mismatch(&target, &found, node.span);
        let Some(wanted) =
            target.referent().filter(|_| found.is(Head::RefMut) || found.head() == target.head())
        else {
            return Err(mismatch.into());
        };
        let mut place = node;
        for _ in 0..MOST_DEREFERENCES {
            let Some(inner) = self.dereference(place)? else { break };
            if self.program.inference.unify(wanted, &inner.ty) {
                return Ok(if target.is(Head::Ref) {
                    inner.borrowed()
                } else {
                    inner.borrowed_mut()
                });
            }
            place = inner;
        }
        Err(mismatch.into())
    }

    /// The `dyn` or function pointer that `target` is or points to, where `found` has a real type.
    fn erased_part(&self, found: &Ty, target: &Ty) -> Option<Ty> {
        let is_erased = |ty: &Ty| ty.head().is_some_and(Head::is_erased);
        if is_erased(target) {
            return (!is_erased(found)).then(|| target.clone());
        }
        let are_pointers = (found.referent().is_some() && target.referent().is_some())
            || (found.head() == target.head() && self.program.is_owner(target));
        let [real, erased] = [found, target]
            .map(|it| it.arguments().first().map(|it| self.program.inference.shallow(it)));
        erased.filter(|it| {
            are_pointers
                && is_erased(it)
                && !real.is_some_and(|real| is_erased(&real) || self.program.is_owner(&real))
        })
    }

    fn erase(&mut self, node: Node, erased: &Ty, target: &Ty) -> Result<Node> {
        let span = node.span;
        if target.is(Head::RefMut) {
            return Err(unsupported("making a `&mut dyn` other than for an argument", span).into());
        }
        let real =
            if target == erased { node } else { self.dereference(node)?.expect("it is a pointer") };
        self.program.require_erasable(&real.ty, erased, &mut self.goals);
        let object = self.call_standard("erase", vec![real], span)?;
        self.program.unify(erased, &object.ty, span)?;
        match target.head() {
            Some(Head::Ref) => Ok(object.borrowed()),
            Some(Head::Declared(_)) => self.owned(object, target),
            _ => Ok(object),
        }
    }

    /// `value` in a new `Box` or `Rc`, as `owner` is.
    fn owned(&mut self, value: Node, owner: &Ty) -> Result<Node> {
        let is_box = owner.is(Head::Declared(self.program.declarations.standard("Box")));
        let span = value.span;
        self.call_standard(if is_box { "Box::new" } else { "Rc::new" }, vec![value], span)
    }

    /// `*node`, if it points to anything.
    pub(super) fn dereference(&mut self, node: Node) -> Result<Option<Node>> {
        let ty = self.known(&node.ty)?;
        if let Some(referent) = ty.referent() {
            return Ok(Some(node.then(Op::Dereference, referent.clone())));
        }
        let interface = self.program.declarations.standard("Deref");
        let may_point = matches!(ty.head(), Some(Head::Declared(_) | Head::Array));
        if !may_point
            || !self.program.may_implement(interface, std::slice::from_ref(&ty), node.span)?
        {
            return Ok(None);
        }
        let target = self.program.project(interface, vec![ty], "Target", &mut self.goals);
        let target = self.known(&target)?;
        Ok(Some(node.then(Op::Overloaded, target)))
    }

    /// Dereferences `node` until `probe` finds something in its type.
    pub(super) fn dereference_until<T>(
        &mut self,
        mut node: Node,
        mut probe: impl FnMut(&mut Self, &Ty) -> Result<Option<T>>,
    ) -> Result<Option<(Node, T)>> {
        for _ in 0..MOST_DEREFERENCES {
            let ty = self.structure(&node)?;
            if let Some(found) = probe(self, &ty)? {
                return Ok(Some((node, found)));
            }
            let Some(inner) = self.dereference(node)? else { break };
            node = inner;
        }
        Ok(None)
    }
}
