//! Reading, borrowing and assigning places.

use std::rc::Rc;

use ilkit_diagnostic::{Diagnostic, Span};

use super::layout::{Layout, unshared};
use super::method::MethodWriter;
use super::slots::Slot;
use crate::Result;
use crate::il::declarations::Kind;
use crate::il::typed::{Callee, Local, LocalId, Node, Op};
use crate::il::types::{Head, Ty};
use crate::model::BinaryOp;

fn is_unsized(ty: &Ty) -> bool {
    ty.head().is_some_and(Head::is_unsized)
}

impl MethodWriter<'_, '_> {
    /// Pushes the value of `node`, sharing any arrays that it owns. That is also a `&` to it.
    pub(super) fn peek(&mut self, node: &Node) -> Result<()> {
        let (children, span) = (&node.children[..], node.span);
        match &node.op {
            Op::Local(local) => match self.captured.get(local).cloned() {
                Some(place) => self.peek(&place)?,
                None => self.on_local(*local, Slot::load, span)?,
            },
            Op::Global(callee) => match self.emitter.program.evaluate(node, span)? {
                Some(value) => self.integer(value.unsigned_abs(), value < 0, &node.ty, span)?,
                None => self.on_global("ldsfld", callee, &node.ty, span)?,
            },
            Op::Field { .. } => {
                self.container(&children[0])?;
                self.on_field("ldfld", node)?;
            }
            Op::Dereference => {
                self.value(&children[0])?;
                if children[0].ty.is(Head::RefMut) && !is_unsized(&node.ty) {
                    self.through_pointer("ld", &node.ty, span)?;
                }
            }
            Op::Overloaded => {
                self.peek(&children[0])?;
                self.overloaded(node, ["Deref", "deref"], ["Index", "index"])?;
            }
            _ => self.value(node)?,
        }
        Ok(())
    }

    /// Pushes what `ldfld` needs of `node`: a pointer to it if that is to be had, else its value.
    fn container(&mut self, node: &Node) -> Result<()> {
        match (&node.op, &node.children[..]) {
            (Op::Dereference, [shared]) if shared.ty.is(Head::Ref) => self.container(shared),
            _ if self.is_addressable(node) => self.address(node),
            _ => self.peek(node),
        }
    }

    fn is_addressable(&self, node: &Node) -> bool {
        match (&node.op, &node.children[..]) {
            (Op::Local(local), _) => {
                self.captured.get(local).is_none_or(|place| self.is_addressable(place))
            }
            (Op::Field { .. }, [base]) => self.is_addressable(base),
            (Op::Dereference, [reference]) => reference.ty.is(Head::RefMut),
            _ => false,
        }
    }

    fn on_local(&mut self, local: LocalId, access: fn(&Slot) -> String, span: Span) -> Result<()> {
        let slot = self.slot(local, span)?;
        self.line(access(&slot));
        Ok(())
    }

    /// Writes an instruction whose operand is the field that `node` names.
    fn on_field(&mut self, instruction: &str, node: &Node) -> Result<()> {
        let Op::Field { variant, index } = node.op else { unreachable!("the node is a field") };
        let layout = self.layout(&node.children[0].ty, node.span)?;
        let field = &layout.variants[variant].fields[index];
        self.line(format_args!("{instruction} {}", field.reference));
        Ok(())
    }

    pub(super) fn load_tag(&mut self, subject: &Node) -> Result<Rc<Layout>> {
        let layout = self.layout(&subject.ty, subject.span)?;
        self.container(subject)?;
        self.line(format_args!("ldfld {}", layout.tag()));
        Ok(layout)
    }

    /// Loads (`ld`) or stores (`st`) a `ty` where a pointer leads.
    fn through_pointer(&mut self, verb: &str, ty: &Ty, span: Span) -> Result<()> {
        let layout = self.layout(ty, span)?;
        if layout.il.ends_with('&') {
            // No instruction takes a pointer to a pointer, but one takes a pointer to what holds it.
            let holder = self.layout(&Head::Tuple.of([ty.clone()]), span)?;
            self.line(format_args!("{verb}fld {}", holder.variants[0].fields[0].reference));
        } else {
            self.line(format_args!("{verb}obj {}", layout.il));
        }
        Ok(())
    }

    /// Calls the trait method for `node`, whose base has been pushed.
    fn overloaded(&mut self, node: &Node, pointing: [&str; 2], indexing: [&str; 2]) -> Result<()> {
        let types = node.children.iter().map(|child| child.ty.clone()).collect();
        let [interface, method] = if node.children.len() == 1 { pointing } else { indexing };
        self.holding(1, |this| node.children[1..].iter().try_for_each(|index| this.value(index)))?;
        self.call_member(interface, method, types, node.span).map(drop)
    }

    /// Pushes a pointer through which `node` can be changed. A slice is its own pointer.
    fn address(&mut self, node: &Node) -> Result<()> {
        let (children, span) = (&node.children[..], node.span);
        match &node.op {
            op if is_unsized(&node.ty) && !matches!(op, Op::Dereference | Op::Overloaded) => {
                return Err(self.lacks_size(node).into());
            }
            Op::Local(local) => match self.captured.get(local).cloned() {
                Some(place) => self.address(&place)?,
                None => self.on_local(*local, Slot::address, span)?,
            },
            Op::Global(callee)
                if self.emitter.program.declarations[callee.declaration].kind == Kind::Static =>
            {
                self.on_global("ldsflda", callee, &node.ty, span)?;
            }
            Op::Field { .. } => {
                self.address(&children[0])?;
                self.on_field("ldflda", node)?;
            }
            Op::Dereference if children[0].ty.is(Head::RefMut) => self.value(&children[0])?,
            Op::Dereference => {
                return Err(Diagnostic::error("this is behind a `&`, so it cannot be changed")
                    .at(span)
                    .into());
            }
            Op::Overloaded => {
                self.borrow_mut(&children[0])?;
                self.overloaded(node, ["DerefMut", "deref_mut"], ["IndexMut", "index_mut"])?;
            }
            _ => {
                self.value(node)?;
                let slot = self.spill(&node.ty, span)?;
                self.line(slot.address());
            }
        }
        Ok(())
    }

