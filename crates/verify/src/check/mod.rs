//! Runs a method on types instead of values.
//!
//! These modules hold the rules that decide whether code can run. Where type safety asks for
//! more, they call on [`crate::safety`], which does nothing under [`Rules::Runtime`].

mod arithmetic;
mod arrays;
mod calls;
mod control;
mod fields;
mod memory;
mod objects;
mod operands;
mod paths;
mod tokens;

use ilkit_metadata::{Instruction, MethodBody, Operation, Prefix, Primitive, Token};
use ilkit_types::{Method, ModuleId, Type, Types, Universe};

use self::operands::Need;
pub(crate) use self::operands::Site;
use crate::regions::Regions;
use crate::safety::Safety;
use crate::stack::{Facts, Slot, StackId};
use crate::{Analysis, Code, Finding, Rules, StackType, Verdict};

/// How many values from the top of the stack a finding keeps.
const DEEPEST_SHOWN: usize = 32;
/// How many findings are searched for a repeat, so that the cost stays linear.
const MOST_SEARCHED: usize = 256;

/// The instruction was refused, and what it does to the stack cannot be told.
pub(crate) struct Lost;

pub(crate) type Outcome<T = ()> = Result<T, Lost>;

/// The prefixes of the instruction in hand.
#[derive(Default)]
pub(crate) struct Prefixes {
    pub(crate) constrained: Option<Token>,
    pub(crate) is_read_only: bool,
    pub(crate) is_tail: bool,
}

pub(crate) struct Checker<'a> {
    pub(crate) universe: &'a Universe,
    pub(crate) method: Method,
    pub(crate) module: ModuleId,
    pub(crate) body: &'a MethodBody<'a>,
    pub(crate) analysis: &'a mut Analysis,
    /// Present when the rules of type safety apply.
    pub(crate) safety: Option<Safety>,
    pub(crate) rules: Rules,
    /// The instruction in hand.
    pub(crate) index: usize,
    pub(crate) prefixes: Prefixes,
    /// Whether `this` still awaits its base constructor on the path in hand.
    pub(crate) is_this_raw: bool,
    regions: &'a Regions,
    arguments: Types,
    stack: StackId,
}

/// Fills in the stacks and findings of an analysis whose layout has been read.
pub(crate) fn run(
    universe: &Universe,
    method: Method,
    body: &MethodBody,
    regions: &Regions,
    rules: Rules,
    analysis: &mut Analysis,
) {
    let Some(module) = universe.method(method).module() else { return };
    let safety = (rules == Rules::Verifiable).then(|| Safety::new(universe, method, analysis));
    let mut checker = Checker {
        universe,
        method,
        module,
        body,
        analysis,
        is_this_raw: safety.as_ref().is_some_and(Safety::starts_with_raw_this),
        safety,
        rules,
        index: 0,
        prefixes: Prefixes::default(),
        regions,
        arguments: universe.argument_types(method),
        stack: StackId::EMPTY,
    };
    if checker.read_variables().is_ok() {
        checker.follow_paths();
    }
}

