//! Calls, `newobj`, and the addresses of methods.

use ilkit_metadata::flags::TypeFlags;
use ilkit_metadata::{CallingConvention, Instruction, Opcode, Operation, Token, Variable};
use ilkit_types::{ArrayMethod, Method, MethodOrigin, Type, Types};

use super::{Checker, Lost, Need, Outcome, Site};
use crate::stack::{Facts, Slot};
use crate::{Code, StackType, Verdict};

impl Checker<'_> {
    pub(super) fn call(&mut self, token: Token) -> Outcome {
        let callee = self.direct_operand(token)?;
        if let Some(this) = self.take_arguments(callee, token)? {
            self.check_this(this.ty, callee);
            self.verify_direct_call(this, callee);
        }
        self.push_result(callee);
        Ok(())
    }

    pub(super) fn call_virtual(&mut self, token: Token) -> Outcome {
        let callee = self.virtual_operand(token, Code::CallVirtOnStatic)?;
        let constrained =
            self.prefixes.constrained.map(|token| self.type_operand(token)).transpose()?;
        if let Some(this) = self.take_arguments(callee, token)? {
            let receiver = match constrained {
                Some(ty) => self.check_constrained_this(this, ty, callee),
                None => self.check_this(this.ty, callee),
            };
            self.verify_virtual_call(Slot { ty: receiver, ..this }, callee);
        }
        self.push_result(callee);
        Ok(())
    }

    pub(super) fn call_indirect(&mut self, token: Token) -> Outcome {
        let signature =
            self.resolved(Code::TokenResolve, self.universe.resolve_signature(self.method, token))?;
        self.never_verifiable();
        self.require_arguments(signature.parameters.len() + usize::from(signature.has_this) + 1)?;
        self.take(Need::Function);
        self.take_parameters(&signature.parameters, 0);
        if signature.has_this {
            self.take(Need::Condition);
        }
        if signature.returns != Type::VOID {
            self.push_loaded(signature.returns);
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, token: Token) -> Outcome {
        let (universe, callee) = (self.universe, self.direct_operand(token)?);
        self.never_verifiable();
        self.require_no_more(Code::TailStackEmpty, "an empty stack", 0);
        if self.shapes_in_signature(self.method) != self.shapes_in_signature(callee) {
            let name = universe.describe_method(callee);
            self.refuse(
                Code::TailRetType,
                format!("needs a method with this one's signature, but names `{name}`"),
            );
        }
        Ok(())
    }

    /// The arguments and the result of a method, as far as their types decide how they are passed.
    fn shapes_in_signature(&self, method: Method) -> Vec<StackType> {
        let returns = self.universe.signature(method).returns;
        let types = self.universe.argument_types(method).into_iter().chain([returns]);
        let shapes = types.map(|ty| match self.stack_type(ty) {
            StackType::Object(_) => StackType::Null,
            StackType::ByRef(_) => StackType::NativeInt,
            other => other,
        });
        shapes.collect()
    }

    pub(super) fn new_object(&mut self, token: Token) -> Outcome {
        let universe = self.universe;
        let constructor = self.method_operand(token)?;
        let info = universe.method(constructor);
        let signature = universe.signature(constructor);
        let fault = if !signature.has_this || info.is_abstract() {
            Some((Verdict::Refused, Code::CtorSig, "is static or abstract"))
        } else if signature.returns != Type::VOID {
            Some((Verdict::Refused, Code::CtorExpected, "returns a value"))
        } else if universe.type_flags(info.owner).contains(TypeFlags::ABSTRACT) {
            Some((Verdict::Refused, Code::NewobjAbstractClass, "belongs to an abstract class"))
        } else if !universe.is_named(constructor, ".ctor") {
            Some((Verdict::Tolerated, Code::CtorExpected, "is no constructor"))
        } else {
            None
        };
        if let Some((verdict, code, fault)) = fault {
            self.report(verdict, code, |_| {
                format!("names `{}`, which {fault}", universe.method_path(constructor))
            });
        }
        let extra = self.extra_arguments(constructor, token)?;
        self.require(signature.parameters.len() + extra.len())?;
        self.verify_delegate(constructor);
        self.take_parameters(&extra, signature.parameters.len());
        self.take_parameters(&signature.parameters, 0);
        self.push_loaded(info.owner);
        Ok(())
    }

    pub(super) fn load_function(&mut self, token: Token) -> Outcome {
        let method = self.direct_operand(token)?;
        self.verify_not_constructor(method);
        self.push(StackType::NativeInt);
        Ok(())
    }

    pub(super) fn load_virtual_function(&mut self, token: Token) -> Outcome {
        let method = self.virtual_operand(token, Code::LdvirtftnOnStatic)?;
        self.verify_not_constructor(method);
        let object = self.take(Need::Object);
        self.verify_receiver(object.ty, method);
        self.push(StackType::NativeInt);
        Ok(())
    }

    pub(super) fn argument_list(&mut self) {
        if self.universe.signature(self.method).convention != CallingConvention::VARARG {
            self.refuse(Code::Unverifiable, "can stand only in a `vararg` method");
        }
        self.push_loaded(self.universe.core_type("System", "RuntimeArgumentHandle"));
    }

    /// A method that is reached without an object to dispatch on.
    fn direct_operand(&mut self, token: Token) -> Outcome<Method> {
        let method = self.method_operand(token)?;
        let info = self.universe.method(method);
        match self.prefixes.constrained {
            Some(constraint) if info.is_static() => _ = self.type_operand(constraint)?,
            Some(_) => {
                self.refuse(Code::Constrained, "can be `constrained.` only for a static method")
            }
            None if info.is_abstract() => {
                let name = self.universe.method_path(method);
                self.refuse(
                    Code::CallAbstract,
                    format!("names the abstract method `{name}`, which has no code"),
                );
            }
            None => {}
        }
        Ok(method)
    }

    fn virtual_operand(&mut self, token: Token, if_static: Code) -> Outcome<Method> {
        let method = self.method_operand(token)?;
        if !self.universe.method(method).is_static() {
            return Ok(method);
        }
        let name = self.universe.method_path(method);
        self.refuse(if_static, format!("needs an instance method, but `{name}` is static"));
        Err(Lost)
    }

    /// Pops and checks the parameters, then pops any `this`.
    fn take_arguments(&mut self, callee: Method, token: Token) -> Outcome<Option<Slot>> {
        let signature = self.universe.signature(callee);
        let extra = self.extra_arguments(callee, token)?;
        self.require_arguments(
            usize::from(signature.has_this) + signature.parameters.len() + extra.len(),
        )?;
        self.take_parameters(&extra, signature.parameters.len());
        self.take_parameters(&signature.parameters, 0);
        Ok(signature.has_this.then(|| self.pop_raw()))
    }

    fn extra_arguments(&mut self, callee: Method, token: Token) -> Outcome<Types> {
        if self.universe.signature(callee).convention != CallingConvention::VARARG {
            return Ok(Types::new());
        }
        self.resolved(Code::TokenResolve, self.universe.resolve_extra_arguments(self.method, token))
    }

    fn require_arguments(&mut self, count: usize) -> Outcome {
        if self.prefixes.is_tail {
            self.require_no_more(
                Code::TailStackEmpty,
                "only its arguments on the stack after `tail.`",
                count,
            );
            self.verify_tail_arguments();
        }
        self.require(count)
    }

    /// Pops values for `parameters`, before which the method has `skipped` others.
    fn take_parameters(&mut self, parameters: &[Type], skipped: usize) {
        for (index, &parameter) in parameters.iter().enumerate().rev() {
            let number = skipped + index + 1;
            let later = parameters.len() - 1 - index;
            let argument = self.take_as(parameter, Site::Argument(number));
            if argument.facts.contains(Facts::NARROW)
                && matches!(self.stack_type(parameter), StackType::Int64 | StackType::NativeInt)
                && self.is_fresh_from_memory(later)
            {
                let message = format!(
                    "needs a `conv` to widen argument {number}, which has fewer than 32 bits"
                );
                self.refuse_stack(Code::StackUnexpected, message);
            }
        }
    }

    /// Whether the argument before the last `later` ones comes straight from a load, with nothing
    /// between to make .NET widen it to 32 bits. It then refuses to widen it to 64.
    fn is_fresh_from_memory(&self, later: usize) -> bool {
        use Operation::{Load, LoadElement, LoadField, LoadIndirect, LoadStatic};
        let code = &self.analysis.instructions;
        let in_block =
            (0..self.index).rev().take_while(|&index| !self.analysis.is_target(index + 1));
        let mut earlier =
            in_block.map(|index| code[index]).filter(|found| found.opcode != Opcode::Nop);
        let only_pushes =
            |found: Instruction| found.opcode.pops() == Some(0) && found.opcode.pushes() == Some(1);
        earlier.by_ref().take(later).all(only_pushes)
            && matches!(
                earlier.next().map(|source| source.operation()),
                Some(
                    Load(Variable::Argument(_))
                        | LoadIndirect(_)
                        | LoadField(_)
                        | LoadStatic(_)
                        | LoadElement(_)
                )
            )
    }

    fn push_result(&mut self, callee: Method) {
        let info = self.universe.method(callee);
        let returns = self.universe.signature(callee).returns;
        if let (MethodOrigin::Array(ArrayMethod::Address), Some(element)) =
            (info.origin, self.universe.element(info.owner))
        {
            return self.push_element_address(element);
        }
        if self.prefixes.is_read_only {
            self.report(Verdict::Tolerated, Code::ReadonlyUnexpectedCallee, |_| {
                "can be `readonly.` only for an array's `Address`".to_owned()
            });
        }
        if returns != Type::VOID {
            self.push_loaded(returns);
        }
    }

    /// Checks that `this` is an address for a struct's method and an object for a class's.
    fn check_this(&mut self, this: StackType, callee: Method) -> StackType {
        use StackType::*;
        let universe = self.universe;
        let owner = universe.method(callee).owner;
        let is_struct = universe.is_value_type(owner);
        let verdict = match this {
            Unknown => None,
            Parameter(_) => Some(Verdict::Unknown),
            Null | Object(_) | ByRef(_) if !is_struct && !universe.is_reference_type(owner) => None,
            ByRef(ty) if is_struct => {
                (!self.is_same_place(ty, owner)).then_some(Verdict::Unverifiable)
            }
            NativeInt if is_struct => Some(Verdict::Unverifiable),
            Null | Object(_) if !is_struct => None,
            Null | Object(_) | NativeInt => Some(Verdict::Tolerated),
            // A struct's constructor may call that of `ValueType`, which does nothing.
            ByRef(_) if universe.is_named(callee, ".ctor") => Some(Verdict::Tolerated),
            ByRef(_) | Int32 | Int64 | Float32 | Float64 | Value(_) => Some(Verdict::Refused),
        };
        let Some(verdict) = verdict else { return this };
        self.report_operand(verdict, Code::StackUnexpected, this, |_| {
            format!("`{}` as `this`", universe.type_name(universe.this_type(owner)))
        });
        Unknown
    }

    /// Checks the address that a `constrained.` call takes, and gives the object that it stands for.
    fn check_constrained_this(&mut self, this: Slot, ty: Type, callee: Method) -> StackType {
        let verdict = match this.ty {
            StackType::Unknown => None,
            StackType::ByRef(place) => {
                (!self.is_same_place(place, ty)).then_some(Verdict::Unverifiable)
            }
            StackType::Parameter(_) => Some(Verdict::Unknown),
            StackType::NativeInt => Some(Verdict::Unverifiable),
            _ => Some(Verdict::Refused),
        };
        if let Some(verdict) = verdict {
            self.report_operand(
                verdict,
                Code::ConstrainedCallWithNonByRefThis,
                this.ty,
                |checker| format!("`{}&` as `this`", checker.universe.type_name(ty)),
            );
        }
        let is_own_method =
            self.universe.method(callee).owner == ty && self.universe.is_value_type(ty);
        if is_own_method { StackType::Unknown } else { StackType::Object(ty) }
    }
}
