//! Evaluates a node, or branches on it.

use super::layout::is_void;
use super::method::{Label, MethodWriter};
use crate::Result;
use crate::il::typed::{LabelId, Node, Op};
use crate::il::types::Head;
use crate::model::{Connective, UnaryOp};

/// The end of a labelled node.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    label: Label,
    /// How many values were waiting on the stack at its start.
    held: usize,
    is_wanted: bool,
}

impl MethodWriter<'_, '_> {
    pub(super) fn value(&mut self, node: &Node) -> Result<()> {
        self.evaluate(node, true)
    }

    /// Leaves the value on the stack if it `is_wanted`.
    pub(super) fn evaluate(&mut self, node: &Node, is_wanted: bool) -> Result<()> {
        self.within(node.span, |writer| writer.evaluate_here(node, is_wanted))
    }

    fn evaluate_here(&mut self, node: &Node, is_wanted: bool) -> Result<()> {
        let children = &node.children[..];
        let has_pushed = match &node.op {
            Op::Sequence => {
                let mut remaining = (1..=children.len()).rev().zip(children);
                return remaining
                    .try_for_each(|(count, child)| self.evaluate(child, is_wanted && count == 1));
            }
            &Op::Statement(first_local) => {
                let mark = self.slots.mark();
                self.evaluate(&children[0], false)?;
                self.slots.release_since(mark, first_local);
                false
            }
            Op::If => return self.choice(node, is_wanted),
            Op::Labelled(id) => {
                let label = self.label();
                self.exits.insert(*id, Exit { label, held: self.held, is_wanted });
                self.evaluate(&children[0], is_wanted)?;
                self.place(label);
                return Ok(());
            }
            Op::Loop => {
                let head = self.head();
                self.evaluate(&children[0], false)?;
                self.jump("br", head);
                return Ok(());
            }
            Op::Break(id) => return self.leave(*id, &children[0]),
            Op::Return => {
                self.carry(&children[0], !is_void(&children[0].ty), 0)?;
                self.end("ret");
                return Ok(());
            }
            Op::Unmatched => {
                self.mark(node.span, None);
                self.end("call void 'panic_unmatched'(); ldnull; throw");
                return Ok(());
            }
            Op::Assign(operator) => {
                self.assign(&children[0], *operator, &children[1], node.span).map(|()| false)?
            }
            Op::Call(_) | Op::CallClosure => self.any_call(node)?,
            Op::Construct { .. } if node.ty.is_unit() => false,
            _ => self.push(node).map(|()| true)?,
        };
        if node.ty.is(Head::Never) {
            self.end("ldnull; throw");
        } else if has_pushed != is_wanted {
            self.line(if has_pushed { "pop" } else { "ldc.i4.0" });
        }
        Ok(())
    }

    /// A node that always has a value.
    fn push(&mut self, node: &Node) -> Result<()> {
        let (children, span) = (&node.children[..], node.span);
        match &node.op {
            &Op::Integer { magnitude, is_negative } => {
                self.integer(magnitude, is_negative, &node.ty, span)
            }
            Op::Float(digits) => self.float(digits, &node.ty, span),
            Op::Text(text) => self.text(text, &node.ty, span),
            Op::Borrow => self.peek(&children[0]),
            Op::BorrowMut => self.borrow_mut(&children[0]),
            Op::Construct { variant, fields } => {
                self.construct(node, *variant, fields.iter().copied().zip(children))
            }
            Op::Closure(number) => self.closure(node, *number),
            Op::Array => self.array(node),
            Op::Unary(operator) => self.unary(*operator, &children[0], span),
            Op::Binary(operator) if !operator.is_comparison() => {
                self.binary(*operator, &children[0], &children[1], span)
            }
            Op::Cast => self.cast(&children[0], &node.ty, span),
            Op::Successor => self.successor(&children[0]),
            Op::Binary(_) | Op::Logical(_) | Op::IsVariant(_) => {
                let [yes, no] = [true, false].map(|value| Node::boolean(value, span));
                self.choose(node, &yes, &no, true)
            }
            _ => self.peek(node).and_then(|()| self.unshare(&node.ty, span)),
        }
    }

