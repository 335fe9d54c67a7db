// Format strings, `Display` and `Debug`.
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
struct Point {
    x: i32,
    y: i32,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)?;
        if self.x == self.y {
            f.write_str(" diagonal")
        } else {
            Ok(())
        }
    }
}

#[derive(Debug)]
struct Wrapper(u8, &'static str);

#[derive(Debug)]
enum Shape {
    Empty,
    Dot(Point),
    Path { points: Vec<Point>, closed: bool },
}

fn main() {
    let (n, name, width) = (42, "héllo", 8);
    println!("[{n:5}] [{n:<5}] [{n:^5}] [{n:05}] [{:+}] [{:05}] [{n:*>width$}]", n, -n);
    println!("[{name:8}] [{name:>8}] [{name:─^9}] [{name:.2}] [{:>1$}]", 'x', 3);
    println!("{n:x} {n:#X} {n:#010b} {n:o} {:x} {{{0}}}", -1i8);
    println!("{1} {0} {a} {:.*}", 2, 1.23456, a = true);
    println!("{:?} {:?} {:?} {:?}", "a\"b\n\u{1}é'", '\'', (1,), ());
    let shapes = [
        Shape::Empty,
        Shape::Dot(Point::default()),
        Shape::Path { points: vec![Point { x: 1, y: 2 }], closed: false },
    ];
    println!("{shapes:?}\n{shapes:#?}");
    println!("{:?} {:#?} {:3?}", Wrapper(1, "w"), (Some(1), Vec::<u8>::new()), [1, 2]);
    print!("{} ", Point { x: 3, y: 3 });
    println!("{} {:?} 🦀 $5", Point { x: 1, y: 3 }.to_string().len(), 1..4);
    println!();
}
