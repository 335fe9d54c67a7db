//! The making of a delegate (ECMA-335 II.14.6, III.1.8.1.5).

use ilkit_metadata::{Opcode, Operation};
use ilkit_types::{Method, Signature, Type};

use crate::check::Checker;
use crate::stack::{Facts, StackId};
use crate::{Code, StackType};

impl Checker<'_> {
    /// Checks a `newobj`, before its arguments are popped, if it makes a delegate.
    pub(crate) fn verify_delegate(&mut self, constructor: Method) {
        let universe = self.universe;
        let delegate = universe.method(constructor).owner;
        let is_usual =
            *universe.signature(constructor).parameters == [Type::OBJECT, Type::NATIVE_INT];
        if self.safety.is_none() || !is_usual || !universe.is_delegate(delegate) {
            return;
        }
        let Some((opcode, method)) = self.loaded_function() else {
            return self.unverifiable(Code::DelegatePattern, |_| {
                "makes a delegate without `ldftn`, or `dup` and `ldvirtftn`, just before".to_owned()
            });
        };
        let stacks = &self.analysis.stacks;
        let (_, below) =
            stacks.pop(self.analysis.steps[self.index].before.unwrap_or(StackId::EMPTY));
        let (target, _) = stacks.pop(below);

        let invoke = universe.methods_named(delegate, "Invoke").next();
        if invoke.is_some_and(|invoke| {
            !self.fits_delegate(method, target.ty, universe.signature(invoke))
        }) {
            self.unverifiable(Code::DelegateCtor, |_| {
                let delegate = universe.type_name(delegate);
                let method = universe.describe_method(method);
                format!("makes a `{delegate}` over `{method}`, which does not fit it")
            });
        }
        let is_direct = opcode == Opcode::Ldftn && !universe.method(method).is_static();
        if is_direct
            && !target.facts.contains(Facts::THIS)
            && self.dodges_dispatch(target.ty, method)
        {
            self.unverifiable(Code::LdftnNonFinalVirtual, |_| {
                format!(
                    "makes a delegate that skips the dispatch of `{}`",
                    universe.method_path(method)
                )
            });
        }
    }

    /// The method that the instructions just before this one load, on the only path here.
    fn loaded_function(&self) -> Option<(Opcode, Method)> {
        let before =
            |index: usize| index.checked_sub(1).filter(|_| !self.analysis.is_target(index));
        let loader = before(self.index)?;
        let instruction = self.analysis.instructions[loader];
        let token = match instruction.operation() {
            Operation::LoadFunction(token) => token,
            Operation::LoadVirtualFunction(token)
                if self.analysis.instructions[before(loader)?].opcode == Opcode::Dup =>
            {
                token
            }
            _ => return None,
        };
        Some((instruction.opcode, self.universe.resolve_method(self.method, token).ok()?))
    }

    /// The target is either bound to the method's first argument, or null and unused.
    fn fits_delegate(&self, method: Method, target: StackType, invoke: &Signature) -> bool {
        let info = self.universe.method(method);
        let signature = self.universe.signature(method);
        let this = signature.has_this.then_some(info.owner);
        let arguments: Vec<Type> =
            this.into_iter().chain(signature.parameters.iter().copied()).collect();
        let Some(bound) = arguments.len().checked_sub(invoke.parameters.len()) else {
            return false;
        };
        let is_target_right = match (bound, target) {
            (0 | 1, StackType::Null | StackType::Unknown) => true,
            (1, StackType::Object(ty)) => self.is_instance_of(ty, arguments[0]),
            _ => false,
        };
        let mut passed = invoke.parameters.iter().zip(&arguments[bound..]);
        is_target_right
            && passed.all(|(&given, &taken)| self.is_held_by(given, taken))
            && self.is_held_by(signature.returns, invoke.returns)
    }
}
