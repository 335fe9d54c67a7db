use std::cell::RefCell;

fn main() {
    let cell = RefCell::new(1);
    let first = cell.borrow_mut();
    println!("{} {}", first, cell.borrow());
}
