//! `cargo xtask opcodes`: every opcode on numbers, on every mix of operands that .NET takes and on
//! the values at the edges, must give on the engine what it gives on .NET.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use ilkit_metadata::{Opcode, Operation};
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tools::{self, Dotnet};

/// Prints a float by its bits. Which NaN comes out is left to the processor, so all print alike.
const SHOW: &str = r#"
.method static void Show(int64) { ldarg.0 call void [mscorlib]System.Console::Write(int64) ret }
.method static void Show(float64) {
  ldarg.0 dup beq number
  ldstr "NaN" call void [mscorlib]System.Console::Write(string) ret
number:
  ldarg.0 call int64 [mscorlib]System.BitConverter::DoubleToInt64Bits(float64) call void Show(int64) ret
}
"#;

/// A type of operand.
#[derive(Clone, Copy, PartialEq)]
enum Number {
    Int32,
    Int64,
    Native,
    Float32,
    Float64,
}

use Number::*;

const INTEGERS: [Number; 3] = [Int32, Int64, Native];
const FLOATS: [Number; 2] = [Float32, Float64];

impl Number {
    fn keyword(self) -> &'static str {
        ["int32", "int64", "native int", "float32", "float64"][self as usize]
    }

    /// The instructions that push each value to try.
    fn samples(self) -> Vec<String> {
        let near_powers = [0, 1, 5, 7, 8, 15, 16, 31, 32, 53, 63, 64]
            .into_iter()
            .flat_map(|bits| [(1_i128 << bits) - 1, 1 << bits, -(1 << bits), -(1 << bits) - 1]);
        let mut samples: Vec<String> = match self {
            Int32 => near_powers.map(|value| format!("ldc.i4 {}", value as i32)).collect(),
            // The last is rounded wrongly by a conversion to float32 that goes through float64.
            Int64 | Native => {
                let cut = if self == Native { "conv.i" } else { "" };
                let values = near_powers.chain([(1 << 63) + (1 << 39) + 1]);
                values.map(|value| format!("ldc.i8 {} {cut}", value as i64)).collect()
            }
            Float32 | Float64 => {
                let cut = if self == Float32 { "conv.r4" } else { "" };
                let odd = [-0.0, 0.5, -0.9, 255.5, -128.5, 2147483647.5, -2147483648.5, 1e300];
                let endless = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
                let values = near_powers.map(|value| value as f64).chain(odd).chain(endless);
                values
                    .map(|value| format!("ldc.r8 float64({:#x}) {cut}", value.to_bits()))
                    .collect()
            }
        };
        samples.sort();
        samples.dedup();
        samples
    }
}

/// One opcode on operands of given types.
struct Case {
    operands: Vec<Number>,
    /// Takes the operands from the stack, and leaves one number.
    code: String,
    gives_float: bool,
}

fn pairs(numbers: &[Number]) -> Vec<Vec<Number>> {
    numbers.iter().flat_map(|&left| numbers.iter().map(move |&right| vec![left, right])).collect()
}

fn cases_of(opcode: Opcode) -> Vec<Case> {
    use ilkit_metadata::BinaryOperator::{And, Divide, Or, Remainder, Xor};
    use ilkit_metadata::Primitive;
    use ilkit_metadata::Signedness::Unsigned;

    let mut bytes = Vec::new();
    opcode.encode(&mut bytes);
    bytes.resize(bytes.len() + opcode.operand_kind().size(), 0);
    let Some(Ok(instruction)) = ilkit_metadata::Instructions::new(&bytes).next() else {
        return Vec::new();
    };
    let singles =
        |numbers: &[Number]| numbers.iter().map(|&number| vec![number]).collect::<Vec<_>>();
    let every_single = [singles(&INTEGERS), singles(&FLOATS)].concat();
    let every_pair = [pairs(&INTEGERS), pairs(&FLOATS)].concat();

    let name = opcode.mnemonic();
    let (mut code, mut result) = (name.to_owned(), None);
    let operands = match instruction.operation() {
        Operation::Binary(And | Or | Xor | Divide(Unsigned) | Remainder(Unsigned))
        | Operation::Checked(..) => pairs(&INTEGERS),
        Operation::Shift(_) => {
            pairs(&INTEGERS).into_iter().filter(|pair| pair[1] != Int64).collect()
        }
        Operation::Binary(_) => every_pair,
        Operation::Not => singles(&INTEGERS),
        Operation::Negate => every_single,
        Operation::CheckFinite => singles(&FLOATS),
        Operation::Compare(..) => {
            result = Some(false);
            every_pair
        }
        Operation::BranchIf(..) if !name.ends_with(".s") => {
            (code, result) =
                (format!("{name} taken  ldc.i4.0  br done  taken: ldc.i4.1  done:"), Some(false));
            every_pair
        }
        Operation::Convert(to) | Operation::ConvertChecked(to, _) => {
            result = Some(matches!(to, Primitive::Float32 | Primitive::Float64));
            every_single
        }
        Operation::ConvertUnsignedToFloat => {
            let case = |operands, then| Case {
                operands,
                code: format!("{name} {then}"),
                gives_float: true,
            };
            return singles(&INTEGERS)
                .into_iter()
                .flat_map(|it| [case(it.clone(), "conv.r4"), case(it, "")])
                .collect();
        }
        _ => Vec::new(),
    };
    let case = |operands: Vec<Number>| Case {
        gives_float: result.unwrap_or(FLOATS.contains(&operands[0])),
        code: code.clone(),
        operands,
    };
    operands.into_iter().map(case).collect()
}

