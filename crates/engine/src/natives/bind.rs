//! Gives Rust functions the C convention, and a way to throw.

use ilkit_numbers::Decimal;

use crate::culture::Handle;
use crate::failure::{Failure, Fault, Result};
use crate::object::{Array, Object, Str};
use crate::runtime::Runtime;

/// A function that compiled code can call.
#[derive(Clone, Copy)]
pub(crate) struct Native {
    pub(crate) address: usize,
    pub(crate) may_throw: bool,
}

/// What a native method can return.
pub(super) trait Returned {
    const MAY_THROW: bool = false;
    /// What compiled code gets. It ignores the default one, which comes with an exception.
    type Raw: Default;
    fn into_raw(self) -> Self::Raw;
}

macro_rules! returned_as {
    ($($type:ty => $raw:ty),*) => {$(
        impl Returned for $type {
            type Raw = $raw;

            fn into_raw(self) -> $raw {
                self.into()
            }
        }
    )*};
    ($($type:ty),*) => { returned_as!($($type => $type),*); };
}
pub(super) use returned_as;

returned_as!((), bool, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize, f32, f64);
returned_as!(Option<Object>, Option<Str>, Handle, Decimal);
returned_as!(Object => Option<Object>, Str => Option<Str>, Array => Option<Array>);

impl<T: Returned> Returned for Result<T> {
    const MAY_THROW: bool = true;
    type Raw = T::Raw;

    fn into_raw(self) -> T::Raw {
        match self {
            Ok(value) => value.into_raw(),
            Err(failure) => {
                Runtime::current().leave_exception(&failure);
                T::Raw::default()
            }
        }
    }
}

impl Returned for String {
    const MAY_THROW: bool = true;
    type Raw = Option<Str>;

    fn into_raw(self) -> Option<Str> {
        allocated(Runtime::current().new_string(&self)).into_raw()
    }
}

/// Throws if an allocation failed.
pub(super) fn allocated<T>(object: Option<T>) -> Result<T> {
    object.ok_or_else(|| Fault::OutOfMemory.into())
}

/// Throws if an argument is null.
pub(super) fn given<T>(argument: Option<T>, parameter: &'static str) -> Result<T> {
    argument.ok_or_else(|| {
        Failure::argument("ArgumentNullException", parameter, "Value cannot be null.")
    })
}

pub(super) fn out_of_range(parameter: &'static str, message: impl Into<String>) -> Failure {
    Failure::argument("ArgumentOutOfRangeException", parameter, message)
}

/// An argument that may not be negative.
pub(super) fn count(value: i32, parameter: &'static str) -> Result<usize> {
    usize::try_from(value).map_err(|_| {
        let message = format!("{parameter} ('{value}') must be a non-negative value.");
        Failure { actual_value: Some(value.into()), ..out_of_range(parameter, message) }
    })
}

/// A function with these parameters.
pub(super) trait Bindable<Parameters> {
    fn bind(self) -> Native;
}

macro_rules! bindable {
    ($($parameter:ident $argument:ident),*) => {
        impl<F, R, $($parameter),*> Bindable<($($parameter,)*)> for F
        where
            F: Fn($($parameter),*) -> R + Copy,
            R: Returned,
        {
            fn bind(self) -> Native {
                extern "C" fn call<F, R, $($parameter),*>($($argument: $parameter),*) -> R::Raw
                where
                    F: Fn($($parameter),*) -> R + Copy,
                    R: Returned,
                {
                    const { assert!(size_of::<F>() == 0, "a native method captures nothing") };
                    // SAFETY: it has no bytes to get wrong, and `bind` was given one to copy.
                    let function: F = unsafe { std::mem::zeroed() };
                    function($($argument),*).into_raw()
                }
                let address = call::<F, R, $($parameter),*> as *const () as usize;
                Native { address, may_throw: R::MAY_THROW }
            }
        }
    };
}

bindable!();
bindable!(A a);
bindable!(A a, B b);
bindable!(A a, B b, C c);
bindable!(A a, B b, C c, D d);
bindable!(A a, B b, C c, D d, E e);
bindable!(A a, B b, C c, D d, E e, G g);
