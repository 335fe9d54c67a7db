// Glob imports bring in only what is visible.
mod shapes {
    pub mod round {
        pub fn circle() -> u8 {
            1
        }
        fn hidden() -> u8 {
            0
        }
        pub enum Colour {
            Red,
            Blue,
        }
    }
    pub mod flat {
        use super::round::*;
        pub use Colour::*;
        pub fn square() -> u8 {
            circle() + super::private()
        }
    }
    pub use self::flat::*;
    pub use self::round::*;
    fn private() -> u8 {
        2
    }
}
mod other {
    use super::*;
    pub fn hidden() -> u8 {
        square() + top()
    }
    pub fn private() -> u8 {
        9
    }
}
use other::*;
use shapes::*;
use std::collections::*;
use std::io::prelude::*;
fn top() -> u8 {
    4
}
fn main() {
    let _: HashMap<u8, u8> = HashMap::new();
    println!("{} {} {} {}", hidden(), private(), Blue as u8, Colour::Red as u8);
}