impl Checker<'_> {
    /// Applies the instruction in hand to the stack.
    fn step(&mut self, instruction: Instruction) -> Outcome {
        use Operation::*;
        self.require(instruction.opcode.pops().unwrap_or(0).into())?;
        match instruction.operation() {
            Nop | Break | Branch(_) => {}
            Prefix(prefix) => {
                self.note_prefix(prefix);
                return Ok(());
            }

            Load(variable) => self.load(variable)?,
            LoadAddress(variable) => self.load_address(variable)?,
            Store(variable) => self.store(variable)?,
            LoadNull => self.push(StackType::Null),
            LoadInt32(_) => self.push(StackType::Int32),
            LoadInt64(_) => self.push(StackType::Int64),
            LoadFloat32(_) => self.push(StackType::Float32),
            LoadFloat64(_) => self.push(StackType::Float64),
            LoadString(token) => self.load_string(token),
            LoadToken(token) => self.load_token(token)?,
            Duplicate => self.push(self.analysis.stacks.pop(self.stack).0),
            Pop => _ = self.pop_raw(),

            Binary(operator) => self.binary(operator),
            Checked(operator, _) => self.checked(operator),
            Shift(_) => self.shift(),
            Negate => self.unary(Need::Number),
            Not => self.unary(Need::Integer),
            CheckFinite => self.unary(Need::Float),
            Compare(comparison, signedness) => {
                self.compare(comparison, signedness);
                self.push(StackType::Int32);
            }
            Convert(target) | ConvertChecked(target, _) => self.convert(target),
            ConvertUnsignedToFloat => self.convert_unsigned(),

            BranchIfTrue(_) | BranchIfFalse(_) => _ = self.take(Need::Condition),
            BranchIf(comparison, signedness, _) => self.compare(comparison, signedness),
            Switch(_) => _ = self.take(Need::Count),
            Return => self.ret(),
            Throw => _ = self.take(Need::Object),
            Rethrow => self.rethrow(),
            Leave(_) | EndFinally => self.stack = StackId::EMPTY,
            EndFilter => self.end_filter(),

            Call(token) => self.call(token)?,
            CallVirtual(token) => self.call_virtual(token)?,
            CallIndirect(token) => self.call_indirect(token)?,
            Jump(token) => self.jump(token)?,
            NewObject(token) => self.new_object(token)?,
            LoadFunction(token) => self.load_function(token)?,
            LoadVirtualFunction(token) => self.load_virtual_function(token)?,
            ArgumentList => self.argument_list(),

            LoadIndirect(accessed) => self.load_indirect(accessed)?,
            StoreIndirect(accessed) => self.store_indirect(accessed)?,
            CopyObject(token) => self.copy_object(token)?,
            InitObject(token) => self.init_object(token)?,
            CopyBlock => self.fill_block(Need::Block),
            InitBlock => self.fill_block(Need::Count),
            AllocateLocal => self.allocate_local(),
            SizeOf(token) => {
                self.type_operand(token)?;
                self.push(StackType::Int32);
            }

            LoadField(token) => self.load_field(token)?,
            LoadFieldAddress(token) => self.load_field_address(token)?,
            StoreField(token) => self.store_field(token)?,
            LoadStatic(token) => self.load_static(token)?,
            LoadStaticAddress(token) => self.load_static_address(token)?,
            StoreStatic(token) => self.store_static(token)?,

            NewArray(token) => self.new_array(token)?,
            LoadLength => self.load_length(),
            LoadElement(accessed) => self.load_element(accessed)?,
            LoadElementAddress(token) => self.load_element_address(token)?,
            StoreElement(accessed) => self.store_element(accessed)?,

            Box(token) => self.box_value(token)?,
            Unbox(token) => self.unbox(token)?,
            UnboxAny(token) => self.unbox_any(token)?,
            Cast(token) | IsInstance(token) => self.cast(token)?,
            MakeTypedRef(token) => self.make_typed_ref(token)?,
            TypedRefAddress(token) => self.typed_ref_address(token)?,
            TypedRefType => self.typed_ref_type(),
        }
        self.prefixes = Prefixes::default();
        Ok(())
    }

    fn note_prefix(&mut self, prefix: Prefix) {
        match prefix {
            Prefix::Constrained(token) => self.prefixes.constrained = Some(token),
            Prefix::ReadOnly => self.prefixes.is_read_only = true,
            Prefix::Tail => self.prefixes.is_tail = true,
            Prefix::NoCheck(_) | Prefix::Unaligned(_) | Prefix::Volatile => {}
        }
    }

    pub(crate) fn instruction(&self) -> &Instruction {
        &self.analysis.instructions[self.index]
    }

    fn depth(&self) -> usize {
        self.analysis.stacks.depth(self.stack)
    }

    #[inline]
    fn require(&mut self, needed: usize) -> Outcome {
        let found = self.depth();
        if found >= needed {
            return Ok(());
        }
        self.refuse_stack(
            Code::StackUnderflow,
            format!("needs {} on the stack, but found {found}", values(needed)),
        );
        Err(Lost)
    }

    /// Pops a value that may be a `this` whose base constructor has not run.
    fn pop_raw(&mut self) -> Slot {
        let slot;
        (slot, self.stack) = self.analysis.stacks.pop(self.stack);
        slot
    }

    fn pop(&mut self) -> Slot {
        let slot = self.pop_raw();
        self.verify_constructed(slot);
        slot
    }

    fn push(&mut self, slot: impl Into<Slot>) {
        self.stack = self.analysis.stacks.push(self.stack, slot.into());
        self.analysis.steps[self.index].pushed = Some(self.stack);
        let (depth, limit) = (self.depth(), self.body.max_stack);
        self.analysis.max_depth = self.analysis.max_depth.max(depth);
        if depth == usize::from(limit) + 1 {
            let message =
                format!("puts {} on the stack, but `.maxstack` is {limit}", values(depth));
            self.refuse_stack(Code::StackOverflow, message);
        }
    }

    /// Pushes a value that is loaded from a place of this type.
    fn push_loaded(&mut self, ty: Type) {
        let loaded = self.stack_type(ty);
        if loaded == StackType::NativeInt {
            self.verify_not_pointer(ty);
        }
        let is_narrow = ty.primitive().and_then(Primitive::fixed_size).is_some_and(|size| size < 4);
        self.push(Slot {
            ty: loaded,
            facts: if is_narrow { Facts::NARROW } else { Facts::empty() },
        });
    }

    pub(crate) fn stack_type(&self, ty: Type) -> StackType {
        StackType::of(self.universe, ty)
    }

    pub(crate) fn name(&self, ty: StackType) -> String {
        ty.name(self.universe)
    }

    /// Records a finding about the instruction in hand. The message goes after its mnemonic.
    #[cold]
    pub(crate) fn report(
        &mut self,
        verdict: Verdict,
        code: Code,
        message: impl FnOnce(&Self) -> String,
    ) -> Option<&mut Finding> {
        if verdict == Verdict::Unverifiable && self.is_said(code) {
            return None;
        }
        let Instruction { offset, opcode, .. } = *self.instruction();
        let message = format!("`{}` {}", opcode.mnemonic(), message(self));
        Some(self.analysis.findings.push_mut(Finding::new(verdict, code, Some(offset), message)))
    }

    /// Like [`Self::report`], and shows the stack.
    #[cold]
    pub(crate) fn report_stack(
        &mut self,
        verdict: Verdict,
        code: Code,
        message: impl FnOnce(&Self) -> String,
    ) {
        if self.report(verdict, code, message).is_some() {
            let mut stack: Vec<StackType> =
                self.analysis.stack(self.index).take(DEEPEST_SHOWN).collect();
            stack.reverse();
            self.analysis.findings.last_mut().expect("one was just added").stack = Some(stack);
        }
    }

    /// Unsafe code breaks one rule many times over, so each is reported once in a method.
    fn is_said(&self, code: Code) -> bool {
        let is_same = |said: &Finding| said.code == code && said.verdict == Verdict::Unverifiable;
        self.safety.is_none() || self.analysis.findings.iter().take(MOST_SEARCHED).any(is_same)
    }

    fn refuse(&mut self, code: Code, message: impl Into<String>) {
        self.report(Verdict::Refused, code, |_| message.into());
    }

    fn refuse_stack(&mut self, code: Code, message: impl Into<String>) {
        self.report_stack(Verdict::Refused, code, |_| message.into());
    }
}

fn values(count: usize) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}
