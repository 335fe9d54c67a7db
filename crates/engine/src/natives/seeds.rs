//! What random numbers and hash tables start from. Most programs need each once, which is not worth
//! compiling its loop for.

use std::hash::{BuildHasher, RandomState};

use super::bind::{Bindable, Native};
use super::memory::Span;
use crate::object::Array;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "Entropy" => (|| RandomState::new().hash_one(0) as i32).bind(),
        "FillWithEntropy" => fill_with_entropy.bind(),
        "Scramble" => scramble.bind(),
        "AtLeast" => prime_from.bind(),
        _ => return None,
    })
}

fn fill_with_entropy(bytes: Span<u8>) {
    for (index, byte) in bytes.items_mut().iter_mut().enumerate() {
        *byte = RandomState::new().hash_one(index) as u8;
    }
}

/// The seeding of the subtractive generator (Knuth, volume 2, 3.6), with .NET's constants.
fn scramble(state: Array, seed: i32) {
    let state = state.cells::<i32>();
    let subtract = |a: i32, b| {
        let difference = a.wrapping_sub(b);
        if difference < 0 { difference.wrapping_add(i32::MAX) } else { difference }
    };
    let (mut earlier, mut next) = (161_803_398 - seed.saturating_abs(), 1);
    state[55].set(earlier);
    for step in 1..55 {
        state[21 * step % 55].set(next);
        (earlier, next) = (next, subtract(earlier, next));
    }
    for index in (0..4).flat_map(|_| 1..56) {
        state[index].set(subtract(state[index].get(), state[1 + (index + 30) % 55].get()));
    }
}

fn prime_from(least: i32) -> i32 {
    let is_prime =
        |&number: &i32| (3..=number.isqrt()).step_by(2).all(|divisor| number % divisor != 0);
    (least.max(3) | 1..=i32::MAX).step_by(2).find(is_prime).unwrap_or(least)
}
