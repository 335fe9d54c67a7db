//! What the tokens in a method's code name.
//!
//! A token is resolved once for its module, with generic parameters left open. The arguments of
//! the method that uses it are put in afterwards.

use std::cell::OnceCell;

use ilkit_metadata::tables::MemberRef;
use ilkit_metadata::{
    Error, MemberRefId, MemberRefParent, MethodDefOrRef, MethodSpecId, Result, RowId,
    StandAloneSigId, Table, Token, TypeDefId, TypeDefOrRef, TypeSpecId,
};

use crate::generics::{Arity, Substitution};
use crate::signature::Shape;
use crate::{
    Field, FieldOrigin, Method, MethodOrigin, ModuleId, Reference, Signature, Type, Types, Universe,
};

/// The row of `<Module>`, which owns the global members.
const GLOBAL_TYPE: TypeDefId = TypeDefId(1);

/// Anything that `ldtoken` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    /// A type.
    Type(Type),
    /// A method.
    Method(Method),
    /// A field.
    Field(Field),
}

/// What a token names, and how that depends on the method that uses it.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    member: Member,
    needs: Arity,
    /// Whether it is a member of a generic type that is given no arguments.
    lacks_arguments: bool,
}

impl Universe {
    /// The type, method or field that a token in the code of `context` names.
    pub fn resolve(&self, context: Method, token: Token) -> Result<Member> {
        let Resolved { member: open, needs, lacks_arguments } =
            self.resolved(self.module_of_code(context)?, token)?;
        if needs == Arity::default() && !lacks_arguments {
            return Ok(open);
        }
        let with = self.scope(context, needs)?;
        let own_type = self.method(context).owner;
        let (owner, arguments) = self.generic_parts(open);
        // A row of the generic type that the code is in means the instance that is running.
        let is_own_row =
            lacks_arguments && self.definition_of(owner) == self.definition_of(own_type);
        let owner = if is_own_row { own_type } else { self.substitute(owner, with) };
        Ok(match open {
            Member::Type(_) => Member::Type(owner),
            Member::Field(field) => Member::Field(self.move_field(field, owner)),
            Member::Method(method) => {
                let arguments = self.substitute_all(arguments, with);
                Member::Method(self.move_method(method, owner, &arguments))
            }
        })
    }

    /// The type that a token in the code of `context` names.
    pub fn resolve_type(&self, context: Method, token: Token) -> Result<Type> {
        match self.resolve(context, token)? {
            Member::Type(ty) => Ok(ty),
            _ => Err(not_a("type", token)),
        }
    }

    /// The method that a token in the code of `context` names.
    pub fn resolve_method(&self, context: Method, token: Token) -> Result<Method> {
        match self.resolve(context, token)? {
            Member::Method(method) => Ok(method),
            _ => Err(not_a("method", token)),
        }
    }

    /// The field that a token in the code of `context` names.
    pub fn resolve_field(&self, context: Method, token: Token) -> Result<Field> {
        match self.resolve(context, token)? {
            Member::Field(field) => Ok(field),
            _ => Err(not_a("field", token)),
        }
    }

    /// The signature that a `calli` in `context` names, with any types after its `...`.
    pub fn resolve_signature(&self, context: Method, token: Token) -> Result<Signature> {
        let Shape::Method(open, extra) = self.stand_alone(context, token)? else {
            return Err(not_a("method's signature", token));
        };
        let parameters = open.parameters.iter().chain(extra).copied();
        Ok(Signature {
            returns: self.close(context, [open.returns])?[0],
            parameters: self.close(context, parameters)?,
            ..*open
        })
    }

    /// The types of the locals that the body of `context` names by this token.
    pub fn resolve_locals(&self, context: Method, token: Token) -> Result<Types> {
        match self.stand_alone(context, token)? {
            Shape::Locals(locals) => self.close(context, locals.iter().copied()),
            _ => Err(not_a("list of locals", token)),
        }
    }

