//! Arrays.

impl<T, const N: usize> [T; N] {
    fn map<U, F: FnMut(T) -> U>(self, map: F) -> [U; N] {
        let mapped: Vec<U> = self.into_iter().map(map).collect();
        mapped.into_array()
    }

    fn as_slice(&self) -> &[T] {
        self
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }
}

impl<T, const N: usize> Deref for [T; N] {
    type Target = [T];

    fn deref(&self) -> &[T] {
        View { items: reinterpret(self), start: 0, length: N }.shared()
    }
}

impl<T, const N: usize> DerefMut for [T; N] {
    fn deref_mut(&mut self) -> &mut [T] {
        self.view().exclusive()
    }
}

impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> Self {
        self.to_vec().into_array()
    }
}

impl<T, const N: usize> Default for [T; N] {
    fn default() -> Self {
        [(); N].map(|_| Default::default())
    }
}

fn array_from_fn<T, const N: usize, F: FnMut(usize) -> T>(make: F) -> [T; N] {
    let items: Vec<T> = (0..N).map(make).collect();
    items.into_array()
}

impl<T, const N: usize> TryFrom<Vec<T>> for [T; N] {
    type Error = Vec<T>;

    fn try_from(items: Vec<T>) -> Result<Self, Vec<T>> {
        if items.len() == N { Ok(items.into_array()) } else { Err(items) }
    }
}

#[derive(Clone, Copy, Debug)]
struct TryFromSliceError(());

impl Display for TryFromSliceError {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad("could not convert slice to array")
    }
}

impl<T, const N: usize> TryFrom<&[T]> for [T; N] {
    type Error = TryFromSliceError;

    fn try_from(items: &[T]) -> Result<Self, TryFromSliceError> {
        if items.len() == N { Ok(items.to_vec().into_array()) } else { Err(TryFromSliceError(())) }
    }
}
