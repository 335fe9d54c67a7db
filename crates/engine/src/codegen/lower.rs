//! Lowers a function's blocks, and the ways between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, JumpTableData, SourceLoc, types};
use cranelift_codegen::isa::{CallConv, TargetIsa};
use cranelift_entity::SecondaryMap;
use cranelift_frontend::FunctionBuilder;
use smallvec::SmallVec;

use super::{Target, UNREACHABLE, trap_code};
use crate::failure::Fault;
use crate::ir::*;
use crate::runtime::Runtime;

/// An access this close to null faults on every system.
const NULL_PAGE_SIZE: i32 = 4096;

/// Where a variable is kept.
#[derive(Clone, Copy)]
enum Storage {
    Registers(cranelift_frontend::Variable),
    Memory(clif::StackSlot),
}

pub(super) type ClifValues = SmallVec<[clif::Value; 8]>;

pub(super) struct Lowered {
    /// By the index of their names.
    pub(super) targets: Vec<Target>,
    pub(super) shared_slot: Option<clif::StackSlot>,
}

pub(super) struct Lowering<'a> {
    pub(super) runtime: &'a Runtime,
    pub(super) function: &'a Function,
    pub(super) clif: FunctionBuilder<'a>,
    /// The clause that protects the block being lowered.
    pub(super) protector: Option<Clause>,
    /// That block's parameters: those of the function, or the payload of a pad.
    pub(super) parameters: ClifValues,
    pub(super) targets: Vec<Target>,
    /// Whether the next access stands in for a test for null.
    pub(super) owes_null_check: bool,
    values: SecondaryMap<Value, Option<clif::Value>>,
    /// For a comparison's result: the flag before it was widened, which branches can use as it is.
    pub(super) flags: SecondaryMap<Value, Option<clif::Value>>,
    variables: SecondaryMap<Variable, Option<Storage>>,
    slots: SecondaryMap<Slot, Option<clif::StackSlot>>,
    blocks: SecondaryMap<Block, Option<clif::Block>>,
    ranks: SecondaryMap<Block, usize>,
    /// Blocks that something leads to, by rank. A pad that no call leads to is never among them.
    pending: BinaryHeap<Reverse<(usize, Block)>>,
}

pub(super) fn lower<'a>(
    runtime: &'a Runtime,
    function: &'a Function,
    clif: FunctionBuilder<'a>,
    isa: &dyn TargetIsa,
) -> Lowered {
    let mut lowering = Lowering {
        runtime,
        function,
        clif,
        protector: None,
        parameters: ClifValues::new(),
        targets: Vec::new(),
        owes_null_check: false,
        values: SecondaryMap::with_capacity(function.values.len()),
        flags: SecondaryMap::new(),
        variables: SecondaryMap::new(),
        slots: SecondaryMap::new(),
        blocks: SecondaryMap::new(),
        ranks: SecondaryMap::new(),
        pending: BinaryHeap::new(),
    };
    lowering.lower_blocks();
    let shared_slot = function.shared_slot.map(|slot| lowering.slot(slot));
    lowering.clif.seal_all_blocks();
    lowering.clif.finalize(isa.frontend_config());
    Lowered { targets: lowering.targets, shared_slot }
}

pub(super) fn clif_type(kind: Kind) -> clif::Type {
    match kind {
        Kind::I32 => types::I32,
        Kind::I64 => types::I64,
        Kind::F32 => types::F32,
        Kind::F64 => types::F64,
    }
}

pub(super) fn signature(
    convention: CallConv,
    parameters: impl IntoIterator<Item = clif::Type>,
    results: &[Kind],
) -> clif::Signature {
    clif::Signature {
        params: parameters.into_iter().map(clif::AbiParam::new).collect(),
        returns: results.iter().map(|&kind| clif::AbiParam::new(clif_type(kind))).collect(),
        call_conv: convention,
    }
}

