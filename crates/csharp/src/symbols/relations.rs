//! What a type derives from, implements and is made of.

use rustc_hash::FxHashSet;

use super::{ConstraintFlags, Known, Mark, Type, TypeDef, TypeKind, TypeParam, Types};

impl<'a> Type<'a> {
    /// The base class. A type parameter's is its effective base class; an interface has none.
    pub(crate) fn base(self) -> Option<Type<'a>> {
        match self.kind() {
            TypeKind::Named(def, _) => def.supertypes().base.map(|base| self.apply(base)),
            TypeKind::Array(..) => Some(self.symbols().ty(Known::Array)),
            TypeKind::Param(param) => {
                let constraints = param.constraints.get().types.iter();
                let classes = constraints.filter_map(|&bound| match bound.kind() {
                    TypeKind::Named(def, _) if def.is_interface() => None,
                    TypeKind::Named(def, _) if !def.is_value_type() => Some(bound),
                    _ => self.symbols().take_steps(1).then(|| bound.base()).flatten(),
                });
                let is_struct = param.has(ConstraintFlags::STRUCT);
                let least =
                    self.symbols().ty(if is_struct { Known::ValueType } else { Known::Object });
                let nearer =
                    |best, class: Self| if class.derives_from(best) { class } else { best };
                Some(classes.fold(least, nearer))
            }
            TypeKind::Pointer(_) | TypeKind::Error => None,
        }
    }

    /// This type, then its base classes.
    pub(crate) fn and_bases(self) -> impl Iterator<Item = Type<'a>> {
        std::iter::successors(Some(self), |ty| ty.base())
    }

    /// A type derives from itself.
    pub(crate) fn derives_from(self, base: Type<'a>) -> bool {
        self.and_bases().any(|ty| ty == base)
    }

    /// Every interface that the type implements or extends, each before those that it extends.
    pub(crate) fn interfaces(self) -> Types<'a> {
        match self.kind() {
            TypeKind::Named(def, _) => {
                def.all_interfaces().iter().map(|&ty| self.apply(ty)).collect()
            }
            TypeKind::Array(element, rank) => {
                let mut interfaces = Types::new();
                if rank == 1 && !element.is_pointer() {
                    let generic = |known| self.symbols().generic(known, &[element]);
                    interfaces =
                        closure([generic(Known::IListOf), generic(Known::IReadOnlyListOf)]);
                }
                let inherited = self.symbols().ty(Known::Array).interfaces();
                interfaces.retain(|interface| !inherited.contains(interface));
                interfaces.extend(inherited);
                interfaces
            }
            TypeKind::Param(param) => closure(param.constraints.get().types.iter().copied()),
            TypeKind::Pointer(_) | TypeKind::Error => Types::new(),
        }
    }

    /// The instances of a class or interface that this type is, derives from or implements.
    pub(crate) fn instances_of(self, def: &'a TypeDef<'a>) -> Types<'a> {
        let is_instance = |ty: &Type<'a>| ty.def() == Some(def);
        match self.def() {
            Some(own) if own == def => Types::from_slice(&[self]),
            _ if !def.is_interface() => self.and_bases().find(is_instance).into_iter().collect(),
            Some(own) => {
                let declared = own.all_interfaces().iter().copied().filter(is_instance);
                declared.map(|ty| self.apply(ty)).collect()
            }
            None => self.interfaces().into_iter().filter(is_instance).collect(),
        }
    }

    pub(crate) fn unique_instance_of(self, def: &'a TypeDef<'a>) -> Option<Type<'a>> {
        let instances = self.instances_of(def);
        instances.first().copied().filter(|first| instances.iter().all(|other| other == first))
    }

    /// The element and length of a struct that is marked `[InlineArray]`.
    pub(crate) fn inline_array(self) -> Option<(Type<'a>, i32)> {
        let length = self.def()?.marks().get(Mark::InlineArray)?.first()?.integer()?;
        Some((self.apply(self.def()?.instance_fields().next()?.ty()), length as i32))
    }

    /// Whether this is `param`, or a type parameter that is constrained to it.
    pub(crate) fn depends_on(self, param: &TypeParam<'a>) -> bool {
        self.param().is_some_and(|own| {
            let mut params = own.constraints.get().types.iter().filter(|bound| bound.is_param());
            own == param
                || params.any(|bound| self.symbols().take_steps(1) && bound.depends_on(param))
        })
    }

    /// Whether it holds no references, so that a pointer may point at it.
    pub(crate) fn is_unmanaged(self) -> bool {
        let (mut pending, mut seen) = (vec![self], FxHashSet::default());
        while let Some(ty) = pending.pop().filter(|_| !self.symbols().has_given_up()) {
            match ty.kind() {
                TypeKind::Pointer(_) | TypeKind::Error => {}
                TypeKind::Param(param) if param.has(ConstraintFlags::UNMANAGED) => {}
                TypeKind::Named(def, _) if def.is_value_type() => {
                    if def.instance_fields().any(|field| field.ref_kind().is_ref()) {
                        return false;
                    }
                    let types = def.instance_fields().map(|field| ty.apply(field.ty()));
                    pending.extend(
                        types.filter(|&part| self.symbols().take_steps(1) && seen.insert(part)),
                    );
                }
                _ => return false,
            }
        }
        true
    }
}

impl<'a> TypeDef<'a> {
    /// Only once every type has its supertypes.
    pub(crate) fn all_interfaces(&'a self) -> &'a [Type<'a>] {
        self.parts.all_interfaces.get_or_init(|| {
            let supertypes = self.supertypes();
            self.symbols
                .slice(&closure(supertypes.interfaces.iter().copied().chain(supertypes.base)))
        })
    }

    /// A definition derives from itself.
    pub(crate) fn derives_from(&'a self, base: &'a TypeDef<'a>) -> bool {
        match base.is_interface() {
            true => self == base || self.all_interfaces().iter().any(|ty| ty.def() == Some(base)),
            false => {
                let mut bases =
                    std::iter::successors(Some(self), |def| def.supertypes().base?.def());
                bases.any(|def| def == base)
            }
        }
    }
}

/// The interfaces among `types` and all those that `types` have, each before those that it extends.
fn closure<'a>(types: impl IntoIterator<Item = Type<'a>>) -> Types<'a> {
    let mut all = Types::new();
    for ty in types {
        if ty.is_param() && !ty.symbols().take_steps(1) {
            break;
        }
        all.extend(ty.is_interface().then_some(ty).into_iter().chain(ty.interfaces()));
    }
    // Of those that come twice the last counts, which is after all that extend it.
    let mut seen = FxHashSet::default();
    all.reverse();
    all.retain(|interface| seen.insert(*interface));
    all.reverse();
    if all.first().is_some_and(|first| !first.symbols().allows_supertypes(all.len())) {
        all.clear();
    }
    all
}
