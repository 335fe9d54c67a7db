//! Programs of any size: ordinary ones, and ones that are large in just one way.

pub(super) struct Shape {
    /// What the sizes count.
    pub(super) name: &'static str,
    pub(super) extension: &'static str,
    /// The last is ten times the one before it.
    pub(super) sizes: &'static [usize],
    pub(super) text: fn(usize) -> String,
}

const fn shape(
    name: &'static str,
    extension: &'static str,
    sizes: &'static [usize],
    text: fn(usize) -> String,
) -> Shape {
    Shape { name, extension, sizes, text }
}

pub(super) const SHAPES: &[Shape] = &[
    shape("classes in IL", "il", &[1, 200, 2_000], il_classes),
    shape("instructions in a method", "il", &[10_000, 100_000], il_long_method),
    shape("types in IL", "il", &[5_000, 50_000], il_types),
    shape("nested loops in IL", "il", &[40, 400], il_nested_loops),
    shape("cases in IL", "il", &[1_000, 10_000], il_switch),
    shape("classes in C#", "cs", &[1, 200, 2_000], csharp_classes),
    shape("statements in C#", "cs", &[2_000, 20_000], csharp_long_method),
    shape("types in C#", "cs", &[5_000, 50_000], csharp_types),
    shape("nested loops in C#", "cs", &[20, 200], csharp_nested_loops),
    shape("cases in C#", "cs", &[1_000, 10_000], csharp_switch),
    shape("functions in Rust", "rs", &[1, 200, 2_000], rust_functions),
    shape("statements in Rust", "rs", &[2_000, 20_000], rust_long_function),
    shape("types in Rust", "rs", &[5_000, 50_000], rust_types),
    shape("nested loops in Rust", "rs", &[10, 100], rust_nested_loops),
    shape("cases in Rust", "rs", &[1_000, 10_000], rust_match),
];

/// The pattern for each number, with that number in the place of `#`.
fn each(numbers: impl IntoIterator<Item = usize>, pattern: &str) -> String {
    numbers.into_iter().map(|number| pattern.replace('#', &number.to_string()) + "\n").collect()
}

/// `Main` prints the local `sum` after `body`, and has `more_locals` too.
fn il_program(declarations: &str, more_locals: &str, body: &str) -> String {
    format!(
        ".assembly extern mscorlib {{}} .assembly x {{}}\n{declarations}
        .method static void Main() {{
          .entrypoint .locals init (int32 sum{more_locals})\n{body}
          ldloc sum  call void [mscorlib]System.Console::WriteLine(int32)  ret
        }}"
    )
}

fn il_classes(count: usize) -> String {
    let class = "\
.class public Part# extends [mscorlib]System.Object {
  .field private int32 limit
  .method public specialname rtspecialname instance void .ctor(int32 limit) {
    ldarg.0  call instance void [mscorlib]System.Object::.ctor()
    ldarg.0  ldarg.1  stfld int32 Part#::limit  ret
  }
  .method public virtual instance int32 Total(string text) {
    .locals init (int32 i, int32 total)
    br test
    body: ldloc i  ldc.i4.2  rem  brtrue step
    ldloc total  ldarg text  ldloc i  callvirt instance char [mscorlib]System.String::get_Chars(int32)
    add  stloc total
    step: ldloc i  ldc.i4.1  add  stloc i
    test: ldloc i  ldarg.0  ldfld int32 Part#::limit  blt body
    ldloc total  ret
  }
}";
    let call = "ldc.i4.4  newobj instance void Part#::.ctor(int32)  ldstr \"part #\"
        callvirt instance int32 Part#::Total(string)  ldloc sum  add  stloc sum";
    il_program(&each(0..count, class), "", &each(0..count, call))
}

fn il_long_method(instructions: usize) -> String {
    let ten = "ldloc sum  ldc.i4 #  bgt next#
        ldloc sum  ldc.i4.3  mul  ldc.i4 #  xor  stloc sum  next#: nop";
    il_program("", "", &each(0..instructions / 10, ten))
}

