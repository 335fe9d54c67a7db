//! Decodes code into instructions.

use std::hint::{cold_path, select_unpredictable};

use super::Opcode;
use crate::Token;

/// What follows an opcode. A number in a name is a width in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    /// Nothing.
    None,
    /// A signed constant.
    Int8,
    /// The flags or alignment of a prefix.
    UInt8,
    /// A signed constant.
    Int32,
    /// A signed constant.
    Int64,
    /// A floating-point constant.
    Float32,
    /// A floating-point constant.
    Float64,
    /// The number of an argument.
    Argument8,
    /// The number of an argument.
    Argument16,
    /// The number of a local.
    Local8,
    /// The number of a local.
    Local16,
    /// A signed distance from the end of the instruction.
    Target8,
    /// A signed distance from the end of the instruction.
    Target32,
    /// A count, then that many 32-bit distances from the end of the instruction.
    Switch,
    /// The token of a method.
    Method,
    /// The token of a field.
    Field,
    /// The token of a type.
    Type,
    /// The token of a string literal.
    String,
    /// The token of a stand-alone signature.
    Signature,
    /// The token of a type, method or field.
    Token,
}

impl OperandKind {
    /// How many bytes the operand takes; for a switch, only its count.
    pub const fn size(self) -> usize {
        use OperandKind::*;
        match self {
            None => 0,
            Int8 | UInt8 | Argument8 | Local8 | Target8 => 1,
            Argument16 | Local16 => 2,
            Int32 | Float32 | Target32 | Switch => 4,
            Method | Field | Type | String | Signature | Token => 4,
            Int64 | Float64 => 8,
        }
    }
}

/// The value of an operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// There is none.
    None,
    /// An integer constant, or the operand of a prefix.
    Integer(i64),
    /// A constant, with every bit kept.
    Float32(f32),
    /// A constant, with every bit kept.
    Float64(f64),
    /// The number of an argument.
    Argument(u16),
    /// The number of a local.
    Local(u16),
    /// An offset from the start of the code. One before the start wraps round.
    Target(u32),
    /// The targets of a `switch`.
    Switch(Switch),
    /// A row or a string literal.
    Token(Token),
}

/// Where in the code the targets of a `switch` are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    start: u32,
    end: u32,
}

impl Switch {
    /// The targets as offsets from the start of `code`, which the instruction was decoded from.
    pub fn targets(self, code: &[u8]) -> impl ExactSizeIterator<Item = u32> + Clone {
        let (distances, _) = code[self.start as usize..self.end as usize].as_chunks();
        distances.iter().map(move |&distance| self.end.wrapping_add(u32::from_le_bytes(distance)))
    }
}

/// One instruction. A prefix counts as an instruction of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Where it starts, from the start of the code.
    pub offset: u32,
    /// The opcode.
    pub opcode: Opcode,
    /// The operand, widened; for a branch its target, and for a switch its count.
    bits: u64,
}

impl Instruction {
    /// The offset of the next instruction.
    pub fn end(&self) -> u32 {
        match self.opcode.operand_kind() {
            OperandKind::Switch => Switch::from_operand(self).end,
            kind => self.offset + (self.opcode.size() + kind.size()) as u32,
        }
    }

    /// The operand's value.
    #[inline]
    pub fn operand(&self) -> Operand {
        use OperandKind::*;
        match self.opcode.operand_kind() {
            None => Operand::None,
            Int8 | UInt8 | Int32 | Int64 => Operand::Integer(self.value()),
            Float32 => Operand::Float32(self.value()),
            Float64 => Operand::Float64(self.value()),
            Argument8 | Argument16 => Operand::Argument(self.value()),
            Local8 | Local16 => Operand::Local(self.value()),
            Target8 | Target32 => Operand::Target(self.value()),
            Switch => Operand::Switch(self.value()),
            Method | Field | Type | String | Signature | Token => Operand::Token(self.value()),
        }
    }

    fn value<T: FromOperand>(&self) -> T {
        T::from_operand(self)
    }
}

/// The types that an operand can have.
pub(super) trait FromOperand {
    fn from_operand(instruction: &Instruction) -> Self;
}

macro_rules! operand_types {
    ($($type:ty: |$bits:ident| $value:expr,)*) => {$(
        impl FromOperand for $type {
            fn from_operand(&Instruction { bits: $bits, .. }: &Instruction) -> Self {
                $value
            }
        }
    )*};
}

operand_types! {
    u8: |bits| bits as u8,
    u16: |bits| bits as u16,
    u32: |bits| bits as u32,
    i32: |bits| bits as i32,
    i64: |bits| bits as i64,
    f32: |bits| f32::from_bits(bits as u32),
    f64: |bits| f64::from_bits(bits),
    Token: |bits| Token(bits as u32),
}

impl FromOperand for Switch {
    fn from_operand(instruction: &Instruction) -> Self {
        let start =
            instruction.offset + (Opcode::Switch.size() + OperandKind::Switch.size()) as u32;
        Switch { start, end: start + 4 * instruction.bits as u32 }
    }
}

/// Bytes that are no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InstructionError {
    /// No opcode has this code.
    #[error("{code:#04x} is not an opcode")]
    UnknownOpcode {
        /// Where it is, from the start of the code.
        offset: u32,
        /// The byte or two.
        code: u16,
    },
    /// The code ends inside an instruction.
    #[error("the code ends in the middle of an instruction")]
    Truncated {
        /// Where the instruction starts.
        offset: u32,
    },
}

