//! Random loop programs print the same under rustc, after the round trip, and on the engine.

use fastrand::Rng;

use crate::Folder;

const SEED: u64 = 1;
const FUNCTIONS: usize = 40;
const TYPES: [&str; 8] = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"];

struct Generator {
    rng: Rng,
    /// The integer type of the function being written.
    ty: &'static str,
    /// For each loop around the current statement, whether a `break` of it takes a value.
    loops: Vec<bool>,
}

impl Generator {
    fn function(&mut self, number: usize) -> String {
        self.ty = self.rng.choice(TYPES).unwrap();
        let (ty, body) = (self.ty, self.statements(4));
        format!(
            "fn f{number}(mut a: {ty}, mut b: {ty}) -> {ty} {{ let (mut c, mut fuel) = (a, 60); {body} a ^ b ^ c }}\n"
        )
    }

    fn variable(&mut self) -> &'static str {
        self.rng.choice(["a", "b", "c"]).unwrap()
    }

    /// Of the function's type, and from 0 to 7.
    fn small(&mut self) -> String {
        if self.rng.bool() {
            format!("{}{}", self.rng.u8(..8), self.ty)
        } else {
            format!("({} & 7)", self.variable())
        }
    }

    fn value(&mut self, depth: u32) -> String {
        if depth == 0 {
            return if self.rng.bool() { self.variable().to_owned() } else { self.small() };
        }
        let (left, right, variable) =
            (self.value(depth - 1), self.value(depth - 1), self.variable());
        match self.rng.u8(..10) {
            0 => format!("({left} ^ {right} >> 1)"),
            1 => format!("({left} % ({} + 1))", self.small()),
            2 => format!("(if {} {{ {left} }} else {{ {right} }})", self.condition(depth - 1)),
            3 => format!("({variable} | {{ {variable} = {left}; {right} }})"),
            4 => format!(
                "({left} & if {} {{ {} }} else {{ {right} }})",
                self.condition(0),
                self.jump()
            ),
            5 => format!("{left}.wrapping_mul({right})"),
            6 => format!("{left}.wrapping_sub({right})"),
            _ => format!("{left}.wrapping_add({right})"),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 1 } else { 4 }) {
            0 => format!(
                "{} {} {}",
                self.small(),
                self.rng.choice(["<", "<=", "==", "!=", ">"]).unwrap(),
                self.small()
            ),
            1 => format!("!({})", self.condition(depth - 1)),
            2 => format!("{} && {}", self.condition(depth - 1), self.condition(depth - 1)),
            _ => format!("({} || {})", self.condition(depth - 1), self.condition(depth - 1)),
        }
    }

    fn jump(&mut self) -> String {
        let Some((level, &has_value)) =
            self.rng.choice(self.loops.iter().enumerate()).filter(|_| self.rng.u8(..12) > 0)
        else {
            return format!("return {}", self.variable());
        };
        let label = if level + 1 == self.loops.len() && self.rng.bool() {
            String::new()
        } else {
            format!("'l{level}")
        };
        match (self.rng.bool(), has_value) {
            (true, _) => format!("continue {label}"),
            (false, true) => format!("break {label} {}", self.variable()),
            (false, false) => format!("break {label}"),
        }
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.rng.u8(1..4)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let variable = self.variable();
        match self.rng.u8(..if depth == 0 { 4 } else { 14 }) {
            0 => format!("{variable} = {};", self.value(2)),
            1 => format!("let mut {variable} = {};", self.value(1)),
            2 => format!("print!(\"{{}} {{{variable}}},\", {});", self.value(1)),
            3 => format!("{variable} ^= {};", self.value(1)),
            4 if !self.loops.is_empty() => {
                format!("if {} {{ {}; }}", self.condition(1), self.jump())
            }
            5 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.condition(2),
                self.statements(depth - 1),
                self.statements(depth - 1)
            ),
            6 => {
                let [first, guarded, other] = [(); 3].map(|()| self.statements(depth - 1));
                let (value, guard) = (self.small(), self.condition(1));
                format!(
                    "match {value} {{ 0 | 3 => {{ {first} }} mut {variable} @ 1..=5 if {guard} => {{ {guarded} }} _ => {{ {other} }} }}"
                )
            }
            7 => format!(
                "let Some(mut {variable}) = {}.checked_sub(1) else {{ {} }};",
                self.value(1),
                self.jump()
            ),
            _ => self.any_loop(depth - 1),
        }
    }

    fn any_loop(&mut self, depth: u32) -> String {
        let (label, variable, ty) = (format!("'l{}", self.loops.len()), self.variable(), self.ty);
        let (low, high, step) = (self.small(), self.small(), self.rng.u8(1..4));
        let kind = self.rng.u8(..9);
        let (has_value, has_item) = (kind == 0, kind > 1);
        let head = match kind {
            0 => format!("{variable} = {label}: loop"),
            1 => format!("{label}: while {}", self.condition(2)),
            2 => format!("let mut stack = vec![a, b]; {label}: while let Some(i) = stack.pop()"),
            3 => format!("{label}: for i in {low}..={high}"),
            4 => format!(
                "{label}: for i in ({low}..{high} + 5).step_by({step}).map(|i| i + 1).collect::<Vec<_>>().into_iter().rev()"
            ),
            5 => format!("{label}: for (_, &i) in [a, b, c].iter().enumerate().rev()"),
            6 => format!("{label}: for i in {ty}::MAX - {low}..={ty}::MAX"),
            _ => format!("{label}: for i in {low}..{high} + 2"),
        };
        let item = if has_item { format!("{variable} ^= i;") } else { String::new() };
        self.loops.push(has_value);
        let (body, exit) = (self.statements(depth), self.condition(0));
        self.loops.pop();
        let exit = if has_value { format!("if {exit} {{ break a; }}") } else { String::new() };
        format!("{head} {{ fuel -= 1; if fuel < 0 {{ return c; }} {item} {body} {exit} }};")
    }
}

#[test]
fn the_meaning_is_kept() {
    let mut generator = Generator { rng: Rng::with_seed(SEED), ty: "", loops: Vec::new() };
    let functions: String = (0..FUNCTIONS).map(|number| generator.function(number)).collect();
    let calls: String = (0..FUNCTIONS)
        .map(|number| format!("println!(\"{{}}\", f{number}(a as _, b as _));"))
        .collect();
    let main = format!("fn main() {{ for (a, b) in [(1, 6), (127, 3), (-4, 250)] {{ {calls} }} }}");
    let folder = Folder::with(&[("p.rs", &(functions + &main))]);
    folder.succeed("compile p.rs");
    folder.succeed("decompile p.dtr -o back.rs");
    let expected = folder.run_with_rustc("p.rs");
    assert_eq!(expected.lines().count(), FUNCTIONS * 3);
    assert_eq!(folder.run_with_rustc("back.rs"), expected);
    assert_eq!(folder.succeed("run --runtime embedded p.rs"), expected);
    assert_eq!(folder.succeed("run --runtime embedded p.dtr"), expected);
}
