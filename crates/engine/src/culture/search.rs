//! Finds one run of code units in another.

use std::ops::Range;

/// How many places are ruled out together.
const CHUNK: usize = 16;

pub(crate) fn first_exact(text: &[u16], sought: &[u16]) -> Option<usize> {
    candidates(text, sought).find(|&start| is_at(text, sought, start))
}

pub(super) fn last_exact(text: &[u16], sought: &[u16]) -> Option<usize> {
    candidates(text, sought).rfind(|&start| is_at(text, sought, start))
}

#[inline]
fn is_at(text: &[u16], sought: &[u16], start: usize) -> bool {
    let window = &text[start..start + sought.len()];
    window.last() == sought.last() && window.iter().eq(sought)
}

/// The places where it may start, but for whole chunks in which none has its first and last units.
#[inline]
fn candidates(text: &[u16], sought: &[u16]) -> impl DoubleEndedIterator<Item = usize> {
    let count = (text.len() + 1).saturating_sub(sought.len());
    let may_have_it = move |chunk: &Range<usize>| {
        let Some((&first, &last)) = sought.first().zip(sought.last()) else { return true };
        let starts = text[chunk.start..].first_chunk::<CHUNK>();
        let ends = text[chunk.start + sought.len() - 1..].first_chunk::<CHUNK>();
        let Some((starts, ends)) = starts.zip(ends) else { return true };
        // With no early exit, which makes vector code.
        starts.iter().zip(ends).fold(false, |any, (&a, &b)| any | (a == first) & (b == last))
    };
    let chunk = move |number| number * CHUNK..count.min((number + 1) * CHUNK);
    (0..count.div_ceil(CHUNK)).map(chunk).filter(may_have_it).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let mut units = |most| (0..rng.usize(..most)).map(|_| rng.u16(..5)).collect::<Vec<_>>();
            let (text, sought) = (units(70), units(5));
            let starts: Vec<_> =
                (0..=text.len()).filter(|&at| text[at..].starts_with(&sought)).collect();
            assert_eq!(first_exact(&text, &sought), starts.first().copied());
            assert_eq!(last_exact(&text, &sought), starts.last().copied());
        }
    }
}
