//! Writes one program: a few methods of well-typed statements, each of which may call the earlier ones.

use std::fmt::{Result, Write};

use fastrand::Rng;

pub(super) const PARAMETERS: &str = "(int32, valuetype Small, valuetype Large&)";
const METHODS: usize = 3;
const DEEPEST: usize = 3;

const START: &str = "(int32 x, valuetype Small given, valuetype Large& outer) { .maxstack 64
.locals init (int32 i, int32 j, uint8 b, int16 h, int64 l, float64 d, float32 f, valuetype Small s,
    valuetype Large g, int32[] a, int64[,] m, class Shape o, int32 k0, int32 k1, int32 k2,
    int32[] u, int32[] v, int32 n)
ldc.i4 40  newarr int32  dup  stloc u  call void Stir(int32[])  ldc.i4 41  newarr int32  stloc v
ldc.i4.8  newarr int32  stloc a  newobj instance void Shape::.ctor()  stloc o
ldc.i4.4  ldc.i4.4  newobj instance void int64[,]::.ctor(int32, int32)  stloc m";

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Int,
    Long,
    Float,
}

/// Gives the name of the method to start at.
pub(super) fn write(text: &mut String, seed: u64) -> std::result::Result<String, std::fmt::Error> {
    let mut writer = Writer { random: Rng::with_seed(seed), callees: Vec::new(), labels: 0 };
    for number in 0..METHODS {
        writer.method(text, format!("P{seed}_{number}"))?;
    }
    Ok(writer.callees.pop().unwrap_or_default())
}

struct Writer {
    random: Rng,
    callees: Vec<String>,
    labels: usize,
}

