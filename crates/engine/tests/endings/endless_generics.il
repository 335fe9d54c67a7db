// Each call needs an instance with a deeper type.
.assembly extern System.Runtime {}
.assembly endless_generics {}

.class Wrapper<T> {}

.method static void Grow<T>() {
    tail. call void Grow<class Wrapper<!!T>>()
    ret
}

.method static void Main() {
    .entrypoint
    call void Grow<int32>()
    ret
}
