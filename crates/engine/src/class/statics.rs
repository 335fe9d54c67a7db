//! Static fields, and the state of the type initialisers that fill them (ECMA-335 II.10.5.3).

use std::cell::{Cell, RefCell};
use std::mem::offset_of;

use ilkit_metadata::flags::TypeFlags;
use ilkit_types::{Field, Method, ModuleId, Type};
use rustc_hash::FxHashMap;

use super::{ClassRef, scalar_of};
use crate::failure::{Failure, Result};
use crate::ir::Scalar;
use crate::object::Object;
use crate::runtime::Runtime;

/// A copy of a section keeps the alignment of the data in it up to this.
const SECTION_ALIGNMENT: usize = 128;

/// The same struct as the class library's `Internal.TypeInitializer`, which does the running.
#[repr(C)]
struct TypeInitializer {
    /// What it threw.
    failure: Option<Object>,
    /// 0 until it starts and again if it fails, 1 while it runs, and 2 when it has finished.
    /// Compiled code tests this word.
    state: Cell<usize>,
    code: usize,
    class: ClassRef,
}

const FINISHED: usize = 2;

#[derive(Default)]
pub(crate) struct Statics {
    fields: RefCell<FxHashMap<Field, usize>>,
    initializers: RefCell<FxHashMap<Type, Option<usize>>>,
    /// Writable copies of the sections that hold field data, by their addresses in the image.
    sections: RefCell<FxHashMap<(ModuleId, u32), usize>>,
}

impl Statics {
    /// Where, in the state of an initialiser, the word is that is zero if it has to be run.
    pub(crate) const STARTED_OFFSET: i32 = offset_of!(TypeInitializer, state) as i32;
}

impl Runtime {
    pub(crate) fn static_address(&self, field: Field) -> Result<usize> {
        if let Some(&address) = self.statics.fields.borrow().get(&field) {
            return Ok(address);
        }
        if self.number_size(field).is_some() {
            self.place_numbers(self.types.field(field).owner);
            return Ok(self.statics.fields.borrow()[&field]);
        }
        let shape = self.shape(self.types.field_type(field))?;
        self.spend_on_types(shape.size() as usize + shape.references().len() * size_of::<usize>())?;
        let address = match self.types.field_rva(field) {
            Some(_) if !shape.references().is_empty() => {
                let owner = self.types.field(field).owner;
                return Err(Failure::type_load(
                    &self.types,
                    owner,
                    "it maps a reference onto data",
                ));
            }
            Some(rva) => self.mapped_data(self.types.field(field).module(), rva, shape.size())?,
            None => self.allocate_permanent(shape.size() as usize),
        };
        for &offset in shape.references() {
            self.heap.add_root(address + offset as usize);
        }
        self.statics.fields.borrow_mut().insert(field, address);
        Ok(address)
    }

    /// The size of a static field that holds a plain number.
    fn number_size(&self, field: Field) -> Option<usize> {
        let scalar = self.types.field_type(field).primitive().and_then(scalar_of)?;
        let is_plain = scalar != Scalar::Reference
            && self.types.field(field).is_static()
            && self.types.field_rva(field).is_none();
        is_plain.then_some(scalar.size() as usize)
    }

    /// A type's numbers lie side by side, as on .NET, where some programs step from one to the next.
    fn place_numbers(&self, owner: Type) {
        let numbers: Vec<_> = self
            .types
            .fields(owner)
            .iter()
            .filter_map(|&field| Some((field, self.number_size(field)?)))
            .collect();
        let mut next = self.allocate_permanent(numbers.len() * size_of::<u64>());
        for (field, size) in numbers {
            next = next.next_multiple_of(size) + size;
            self.statics.fields.borrow_mut().insert(field, next - size);
        }
    }

    /// Programs step from one field's data to the next, so the whole section is copied.
    fn mapped_data(&self, module: ModuleId, rva: u32, size: u32) -> Result<usize> {
        let image = self.types.image(module);
        let holds_field = |section: &&ilkit_metadata::Section| {
            let offset = u64::from(rva.wrapping_sub(section.memory.rva));
            offset + u64::from(size) <= section.memory.size.max(section.file_size).into()
        };
        let Some(section) = image.sections().iter().find(holds_field) else {
            return Err(ilkit_metadata::Error::new("a field's data is outside the image").into());
        };
        let start = section.memory.rva;
        let bytes = image.at_rva(section.memory.rva)?.rest();
        let copy =
            *self.statics.sections.borrow_mut().entry((module, start)).or_insert_with(|| {
                let size = bytes.len().max(section.memory.size as usize);
                let copy = self.allocate_permanent(size + SECTION_ALIGNMENT);
                let copy = copy.next_multiple_of(SECTION_ALIGNMENT);
                // SAFETY: the memory is new and large enough.
                unsafe { (copy as *mut u8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
                copy
            });
        Ok(copy + (rva - start) as usize)
    }

    /// The state of a type's initialiser, unless it has none or that has finished.
    pub(crate) fn pending_initializer(&self, ty: Type) -> Result<Option<usize>> {
        let known = self.statics.initializers.borrow().get(&ty).copied();
        let state = match known {
            Some(state) => state,
            None => {
                let method = self.types.methods_named(ty, ".cctor").next();
                let state = method.map(|method| self.create_initializer(method)).transpose()?;
                self.statics.initializers.borrow_mut().insert(ty, state);
                state
            }
        };
        // SAFETY: these addresses come from `create_initializer`.
        let is_pending = |&state: &usize| unsafe {
            (*(state as *const TypeInitializer)).state.get() != FINISHED
        };
        Ok(state.filter(is_pending))
    }

    /// Like [`Self::pending_initializer`], but not while the initialiser is running.
    pub(crate) fn waiting_initializer(&self, ty: Type) -> Result<Option<usize>> {
        // SAFETY: these addresses come from `create_initializer`.
        let is_waiting =
            |&state: &usize| unsafe { (*(state as *const TypeInitializer)).state.get() == 0 };
        Ok(self.pending_initializer(ty)?.filter(is_waiting))
    }

    /// Whether calling `method` has to run its type's initialiser.
    pub(crate) fn triggers_initializer(&self, method: Method) -> bool {
        let types = &self.types;
        let (info, name) = (types.method(method), types.method_name(method));
        let needs_no_instance = info.is_static()
            || name == ".ctor"
            || types.is_value_type(info.owner)
            || types.is_interface(info.owner);
        let is_precise = !types.type_flags(info.owner).contains(TypeFlags::BEFORE_FIELD_INIT);
        is_precise && needs_no_instance && name != ".cctor"
    }

    fn create_initializer(&self, method: Method) -> Result<usize> {
        let class = self.class(self.types.method(method).owner)?;
        let code = self.function_pointer(method);
        let state =
            self.permanent.alloc(TypeInitializer { failure: None, state: 0.into(), code, class });
        self.heap.add_root(&raw const state.failure as usize);
        Ok(&raw const *state as usize)
    }
}