impl Writer {
    fn method(&mut self, text: &mut String, name: String) -> Result {
        writeln!(text, ".method static int32 {name}{START}")?;
        // The first is small enough to be inlined now and then.
        for _ in 0..=2 * self.callees.len() {
            writeln!(
                text,
                "{}",
                self.statement(if self.callees.is_empty() { DEEPEST - 1 } else { 0 })
            )?;
        }
        writeln!(text, "{}\n{}  ret }}", self.mix(), self.value(Number::Int, 2))?;
        self.callees.push(name);
        Ok(())
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn number(&mut self) -> Number {
        self.pick(&[Number::Int, Number::Int, Number::Long, Number::Float])
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("L{}", self.labels)
    }

    fn mix(&mut self) -> String {
        let number = self.number();
        format!("{}  conv.i8  call void Mix(int64)", self.value(number, 2))
    }

    fn block(&mut self, depth: usize) -> String {
        (0..self.random.usize(1..4)).map(|_| self.statement(depth + 1) + "\n").collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let (first, second) = (self.label(), self.label());
        match self.random.usize(..if depth < DEEPEST { 16 } else { 8 }) {
            0..=3 => self.assignment(),
4 => self.array_loop(&first, &second),
            5 | 6 => self.mix(),
            7 => self.pick(&[
                "ldloc s  starg given",
                "ldarg outer  ldobj Large  stloc g",
                "ldarg outer  ldloc g  stobj Large",
                "ldloca g  ldarg given  stfld valuetype Small Large::first",
                "ldloca g  ldfld valuetype Small Large::first  box Small  unbox.any Small  stloc s",
                "ldloca s  initobj Small",
                "newobj instance void Divider::.ctor()  stloc o",
                "newobj instance void Shape::.ctor()  stloc o",
                "ldloc o  isinst Divider  stloc o",
                "ldloc i  ldc.i4.7  and  newarr int32  stloc a",
            ]).to_owned(),
            8 | 9 => format!("{}  {first}\n{}br {second}\n{first}: {}{second}: nop", self.condition(), self.block(depth), self.block(depth)),
            10 => format!("{}  switch ({first}, {second})\n{}{first}: {}{second}: nop", self.index(3), self.block(depth), self.block(depth)),
            11..=13 => {
                let start = self.pick(&[0, 0, 0, 1, -1]);
                let limit = self.pick(&["ldloc a  ldlen  conv.i4", "ldc.i4.5"]);
                let body = self.block(depth);
                let test = self.pick(&["blt", "blt", "blt", "ble"]);
                format!("ldc.i4 {start}  stloc k{depth}  br {second}\n{first}: {body}ldloc k{depth}  ldc.i4.1  add  stloc k{depth}\n{second}: ldloc k{depth}  {limit}  {test} {first}")
            }
            14 => format!(".try {{ {}leave {first} }} finally {{ {}  endfinally }}\n{first}: nop", self.block(depth), self.mix()),
            _ => {
                let caught = self.pick(&["Exception", "Exception", "ArithmeticException"]);
                format!(".try {{ {}leave {first} }} catch [mscorlib]System.{caught} {{ call void Caught(object)\n{}leave {first} }}\n{first}: nop", self.block(depth), self.block(depth))
            }
        }
    }

    /// One that is simple enough for vector code, over arrays that may be the same or too short.
    fn array_loop(&mut self, start: &str, test: &str) -> String {
        let mut element = || {
            let array = self.pick(&["u", "v", "v"]);
            let shift = self.pick(&[0, 0, 0, 1, -1, 3, 4, -4]);
            format!("ldloc {array}  ldloc n  ldc.i4 {shift}  add")
        };
        let target = element();
        let left = element();
        let right = element();
        let operator = self.pick(&[
            "add",
            "sub",
            "mul",
            "xor",
            "call int32 [mscorlib]System.Math::Max(int32, int32)",
        ]);
        let work = match self.random.usize(..4) {
            0 => format!("ldloc j  {left}  ldelem.i4  add  stloc j"),
            1 => format!("{target}  ldarg x  stelem.i4"),
            _ => format!(
                "{target}  {left}  ldelem.i4  {right}  ldelem.i4  ldloc i  add  {operator}  stelem.i4"
            ),
        };
        let (low, high) = (self.random.i32(2..8), self.random.i32(20..39));
        let (from, step, to, branch) = self.pick(&[
            (low, "add", high, "blt"),
            (low, "add", high, "ble"),
            (high, "sub", low, "bge"),
        ]);
        format!(
            "ldc.i4 {from}  stloc n  br {test}
{start}: {work}  ldloc n  ldc.i4.1  {step}  stloc n
{test}: ldloc n  ldc.i4 {to}  {branch} {start}
ldloc u  call void Stir(int32[])  ldloc v  call void Stir(int32[])"
        )
    }

    /// All but the target.
    fn condition(&mut self) -> String {
        let number = self.number();
        let branch = self.pick(&["beq", "bne.un", "blt", "bge", "bgt.un", "ble.un"]);
        format!("{}  {}  {branch}", self.value(number, 1), self.value(number, 1))
    }

    /// Most are in range.
    fn index(&mut self, mask: usize) -> String {
        match self.random.usize(..3) {
            0 if mask > 3 => format!("ldloc k{}", self.random.usize(..DEEPEST)),
            _ => format!("{}  ldc.i4 {mask}  and", self.value(Number::Int, 0)),
        }
    }

    fn assignment(&mut self) -> String {
        let number = self.number();
        let (before, _, store) = self.place(number);
        format!("{before}  {}  {store}", self.value(number, 3))
    }

    /// What comes first, then how it is loaded, and how it is stored.
    fn place(&mut self, number: Number) -> (String, String, String) {
        let field = |owner: &str, field: &str| {
            (owner.to_owned(), format!("ldfld {field}"), format!("stfld {field}"))
        };
        let variable = |kind: &str, name: &str| {
            (String::new(), format!("ld{kind} {name}"), format!("st{kind} {name}"))
        };
        let small = self.pick(&[
            "ldloca s",
            "ldarga given",
            "ldloca g  ldflda valuetype Small Large::first",
            "ldarg outer  ldflda valuetype Small Large::second",
        ]);
        match (number, self.random.usize(..8)) {
            (Number::Int, 0..=2) => variable("loc", self.pick(&["i", "j", "b", "h"])),
            (Number::Int, 3) => self.pick(
                &[("arg", "x"), ("sfld", "int32 Shape::shared")]
                    .map(|(kind, name)| move || variable(kind, name)),
            )(),
            (Number::Int, 4) => field(small, self.pick(&["int32 Small::i", "uint8 Small::b"])),
            (Number::Int, 5) => field("ldloc o", "int32 Shape::i"),
            (Number::Int, _) => {
                (format!("ldloc a  {}", self.index(7)), "ldelem.i4".into(), "stelem.i4".into())
            }
            (Number::Long, 0..=3) => variable("loc", "l"),
            (Number::Long, 4 | 5) => {
                field(self.pick(&["ldloca g", "ldarg outer"]), "int64 Large::l")
            }
            (Number::Long, _) => (
                format!("ldloc m  {}  {}", self.index(3), self.index(3)),
                "call instance int64 int64[,]::Get(int32, int32)".into(),
                "call instance void int64[,]::Set(int32, int32, int64)".into(),
            ),
            (Number::Float, 0..=3) => variable("loc", "d"),
            (Number::Float, 4) => {
                (String::new(), "ldloc f  conv.r8".into(), "conv.r4  stloc f".into())
            }
            (Number::Float, _) => field(small, "float64 Small::d"),
        }
    }

    fn value(&mut self, number: Number, depth: usize) -> String {
        match self.random.usize(if depth == 0 { 0..3 } else { 0..10 }) {
            0 => self.constant(number),
            1 | 2 if depth == 0 && number == Number::Int => {
                self.pick(&["ldloc i", "ldloc j", "ldarg x", "ldloc k0", "ldloc k1"]).into()
            }
            1 | 2 => {
                let (before, load, _) = self.place(number);
                format!("{before}  {load}")
            }
            3 | 4 => self.conversion(number, depth - 1),
            5 if number == Number::Int => self.call(depth - 1),
            6 if number != Number::Float => format!(
                "{}  {}  {}",
                self.value(number, depth - 1),
                self.index(31),
                self.pick(&["shl", "shr", "shr.un"])
            ),
            _ => format!(
                "{}  {}  {}",
                self.value(number, depth - 1),
                self.value(number, depth - 1),
                self.operator(number)
            ),
        }
    }

    fn constant(&mut self, number: Number) -> String {
        let (small, any) = (self.random.i64(-3..20), self.random.i64(..));
        let value =
            self.pick(&[small, small, small, any, i64::MIN, i32::MIN.into(), i32::MAX.into()]);
        match number {
            Number::Int => format!("ldc.i4 {}", value as i32),
            Number::Long => format!("ldc.i8 {value}"),
            Number::Float => format!("ldc.r8 float64({:#x})", (value as f64 / 4.0).to_bits()),
        }
    }

    /// Few of them throw, so that programs get far.
    fn operator(&mut self, number: Number) -> &'static str {
        match (number, self.random.usize(..12)) {
            (Number::Float, _) => self.pick(&["add", "sub", "mul", "div", "neg  add"]),
            (_, 0) => {
                self.pick(&["div", "rem", "div.un", "rem.un", "add.ovf", "mul.ovf", "sub.ovf.un"])
            }
            _ => self.pick(&["add", "sub", "mul", "and", "or", "xor", "not  add", "neg  xor"]),
        }
    }

