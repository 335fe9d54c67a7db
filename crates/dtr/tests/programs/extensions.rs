// A user's methods on the types of `std`, with names that the support library uses too.
trait Ext {
    fn after(&self, n: usize) -> usize;
    fn view(&self) -> u8 {
        7
    }
    fn gathered(&self) -> u8 {
        8
    }
}
impl Ext for str {
    fn after(&self, n: usize) -> usize {
        n + 100
    }
}
impl Ext for [u8] {
    fn after(&self, n: usize) -> usize {
        n
    }
}
trait Code {
    fn code(self) -> u32;
    fn successor(self) -> Self;
}
impl Code for char {
    fn code(self) -> u32 {
        0
    }
    fn successor(self) -> char {
        'z'
    }
}
fn main() {
    println!(
        "{} {} {} {:?} {} {:?}",
        "abc".after(1),
        [1u8][..].view(),
        'a'.code(),
        "a b".split(' ').collect::<Vec<_>>(),
        '1'.is_ascii_digit(),
        ('a'..'c').collect::<String>()
    );
}
