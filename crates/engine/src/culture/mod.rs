//! How numbers are written, text is ordered and case is changed in each culture.
//!
//! A culture is one line of `cultures.tsv`, which `cargo xtask cultures` writes from .NET's view of
//! the Unicode CLDR. The class library reads the same line for the rest, such as dates.

mod case;
mod collation;
mod search;

use std::cell::{Cell, RefCell};
use std::env;

use ilkit_numbers::{Notation, Symbols};
use rustc_hash::FxHashMap;

pub(crate) use case::{Case, is_ascii};
pub(crate) use collation::Comparer;
pub(crate) use search::first_exact;

use crate::runtime::Runtime;

/// The invariant culture comes first. A field that is `=` is the same as that of the language.
const TABLE: &str = include_str!("cultures.tsv");

/// The culture that a program starts in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    /// .NET's invariant mode: there is no other culture, and strings are ordered by code unit.
    #[default]
    Invariant,
    /// A name such as `de-DE`. One that is not known gives the invariant culture.
    Named(String),
}

impl Locale {
    /// The one that .NET would start in with this process's environment.
    pub fn from_environment() -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let is_on = |value: String| value == "1" || value.eq_ignore_ascii_case("true");
        if variable("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT").is_some_and(is_on) {
            return Self::Invariant;
        }
        let posix =
            ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        let name = posix.split(['.', '@']).next().filter(|name| !["C", "POSIX"].contains(name));
        Self::Named(name.unwrap_or_default().replace('_', "-"))
    }
}

/// It lasts as long as its runtime, and its address is its handle in the class library.
pub(crate) struct Culture {
    pub(crate) record: &'static str,
    name: &'static str,
    pub(crate) symbols: Symbols<'static>,
}

/// What the class library passes for a culture. `None` is the current one.
pub(crate) type Handle = Option<&'static Culture>;

#[derive(Default)]
pub(crate) struct Cultures {
    by_record: RefCell<FxHashMap<&'static str, &'static Culture>>,
    invariant: Cell<Handle>,
    for_text: Cell<Handle>,
    /// A program may give the current culture other symbols.
    for_numbers: Cell<Handle>,
    collators: collation::Collators,
}

fn cultures() -> &'static Cultures {
    &Runtime::current().cultures
}

fn is_invariant_mode() -> bool {
    Runtime::current().options.locale == Locale::Invariant
}

fn line_of(name: &str) -> Option<&'static str> {
    let is_named =
        |line: &&str| line.split('\t').next().is_some_and(|it| it.eq_ignore_ascii_case(name));
    TABLE.lines().find(is_named)
}

impl Culture {
    pub(crate) fn invariant() -> &'static Self {
        let first_line = || Self::define(TABLE.lines().next().expect("the table is not empty"));
        let culture = cultures().invariant.get().unwrap_or_else(first_line);
        cultures().invariant.set(Some(culture));
        culture
    }

    pub(crate) fn find(name: &str) -> Handle {
        if name.is_empty() || is_invariant_mode() {
            return name.is_empty().then(Self::invariant);
        }
        let language = line_of(name.split('-').next()?)?;
        let fields = line_of(name).unwrap_or(language).split('\t').zip(language.split('\t'));
        let fields: Vec<&str> =
            fields.map(|(own, shared)| if own == "=" { shared } else { own }).collect();
        Some(Self::define(&fields.join("\t")))
    }

    pub(crate) fn define(record: &str) -> &'static Self {
        let permanent = &Runtime::current().permanent;
        if let Some(known) = cultures().by_record.borrow().get(record) {
            return known;
        }
        let record: &'static str = permanent.alloc_str(record);
        let mut fields = record.split('\t');
        let mut next = || fields.next().unwrap_or_default();
        let [name, plus, minus, not_a_number, infinity, negative_infinity, per_mille] =
            [(); 7].map(|()| next());
        let [number, currency, percent] = [(); 3].map(|()| Notation {
            unit: next(),
            decimals: next().parse().unwrap_or_default(),
            decimal_separator: next(),
            group_separator: next(),
            group_sizes: permanent.alloc_slice_fill_iter(next().bytes().map(|digit| digit % 16)),
            positive: next(),
            negative: next(),
        });
        let symbols = Symbols {
            plus,
            minus,
            not_a_number,
            infinity,
            negative_infinity,
            per_mille,
            number,
            currency,
            percent,
        };
        let culture = permanent.alloc(Self { record, name, symbols });
        cultures().by_record.borrow_mut().insert(record, culture);
        culture
    }

    #[inline]
    pub(crate) fn for_text(handle: Handle) -> &'static Self {
        handle.or(cultures().for_text.get()).unwrap_or_else(Self::start)
    }

    #[inline]
    pub(crate) fn for_numbers(handle: Handle) -> &'static Symbols<'static> {
        &handle.or(cultures().for_numbers.get()).unwrap_or_else(Self::start).symbols
    }

    pub(crate) fn make_current(for_text: Handle, for_numbers: Handle) {
        cultures().for_text.set(for_text);
        cultures().for_numbers.set(for_numbers);
    }

    #[cold]
    fn start() -> &'static Self {
        let named = match &Runtime::current().options.locale {
            Locale::Invariant => None,
            Locale::Named(name) => Self::find(name),
        };
        let culture = named.unwrap_or_else(Self::invariant);
        Self::make_current(Some(culture), Some(culture));
        culture
    }
}
