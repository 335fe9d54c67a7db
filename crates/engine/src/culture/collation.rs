//! Ordering, hashing and searching text, by code unit or as a language does.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

use elsa::FrozenMap;
use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, MaxVariable, Strength};
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use unicode_general_category::{GeneralCategory, get_general_category};

use super::search::{first_exact, last_exact};
use super::{Case, Culture, Handle, cultures, is_invariant_mode};

/// By the culture's address and the options.
pub(super) type Collators = FrozenMap<(usize, u32), Box<CollatorBorrowed<'static>>, FxBuildHasher>;

/// A way to compare text: a culture, and the bits of .NET's `CompareOptions`.
#[derive(Clone, Copy)]
pub(crate) struct Comparer {
    pub(crate) options: u32,
    pub(crate) culture: Handle,
}

impl Comparer {
    pub(crate) const IGNORE_CASE: u32 = 1;
    const IGNORE_MARKS: u32 = 2;
    const IGNORE_SYMBOLS: u32 = 4;
    const NUMERIC: u32 = 0x20;
    pub(crate) const ORDINAL_IGNORE_CASE: u32 = 0x1000_0000;
    pub(crate) const ORDINAL: u32 = 0x4000_0000;

    /// By code unit, it is the difference of the first units that differ, or else of the lengths.
    pub(crate) fn compare(self, left: &[u16], right: &[u16]) -> i32 {
        if self.is_linguistic() {
            let by_hand = self.is_like_english().then(|| compare_words(left, right)).flatten();
            return by_hand.unwrap_or_else(|| self.collator().compare_utf16(left, right)) as i32;
        }
        if self.ignores_case()
            && let Some(difference) = compare_ascii_ignoring_case(left, right)
        {
            return difference;
        }
        let (left, right) = (self.fold(left), self.fold(right));
        match left.iter().zip(&*right).find(|(a, b)| a != b) {
            Some((&a, &b)) => i32::from(a) - i32::from(b),
            None => left.len() as i32 - right.len() as i32,
        }
    }

    pub(crate) fn hash(self, text: &[u16]) -> i32 {
        if !self.is_linguistic() {
            let mut folded = SmallVec::<[u16; 64]>::from_slice(text);
            if self.ignores_case() {
                Case::Upper.change(&mut folded, Culture::invariant());
            }
            return FxBuildHasher.hash_one(&folded[..]) as i32;
        }
        let mut key: Vec<u8> = Vec::new();
        let Ok(()) = self.collator().write_sort_key_utf16_to(text, &mut key);
        FxBuildHasher.hash_one(key) as i32
    }

    pub(crate) fn first(self, text: &[u16], sought: &[u16]) -> Option<Range<usize>> {
        if self.options == Self::ORDINAL || self.options == 0 {
            let found = first_exact(text, sought).map(|start| start..start + sought.len());
            let passed = found.as_ref().map_or(text.len(), |found| text.len().min(found.end + 1));
            if self.is_exact_for(&text[..passed], sought) {
                return found;
            }
        }
        (0..=text.len()).find_map(self.matcher(text, sought))
    }

    pub(crate) fn last(self, text: &[u16], sought: &[u16]) -> Option<Range<usize>> {
        if self.is_exact_for(text, sought) {
            return last_exact(text, sought).map(|start| start..start + sought.len());
        }
        (0..=text.len()).rev().find_map(self.matcher(text, sought))
    }

    pub(crate) fn starts_with(self, text: &[u16], sought: &[u16]) -> bool {
        let start = &text[..text.len().min(sought.len() + 1)];
        match self.is_exact_for(start, sought) {
            true => start.starts_with(sought),
            false => self.matcher(text, sought)(0).is_some(),
        }
    }

    pub(crate) fn ends_with(self, text: &[u16], sought: &[u16]) -> bool {
        let tail = &text[text.len().saturating_sub(longest_match(sought))..];
        if self.is_exact_for(tail, sought) {
            return tail.ends_with(sought);
        }
        self.last(tail, sought).is_some_and(|found| {
            found.end == tail.len() || self.compare(&tail[found.end..], &[]) == 0
        })
    }

    /// Gives the match that starts at an index. Only text with marks or unseen characters needs the collator.
    fn matcher(self, text: &[u16], sought: &[u16]) -> impl Fn(usize) -> Option<Range<usize>> {
        let (folded, is_linguistic) = (self.fold(sought), self.is_linguistic());
        let is_sought_plain = self.options <= Self::IGNORE_CASE && sought.iter().all(is_plain);
        move |start| {
            let (rest, length) = (&text[start..], sought.len());
            let differs_at_once = || {
                rest.first().is_some_and(|&unit| {
                    unit < 0x80
                        && is_plain(&unit)
                        && folded.first().is_some_and(|&it| it | 0x20 != unit | 0x20)
                })
            };
            if is_sought_plain && differs_at_once() {
                return None;
            }
            if !is_linguistic || (is_sought_plain && rest.iter().take(length + 1).all(is_plain)) {
                return (self.fold(rest.get(..length)?) == folded).then_some(start..start + length);
            }
            let is_boundary =
                |&index: &usize| index == 0 || text.get(index).is_none_or(|&unit| !extends(unit));
            let start = Some(start).filter(is_boundary)?;
            let mut ends =
                (start..=text.len().min(start + longest_match(sought))).filter(is_boundary);
            ends.find(|&end| self.compare(&text[start..end], sought) == 0).map(|end| start..end)
        }
    }

