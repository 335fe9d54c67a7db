//! A trace for programs: one JSON object on each line. `docs/trace.md` lists the fields.

use ilkit_engine::Stream;

use crate::event::{Done, Event, Object, Shown, Slots, Writer};

pub(crate) struct Json;

/// The members of an object that is being written.
struct Members<'o>(&'o mut Vec<u8>);

impl<'o> Members<'o> {
    /// Every object starts with a string.
    fn open(out: &'o mut Vec<u8>, key: &str, text: &str) -> Self {
        out.push(b'{');
        let mut members = Self(out);
        members.bare_key(key).quoted(text);
        members
    }

    fn bare_key(&mut self, key: &str) -> &mut Self {
        for piece in ["\"", key, "\":"] {
            self.0.extend_from_slice(piece.as_bytes());
        }
        self
    }

    fn key(&mut self, key: &str) -> &mut Self {
        self.0.push(b',');
        self.bare_key(key)
    }

    fn quoted(&mut self, text: &str) -> &mut Self {
        serde_json::to_writer(&mut *self.0, text).expect("memory takes any string");
        self
    }

    fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.key(key).quoted(text)
    }

    fn number(&mut self, key: &str, number: impl itoa::Integer) -> &mut Self {
        self.key(key).0.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self
    }

    fn list<T>(
        &mut self,
        key: &str,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Vec<u8>, T),
    ) {
        self.key(key).0.push(b'[');
        for (position, item) in items.enumerate() {
            self.0.extend_from_slice(if position == 0 { b"" } else { b"," });
            write(self.0, item);
        }
        self.0.push(b']');
    }

    fn method(&mut self, method: &Shown) {
        self.text("method", &method.listing.name);
        if let Some(row) = method.row {
            self.number("row", row.0);
        }
    }

    fn variables(&mut self, key: &str, method: &Shown, variables: &Slots) {
        self.list(key, variables.iter(), |out, (position, ty, value)| {
            Members::open(out, "name", method.variable_name(position))
                .number("index", position)
                .text("type", ty)
                .text("value", value);
        });
    }

    fn objects(&mut self, objects: &[Object]) {
        if objects.is_empty() {
            return;
        }
        self.list("objects", objects.iter(), |out, object| {
            let mut members = Members::open(out, "type", &object.ty);
            members.number("id", object.id);
            members.list("parts", object.parts.iter(), |out, (name, value)| {
                Members::open(out, "name", name).text("value", value);
            });
        });
    }

    fn state(&mut self, done: &Done<'_>) {
        self.method(done.method);
        self.number("offset", done.offset()).text("instruction", done.instruction());
        if let Some(source) = done.source() {
            self.text("file", &source.file).number("line", source.number);
        }
        self.list("stack", done.stack.iter(), |out, (_, ty, value)| {
            Members::open(out, "type", ty).text("value", value);
        });
        self.variables("changed", done.method, done.changed);
        self.objects(done.objects);
    }
}

impl Drop for Members<'_> {
    fn drop(&mut self) {
        self.0.push(b'}');
    }
}

impl Writer for Json {
    fn write(&mut self, out: &mut Vec<u8>, depth: usize, event: &Event<'_>) {
        let name = match event {
            Event::Call(..) => "call",
            Event::Step(_) => "step",
            Event::Resume(_) => "resume",
            Event::Return(_) => "return",
            Event::Throw(_) => "throw",
            Event::Handler(..) => "handler",
            Event::Output(..) => "output",
            Event::Limit(_) => "limit",
        };
        let mut members = Members::open(out, "event", name);
        members.number("depth", depth);
        match *event {
            Event::Call(method, variables, objects) => {
                members.method(method);
                members.number("arguments", method.listing.argument_count);
                members.variables("variables", method, variables);
                members.objects(objects);
            }
            Event::Step(done) | Event::Resume(done) => members.state(&done),
            Event::Handler(kind, done) => members.text("kind", kind).state(&done),
            Event::Return(None) => {}
            Event::Return(Some(value)) => _ = members.text("value", value),
            Event::Throw(exception) => _ = members.text("exception", exception),
            Event::Output(stream, text) => {
                let stream = if stream == Stream::Output { "stdout" } else { "stderr" };
                members.text("stream", stream).text("text", text);
            }
            Event::Limit(steps) => _ = members.number("steps", steps),
        }
        drop(members);
        out.push(b'\n');
    }
}
