//! Turns the signatures of one module into types that can be compared with those of another.

use ilkit_metadata::{
    ArrayShape, BlobId, CallingConvention, Error, MethodSig, NamedType, Result, TypeDefOrRef,
    TypeSig,
};

use crate::generics::Substitution;
use crate::{Missing, ModuleId, Type, TypeKind, Types, Universe};

/// The signature of a method, a call site or a function pointer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// Whether a `this` comes before the parameters. An `explicit` one is a parameter instead.
    pub has_this: bool,
    /// How it is called.
    pub convention: CallingConvention,
    /// The number of generic parameters.
    pub generic_arity: u32,
    /// The type of the result.
    pub returns: Type,
    /// The types of the parameters.
    pub parameters: Types,
}

impl Signature {
    pub(crate) fn new(has_this: bool, returns: Type, parameters: Types) -> Self {
        let convention = CallingConvention::DEFAULT;
        Self { has_this, convention, generic_arity: 0, returns, parameters }
    }
}

/// A signature blob, resolved but with no generic arguments put in.
pub(crate) struct Declared {
    pub(crate) shape: Shape,
    /// What tells members apart although it makes no difference to a [`Type`].
    pub(crate) details: Vec<(Position, Detail)>,
}

#[derive(PartialEq)]
pub(crate) enum Shape {
    /// The signature as far as any `...`, and the types after it.
    Method(Signature, Types),
    Field(Type),
    Locals(Types),
    Instantiation(Types),
}

/// Where a detail stands, in terms that substitution does not change.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Position {
    /// 0 for the result, then the parameters.
    entry: usize,
    depth: u32,
}

#[derive(PartialEq)]
pub(crate) enum Detail {
    Modifier { is_required: bool, meaning: Type },
    Bounds(ArrayShape),
}

impl Declared {
    pub(crate) fn method(&self) -> Result<&Signature> {
        match &self.shape {
            Shape::Method(signature, _) => Ok(signature),
            _ => Err(Error::new("expected the signature of a method")),
        }
    }

    pub(crate) fn field(&self) -> Result<Type> {
        match self.shape {
            Shape::Field(ty) => Ok(ty),
            _ => Err(Error::new("expected the signature of a field")),
        }
    }

    pub(crate) fn modifiers(&self) -> impl Iterator<Item = &(Position, Detail)> {
        self.details.iter().filter(|(_, detail)| matches!(detail, Detail::Modifier { .. }))
    }
}

impl Universe {
    pub(crate) fn declared(&self, module: ModuleId, blob: BlobId) -> Result<&Declared> {
        let resolve = |key| (key, Resolver::new(self, module).signature(blob));
        let id = self.signatures.intern((module, blob), |entry, key| entry.0 == *key, resolve);
        self.signatures.get(id).1.as_ref().map_err(Error::clone)
    }

    /// Whether a signature has a modifier whose class has this name, in any namespace.
    pub(crate) fn has_modifier(&self, signature: &Declared, name: &str) -> bool {
        signature.details.iter().any(|(_, detail)| match *detail {
            Detail::Modifier { meaning, .. } => self.simple_name(meaning) == name,
            Detail::Bounds(_) => false,
        })
    }

    /// The type that a signature of `module` writes, with its generic parameters left open.
    pub(crate) fn resolve_signature_type(
        &self,
        module: ModuleId,
        signature: &TypeSig,
    ) -> Result<Type> {
        Resolver::new(self, module).ty(signature)
    }

    pub(crate) fn substitute_signature(&self, open: &Signature, with: Substitution) -> Signature {
        Signature {
            returns: self.substitute(open.returns, with),
            parameters: self.substitute_all(&open.parameters, with),
            ..*open
        }
    }
}

struct Resolver<'u> {
    universe: &'u Universe,
    module: ModuleId,
    position: Position,
    details: Vec<(Position, Detail)>,
}