impl InstructionError {
    /// Where the faulty instruction starts.
    pub fn offset(self) -> u32 {
        let (Self::UnknownOpcode { offset, .. } | Self::Truncated { offset }) = self;
        offset
    }
}

/// The instructions of a method's code, in order. It ends after the first error.
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    rest: &'a [u8],
    offset: u32,
}

impl<'a> Instructions<'a> {
    /// Decodes `code` from its start.
    pub fn new(code: &'a [u8]) -> Self {
        Self { rest: code, offset: 0 }
    }

    /// The kinds of operand come in no order that a processor could foresee, so this works on any
    /// of them with the same arithmetic and no branch.
    #[inline(always)]
    fn decode(&mut self) -> Result<Instruction, InstructionError> {
        let (offset, truncated) =
            (self.offset, InstructionError::Truncated { offset: self.offset });
        let (code, form, operand) = match *self.rest {
            [Opcode::ESCAPE, second, ref operand @ ..] => {
                let code = u16::from_be_bytes([Opcode::ESCAPE, second]);
                (code, FORMS[1][usize::from(second)], operand)
            }
            [] | [Opcode::ESCAPE] => return Err(truncated),
            [first, ref operand @ ..] => (first.into(), FORMS[0][usize::from(first)], operand),
        };
        let Form { opcode, operand_size, is_signed, is_target } =
            form.ok_or(InstructionError::UnknownOpcode { offset, code })?;
        let eight = match operand.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => operand.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte)),
        };
        let unused = u64::BITS - 8 * u32::from(operand_size);
        let at_top = eight.unbounded_shl(unused);
        let signed = (at_top as i64).wrapping_shr(unused) as u64;
        let bits = select_unpredictable(is_signed, signed, at_top.wrapping_shr(unused));

        let mut after = operand.get(operand_size.into()..).ok_or(truncated)?;
        if opcode == Opcode::Switch {
            cold_path();
            let table_size = usize::try_from(4 * bits).map_err(|_| truncated)?;
            after = after.get(table_size..).ok_or(truncated)?;
        }
        self.offset += (self.rest.len() - after.len()) as u32;
        self.rest = after;
        let origin = select_unpredictable(is_target, self.offset, 0);
        Ok(Instruction { offset, opcode, bits: bits.wrapping_add(origin.into()) })
    }
}

/// All that decoding needs to know of an opcode, to be had with one load.
#[derive(Clone, Copy)]
struct Form {
    opcode: Opcode,
    operand_size: u8,
    is_signed: bool,
    is_target: bool,
}

/// By the size of the opcode, and then by its last byte.
static FORMS: [[Option<Form>; 256]; 2] = {
    use OperandKind::{Int8, Int32, Target8, Target32};
    let mut forms = [[None; 256]; 2];
    let mut index = 0;
    while index < Opcode::ALL.len() {
        let opcode = Opcode::ALL[index];
        let kind = opcode.operand_kind();
        forms[opcode.size() - 1][opcode.code() as u8 as usize] = Some(Form {
            opcode,
            operand_size: kind.size() as u8,
            is_signed: matches!(kind, Int8 | Int32 | Target8 | Target32),
            is_target: matches!(kind, Target8 | Target32),
        });
        index += 1;
    }
    forms
};

impl Opcode {
    /// The opcode with this code; a two-byte one has `0xFE` in the high byte.
    pub const fn from_code(code: u16) -> Option<Opcode> {
        let form = match code.to_be_bytes() {
            [0, only] => FORMS[0][only as usize],
            [Opcode::ESCAPE, second] => FORMS[1][second as usize],
            _ => None,
        };
        match form {
            Some(form) => Some(form.opcode),
            None => None,
        }
    }
}

impl Iterator for Instructions<'_> {
    type Item = Result<Instruction, InstructionError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        Some(self.decode().inspect_err(|_| self.rest = &[]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Operation, Variable};

    fn decode(code: &[u8]) -> Vec<Instruction> {
        Instructions::new(code).map(Result::unwrap).collect()
    }

    #[test]
    fn every_opcode_decodes_to_itself_and_its_own_length() {
        for &opcode in Opcode::ALL {
            let mut code = Vec::new();
            opcode.encode(&mut code);
            code.resize(code.len() + opcode.operand_kind().size(), 0);
            let [instruction] = decode(&code)[..] else { panic!("{opcode:?}") };
            assert_eq!((instruction.opcode, instruction.end()), (opcode, code.len() as u32));
            assert_eq!(Opcode::from_mnemonic(opcode.mnemonic()), Some(opcode));
        }
    }

    #[test]
    fn short_and_long_forms_are_one_operation() {
        for instruction in decode(&[0x03, 0x0E, 0x01, 0xFE, 0x09, 0x01, 0x00]) {
            assert_eq!(instruction.operation(), Operation::Load(Variable::Argument(1)));
        }
    }

    #[test]
    fn targets_count_from_the_end_of_the_instruction() {
        let code = [0x2B, 0xFE, 0x45, 1, 0, 0, 0, 0xF7, 0xFF, 0xFF, 0xFF];
        let instructions = decode(&code);
        assert_eq!(instructions[0].operand(), Operand::Target(0));
        let Operand::Switch(switch) = instructions[1].operand() else { panic!() };
        assert_eq!(switch.targets(&code).collect::<Vec<_>>(), [2]);
    }

    #[test]
    fn a_switch_longer_than_the_code_is_truncated() {
        let errors: Vec<_> = Instructions::new(&[0x45, 0xFF, 0xFF, 0xFF, 0xFF]).collect();
        assert_eq!(errors, [Err(InstructionError::Truncated { offset: 0 })]);
    }
}
