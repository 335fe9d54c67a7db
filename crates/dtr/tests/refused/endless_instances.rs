fn grow<T: Copy>(value: T) {
    grow((value, value));
}

fn main() {
    grow(1);
}
