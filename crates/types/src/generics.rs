//! Generic instances, substitution, and the constraints on parameters (ECMA-335 II.9).

use ilkit_metadata::TypeOrMethodDef;
use ilkit_metadata::flags::GenericParamFlags;
use ilkit_metadata::tables::{GenericParam, GenericParamConstraint};

use crate::{
    Cause, Definition, Method, MethodOrigin, Missing, ModuleId, Type, TypeKind, Types, Universe,
};

/// A number of type parameters and of method parameters.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Arity {
    pub(crate) of_type: u32,
    pub(crate) of_method: u32,
}

impl Arity {
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            of_type: self.of_type.max(other.of_type),
            of_method: self.of_method.max(other.of_method),
        }
    }
}

/// What to put for `!n` and `!!n`. A parameter with no argument stays as it is.
#[derive(Clone, Copy)]
pub(crate) struct Substitution<'a> {
    pub(crate) of_type: &'a [Type],
    pub(crate) of_method: &'a [Type],
}

/// A generic parameter as it is declared.
#[derive(Clone, Debug)]
pub struct GenericParameter<'u> {
    /// Its name.
    pub name: &'u str,
    /// Its variance and special constraints.
    pub flags: GenericParamFlags,
    /// The types that its argument must be castable to.
    pub constraints: Types,
}

impl Universe {
    /// A generic definition with these arguments.
    pub fn instantiate(&self, generic: Type, arguments: &[Type]) -> Type {
        let arguments = Types::from_slice(arguments);
        match self.kind(generic) {
            TypeKind::Missing(missing) => {
                let missing = Missing { arguments, ..(**missing).clone() };
                self.intern_type(TypeKind::Missing(Box::new(missing)))
            }
            &TypeKind::Named { definition, .. }
                if self.definition(definition).parameters.len() == arguments.len() =>
            {
                self.intern_type(TypeKind::Named { definition, arguments })
            }
            _ => {
                let reason = format!("it does not take {} generic arguments", arguments.len());
                self.missing(self.type_name(generic), Cause::Invalid(reason))
            }
        }
    }

    /// The type of a definition as its own code sees it: `List<!0>`.
    pub fn open_type(&self, definition: Definition) -> Type {
        let info = self.definition(definition);
        *info.open.get_or_init(|| match info.parameters.len() as u32 {
            0 => self.bare_type(definition),
            count => {
                let parameter = |index| self.intern_type(TypeKind::TypeParameter(index));
                self.intern_type(TypeKind::Named {
                    definition,
                    arguments: (0..count).map(parameter).collect(),
                })
            }
        })
    }

    /// Whether any parameter of a type's definition has a constraint.
    pub fn is_constrained(&self, ty: Type) -> bool {
        let is_free = |parameter: GenericParameter| {
            let permissive =
                GenericParamFlags::VARIANCE_MASK | GenericParamFlags::ALLOWS_BYREF_LIKE;
            permissive.contains(parameter.flags) && parameter.constraints.is_empty()
        };
        self.definition_of(ty).is_some_and(|definition| {
            *self
                .definition(definition)
                .is_constrained
                .get_or_init(|| !self.type_parameters(ty).all(is_free))
        })
    }

    /// The generic arguments of a type.
    pub fn type_arguments(&self, ty: Type) -> &[Type] {
        match self.kind(ty) {
            TypeKind::Named { arguments, .. } => arguments,
            TypeKind::Missing(missing) => &missing.arguments,
            _ => &[],
        }
    }

    /// Whether a generic parameter occurs in the type.
    pub fn is_open(&self, ty: Type) -> bool {
        self.type_info(ty).needs != Arity::default()
    }

