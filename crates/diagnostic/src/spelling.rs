//! Guesses at what the user meant to type.

/// Longer names are not compared: the cost is the product of the two lengths.
const LONGEST_COMPARED: usize = 256;

/// The candidate spelt most like `written`, if any is near enough to be a slip of the hand.
///
/// The first wins among equals.
pub fn closest<S: AsRef<str>>(written: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if written.len() > LONGEST_COMPARED {
        return None;
    }
    let tolerance = (written.chars().count() / 3).clamp(1, 4);
    let folded = written.to_lowercase();
    let distance = |candidate: &str| {
        let is_comparable = candidate.len().abs_diff(written.len()) <= tolerance;
        (is_comparable && candidate != written)
            .then(|| strsim::osa_distance(&folded, &candidate.to_lowercase()))
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate)))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Advice for a character that word processors and web pages put in place of a plain one.
pub fn explain_stray_character(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' => "this is a typographic quote; write a plain `\"`",
        '‘' | '’' | '‚' => "this is a typographic quote; write a plain `'`",
        '–' | '—' | '−' => "this is a typographic dash; write a plain `-`",
        '…' => "this is a typographic ellipsis; write three full stops",
        '\0' => "the file is binary, or UTF-16 with no byte order mark; save it as UTF-8",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_slips_and_nothing_else() {
        let names = ["WriteLine", "Write", "ReadLine"];
        assert_eq!(closest("Writeline", names), Some("WriteLine"));
        assert_eq!(closest("Wirte", names), Some("Write"));
        assert_eq!(closest("Beep", names), None);
    }
}