/// A method that prints a line for each sample of the first operand, with a result for each of the second.
fn write_case(
    out: &mut String,
    number: usize,
    Case { operands, code, gives_float }: &Case,
) -> Result<()> {
    let types: Vec<&str> = operands.iter().map(|operand| operand.keyword()).collect();
    let first = types[0];
    let last = types[types.len() - 1];
    let parameters = types.join(", ");
    let loads = ["ldarg.0", "ldarg.1"][..operands.len()].join(" ");
    let (result, widen) = if *gives_float { ("float64", "conv.r8") } else { ("int64", "conv.i8") };
    let samples =
        |operand: Number| format!("ldsfld {}[] Samples{}", operand.keyword(), operand as usize);
    let rows = samples(operands[0]);
    let columns = samples(operands[operands.len() - 1]);
    let row_operand = if operands.len() == 2 {
        format!("{rows} ldloc row ldelem {first}")
    } else {
        String::new()
    };
    let row_count =
        if operands.len() == 2 { format!("{rows} ldlen") } else { "ldc.i4.1".to_owned() };
    Ok(writeln!(
        out,
        r#".method static {result} Apply{number}({parameters}) noinlining {{ {loads} {code} {widen} ret }}
        .method static void Case{number}() {{
          .locals init (int32 row, int32 column)
        rows:
          ldstr "\n{code} ({parameters}) #{{0}}:" ldloc row box int32 call void [mscorlib]System.Console::Write(string, object)
          ldc.i4.0 stloc column
        columns:
          ldstr " " call void [mscorlib]System.Console::Write(string)
          .try {{
            {row_operand} {columns} ldloc column ldelem {last}
            call {result} Apply{number}({parameters}) call void Show({result})
            leave next
          }} catch [mscorlib]System.ArithmeticException {{
            callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
            call void [mscorlib]System.Console::Write(object)
            leave next
          }}
        next:
          ldloc column ldc.i4.1 add dup stloc column {columns} ldlen blt columns
          ldloc row ldc.i4.1 add dup stloc row {row_count} blt rows
          ret
        }}"#
    )?)
}

fn program(cases: &[Case]) -> Result<String> {
    let mut out = ".assembly extern mscorlib {} .assembly opcodes {}\n".to_owned();
    let mut main = String::new();
    out.push_str(SHOW);
    for number in INTEGERS.into_iter().chain(FLOATS) {
        let (keyword, samples) = (number.keyword(), number.samples());
        let field = format!("{keyword}[] Samples{}", number as usize);
        writeln!(out, ".field static {field}")?;
        writeln!(main, "ldc.i4 {} newarr {keyword}", samples.len())?;
        for (index, sample) in samples.iter().enumerate() {
            writeln!(main, "dup ldc.i4 {index} {sample} stelem {keyword}")?;
        }
        writeln!(main, "stsfld {field}")?;
    }
    for (number, case) in cases.iter().enumerate() {
        write_case(&mut out, number, case)?;
        writeln!(main, "call void Case{number}()")?;
    }
    Ok(format!("{out}.method static void Main() {{ .entrypoint\n{main} ret }}"))
}

pub(crate) fn run() -> Result<()> {
    let (ilkit, scratch) = (tools::ilkit()?, TempDir::new()?);
    let cases: Vec<Case> = Opcode::ALL.iter().copied().flat_map(cases_of).collect();
    let source = scratch.path().join("opcodes.il");
    let image = scratch.path().join("opcodes.dll");
    fs::write(&source, program(&cases)?)?;
    stdout_of(Command::new(&ilkit).arg("asm").arg(&source))?;
    let expected = stdout_of(Dotnet::find()?.command().arg(&image))?;

    let mut differences = 0;
    for optimised in ["none", "all"] {
        let found = stdout_of(
            Command::new(&ilkit)
                .args(["run", "--runtime", "embedded", "--optimise", optimised])
                .arg(&image),
        )?;
        ensure!(
            found.lines().count() == expected.lines().count(),
            "the engine printed another number of lines"
        );
        for (ours, theirs) in
            found.lines().zip(expected.lines()).filter(|(ours, theirs)| ours != theirs)
        {
            println!("with --optimise {optimised}\n  engine: {ours}\n  .NET:   {theirs}");
            differences += 1;
        }
    }
    let results: usize = expected
        .lines()
        .filter_map(|line| line.rsplit_once(':'))
        .map(|(_, it)| it.split_whitespace().count())
        .sum();
    println!("{} cases, {results} results, {differences} lines differ", cases.len());
    ensure!(differences == 0, "the engine and .NET disagree");
    Ok(())
}
