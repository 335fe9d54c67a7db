//! The IR as text, for tests and for people.

use std::fmt::{self, Display, Write};

use ilkit_types::Universe;

use super::*;

/// Constants above this are taken for addresses, which change from run to run.
const LEAST_ADDRESS: i64 = 1 << 40;
const ADDRESS_LIMIT: i64 = 1 << 47;

impl Function {
    pub(crate) fn print(&self, types: &Universe) -> String {
        let mut out = String::new();
        for block in self.reverse_postorder() {
            let data = &self.blocks[block];
            let cold = if data.is_cold { " cold" } else { "" };
            let protector =
                data.protector.map(|clause| format!(" unwinds to {}", self.clauses[clause].pad));
            _ = writeln!(out, "{block}{cold}{}:", protector.unwrap_or_default());
            for Statement { action, .. } in &data.statements {
                let results: Vec<_> = action
                    .results()
                    .iter()
                    .map(|&it| format!("{it}: {:?}", self.values[it]))
                    .collect();
                let equals = if results.is_empty() { "" } else { " = " };
                _ = writeln!(
                    out,
                    "    {}{equals}{}",
                    results.join(", "),
                    print_action(action, types)
                );
            }
            _ = writeln!(out, "    {}", print_exit(&data.exit, types));
        }
        out
    }
}

fn print_action(action: &Action, types: &Universe) -> String {
    match action {
        Action::Let(_, expression) => print_expression(*expression, types),
        Action::Set(variable, value) => format!("{variable} <- {value}"),
        Action::Store(address, scalar, value) => format!("store {scalar:?} {address} <- {value}"),
        Action::Copy { to, from, size } => format!("copy {size} {to} <- {from}"),
        Action::Zero { to, size } => format!("zero {size} {to}"),
        Action::Check(Test::IsNotZero(value), fault) => format!("require {value} else {fault:?}"),
        Action::Check(Test::IsZero(value), fault) => format!("forbid {value} else {fault:?}"),
        Action::Vector(run) => format!("{run:?}"),
        Action::Initialise(_) => "initialise".to_owned(),
        Action::Call { callee, arguments, .. } => print_call(*callee, arguments, types),
    }
}

fn print_expression(expression: Expression, types: &Universe) -> String {
    match expression {
        Expression::Parameter(index) => format!("parameter {index}"),
        Expression::Integer(LEAST_ADDRESS..ADDRESS_LIMIT) => "address".to_owned(),
        Expression::Integer(value) => value.to_string(),
        Expression::Float(bits) => format!("bits {bits:#x}"),
        Expression::Object(object) => format!("object {}", types.type_name(object.class().ty)),
        Expression::Get(variable) => variable.to_string(),
        Expression::AddressOf(address) => format!("&{address}"),
        Expression::Unary(operator, value) => format!("{operator:?} {value}"),
        Expression::Binary(operator, left, right) => format!("{operator:?} {left}, {right}"),
        Expression::Shift(operator, left, right) => format!("shift {operator:?} {left}, {right}"),
        Expression::Compare(comparison, sign, left, right) => {
            format!("{comparison:?}({sign:?}) {left}, {right}")
        }
        Expression::Overflows(operator, sign, left, right) => {
            format!("overflows {operator:?}({sign:?}) {left}, {right}")
        }
        Expression::Select(condition, left, right) => {
            format!("select {condition}, {left}, {right}")
        }
        Expression::Load(address, scalar) => format!("load {scalar:?} {address}"),
        Expression::LoadConstant(address, scalar) => format!("load constant {scalar:?} {address}"),
        Expression::Allocate(class) => format!("allocate {}", types.type_name(class.ty)),
        Expression::FramePointer => "frame pointer".to_owned(),
        Expression::Exception => "exception".to_owned(),
        Expression::Catcher => "catcher".to_owned(),
    }
}

fn print_call(callee: Callee, arguments: &[Value], types: &Universe) -> String {
    let callee = match callee {
        Callee::Direct(method) => types.method_path(method),
        Callee::Virtual(method, _) => format!("virtual {}", types.method_path(method)),
        Callee::Stub(_) => "stub".to_owned(),
        Callee::Indirect(code) => code.to_string(),
        Callee::Native(_) => "native".to_owned(),
    };
    format!("call {callee}({})", list(arguments))
}

fn print_exit(exit: &Exit, types: &Universe) -> String {
    match exit {
        Exit::Unreachable => "unreachable".to_owned(),
        Exit::Jump(target) => format!("jump {target}"),
        Exit::Branch(condition, [then, otherwise]) => {
            format!("if {condition} {then} else {otherwise}")
        }
        Exit::Switch(index, targets) => format!("switch {index} {}", list(targets)),
        Exit::EnterTry(target, _) => format!("try {target}"),
        Exit::Return(values) => format!("return ({})", list(values)),
        Exit::TailCall(callee, arguments, _) => {
            format!("tail {}", print_call(*callee, arguments, types))
        }
    }
}

fn list(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.base {
            Base::Slot(slot) => write!(f, "{slot}[{}]", self.offset),
            Base::Pointer(pointer) => write!(f, "{pointer}[{}]", self.offset),
        }
    }
}
