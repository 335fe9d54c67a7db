//! A method's instructions as short lines, each with its place in the source: what a trace, a
//! graph and the explorer show where the whole of IL's syntax would be noise.
//!
//! The text is for people to read, and does not assemble; `ilkit-ildasm` writes the kind that does.

mod debug;
mod explanations;
mod names;
mod stacks;

pub use debug::{DebugInfo, Place, Redirect};
pub use explanations::explain;
use ilkit_metadata::{Instruction, Operand, Operation, Token, Variable as Named};
use ilkit_types::{Member, Method, MethodOrigin, Type, Universe};
use ilkit_verify::Analysis;
pub use names::{is_named, method_name, parameter_list, quote, shorten, type_name};
pub use stacks::{StackRemarks, stacks_after};

/// Longer string literals are cut short.
const LONGEST_STRING: usize = 40;

/// One method.
#[derive(Clone, Debug)]
pub struct Listing {
    /// With its type's: `Program::Main`.
    pub name: String,
    /// The arguments, and then the locals.
    pub variables: Vec<Variable>,
    /// How many of those are arguments.
    pub argument_count: usize,
    /// One for each instruction.
    pub lines: Vec<Line>,
}

/// An argument or a local.
#[derive(Clone, Debug)]
pub struct Variable {
    /// `V_3` or `A_1` if it has none.
    pub name: String,
    /// Whether the source or the image gave it that name.
    pub is_named: bool,
    /// Its type.
    pub ty: Type,
}

/// An instruction.
#[derive(Clone, Debug)]
pub struct Line {
    /// `call Console::WriteLine(int32)`
    pub text: String,
    /// The statement that it is part of.
    pub place: Option<Place>,
}

impl Listing {
    /// `debug` is that of the method's assembly.
    pub fn new(
        types: &Universe,
        method: Method,
        analysis: &Analysis,
        debug: Option<&DebugInfo>,
    ) -> Self {
        let id = match types.method(method).origin {
            MethodOrigin::Defined(_, id) => Some(id),
            _ => None,
        };
        let places = debug
            .zip(id)
            .map(|(debug, id)| debug.places(id, &analysis.instructions))
            .unwrap_or_default();
        let mut variables = arguments(types, method);
        let argument_count = variables.len();
        variables.extend(
            analysis
                .locals
                .iter()
                .enumerate()
                .map(|(number, &ty)| Variable::new(None, "V", number, ty)),
        );
        for (number, name) in
            debug.zip(id).into_iter().flat_map(|(debug, id)| debug.local_names(id))
        {
            if let Some(local) = variables.get_mut(argument_count + usize::from(number)) {
                (local.name, local.is_named) = (names::printable(name), true);
            }
        }
        let mut listing =
            Self { name: method_name(types, method), variables, argument_count, lines: Vec::new() };
        let code = types.body(method).ok().flatten().map_or(&[][..], |body| body.code);
        let line = |(index, instruction)| Line {
            text: listing.text(types, method, instruction, code),
            place: places.get(index).copied().flatten(),
        };
        listing.lines = analysis.instructions.iter().enumerate().map(line).collect();
        listing
    }

    /// The place in `variables` of the one that an instruction names.
    pub fn position_of(&self, variable: Named) -> usize {
        match variable {
            Named::Argument(number) => number.into(),
            Named::Local(number) => self.argument_count + usize::from(number),
        }
    }

    fn text(
        &self,
        types: &Universe,
        method: Method,
        instruction: &Instruction,
        code: &[u8],
    ) -> String {
        let mnemonic = instruction.opcode.mnemonic();
        if let Operation::Load(named) | Operation::LoadAddress(named) | Operation::Store(named) =
            instruction.operation()
            && let Some(variable) = self.variables.get(self.position_of(named))
        {
            return match instruction.operand() {
                Operand::None if variable.is_named => format!("{mnemonic} ({})", variable.name),
                Operand::None => mnemonic.to_owned(),
                _ => format!("{mnemonic} {}", variable.name),
            };
        }
        let operand = match instruction.operand() {
            Operand::None => return mnemonic.to_owned(),
            Operand::Integer(value) => value.to_string(),
            Operand::Float32(value) => format!("{value:?}"),
            Operand::Float64(value) => format!("{value:?}"),
            Operand::Argument(number) | Operand::Local(number) => number.to_string(),
            Operand::Target(offset) => label(offset),
            Operand::Switch(switch) => {
                format!("({})", switch.targets(code).map(label).collect::<Vec<_>>().join(", "))
            }
            Operand::Token(token) => {
                operand_text(types, method, token).unwrap_or_else(|| token.to_string())
            }
        };
        format!("{mnemonic} {operand}")
    }
}

impl Variable {
    fn new(name: Option<&str>, prefix: &str, number: usize, ty: Type) -> Self {
        Self {
            name: name.map_or_else(|| format!("{prefix}_{number}"), names::printable),
            is_named: name.is_some(),
            ty,
        }
    }
}

/// `IL_001f`
pub fn label(offset: u32) -> String {
    format!("IL_{offset:04x}")
}

fn arguments(types: &Universe, method: Method) -> Vec<Variable> {
    let has_this = usize::from(!types.method(method).is_static());
    let argument = |(number, ty): (usize, Type)| {
        let name = number
            .checked_sub(has_this)
            .map_or(Some("this"), |index| types.parameter_name(method, index));
        Variable::new(name, "A", number, ty)
    };
    types.argument_types(method).into_iter().enumerate().map(argument).collect()
}

fn operand_text(types: &Universe, context: Method, token: Token) -> Option<String> {
    if let Some(id) = token.user_string() {
        let image = types.image(types.method(context).module()?);
        return Some(quote(
            &image.user_string(id).ok()?.units().collect::<Vec<_>>(),
            LONGEST_STRING,
        ));
    }
    Some(match types.resolve(context, token).ok()? {
        Member::Type(ty) => type_name(types, ty),
        Member::Field(field) => {
            names::member_name(types, types.field(field).owner, types.field_name(field))
        }
        Member::Method(method) => method_name(types, method) + &parameter_list(types, method),
    })
}
