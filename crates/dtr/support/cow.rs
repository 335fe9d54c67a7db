//! `Cow`.

enum Cow<B> {
    Borrowed(&B),
    Owned(<B as ToOwned>::Owned),
}

impl<B> Cow<B> {
    fn into_owned(self) -> <B as ToOwned>::Owned {
        match self {
            Cow::Borrowed(value) => ToOwned::to_owned(value),
            Cow::Owned(value) => value,
        }
    }

    fn to_mut(&mut self) -> &mut <B as ToOwned>::Owned {
        loop {
            match self {
                Cow::Borrowed(_) => *self = Cow::Owned(self.into_owned()),
                Cow::Owned(value) => return value,
            }
        }
    }
}

impl<B> Deref for Cow<B> {
    type Target = B;

    fn deref(&self) -> &B {
        match self {
            Cow::Borrowed(value) => value,
            Cow::Owned(value) => value,
        }
    }
}

impl<B> Clone for Cow<B> {
    fn clone(&self) -> Self {
        match self {
            Cow::Borrowed(value) => Cow::Borrowed(*value),
            Cow::Owned(value) => Cow::Owned(Clone::clone(value)),
        }
    }
}

impl<B> From<&B> for Cow<B> {
    fn from(value: &B) -> Self {
        Cow::Borrowed(value)
    }
}

impl From<String> for Cow<str> {
    fn from(text: String) -> Self {
        Cow::Owned(text)
    }
}

impl Text for Cow<str> {}

impl Piece for Cow<str> {
    fn append_to(self, text: &mut String) {
        text.push_str(&self);
    }
}

impl PartialEq<&str> for Cow<str> {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl<T> Sequence for Cow<[T]> {
    type Element = T;
}
