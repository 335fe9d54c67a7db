//! The standard streams.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use super::bind::{Bindable, Native};
use super::memory::Span;
use super::strings::{from_text, units_of};
use crate::Stream;
use crate::culture::is_ascii;
use crate::exceptions::Ending;
use crate::failure::Result;
use crate::object::Str;
use crate::platform::system;
use crate::runtime::Runtime;

const FIRST_HALVES: Range<u16> = 0xD800..0xDC00;

#[derive(Default)]
pub(crate) struct Console {
    /// What the host has given and the program has not taken.
    input: RefCell<VecDeque<u8>>,
    /// Whether the program has taken the first half of the next character.
    is_halfway: Cell<bool>,
    /// For each stream, the first half of a character that waits for its second to be written.
    unwritten: [Cell<Option<u16>>; 3],
    output: RefCell<Vec<u8>>,
}

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "Write" => (|stream, text| console().write(stream, units_of(&text), b"")).bind(),
        "WriteLine" => (|text| console().write(Stream::Output, units_of(&text), b"\n")).bind(),
        "WriteBytes" => (|stream, bytes: Span<u8>| write_bytes(stream, bytes.items())).bind(),
        "Read" => (|consumes| console().read_unit(consumes)).bind(),
        "ReadLine" => (|| console().read_line()).bind(),
        "ReadBytes" => (|bytes: Span<u8>| console().read_bytes(bytes.items_mut())).bind(),
        "AwaitKey" => (|| _ = system::with_keys_unbuffered(|| console().byte(0))).bind(),
        "HasUnread" => (|| !console().input.borrow().is_empty()).bind(),
        "IsWatched" => (|stream| Runtime::current().host.is_terminal(stream)).bind(),
        _ => return None,
    })
}

fn console() -> &'static Console {
    &Runtime::current().console
}

fn write_bytes(stream: Stream, bytes: &[u8]) {
    let runtime = Runtime::current();
    if let Err(error) = runtime.host.write(stream, bytes) {
        runtime.end(Ending::OutputFailed(error));
    }
}

impl Console {
    /// The two halves of a character may come in separate calls.
    fn write(&self, stream: Stream, mut units: &[u16], ending: &[u8]) {
        let unwritten = &self.unwritten[stream as usize];
        let mut bytes = self.output.take();
        bytes.clear();
        let earlier = unwritten.take();
        if earlier.is_none() && is_ascii(units) {
            bytes.extend(units.iter().map(|&unit| unit as u8));
        } else {
            if ending.is_empty() && units.last().is_some_and(|last| FIRST_HALVES.contains(last)) {
                unwritten.set(units.split_off_last().copied());
            }
            let all: Vec<u16> = earlier.iter().chain(units).copied().collect();
            bytes.extend(String::from_utf16_lossy(&all).bytes());
        }
        bytes.extend(ending);
        write_bytes(stream, &bytes);
        self.output.replace(bytes);
    }

    /// The byte that is `index` ahead, waiting for it if need be.
    fn byte(&self, index: usize) -> Option<u8> {
        let mut input = self.input.borrow_mut();
        if input.len() <= index {
            let mut chunk = [0; 8192];
            let count = Runtime::current().host.read(&mut chunk);
            input.extend(&chunk[..count]);
        }
        input.get(index).copied()
    }

    fn read_bytes(&self, to: &mut [u8]) -> i32 {
        self.byte(0);
        self.input.borrow_mut().read(to).unwrap_or_default() as i32
    }

    fn read_line(&self) -> Result<Option<Str>> {
        let mut line = Vec::new();
        let ending = loop {
            match self.byte(line.len()) {
                ending @ (None | Some(b'\n' | b'\r')) => break ending,
                Some(byte) => line.push(byte),
            }
        };
        let is_pair = ending == Some(b'\r') && self.byte(line.len() + 1) == Some(b'\n');
        let ending_length = if is_pair { 2 } else { usize::from(ending.is_some()) };
        self.input.borrow_mut().drain(..line.len() + ending_length);
        self.is_halfway.set(false);
        let text = (ending.is_some() || !line.is_empty()).then(|| String::from_utf8_lossy(&line));
        text.map(|text| from_text(&text)).transpose()
    }

    /// The next UTF-16 unit of the input, or -1 at its end.
    fn read_unit(&self, consumes: bool) -> i32 {
        let Some(first) = self.byte(0) else { return -1 };
        let wanted = 1..(first.leading_ones() as usize).min(4);
        let rest = wanted.map_while(|index| self.byte(index).filter(|next| next & 0xC0 == 0x80));
        let bytes: smallvec::SmallVec<[u8; 4]> = [first].into_iter().chain(rest).collect();
        let text = String::from_utf8_lossy(&bytes);
        let unit =
            text.encode_utf16().nth(self.is_halfway.get().into()).expect("a byte gives a unit");
        if consumes {
            self.is_halfway.set(FIRST_HALVES.contains(&unit));
            self.input.borrow_mut().drain(..if self.is_halfway.get() { 0 } else { bytes.len() });
        }
        unit.into()
    }
}
