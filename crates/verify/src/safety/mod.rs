//! The rules of type safety (ECMA-335 III.1.8). Code that breaks them still runs.
//!
//! Every check here passes at once when the caller has not asked for these rules, or when a
//! missing type hides the answer. Only constraints are also checked under `Rules::Loadable`.
//! Byref returns and byref-like types follow today's .NET.

mod access;
mod constraints;
mod construction;
mod delegates;
mod places;

use ilkit_metadata::{Instruction, Operation, Variable};
use ilkit_types::{Field, Method, Type, Universe};

use crate::check::Checker;
use crate::{Analysis, Code, Finding, Verdict};

const THIS: Variable = Variable::Argument(0);

/// What the rules need to know about the method as a whole.
pub(crate) struct Safety {
    /// Whether argument 0 is `this`, and stays so throughout.
    keeps_this: bool,
    is_class_constructor: bool,
}

impl Safety {
    pub(crate) fn new(universe: &Universe, method: Method, analysis: &Analysis) -> Self {
        use ilkit_metadata::Opcode::{Ldarga, LdargaS, Starg, StargS};
        let owner = universe.method(method).owner;
        let has_this = universe.signature(method).has_this;
        let changes_this = |instruction: &Instruction| {
            matches!(instruction.opcode, Ldarga | LdargaS | Starg | StargS)
                && matches!(
                    instruction.operation(),
                    Operation::Store(THIS) | Operation::LoadAddress(THIS)
                )
        };
        Self {
            keeps_this: has_this && !analysis.instructions.iter().any(changes_this),
            is_class_constructor: has_this
                && universe.is_named(method, ".ctor")
                && !universe.is_value_type(owner)
                && universe.base(owner).is_some(),
        }
    }

    pub(crate) fn starts_with_raw_this(&self) -> bool {
        self.is_class_constructor && self.keeps_this
    }
}

impl Checker<'_> {
    pub(crate) fn never_verifiable(&mut self) {
        self.unverifiable(Code::Unverifiable, |_| "can never be verified".to_owned());
    }

    pub(crate) fn verify_locals_are_zeroed(&mut self) {
        if self.safety.is_some() && !self.body.init_locals && !self.analysis.locals.is_empty() {
            let message = "the locals are not declared `init`, so they may start as garbage";
            let finding =
                Finding::new(Verdict::Unverifiable, Code::InitLocals, None, message.into());
            self.analysis.findings.push(finding);
        }
    }

    pub(crate) fn verify_type_use(&mut self, ty: Type) {
        if self.safety.is_some() && ty.primitive().is_none() {
            self.verify_type_is_visible(ty);
        }
        self.verify_type_constraints(ty, Code::UnsatisfiedBoxOperand);
    }

    pub(crate) fn verify_method_use(&mut self, method: Method) {
        if self.safety.is_some() {
            self.verify_method_is_visible(method);
        }
        let owner = self.universe.method(method).owner;
        self.verify_type_constraints(owner, Code::UnsatisfiedMethodParentInst);
        self.verify_method_constraints(method);
    }

    pub(crate) fn verify_field_use(&mut self, field: Field) {
        if self.safety.is_some() {
            self.verify_field_is_visible(field);
        }
        let owner = self.universe.field(field).owner;
        self.verify_type_constraints(owner, Code::UnsatisfiedFieldParentInst);
    }

    pub(crate) fn is_this(&self, variable: Variable) -> bool {
        variable == THIS && self.safety.as_ref().is_some_and(|safety| safety.keeps_this)
    }

    fn unverifiable(&mut self, code: Code, message: impl FnOnce(&Self) -> String) {
        self.report(Verdict::Unverifiable, code, message);
    }

    fn own_type(&self) -> Type {
        self.universe.method(self.method).owner
    }
}
