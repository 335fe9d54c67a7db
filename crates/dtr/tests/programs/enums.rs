// Enums, patterns, `Option`, `Result` and `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Low = 1,
    Middle,
    High = 10,
}

#[derive(Debug, Clone, PartialEq)]
enum Expression {
    Number(i64),
    Negate(Box<Expression>),
    Binary { operator: char, sides: Box<(Expression, Expression)> },
}

#[derive(Debug)]
enum Fault {
    Zero,
    Syntax(std::num::ParseIntError),
}

impl From<std::num::ParseIntError> for Fault {
    fn from(error: std::num::ParseIntError) -> Self {
        Fault::Syntax(error)
    }
}

fn evaluate(expression: &Expression) -> Result<i64, Fault> {
    use Expression::*;
    Ok(match expression {
        Number(n) => *n,
        Negate(inner) => -evaluate(inner)?,
        Binary { operator: '/', sides } => {
            evaluate(&sides.0)?.checked_div(evaluate(&sides.1)?).ok_or(Fault::Zero)?
        }
        Binary { sides, .. } => evaluate(&sides.0)? + evaluate(&sides.1)?,
    })
}

fn quotient(a: &str, b: &str) -> Result<i64, Fault> {
    let top = Expression::Negate(Box::new(Expression::Number(a.parse()?)));
    evaluate(&Expression::Binary {
        operator: '/',
        sides: Box::new((top, Expression::Number(b.parse()?))),
    })
}

fn describe(pair: (i32, Option<i32>)) -> String {
    match pair {
        (a, _) | (_, Some(a)) if a > 100 => format!("large {a}"),
        (n @ 1..=9, None) => format!("digit {n}"),
        (i32::MIN..0, _) => "negative".into(),
        (_, other) => format!("{}", other.map_or(0, |n| n * 2)),
    }
}

struct Link {
    value: u8,
    next: Option<Box<Link>>,
}

fn main() {
    println!("{:?} {:?} {:?}", quotient("9", "2"), quotient("1", "0"), quotient("x", "1"));
    for pair in [(1, Some(200)), (5, None), (-1, None), (50, Some(4))] {
        println!("{}", describe(pair));
    }
    let levels = [Level::High, Level::Low, Level::Middle];
    println!(
        "{:?} {} {}",
        levels.iter().max(),
        Level::Middle as i32,
        matches!(levels[1], Level::Low)
    );
    let mut list: Option<Box<Link>> = None;
    for value in 0..3 {
        list = Some(Box::new(Link { value, next: list.take() }));
    }
    let mut cursor = &mut list;
    while let Some(link) = cursor {
        link.value *= 2;
        print!("{} ", link.value);
        cursor = &mut link.next;
    }
    let mut best = None;
    if let Some(ref mut value) = best {
        *value += 1;
    }
    *best.get_or_insert(1) += 1u8;
    let Some(found) = best else { return };
    println!("{found} {:?}", best.filter(|n| n % 2 == 1).or(Some(0)));
    match found.cmp(&2) {
        std::cmp::Ordering::Equal => println!("two"),
        _ => unreachable!(),
    }
}