impl<'u> Resolver<'u> {
    fn new(universe: &'u Universe, module: ModuleId) -> Self {
        Self { universe, module, position: Position::default(), details: Vec::new() }
    }

    fn signature(mut self, blob: BlobId) -> Result<Declared> {
        use ilkit_metadata::Signature::*;
        let shape = match self.universe.image(self.module).signature(blob)? {
            Field(ty) => Shape::Field(self.ty(&ty)?),
            Locals(types) => Shape::Locals(self.list(&types)?),
            Instantiation(types) => Shape::Instantiation(self.list(&types)?),
            Method(method) => {
                let mut signature = self.method(&method)?;
                let fixed = method.sentinel.map_or(method.parameters.len(), |at| at as usize);
                self.details.retain(|(position, _)| position.entry <= fixed);
                let extra = signature.parameters.drain(fixed..).collect();
                Shape::Method(signature, extra)
            }
        };
        Ok(Declared { shape, details: self.details })
    }

    fn method(&mut self, method: &MethodSig) -> Result<Signature> {
        Ok(Signature {
            has_this: method.has_this && !method.explicit_this,
            convention: method.convention,
            generic_arity: method.generic_arity,
            returns: self.ty(&method.returns)?,
            parameters: self.list(&method.parameters)?,
        })
    }

    fn list(&mut self, signatures: &[TypeSig]) -> Result<Types> {
        let mut types = Types::with_capacity(signatures.len());
        for signature in signatures {
            self.position.entry += usize::from(self.position.depth == 0);
            types.push(self.ty(signature)?);
        }
        Ok(types)
    }

    fn ty(&mut self, signature: &TypeSig) -> Result<Type> {
        self.position.depth += 1;
        let universe = self.universe;
        let ty = match signature {
            &TypeSig::Primitive(primitive) => Type::of(primitive),
            &TypeSig::Named(named) => self.named(named)?,
            TypeSig::Generic(named, arguments) => {
                universe.instantiate(self.named(*named)?, &self.list(arguments)?)
            }
            &TypeSig::TypeParameter(index) => universe.intern_type(TypeKind::TypeParameter(index)),
            &TypeSig::MethodParameter(index) => {
                universe.intern_type(TypeKind::MethodParameter(index))
            }
            TypeSig::Vector(element) => universe.vector_of(self.ty(element)?),
            TypeSig::Array(element, shape) => {
                self.details.push((self.position, Detail::Bounds((**shape).clone())));
                universe.array_of(self.ty(element)?, shape.rank)
            }
            TypeSig::Pointer(target) => universe.pointer_to(self.ty(target)?),
            TypeSig::ByRef(target) => universe.by_ref_to(self.ty(target)?),
            TypeSig::Pinned(inner) => self.ty(inner)?,
            TypeSig::Modified(inner, modifier) => {
                let meaning = self.row(modifier.row).unwrap_or_else(|why| universe.unreadable(why));
                let detail = Detail::Modifier { is_required: modifier.is_required, meaning };
                self.details.push((self.position, detail));
                self.ty(inner)?
            }
            TypeSig::FunctionPointer(method) => {
                universe.intern_type(TypeKind::FunctionPointer(Box::new(self.method(method)?)))
            }
        };
        self.position.depth -= 1;
        Ok(ty)
    }

    fn named(&self, named: NamedType) -> Result<Type> {
        let ty = self.row(named.row)?;
        let TypeKind::Missing(missing) = self.universe.kind(ty) else { return Ok(ty) };
        let missing = Missing { is_value_type: Some(named.is_value_type), ..(**missing).clone() };
        Ok(self.universe.intern_type(TypeKind::Missing(Box::new(missing))))
    }

    fn row(&self, row: TypeDefOrRef) -> Result<Type> {
        match row {
            // .NET refuses this too, and it is the only way for a signature to contain itself.
            TypeDefOrRef::TypeSpec(_) => Err(Error::new("a signature names a TypeSpec row")),
            _ => self.universe.type_at(self.module, row),
        }
    }
}
