// Entries, ranges and the algebra of sets.
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Bound::{Excluded, Unbounded};
fn main() {
    let mut m = HashMap::new();
    for w in ["a", "b", "a", "a"] {
        match m.entry(w) {
            Entry::Occupied(e) if *e.get() == 2 => {
                e.remove();
            }
            Entry::Occupied(mut e) => *e.get_mut() += 1,
            Entry::Vacant(e) => {
                e.insert(1);
            }
        }
    }
    for (_, n) in &mut m {
        *n *= 10;
    }
    println!(
        "{m:?} {:?} {:?} {:?} {:?}",
        m.get_key_value("b"),
        m.keys(),
        m.values(),
        m.values().len()
    );
    println!("{:?} {}", m.drain().collect::<Vec<_>>(), m.len());
    let mut t: BTreeMap<_, _> = (1..7).map(|n| (n * 10, n)).collect();
    println!("{:?} {:?}", t.range(..=25).next_back(), t.range((Excluded(30), Unbounded)).next());
    println!(
        "{:?} {:?} {:?} {:?}",
        t.pop_first(),
        t.pop_last(),
        t.first_key_value(),
        t.last_key_value()
    );
    println!(
        "{:?} {:?} {:?}",
        t.split_off(&40),
        t.values().rev().collect::<Vec<_>>(),
        t.clone().into_values().sum::<i32>()
    );
    let (a, mut b) = (BTreeSet::from([1, 3, 5]), BTreeSet::from([2, 3]));
    println!(
        "{:?} {:?} {:?} {:?}",
        &a | &b,
        &a & &b,
        &a - &b,
        a.symmetric_difference(&b).collect::<Vec<_>>()
    );
    println!(
        "{} {} {:?} {}",
        a.is_disjoint(&b),
        a.is_superset(&b),
        a.union(&b).collect::<Vec<_>>(),
        a < b
    );
    b.extend([7, 8].iter());
    b.retain(|n| n % 2 == 0);
    println!("{:?} {:?} {:?}", b.take(&2), b.pop_last(), HashSet::from([a.clone(), a]).len());
}
