//! Arguments, locals, and loads and stores through addresses.

use ilkit_metadata::{Accessed, Token, Variable};
use ilkit_types::Type;

use super::{Checker, Lost, Need, Outcome, Site};
use crate::regions::RegionKind;
use crate::stack::{Facts, Slot};
use crate::{Code, StackType};

impl Checker<'_> {
    pub(super) fn load(&mut self, variable: Variable) -> Outcome {
        let ty = self.variable_type(variable)?;
        match self.is_this(variable) {
            true => self.push(Slot { ty: self.stack_type(ty), facts: Facts::THIS }),
            false => self.push_loaded(ty),
        }
        Ok(())
    }

    pub(super) fn load_address(&mut self, variable: Variable) -> Outcome {
        let ty = self.variable_type(variable)?;
        self.verify_addressable(ty);
        self.verify_variable_changes(variable);
        self.push(Slot { ty: StackType::ByRef(ty), facts: Facts::IN_FRAME });
        Ok(())
    }

    pub(super) fn store(&mut self, variable: Variable) -> Outcome {
        let ty = self.variable_type(variable)?;
        self.verify_variable_changes(variable);
        self.take_as(ty, Site::Place);
        Ok(())
    }

    fn variable_type(&mut self, variable: Variable) -> Outcome<Type> {
        let (types, number, code, kind) = match variable {
            Variable::Argument(number) => {
                (&self.arguments, number, Code::UnrecognizedArgumentNumber, "argument")
            }
            Variable::Local(number) => {
                (&self.analysis.locals, number, Code::UnrecognizedLocalNumber, "local")
            }
        };
        if let Some(&ty) = types.get(usize::from(number)) {
            return Ok(ty);
        }
        let there_are = match types.len() {
            0 => format!("the method has no {kind}s"),
            count => format!("the last is number {}", count - 1),
        };
        self.refuse(code, format!("names {kind} {number}, but {there_are}"));
        Err(Lost)
    }

    pub(super) fn load_indirect(&mut self, accessed: Accessed) -> Outcome {
        let address = self.take(Need::Address);
        let place = target_of(address);
        let ty = self.accessed_type(accessed, place)?;
        self.verify_read(place, ty, Code::StackUnexpected);
        self.push_accessed(accessed, ty);
        Ok(())
    }

    pub(super) fn store_indirect(&mut self, accessed: Accessed) -> Outcome {
        let (value, address) = (self.pop(), self.take(Need::Address));
        let ty = self.accessed_type(accessed, target_of(address))?;
        self.assign_accessed(value, accessed, ty);
        self.verify_write_through(address, ty);
        Ok(())
    }

    pub(super) fn copy_object(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        let source = self.take(Need::Address);
        let destination = self.take(Need::Address);
        self.verify_read(target_of(source), ty, Code::StackUnexpected);
        self.verify_write_through(destination, ty);
        Ok(())
    }

    pub(super) fn init_object(&mut self, token: Token) -> Outcome {
        let ty = self.type_operand(token)?;
        let address = self.take(Need::Address);
        self.verify_write_through(address, ty);
        Ok(())
    }

    /// `cpblk` and `initblk`, which differ in what they fill the block from.
    pub(super) fn fill_block(&mut self, source: Need) {
        self.never_verifiable();
        for need in [Need::Count, source, Need::Block] {
            self.take(need);
        }
    }

    pub(super) fn allocate_local(&mut self) {
        self.never_verifiable();
        self.require_no_more(Code::LocallocStackNotEmpty, "only the size on the stack", 1);
        if self.regions.around(self.index).any(|region| region.kind != RegionKind::Try) {
            self.refuse(Code::Unverifiable, "cannot stand in a handler");
        }
        self.take(Need::Count);
        self.push(StackType::NativeInt);
    }

    /// The type that an instruction moves. The `.ref` forms take it from the place.
    pub(super) fn accessed_type(
        &mut self,
        accessed: Accessed,
        place: Option<Type>,
    ) -> Outcome<Type> {
        Ok(match accessed {
            Accessed::Number(primitive) => Type::of(primitive),
            Accessed::Named(token) => self.type_operand(token)?,
            Accessed::Reference => {
                let may_be_reference = |&ty: &Type| {
                    self.universe.is_reference_type_in(self.method, ty)
                        || self.stack_type(ty) == StackType::Unknown
                };
                place.filter(may_be_reference).unwrap_or(Type::OBJECT)
            }
        })
    }

    pub(super) fn push_accessed(&mut self, accessed: Accessed, ty: Type) {
        match (accessed, self.stack_type(ty)) {
            (Accessed::Reference, StackType::Unknown) => self.push(StackType::Object(ty)),
            _ => self.push_loaded(ty),
        }
    }

    pub(super) fn assign_accessed(&mut self, value: Slot, accessed: Accessed, ty: Type) {
        let is_null_reference = accessed == Accessed::Reference && value.ty == StackType::Null;
        if !is_null_reference {
            self.assign(value, ty, Site::Place);
        }
    }
}

/// The type of the place that a managed address points to.
fn target_of(address: Slot) -> Option<Type> {
    match address.ty {
        StackType::ByRef(target) => Some(target),
        _ => None,
    }
}
