// Associated items, blanket `impl`s, and closures that are cloned.
use std::fmt::Debug;
use std::marker::PhantomData;
trait Animal {
    const LEGS: u8 = 4;
    type Food: Debug + Default;
    fn new() -> Self
    where
        Self: Sized;
    fn eat(&self) -> String {
        format!("{:?} {}", Self::Food::default(), Self::LEGS)
    }
}
struct Hen;
impl Animal for Hen {
    const LEGS: u8 = 2;
    type Food = (u8, String);
    fn new() -> Self {
        Hen
    }
}
struct Id<T>(u32, PhantomData<T>);
struct Stack<T>(Vec<T>);
impl<T> IntoIterator for Stack<T> {
    type Item = T;
    type IntoIter = std::iter::Rev<std::vec::IntoIter<T>>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().rev()
    }
}
impl<'a, T> IntoIterator for &'a Stack<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
trait Sq {
    fn sq(self) -> Self;
}
impl<T: std::ops::Mul<Output = T> + Copy> Sq for T {
    fn sq(self) -> T {
        self * self
    }
}
fn total<T: std::iter::Sum<T> + Copy>(v: &[T]) -> T {
    v.iter().copied().sum()
}
#[derive(Clone)]
struct Op {
    f: fn(i32) -> i32,
}
fn main() {
    println!(
        "{} {} {} {}",
        Hen::new().eat(),
        Id::<Hen>(1, PhantomData).0,
        3.sq(),
        total(&[1.5.sq()])
    );
    let s = Stack(vec![1, 2]);
    for x in &s {
        print!("{x}")
    }
    for x in s {
        print!("{x}")
    }
    let mut v = vec![1];
    let mut a = move || {
        v.push(1);
        v.len()
    };
    let mut b = a.clone();
    println!("{} {} {} {}", a(), a(), b(), (Op { f: i32::abs }.clone().f)(-2));
    let mut x = 1;
    let y = &mut { x };
    *y += 1;
    x += *y;
    println!("{x} {:?}", [1, 2].iter().cycle().step_by(3).take(3).collect::<Vec<_>>());
}