impl Lowering<'_> {
    fn lower_blocks(&mut self) {
        let function = self.function;
        let graph = function.graph();
        let mut is_outstanding: SecondaryMap<Block, bool> = SecondaryMap::new();
        for (rank, node) in graph.reverse_postorder().into_iter().enumerate() {
            self.ranks[node.into()] = rank;
            is_outstanding[node.into()] = true;
        }
        let parameters = function.parameters.iter().copied().map(clif_type);
        self.clif.func.signature = signature(CallConv::Tail, parameters, &function.results);
        // Cranelift keeps locations relative to the first, and loses the one just below that.
        self.clif.func.params.ensure_base_srcloc(SourceLoc::new(0));
        let entry = self.target_block(Function::ENTRY);
        self.clif.append_block_params_for_function_params(entry);

        while let Some(Reverse((_, block))) = self.pending.pop() {
            let lowered = self.target_block(block);
            self.clif.switch_to_block(lowered);
            if !graph.predecessors(block.into()).iter().any(|&node| is_outstanding[node.into()]) {
                self.clif.seal_block(lowered);
            }
            self.parameters = self.clif.block_params(lowered).into();
            self.lower_block(&function.blocks[block]);
            is_outstanding[block] = false;
        }
    }

    fn lower_block(&mut self, data: &BlockData) {
        self.protector = data.protector;
        for (index, Statement { action, site }) in data.statements.iter().enumerate() {
            self.clif.set_srcloc(SourceLoc::new(site.as_u32()));
            match *action {
                Action::Check(Test::IsNotZero(pointer), Fault::NullReference)
                    if data.protector.is_none()
                        && is_accessed_next(pointer, &data.statements[index + 1..]) =>
                {
                    self.owes_null_check = true;
                }
                _ => self.lower_action(action),
            }
        }
        self.lower_exit(&data.exit);
    }

    fn lower_action(&mut self, action: &Action) {
        match *action {
            Action::Let(value, expression) => {
                self.values[value] = Some(self.expression(value, expression));
            }
            Action::Set(variable, value) => {
                let value = self.value(value);
                match self.variable(variable) {
                    Storage::Registers(variable) => self.clif.def_var(variable, value),
                    Storage::Memory(slot) => {
                        _ = self.clif.ins().stack_store(types::I64, value, slot, 0)
                    }
                }
            }
            Action::Store(address, scalar, value) => self.store(address, scalar, value),
            Action::Copy { to, from, size } => self.copy(to, from, size),
            Action::Zero { to, size } => self.zero(to, size),
            Action::Check(Test::IsNotZero(value), fault) => {
                self.require(self.condition(value), fault)
            }
            Action::Check(Test::IsZero(value), fault) => self.forbid(self.condition(value), fault),
            Action::Initialise(state) => self.initialise(state),
            Action::Vector(ref run) => {
                if let Some((lowered, (_, sum))) = self.vector_loop(run).zip(run.sum) {
                    self.values[sum] = Some(lowered);
                }
            }
            Action::Call { callee, ref arguments, ref results } => {
                let kinds: SmallVec<[Kind; 4]> =
                    results.iter().map(|&it| self.function.values[it]).collect();
                let lowered = self.call(callee, &self.value_list(arguments), &kinds);
                for (&result, lowered) in results.iter().zip(lowered) {
                    self.values[result] = Some(lowered);
                }
            }
        }
    }

    fn lower_exit(&mut self, exit: &Exit) {
        let targets: SmallVec<[_; 2]> =
            exit.targets().iter().map(|&it| self.target_block(it)).collect();
        match exit {
            Exit::Unreachable => self.clif.ins().trap(UNREACHABLE),
            Exit::Jump(_) | Exit::EnterTry(..) => self.clif.ins().jump(targets[0], &[]),
            Exit::Branch(condition, _) => {
                let condition = self.condition(*condition);
                self.clif.ins().brif(condition, targets[0], &[], targets[1], &[])
            }
            Exit::Switch(index, _) => {
                let dfg = &mut self.clif.func.dfg;
                let mut calls: Vec<_> = targets.iter().map(|&it| dfg.block_call(it, &[])).collect();
                let default = calls.pop().expect("a switch has a default");
                let table = self.clif.create_jump_table(JumpTableData::new(default, &calls));
                let index = self.value(*index);
                self.clif.ins().br_table(index, table)
            }
            Exit::Return(values) => {
                let values = self.value_list(values);
                self.clif.ins().return_(&values)
            }
            Exit::TailCall(callee, arguments, site) => {
                self.clif.set_srcloc(SourceLoc::new(site.as_u32()));
                self.tail_call(*callee, &self.value_list(arguments))
            }
        };
    }

    /// Throws if `value` is zero. A trap cannot reach a pad, so protected code calls instead.
    pub(super) fn require(&mut self, value: clif::Value, fault: Fault) {
        match self.protector {
            None => _ = self.clif.ins().trapz(value, trap_code(fault)),
            Some(_) => self.if_zero(value, |this, _| this.throw(fault)),
        }
    }

    fn forbid(&mut self, value: clif::Value, fault: Fault) {
        if self.protector.is_none() {
            self.clif.ins().trapnz(value, trap_code(fault));
        } else {
            let holds = self.clif.ins().icmp_imm_s(IntCC::Equal, value, 0);
            self.require(holds, fault);
        }
    }

    /// Branches to a cold block if `value` is zero. `fill` is told where the rest is, and ends it.
    pub(super) fn if_zero(
        &mut self,
        value: clif::Value,
        fill: impl FnOnce(&mut Self, clif::Block) -> clif::Inst,
    ) {
        let (rare, rest) = (self.clif.create_block(), self.new_block());
        self.clif.set_cold_block(rare);
        self.clif.ins().brif(value, rest, &[], rare, &[]);
        self.continue_in(rare);
        fill(self, rest);
        self.continue_in(rest);
    }

    /// A block for more of the one being lowered.
    pub(super) fn new_block(&mut self) -> clif::Block {
        let block = self.clif.create_block();
        if self.clif.current_block().is_some_and(|current| self.clif.func.layout.is_cold(current)) {
            self.clif.set_cold_block(block);
        }
        block
    }

    /// Goes on in a block that nothing more will lead to.
    pub(super) fn continue_in(&mut self, block: clif::Block) {
        self.clif.switch_to_block(block);
        self.clif.seal_block(block);
    }

    pub(super) fn target_block(&mut self, block: Block) -> clif::Block {
        *self.blocks[block].get_or_insert_with(|| {
            self.pending.push(Reverse((self.ranks[block], block)));
            let lowered = self.clif.create_block();
            if self.function.blocks[block].is_cold && block != Function::ENTRY {
                self.clif.set_cold_block(lowered);
            }
            lowered
        })
    }

    pub(super) fn value(&self, value: Value) -> clif::Value {
        self.values[value].expect("a value is defined before it is used")
    }

    fn value_list(&self, values: &[Value]) -> ClifValues {
        values.iter().map(|&value| self.value(value)).collect()
    }

    pub(super) fn condition(&self, value: Value) -> clif::Value {
        self.flags[value].unwrap_or_else(|| self.value(value))
    }

    pub(super) fn get(&mut self, variable: Variable) -> clif::Value {
        let ty = clif_type(self.function.variables[variable]);
        match self.variable(variable) {
            Storage::Registers(variable) => self.clif.use_var(variable),
            Storage::Memory(slot) => self.clif.ins().stack_load(types::I64, ty, slot, 0),
        }
    }

    fn variable(&mut self, variable: Variable) -> Storage {
        let ty = clif_type(self.function.variables[variable]);
        // Cranelift needs time and memory for each variable in each block, unless it is in the frame.
        let is_large = self.function.purpose.tier() == Tier::Quick && self.function.is_large();
        *self.variables[variable].get_or_insert_with(|| match is_large {
            true => Storage::Memory(new_slot(&mut self.clif, ty.bytes())),
            false => Storage::Registers(self.clif.declare_var(ty)),
        })
    }

    pub(super) fn slot(&mut self, slot: Slot) -> clif::StackSlot {
        *self.slots[slot].get_or_insert_with(|| new_slot(&mut self.clif, self.function.slots[slot]))
    }
}

fn new_slot(clif: &mut FunctionBuilder<'_>, size: u32) -> clif::StackSlot {
    const WORD_ALIGNED: u8 = 3;
    clif.create_sized_stack_slot(clif::StackSlotData::new(
        clif::StackSlotKind::ExplicitSlot,
        size,
        WORD_ALIGNED,
    ))
}

/// Whether the next thing with an effect is an access that would fault if `pointer` were null.
fn is_accessed_next(pointer: Value, statements: &[Statement]) -> bool {
    for statement in statements {
        match statement.action {
            Action::Let(_, Expression::Load(address, _) | Expression::LoadConstant(address, _))
            | Action::Store(address, ..) => {
                return address.base == Base::Pointer(pointer)
                    && (0..NULL_PAGE_SIZE).contains(&address.offset);
            }
            Action::Let(_, Expression::Integer(_) | Expression::Float(_) | Expression::Get(_)) => {}
            _ => return false,
        }
    }
    false
}