fn il_types(count: usize) -> String {
    let class = ".class public Kind# extends [mscorlib]System.Object {
      .field public static int32 count
      .method public static int32 Number() { ldc.i4 #  ret }\n}";
    let call = "call int32 Kind#::Number()  stloc sum";
    il_program(&each(0..count, class), "", &each(0..count, call))
}

fn il_nested_loops(depth: usize) -> String {
    let open = each(0..depth, "ldc.i4.0  stloc i#  br test#  body#:");
    let close = "ldloc i#  ldc.i4.1  add  stloc i#  test#: ldloc i#  ldc.i4.1  blt body#";
    let body = open + "ldc.i4.1  stloc sum\n" + &each((0..depth).rev(), close);
    il_program("", &each(0..depth, ", int32 i#"), &body)
}

fn il_switch(cases: usize) -> String {
    let labels = each(0..cases, "case#,");
    let arms = each(0..cases, "case#: ldc.i4 #  stloc sum  br end");
    let value = "call int32 [mscorlib]System.Console::Read()  ldc.i4.7  add";
    il_program("", "", &format!("{value}  switch ({labels} end)  br end\n{arms} end:"))
}

/// The statements work on `sum`, which is then printed.
fn csharp_program(statements: &str, declarations: &str) -> String {
    format!("int sum = args.Length;\n{statements}Console.WriteLine(sum);\n{declarations}")
}

fn csharp_classes(count: usize) -> String {
    let class = "\
class Part#(int limit)
{
    readonly List<int> items = [1, 2, #];
    public string Name { get; set; } = \"part #\";
    public int Total()
    {
        int total = 0;
        for (int i = 0; i < limit; i++)
            if (i % 2 == 0) total += Name[i];
        foreach (var item in items.Where(item => item > limit)) total ^= item;
        return total;
    }
}";
    csharp_program(&each(0..count, "sum += new Part#(4).Total();"), &each(0..count, class))
}

fn csharp_long_method(statements: usize) -> String {
    csharp_program(&each(0..statements / 2, "if (sum <= #) sum = sum * 3 ^ #;"), "")
}

fn csharp_types(count: usize) -> String {
    let class = "class Kind# { public static int Number() => #; }";
    csharp_program(&each(0..count, "sum = Kind#.Number();"), &each(0..count, class))
}

fn csharp_nested_loops(depth: usize) -> String {
    let open = each(0..depth, "for (int i# = 0; i# < 1; i#++) {");
    csharp_program(&(open + "sum++;" + &each(0..depth, "}")), "")
}

fn csharp_switch(cases: usize) -> String {
    let arms = each(0..cases, "case #: sum = # * 3; break;");
    csharp_program(&format!("switch (sum) {{\n{arms}}}\n"), "")
}

/// The statements work on `sum`, which is then printed.
fn rust_program(statements: &str, items: &str) -> String {
    format!("fn main() {{\nlet mut sum: i64 = 7;\n{statements}println!(\"{{sum}}\");\n}}\n{items}")
}

fn rust_functions(count: usize) -> String {
    let function = "\
fn part#(limit: usize) -> i64 {
    let items = [1, 2, 3, #];
    let mut total = 0;
    for i in 0..limit {
        if i % 2 == 0 { total += items[i]; }
    }
    while total > 100 { total /= 2; }
    total
}";
    rust_program(&each(0..count, "sum += part#(4);"), &each(0..count, function))
}

fn rust_long_function(statements: usize) -> String {
    rust_program(&each(0..statements / 2, "if sum <= # { sum = sum * 3 ^ #; }"), "")
}

fn rust_types(count: usize) -> String {
    let kind = "struct Kind# { number: i64 }\nfn number#() -> i64 { Kind# { number: # }.number }";
    rust_program(&each(0..count, "sum = number#();"), &each(0..count, kind))
}

fn rust_nested_loops(depth: usize) -> String {
    let open = each(0..depth, "for _i# in 0..1 {");
    rust_program(&(open + "sum += 1;" + &each(0..depth, "}")), "")
}

fn rust_match(cases: usize) -> String {
    let arms = each(0..cases, "# => # * 3,");
    rust_program(&format!("sum = match sum {{\n{arms}_ => 0 }};\n"), "")
}
