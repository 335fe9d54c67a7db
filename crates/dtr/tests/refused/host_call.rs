use soroban_sdk::Symbol;

fn main() {
    println!("nothing is printed");
    let name = Symbol::short("hello");
}
