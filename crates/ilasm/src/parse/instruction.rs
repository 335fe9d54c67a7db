//! Instructions and their operands (ECMA-335 III, VI.C.4).

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{Opcode, OperandKind, Signature};

use super::atoms::Real;
use super::body::Draft;
use super::memo::Reading;
use super::references::Receiver;
use super::{Parser, Result};
use crate::code::Operand;
use crate::symbols::{Symbol, SymbolId, Symbols};

impl<'a> Parser<'a> {
    /// The instruction whose mnemonic is the current token.
    #[inline]
    pub(super) fn instruction(&mut self, opcode: Opcode, draft: &mut Draft<'a>) -> Result<()> {
        if self.options.pdb.is_some() {
            self.note_line(draft);
        }
        let start = self.advance().span;
        let operand = match opcode.operand_kind() {
            OperandKind::None => Operand::Bits(0),
            kind => self.operand(opcode, kind, draft)?,
        };
        draft.code.push(opcode, operand, self.since(start));
        Ok(())
    }

    fn operand(
        &mut self,
        opcode: Opcode,
        kind: OperandKind,
        draft: &mut Draft<'a>,
    ) -> Result<Operand> {
        use OperandKind::*;
        Ok(match kind {
            None => Operand::Bits(0),
            Int8 => Operand::Bits(self.short_constant()?),
            UInt8 => Operand::Bits(self.truncated(8)?),
            Int32 => Operand::Bits(self.constant_of_32_bits()?),
            Int64 => Operand::Bits(self.bits(64)?),
            Float32 => Operand::Bits(self.real_operand()?.single().to_bits().into()),
            Float64 => Operand::Bits(self.real_operand()?.double().to_bits()),
            Argument8 | Argument16 | Local8 | Local16 => {
                Operand::Bits(self.variable_number(opcode, draft)?.into())
            }
            Target8 | Target32 => draft.code.targets([self.position()?]),
            Switch => {
                self.expect("(")?;
                draft.code.targets(self.list(")", Self::position)?)
            }
            Method if matches!(opcode, Opcode::Newobj | Opcode::Callvirt) => {
                Operand::Symbol(self.remembering(Reading::MethodOfObject, |parser| {
                    parser.method_ref(Receiver::Required)
                })?)
            }
            Method => Operand::Symbol(self.common_method_ref()?),
            Field => Operand::Symbol(self.remembering(Reading::Field, Self::field_ref)?),
            Type => Operand::Symbol(self.remembering(Reading::Type, Self::type_spec)?),
            Token => Operand::Symbol(self.any_ref()?),
            String => Operand::Symbol(self.string_literal()?),
            Signature => Operand::Symbol(self.call_site()?),
        })
    }

    fn short_constant(&mut self) -> Result<u64> {
        let is_hex = self.token.text.contains(['x', 'X']);
        let value = self.int32()?;
        // `0xFF` is a way to write the byte, but whoever writes `200` wants 200.
        if i8::try_from(value).is_err() && !(is_hex && u8::try_from(value).is_ok()) {
            let warning = Diagnostic::warning(format!("this loads {}, not {value}", value as i8));
            self.report(warning.at(self.previous).with_help("`ldc.i4` takes any 32-bit number"));
        }
        Ok(value as i8 as u64)
    }

    fn constant_of_32_bits(&mut self) -> Result<u64> {
        let value = self.bits(64)?;
        if i32::try_from(value as i64).is_err() && u32::try_from(value).is_err() {
            let error = Diagnostic::error("this number does not fit in 32 bits");
            return Err(self.report(error.at(self.previous).with_help("use `ldc.i8`")));
        }
        Ok(value)
    }

    fn real_operand(&mut self) -> Result<Real> {
        let start = self.token.span;
        if !self.eat("bytearray") && !self.at("(") {
            return self.real();
        }
        let bytes = self.bytes()?;
        match (bytes.first_chunk(), bytes.first_chunk()) {
            (Some(&eight), _) => Ok(Real::Double(f64::from_le_bytes(eight))),
            (_, Some(&four)) => Ok(Real::Single(f32::from_le_bytes(four))),
            _ => Err(self.error(self.since(start), "a floating-point number has 4 or 8 bytes")),
        }
    }

    fn variable_number(&mut self, opcode: Opcode, draft: &Draft<'a>) -> Result<u16> {
        let (kind, span) = (opcode.operand_kind(), self.token.span);
        let is_local = matches!(kind, OperandKind::Local8 | OperandKind::Local16);
        let noun = if is_local { "local" } else { "argument" };
        let number = if self.at_number() {
            self.truncated(16)? as u16
        } else if !self.at_name() || self.at_start_of_item() {
            return Err(self.expected(&format!("the name or number of the {noun}")));
        } else {
            let name = self.id()?;
            let local = || draft.names.get(&name).map(|binding| binding.local);
            let found = if is_local {
                local()
            } else {
                draft.arguments.get(&self.intern_name(&name)).copied()
            };
            found.ok_or_else(|| {
                self.report(unknown_variable(&name, is_local, draft, &self.unit.symbols).at(span))
            })?
        };
        if kind.size() == 1 && number > u8::MAX.into() {
            let error =
                Diagnostic::error(format!("`{}` cannot reach {noun} {number}", opcode.mnemonic()));
            return Err(self.report(error.at(span).with_help("remove the `.s`")));
        }
        Ok(number)
    }

    fn string_literal(&mut self) -> Result<SymbolId> {
        let start = self.token.span;
        let pairs = |bytes: &[u8]| {
            let unit = |pair: &[u8]| u16::from_le_bytes([pair[0], *pair.get(1).unwrap_or(&0)]);
            bytes.chunks(2).map(unit).collect()
        };
        let units = if let Some(token) = self.raw_token()? {
            return Ok(token);
        } else if self.eat("bytearray") {
            pairs(&self.bytes()?)
        } else if self.eat("ansi") {
            pairs(&self.parenthesised(Self::string_bytes)?)
        } else {
            self.string()?.encode_utf16().collect()
        };
        Ok(self.intern(Symbol::String(units), start))
    }

    fn call_site(&mut self) -> Result<SymbolId> {
        let start = self.token.span;
        if let Some(token) = self.raw_token()? {
            return Ok(token);
        }
        let mut signature = self.call_head()?;
        // In `calli void*(int32)` the star belongs to the result.
        if self.eat("*") {
            signature.returns = ilkit_metadata::TypeSig::Pointer(Box::new(signature.returns));
        }
        self.parameter_types(&mut signature)?;
        let signature = self.intern_signature(Signature::Method(signature));
        Ok(self.intern(Symbol::StandAlone(signature), start))
    }
}

#[cold]
fn unknown_variable(name: &str, is_local: bool, draft: &Draft, symbols: &Symbols) -> Diagnostic {
    let locals = draft.names.keys().map(|name| &**name).collect::<Vec<_>>();
    let arguments = draft.arguments.keys().map(|&name| symbols.name(name)).collect::<Vec<_>>();
    let (noun, mut known, others, advice) = match is_local {
        true => {
            ("local", locals, arguments, "that is an argument: use `ldarg`, `ldarga` or `starg`")
        }
        false => {
            ("argument", arguments, locals, "that is a local: use `ldloc`, `ldloca` or `stloc`")
        }
    };
    let error = Diagnostic::error(format!("there is no {noun} `{name}` here"));
    if others.contains(&name) {
        return error.with_help(advice);
    }
    known.sort();
    error.suggesting(name, known)
}
