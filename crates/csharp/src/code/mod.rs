//! A method's instructions: collected with labels and symbols, improved as Roslyn does, and encoded.

mod branches;
mod encode;
mod schedule;

use bumpalo::Bump;
pub(crate) use encode::Code;
use ilkit_diagnostic::Span;
use ilkit_metadata::Opcode;

use crate::Shape;
use crate::symbols::{Field, Method, Type, TypeDef};

/// What a token will name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Symbol<'a> {
    Type(Type<'a>),
    /// `List<>`
    Definition(&'a TypeDef<'a>),
    Method(Method<'a>),
    Field(Field<'a>),
    String(&'a [u16]),
    /// One that the runtime gives to an array of several dimensions.
    ArrayMethod(Type<'a>, ArrayMethod),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ArrayMethod {
    Constructor,
    Get,
    Set,
    Address,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Label(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Local(u32);

/// What is done with an argument or a local.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Load,
    Address,
    Store,
    /// A store that leaves the value on the stack too.
    Tee,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LocalType<'a> {
    pub ty: Type<'a>,
    pub is_ref: bool,
    pub is_pinned: bool,
}

/// Why a local exists, which decides whether it may live on the stack or share a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose<'a> {
    Named(&'a str),
    /// It serves a whole statement, as an enumerator does. A debugger may look at it.
    Statement,
    Expression,
    /// Like `Expression`, but it always has a slot.
    Scratch,
}

#[derive(Clone, Copy)]
pub(crate) enum HandlerKind<'a, Place = Label> {
    Catch(Type<'a>),
    Filter(Place),
    Finally,
    Fault,
}

/// Each label is an [`Op::Edge`].
#[derive(Clone, Copy)]
pub(crate) struct Clause<'a> {
    pub protected: (Label, Label),
    pub kind: HandlerKind<'a>,
    pub handler: (Label, Label),
}

#[derive(Clone, Copy)]
enum Op<'a> {
    Plain(Opcode),
    Int32(i32),
    Int64(i64),
    Float32(f32),
    Float64(f64),
    Token(Opcode, Symbol<'a>),
    Argument(Access, u16),
    Local(Access, Local),
    /// `br` or `leave`.
    Jump(Opcode, Label),
    /// The opcode, and the one that branches in just the other cases.
    Branch(Opcode, Opcode, Label),
    Switch(&'a [Label]),
    /// What is left of a branch to the next instruction.
    Pops(u8),

    // The rest take no room.
    Mark(Label),
    /// Where a protected region or a handler starts or ends.
    Edge(Label),
    Declare(Local),
    Free(Local),
    /// The source of what follows.
    Point(Option<Span>),
    Removed,
}

impl Op<'_> {
    fn is_instruction(&self) -> bool {
        use Op::*;
        !matches!(self, Mark(_) | Edge(_) | Declare(_) | Free(_) | Point(_) | Removed)
    }

    fn targets(&self) -> &[Label] {
        match self {
            Op::Jump(_, label) | Op::Branch(_, _, label) => std::slice::from_ref(label),
            Op::Switch(labels) => labels,
            _ => &[],
        }
    }
}

/// An op, with the depth of the stack when it has taken its operands, and when it is done.
#[derive(Clone, Copy)]
struct Step<'a> {
    op: Op<'a>,
    floor: u32,
    depth: u32,
}

#[derive(Default)]
pub(crate) struct CodeBuilder<'a> {
    steps: Vec<Step<'a>>,
    locals: Vec<(LocalType<'a>, Purpose<'a>)>,
    /// The depth of the stack at each label, once something branches to it.
    labels: Vec<Option<u32>>,
    /// Inner ones first.
    clauses: Vec<Clause<'a>>,
    depth: u32,
    instruction_count: usize,
    count_at_last_label: Option<usize>,
}

impl<'a> CodeBuilder<'a> {
    /// Fails if the method needs more locals or stack than the format allows.
    pub(crate) fn finish(mut self, arena: &'a Bump, shape: Shape) -> Option<Code<'a>> {
        let (has_slot, max_stack) = schedule::keep_locals_on_stack(&mut self, shape);
        branches::simplify(&mut self, arena, shape);
        encode::encode(&self, &has_slot, max_stack, shape)
    }

    fn push(&mut self, op: Op<'a>, pops: usize, pushes: usize) {
        // After an error the count may be wrong, and the code is not used.
        let floor = self.depth.saturating_sub(pops as u32);
        self.depth = floor + pushes as u32;
        self.instruction_count += usize::from(op.is_instruction());
        self.steps.push(Step { op, floor, depth: self.depth });
    }

    fn push_fixed(&mut self, opcode: Opcode, op: Op<'a>) {
        let count = |count: Option<u8>| count.map_or(0, usize::from);
        self.push(op, count(opcode.pops()), count(opcode.pushes()));
    }

    pub(crate) fn depth(&self) -> u32 {
        self.depth
    }

    /// For where the instruction before does not say: in a handler, and after a `throw`.
    pub(crate) fn set_depth(&mut self, depth: u32) {
        self.depth = depth;
    }

    pub(crate) fn instruction_count(&self) -> usize {
        self.instruction_count
    }

    pub(crate) fn is_at_label(&self) -> bool {
        self.count_at_last_label == Some(self.instruction_count)
    }

    pub(crate) fn op(&mut self, opcode: Opcode) {
        self.push_fixed(opcode, Op::Plain(opcode));
    }

    pub(crate) fn ret(&mut self) {
        self.push(Op::Plain(Opcode::Ret), self.depth as usize, 0);
    }

    pub(crate) fn int32(&mut self, value: i32) {
        self.push(Op::Int32(value), 0, 1);
    }

    pub(crate) fn int64(&mut self, value: i64) {
        if let Ok(small) = i32::try_from(value) {
            self.int32(small);
            self.op(Opcode::ConvI8);
        } else if let Ok(small) = u32::try_from(value) {
            self.int32(small as i32);
            self.op(Opcode::ConvU8);
        } else {
            self.push(Op::Int64(value), 0, 1);
        }
    }

    pub(crate) fn float32(&mut self, value: f32) {
        self.push(Op::Float32(value), 0, 1);
    }

    pub(crate) fn float64(&mut self, value: f64) {
        self.push(Op::Float64(value), 0, 1);
    }

    pub(crate) fn token(&mut self, opcode: Opcode, symbol: Symbol<'a>) {
        self.push_fixed(opcode, Op::Token(opcode, symbol));
    }

    pub(crate) fn typed(&mut self, opcode: Opcode, ty: Type<'a>) {
        self.token(opcode, Symbol::Type(ty));
    }

    pub(crate) fn field(&mut self, opcode: Opcode, field: Field<'a>) {
        self.token(opcode, Symbol::Field(field));
    }

    /// `call`, `callvirt` or `newobj`.
    pub(crate) fn call(&mut self, opcode: Opcode, method: Method<'a>) {
        let signature = method.def.signature();
        let is_new = opcode == Opcode::Newobj;
        let pops = signature.params.len() + usize::from(!is_new && !method.def.is_static());
        let pushes = usize::from(is_new || !signature.result.is_void());
        self.push(Op::Token(opcode, Symbol::Method(method)), pops, pushes);
    }

    pub(crate) fn array_call(&mut self, array: Type<'a>, rank: usize, method: ArrayMethod) {
        let (opcode, pops, pushes) = match method {
            ArrayMethod::Constructor => (Opcode::Newobj, rank, 1),
            ArrayMethod::Get | ArrayMethod::Address => (Opcode::Call, rank + 1, 1),
            ArrayMethod::Set => (Opcode::Call, rank + 2, 0),
        };
        self.push(Op::Token(opcode, Symbol::ArrayMethod(array, method)), pops, pushes);
    }

    fn access(&mut self, access: Access, op: Op<'a>) {
        let pops = matches!(access, Access::Store | Access::Tee);
        self.push(op, pops.into(), (access != Access::Store).into());
    }

    pub(crate) fn argument(&mut self, access: Access, index: u16) {
        self.access(access, Op::Argument(access, index));
    }

    pub(crate) fn local(&mut self, access: Access, local: Local) {
        self.access(access, Op::Local(access, local));
    }

    pub(crate) fn declare(&mut self, ty: LocalType<'a>, purpose: Purpose<'a>) -> Local {
        let local = Local(self.locals.len() as u32);
        self.locals.push((ty, purpose));
        self.push(Op::Declare(local), 0, 0);
        local
    }

    pub(crate) fn free(&mut self, local: Local) {
        self.push(Op::Free(local), 0, 0);
    }

    pub(crate) fn point(&mut self, span: Option<Span>) {
        self.push(Op::Point(span), 0, 0);
    }

    pub(crate) fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() as u32 - 1)
    }

    pub(crate) fn is_targeted(&self, label: Label) -> bool {
        self.labels[label.0 as usize].is_some()
    }

    pub(crate) fn mark(&mut self, label: Label) {
        self.depth = self.labels[label.0 as usize].unwrap_or(self.depth);
        self.count_at_last_label = Some(self.instruction_count);
        self.push(Op::Mark(label), 0, 0);
    }

    pub(crate) fn edge(&mut self) -> Label {
        let label = self.label();
        self.push(Op::Edge(label), 0, 0);
        label
    }

    pub(crate) fn add_clause(&mut self, clause: Clause<'a>) {
        self.clauses.push(clause);
    }

    fn push_branch(&mut self, opcode: Opcode, op: Op<'a>) {
        self.push_fixed(opcode, op);
        for label in op.targets() {
            self.labels[label.0 as usize] = Some(self.depth);
        }
    }

    pub(crate) fn jump(&mut self, label: Label) {
        self.push_branch(Opcode::Br, Op::Jump(Opcode::Br, label));
    }

    pub(crate) fn leave(&mut self, label: Label) {
        self.push_branch(Opcode::Leave, Op::Jump(Opcode::Leave, label));
    }

    /// Branches if the first opcode's condition is `sense`; the second is its opposite.
    pub(crate) fn branch(&mut self, (holds, fails): (Opcode, Opcode), sense: bool, label: Label) {
        let (opcode, opposite) = if sense { (holds, fails) } else { (fails, holds) };
        self.push_branch(opcode, Op::Branch(opcode, opposite, label));
    }

    /// Branches if whether the value is neither zero nor null is `sense`.
    pub(crate) fn branch_if(&mut self, sense: bool, label: Label) {
        self.branch((Opcode::Brtrue, Opcode::Brfalse), sense, label);
    }

    pub(crate) fn switch(&mut self, labels: &'a [Label]) {
        self.push_branch(Opcode::Switch, Op::Switch(labels));
    }

    /// The index of each label's step.
    fn label_positions(&self) -> Vec<usize> {
        let mut positions = vec![usize::MAX; self.labels.len()];
        for (position, step) in self.steps.iter().enumerate() {
            if let Op::Mark(label) | Op::Edge(label) = step.op {
                positions[label.0 as usize] = position;
            }
        }
        positions
    }
}
