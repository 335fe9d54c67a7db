//! Which types and members a method may name (ECMA-335 I.8.5.3).

use ilkit_types::{Access, Field, Method, Type};

use crate::Code;
use crate::check::Checker;

impl Checker<'_> {
    pub(super) fn verify_type_is_visible(&mut self, ty: Type) {
        if !self.universe.can_see_type(self.own_type(), ty) {
            self.unverifiable(Code::TypeAccess, |checker| {
                format!(
                    "names the type `{}`, which is not visible here",
                    checker.universe.type_name(ty)
                )
            });
        }
    }

    pub(super) fn verify_method_is_visible(&mut self, method: Method) {
        let (universe, own) = (self.universe, self.own_type());
        let info = universe.method(method);
        let is_visible = universe.can_see_member(own, info.owner, info.flags.into())
            && info.arguments.iter().all(|&argument| universe.can_see_type(own, argument));
        if !is_visible {
            self.unverifiable(Code::MethodAccess, |_| {
                format!("names `{}`, which is not visible here", universe.method_path(method))
            });
        }
    }

    pub(super) fn verify_field_is_visible(&mut self, field: Field) {
        let (universe, info) = (self.universe, self.universe.field(field));
        if !universe.can_see_member(self.own_type(), info.owner, info.flags.into()) {
            self.unverifiable(Code::FieldAccess, |_| {
                format!("names `{}`, which is not visible here", universe.describe_field(field))
            });
        }
    }

    /// A `family` member may be used only on an object of the caller's own family.
    pub(crate) fn verify_family(
        &mut self,
        receiver: Type,
        owner: Type,
        access: Access,
        code: Code,
    ) {
        let universe = self.universe;
        if self.safety.is_some()
            && access == Access::Family
            && !universe.is_in_family(self.own_type(), owner, receiver)
        {
            self.unverifiable(code, |_| {
                format!(
                    "names a `family` member, which is not visible here on a `{}`",
                    universe.type_name(receiver)
                )
            });
        }
    }
}