    fn conversion(&mut self, to: Number, depth: usize) -> String {
        let from = self.number();
        let conversion = match to {
            Number::Int => self.pick(&[
                "conv.i4",
                "conv.u4",
                "conv.i1",
                "conv.u1",
                "conv.i2",
                "conv.u2",
                "conv.ovf.i4",
                "dup  ceq",
            ]),
            Number::Long => self.pick(&["conv.i8", "conv.u8"]),
            Number::Float => self.pick(&["conv.r8", "conv.r4  conv.r8"]),
        };
        format!("{}  {conversion}", self.value(from, depth))
    }

    fn call(&mut self, depth: usize) -> String {
        const FUNCTION: &str = "class [mscorlib]System.Func`2<int32, int32>";
        let argument = self.value(Number::Int, depth);
        match self.random.usize(..5) {
            0 | 1 if !self.callees.is_empty() => {
                let callee = self.random.usize(..self.callees.len());
                let large = self.pick(&["ldloca g", "ldarg outer"]);
                format!("{argument}  ldloc s  {large}  call int32 {}{PARAMETERS}", self.callees[callee])
            }
            2 => format!(
                "ldloc o  dup  ldvirtftn instance int32 Shape::Apply(int32)  newobj instance void {FUNCTION}::.ctor(object, native int)
                {argument}  callvirt instance !1 {FUNCTION}::Invoke(!0)"
            ),
            _ => {
                let receiver = self.pick(&["ldloc o", "ldloc o", "newobj instance void Shape::.ctor()  dup  ldloc j  stfld int32 Shape::i"]);
                format!("{receiver}  {argument}  callvirt instance int32 Shape::Apply(int32)")
            }
        }
    }
}
