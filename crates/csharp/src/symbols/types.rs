//! Types, which are interned.

use std::hash::{Hash, Hasher};

use smallvec::{SmallVec, smallvec};

use super::limits::{MAX_TYPE_DEPTH, MAX_TYPE_PARTS};
use super::{ConstraintFlags, Known, Modifiers, Symbols, TypeCategory, TypeDef, TypeParam};

/// Two types are equal when they differ at most in the names of tuple elements.
#[derive(Clone, Copy)]
pub(crate) struct Type<'a>(&'a TypeData<'a>);

struct TypeData<'a> {
    symbols: &'a Symbols<'a>,
    kind: TypeKind<'a>,
    tuple_names: TupleNames<'a>,
    /// The same type with no tuple names, if this one has any.
    nameless: Option<Type<'a>>,
    mentions_params: bool,
    mentions_error: bool,
    /// Of the type written out in full: how deep it nests, and how many parts it has.
    depth: u32,
    size: u32,
}

/// Empty, or one for each element.
pub(crate) type TupleNames<'a> = &'a [Option<&'a str>];

pub(crate) type Types<'a> = SmallVec<[Type<'a>; 4]>;

#[derive(Clone, Copy)]
pub(crate) enum TypeKind<'a> {
    /// `int`, `void`, `T?` and tuples too. The arguments match the definition's `type_params`.
    Named(&'a TypeDef<'a>, &'a [Type<'a>]),
    /// An element type and a rank.
    Array(Type<'a>, u8),
    Pointer(Type<'a>),
    Param(&'a TypeParam<'a>),
    /// Already reported. It converts to and from anything, so that one fault gives one message.
    Error,
}

/// How many elements a `ValueTuple` holds before it nests the rest.
pub(crate) const TUPLE_WIDTH: usize = 7;

impl PartialEq for Type<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.nameless().address() == other.nameless().address()
    }
}

impl Eq for Type<'_> {}

impl Hash for Type<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nameless().address().hash(state);
    }
}

impl<'a> Symbols<'a> {
    pub(crate) fn error_type(&'a self) -> Type<'a> {
        self.intern(TypeKind::Error)
    }

    pub(crate) fn tuple(&'a self, elements: &[Type<'a>], names: &[Option<&'a str>]) -> Type<'a> {
        let mut args: Types<'a> = elements.iter().copied().take(TUPLE_WIDTH).collect();
        if elements.len() > TUPLE_WIDTH {
            args.push(self.tuple(&elements[TUPLE_WIDTH..], &[]));
        }
        let ty = self.generic(Known::TUPLES[args.len() - 1], &args);
        match ty.def() {
            Some(def) if names.iter().any(Option::is_some) => {
                self.named(def, &args, self.slice(names))
            }
            _ => ty,
        }
    }

    pub(super) fn named(
        &'a self,
        def: &'a TypeDef<'a>,
        args: &[Type<'a>],
        names: TupleNames<'a>,
    ) -> Type<'a> {
        let names_address = if names.is_empty() { 0 } else { names.as_ptr().addr() };
        let mut key: SmallVec<[usize; 8]> =
            smallvec![0, std::ptr::from_ref(def).addr(), names_address];
        key.extend(args.iter().map(|arg| arg.address()));
        self.intern_by_key(&key, names, || TypeKind::Named(def, self.slice(args)))
    }

    pub(super) fn intern(&'a self, kind: TypeKind<'a>) -> Type<'a> {
        let key = match kind {
            TypeKind::Named(def, args) => return self.named(def, args, &[]),
            TypeKind::Array(element, rank) => [1, element.address(), rank.into()],
            TypeKind::Pointer(pointee) => [2, pointee.address(), 0],
            TypeKind::Param(param) => [3, std::ptr::from_ref(param).addr(), 0],
            TypeKind::Error => [4, 0, 0],
        };
        self.intern_by_key(&key, &[], || kind)
    }

    fn intern_by_key(
        &'a self,
        key: &[usize],
        tuple_names: TupleNames<'a>,
        kind: impl FnOnce() -> TypeKind<'a>,
    ) -> Type<'a> {
        if let Some(&ty) = self.interned.borrow().get(key) {
            return ty;
        }
        let kind = kind();
        let parts = kind.parts();
        let has_names = !tuple_names.is_empty() || parts.iter().any(|part| part.has_tuple_names());
        let depth = 1 + parts.iter().map(|part| part.0.depth).max().unwrap_or(0);
        let size = parts.iter().map(|part| part.0.size).fold(1, u32::saturating_add);
        if depth > MAX_TYPE_DEPTH {
            self.give_up(&format!("a type here nests more than {MAX_TYPE_DEPTH} deep"));
        } else if size > MAX_TYPE_PARTS {
            self.give_up(&format!("a type here has more than {MAX_TYPE_PARTS} parts"));
        }
        let ty = Type(self.alloc(TypeData {
            symbols: self,
            depth,
            size,
            kind,
            tuple_names,
            nameless: has_names.then(|| self.rebuild(kind, &[], Type::nameless)),
            mentions_params: matches!(kind, TypeKind::Param(_))
                || parts.iter().any(|part| part.mentions_params()),
            mentions_error: matches!(kind, TypeKind::Error)
                || parts.iter().any(|part| part.is_error()),
        }));
        self.interned.borrow_mut().insert(self.slice(key), ty);
        ty
    }

