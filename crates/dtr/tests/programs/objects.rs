// `dyn` with arguments, `&mut dyn`, a `Box<Self>` receiver, readers and writers.
use std::fmt::{self, Write as _};
use std::io::{self, BufRead, BufReader, Write};
trait State {
    fn next(self: Box<Self>) -> Box<dyn State>;
    fn name(&self) -> String;
    fn twice(&self) -> String
    where
        Self: Sized,
    {
        self.name().repeat(2)
    }
}
struct Draft(u8);
struct Done;
impl State for Draft {
    fn next(self: Box<Self>) -> Box<dyn State> {
        if self.0 == 0 {
            Box::new(Done)
        } else {
            Box::new(Draft(self.0 - 1))
        }
    }
    fn name(&self) -> String {
        format!("draft {}", self.0)
    }
}
impl State for Done {
    fn next(self: Box<Self>) -> Box<dyn State> {
        self
    }
    fn name(&self) -> String {
        "done".into()
    }
}
trait Handler<T> {
    type Reply;
    fn handle(&mut self, event: T) -> Self::Reply;
}
struct Total(u32);
impl Handler<u8> for Total {
    type Reply = u32;
    fn handle(&mut self, event: u8) -> u32 {
        self.0 += u32::from(event);
        self.0
    }
}
fn numbers(down: bool) -> Box<dyn Iterator<Item = u64>> {
    if down {
        Box::new((0..4).rev())
    } else {
        Box::new((0..).map(|n| n * n))
    }
}
fn first_odd(items: &mut dyn Iterator<Item = u64>) -> Option<u64> {
    items.next();
    items.filter(|n| n % 2 == 1).next()
}
fn report(out: &mut dyn Write, n: u8) -> io::Result<()> {
    writeln!(out, "n = {n}")?;
    out.flush()
}
fn show(out: &mut dyn fmt::Write) -> fmt::Result {
    write!(out, "{:>3}", 7)
}
fn count(reader: impl BufRead) -> usize {
    reader.lines().map(|line| line.unwrap().len()).sum()
}
fn attempt(n: i32) {
    println!("{n}");
}
struct Statics;
fn main() {
    let mut state = Box::new(Draft(1)) as Box<dyn State>;
    for _ in 0..3 {
        state = state.next();
        println!("{}", state.name());
    }
    let mut handler: Box<dyn Handler<u8, Reply = u32>> = Box::new(Total(1));
    println!("{} {}", handler.handle(2) + handler.handle(3), Done.twice());
    println!("{:?} {:?}", numbers(true).collect::<Vec<_>>(), numbers(false).skip(1).nth(2));
    let mut range = 1..9;
    println!("{:?} {:?} {range:?}", first_odd(&mut range), first_odd(&mut *numbers(true)));
    let (mut bytes, mut text) = (Vec::new(), String::new());
    report(&mut bytes, 1).and(report(&mut io::stdout(), 2)).unwrap();
    show(&mut text).unwrap();
    io::stdout().write_all(&bytes).unwrap();
    println!("{text} {}", count(BufReader::new("ab\r\nc".as_bytes())));
    let error = io::Error::new(io::ErrorKind::InvalidInput, "bad");
    println!("{error} {error:?} {:?}", std::fs::read("missing/file").unwrap_err());
    let (double, _unit) = ((|n| n * 2) as fn(i32) -> i32, Statics);
    attempt(double(4) + 1);
}
