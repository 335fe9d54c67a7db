//! The standard streams. Reading and writing them never fails.

#[derive(Debug)]
struct io_Error;

type io_Result<T> = Result<T, io_Error>;

/// What `print!` does with a plain `{}`.
trait Print {
    fn print(&self);
}

impl<T: Word> Print for T {
    /// .NET would write the minus sign of the user's locale.
    fn print(&self) {
        if *self < 0 {
            write_out("-");
        }
        write_number(if *self < 0 { 0 - *self as u64 } else { *self as u64 });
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

struct Stdin;

fn stdin() -> Stdin {
    Stdin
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

    fn read_to_string(&self, text: &mut String) -> io_Result<usize> {
        let start = text.len();
        while self.read_line(text)? > 0 {}
        Ok(text.len() - start)
    }

    fn lines(self) -> impl Iterator<Item = io_Result<String>> {
        from_fn(move || {
            let mut line = String::new();
            self.read_line(&mut line);
            Some(Ok(String::from(line.lines().next()?)))
        })
    }
}

struct Stdout;

fn stdout() -> Stdout {
    Stdout
}

impl Stdout {
    fn lock(&self) -> Stdout {
        Stdout
    }

    fn flush(&self) -> io_Result<()> {
        Ok(())
    }

    fn write_fmt(&self, formatted: Formatter) -> io_Result<()> {
        Ok(formatted.print())
    }
}