    fn rebuild(
        &'a self,
        kind: TypeKind<'a>,
        names: TupleNames<'a>,
        mut change: impl FnMut(Type<'a>) -> Type<'a>,
    ) -> Type<'a> {
        match kind {
            TypeKind::Named(def, args) => {
                self.named(def, &args.iter().copied().map(change).collect::<Types<'a>>(), names)
            }
            TypeKind::Array(element, rank) => change(element).array(rank),
            TypeKind::Pointer(pointee) => change(pointee).pointer(),
            TypeKind::Param(_) | TypeKind::Error => self.intern(kind),
        }
    }
}

impl<'a> TypeKind<'a> {
    /// The types that this one is made from.
    pub(crate) fn parts(&self) -> &[Type<'a>] {
        match self {
            TypeKind::Named(_, args) => args,
            TypeKind::Array(part, _) | TypeKind::Pointer(part) => std::slice::from_ref(part),
            TypeKind::Param(_) | TypeKind::Error => &[],
        }
    }
}

impl<'a> Type<'a> {
    fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    pub(crate) fn symbols(self) -> &'a Symbols<'a> {
        self.0.symbols
    }

    pub(crate) fn kind(self) -> TypeKind<'a> {
        self.0.kind
    }

    pub(crate) fn nameless(self) -> Type<'a> {
        self.0.nameless.unwrap_or(self)
    }

    /// At any depth.
    pub(crate) fn has_tuple_names(self) -> bool {
        self.0.nameless.is_some()
    }

    /// Equal, and with the same tuple names too.
    pub(crate) fn is_identical(self, other: Type<'a>) -> bool {
        let (kind, other_kind) = (self.kind(), other.kind());
        let mut parts = kind.parts().iter().zip(other_kind.parts());
        self.address() == other.address()
            || self == other
                && self.tuple_names() == other.tuple_names()
                && parts.all(|(a, b)| a.is_identical(*b))
    }

    /// It has passed the limit, and must not be walked.
    pub(super) fn is_too_large(self) -> bool {
        self.0.size > MAX_TYPE_PARTS
    }

    pub(crate) fn mentions_params(self) -> bool {
        self.0.mentions_params
    }

    /// Whether this is the error type or is made from it.
    pub(crate) fn is_error(self) -> bool {
        self.0.mentions_error
    }

    /// Replaces each type parameter for which `argument` has one.
    pub(crate) fn substitute(
        self,
        argument: &impl Fn(&'a TypeParam<'a>) -> Option<Type<'a>>,
    ) -> Type<'a> {
        match self.kind() {
            _ if !self.mentions_params() || self.is_too_large() => self,
            TypeKind::Param(param) => argument(param).unwrap_or(self),
            _ => self.map_parts(|part| part.substitute(argument)),
        }
    }

    pub(super) fn map_parts(self, change: impl FnMut(Type<'a>) -> Type<'a>) -> Type<'a> {
        self.symbols().rebuild(self.kind(), self.tuple_names(), change)
    }

    /// A type from this one's definition, with this one's arguments put in.
    pub(crate) fn apply(self, declared: Type<'a>) -> Type<'a> {
        match self.kind() {
            TypeKind::Named(def, args) => {
                declared.substitute(&|param| param.pick(def.type_params, args))
            }
            _ => declared,
        }
    }

    pub(crate) fn array(self, rank: u8) -> Type<'a> {
        self.symbols().intern(TypeKind::Array(self, rank))
    }

    pub(crate) fn pointer(self) -> Type<'a> {
        self.symbols().intern(TypeKind::Pointer(self))
    }

    pub(crate) fn nullable(self) -> Type<'a> {
        self.symbols().generic(Known::Nullable, &[self])
    }

    pub(crate) fn def(self) -> Option<&'a TypeDef<'a>> {
        match self.kind() {
            TypeKind::Named(def, _) => Some(def),
            _ => None,
        }
    }

    pub(crate) fn args(self) -> &'a [Type<'a>] {
        match self.kind() {
            TypeKind::Named(_, args) => args,
            _ => &[],
        }
    }

    pub(crate) fn known(self) -> Option<Known> {
        self.def()?.known
    }

    pub(crate) fn is(self, known: Known) -> bool {
        self.known() == Some(known)
    }

    pub(crate) fn is_void(self) -> bool {
        self.is(Known::Void)
    }

    /// The argument of a known type that has one.
    pub(crate) fn arg_of(self, known: Known) -> Option<Type<'a>> {
        self.is(known).then(|| self.args()[0])
    }

    /// The `T` of `T?`.
    pub(crate) fn nullable_value(self) -> Option<Type<'a>> {
        self.arg_of(Known::Nullable)
    }

    pub(crate) fn is_nullable(self) -> bool {
        self.is(Known::Nullable)
    }

    pub(crate) fn without_nullable(self) -> Type<'a> {
        self.nullable_value().unwrap_or(self)
    }

    /// The `T` of `Span<T>` or `ReadOnlySpan<T>`.
    pub(crate) fn span_element(self) -> Option<Type<'a>> {
        self.arg_of(Known::Span).or(self.arg_of(Known::ReadOnlySpan))
    }

    /// The element of an array of any rank.
    pub(crate) fn array_element(self) -> Option<Type<'a>> {
        match self.kind() {
            TypeKind::Array(element, _) => Some(element),
            _ => None,
        }
    }

    /// The element of an array of one dimension.
    pub(crate) fn vector_element(self) -> Option<Type<'a>> {
        match self.kind() {
            TypeKind::Array(element, 1) => Some(element),
            _ => None,
        }
    }

    pub(crate) fn pointee(self) -> Option<Type<'a>> {
        match self.kind() {
            TypeKind::Pointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    pub(crate) fn is_pointer(self) -> bool {
        self.pointee().is_some()
    }

    pub(crate) fn param(self) -> Option<&'a TypeParam<'a>> {
        match self.kind() {
            TypeKind::Param(param) => Some(param),
            _ => None,
        }
    }

    pub(crate) fn is_param(self) -> bool {
        self.param().is_some()
    }

    pub(crate) fn category(self) -> Option<TypeCategory> {
        Some(self.def()?.category)
    }

    pub(crate) fn is_interface(self) -> bool {
        self.category() == Some(TypeCategory::Interface)
    }

    pub(crate) fn is_enum(self) -> bool {
        self.category() == Some(TypeCategory::Enum)
    }

    pub(crate) fn is_delegate(self) -> bool {
        self.category() == Some(TypeCategory::Delegate)
    }

    /// An enum's underlying type; any other type itself.
    pub(crate) fn underlying(self) -> Type<'a> {
        let def = self.def().filter(|_| self.is_enum());
        def.and_then(|def| def.supertypes().underlying).unwrap_or(self)
    }

    pub(crate) fn is_numeric(self) -> bool {
        self.known().is_some_and(Known::is_numeric)
    }

    pub(crate) fn is_integer(self) -> bool {
        self.known().is_some_and(Known::is_integer)
    }

    /// Certainly so: an unconstrained type parameter is neither this nor a reference type.
    pub(crate) fn is_value_type(self) -> bool {
        match self.kind() {
            TypeKind::Named(def, _) => def.is_value_type(),
            TypeKind::Param(param) => param.has(ConstraintFlags::STRUCT),
            _ => false,
        }
    }

    pub(crate) fn is_reference_type(self) -> bool {
        match self.kind() {
            TypeKind::Named(def, _) => !def.is_value_type(),
            TypeKind::Array(..) | TypeKind::Error => true,
            TypeKind::Pointer(_) => false,
            TypeKind::Param(param) => {
                let base = self.base().filter(|base| base.is_reference_type());
                let may_be_a_value = |base: Type<'_>| {
                    matches!(base.known(), Some(Known::Object | Known::ValueType | Known::Enum))
                };
                param.has(ConstraintFlags::CLASS) || base.is_some_and(|base| !may_be_a_value(base))
            }
        }
    }

    /// Whether `null` converts to it.
    pub(crate) fn admits_null(self) -> bool {
        self.is_reference_type() || self.is_nullable() || self.is_pointer()
    }

    pub(crate) fn is_ref_struct(self) -> bool {
        match self.kind() {
            TypeKind::Named(def, _) => def.modifiers.contains(Modifiers::REF),
            TypeKind::Param(param) => param.has(ConstraintFlags::ALLOWS_REF_STRUCT),
            _ => false,
        }
    }

    /// All the elements of a tuple, however `ValueTuple`s nest them.
    pub(crate) fn tuple_elements(self) -> Option<Types<'a>> {
        self.known().filter(|known| Known::TUPLES.contains(known))?;
        let mut elements: Types<'a> = self.args().iter().copied().take(TUPLE_WIDTH).collect();
        if let Some(rest) = self.args().get(TUPLE_WIDTH) {
            elements.extend(rest.tuple_elements()?);
        }
        Some(elements)
    }

    pub(crate) fn tuple_names(self) -> TupleNames<'a> {
        self.0.tuple_names
    }
}
