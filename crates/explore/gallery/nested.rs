// Each loop has a scope of its own, and a label is
// a goto out of several.
fn main() {
    'search: for a in 1..10 {
        for b in a..10 {
            if a * a + b * b == 25 {
                println!("{a} {b}");
                break 'search;
            }
        }
    }
}
