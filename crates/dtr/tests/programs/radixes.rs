// Other radixes, through references.
use std::fmt::Write;
fn main() {
    let d = [1u8, 171];
    println!("{}", d.iter().map(|b| format!("{b:02x}{b:#b}")).collect::<String>());
    let mut s = String::new();
    for b in &d {
        write!(&mut s, "{:02X}", b).unwrap()
    }
    println!("{s} {d:?} {:5.1?}", [1.0, 2.25]);
}
