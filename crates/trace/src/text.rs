//! A trace for people.

use std::io::Write;

use ilkit_engine::Stream;

use crate::event::{Done, Event, Shown, Slots, Writer};

/// Deeper calls are not indented further.
const DEEPEST_INDENT: usize = 24;
const INSTRUCTION_WIDTH: usize = 34;
const SPACES: &[u8] = &[b' '; 2 * DEEPEST_INDENT + INSTRUCTION_WIDTH];

#[derive(Clone, Copy)]
enum Style {
    Faint,
    Source,
    Call,
    Value,
    Change,
    Exception,
}

pub(crate) struct Text {
    is_coloured: bool,
    /// The depth and line of the source that was shown last.
    last_source: Option<(usize, u32)>,
}

fn indent(out: &mut Vec<u8>, depth: usize) {
    out.extend_from_slice(&SPACES[..2 * depth.min(DEEPEST_INDENT)]);
}

impl Text {
    pub(crate) fn new(is_coloured: bool) -> Self {
        Self { is_coloured, last_source: None }
    }

    fn styled(&self, out: &mut Vec<u8>, style: Style, pieces: &[&str]) {
        let code: &[u8] = match style {
            Style::Faint => b"\x1b[2m",
            Style::Source => b"\x1b[1m",
            Style::Call => b"\x1b[35m",
            Style::Value => b"\x1b[36m",
            Style::Change => b"\x1b[33m",
            Style::Exception => b"\x1b[31m",
        };
        if self.is_coloured {
            out.extend_from_slice(code);
        }
        pieces.iter().for_each(|piece| out.extend_from_slice(piece.as_bytes()));
        if self.is_coloured {
            out.extend_from_slice(b"\x1b[0m");
        }
    }

    fn source(&mut self, out: &mut Vec<u8>, depth: usize, method: &Shown, index: usize) {
        let Some((place, source)) =
            method.listing.lines[index].place.zip(method.sources[index].as_deref())
        else {
            return;
        };
        if method.is_of_il_text
            || self.last_source.replace((depth, place.line)) == Some((depth, place.line))
        {
            return;
        }
        let (file, text) = source;
        indent(out, depth);
        let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
        self.styled(out, Style::Faint, &[file, ":", itoa::Buffer::new().format(place.line), "  "]);
        self.styled(out, Style::Source, &[text]);
        out.push(b'\n');
    }

    /// An instruction, or `label` in its place, and the state after it.
    fn state(&self, out: &mut Vec<u8>, depth: usize, done: &Done<'_>, label: &str) {
        indent(out, depth);
        let offset = done.method.offsets[done.index];
        let digit = |shift: u32| b"0123456789abcdef"[(offset >> shift & 0xF) as usize];
        let digits = [12, 8, 4, 0].map(digit);
        if done.method.is_of_il_text {
            let mut buffer = itoa::Buffer::new();
            let place = done.method.listing.lines[done.index].place;
            let line = place.map_or("", |place| buffer.format(place.line));
            self.styled(out, Style::Faint, &[&"    "[line.len().min(4)..], line]);
        }
        let high = if offset > 0xFFFF { format!("{:x}", offset >> 16) } else { String::new() };
        self.styled(
            out,
            Style::Faint,
            &["  IL_", &high, str::from_utf8(&digits).unwrap_or_default(), "  "],
        );
        out.extend_from_slice(label.as_bytes());
        out.extend_from_slice(&SPACES[..INSTRUCTION_WIDTH.saturating_sub(label.len()) + 1]);
        out.push(b'[');
        for (position, (_, ty, value)) in done.stack.iter().enumerate() {
            out.extend_from_slice(if position == 0 { b"" } else { b", " });
            if !value.starts_with(ty) {
                self.styled(out, Style::Faint, &[ty, " "]);
            }
            self.styled(out, Style::Value, &[value]);
        }
        out.push(b']');
        for (position, _, value) in done.changed.iter() {
            self.styled(
                out,
                Style::Change,
                &["  ", &done.method.listing.variables[position].name, " = ", value],
            );
        }
    }

    fn call(&self, out: &mut Vec<u8>, method: &Shown, variables: &Slots) {
        let arguments = variables.iter().take(method.listing.argument_count);
        let arguments: Vec<_> = arguments
            .map(|(position, _, value)| {
                format!("{} = {value}", method.listing.variables[position].name)
            })
            .collect();
        self.styled(
            out,
            Style::Call,
            &["→ ", &method.listing.name, "(", &arguments.join(", "), ")"],
        );
    }
}

impl Writer for Text {
    fn write(&mut self, out: &mut Vec<u8>, depth: usize, event: &Event<'_>) {
        match event {
            Event::Step(done) => {
                self.source(out, depth, done.method, done.index);
                self.state(out, depth, done, &done.method.listing.lines[done.index].text);
            }
            Event::Resume(done) => self.state(out, depth, done, "(done)"),
            Event::Handler(kind, done) => self.state(out, depth, done, &format!("({kind})")),
            Event::Call(method, variables, _) => {
                self.last_source = None;
                indent(out, depth + usize::from(depth > 0));
                self.call(out, method, variables);
            }
            Event::Return(result) => {
                indent(out, depth + usize::from(depth > 0));
                self.styled(out, Style::Call, &["← ", result.unwrap_or("return")]);
            }
            Event::Throw(exception) => {
                indent(out, depth + 1);
                self.styled(out, Style::Exception, &["throws ", exception]);
            }
            Event::Output(stream, text) => {
                indent(out, depth + 1);
                let units: Vec<u16> = text.encode_utf16().collect();
                let verb = if *stream == Stream::Output { "prints " } else { "prints to stderr " };
                self.styled(out, Style::Source, &[verb, &ilkit_listing::quote(&units, usize::MAX)]);
            }
            Event::Limit(steps) => _ = write!(out, "stopped after {steps} steps"),
        }
        out.push(b'\n');
    }
}
