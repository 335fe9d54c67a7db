// Adapters and sources of iterators.
use std::iter;
fn main() {
    let v = vec![3, 1, 4, 1, 5];
    let mut seen = Vec::new();
    let sum: i32 = v.iter().inspect(|x| seen.push(**x)).map_while(|&x| (x < 5).then_some(x)).sum();
    println!("{sum} {seen:?} {:?}", v.iter().fuse().last());
    println!("{:?}", v.iter().try_for_each(|&x| if x < 4 { Ok(()) } else { Err(x) }));
    println!("{} {:?} {}", v.iter().ne(&[3]), v.iter().cmp(&[3, 2]), v.iter().is_sorted());
    println!("{:?} {}", v.iter().rfind(|x| **x < 4), v.iter().rfold(0, |a, x| a * 10 + x));
    let total: Result<i32, _> = "1 2 x".split(' ').map(str::parse::<i32>).sum();
    let unit: Result<(), String> = v.iter().map(|_| Ok(())).collect();
    println!("{total:?} {unit:?}");
    let mut nested = [vec![1, 2], vec![], vec![3, 4]].into_iter().flatten();
    println!("{:?} {:?} {:?}", nested.next_back(), nested.next(), nested.rev().collect::<Vec<_>>());
    let mut p = v.iter().copied().peekable();
    *p.peek_mut().unwrap() += 1;
    println!("{:?} {:?}", p.next_if_eq(&3), p.next_if_eq(&4));
    let mut n = 1;
    let powers = iter::repeat_with(|| {
        n *= 2;
        n
    });
    let all: Vec<_> = iter::zip(powers, iter::repeat_n('a', 2).chain(iter::empty())).collect();
    println!("{all:?} {}", "ßa".chars().flat_map(char::to_uppercase).rev().collect::<String>());
}
