// Loops of every kind, labels, and jumps out of the middle of an expression.
fn first_factor(n: u32) -> Option<u32> {
    let mut candidate = 1;
    Some(loop {
        candidate += 1;
        if candidate * candidate > n {
            return None;
        } else if n % candidate == 0 {
            break candidate;
        }
    })
}

fn noisy(name: &str, value: bool) -> bool {
    print!("{name} ");
    value
}

fn main() {
    println!("{:?} {:?}", first_factor(91), first_factor(13));
    let mut total = 0;
    'rows: for row in 0..6 {
        let mut column = 0;
        while column < row {
            column += 1;
            total += 10 + if column == 3 { continue 'rows } else { column };
            total = [
                total,
                match row {
                    5 => break 'rows,
                    other => other,
                },
            ]
            .iter()
            .sum();
        }
    }
    let size = 'sized: {
        if total < 10 {
            break 'sized "small";
        }
        "large"
    };
    println!("{total} {size}");
    if noisy("a", false) && noisy("b", true) || noisy("c", true) && !noisy("d", false) {
        println!("taken");
    }
    let mut end = 3;
    for index in 0..end {
        end += 1;
        let index = index * 2;
        print!("{index} ");
    }
    for mut byte in 253..=u8::MAX {
        byte -= 1;
        print!("{byte} ");
    }
    for n in (1..=10).rev().step_by(4).chain((-3..9).step_by(5).rev()) {
        print!("{n} ");
    }
    for _ in 5..5i128 {
        println!("never");
    }
    while {
        end -= 2;
        end > 0
    } {}
    let later;
    if end < 0 {
        later = 'n';
    } else {
        later = 'z';
    }
    println!("{end} {later}");
}
