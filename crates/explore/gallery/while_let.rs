// A pattern is a test that also names things.
fn main() {
    let mut stack = vec![1, 2, 3];
    while let Some(top) = stack.pop() {
        match top % 2 {
            0 => println!("{top} is even"),
            _ => println!("{top} is odd"),
        }
    }
}
