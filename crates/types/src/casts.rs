//! Which objects can stand for which types (ECMA-335 I.8.7), by the rules of the runtime.

use std::cell::Cell;

use ilkit_metadata::flags::GenericParamFlags;

use crate::{Method, Type, TypeKind, Universe};

/// Subtyping with variance is undecidable, so a question gets this many steps and then "no".
const MAX_STEPS: u32 = 100_000;
const MAX_DEPTH: u32 = 256;

impl Universe {
    /// Whether `castclass to` accepts an object of type `from`, which for a value means its box.
    pub fn is_castable(&self, from: Type, to: Type) -> bool {
        from == to
            || self.casts.get_or((from, to), || {
                self.nullable_underlying(to) == Some(from)
                    || Question::new(self, None).cast(from, to)
            })
    }

    /// Like [`Self::is_castable`], knowing the constraints on the parameters of `context`.
    pub fn is_castable_in(&self, context: Method, from: Type, to: Type) -> bool {
        match self.is_open(from) || self.is_open(to) {
            true => Question::new(self, Some(context)).cast(from, to),
            false => self.is_castable(from, to),
        }
    }

    /// Like [`Self::is_reference_type`], knowing the constraints on the parameters of `context`.
    pub fn is_reference_type_in(&self, context: Method, ty: Type) -> bool {
        Question::new(self, Some(context)).is_reference(ty)
    }

    /// The type with an enum's name and an integer's sign taken away (I.8.7).
    pub fn reduced(&self, ty: Type) -> Type {
        match self.enum_underlying(ty).unwrap_or(ty) {
            Type::UINT8 => Type::INT8,
            Type::UINT16 => Type::INT16,
            Type::UINT32 => Type::INT32,
            Type::UINT64 => Type::INT64,
            Type::NATIVE_UINT => Type::NATIVE_INT,
            other => other,
        }
    }

    /// Whether two instances of one interface or delegate differ only as their variance allows.
    pub(crate) fn is_variant_of(&self, from: Type, to: Type) -> bool {
        Question::new(self, None).varies(from, to)
    }
}

struct Question<'u> {
    universe: &'u Universe,
    context: Option<Method>,
    steps: Cell<u32>,
    depth: Cell<u32>,
}

impl<'u> Question<'u> {
    fn new(universe: &'u Universe, context: Option<Method>) -> Self {
        Self { universe, context, steps: Cell::new(0), depth: Cell::new(0) }
    }

    fn step(&self, answer: impl FnOnce() -> bool) -> bool {
        if self.steps.get() == MAX_STEPS || self.depth.get() == MAX_DEPTH {
            return false;
        }
        self.steps.update(|steps| steps + 1);
        self.depth.update(|depth| depth + 1);
        let answer = answer();
        self.depth.update(|depth| depth - 1);
        answer
    }

    fn cast(&self, from: Type, to: Type) -> bool {
        use TypeKind::*;
        let universe = self.universe;
        from == to
            || self.step(|| match (universe.kind(from), universe.kind(to)) {
                (Pointer(_) | ByRef(_) | FunctionPointer(_), _) => false,
                _ if to == Type::OBJECT => true,
                (TypeParameter(_) | MethodParameter(_), _) => self.cast_parameter(from, to),
                (&Vector(from), &Vector(to) | &Array { element: to, rank: 1 }) => {
                    self.cast_element(from, to)
                }
                (&Array { element: from, rank }, &Array { element: to, rank: wanted }) => {
                    rank == wanted && self.cast_element(from, to)
                }
                (&Vector(element), Named { arguments, .. }) if arguments.len() == 1 => {
                    let exact = universe.instantiate(to, &[element]);
                    universe.implements(from, exact) && self.cast_element(element, arguments[0])
                }
                _ if universe.is_interface(to) => {
                    let varies = |own| self.varies(own, to);
                    universe.implements(from, to)
                        || varies(from)
                        || universe.interfaces_like(from, to).into_iter().any(varies)
                }
                _ => universe.ancestry(from).any(|ancestor| self.varies(ancestor, to)),
            })
    }

    fn cast_parameter(&self, from: Type, to: Type) -> bool {
        let declared = self.context.and_then(|scope| self.universe.generic_parameter(scope, from));
        declared.is_some_and(|parameter| {
            let is_struct = parameter.flags.contains(GenericParamFlags::VALUE_TYPE);
            (is_struct && self.universe.is_core_type(to, "System", "ValueType"))
                || parameter.constraints.iter().any(|&constraint| self.cast(constraint, to))
        })
    }

    fn cast_element(&self, from: Type, to: Type) -> bool {
        self.cast_reference(from, to) || self.universe.reduced(from) == self.universe.reduced(to)
    }

    /// A cast that boxes nothing, which is all that variance allows.
    fn cast_reference(&self, from: Type, to: Type) -> bool {
        from == to || (self.is_reference(from) && self.cast(from, to))
    }

    fn varies(&self, from: Type, to: Type) -> bool {
        let (
            TypeKind::Named { definition, arguments },
            TypeKind::Named { definition: wanted, arguments: wanted_arguments },
        ) = (self.universe.kind(from), self.universe.kind(to))
        else {
            return from == to;
        };
        if definition != wanted || arguments.len() != wanted_arguments.len() {
            return false;
        }
        let parameters = &self.universe.definition(*definition).parameters;
        arguments.iter().zip(wanted_arguments).zip(parameters).all(|((&from, &to), &flags)| {
            match flags & GenericParamFlags::VARIANCE_MASK {
                GenericParamFlags::COVARIANT => self.cast_reference(from, to),
                GenericParamFlags::CONTRAVARIANT => self.cast_reference(to, from),
                _ => from == to,
            }
        })
    }

    fn is_reference(&self, ty: Type) -> bool {
        match self.context.and_then(|scope| self.universe.generic_parameter(scope, ty)) {
            Some(parameter) => {
                parameter.flags.contains(GenericParamFlags::REFERENCE_TYPE)
                    || parameter.constraints.iter().any(|&bound| self.excludes_values(bound))
            }
            None => self.universe.is_reference_type(ty),
        }
    }

    /// Whether no value type can be cast to `bound`.
    fn excludes_values(&self, bound: Type) -> bool {
        let universe = self.universe;
        match self.context.and_then(|scope| universe.generic_parameter(scope, bound)) {
            Some(parameter) => {
                self.step(|| parameter.constraints.iter().any(|&bound| self.excludes_values(bound)))
            }
            None => {
                let is_named = |name| universe.is_core_type(bound, "System", name);
                universe.is_reference_type(bound)
                    && !universe.is_interface(bound)
                    && !["Object", "ValueType", "Enum"].into_iter().any(is_named)
            }
        }
    }
}
