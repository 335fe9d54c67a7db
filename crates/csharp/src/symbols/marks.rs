//! The attributes that change how a symbol is bound or written.

macro_rules! marks {
    ($($variant:ident),* $(,)?) => {
        /// Each is named as its attribute is, less `Attribute`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Mark { $($variant),* }

        impl Mark {
            pub(crate) fn of_attribute(namespace: &str, name: &str) -> Option<Mark> {
                match name.strip_suffix("Attribute").filter(|_| namespace.starts_with("System"))? {
                    $(stringify!($variant) => Some(Mark::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

marks! {
    AttributeUsage, Obsolete, CallerArgumentExpression, CallerFilePath, CallerLineNumber, CallerMemberName,
    CollectionBuilder, Conditional, DecimalConstant, DefaultMember, Extension, InlineArray,
    InterpolatedStringHandler, InterpolatedStringHandlerArgument, IsByRefLike, IsReadOnly,
    IsUnmanaged, OverloadResolutionPriority, ParamArray, ParamCollection, RequiredMember,
    RequiresLocation, ScopedRef, SetsRequiredMembers, TupleElementNames, UnscopedRef,
}

/// An argument of a marking attribute. The elements of an array count as arguments, and a named
/// `bool` counts as two: its name and its value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MarkArg<'a> {
    Null,
    Integer(i64),
    /// Also a type, by its name in metadata.
    Text(&'a str),
}

impl<'a> MarkArg<'a> {
    pub(crate) fn text(&self) -> Option<&'a str> {
        match *self {
            MarkArg::Text(text) => Some(text),
            MarkArg::Null | MarkArg::Integer(_) => None,
        }
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        match *self {
            MarkArg::Integer(value) => Some(value),
            MarkArg::Null | MarkArg::Text(_) => None,
        }
    }
}

/// The marks of one symbol. Those of a source symbol are the attributes that were written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks<'a>(pub &'a [(Mark, &'a [MarkArg<'a>])]);

impl<'a> Marks<'a> {
    pub(crate) fn all(self, mark: Mark) -> impl Iterator<Item = &'a [MarkArg<'a>]> {
        self.0.iter().filter(move |(other, _)| *other == mark).map(|&(_, args)| args)
    }

    pub(crate) fn get(self, mark: Mark) -> Option<&'a [MarkArg<'a>]> {
        self.all(mark).next()
    }

    pub(crate) fn has(self, mark: Mark) -> bool {
        self.get(mark).is_some()
    }
}
