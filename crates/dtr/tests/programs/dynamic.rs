// `dyn` and function pointers.
use std::error::Error;
use std::fmt::Debug;

trait Account: Debug {
    fn deposit(&mut self, amount: u32);
    fn balance(&self) -> u32;
    fn summary(&self) -> String {
        format!("{self:?} has {}", self.balance())
    }
}

#[derive(Debug)]
struct Plain(u32);

#[derive(Debug)]
struct Doubling {
    inner: Box<dyn Account>,
}

impl Account for Plain {
    fn deposit(&mut self, amount: u32) {
        self.0 += amount;
    }
    fn balance(&self) -> u32 {
        self.0
    }
}

impl Account for Doubling {
    fn deposit(&mut self, amount: u32) {
        self.inner.deposit(amount * 2);
    }
    fn balance(&self) -> u32 {
        self.inner.balance()
    }
    fn summary(&self) -> String {
        "doubling ".to_owned() + &self.inner.summary()
    }
}

fn report(account: &dyn Account) {
    println!("{}", account.summary());
}

fn adder(step: i32) -> Box<dyn Fn(i32) -> i32> {
    if step == 0 {
        Box::new(i32::abs)
    } else {
        Box::new(move |n| n + step)
    }
}

fn halve(n: i32) -> i32 {
    n / 2
}

fn total(text: &str) -> Result<u8, Box<dyn Error>> {
    let (a, b) = text.split_once('+').ok_or("no plus")?;
    Ok(a.parse::<u8>()? + b.parse::<u8>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let plain = Box::new(Plain(1));
    let mut accounts: Vec<Box<dyn Account>> =
        vec![Box::new(Doubling { inner: Box::new(Plain(0)) }), plain];
    for account in &mut accounts {
        account.deposit(5);
        report(account.as_ref());
    }
    report(&Plain(7));
    let steps: [fn(i32) -> i32; 2] = [halve, |n| n * n];
    println!(
        "{} {} {:?}",
        adder(0)(-3),
        steps.iter().fold(9, |n, step| step(n)),
        Some(1).map(adder(2))
    );
    for text in ["1", "1+x"] {
        println!("{}", total(text).unwrap_err());
    }
    println!("{}", total("2+3")?);
    Ok(())
}
