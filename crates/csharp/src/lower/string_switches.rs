//! Going to one of many labels by a string: its length and characters single out one case, which is
//! then compared.

use rustc_hash::FxHashSet;

use super::function::Lowering;
use super::variables::Temporaries;
use crate::bound::{Expr, Pattern};
use crate::code::{Label, Purpose};
use crate::constant::Constant;

/// Fewer strings are compared in turn, as Roslyn does.
const FEWEST_NARROWED: usize = 7;
/// After a look at so many characters, the strings that are left are compared in turn.
const MOST_CHARACTERS: usize = 16;

type TextCase<'a> = (&'a [u16], Label);

impl<'a> Lowering<'_, 'a> {
    /// `key` is a string or a span, and may be read many times. Of two cases with one text, the
    /// first counts.
    pub(super) fn string_table(
        &mut self,
        key: &Expr<'a>,
        mut cases: Vec<TextCase<'a>>,
        otherwise: Label,
    ) {
        if cases.len() < FEWEST_NARROWED {
            return self.compare_in_turn(key, &cases, otherwise);
        }
        if key.ty.is_reference_type() {
            self.branch_on_null(key, true, otherwise);
        }
        let length = self.call_on(*key, "get_Length", &[]);
        for (group, label) in self.split(&length, &mut cases, |text| text.len(), otherwise) {
            self.code.mark(label);
            self.by_characters(key, group, MOST_CHARACTERS, otherwise);
        }
    }

    /// The texts have one length, which is the key's.
    fn by_characters(
        &mut self,
        key: &Expr<'a>,
        cases: &mut [TextCase<'a>],
        looks_left: usize,
        otherwise: Label,
    ) {
        let Some(position) = most_telling(cases).filter(|_| looks_left > 0) else {
            return self.compare_in_turn(key, cases, otherwise);
        };
        let indexer = if key.ty.is_reference_type() { "get_Chars" } else { "get_Item" };
        let character = self.call_on(*key, indexer, &[self.build.int(position as i32)]);
        for (group, label) in self.split(&character, cases, |text| text[position].into(), otherwise)
        {
            self.code.mark(label);
            self.by_characters(key, group, looks_left - 1, otherwise);
        }
    }

    /// Goes by a number to a new label for each group of the cases that `measure` gives it for.
    fn split<'c>(
        &mut self,
        number: &Expr<'a>,
        cases: &'c mut [TextCase<'a>],
        measure: impl Fn(&[u16]) -> usize,
        otherwise: Label,
    ) -> Vec<(&'c mut [TextCase<'a>], Label)> {
        cases.sort_by_key(|(text, _)| measure(text));
        let groups = cases.chunk_by_mut(|one, next| measure(one.0) == measure(next.0));
        let groups: Vec<_> = groups.map(|group| (group, self.code.label())).collect();
        let table = groups.iter().map(|(group, label)| (measure(group[0].0) as i128, *label));
        let mut owned = Temporaries::new();
        let kept = self.temporary(number.ty, Purpose::Scratch, &mut owned);
        self.assign(&kept, number, false);
        self.jump_table(&kept, table.collect(), otherwise);
        self.free(&owned);
        groups
    }

    fn compare_in_turn(&mut self, key: &Expr<'a>, cases: &[TextCase<'a>], otherwise: Label) {
        for &(text, label) in cases {
            self.test(key, &Pattern::Equal(Constant::String(text)), true, label);
        }
        self.code.jump(otherwise);
    }
}

/// The position where texts of one length have the most different characters, if they differ.
fn most_telling(cases: &[TextCase<'_>]) -> Option<usize> {
    let [(first, _), _, ..] = cases else { return None };
    let variety = |position: usize| {
        cases.iter().map(|(text, _)| text[position]).collect::<FxHashSet<_>>().len()
    };
    let varieties = (0..first.len()).rev().map(|position| (position, variety(position)));
    let (position, most) = varieties.max_by_key(|&(_, variety)| variety)?;
    (most > 1).then_some(position)
}
