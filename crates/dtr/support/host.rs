//! What the library needs of .NET, and of the compiler.

#[il("conv.u; newarr {T}")]
fn allocate<T>(length: usize) -> Buffer<T>;

impl<T> Buffer<T> {
    #[il("ldnull; ceq")]
    fn is_null(self) -> bool;

    #[il("ldlen; conv.u8")]
    fn size(self) -> usize;

    #[il("conv.u; ldelem {T}")]
    fn read(self, index: usize) -> T;

    #[il("conv.u; ldelem {T}")]
    fn peek(self, index: usize) -> &T;

    #[il("conv.u; ldelema {T}")]
    fn slot(self, index: usize) -> &mut T;
}

#[il("ldnull")]
fn no_buffer<T>() -> Buffer<T>;

/// Between two types that are held alike.
#[il("")]
fn reinterpret<T, U>(value: T) -> U;

#[il("ldfld int64 {T}::tag")]
fn variant_number<T>(value: &T) -> i64;

impl HostString {
    #[il("callvirt instance int32 [System.Runtime]System.String::get_Length()")]
    fn unit_count(self) -> i32;

    #[il("callvirt instance char [System.Runtime]System.String::get_Chars(int32)")]
    fn unit(self, index: i32) -> u32;
}

#[il("call void [System.Console]System.Console::Write(string)")]
fn write_out(text: HostString);

#[il("call void [System.Console]System.Console::Write(uint64)")]
fn write_number(number: u64);

#[il("call void 'write_error'(string)")]
fn write_error(text: HostString);

/// Writes the place that the compiler has last marked, to standard error.
#[il("call void 'write_place'()")]
fn write_place();

#[il("call int32 [System.Console]System.Console::Read()")]
fn read_unit() -> i32;

/// An array of `char`, which IL reads and writes as it does one of `uint16`.
#[il("conv.u; newarr char")]
fn allocate_units(length: usize) -> Buffer<u16>;

#[il("stelem.i2")]
fn set_unit(units: Buffer<u16>, index: i32, unit: u32);

#[il("newobj instance void [System.Runtime]System.String::.ctor(char[], int32, int32)")]
fn host_string(units: Buffer<u16>, start: i32, count: i32) -> HostString;

#[il("call void 'panic_with'(string)")]
fn fail(message: HostString) -> !;

#[il("call void 'panic_out_of_bounds'(uint64, uint64)")]
fn fail_out_of_bounds(length: usize, index: usize) -> !;

/// Reports the operation that the compiler has last marked.
#[il("call void 'panic_arithmetic'(bool)")]
fn fail_arithmetic(is_division_by_zero: bool) -> !;

#[il("call void [System.Runtime]System.Environment::Exit(int32)")]
fn exit(code: i32) -> !;

/// A string literal, encoded into `cache` on first use.
fn literal(text: HostString, cache: &mut Buffer<u8>) -> &str {
    if cache.is_null() {
        let mut encoded = String::new();
        encoded.push_host(text);
        encoded.bytes.reallocate(encoded.bytes.length);
        *cache = encoded.bytes.items;
    }
    reinterpret(View { items: *cache, start: 0, length: cache.size() })
}

fn repeat_array<T, const N: usize>(value: T) -> [T; N] {
    let items: Buffer<T> = allocate(N);
    for index in 0..N {
        *items.slot(index) = value;
    }
    reinterpret(items)
}

/// The array in a variant that an enum does not hold is null.
fn copy_array<T, const N: usize>(array: &[T; N]) -> [T; N] {
    let source: Buffer<T> = reinterpret(array);
    if source.is_null() {
        return reinterpret(source);
    }
    let items: Buffer<T> = allocate(N);
    for index in 0..N {
        *items.slot(index) = *source.peek(index);
    }
    reinterpret(items)
}
