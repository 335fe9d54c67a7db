//! The instructions for vectors. Other arrays are used through calls.

use ilkit_metadata::{Accessed, Token};
use ilkit_types::{Type, TypeKind};

use super::{Checker, Need, Outcome};
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

impl Checker<'_> {
    pub(super) fn new_array(&mut self, token: Token) -> Outcome {
        let element = self.type_operand(token)?;
        if self.lives_only_on_stack(element) {
            let name = self.universe.type_name(element);
            self.refuse(Code::ArrayByRef, format!("cannot make an array of `{name}`"));
        }
        self.take(Need::Count);
        self.push(StackType::Object(self.universe.vector_of(element)));
        Ok(())
    }

    pub(super) fn load_length(&mut self) {
        self.take_array();
        self.push(StackType::NativeInt);
    }

    pub(super) fn load_element(&mut self, accessed: Accessed) -> Outcome {
        self.take(Need::Count);
        let is_null = self.analysis.stacks.pop(self.stack).0.ty == StackType::Null;
        let element = self.take_array();
        let ty = self.accessed_type(accessed, element)?;
        self.verify_read(element, ty, Code::StackUnexpectedArrayType);
        match accessed {
            Accessed::Reference if is_null => self.push(StackType::Null),
            _ => self.push_accessed(accessed, ty),
        }
        Ok(())
    }

    pub(super) fn load_element_address(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        self.take(Need::Count);
        let element = self.take_array();
        self.verify_read(element, ty, Code::StackUnexpectedArrayType);
        self.push_element_address(ty);
        Ok(())
    }

    pub(super) fn push_element_address(&mut self, element: Type) {
        let facts = if self.prefixes.is_read_only { Facts::READ_ONLY } else { Facts::empty() };
        self.push(Slot { ty: StackType::ByRef(element), facts });
    }

    pub(super) fn store_element(&mut self, accessed: Accessed) -> Outcome {
        let value = self.pop();
        self.take(Need::Count);
        let element = self.take_array();
        // The runtime checks the class of a reference as it is stored.
        let ty = self.accessed_type(accessed, None)?;
        self.verify_read(element, ty, Code::StackUnexpectedArrayType);
        match (accessed, value.ty) {
            (Accessed::Reference, StackType::Parameter(ty)) if Some(ty) == element => {}
            _ => self.assign_accessed(value, accessed, ty),
        }
        Ok(())
    }

    /// Pops a vector, and gives its element type if that is known.
    fn take_array(&mut self) -> Option<Type> {
        let array = self.take(Need::Array).ty;
        let StackType::Object(ty) = array else { return None };
        let element = self.vector_element(ty);
        if element.is_none() {
            self.report_operand(Verdict::Unverifiable, Code::ExpectedArray, array, |_| {
                "an array".to_owned()
            });
        }
        element
    }

    pub(super) fn vector_element(&self, ty: Type) -> Option<Type> {
        match *self.universe.kind(ty) {
            TypeKind::Vector(element) => Some(element),
            _ => None,
        }
    }
}
