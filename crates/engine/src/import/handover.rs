//! Moves a running method between tiers, so that a hot loop is optimised while it runs.
//!
//! Quick code counts each loop's turns. When they run out, it saves its arguments and locals and
//! makes a tail call to optimised code for that loop alone. On leaving the loop, that code goes
//! back the same way to quick code for the rest, which has still to be watched.

use std::ops::Range;

use ilkit_metadata::{BinaryOperator, Comparison, Operation, Signedness, Variable as Named};
use ilkit_types::{Method, Type, TypeKind, Universe};
use ilkit_verify::{RegionKind, StackType};

use super::{Body, Importer};
use crate::code::{Code, Unit};
use crate::failure::Result;
use crate::ir::*;
use crate::runtime::Runtime;

/// When the code being translated hands over to other code.
#[derive(Default)]
pub(super) struct Handover {
    /// In optimised code for one loop: its instructions.
    pub(super) only_loop: Option<Range<usize>>,
    /// The block that all handovers end in, and the variable with the code to go to.
    exit: Option<(Block, Variable)>,
}

impl Body {
    /// Whether its loops can be handed over. The frame moves, so nothing may point into it.
    pub(crate) fn can_hand_over(&self, runtime: &Runtime, method: Method) -> bool {
        let (types, analysis) = (&runtime.types, &self.analysis);
        let arguments = types.argument_types(method);
        let size = |&ty: &Type| {
            runtime.shape(ty).map_or(u64::MAX, |shape| u64::from(shape.size().next_multiple_of(8)))
        };
        let frame_size =
            arguments.iter().chain(&analysis.locals).map(size).fold(0, u64::saturating_add);

        !self.uses_localloc
            && frame_size <= Code::TAIL_ARGUMENTS_SIZE.into()
            && self.loops.iter().all(|it| self.can_resume_at(it.start))
            && !self.may_point_into_frame(types, &arguments)
    }

    /// Whether one statement both takes the address of a variable and keeps a pointer.
    fn may_point_into_frame(&self, types: &Universe, arguments: &[Type]) -> bool {
        let analysis = &self.analysis;
        let type_of = |name| match name {
            Named::Argument(index) => arguments[usize::from(index)],
            Named::Local(index) => analysis.locals[usize::from(index)],
        };
        let is_span =
            |name| types.is_byref_like(type_of(name)) && holds_pointer(types, type_of(name));
        let mut has_address = false;
        let mut has_span_address = false;
        let mut is_for_span = false;
        for (index, instruction) in analysis.instructions.iter().enumerate() {
            let operation = instruction.operation();
            if analysis.depth(index) == 0 {
                (has_address, has_span_address) = (false, false);
                // What is done to a span as a whole statement may be its constructor.
                is_for_span = matches!(operation, Operation::LoadAddress(name) if is_span(name));
            }
            match operation {
                Operation::LoadAddress(name) if is_span(name) => has_span_address = true,
                Operation::LoadAddress(_) => has_address = true,
                _ => {}
            }
            let has_either = has_address || has_span_address;
            let keeps_pointer = match operation {
                Operation::Store(name) if is_span(name) => has_address,
                Operation::Store(name) => has_either && holds_pointer(types, type_of(name)),
                Operation::Convert(_) => {
                    has_either && matches!(analysis.stack(index).next(), Some(StackType::ByRef(_)))
                }
                _ => is_for_span && has_address,
            };
            if keeps_pointer {
                return true;
            }
        }
        false
    }

    fn can_resume_at(&self, index: usize) -> bool {
        self.analysis.depth(index) == 0
            && self.analysis.regions_around(index).all(|region| region.kind == RegionKind::Try)
    }
}

/// It is only asked of types that have a layout, and so do not contain themselves.
fn holds_pointer(types: &Universe, ty: Type) -> bool {
    match types.kind(ty) {
        TypeKind::ByRef(_) | TypeKind::Pointer(_) => true,
        TypeKind::Primitive(_) => {
            matches!(ty, Type::NATIVE_INT | Type::NATIVE_UINT | Type::TYPED_REF)
        }
        _ if types.is_byref_like(ty) => {
            let mut fields =
                types.fields(ty).iter().filter(|&&field| !types.field(field).is_static());
            fields.any(|&field| holds_pointer(types, types.field_type(field)))
        }
        _ => false,
    }
}

impl Importer<'_, '_> {
    /// Hands the stack to an instruction, and gives the block to go to for it.
    pub(super) fn edge(&mut self, from: Option<usize>, to: usize) -> Result<Block> {
        let is_outside = self.handover.only_loop.as_ref().is_some_and(|it| !it.contains(&to));
        if is_outside && self.body.can_resume_at(to) {
            return self.hand_over(to, Tier::Quick);
        }
        let target = self.direct_edge(from, to)?;
        let goes_back = from.is_some_and(|from| to <= from)
            && self.body.loops.binary_search_by_key(&to, |it| it.start).is_ok();
        if !goes_back || self.emitter.function.purpose != Purpose::Watching {
            return Ok(target);
        }

        let hot = self.hand_over(to, Tier::Optimised)?;
        let e = &mut self.emitter;
        let (current, counting) = (e.block, e.new_block());
        e.block = counting;
        let counter = e.runtime.code.profile.turns_left((e.method, to)).as_ptr() as usize;
        let counter = e.pointer(counter).into();
        let left = e.load(counter, Scalar::I64);
        let left = e.binary_with(BinaryOperator::Subtract, left, 1);
        let zero = e.zero(Kind::I64);
        e.store(counter, Scalar::I64, left);
        let has_turns = e.compare(Comparison::Greater, Signedness::Signed, left, zero);
        e.exit(Exit::Branch(has_turns, [target, hot]));
        e.block = current;
        Ok(counting)
    }

    fn hand_over(&mut self, to: usize, tier: Tier) -> Result<Block> {
        let e = &mut self.emitter;
        let current = e.block;
        let new_block = |function: &mut Function| {
            function.blocks.push(BlockData { is_cold: true, ..BlockData::default() })
        };
        let (exit, code) = match self.handover.exit {
            Some(known) => known,
            None => {
                let (exit, code) = (new_block(e.function), e.new_variable(Kind::I64));
                e.block = exit;
                self.frame.save(e);
                let callee = Callee::Indirect(e.get(code));
                self.returning.pass_on(e, callee);
                *self.handover.exit.insert((exit, code))
            }
        };
        e.block = new_block(e.function);
        let address = e.runtime.entry_point(Unit::Resume(e.method, to, tier));
        let address = e.pointer(address);
        e.set(code, address);
        e.exit(Exit::Jump(exit));
        Ok(std::mem::replace(&mut e.block, current))
    }
}
