//! The life of `this`: no use before its base constructor, and no dodging of virtual dispatch
//! (ECMA-335 III.1.8.1.4, III.3.19).

use ilkit_metadata::Variable;
use ilkit_metadata::flags::MethodFlags;
use ilkit_types::{Method, MethodInfo};

use super::THIS;
use crate::check::Checker;
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

impl Checker<'_> {
    #[inline]
    pub(crate) fn verify_constructed(&mut self, value: Slot) {
        if self.is_this_raw && value.facts.contains(Facts::THIS) {
            self.unverifiable(Code::UninitStack, |_| {
                "uses `this` before its base constructor has run".to_owned()
            });
        }
    }

    pub(crate) fn verify_constructor_called(&mut self) {
        if self.is_this_raw {
            self.unverifiable(Code::ThisUninitReturn, |_| {
                "ends a constructor that has not called its base's".to_owned()
            });
        }
    }

    pub(crate) fn verify_variable_changes(&mut self, variable: Variable) {
        if variable == THIS
            && self.safety.as_ref().is_some_and(|safety| safety.is_class_constructor)
        {
            self.unverifiable(Code::ThisUninitStore, |_| {
                "may replace `this` in a constructor".to_owned()
            });
        }
    }

    pub(crate) fn verify_not_constructor(&mut self, method: Method) {
        if self.safety.is_some() && self.universe.is_named(method, ".ctor") {
            self.unverifiable(Code::LdftnCtor, |_| "takes the address of a constructor".to_owned());
        }
    }

    pub(crate) fn verify_direct_call(&mut self, this: Slot, callee: Method) {
        let StackType::Object(_) = this.ty else { return };
        if self.safety.is_none() {
            return;
        }
        if self.universe.is_named(callee, ".ctor") {
            return self.verify_constructor_call(this, callee);
        }
        self.verify_constructed(this);
        self.verify_receiver(this.ty, callee);
        if !this.facts.contains(Facts::THIS) && self.dodges_dispatch(this.ty, callee) {
            self.unverifiable(Code::ThisMismatch, |checker| {
                let name = checker.universe.method_path(callee);
                format!("skips the dispatch of `{name}` on an object other than `this`")
            });
        }
    }

    pub(crate) fn verify_virtual_call(&mut self, this: Slot, callee: Method) {
        if self.safety.is_none() {
            return;
        }
        if self.universe.is_named(callee, ".ctor") {
            // F# calls base constructors this way.
            return self.verify_constructor_call(this, callee);
        }
        self.verify_constructed(this);
        if self.prefixes.constrained.is_none()
            && self.universe.is_value_type(self.universe.method(callee).owner)
        {
            self.unverifiable(Code::CallVirtOnValueType, |_| {
                "names a method of a value type".to_owned()
            });
        }
        self.verify_receiver(this.ty, callee);
    }

    /// Checks that an object has the method, and that a `family` method is its own kind's.
    pub(crate) fn verify_receiver(&mut self, receiver: StackType, callee: Method) {
        let StackType::Object(ty) = receiver else { return };
        let MethodInfo { owner, flags, .. } = *self.universe.method(callee);
        if !self.is_instance_of(ty, owner) {
            self.report_operand(
                Verdict::Unverifiable,
                Code::StackUnexpected,
                receiver,
                |checker| format!("`{}` as `this`", checker.universe.type_name(owner)),
            );
        }
        self.verify_family(ty, owner, flags.into(), Code::MethodAccess);
    }

    /// Whether naming `method` directly could miss an override that `receiver` has.
    pub(super) fn dodges_dispatch(&self, receiver: StackType, method: Method) -> bool {
        let info = self.universe.method(method);
        let is_boxed = matches!(receiver, StackType::Object(ty) if self.universe.is_value_type(ty));
        info.is_virtual()
            && !info.flags.contains(MethodFlags::FINAL)
            && !self.universe.is_sealed(info.owner)
            && !is_boxed
    }

    fn verify_constructor_call(&mut self, this: Slot, callee: Method) {
        let (own, owner) = (self.own_type(), self.universe.method(callee).owner);
        let is_next_in_line = owner == own
            || self.universe.base(own) == Some(owner)
            || self.universe.missing_in(owner).is_some();
        let is_raw = self.is_this_raw && this.facts.contains(Facts::THIS);
        if !(is_raw && is_next_in_line) {
            self.unverifiable(Code::CallCtor, |_| {
                "may run a constructor only on the new `this`, and only its own class's or its base's".to_owned()
            });
        }
        self.is_this_raw &= !is_raw;
    }
}