    /// The types after the `...` in a call to a method with variable arguments.
    pub fn resolve_extra_arguments(&self, context: Method, token: Token) -> Result<Types> {
        let module = self.module_of_code(context)?;
        let Some(id) = token.id::<MemberRefId>() else { return Ok(Types::new()) };
        match &self.declared(module, self.image(module).row(id)?.signature)?.shape {
            Shape::Method(_, extra) => self.close(context, extra.iter().copied()),
            _ => Err(not_a("method", token)),
        }
    }

    /// What a token of a module names, with generic parameters left open.
    pub fn member_at(&self, module: ModuleId, token: Token) -> Result<Member> {
        Ok(self.resolved(module, token)?.member)
    }

    /// The type in a row of a module, with generic parameters left open.
    pub fn type_at(&self, module: ModuleId, row: TypeDefOrRef) -> Result<Type> {
        match self.member_at(module, row.into())? {
            Member::Type(ty) => Ok(ty),
            _ => Err(not_a("type", row.into())),
        }
    }

    pub(crate) fn type_or_missing(&self, module: ModuleId, row: Result<TypeDefOrRef>) -> Type {
        row.and_then(|row| self.type_at(module, row)).unwrap_or_else(|why| self.unreadable(why))
    }

    pub(crate) fn method_in(&self, module: ModuleId, row: MethodDefOrRef) -> Result<Method> {
        match self.member_at(module, row.into())? {
            Member::Method(method) => Ok(method),
            _ => Err(not_a("method", row.into())),
        }
    }

    #[inline]
    fn resolved(&self, module: ModuleId, token: Token) -> Result<Resolved> {
        let memory = self.row_facts(module, token).map(|facts| &facts.resolved);
        if let Some(known) = memory.and_then(OnceCell::get) {
            return known.clone();
        }
        let resolved = self.resolve_afresh(module, token);
        _ = memory.map(|memory| memory.set(resolved.clone()));
        resolved
    }

    fn resolve_afresh(&self, module: ModuleId, token: Token) -> Result<Resolved> {
        let member = self.read_member(module, token)?;
        let (owner, arguments) = self.generic_parts(member);
        let needs = self.arity_needed_by(arguments.iter().copied().chain([owner]));
        let lacks_arguments = !matches!(member, Member::Type(_)) && self.lacks_arguments(owner);
        Ok(Resolved { member, needs, lacks_arguments })
    }

    /// The type itself or the member's owner, and a method's own arguments.
    fn generic_parts(&self, member: Member) -> (Type, &[Type]) {
        match member {
            Member::Type(ty) => (ty, &[]),
            Member::Field(field) => (self.field(field).owner, &[]),
            Member::Method(method) => (self.method(method).owner, &self.method(method).arguments),
        }
    }

    fn module_of_code(&self, context: Method) -> Result<ModuleId> {
        self.method(context).module().ok_or_else(|| Error::new("an array's methods have no code"))
    }

    fn stand_alone(&self, context: Method, token: Token) -> Result<&Shape> {
        let module = self.module_of_code(context)?;
        let id: StandAloneSigId = token.id().ok_or_else(|| not_a("signature", token))?;
        Ok(&self.declared(module, self.image(module).row(id)?.signature)?.shape)
    }

    /// Puts the generic arguments of `context` into types that its code names.
    fn close(&self, context: Method, open: impl IntoIterator<Item = Type>) -> Result<Types> {
        let open: Types = open.into_iter().collect();
        let with = self.scope(context, self.arity_needed_by(open.iter().copied()))?;
        Ok(self.substitute_all(&open, with))
    }