    fn lacks_size(&self, node: &Node) -> Diagnostic {
        let ty = self.emitter.program.show(&node.ty);
        Diagnostic::error(format!("a `{ty}` can only be held behind a reference")).at(node.span)
    }

    pub(super) fn borrow_mut(&mut self, node: &Node) -> Result<()> {
        self.address(node)?;
        if self.layout(&node.ty, node.span)?.is_stack_only && !matches!(node.op, Op::Dereference) {
            self.line("conv.u");
        }
        Ok(())
    }

    /// The value comes before the place, as in Rust. Only an overloaded `+=` has its place first.
    pub(super) fn assign(
        &mut self,
        place: &Node,
        operator: Option<BinaryOp>,
        value: &Node,
        span: Span,
    ) -> Result<()> {
        let is_scalar = |node: &Node| unshared(&node.ty).head().is_some_and(Head::is_scalar);
        if let Some(operator) = operator.filter(|_| !is_scalar(place) || !is_scalar(value)) {
            return self.assign_overloaded(place, operator, value, span);
        }
        if is_unsized(&place.ty) {
            return Err(self.lacks_size(place).into());
        }
        let slot = match place.op {
            Op::Local(local) if !self.captured.contains_key(&local) => {
                Some(self.slot(local, span)?)
            }
            _ => None,
        };
        let is_inert = matches!(value.op, Op::Integer { .. } | Op::Float(_))
            || (slot.is_some() && (operator.is_none() || !writes(value)));
        let stored;
        let value = if is_inert {
            value
        } else {
            stored = self.stored(value)?;
            &stored
        };
        let compute = |this: &mut Self| match operator {
            Some(operator) => this.apply(operator, &place.ty, value, span),
            None => this.value(value),
        };
        match (slot, &place.op) {
            (Some(slot), _) => {
                if operator.is_some() {
                    self.line(slot.load());
                }
                compute(self)?;
                self.line(slot.store());
            }
            (None, Op::Field { .. }) if operator.is_none() => {
                self.address(&place.children[0])?;
                self.holding(1, compute)?;
                self.on_field("stfld", place)?;
            }
            (None, _) => {
                self.address(place)?;
                if operator.is_some() {
                    self.line("dup");
                    self.through_pointer("ld", &place.ty, span)?;
                }
                self.holding(1, compute)?;
                self.through_pointer("st", &place.ty, span)?;
            }
        }
        Ok(())
    }

    fn assign_overloaded(
        &mut self,
        place: &Node,
        operator: BinaryOp,
        value: &Node,
        span: Span,
    ) -> Result<()> {
        self.borrow_mut(place)?;
        self.holding(1, |this| this.value(value))?;
        let (interface, method) = operator.overload();
        let interface = format!("{interface}Assign");
        let method = format!("{method}_assign");
        self.call_member(&interface, &method, vec![place.ty.clone(), value.ty.clone()], span)?;
        Ok(())
    }

    /// Evaluates `value`, and returns a node that gives it again without a copy.
    pub(super) fn stored(&mut self, value: &Node) -> Result<Node> {
        let locals = &mut self.emitter.program.locals;
        let (local, ty) = (locals.len(), value.ty.clone().shared());
        locals.push(Local { name: "value".to_owned(), ty: ty.clone() });
        self.value(value)?;
        self.on_local(local, Slot::store, value.span)?;
        Ok(Node::leaf(Op::Local(local), ty, value.span))
    }

    /// Makes sure that a constant or a static has been computed, and applies `instruction` to it.
    fn on_global(&mut self, instruction: &str, callee: &Callee, ty: &Ty, span: Span) -> Result<()> {
        let callee = self.emitter.program.select(callee, span)?;
        if !self.emitter.globals.contains_key(&callee) {
            let layout = self.layout(ty, span)?;
            let name = self.emitter.program.declarations[callee.declaration].name.clone();
            let fields = [
                self.emitter.static_field(&layout.il, &format!("{name} value")),
                self.emitter.static_field("bool", &format!("{name} is set")),
            ];
            self.emitter.globals.insert(callee.clone(), fields);
            self.emitter.on_heap.push((ty.clone(), span));
        }
        let ([field, is_set], ready) = (self.emitter.globals[&callee].clone(), self.label());
        self.line(format_args!("ldsfld {is_set}"));
        self.jump("brtrue", ready);
        self.value(&Node::leaf(Op::Call(callee), ty.clone(), span))?;
        self.lines(&format!("stsfld {field}; ldc.i4.1; stsfld {is_set}"));
        self.place(ready);
        self.line(format_args!("{instruction} {field}"));
        Ok(())
    }
}

/// Whether evaluating `node` may change a variable.
fn writes(node: &Node) -> bool {
    matches!(node.op, Op::Assign(_) | Op::BorrowMut | Op::Closure(_))
        || node.children.iter().any(writes)
}
