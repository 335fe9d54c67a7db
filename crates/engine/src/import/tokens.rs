//! What an instruction's token names, if it exists and the method may use it (ECMA-335 I.8.5.3).

use ilkit_metadata::{Accessed, Token};
use ilkit_types::{Field, Member, Method, ModuleId, Type};

use super::Emitter;
use crate::class::{Shape, scalar_of};
use crate::failure::{Failure, Result};
use crate::ir::Scalar;

impl<'r> Emitter<'r, '_> {
    pub(super) fn module(&self) -> ModuleId {
        self.types.method(self.method).module().expect("a method with IL has a module")
    }

    pub(super) fn resolve(&self, token: Token) -> Result<Member> {
        let member = self.types.resolve(self.method, token)?;
        self.check_access(token).map(|()| member)
    }

    pub(super) fn resolve_type(&self, token: Token) -> Result<Type> {
        let ty = Failure::check_type(self.types, self.types.resolve_type(self.method, token)?)?;
        self.check_access(token).map(|()| ty)
    }

    pub(super) fn resolve_method(&self, token: Token) -> Result<Method> {
        let method =
            Failure::check_method(self.types, self.types.resolve_method(self.method, token)?)?;
        self.check_access(token).map(|()| method)
    }

    pub(super) fn resolve_field(&self, token: Token) -> Result<Field> {
        let field =
            Failure::check_field(self.types, self.types.resolve_field(self.method, token)?)?;
        self.check_access(token).map(|()| field)
    }

    /// With a constraint, the method is a static virtual one of an interface.
    pub(super) fn resolve_static(&self, token: Token, constraint: Option<Type>) -> Result<Method> {
        let method = self.resolve_method(token)?;
        constraint.map_or(Ok(method), |ty| self.runtime.implementation(ty, method))
    }

    pub(super) fn named_shape(&self, token: Token) -> Result<Shape<'r>> {
        self.runtime.value_shape(self.resolve_type(token)?)
    }

    pub(super) fn accessed_shape(&self, accessed: Accessed) -> Result<Shape<'r>> {
        Ok(match accessed {
            Accessed::Number(primitive) => {
                Shape::Scalar(scalar_of(primitive).expect("it is a number"))
            }
            Accessed::Reference => Shape::Scalar(Scalar::Reference),
            Accessed::Named(token) => self.named_shape(token)?,
        })
    }

    /// `ldstr`
    pub(super) fn load_string(&mut self, token: Token) -> Result<()> {
        let id = token.user_string().ok_or_else(|| self.invalid("`ldstr` names no string"))?;
        let units = self.types.image(self.module()).user_string(id)?.units();
        let address = self.runtime.literal(units.collect()).0.address();
        let literal = self.pointer(address);
        self.push(literal);
        Ok(())
    }

    /// Only what is written counts: generic code may be given types that it could not name.
    fn check_access(&self, token: Token) -> Result<()> {
        if self.runtime.is_library_method(self.method) {
            return Ok(());
        }
        let (types, from) = (self.types, self.types.method(self.method).owner);
        let (exception, what) = match types.member_at(self.module(), token)? {
            Member::Type(ty) if !types.can_see_type(from, ty) => {
                ("TypeAccessException", format!("type '{}'", types.reflection_name(ty)))
            }
            Member::Method(method) if !types.can_see_method(from, method) => {
                ("MethodAccessException", format!("method '{}'", self.access_name(method)))
            }
            Member::Field(field) if !types.can_see_field(from, field) => {
                let owner = types.reflection_name(types.field(field).owner);
                let name = types.field_name(field);
                ("FieldAccessException", format!("field '{owner}.{name}'"))
            }
            _ => return Ok(()),
        };
        let asker = self.access_name(self.method);
        Err(Failure::new(
            exception,
            format!("Attempt by method '{asker}' to access {what} failed."),
        ))
    }

    /// `Shapes.Circle.Scale(Int32)`: the signature without its result.
    fn access_name(&self, method: Method) -> String {
        let signature = self.types.reflection_signature(method);
        signature.split_once(' ').map_or(signature.as_str(), |(_, name)| name).to_owned()
    }
}
