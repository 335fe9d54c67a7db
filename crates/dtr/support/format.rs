//! `std::fmt`. A formatting macro fills a `Formatter`, and then prints it or makes a string of it.

#[derive(Clone, Copy, PartialEq)]
struct fmt_Error;

type fmt_Result = Result<(), fmt_Error>;

impl Debug for fmt_Error {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_str("Error")
    }
}

impl Display for fmt_Error {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad("an error occurred when formatting an argument")
    }
}

trait fmt_Write {
    fn write_str(&mut self, text: &str) -> fmt_Result;

    fn write_char(&mut self, character: char) -> fmt_Result {
        fmt_Write::write_str(self, &String::from(character))
    }

    fn write_fmt(&mut self, formatted: Formatter) -> fmt_Result {
        fmt_Write::write_str(self, &formatted.text)
    }
}

impl fmt_Write for Formatter {
    fn write_str(&mut self, text: &str) -> fmt_Result {
        Formatter::write_str(self, text)
    }
}

struct Formatter {
    text: String,
    fill: char,
    /// `<`, `^`, `>`, or a space for the usual.
    align: char,
    has_plus: bool,
    is_alternate: bool,
    has_zeros: bool,
    has_precision: bool,
    width: usize,
    precision: usize,
}

impl Formatter {
    fn new() -> Formatter {
        Formatter {
            text: String { bytes: Vec::new() },
            fill: ' ',
            align: ' ',
            has_plus: false,
            is_alternate: false,
            has_zeros: false,
            has_precision: false,
            width: 0,
            precision: 0,
        }
    }

    fn configure(
        &mut self,
        fill: char,
        align: char,
        has_plus: bool,
        is_alternate: bool,
        has_zeros: bool,
        has_precision: bool,
        &width: &usize,
        &precision: &usize,
    ) {
        let text = self.text;
        *self = Formatter {
            text,
            fill,
            align,
            has_plus,
            is_alternate,
            has_zeros,
            has_precision,
            width,
            precision,
        };
    }

    fn finish(self) -> String {
        self.text
    }

    fn to_host(self) -> HostString {
        View { items: self.text.bytes.items, start: 0, length: self.text.bytes.length }.decode()
    }

    fn print(self) {
        write_out(self.to_host());
    }

    fn eprint(self) {
        write_error(self.to_host());
    }

    fn panic(self) -> ! {
        fail(self.to_host())
    }

    fn panic_comparing<L, R>(self, left: &L, right: &R) -> ! {
        panic!("{}\n  left: {left:?}\n right: {right:?}", self.text)
    }

    fn alternate(&self) -> bool {
        self.is_alternate
    }

    fn precision(&self) -> Option<usize> {
        self.has_precision.then_some(self.precision)
    }

    fn width(&self) -> Option<usize> {
        (self.width > 0).then_some(self.width)
    }

    fn write_text(&mut self, text: HostString) {
        self.text.push_host(text);
    }

    fn write_char(&mut self, character: char) -> fmt_Result {
        self.text.push(character);
        Ok(())
    }

    fn write_str(&mut self, text: &str) -> fmt_Result {
        self.text.push_str(text);
        Ok(())
    }

    fn write_fmt(&mut self, formatted: Formatter) -> fmt_Result {
        self.write_str(&formatted.text)
    }

    fn pad(&mut self, text: &str) -> fmt_Result {
        if self.width == 0 && !self.has_precision {
            self.text.push_str(text);
        } else {
            self.fit(text);
        }
        Ok(())
    }

    /// Cuts `text` to the precision, and brings it to the width.
    #[needs_format_options]
    fn fit(&mut self, text: &str) {
        let View { items, start, length } = text.as_bytes().view();
        let origin = self.text.bytes.length;
        let mut count = 0;
        for index in start..start + length {
            count += (items.read(index) & 0xc0 != 0x80) as usize;
            if self.has_precision && count > self.precision {
                break;
            }
            self.text.bytes.push(items.read(index));
        }
        self.widen(origin, self.fill, if self.align == ' ' { '<' } else { self.align }, 0);
    }

    /// Brings what has been written from `start`, with `before` earlier characters, to the width.
    fn widen(&mut self, start: usize, fill: char, align: char, before: usize) {
        let written = self.text.bytes;
        let mut count = before;
        for index in start..written.length {
            count += (written.items.read(index) & 0xc0 != 0x80) as usize;
        }
        let missing = if count < self.width { self.width - count } else { 0 };
        let leading = if align == '<' { 0 } else { missing >> (align == '^') as u32 };
        for _ in 0..leading {
            self.text.push(fill);
        }
        // The fill is swapped with what was written before it.
        self.reverse_from(start);
        self.reverse_between(start, start + self.text.bytes.length - written.length);
        self.reverse_from(start + self.text.bytes.length - written.length);
        for _ in leading..missing {
            self.text.push(fill);
        }
    }

    fn reverse_from(&mut self, start: usize) {
        self.reverse_between(start, self.text.bytes.length);
    }