    /// Whether the type is a generic definition with no arguments.
    pub fn lacks_arguments(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Named { definition, arguments }
            if arguments.len() < self.definition(*definition).parameters.len())
    }

    /// The declaration of `!n` or `!!n` as seen from inside `context`.
    pub fn generic_parameter(&self, context: Method, ty: Type) -> Option<GenericParameter<'_>> {
        let info = self.method(context);
        match *self.kind(ty) {
            TypeKind::TypeParameter(index) => self.type_parameters(info.owner).nth(index as usize),
            TypeKind::MethodParameter(index) => self.method_parameters(context).nth(index as usize),
            _ => None,
        }
    }

    /// The parameters of a type's definition, with its arguments put into their constraints.
    pub fn type_parameters(&self, ty: Type) -> impl Iterator<Item = GenericParameter<'_>> {
        self.definition_of(ty).into_iter().flat_map(move |definition| {
            let info = self.definition(definition);
            self.read_parameters(info.module, info.id.into(), self.substitution_of_type(ty))
        })
    }

    /// The generic parameters of a method, with its arguments put into their constraints.
    pub fn method_parameters(&self, method: Method) -> impl Iterator<Item = GenericParameter<'_>> {
        let row = match self.method(method).origin {
            MethodOrigin::Defined(module, id) => Some((module, id)),
            _ => None,
        };
        row.into_iter().flat_map(move |(module, id)| {
            self.read_parameters(module, id.into(), self.substitution_of(method))
        })
    }

    fn read_parameters<'u>(
        &'u self,
        module: ModuleId,
        owner: TypeOrMethodDef,
        with: Substitution<'u>,
    ) -> impl Iterator<Item = GenericParameter<'u>> {
        let image = self.image(module);
        image.find::<GenericParam>(owner).filter_map(move |id| {
            let row = image.row(id).ok()?;
            let constraints = image.find::<GenericParamConstraint>(id).map(|id| {
                let constraint =
                    self.type_or_missing(module, image.row(id).map(|row| row.constraint));
                self.substitute(constraint, with)
            });
            let name = self.string(module, row.name);
            Some(GenericParameter { name, flags: row.flags, constraints: constraints.collect() })
        })
    }

    pub(crate) fn substitution_of_type(&self, ty: Type) -> Substitution<'_> {
        Substitution { of_type: self.type_arguments(ty), of_method: &[] }
    }

    pub(crate) fn substitution_of(&self, method: Method) -> Substitution<'_> {
        let info = self.method(method);
        Substitution { of_type: self.type_arguments(info.owner), of_method: &info.arguments }
    }

    pub(crate) fn substitute(&self, ty: Type, with: Substitution) -> Type {
        if !self.is_open(ty) {
            return ty;
        }
        let apply = |&inner: &Type| self.substitute(inner, with);
        let argument = |list: &[Type], index: u32| list.get(index as usize).copied().unwrap_or(ty);
        let kind = match self.kind(ty) {
            &TypeKind::TypeParameter(index) => return argument(with.of_type, index),
            &TypeKind::MethodParameter(index) => return argument(with.of_method, index),
            TypeKind::Primitive(_) => return ty,
            TypeKind::Missing(missing) => {
                return self.instantiate(ty, &self.substitute_all(&missing.arguments, with));
            }
            TypeKind::Named { definition, arguments } => TypeKind::Named {
                definition: *definition,
                arguments: self.substitute_all(arguments, with),
            },
            TypeKind::Vector(element) => TypeKind::Vector(apply(element)),
            TypeKind::Array { element, rank } => {
                TypeKind::Array { element: apply(element), rank: *rank }
            }
            TypeKind::Pointer(target) => TypeKind::Pointer(apply(target)),
            TypeKind::ByRef(target) => TypeKind::ByRef(apply(target)),
            TypeKind::FunctionPointer(signature) => {
                TypeKind::FunctionPointer(Box::new(self.substitute_signature(signature, with)))
            }
        };
        if kind == *self.kind(ty) { ty } else { self.intern_type(kind) }
    }

    pub(crate) fn substitute_all(&self, types: &[Type], with: Substitution) -> Types {
        types.iter().map(|&ty| self.substitute(ty, with)).collect()
    }

    pub(crate) fn arity_needed(&self, kind: &TypeKind) -> Arity {
        match *kind {
            TypeKind::TypeParameter(index) => Arity { of_type: index + 1, of_method: 0 },
            TypeKind::MethodParameter(index) => Arity { of_type: 0, of_method: index + 1 },
            _ => self.arity_needed_by(kind.parts()),
        }
    }

    pub(crate) fn arity_needed_by(&self, types: impl IntoIterator<Item = Type>) -> Arity {
        types.into_iter().map(|ty| self.type_info(ty).needs).fold(Arity::default(), Arity::max)
    }
}
