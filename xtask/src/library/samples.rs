//! Values to pass, as the IL that pushes them.

/// Owners whose integer parameters are values, and not counts that would take all memory.
const TAKES_ANY_INTEGER: [&str; 4] = ["Convert", "Math", "BitConverter", "Console"];

const TEXTS: &[&str] = &[
    "",
    "a",
    "ab",
    "abc",
    "abcd",
    " Ab, ab ,,c ",
    "AB",
    "12",
    " -128 ",
    "256",
    "4294967295",
    "0x1f",
    "1.5e3",
    "99999999999999999999",
    "true",
    "NaN",
    "ßǅı😀",
    "X4",
    "F1",
    "D",
    "F",
    "#,0.0",
    "{0}",
    "{{{1,-4}|{0,3:x}}}",
    "{2}{",
    "}",
    "{0:}{3}",
    "{a}",
    "{0,}",
];
const CHARACTERS: [u16; 16] = [
    0x61, 0x5A, 0x37, 0x20, 0x2C, 0x00, 0x85, 0xB2, 0xB5, 0xDF, 0x130, 0x131, 0x17F, 0x1C5, 0x663,
    0xFFFF,
];
const FLOATS: &[f64] = &[
    0.0,
    -0.0,
    0.5,
    1.0,
    -1.5,
    2.5,
    0.1,
    255.5,
    -128.5,
    1234.5678,
    2147483647.5,
    1e19,
    1e300,
    5e-324,
    f64::INFINITY,
    f64::NEG_INFINITY,
    -f64::NAN,
];
const SMALL_INTEGERS: &[i64] = &[0, 1, 2, 3, 4, 16, -1];
const INTEGERS: &[i64] = &[
    0,
    1,
    2,
    10,
    16,
    -1,
    127,
    -128,
    255,
    32767,
    -32768,
    65535,
    0x7FFF_FFFF,
    -0x8000_0000,
    0xFFFF_FFFF,
    i64::MAX,
    i64::MIN,
];

const OBJECTS: &[&str] = &[
    "ldnull",
    "ldc.i4 300  box int32",
    "ldc.i4.7  box uint8",
    "ldstr \"7\"",
    "ldc.r8 2.5  box float64",
    "ldc.i4 0x41  box char",
    "ldc.i4.1  box bool",
    "ldc.i4.5  box Small",
    "newobj instance void object::.ctor()",
];
const ENUMS: &[&str] = &[
    "ldc.i4.m1  box Small",
    "ldc.i4.4  box Small",
    "ldc.i4.5  box Small",
    "ldc.i4.0  box Bits",
    "ldc.i4.4  box Bits",
    "ldc.i4.5  box Bits",
    "ldc.i4.7  box Bits",
];
const TYPES: &[&str] = &[
    "int32",
    "string",
    "object",
    "Small",
    "string[]",
    "object[]",
    "int32[,]",
    "[System.Runtime]System.IComparable",
    "[System.Runtime]System.Enum",
];
const INNER: &str =
    "ldstr \"inner\"  newobj instance void [System.Runtime]System.Exception::.ctor(string)";

/// The samples of a type, which is named as in IL but with no assembly. There are none of most.
pub(super) fn of(ty: &str, owner: &str, is_owner_a_number: bool) -> Vec<String> {
    let owned = |codes: &[&str]| codes.iter().map(|&code| code.to_owned()).collect();
    let with_null = |codes: Vec<String>| codes.into_iter().chain(["ldnull".to_owned()]).collect();
    let takes_any = is_owner_a_number || TAKES_ANY_INTEGER.contains(&owner);
    let integers = |conversion| {
        let values = if takes_any { INTEGERS } else { SMALL_INTEGERS };
        values.iter().map(|value| format!("ldc.i8 {value}  conv.{conversion}")).collect()
    };
    match ty {
        "bool" => owned(&["ldc.i4.0", "ldc.i4.1"]),
        "char" => CHARACTERS.iter().map(|unit| format!("ldc.i4 {unit}")).collect(),
        "int8" => integers("i1"),
        "uint8" => integers("u1"),
        "int16" => integers("i2"),
        "uint16" => integers("u2"),
        "int32" | "uint32" => integers("i4"),
        "int64" | "uint64" | "native int" | "native uint" => {
            integers(if ty.contains("64") { "i8" } else { "i" })
        }
        "float32" | "float64" => {
            FLOATS.iter().map(|value| format!("ldc.r8 float64({:#x})", value.to_bits())).collect()
        }
        "string" => with_null(TEXTS.iter().map(|text| format!("ldstr \"{text}\"")).collect()),
        "object" => owned(OBJECTS),
        "char[]" => with_null(vec![
            vector("char", &[]),
            vector("char", &["ldc.i4 0x61", "ldc.i4 0x20", "ldc.i4 0x2C"]),
        ]),
        "uint8[]" => with_null(vec![vector("uint8", &[]), vector("uint8", &["ldc.i4 0xF1"; 9])]),
        "int32[]" => with_null(vec![
            vector("int32", &["ldc.i4.1"]),
            vector("int32", &["ldc.i4.1", "ldc.i4.0"]),
        ]),
        "string[]" => with_null(vec![
            vector("string", &[]),
            vector("string", &["ldstr \"x\"", "ldnull", "ldstr \"y\""]),
        ]),
        "object[]" => with_null(vec![vector("object", &[]), vector("object", &OBJECTS[..4])]),
        "System.Array" => with_null(arrays()),
        "System.Enum" => with_null(owned(ENUMS)),
        "System.Exception" => with_null(vec![INNER.to_owned()]),
        "System.Type" => with_null(TYPES.iter().map(type_object).collect()),
        "System.Text.StringBuilder" => vec![builder(""), builder("abc")],
        "System.IFormatProvider" => owned(&["ldnull"]),
        "System.MidpointRounding" | "System.StringComparison" | "System.StringSplitOptions" => {
            (0..7).map(|value| format!("ldc.i4 {value}")).collect()
        }
        _ => Vec::new(),
    }
}

fn vector(element: &str, values: &[&str]) -> String {
    let stores = values
        .iter()
        .enumerate()
        .map(|(index, value)| format!("  dup  ldc.i4 {index}  {value}  stelem {element}"));
    format!("ldc.i4 {}  newarr {element}{}", values.len(), stores.collect::<String>())
}

fn arrays() -> Vec<String> {
    let numbers = ["ldc.i4.1", "ldc.i4.2", "ldc.i4.m1"];
    vec![
        vector("int32", &numbers),
        vector("uint32", &numbers),
        vector("uint8", &numbers),
        vector("Small", &numbers),
        vector("float64", &["ldc.r8 0.5"; 3]),
        vector("string", &["ldstr \"x\"", "ldnull", "ldstr \"y\""]),
        vector("object", &OBJECTS[1..4]),
        "ldc.i4.2  newarr valuetype [System.Runtime]System.Nullable`1<int32>".to_owned(),
        "ldc.i4.2  ldc.i4.2  newobj instance void int32[,]::.ctor(int32, int32)".to_owned(),
        "ldc.i4.1  ldc.i4.3  newobj instance void int32[...]::.ctor(int32, int32)".to_owned(),
    ]
}

fn type_object(name: &&str) -> String {
    let (ty, handle) = ("[System.Runtime]System.Type", "[System.Runtime]System.RuntimeTypeHandle");
    format!("ldtoken {name}  call class {ty} {ty}::GetTypeFromHandle(valuetype {handle})")
}

fn builder(text: &str) -> String {
    format!(
        "ldstr \"{text}\"  newobj instance void [System.Runtime]System.Text.StringBuilder::.ctor(string)"
    )
}
