// Maps, sets, queues and shared values.
use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::rc::Rc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Cell(i32, i32),
    Outside,
}

fn paths(n: u64, known: &mut HashMap<u64, u64>) -> u64 {
    if let Some(&count) = known.get(&n) {
        return count;
    }
    let count = if n < 2 { 1 } else { paths(n - 1, known) + paths(n - 2, known) };
    known.insert(n, count);
    count
}

fn main() {
    println!("{}", paths(80, &mut HashMap::new()));
    let mut counts = HashMap::new();
    for word in "a b a c b a".split(' ') {
        *counts.entry(word.to_string()).or_insert(0) += 1;
    }
    println!("{:?} {} {:?}", counts.remove("b"), counts["a"], counts.get("z"));
    let sorted: BTreeMap<_, _> = counts.into_iter().collect();
    println!("{sorted:?} {:?}", sorted.keys().collect::<Vec<_>>());

    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(0, 0)]));
    while let Some((x, y)) = queue.pop_front() {
        let key = if x + y < 9 { Key::Cell(x, y) } else { Key::Outside };
        if seen.insert(key) {
            queue.push_back((x + 1, y));
            queue.push_front((x, y + 1));
        }
    }
    println!("{} {} {queue:?}", seen.len(), seen.contains(&Key::Outside));

    let mut heap = BinaryHeap::new();
    for n in [5, 1, 8, 3] {
        heap.push(Reverse((n, 'x')));
    }
    while let Some(Reverse((n, _))) = heap.pop() {
        print!("{n} ");
    }
    let shared = Rc::new(Cell::new(1));
    Rc::clone(&shared).set(5);
    println!("{:?} {}", "hello".chars().collect::<BTreeSet<_>>(), shared.get());
}
