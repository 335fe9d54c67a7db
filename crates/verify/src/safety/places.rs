//! Which objects and addresses may stand for which (ECMA-335 I.8.7), and what may be written.

use ilkit_metadata::flags::FieldFlags;
use ilkit_types::{Field, Type, TypeKind};

use crate::check::Checker;
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

impl Checker<'_> {
    /// Whether an object of type `found` is provably a `wanted`.
    #[inline]
    pub(crate) fn is_instance_of(&self, found: Type, wanted: Type) -> bool {
        let universe = self.universe;
        self.safety.is_none()
            || found == wanted
            || wanted == Type::OBJECT
            || universe.is_castable_in(self.method, found, wanted)
            || universe.missing_for(found).or(universe.missing_in(wanted)).is_some()
            || self.has_missing_constraint(found)
    }

    /// Whether the address of one type may be used as the address of the other.
    #[inline]
    pub(crate) fn is_same_place(&self, a: Type, b: Type) -> bool {
        self.safety.is_none()
            || a == b
            || self.verification_type(a) == self.verification_type(b)
            || self.universe.missing_in(a).or(self.universe.missing_in(b)).is_some()
    }

    /// Checks that a place holds a `ty`.
    pub(crate) fn verify_read(&mut self, place: Option<Type>, ty: Type, code: Code) {
        if let Some(place) = place.filter(|&place| !self.is_held_by(place, ty)) {
            self.report_other_place(code, place, ty);
        }
    }

    /// Checks that a `ty` may be written at an address.
    pub(crate) fn verify_write_through(&mut self, address: Slot, ty: Type) {
        let StackType::ByRef(place) = address.ty else { return };
        if !self.is_held_by(ty, place) {
            self.report_other_place(Code::StackUnexpected, place, ty);
        }
        if address.facts.contains(Facts::READ_ONLY) {
            self.unverifiable(Code::ReadOnlyIllegalWrite, |_| {
                "writes through a read-only address".to_owned()
            });
        }
    }

    pub(crate) fn verify_addressable(&mut self, ty: Type) {
        if matches!(self.universe.kind(ty), TypeKind::ByRef(_)) {
            self.unverifiable(Code::ByrefOfByref, |_| "takes the address of an address".to_owned());
        }
    }

    pub(crate) fn verify_not_pointer(&mut self, ty: Type) {
        if matches!(self.universe.kind(ty), TypeKind::Pointer(_) | TypeKind::FunctionPointer(_)) {
            self.unverifiable(Code::UnmanagedPointer, |checker| {
                format!("gives the unmanaged pointer `{}`", checker.universe.type_name(ty))
            });
        }
    }

    pub(crate) fn verify_outlives_frame(&mut self, result: Slot) {
        if result.facts.contains(Facts::IN_FRAME) {
            self.unverifiable(Code::ReturnPtrToStack, |_| {
                "returns the address of a local or argument".to_owned()
            });
        }
    }

    pub(crate) fn verify_tail_arguments(&mut self) {
        if self.analysis.stack(self.index).any(|ty| matches!(ty, StackType::ByRef(_))) {
            self.unverifiable(Code::TailByRef, |_| "passes an address after `tail.`".to_owned());
        }
    }

    pub(crate) fn verify_field_changes(&mut self, field: Field) {
        if self.is_frozen(field) {
            self.unverifiable(Code::InitOnly, |checker| {
                let name = checker.universe.field_name(field);
                format!("changes the `initonly` field `{name}` outside its constructor")
            });
        }
    }

    /// Whether a field is `initonly`, and this method is not one that sets it up.
    pub(crate) fn is_frozen(&self, field: Field) -> bool {
        let (universe, info) = (self.universe, self.universe.field(field));
        if self.safety.is_none() || !info.flags.contains(FieldFlags::INIT_ONLY) {
            return false;
        }
        let sets_up = match universe.method_name(self.method) {
            ".cctor" => info.is_static(),
            ".ctor" => !info.is_static(),
            _ => !info.is_static() && universe.is_init_accessor(self.method),
        };
        !sets_up || universe.definition_of(info.owner) != universe.definition_of(self.own_type())
    }

    /// Whether a value of type `narrow` is, bit for bit, a value of type `wide`.
    pub(super) fn is_held_by(&self, narrow: Type, wide: Type) -> bool {
        let is_reference = |ty| self.universe.is_reference_type_in(self.method, ty);
        self.is_same_place(narrow, wide)
            || (is_reference(narrow) && is_reference(wide) && self.is_instance_of(narrow, wide))
    }

    fn verification_type(&self, ty: Type) -> Type {
        match self.universe.reduced(ty) {
            Type::BOOL => Type::INT8,
            Type::CHAR => Type::INT16,
            _ if self.stack_type(ty) == StackType::NativeInt => Type::NATIVE_INT,
            reduced => reduced,
        }
    }

    fn has_missing_constraint(&self, ty: Type) -> bool {
        let parameter = self.universe.generic_parameter(self.method, ty);
        parameter.is_some_and(|found| {
            found.constraints.iter().any(|&bound| self.universe.missing_for(bound).is_some())
        })
    }

    fn report_other_place(&mut self, code: Code, place: Type, ty: Type) {
        self.report_stack(Verdict::Unverifiable, code, |checker| {
            let [ty, place] = [ty, place].map(|ty| checker.universe.type_name(ty));
            format!("needs a place that holds `{ty}`, but found one that holds `{place}`")
        });
    }
}
