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
        let universe = self.universe;
        if !universe.can_see_method(self.own_type(), method) {
            self.unverifiable(Code::MethodAccess, |_| {
                format!("names `{}`, which is not visible here", universe.method_path(method))
            });
        }
    }

    pub(super) fn verify_field_is_visible(&mut self, field: Field) {
        let universe = self.universe;
        if !universe.can_see_field(self.own_type(), field) {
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
