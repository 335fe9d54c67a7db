//! Makes each type's class at its first use.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use ilkit_types::{Member, Method, Type, TypeKind};
use ilkit_verify::{Finding, Rules, Verdict, check_definition};
use rustc_hash::FxHashMap;

use super::{Class, ClassRef, Form};
use crate::failure::{Failure, Result};
use crate::object::{ARRAY_HEADER_SIZE, Array, HEADER_SIZE};
use crate::runtime::Runtime;

/// .NET's limits on arrays.
const LARGEST_ELEMENT: u32 = 0xFFFF;
const HIGHEST_RANK: u32 = 32;

#[derive(Default)]
pub(crate) struct Classes {
    by_type: RefCell<FxHashMap<Type, ClassRef>>,
    slots: RefCell<FxHashMap<Method, usize>>,
    /// The class of `System.RuntimeType`, once a program needs it.
    of_types: Cell<Option<ClassRef>>,
}

/// The parts of a class that say how its instances lie in memory.
struct Instances<'r> {
    form: Form,
    base_size: u32,
    element: Option<(ClassRef, u32)>,
    references: std::borrow::Cow<'r, [u32]>,
}

impl Runtime {
    pub(crate) fn class(&self, ty: Type) -> Result<ClassRef> {
        let known = |ty| self.classes.by_type.borrow().get(&ty).copied();
        if let Some(class) = known(ty) {
            return Ok(class);
        }
        Failure::check_type(&self.types, ty)?;
        let ancestry: Vec<Type> = self.types.ancestry(ty).collect();
        let mut base = None;
        for &ancestor in ancestry.iter().rev() {
            base = Some(known(ancestor).map_or_else(|| self.create_class(ancestor, base), Ok)?);
        }
        Ok(base.expect("a type is among its own ancestry"))
    }

    /// Makes the `System.Type` inside every class an object, now and from now on.
    pub(crate) fn prepare_type_objects(&self) -> Result<()> {
        if self.classes.of_types.get().is_none() {
            let of_types = Some(self.class(self.system_type("RuntimeType"))?);
            self.classes.of_types.set(of_types);
            for class in self.classes.by_type.borrow().values() {
                class.type_object[0].set(of_types);
            }
        }
        Ok(())
    }

    /// Where a virtual method of a class is in the tables of that class and those derived from it.
    ///
    /// Every declaration gets a slot, overrides too, so making a class matches no signatures.
    pub(crate) fn slot(&self, method: Method) -> Result<usize> {
        self.class(self.types.method(method).owner)?;
        Ok(self.classes.slots.borrow()[&method])
    }

    /// The method that was given a slot of this class.
    pub(crate) fn method_in_slot(&self, class: ClassRef, slot: usize) -> Method {
        let first_slot = |class: ClassRef| class.base.map_or(0, |base| base.slot_count);
        let mut ancestry = std::iter::successors(Some(class), |class| class.base);
        let owner =
            ancestry.find(|&class| first_slot(class) <= slot).expect("the root starts at 0");
        self.slotted_methods(owner.ty).nth(slot - first_slot(owner)).expect("the slot exists")
    }

    /// Whether an instance of `class` is a `target`.
    #[inline]
    pub(crate) fn is_castable(&self, class: ClassRef, target: ClassRef) -> bool {
        let position = target.cast_position();
        let succeeded = &class.casts[position];
        let failed = &class.failed_casts[position];
        if succeeded.get() != Some(target) && failed.get() != Some(target) {
            let answer =
                if self.types.is_castable(class.ty, target.ty) { succeeded } else { failed };
            answer.set(Some(target));
        }
        succeeded.get() == Some(target)
    }

    /// Nothing derives from a value type, so its own methods are always called directly.
    fn slotted_methods(&self, ty: Type) -> impl Iterator<Item = Method> {
        let types = &self.types;
        let has_slots = !types.is_interface(ty) && !types.is_value_type(ty) && !types.is_sealed(ty);
        let methods = if has_slots { types.methods(ty) } else { &[] };
        methods.iter().copied().filter(|&method| types.method(method).is_virtual())
    }