    /// Whether the order of the letters of ASCII is known to be the usual one.
    fn is_like_english(self) -> bool {
        let language = Culture::for_text(self.culture).name.as_bytes();
        self.options == 0
            && matches!(
                language,
                [] | [b'e', b'n'] | [b'd', b'e'] | [b'e', b'n', b'-', ..] | [b'd', b'e', b'-', ..]
            )
    }

    fn ignores_case(self) -> bool {
        self.options & (Self::IGNORE_CASE | Self::ORDINAL_IGNORE_CASE) != 0
    }

    /// Whether `sought` matches in `text` just where it has the same units.
    fn is_exact_for(self, text: &[u16], sought: &[u16]) -> bool {
        let is_plain = || is_printable_ascii(sought) && is_printable_ascii(text);
        self.options == Self::ORDINAL || self.options == 0 && (is_invariant_mode() || is_plain())
    }

    fn is_linguistic(self) -> bool {
        self.options < Self::ORDINAL_IGNORE_CASE && !is_invariant_mode()
    }

    fn fold(self, text: &[u16]) -> Cow<'_, [u16]> {
        let mut folded = Cow::Borrowed(text);
        if self.ignores_case() {
            Case::Upper.change(folded.to_mut(), Culture::invariant());
        }
        folded
    }

    fn collator(self) -> &'static CollatorBorrowed<'static> {
        let culture = Culture::for_text(self.culture);
        let collators = &cultures().collators;
        let key = (std::ptr::from_ref(culture) as usize, self.options);
        collators
            .get(&key)
            .unwrap_or_else(|| collators.insert(key, Box::new(self.new_collator(culture))))
    }

    fn new_collator(self, culture: &Culture) -> CollatorBorrowed<'static> {
        let has = |option| self.options & option != 0;
        let locale = culture.name.parse().unwrap_or(icu_locale_core::Locale::UNKNOWN);
        let mut preferences = CollatorPreferences::from(&locale);
        let mut options = CollatorOptions::default();
        preferences.numeric_ordering = has(Self::NUMERIC).then_some(CollationNumericOrdering::True);
        if has(Self::IGNORE_MARKS) {
            options.strength = Some(Strength::Primary);
            options.case_level = (!has(Self::IGNORE_CASE)).then_some(CaseLevel::On);
        } else if has(Self::IGNORE_CASE) {
            options.strength = Some(Strength::Secondary);
        }
        if has(Self::IGNORE_SYMBOLS) {
            options.alternate_handling = Some(AlternateHandling::Shifted);
            options.max_variable = Some(MaxVariable::Currency);
        }
        Collator::try_new(preferences, options).expect("the root collation is built in")
    }
}

/// Unless a unit beyond ASCII decides it.
fn compare_ascii_ignoring_case(left: &[u16], right: &[u16]) -> Option<i32> {
    let mut pairs =
        left.iter().zip(right).map(|(&a, &b)| [a, b].map(|it| Case::Upper.of_ascii(it)));
    match pairs.find(|[a, b]| a != b) {
        Some([a, b]) => ((a | b) < 0x80).then(|| i32::from(a) - i32::from(b)),
        None => Some(left.len() as i32 - right.len() as i32),
    }
}

/// For text that is decided by letters and digits of ASCII. Case only breaks ties, the lower first.
fn compare_words(left: &[u16], right: &[u16]) -> Option<Ordering> {
    let letter = |&unit: &u16| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
    let mut by_case = Ordering::Equal;
    for (a, b) in left.iter().zip(right) {
        let (a, b) = (letter(a)?, letter(b)?);
        match a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase()) {
            Ordering::Equal => by_case = by_case.then(b.cmp(&a)),
            order => return Some(order),
        }
    }
    match left.get(right.len()).or(right.get(left.len())) {
        Some(next) => letter(next).map(|_| left.len().cmp(&right.len())),
        None => Some(by_case),
    }
}

fn is_printable_ascii(units: &[u16]) -> bool {
    units.iter().fold(true, |so_far, unit| so_far & (0x20..0x7F).contains(unit))
}

/// Room for marks and unseen characters after each that is sought.
fn longest_match(sought: &[u16]) -> usize {
    4 * sought.len() + 8
}

/// Whether a character equals only itself, whatever is around it.
fn is_plain(&unit: &u16) -> bool {
    match unit {
        0x09..=0x0D | 0x20..=0x7E => true,
        _ => char::from_u32(unit.into()).is_some_and(char::is_alphabetic) && !extends(unit),
    }
}

/// Whether a unit belongs to the character before it.
fn extends(unit: u16) -> bool {
    use GeneralCategory::{EnclosingMark, NonspacingMark, SpacingMark};
    let category = char::from_u32(unit.into()).map(get_general_category);
    (0xDC00..0xE000).contains(&unit)
        || matches!(category, Some(NonspacingMark | SpacingMark | EnclosingMark))
}
