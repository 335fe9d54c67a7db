// `Option`, `Result` and cells, and the rarer methods of numbers.
use std::cell::Cell;
use std::rc::Rc;
fn main() {
    let mut name = Some(String::from("ab"));
    let mut list = Some(Box::new(1));
    *list.as_deref_mut().unwrap() += 1;
    name.iter_mut().for_each(|it| it.push('c'));
    println!("{list:?} {:?}", name.take_if(|it| it.len() == 3).inspect(|it| print!("{it} ")));
    let parsed: Result<Option<u8>, _> = Some("300").map(str::parse).transpose();
    println!("{:?} {:?}", parsed.clone().map_err(|e| e.kind().clone()), Some((1, 'a')).unzip());
    println!("{} {}", parsed.is_err_and(|_| true), Ok::<_, u8>(2).map_or_else(|e| e, |v| v * 2));
    println!(
        "{:?} {:?}",
        Err::<u8, u8>(1).or::<u8>(Ok(2)).and(Ok('a')),
        Ok::<&u8, ()>(&1).copied()
    );
    let (shared, count) = (Rc::new(Cell::new(1)), Cell::<u8>::default());
    let other = Rc::clone(&shared);
    other.set(count.replace(4) + 2);
    let copy = (*shared).clone();
    shared.set(other.take() * 3);
    println!("{shared:?} {copy:?} {count:?} {}", copy == *shared);
    println!("{} {}", Rc::ptr_eq(&shared, &other), Rc::ptr_eq(&Rc::new(1), &Rc::new(1)));
    println!(
        "{:?} {} {}",
        1u8.checked_add_signed(-2),
        250u8.saturating_add_signed(9),
        7u32.next_multiple_of(4)
    );
    println!(
        "{} {} {:?} {}",
        (-3i8).midpoint(0),
        255u8.midpoint(254),
        0u8.checked_ilog2(),
        0xf3u8.leading_ones()
    );
    println!(
        "{} {} {} {}",
        3f64.hypot(4.0),
        0.1f64.hypot(0.7),
        1e200f64.hypot(1e199) / 1e200,
        2f32.mul_add(3.0, 1.0)
    );
    println!("{} {} {}", (-7f64).div_euclid(2.0), size_of::<u128>(), std::mem::size_of::<char>());
}
