//! Reading and writing. That of the standard streams never fails.

/// What `print!` does with a plain `{}`.
trait Print {
    fn print(&self);
}

impl<T: Word> Print for T {
    /// .NET would write the minus sign of the user's locale.
    fn print(&self) {
        let mut magnitude = *self as u64;
        if *self < 0 {
            write_out("-");
            magnitude = 0 - magnitude;
        }
        write_number(magnitude);
    }
}

impl Print for bool {
    fn print(&self) {
        write_out(if *self { "true" } else { "false" });
    }
}

impl<S: Text> Print for S {
    fn print(&self) {
        write_out(self.to_host());
    }
}

impl<T> Print for &T {
    fn print(&self) {
        Print::print(*self);
    }
}

impl<T> Print for T {
    fn print(&self) {
        let mut f = Formatter::new();
        Display::fmt(self, &mut f);
        f.print();
    }
}

/// What `dbg!` writes. The place is that of the call.
fn debug_value<T>(text: HostString, value: &T) {
    write_error("[");
    write_place();
    write_error("] ");
    write_error(text);
    eprintln!(" = {value:#?}");
}

trait Read {
    fn read_to_string(&mut self, text: &mut String) -> io_Result<usize> {
        let start = text.len();
        while BufRead::read_line(self, text)? > 0 {}
        Ok(text.len() - start)
    }
}

trait BufRead: Read {
    fn read_line(&mut self, line: &mut String) -> io_Result<usize>;

    fn lines(self) -> io_Lines<Self> {
        io_Lines(self)
    }
}

struct io_Lines<R>(R);

impl<R> Iterator for io_Lines<R> {
    type Item = io_Result<String>;

    fn next(&mut self) -> Option<io_Result<String>> {
        let mut line = String::new();
        if let Err(error) = BufRead::read_line(&mut self.0, &mut line) {
            return Some(Err(error));
        }
        Some(Ok(String::from(line.lines().next()?)))
    }
}

impl Read for &[u8] {}

impl BufRead for &[u8] {
    fn read_line(&mut self, line: &mut String) -> io_Result<usize> {
        let end = self.iter().position(|&byte| byte == b'\n').map_or(self.len(), |it| it + 1);
        let (first, rest) = self.split_at(end);
        *self = rest;
        append_text(line, first)
    }
}

impl<R: Read> Read for &mut R {}

impl<R: BufRead> BufRead for &mut R {
    fn read_line(&mut self, line: &mut String) -> io_Result<usize> {
        BufRead::read_line(*self, line)
    }
}

/// Every reader is buffered as it is.
struct BufReader<R>(R);

impl<R> BufReader<R> {
    fn new(inner: R) -> Self {
        BufReader(inner)
    }
}

impl<R> Read for BufReader<R> {}

impl<R> BufRead for BufReader<R> {
    fn read_line(&mut self, line: &mut String) -> io_Result<usize> {
        BufRead::read_line(&mut self.0, line)
    }
}

struct Stdin;

type StdinLock = Stdin;

fn stdin() -> Stdin {
    Stdin
}

fn io_read_to_string<R>(mut reader: R) -> io_Result<String> {
    let mut text = String::new();
    Read::read_to_string(&mut reader, &mut text)?;
    Ok(text)
}

impl Stdin {
    fn lock(&self) -> Stdin {
        Stdin
    }

    fn read_line(&self, line: &mut String) -> io_Result<usize> {
        let start = line.len();
        while let mut code @ 0.. = read_unit() {
            if (0xd800..0xdc00).contains(&code) {
                code = (code - 0xd7c0 << 10) + read_unit() - 0xdc00;
            }
            line.push(code as char);
            if code as char == '\n' {
                break;
            }
        }
        Ok(line.len() - start)
    }
}

impl Read for Stdin {}

impl BufRead for Stdin {
    fn read_line(&mut self, line: &mut String) -> io_Result<usize> {
        Stdin::read_line(self, line)
    }
}

trait Write {
    fn write(&mut self, bytes: &[u8]) -> io_Result<usize>;

    fn flush(&mut self) -> io_Result<()> {
        Ok(())
    }

    fn write_all(&mut self, mut bytes: &[u8]) -> io_Result<()> {
        while !bytes.is_empty() {
            bytes = &bytes[Write::write(self, bytes)?..];
        }
        Ok(())
    }

    fn write_fmt(&mut self, formatted: Formatter) -> io_Result<()> {
        Write::write_all(self, formatted.text.as_bytes())
    }
}

impl Write for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> io_Result<usize> {
        self.extend_from_slice(bytes);
        Ok(bytes.len())
    }
}

/// Nothing is ever dropped, so it could not be flushed at its end. It holds nothing back.
struct BufWriter<W>(W);

impl<W> BufWriter<W> {
    fn new(inner: W) -> Self {
        BufWriter(inner)
    }
}

/// What passes all that is written to it on to another writer.
trait Relay {
    type Writer;
    fn writer(&mut self) -> &mut Self::Writer;
}

impl<W> Relay for BufWriter<W> {
    type Writer = W;

    fn writer(&mut self) -> &mut W {
        &mut self.0
    }
}

impl<W: Write> Relay for &mut W {
    type Writer = W;

    fn writer(&mut self) -> &mut W {
        *self
    }
}

impl<R: Relay> Write for R {
    fn write(&mut self, bytes: &[u8]) -> io_Result<usize> {
        Write::write(Relay::writer(self), bytes)
    }

    fn flush(&mut self) -> io_Result<()> {
        Write::flush(Relay::writer(self))
    }

    fn write_fmt(&mut self, formatted: Formatter) -> io_Result<()> {
        Write::write_fmt(Relay::writer(self), formatted)
    }
}

/// Standard output or standard error.
struct Stream {
    is_error: bool,
}

type Stdout = Stream;
type StdoutLock = Stream;
type Stderr = Stream;

fn stdout() -> Stream {
    Stream { is_error: false }
}

fn io_stderr() -> Stream {
    Stream { is_error: true }
}

impl Stream {
    fn lock(&self) -> Stream {
        *self
    }

    #[internal]
    fn show(&self, text: HostString) {
        if self.is_error { write_error(text) } else { write_out(text) }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io_Result<usize> {
        let Ok(text) = str::from_utf8(bytes) else {
            fail("ilkit can only write whole UTF-8 characters to a standard stream")
        };
        self.show(text.to_host());
        Ok(bytes.len())
    }

    fn write_fmt(&mut self, formatted: Formatter) -> io_Result<()> {
        Ok(self.show(formatted.to_host()))
    }
}
