//! Markers, copying, conversion and hashing.

trait Copy {}
trait Eq {}
trait Send {}
trait Sized {}
trait Sync {}

// The compiler knows which primitives have these.
trait Integer {}
/// An integer of at most 64 bits.
trait Word {}
trait Float {}
trait Number {}
trait Scalar {}
/// A closure or a function pointer.
trait Function {}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct PhantomData<T>;

trait Clone {
    fn clone(&self) -> Self;
}

impl<T: Scalar> Clone for T {
    #[il("")]
    fn clone(&self) -> T;
}

impl<T> Clone for &T {
    #[il("")]
    fn clone(&self) -> &T;
}

impl<F: Function> Clone for F {
    #[il("{clone}")]
    fn clone(&self) -> F;
}

trait ToOwned {
    type Owned;
    fn to_owned(&self) -> Self::Owned;
}

impl<T: Clone> ToOwned for T {
    type Owned = T;

    fn to_owned(&self) -> T {
        Clone::clone(self)
    }
}

trait Default {
    fn default() -> Self;
}

impl<T: Scalar> Default for T {
    fn default() -> T {
        0u8 as T
    }
}

trait From<T> {
    fn from(value: T) -> Self;
}

impl<T> From<T> for T {
    #[il("")]
    fn from(value: T) -> T;
}

impl<T: Scalar, U: Scalar> From<T> for U {
    fn from(value: T) -> U {
        value as U
    }
}

trait Into<T> {
    fn into(self) -> T;
}

impl<T, U: From<T>> Into<U> for T {
    fn into(self) -> U {
        From::from(self)
    }
}

trait TryFrom<T> {
    type Error;
    fn try_from(value: T) -> Result<Self, Self::Error>;
}

trait TryInto<T> {
    type Error;
    fn try_into(self) -> Result<T, Self::Error>;
}

impl<T, U: TryFrom<T>> TryInto<U> for T {
    type Error = <U as TryFrom<T>>::Error;

    fn try_into(self) -> Result<U, Self::Error> {
        TryFrom::try_from(self)
    }
}

trait AsRef<T> {
    fn as_ref(&self) -> &T;
}

impl<T: AsRef<U>, U> AsRef<U> for &T {
    fn as_ref(&self) -> &U {
        AsRef::as_ref(*self)
    }
}

/// What a map's key can be looked up by.
trait LooksLike<Q> {
    fn as_key(&self) -> &Q;
}

impl<T> LooksLike<T> for T {
    #[il("")]
    fn as_key(&self) -> &T;
}

impl<T> LooksLike<T> for &T {
    #[il("")]
    fn as_key(&self) -> &T;
}

trait Hasher {
    fn write_u64(&mut self, value: u64);
}

trait Hash {
    fn hash<H: Hasher>(&self, state: &mut H);
}

impl<T: Scalar> Hash for T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(*self as u64);
    }
}

impl<T> Hash for &T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(*self, state);
    }
}

/// The primitives, whose sizes are sure to be those that rustc gives them.
trait Measured {
    const SIZE: usize;
}

impl<T: Integer> Measured for T {
    const SIZE: usize = T::BITS as usize / 8;
}

impl<T: Scalar> Measured for T {
    const SIZE: usize = scalar_size::<T>();
}

#[il("sizeof {T}; conv.u8")]
fn scalar_size<T>() -> usize;

fn size_of<T>() -> usize {
    <T as Measured>::SIZE
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
struct Discriminant(i64);

fn mem_discriminant<T>(value: &T) -> Discriminant {
    Discriminant(variant_number(value))
}

fn drop<T>(_value: T) {}

fn swap<T>(a: &mut T, b: &mut T) {
    *b = replace(a, *b);
}

fn replace<T>(place: &mut T, value: T) -> T {
    let old = *place;
    *place = value;
    old
}

fn take<T>(place: &mut T) -> T {
    replace(place, Default::default())
}