    fn reverse_between(&mut self, start: usize, end: usize) {
        let bytes = self.text.bytes.items;
        for step in 0..(end - start) / 2 {
            let first = bytes.read(start + step);
            *bytes.slot(start + step) = bytes.read(end - 1 - step);
            *bytes.slot(end - 1 - step) = first;
        }
    }

    fn write_sign(&mut self, is_negative: bool) {
        self.text.bytes.push(if is_negative { b'-' } else { b'+' });
    }

    /// Brings a number to the width. `digits` is where its sign and its prefix end.
    #[needs_format_options]
    fn widen_number(&mut self, start: usize, digits: usize) {
        if self.has_zeros {
            self.widen(digits, '0', '>', digits - start);
        } else {
            self.widen(start, self.fill, self.align, 0);
        }
    }

    /// `ten` is the digit after 9.
    fn write_integer<T>(&mut self, value: T, radix: T, prefix: HostString, ten: u8) -> fmt_Result {
        let start = self.text.bytes.length;
        if value < 0 || self.has_plus {
            self.write_sign(value < 0);
        }
        if self.is_alternate {
            self.text.push_host(prefix);
        }
        let digits = self.text.bytes.length;
        write_digits(&mut self.text.bytes, value, radix, ten);
        if self.width > 0 {
            self.widen_number(start, digits);
        }
        Ok(())
    }

    fn write_escaped(&mut self, character: char, quote: char) {
        match character {
            '\0' => self.write_text("\\0"),
            '\t' => self.write_text("\\t"),
            '\n' => self.write_text("\\n"),
            '\r' => self.write_text("\\r"),
            ' '..='~' if character != quote && character != '\\' => self.text.push(character),
            ' '..='~' => _ = write!(self, "\\{character}"),
            '\u{80}'.. if !character.is_within(escaped_table()) => self.text.push(character),
            _ => _ = write!(self, "\\u{{{:x}}}", character as u32),
        }
    }

    fn debug_struct(&mut self, name: &str) -> DebugStruct {
        self.text.push_str(name);
        DebugStruct(DebugList::new(self, " {", " ", "}", false))
    }

    fn debug_tuple(&mut self, name: &str) -> DebugTuple {
        self.text.push_str(name);
        DebugTuple { list: DebugList::new(self, "(", "", ")", false), is_nameless: name.is_empty() }
    }

    fn debug_list(&mut self) -> DebugList {
        DebugList::new(self, "[", "", "]", true)
    }

    fn debug_set(&mut self) -> DebugList {
        DebugList::new(self, "{", "", "}", true)
    }
}

fn write_digits<T>(bytes: &mut Vec<u8>, value: T, radix: T, ten: u8) {
    let rest = value / radix;
    if rest != 0 {
        write_digits(bytes, rest, radix, ten);
    }
    let last = (value % radix) as i32;
    let digit = if last < 0 { 0 - last } else { last } as u8;
    bytes.push(if digit < 10 { b'0' + digit } else { ten + digit - 10 });
}

trait Display {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

trait Debug {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

trait LowerHex {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

trait UpperHex {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

trait Binary {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

trait Octal {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

trait LowerExp {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result;
}

impl<T: Integer> Display for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_integer(*self, 10, "", 0)
    }
}

impl<T: Integer> Debug for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_integer(*self, 10, "", 0)
    }
}

impl<T: Integer> LowerHex for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_integer(*self as T::Unsigned, 16, "0x", b'a')
    }
}

impl<T: Integer> UpperHex for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_integer(*self as T::Unsigned, 16, "0x", b'A')
    }
}

impl<T: Integer> Binary for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_integer(*self as T::Unsigned, 2, "0b", 0)
    }
}

impl<T: Integer> Octal for T {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_integer(*self as T::Unsigned, 8, "0o", 0)
    }
}

impl Display for bool {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad(if *self { "true" } else { "false" })
    }
}

impl Debug for bool {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Display::fmt(self, f)
    }
}

impl Display for char {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        let mut text = String::new();
        text.push(*self);
        f.pad(&text)
    }
}

impl Debug for char {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_char('\'');
        f.write_escaped(*self, '\'');
        f.write_char('\'')
    }
}

impl<S: Text> Display for S {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.pad(self)
    }
}

impl<S: Text> Debug for S {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        f.write_char('"');
        for character in self.chars() {
            f.write_escaped(character, '"');
        }
        f.write_char('"')
    }
}

/// What is shown as the value that it leads to.
trait Pointer {}

impl<T> Pointer for &T {}

impl<T> Pointer for &mut T {}

impl<P: Pointer> Display for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Display::fmt(&**self, f)
    }
}

impl<P: Pointer> Debug for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Debug::fmt(&**self, f)
    }
}

impl<P: Pointer> LowerHex for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        LowerHex::fmt(&**self, f)
    }
}

impl<P: Pointer> UpperHex for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        UpperHex::fmt(&**self, f)
    }
}

impl<P: Pointer> Binary for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Binary::fmt(&**self, f)
    }
}

impl<P: Pointer> Octal for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        Octal::fmt(&**self, f)
    }
}

impl<P: Pointer> LowerExp for P {
    fn fmt(&self, f: &mut Formatter) -> fmt_Result {
        LowerExp::fmt(&**self, f)
    }
}
