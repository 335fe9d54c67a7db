//! Stack traces as text, in .NET's form.

use std::fmt::Write;

use ilkit_types::{Method, MethodOrigin};

use crate::platform::Frame;
use crate::runtime::Runtime;

/// A method, and the offset in its IL that it has reached.
type Place = (Method, u32);

/// The longest cycle of calls that a report of overflow folds.
const LONGEST_CYCLE: usize = 64;
/// How many frames such a report shows, besides those that it folds.
const MOST_FRAMES_SHOWN: usize = 100;
const RULE: &str = "--------------------------------";

impl Runtime {
    /// One line for each method, inlined or not, that these return addresses are in.
    pub(crate) fn format_trace(&self, return_addresses: impl Iterator<Item = usize>) -> String {
        let lines: Vec<String> =
            self.places(return_addresses).map(|place| self.format_place(place)).collect();
        lines.join("\n")
    }

    /// A heading, then the calls that led to a fault, with a recursion folded.
    pub(crate) fn format_crash(&self, heading: &str, frame: Frame) -> String {
        let places: Vec<Place> =
            self.places(self.return_addresses_after_fault(frame).into_iter()).collect();
        let (start, length, repeats) = find_recursion(&places);
        let mut report = heading.to_owned();
        let show = |report: &mut String, places: &[Place]| {
            for &place in places.iter().take(MOST_FRAMES_SHOWN) {
                _ = write!(report, "\n{}", self.format_place(place));
            }
            if places.len() > MOST_FRAMES_SHOWN {
                _ = write!(report, "\n   ... and {} more", places.len() - MOST_FRAMES_SHOWN);
            }
        };
        show(&mut report, &places[..start]);
        if repeats > 0 {
            _ = write!(report, "\nRepeated {repeats} times:\n{RULE}");
            show(&mut report, &places[start..start + length]);
            _ = write!(report, "\n{RULE}");
        }
        show(&mut report, &places[start + length * repeats..]);
        report
    }

    fn return_addresses_after_fault(&self, frame: Frame) -> Vec<usize> {
        let is_in_stub = self.code.function_returned_to(frame.return_address).is_none();
        let innermost = if is_in_stub { self.caller_of(frame) } else { Some(frame) };
        let frames = innermost.into_iter().flat_map(|frame| self.frames(frame));
        frames.map(|(frame, _)| frame.return_address).collect()
    }

    fn places(&self, return_addresses: impl Iterator<Item = usize>) -> impl Iterator<Item = Place> {
        return_addresses
            .filter_map(|address| Some(self.code.function_returned_to(address)?.sites_at(address)))
            .flatten()
            .filter(|site| !self.is_hidden_from_traces(site.method))
            .map(|site| (site.method, site.offset))
    }

    fn format_place(&self, (method, offset): Place) -> String {
        let mut line = format!("   at {}", self.types.frame_name(method));
        if let MethodOrigin::Defined(module, id) = self.types.method(method).origin
            && let Some(source) = self.host.source_line(self.types.assembly(module), id, offset)
        {
            _ = write!(line, " in {}:line {}", source.file, source.line);
        }
        line
    }
}

/// The start, length and number of repeats of the cycle near the top that covers the most frames.
fn find_recursion(places: &[Place]) -> (usize, usize, usize) {
    let anchor = LONGEST_CYCLE.min(places.len() / 4);
    let cycle = |length: usize| {
        let agrees = |&index: &usize| places.get(index + length) == Some(&places[index]);
        let start = anchor - (0..anchor).rev().take_while(agrees).count();
        let agreeing = (start..places.len()).take_while(agrees).count();
        (start, length, agreeing / length + 1)
    };
    let covers_half = |&(_, length, repeats): &(usize, usize, usize)| {
        repeats > 2 && 2 * length * repeats > places.len()
    };
    (1..=LONGEST_CYCLE).map(cycle).find(covers_half).unwrap_or_default()
}
