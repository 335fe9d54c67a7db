// Generics, traits, closures, iterators and modules.
use std::ops::{Add, AddAssign, Index, Mul, Neg};

mod shapes {
    pub trait Shape {
        const SIDES: u32;
        fn area(&self) -> f64;
        fn describe(&self) -> String {
            format!("{} sides, area {}", Self::SIDES, self.area())
        }
    }

    pub struct Square(pub f64);

    impl Square {
        pub fn area(&self) -> f64 {
            -1.0
        }
    }

    impl Shape for Square {
        const SIDES: u32 = 4;
        fn area(&self) -> f64 {
            self.0 * self.0
        }
    }
}

use shapes::{Shape, Square};

#[derive(Debug, Clone, Copy)]
struct Pair<T>(T, T);

impl<T: Add<Output = T>> Add for Pair<T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Pair(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<Pair<i32>> for i32 {
    type Output = Pair<i32>;
    fn mul(self, pair: Pair<i32>) -> Pair<i32> {
        Pair(self * pair.0, self * pair.1)
    }
}

impl AddAssign<i32> for Pair<i32> {
    fn add_assign(&mut self, n: i32) {
        self.0 += n;
    }
}

impl Neg for Pair<i32> {
    type Output = Self;
    fn neg(self) -> Self {
        Pair(-self.0, -self.1)
    }
}

impl<T> Index<bool> for Pair<T> {
    type Output = T;
    fn index(&self, second: bool) -> &T {
        if second {
            &self.1
        } else {
            &self.0
        }
    }
}

struct Fibonacci(u64, u64);

impl Iterator for Fibonacci {
    type Item = u64;
    fn next(&mut self) -> Option<u64> {
        *self = Fibonacci(self.1, self.0 + self.1);
        Some(self.0)
    }
}

fn largest<T: PartialOrd + Copy>(items: &[T]) -> T {
    items.iter().copied().fold(items[0], |a, b| if b > a { b } else { a })
}

fn doubled<S: Shape>(shape: &S) -> f64 {
    shape.area() * 2.0
}

fn counter(mut count: u8) -> impl FnMut() -> u8 {
    move || {
        count += 1;
        count
    }
}

fn evens(limit: u32) -> impl Iterator<Item = u32> {
    (0..limit).filter(|n| n % 2 == 0)
}

fn twice(mut action: impl FnMut(i32)) {
    action(1);
    action(2);
}

fn length<T, const N: usize>(_: [T; N]) -> usize {
    N
}

fn main() {
    fn square(n: u32) -> u32 {
        n * n
    }
    let shape = Square(1.5);
    println!("{} {} {}", shape.describe(), shape.area(), doubled(&shape));
    let mut pair = -(2 * Pair(1, 2) + Pair(10, 20));
    pair += 5;
    println!("{pair:?} {} {} {}", pair[true], largest(&[1.5, 0.2]), largest(&['a', 'q', 'c']));
    let mut next = counter(3);
    let (mut log, offset) = (Vec::new(), 10);
    twice(|n| log.push(n + offset));
    println!("{} {} {log:?} {}", next(), next(), length([(); 3]));
    let odd: Vec<_> =
        Fibonacci(0, 1).filter(|n| n % 2 == 1).skip(1).take_while(|&n| n < 60).collect();
    println!("{odd:?} {}", evens(7).map(square).sum::<u32>());
    for (index, (a, b)) in odd.iter().zip(odd.iter().skip(1)).enumerate().rev().take(2) {
        println!("{index} {}", b - a);
    }
    let (small, large): (Vec<u64>, Vec<u64>) = odd.iter().partition(|&&n| n < 10);
    println!(
        "{small:?} {large:?} {:?} {:?}",
        odd.iter().position(|&n| n == 13),
        odd.iter().min_by_key(|&&n| n % 5)
    );
    let mut items = odd.into_iter().peekable();
    let head: Vec<u64> = items.by_ref().take(2).collect();
    println!("{head:?} {:?} {}", items.peek().copied(), items.any(|n| n > 50));
    let parsed: Result<Vec<i8>, _> = ["1", "2"].iter().map(|s| s.parse::<i8>()).collect();
    println!(
        "{parsed:?} {:?}",
        (1..4)
            .flat_map(|n| 0..n)
            .scan(0, |sum, n| {
                *sum += n;
                Some(*sum)
            })
            .last()
    );
}