    /// The generic arguments of `context`, provided that it has as many as are needed.
    fn scope(&self, context: Method, needs: Arity) -> Result<Substitution<'_>> {
        let with = self.substitution_of(context);
        if needs.of_type as usize > with.of_type.len() {
            let index = needs.of_type - 1;
            return Err(Error::new(format!("the class has no generic parameter `!{index}`")));
        }
        if needs.of_method > self.signature(context).generic_arity {
            let index = needs.of_method - 1;
            return Err(Error::new(format!("the method has no generic parameter `!!{index}`")));
        }
        Ok(with)
    }

    /// The same method on another instance. One sought on `!0` is sought again on its argument.
    fn move_method(&self, method: Method, owner: Type, arguments: &[Type]) -> Method {
        match self.method(method).origin {
            MethodOrigin::Missing(reference) => {
                self.instantiate_method(self.bind_method(owner, reference), arguments)
            }
            _ if self.generic_parts(Member::Method(method)) == (owner, arguments) => method,
            origin => self.intern_method(owner, origin, arguments),
        }
    }

    fn move_field(&self, field: Field, owner: Type) -> Field {
        match self.field(field).origin {
            FieldOrigin::Missing(reference) => self.bind_field(owner, reference),
            _ if self.field(field).owner == owner => field,
            origin => self.intern_field(owner, origin),
        }
    }

    fn read_member(&self, module: ModuleId, token: Token) -> Result<Member> {
        let (image, row) = (self.image(module), token.row());
        let defined = |id| self.bare_type(self.definition_at(module, id));
        Ok(match token.table() {
            Some(Table::TypeDef) => {
                image.row(TypeDefId(row))?;
                Member::Type(defined(TypeDefId(row)))
            }
            Some(Table::TypeRef) => Member::Type(self.resolve_type_ref(module, RowId::new(row))?),
            Some(Table::TypeSpec) => {
                let blob = image.row(TypeSpecId(row))?.signature;
                Member::Type(self.resolve_signature_type(module, &image.type_signature(blob)?)?)
            }
            Some(Table::Field) => {
                let id = RowId::new(row);
                let owner = defined(image.field_owner(id)?);
                Member::Field(self.intern_field(owner, FieldOrigin::Defined(module, id)))
            }
            Some(Table::MethodDef) => {
                let id = RowId::new(row);
                let owner = defined(image.method_owner(id)?);
                Member::Method(self.intern_method(owner, MethodOrigin::Defined(module, id), &[]))
            }
            Some(Table::MemberRef) => self.read_member_ref(module, image.row(MemberRefId(row))?)?,
            Some(Table::MethodSpec) => {
                Member::Method(self.read_method_spec(module, MethodSpecId(row))?)
            }
            _ => return Err(not_a("type, method or field", token)),
        })
    }

    fn read_method_spec(&self, module: ModuleId, id: MethodSpecId) -> Result<Method> {
        let row = self.image(module).row(id)?;
        let generic = self.method_in(module, row.method)?;
        let arity = self.signature(generic).generic_arity as usize;
        match &self.declared(module, row.instantiation)?.shape {
            Shape::Instantiation(arguments) if arguments.len() == arity => {
                Ok(self.instantiate_method(generic, arguments))
            }
            _ => {
                let name = self.method_name(generic);
                Err(Error::new(format!("`{name}` takes {arity} generic arguments")))
            }
        }
    }

    fn read_member_ref(&self, module: ModuleId, row: MemberRef) -> Result<Member> {
        let owner = match row.parent {
            MemberRefParent::TypeDef(id) => self.type_at(module, id.into())?,
            MemberRefParent::TypeRef(id) => self.type_at(module, id.into())?,
            MemberRefParent::TypeSpec(id) => self.type_at(module, id.into())?,
            MemberRefParent::MethodDef(id) => return self.member_at(module, id.into()),
            MemberRefParent::ModuleRef(id) => {
                let name = self.string(module, self.image(module).row(id)?.name);
                match self.require_module(module, name) {
                    Ok(home) => self.type_at(home, GLOBAL_TYPE.into())?,
                    Err(cause) => self.missing("<Module>", cause),
                }
            }
        };
        let reference = Reference { module, name: row.name, signature: row.signature };
        match self.declared(module, row.signature)?.shape {
            Shape::Field(_) => Ok(Member::Field(self.bind_field(owner, reference))),
            Shape::Method(..) => Ok(Member::Method(self.bind_method(owner, reference))),
            _ => Err(Error::new("a member has the signature of neither a field nor a method")),
        }
    }
}

fn not_a(what: &str, token: Token) -> Error {
    Error::new(format!("the token {token} does not name a {what}"))
}
