//! Lowers calls. Managed code uses Cranelift's `tail` convention, and `try_call` only where it is
//! protected, so other calls pay nothing for exceptions.

use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, types};
use cranelift_codegen::isa::CallConv;

use super::lower::{ClifValues, Lowering, clif_type, signature};
use super::memory::VALID;
use super::{Target, UNREACHABLE};
use crate::class::Statics;
use crate::code::Unit;
use crate::failure::Fault;
use crate::ir::*;
use crate::library::Helper;
use crate::object::CLASS_OFFSET;
use crate::platform::NATIVE_HEADROOM;

enum Destination {
    Relative(clif::FuncRef),
    Pointer(clif::Value),
}

impl Lowering<'_> {
    pub(super) fn call(
        &mut self,
        callee: Callee,
        arguments: &[clif::Value],
        results: &[Kind],
    ) -> ClifValues {
        let is_native = matches!(callee, Callee::Native(_));
        if is_native {
            self.probe_stack();
        }
        let convention = if is_native { CallConv::SystemV } else { CallConv::Tail };
        let signature = self.import_signature(convention, arguments, results);
        let destination = self.destination(callee, signature, arguments);
        // Native functions never throw.
        let Some(clause) = self.protector.filter(|_| !is_native) else {
            let call = match destination {
                Destination::Relative(function) => self.clif.ins().call(function, arguments),
                Destination::Pointer(code) => {
                    self.clif.ins().call_indirect(signature, code, arguments)
                }
            };
            return self.clif.inst_results(call).into();
        };

        let rest = self.new_block();
        let values = results
            .iter()
            .map(|&kind| self.clif.append_block_param(rest, clif_type(kind)))
            .collect();
        let table = self.exception_table(signature, rest, results.len(), clause);
        match destination {
            Destination::Relative(function) => self.clif.ins().try_call(function, arguments, table),
            Destination::Pointer(code) => self.clif.ins().try_call_indirect(code, arguments, table),
        };
        self.continue_in(rest);
        values
    }

    pub(super) fn tail_call(&mut self, callee: Callee, arguments: &[clif::Value]) -> clif::Inst {
        let signature = self.import_signature(CallConv::Tail, arguments, &self.function.results);
        match self.destination(callee, signature, arguments) {
            Destination::Relative(function) => self.clif.ins().return_call(function, arguments),
            Destination::Pointer(code) => {
                self.clif.ins().return_call_indirect(signature, code, arguments)
            }
        }
    }

    /// Calls a trampoline that keeps every register.
    pub(super) fn call_preserving(&mut self, trampoline: usize, argument: usize) {
        let code = self.pointer(trampoline);
        let argument = self.pointer(argument);
        let signature = self.import_signature(CallConv::PreserveAll, &[argument], &[]);
        self.clif.ins().call_indirect(signature, code, &[argument]);
    }

    /// Ends the block.
    pub(super) fn throw(&mut self, fault: Fault) -> clif::Inst {
        self.call(Callee::Stub(self.runtime.entry_point(Unit::Failure(fault.into()))), &[], &[]);
        self.clif.ins().trap(UNREACHABLE)
    }

    pub(super) fn initialise(&mut self, state: usize) {
        let state = self.pointer(state);
        let has_started = self.clif.ins().load(types::I64, VALID, state, Statics::STARTED_OFFSET);
        self.if_zero(has_started, |this, rest| {
            this.call(
                Callee::Direct(this.runtime.helper(Helper::RunTypeInitializer)),
                &[state],
                &[],
            );
            this.clif.ins().jump(rest, &[])
        });
    }

    fn probe_stack(&mut self) {
        let pointer = self.clif.ins().get_stack_pointer(types::I64);
        let may_fault = VALID.with_trap_code(Some(clif::TrapCode::STACK_OVERFLOW));
        self.clif.ins().load(types::I32, may_fault, pointer, -(NATIVE_HEADROOM as i32));
    }

    fn import_signature(
        &mut self,
        convention: CallConv,
        arguments: &[clif::Value],
        results: &[Kind],
    ) -> clif::SigRef {
        let parameters = arguments.iter().map(|&argument| self.clif.func.dfg.value_type(argument));
        let signature = signature(convention, parameters, results);
        self.clif.import_signature(signature)
    }

    fn destination(
        &mut self,
        callee: Callee,
        signature: clif::SigRef,
        arguments: &[clif::Value],
    ) -> Destination {
        let target = match callee {
            Callee::Direct(method) => Target::Entry(self.runtime.entry(Unit::Method(method))),
            Callee::Stub(address) | Callee::Virtual(_, Dispatch::Stub(address)) => {
                Target::Stub(address)
            }
            Callee::Virtual(_, Dispatch::Table(offset)) => {
                let class =
                    self.clif.ins().load(types::I64, VALID, arguments[0], CLASS_OFFSET as i32);
                let code = self.clif.ins().load(types::I64, VALID, class, offset as i32);
                return Destination::Pointer(code);
            }
            Callee::Indirect(code) => return Destination::Pointer(self.value(code)),
            Callee::Native(address) => return Destination::Pointer(self.pointer(address)),
        };
        let name = clif::UserExternalName::new(0, self.targets.len() as u32);
        self.targets.push(target);
        let name = clif::ExternalName::User(self.clif.func.declare_imported_user_function(name));
        let data = clif::ExtFuncData { name, signature, colocated: true, patchable: false };
        Destination::Relative(self.clif.import_function(data))
    }

    /// The tag only carries the clause's number to the unwinder.
    fn exception_table(
        &mut self,
        signature: clif::SigRef,
        rest: clif::Block,
        result_count: usize,
        clause: Clause,
    ) -> clif::ExceptionTable {
        let pad = self.target_block(self.function.clauses[clause].pad);
        let payload = [BlockArg::TryCallExn(0), BlockArg::TryCallExn(1)];
        for _ in self.clif.block_params(pad).len()..payload.len() {
            self.clif.append_block_param(pad, types::I64);
        }
        let results: Vec<BlockArg> = (0..result_count as u32).map(BlockArg::TryCallRet).collect();
        let dfg = &mut self.clif.func.dfg;
        let returned = dfg.block_call(rest, &results);
        let thrown = dfg.block_call(pad, &payload);
        let item =
            clif::ExceptionTableItem::Tag(clif::ExceptionTag::from_u32(clause.as_u32()), thrown);
        dfg.exception_tables.push(clif::ExceptionTableData::new(signature, returned, [item]))
    }
}