    fn create_class(&self, ty: Type, base: Option<ClassRef>) -> Result<ClassRef> {
        self.check_loadable(ty)?;
        let Instances { form, base_size, element, references } = self.instances(ty)?;
        let mut slot_count = base.map_or(0, |base| base.slot_count);
        for method in self.slotted_methods(ty) {
            self.classes.slots.borrow_mut().insert(method, slot_count);
            slot_count += 1;
        }
        let address = self.allocate_permanent(Class::slot_offset(slot_count) as usize);
        let class = ClassRef(NonNull::new(address as *mut Class).expect("it was allocated"));
        let depth = base.map_or(0, |base| base.depth + 1);
        let mut ancestors = base.map(|base| base.ancestors).unwrap_or_default();
        if let Some(own) = ancestors.get_mut(depth) {
            *own = Some(class);
        }
        let rank = match *self.types.kind(ty) {
            TypeKind::Array { rank, .. } => rank as u8,
            _ => 1,
        };
        let has_finalizer =
            base.is_some_and(|base| base.has_finalizer || self.declares_finalizer(ty));
        let descriptor = Class {
            ty,
            form,
            rank,
            has_finalizer,
            base_size,
            element_size: element.map_or(0, |(_, size)| size),
            references: NonNull::from(self.permanent.alloc_slice_copy(&references)),
            element: element.map(|(class, _)| class),
            base,
            depth,
            ancestors,
            slot_count,
            type_object: [self.classes.of_types.get(), Some(class)].map(Cell::new),
            casts: Default::default(),
            failed_casts: Default::default(),
            calls: Default::default(),
        };
        // SAFETY: the memory is new, aligned and large enough.
        unsafe { class.0.write(descriptor) };
        for (index, slot) in class.slots().iter().enumerate() {
            slot.set(self.slot_stub(index));
        }
        self.classes.by_type.borrow_mut().insert(ty, class);
        Ok(class)
    }

    fn declares_finalizer(&self, ty: Type) -> bool {
        let mut named = self.types.methods_named(ty, "Finalize");
        !self.types.is_value_type(ty) && named.any(|method| self.types.method(method).is_virtual())
    }

    /// Fails for a type of the program's that .NET would not load.
    fn check_loadable(&self, ty: Type) -> Result<()> {
        let types = &self.types;
        let is_own = |&found: &_| Some(types.definition(found).module) != types.core_library();
        let Some(definition) = types.definition_of(ty).filter(is_own) else { return Ok(()) };
        let findings = check_definition(types, definition, Rules::Loadable);
        match findings.iter().find(|finding| finding.verdict != Verdict::Tolerated) {
            Some(&Finding { missing: Some(Member::Method(method)), .. })
                if types.definition_of(types.method(method).owner) != Some(definition) =>
            {
                Failure::check_method(types, method).map(drop)
            }
            Some(finding) => Err(Failure::type_load(types, ty, &finding.message)),
            None => Ok(()),
        }
    }

    fn instances(&self, ty: Type) -> Result<Instances<'_>> {
        let types = &self.types;
        let plain = |base_size, references| Instances {
            form: Form::Plain,
            base_size,
            element: None,
            references,
        };
        Ok(match *types.kind(ty) {
            _ if types.is_open(ty) || types.lacks_arguments(ty) => {
                plain(HEADER_SIZE, [][..].into())
            }
            TypeKind::Vector(element) => {
                self.arrays(ty, element, Form::Vector, ARRAY_HEADER_SIZE)?
            }
            TypeKind::Array { element, rank: rank @ 1..=HIGHEST_RANK } => {
                self.arrays(ty, element, Form::Array, Array::lower_bound_offset(rank, rank))?
            }
            TypeKind::Array { .. } => {
                return Err(Failure::type_load(types, ty, "its rank is not from 1 to 32"));
            }
            _ if types.is_reference_type(ty) => {
                let layout = self.layout(ty)?;
                plain(layout.size, layout.references[..].into())
            }
            _ => {
                let shape = self.shape(ty)?;
                let references = shape.references().iter().map(|offset| HEADER_SIZE + offset);
                plain(HEADER_SIZE + shape.size(), references.collect())
            }
        })
    }

    fn arrays(&self, ty: Type, element: Type, form: Form, base_size: u32) -> Result<Instances<'_>> {
        let types = &self.types;
        let shape = self.shape(element)?;
        let holds_byref =
            matches!(types.kind(element), TypeKind::ByRef(_)) || types.is_byref_like(element);
        if holds_byref || !(1..=LARGEST_ELEMENT).contains(&shape.size()) {
            return Err(Failure::type_load(types, ty, "no array can have such elements"));
        }
        let element = Some((self.class(element)?, shape.size()));
        Ok(Instances { form, base_size, element, references: shape.references().into() })
    }
}
