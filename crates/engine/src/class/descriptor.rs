//! The descriptor that every object starts with a pointer to. It is also a type's handle.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::mem::offset_of;
use std::ops::Deref;
use std::ptr::NonNull;

use ilkit_types::{Member, Method, Type, TypeKind};
use ilkit_verify::{Finding, Rules, Verdict, check_definition};
use rustc_hash::FxHashMap;

use crate::failure::{Failure, Result};
use crate::object::{ARRAY_HEADER_SIZE, Array, HEADER_SIZE, Object};
use crate::runtime::Runtime;

const WORD: usize = size_of::<usize>();
/// .NET's limits on arrays.
const LARGEST_ELEMENT: u32 = 0xFFFF;
const HIGHEST_RANK: u32 = 32;

/// Compiled code reads these fields. The class's table of virtual methods follows it in memory.
#[repr(C)]
pub(crate) struct Class {
    pub(crate) ty: Type,
    pub(crate) form: Form,
    /// Of an array.
    pub(crate) rank: u8,
    pub(crate) has_finalizer: bool,
    /// The size of an instance; for an array, the offset of its elements.
    pub(crate) base_size: u32,
    pub(crate) element_size: u32,
    references: NonNull<[u32]>,
    pub(crate) element: Option<ClassRef>,
    pub(crate) base: Option<ClassRef>,
    /// How many classes it derives from.
    pub(crate) depth: usize,
    /// Its first ancestors by depth, itself included, so that most casts are one comparison.
    pub(crate) ancestors: [Option<ClassRef>; Class::LISTED_ANCESTORS],
    pub(crate) slot_count: usize,
    /// Its `System.Type`: that object's class, once any is asked for, and then this class.
    type_object: [Cell<Option<ClassRef>>; 2],
    /// The targets of recent casts that succeeded, and of ones that failed.
    casts: [Cell<Option<ClassRef>>; Class::CACHED_CASTS],
    failed_casts: [Cell<Option<ClassRef>>; Class::CACHED_CASTS],
    /// The targets of recent calls to interface methods and generic virtual methods.
    pub(crate) calls: [CachedCall; Class::CACHED_CALLS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Form {
    /// An object or a box; or a type that has no instances.
    Plain,
    Vector,
    Array,
}

#[derive(Default)]
#[repr(C)]
pub(crate) struct CachedCall {
    pub(crate) request: Cell<usize>,
    pub(crate) code: Cell<usize>,
}

impl Class {
    pub(crate) const LISTED_ANCESTORS: usize = 8;
    const CACHED_CASTS: usize = 8;
    pub(crate) const CACHED_CALLS: usize = 32;
    pub(crate) const TYPE_OBJECT_OFFSET: u32 = offset_of!(Class, type_object) as u32;
    pub(crate) const RANK_OFFSET: u32 = offset_of!(Class, rank) as u32;
    pub(crate) const FORM_OFFSET: u32 = offset_of!(Class, form) as u32;
    pub(crate) const ELEMENT_OFFSET: u32 = offset_of!(Class, element) as u32;

    pub(crate) fn ancestor_offset(depth: usize) -> u32 {
        (offset_of!(Class, ancestors) + depth * WORD) as u32
    }

    /// Where a class remembers that it can be cast to `target`.
    pub(crate) fn cached_cast_offset(target: ClassRef) -> u32 {
        (offset_of!(Class, casts) + target.cast_position() * WORD) as u32
    }

    fn cast_position(&self) -> usize {
        self.ty.index() % Self::CACHED_CASTS
    }

    pub(crate) fn cached_call_offset(position: usize) -> u32 {
        (offset_of!(Class, calls) + position * size_of::<CachedCall>()) as u32
    }

    pub(crate) fn slot_offset(slot: usize) -> u32 {
        (size_of::<Class>() + slot * WORD) as u32
    }

    /// The offsets of the references in an instance; for an array, in each element.
    #[inline]
    pub(crate) fn references(&self) -> &[u32] {
        // SAFETY: the offsets are in the runtime's permanent memory, like the class.
        unsafe { self.references.as_ref() }
    }
}

/// A class, which lives as long as its runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct ClassRef(NonNull<Class>);

impl ClassRef {
    /// # Safety
    /// The address must have come from [`Self::address`].
    pub(crate) unsafe fn at(address: usize) -> Self {
        // SAFETY: no class is at null.
        Self(unsafe { NonNull::new_unchecked(address as *mut Class) })
    }

    pub(crate) fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// It may only be used after [`Runtime::prepare_type_objects`].
    pub(crate) fn type_object(self) -> Object {
        // SAFETY: these two words are laid out as a `RuntimeType`.
        unsafe { Object::at(self.address() + Class::TYPE_OBJECT_OFFSET as usize) }
    }

    /// The table of virtual methods.
    pub(crate) fn slots(&self) -> &[Cell<usize>] {
        // SAFETY: the table was allocated with the class.
        unsafe { std::slice::from_raw_parts(self.0.add(1).cast().as_ptr(), self.slot_count) }
    }
}

impl Deref for ClassRef {
    type Target = Class;

    #[inline]
    fn deref(&self) -> &Class {
        // SAFETY: classes are never freed while anything of their runtime is in use.
        unsafe { self.0.as_ref() }
    }
}

impl Hash for ClassRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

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
            self.classes
                .by_type
                .borrow()
                .values()
                .for_each(|class| class.type_object[0].set(of_types));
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
        let (succeeded, failed) = (&class.casts[position], &class.failed_casts[position]);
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
        let descriptor = Class {
            ty,
            form,
            rank: if let TypeKind::Array { rank, .. } = *self.types.kind(ty) {
                rank as u8
            } else {
                1
            },
            has_finalizer: base
                .is_some_and(|base| base.has_finalizer || self.declares_finalizer(ty)),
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
