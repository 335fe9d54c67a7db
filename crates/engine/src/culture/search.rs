//! Finds one run of code units in another.

/// How many places are ruled out together.
const CHUNK: usize = 16;

#[inline]
pub(crate) fn first_exact(text: &[u16], sought: &[u16]) -> Option<usize> {
    if sought.is_empty() {
        return Some(0);
    }
    let mut start = 0;
    while start + sought.len() <= text.len() {
        if let Some(offset) = windows_of_chunk(&text[start..], sought).position(|it| is(it, sought))
        {
            return Some(start + offset);
        }
        start += CHUNK;
    }
    None
}

pub(super) fn last_exact(text: &[u16], sought: &[u16]) -> Option<usize> {
    if sought.is_empty() {
        return Some(text.len());
    }
    (0..text.len()).step_by(CHUNK).rev().find_map(|start| {
        let offset = windows_of_chunk(&text[start..], sought).rposition(|it| is(it, sought))?;
        Some(start + offset)
    })
}

#[inline]
fn is(window: &[u16], sought: &[u16]) -> bool {
    window[0] == sought[0] && window[1..].iter().eq(&sought[1..])
}

/// What is at each of the first few places, or nothing if none has the first and last units sought.
#[inline]
fn windows_of_chunk<'t>(text: &'t [u16], sought: &[u16]) -> std::slice::Windows<'t, u16> {
    let reach = sought.len() - 1;
    let Some(chunk) = text.get(..CHUNK + reach) else { return text.windows(sought.len()) };
    let ends = chunk[..CHUNK].iter().zip(&chunk[reach..][..CHUNK]);
    // With no early exit, which makes vector code.
    let may_have_it =
        ends.fold(false, |any, (&a, &b)| any | (a == sought[0]) & (b == sought[reach]));
    let candidates = if may_have_it { chunk } else { &[] };
    candidates.windows(sought.len())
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