    fn choice(&mut self, node: &Node, is_wanted: bool) -> Result<()> {
        let [condition, then, otherwise] = &node.children[..] else {
            unreachable!("an `if` has three parts")
        };
        let is_nothing = |node: &Node| matches!(node.op, Op::Construct { .. }) && node.ty.is_unit();
        for (when, taken, other) in [(true, then, otherwise), (false, otherwise, then)] {
            if let Op::Break(id) = taken.op
                && let Exit { label, held, is_wanted: false } = self.exits[&id]
                && held == self.held
                && is_nothing(&taken.children[0])
            {
                self.branch(condition, when, label)?;
                return self.evaluate(other, is_wanted);
            }
        }
        self.choose(condition, then, otherwise, is_wanted)
    }

    fn choose(
        &mut self,
        condition: &Node,
        then: &Node,
        otherwise: &Node,
        is_wanted: bool,
    ) -> Result<()> {
        let (fails, end) = (self.label(), self.label());
        self.branch(condition, false, fails)?;
        self.evaluate(then, is_wanted)?;
        if is_wanted
            || !matches!(otherwise.op, Op::Construct { .. })
            || !otherwise.children.is_empty()
        {
            self.jump("br", end);
        }
        self.place(fails);
        self.evaluate(otherwise, is_wanted)?;
        self.place(end);
        Ok(())
    }

    /// Jumps to `label` if `condition` is `when`.
    fn branch(&mut self, condition: &Node, when: bool, label: Label) -> Result<()> {
        match (&condition.op, &condition.children[..]) {
            (&Op::Integer { magnitude, .. }, _) if (magnitude != 0) == when => {
                self.jump("br", label)
            }
            (Op::Integer { .. }, _) => {}
            (Op::Unary(UnaryOp::Not), [inner]) => self.branch(inner, !when, label)?,
            (Op::Sequence, [effects @ .., last]) => {
                effects.iter().try_for_each(|effect| self.evaluate(effect, false))?;
                self.branch(last, when, label)?;
            }
            (&Op::Logical(connective), [left, right]) => {
                let deciding = connective == Connective::Or;
                let decided = if deciding == when { label } else { self.label() };
                self.branch(left, deciding, decided)?;
                self.branch(right, when, label)?;
                if decided != label {
                    self.place(decided);
                }
            }
            (&Op::Binary(operator), [left, right]) if operator.is_comparison() => {
                let instruction = self.compare(operator, left, right, when, condition.span)?;
                self.jump(&instruction, label);
            }
            (&Op::IsVariant(variant), [subject]) => {
                let layout = self.load_tag(subject)?;
                self.line(format_args!("ldc.i8 {}", layout.variants[variant].tag));
                self.jump(if when { "beq" } else { "bne.un" }, label);
            }
            _ => {
                self.value(condition)?;
                self.jump(if when { "brtrue" } else { "brfalse" }, label);
            }
        }
        Ok(())
    }

    fn leave(&mut self, id: LabelId, value: &Node) -> Result<()> {
        let Exit { label, held, is_wanted } = self.exits[&id];
        self.carry(value, is_wanted, held)?;
        self.jump("br", label);
        Ok(())
    }

    /// Evaluates `value`, and discards what is waiting under it but for `kept` values.
    fn carry(&mut self, value: &Node, is_wanted: bool, kept: usize) -> Result<()> {
        self.evaluate(value, is_wanted)?;
        let saved = (is_wanted && self.held > kept)
            .then(|| self.spill(&value.ty, value.span))
            .transpose()?;
        (kept..self.held).for_each(|_| self.line("pop"));
        if let Some(slot) = saved {
            self.line(slot.load());
        }
        Ok(())
    }
}
