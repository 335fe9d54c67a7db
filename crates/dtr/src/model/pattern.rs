//! Patterns, and their text.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Wildcard,
    /// `..`
    Rest,
    Binding(Binding),
    /// A literal, or the path of a constant or a plain variant.
    Constant(String),
    Range {
        start: Option<String>,
        end: Option<String>,
        is_inclusive: bool,
    },
    Reference {
        is_mut: bool,
        inner: Box<Pattern>,
    },
    Tuple(Vec<Pattern>),
    Slice(Vec<Pattern>),
    Or(Vec<Pattern>),
    /// A tuple struct or a tuple variant.
    Variant {
        path: String,
        fields: Vec<Pattern>,
    },
    Struct {
        path: String,
        fields: Vec<(String, Pattern)>,
        has_rest: bool,
    },
    Typed(Box<Pattern>, String),
    /// A macro, a receiver or a pattern with attributes, as written.
    Verbatim(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Binding {
    pub(crate) name: String,
    pub(crate) is_ref: bool,
    pub(crate) is_mut: bool,
    /// What follows `@`.
    pub(crate) inner: Option<Box<Pattern>>,
}

impl Pattern {
    pub(crate) fn name(name: impl Into<String>) -> Self {
        Self::Binding(Binding { name: name.into(), ..Binding::default() })
    }

    pub(crate) fn variant(path: &str, field: Pattern) -> Self {
        Self::Variant { path: path.to_owned(), fields: vec![field] }
    }

    pub(crate) fn with_type(self, ty: Option<String>) -> Self {
        match ty {
            Some(ty) => Self::Typed(Box::new(self), ty),
            None => self,
        }
    }

    pub(crate) fn split_type(&self) -> (&Pattern, Option<&str>) {
        match self {
            Self::Typed(inner, ty) => (inner, Some(ty)),
            _ => (self, None),
        }
    }

    /// The binding, if the pattern is `x` or `mut x` and nothing more.
    pub(crate) fn as_variable(&self) -> Option<&Binding> {
        match self {
            Self::Binding(binding @ Binding { is_ref: false, inner: None, .. }) => Some(binding),
            _ => None,
        }
    }

    /// Visits a name once for each alternative that binds it.
    pub(crate) fn for_each_binding(&mut self, visit: &mut impl FnMut(&mut Binding)) {
        match self {
            Self::Binding(binding) => {
                visit(binding);
                binding.inner.iter_mut().for_each(|inner| inner.for_each_binding(visit));
            }
            Self::Reference { inner, .. } | Self::Typed(inner, _) => inner.for_each_binding(visit),
            Self::Tuple(parts)
            | Self::Slice(parts)
            | Self::Or(parts)
            | Self::Variant { fields: parts, .. } => {
                parts.iter_mut().for_each(|part| part.for_each_binding(visit));
            }
            Self::Struct { fields, .. } => {
                fields.iter_mut().for_each(|(_, field)| field.for_each_binding(visit));
            }
            Self::Wildcard
            | Self::Rest
            | Self::Constant(_)
            | Self::Range { .. }
            | Self::Verbatim(_) => {}
        }
    }

    /// Whether the pattern, or any part of it, passes `test`.
    pub(crate) fn contains(&self, test: &dyn Fn(&Pattern) -> bool) -> bool {
        test(self)
            || match self {
                Self::Binding(Binding { inner: Some(inner), .. })
                | Self::Reference { inner, .. }
                | Self::Typed(inner, _) => inner.contains(test),
                Self::Tuple(parts)
                | Self::Slice(parts)
                | Self::Or(parts)
                | Self::Variant { fields: parts, .. } => {
                    parts.iter().any(|part| part.contains(test))
                }
                Self::Struct { fields, .. } => fields.iter().any(|(_, field)| field.contains(test)),
                _ => false,
            }
    }

    /// The pattern where an alternative or a range at its top needs brackets.
    pub(crate) fn tight(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Or(_) | Self::Range { .. } => write!(f, "({self})"),
            _ => write!(f, "{self}"),
        })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wildcard => f.write_str("_"),
            Self::Rest => f.write_str(".."),
            Self::Binding(binding) => binding.fmt(f),
            Self::Constant(text) | Self::Verbatim(text) => f.write_str(text),
            Self::Range { start, end, is_inclusive } => {
                let dots = if *is_inclusive { "..=" } else { ".." };
                write!(
                    f,
                    "{}{dots}{}",
                    start.as_deref().unwrap_or(""),
                    end.as_deref().unwrap_or("")
                )
            }
            Self::Reference { is_mut: true, inner } => write!(f, "&mut {}", inner.tight()),
            Self::Reference { inner, .. } => match &**inner {
                Self::Binding(Binding { is_mut: true, .. }) => write!(f, "&({inner})"),
                _ => write!(f, "&{}", inner.tight()),
            },
            Self::Tuple(parts) => match &parts[..] {
                [only] if *only != Self::Rest => write!(f, "({only},)"),
                _ => write!(f, "({})", joined(parts, ", ")),
            },
            Self::Slice(parts) => {
                let parts = parts.iter().map(|part| match part {
                    Self::Range { end: None, .. } => part.tight().to_string(),
                    _ => part.to_string(),
                });
                write!(f, "[{}]", joined(parts, ", "))
            }
            Self::Or(cases) => joined(cases, " | ").fmt(f),
            Self::Variant { path, fields } => write!(f, "{path}({})", joined(fields, ", ")),
            Self::Struct { path, fields, has_rest } => {
                let fields = fields.iter().map(|(name, field)| match field {
                    Self::Binding(binding) if binding.name == *name && binding.inner.is_none() => {
                        binding.to_string()
                    }
                    _ => format!("{name}: {field}"),
                });
                let parts = fields.chain(has_rest.then(|| "..".to_owned()));
                write!(f, "{path} {{ {} }}", joined(parts, ", "))
            }
            Self::Typed(inner, ty) => write!(f, "{}: {ty}", inner.tight()),
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_ref { "ref " } else { "" })?;
        f.write_str(if self.is_mut { "mut " } else { "" })?;
        f.write_str(&self.name)?;
        match self.inner.as_deref() {
            Some(inner @ Pattern::Or(_)) => write!(f, " @ ({inner})"),
            Some(inner) => write!(f, " @ {inner}"),
            None => Ok(()),
        }
    }
}

fn joined(parts: impl IntoIterator<Item = impl fmt::Display>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}
