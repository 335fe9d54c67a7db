//! What the engine expects of the class library, by name.

use ilkit_types::{Method, Type, Universe};

use crate::failure::{Failure, Result};
use crate::object::{Object, Str};
use crate::runtime::Runtime;

/// The namespace of the library's private types, whose frames stack traces leave out.
pub(crate) const INTERNAL: &str = "Internal";

/// The methods of `Internal.Engine` that compiled code and the engine call.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Helper {
    /// `void (object)`
    Throw,
    /// `void (Exception)`
    Rethrow,
    /// `void (Exception, native int catcher)`: goes on unwinding after a pad.
    Resume,
    /// `object (Exception)`: what was thrown, outside any `RuntimeWrappedException`.
    Unwrap,
    /// `void (object, native int class)`
    ThrowInvalidCast,
    /// `void (object)`, for a new object with a finalizer.
    Track,
    /// `void (TypeInitializer&)`
    RunTypeInitializer,
    /// `string (Exception)`, which never throws.
    Describe,
}

/// The name of a method's type, with no namespace or arguments.
pub(crate) fn owner_name(types: &Universe, method: Method) -> &str {
    let owner = types.definition_of(types.method(method).owner);
    owner.map_or("", |owner| types.definition_name(owner).1)
}

/// `Type.IsPrimitive`: a number other than `decimal`, a `bool` or a `char`.
pub(crate) fn is_primitive(ty: Type) -> bool {
    let is_other = matches!(ty, Type::VOID | Type::STRING | Type::OBJECT | Type::TYPED_REF);
    ty.primitive().is_some() && !is_other
}

pub(crate) fn is_decimal(types: &Universe, ty: Type) -> bool {
    types.is_core_type(ty, "System", "Decimal")
}

impl Runtime {
    pub(crate) fn helper(&self, helper: Helper) -> Method {
        let owner = self.types.core_type(INTERNAL, "Engine");
        let name = format!("{helper:?}");
        let found = self.types.methods_named(owner, &name).next();
        found.unwrap_or_else(|| panic!("the class library has no Internal.Engine::{name}"))
    }

    /// # Safety
    /// The helper must take an `A` and give an `R`.
    unsafe fn call_helper<A, R>(&self, helper: Helper, argument: A) -> R {
        let code = self.function_pointer(self.helper(helper));
        // SAFETY: the caller's promise. An exception that leaves it ends the program.
        let function = unsafe { std::mem::transmute::<usize, extern "C" fn(A) -> R>(code) };
        function(argument)
    }

    /// What was thrown, outside any `RuntimeWrappedException`.
    pub(crate) fn unwrapped(&self, exception: Object) -> Object {
        // SAFETY: this is its signature.
        unsafe { self.call_helper(Helper::Unwrap, exception) }
    }

    pub(crate) fn describe(&self, exception: Object) -> String {
        // SAFETY: this is its signature.
        let text: Option<Str> = unsafe { self.call_helper(Helper::Describe, exception) };
        text.map_or_else(|| self.types.reflection_name(exception.class().ty), Str::text)
    }

    /// `state` is from [`Self::pending_initializer`].
    pub(crate) fn run_initializer(&self, state: usize) {
        // SAFETY: this is its signature.
        unsafe { self.call_helper(Helper::RunTypeInitializer, state) }
    }

    pub(crate) fn system_type(&self, name: &'static str) -> Type {
        self.types.core_type("System", name)
    }

    /// The offset of a field of one of the library's types.
    pub(crate) fn library_field(&self, owner: Type, name: &str) -> Result<u32> {
        let missing = || Failure::type_load(&self.types, owner, &format!("it has no field {name}"));
        self.field_offset(self.types.find_field(owner, name).ok_or_else(missing)?)
    }

    pub(crate) fn is_library_method(&self, method: Method) -> bool {
        self.types.method(method).module() == self.types.core_library()
    }

    pub(crate) fn is_hidden_from_traces(&self, method: Method) -> bool {
        let owner = self.types.definition_of(self.types.method(method).owner);
        self.is_library_method(method)
            && owner.is_some_and(|owner| self.types.definition_name(owner).0 == INTERNAL)
    }
}
