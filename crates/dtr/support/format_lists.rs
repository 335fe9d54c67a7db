//! What `Debug` writes lists, structs and tuples with, on one line or, for `{:#?}`, on many.

struct DebugList {
    f: &mut Formatter,
    open: HostString,
    /// What stands inside the brackets on one line.
    margin: HostString,
    close: HostString,
    /// Whether the brackets are written even around nothing.
    is_bracketed: bool,
    count: usize,
}

impl DebugList {
    fn new(
        f: &mut Formatter,
        open: HostString,
        margin: HostString,
        close: HostString,
        is_bracketed: bool,
    ) -> DebugList {
        DebugList { f, open, margin, close, is_bracketed, count: 0 }
    }

    /// Returns where the entry starts.
    fn start_entry(&mut self) -> usize {
        self.f.write_text(if self.count == 0 { self.open } else { "," });
        self.count += 1;
        let start = self.f.text.bytes.length;
        let space: HostString = if self.count == 1 { self.margin } else { " " };
        self.f.write_text(if self.f.is_alternate { "\n" } else { space });
        start
    }

    /// Indents the lines of the entry that starts at `start`.
    #[needs_format_options]
    fn indent(&mut self, start: usize) {
        let mut entry = Vec::new();
        for index in start..self.f.text.bytes.length {
            entry.push(self.f.text.bytes.items.read(index));
        }
        self.f.text.bytes.length = start;
        for index in 0..entry.length {
            self.f.text.bytes.push(entry.items.read(index));
            if entry.items.read(index) == b'\n' {
                self.f.write_text("    ");
            }
        }
    }

    fn entry<T>(&mut self, value: &T) -> &mut DebugList {
        let start = self.start_entry();
        Debug::fmt(value, self.f);
        if self.f.is_alternate {
            self.indent(start);
        }
        self
    }

    fn entries<I>(&mut self, values: I) -> &mut DebugList {
        for value in values {
            self.entry(&value);
        }
        self
    }

    fn finish(&mut self) -> fmt_Result {
        if self.count > 0 {
            self.f.write_text(if self.f.is_alternate { ",\n" } else { self.margin });
        } else if self.is_bracketed {
            self.f.write_text(self.open);
        } else {
            return Ok(());
        }
        self.f.write_text(self.close);
        Ok(())
    }
}

struct DebugStruct(DebugList);

impl DebugStruct {
    fn field<T>(&mut self, name: &str, value: &T) -> &mut DebugStruct {
        let start = self.0.start_entry();
        self.0.f.write_str(name);
        self.0.f.write_text(": ");
        Debug::fmt(value, self.0.f);
        if self.0.f.is_alternate {
            self.0.indent(start);
        }
        self
    }

    fn finish(&mut self) -> fmt_Result {
        self.0.finish()
    }
}

struct DebugTuple {
    list: DebugList,
    is_nameless: bool,
}

impl DebugTuple {
    fn field<T>(&mut self, value: &T) -> &mut DebugTuple {
        self.list.entry(value);
        self
    }

    fn finish(&mut self) -> fmt_Result {
        if self.is_nameless && self.list.count == 1 && !self.list.f.is_alternate {
            self.list.f.write_text(",");
        }
        self.list.finish()
    }
}
