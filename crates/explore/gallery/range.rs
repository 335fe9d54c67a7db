// In DTR a `for` is a counter, a test, a jump into
// the body's scope, and a goto back. Open Blocks,
// and change the 5.
fn main() {
    let mut product = 1;
    for i in 1..=5 {
        product *= i;
    }
    println!("{product}");
}
