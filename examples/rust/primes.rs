// A sieve, and three kinds of loop. Try `ilkit run`, `ilkit compile` and `ilkit decompile` on it.
fn primes_below(limit: usize) -> Vec<usize> {
    let mut is_prime = vec![true; limit];
    let mut primes = Vec::new();
    for candidate in 2..limit {
        if !is_prime[candidate] {
            continue;
        }
        primes.push(candidate);
        let mut multiple = candidate * candidate;
        while multiple < limit {
            is_prime[multiple] = false;
            multiple += candidate;
        }
    }
    primes
}

fn main() {
    let primes = primes_below(100);
    println!("{primes:?}");
    'even: for number in (90..100).step_by(2) {
        for &prime in &primes {
            if prime < number && primes.contains(&(number - prime)) {
                println!("{number} = {prime} + {}", number - prime);
                continue 'even;
            }
        }
    }
}
