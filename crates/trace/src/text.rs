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
        for piece in pieces {
            out.extend_from_slice(piece.as_bytes());
        }
        if self.is_coloured {
            out.extend_from_slice(b"\x1b[0m");
        }
    }

    fn source(&mut self, out: &mut Vec<u8>, depth: usize, done: &Done<'_>) {
        let Some(source) = done.source().filter(|_| !done.method.is_of_il_text) else { return };
        let place = (depth, source.number);
        if self.last_source.replace(place) == Some(place) {
            return;
        }
        indent(out, depth);
        let file = source.file.rsplit(['/', '\\']).next().unwrap_or(&source.file);
        let mut buffer = itoa::Buffer::new();
        self.styled(out, Style::Faint, &[file, ":", buffer.format(source.number), "  "]);
        self.styled(out, Style::Source, &[&source.text]);
        out.push(b'\n');
    }

    /// The offset of an instruction, after its line if that is all that is shown of the source.
    fn place(&self, out: &mut Vec<u8>, done: &Done<'_>) {
        if done.method.is_of_il_text {
            let mut buffer = itoa::Buffer::new();
            let line = done.source().map_or("", |source| buffer.format(source.number));
            self.styled(out, Style::Faint, &[&"    "[line.len().min(4)..], line]);
        }
        // `format!` would take a good part of each step's time.
        let offset = done.offset();
        let digit = |shift: u32| b"0123456789abcdef"[(offset >> shift & 0xF) as usize];
        let digits = [12, 8, 4, 0].map(digit);
        let low = str::from_utf8(&digits).expect("digits are ASCII");
        let high = if offset > 0xFFFF { format!("{:x}", offset >> 16) } else { String::new() };
        self.styled(out, Style::Faint, &["  IL_", &high, low, "  "]);
    }

    /// An instruction, or `label` in its place, and the state after it.
    fn state(&self, out: &mut Vec<u8>, depth: usize, done: &Done<'_>, label: &str) {
        indent(out, depth);
        self.place(out, done);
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
            let name = done.method.variable_name(position);
            self.styled(out, Style::Change, &["  ", name, " = ", value]);
        }
    }

    fn call(&self, out: &mut Vec<u8>, method: &Shown, variables: &Slots) {
        let arguments: Vec<String> = variables
            .iter()
            .take(method.listing.argument_count)
            .map(|(position, _, value)| format!("{} = {value}", method.variable_name(position)))
            .collect();
        let arguments = arguments.join(", ");
        self.styled(out, Style::Call, &["→ ", &method.listing.name, "(", &arguments, ")"]);
    }
}

impl Writer for Text {
    fn write(&mut self, out: &mut Vec<u8>, depth: usize, event: &Event<'_>) {
        match event {
            Event::Step(done) => {
                self.source(out, depth, done);
                self.state(out, depth, done, done.instruction());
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
