// Slices, vectors and queues.
use std::collections::{BinaryHeap, LinkedList, VecDeque};
fn main() {
    let mut v = vec![1, 0, 2, 3, 0, 4, 4];
    println!(
        "{:?} {:?}",
        v.split(|x| *x == 0).collect::<Vec<_>>(),
        v.rchunks(3).collect::<Vec<_>>()
    );
    println!("{:?} {:?} {:?}", v.strip_prefix(&[1, 0]), v.strip_suffix(&[1]), [1, 2].repeat(2));
    if let Some((first, rest)) = v.split_first_mut() {
        *first = rest.len();
    }
    if let Some((last, rest)) = v.split_last_mut() {
        rest[1] = *last;
    }
    v.copy_within(0..2, 3);
    v.chunks_exact_mut(2).for_each(|pair| pair.swap(0, 1));
    println!("{v:?} {:?}", v.clone().select_nth_unstable(2).1);
    v.sort_by_cached_key(|x| x % 3);
    println!("{v:?} {} {}", v.is_sorted_by_key(|x| x % 3), v.is_sorted_by(|a, b| a < b));
    println!("{:?}", [(1, 'a'), (3, 'b')].binary_search_by_key(&3, |pair| pair.0));
    v.dedup_by_key(|x| *x % 3);
    v.resize_with(5, || 7);
    v.retain_mut(|x| {
        *x += 1;
        *x != 5
    });
    println!("{:?} {v:?}", v.splice(1..2, [8, 9]).collect::<Vec<_>>());
    println!("{:?}", [vec![1], vec![2, 3]].join(&0));
    let pair: [usize; 2] = v[..2].try_into().unwrap();
    let whole: Result<[usize; 1], _> = v.clone().try_into();
    println!("{pair:?} {whole:?} {:?}", <[u8; 1]>::try_from(&b"ab"[..]));
    let mut names = [String::new(), String::new()];
    names.fill_with(|| "a".into());
    names[..1].clone_from_slice(&["b".to_string()]);
    println!("{names:?} {:?}", Vec::from("ab"));
    let mut q: VecDeque<_> = (1..7).collect();
    q.pop_front();
    q.insert(1, 9);
    *q.back_mut().unwrap() += q.remove(0).unwrap();
    q.retain(|x| *x != 4);
    q.make_contiguous().sort();
    println!("{:?} {:?}", q.drain(1..2).collect::<Vec<_>>(), Vec::from(q));
    let mut heap = BinaryHeap::with_capacity(4);
    for x in [1, 5, 2] {
        heap.push(x);
    }
    println!("{heap:?} {:?} {:?}", heap.iter().min(), LinkedList::from([1, 2]));
}
