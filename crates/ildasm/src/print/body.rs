//! The code of a method, with its locals and exception clauses (ECMA-335 II.15.4.1, II.19, III).

use std::borrow::Cow;
use std::ops::Range;

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::*;

use super::Printer;
use super::method::Parameter;
use crate::regions::{Block, Brace, braces};

const REMARK_COLUMN: usize = 48;

/// What printing an instruction needs to know of its method.
struct Frame<'f, 'a> {
    code: &'a [u8],
    instructions: &'f [Instruction],
    /// By number. `this` has no name.
    arguments: &'f [Option<Parameter<'a>>],
    local_count: usize,
    /// By number, if there is a PDB.
    local_names: Vec<Option<Cow<'a, str>>>,
}

impl Frame<'_, '_> {
    fn is_boundary(&self, offset: u32) -> bool {
        offset as usize == self.code.len()
            || self
                .instructions
                .binary_search_by_key(&offset, |instruction| instruction.offset)
                .is_ok()
    }
}

impl<'a> Printer<'a> {
    pub(super) fn body(
        &mut self,
        method: MethodDefId,
        body: &MethodBody<'a>,
        arguments: &[Option<Parameter<'a>>],
    ) -> Result<()> {
        let size = body.code.len() as u32;
        self.start("// Code size       ").number(size).put(" (").hex_number(size, 1).put(")").end();
        self.start(".maxstack  ").number(body.max_stack).end();
        let mut instructions = std::mem::take(&mut self.spare_instructions);
        instructions.clear();
        instructions.extend(body.instructions().map_while(|instruction| instruction.ok()));
        let mut frame = Frame {
            code: body.code,
            instructions: &instructions,
            arguments,
            local_count: 0,
            local_names: Vec::new(),
        };
        self.locals(method, body, &mut frame)?;

        let has_blocks = !self.options.labels_clauses && !body.clauses.is_empty();
        let blocks =
            has_blocks.then(|| braces(&body.clauses, |offset| frame.is_boundary(offset))).flatten();
        let labelled_clauses = if blocks.is_some() { &[][..] } else { &body.clauses };
        let mut blocks = blocks.unwrap_or_default().into_iter().peekable();
        let mut points = self.sequence_points(method).into_iter().peekable();
        let (mut document, mut shown_line) = (None, None);
        let remarks = self.annotate.as_mut().map(|annotate| annotate(method));
        let mut remarks = remarks.into_iter().flatten();
        let mut needs_end_label = !labelled_clauses.is_empty();
        for instruction in frame.instructions {
            while let Some((_, brace)) = blocks.next_if(|&(offset, _)| offset <= instruction.offset)
            {
                self.brace(brace)?;
            }
            while let Some(point) = points.next_if(|point| point.offset <= instruction.offset) {
                match self.options.sources {
                    Some(sources) => self.source_text(point, sources, &mut shown_line)?,
                    None => self.source_line(point, &mut document)?,
                }
            }
            needs_end_label |= self.instruction(instruction, &frame);
            if let Some(remark) = remarks.next() {
                self.remark(&remark);
            }
            self.end();
        }
        self.undecoded_rest(body, &frame);
        for (_, brace) in blocks {
            self.brace(brace)?;
        }
        if needs_end_label {
            self.start("").label(size).put(":").end();
        }
        for clause in labelled_clauses {
            self.labelled_clause(clause, &frame)?;
        }
        self.spare_instructions = instructions;
        Ok(())
    }

    fn locals(
        &mut self,
        method: MethodDefId,
        body: &MethodBody,
        frame: &mut Frame<'_, 'a>,
    ) -> Result<()> {
        let types = match body.locals.map(|token| token.id::<StandAloneSigId>()) {
            None => Vec::new(),
            Some(id) => match id
                .map(|id| self.image.signature(self.image.row(id)?.signature))
                .transpose()?
            {
                Some(Signature::Locals(types)) => types,
                _ => return Err(Error::new("the token of the locals names no list of them")),
            },
        };
        if types.is_empty() {
            if body.init_locals {
                self.line(".zeroinit");
            }
            return Ok(());
        }
        (frame.local_count, frame.local_names) =
            (types.len(), self.local_names(method, types.len()));
        self.start(if body.init_locals { ".locals init (" } else { ".locals (" });
        self.stacked(types.iter().zip(0..), |printer, (ty, number)| {
            printer.ty(ty)?.put(" ").local(number, frame);
            Ok(())
        })?;
        self.put(")").end();
        Ok(())
    }

    fn local(&mut self, number: usize, frame: &Frame) {
        match frame.local_names.get(number) {
            Some(Some(name)) => self.id(name),
            _ if number < frame.local_count => self.put("V_").number(number),
            _ => self.number(number),
        };
    }

    fn argument(&mut self, number: usize, frame: &Frame) {
        /// Past this many, looking for an earlier one of the same name would cost too much.
        const MOST_NAMED: usize = 256;
        let name_of =
            |number: usize| frame.arguments.get(number)?.as_ref().map(|parameter| parameter.name);
        let is_first = |name: &&str| {
            number < MOST_NAMED && (0..number).all(|earlier| name_of(earlier) != Some(name))
        };
        match name_of(number).filter(|name| !name.is_empty()).filter(is_first) {
            Some(name) => self.id(name),
            None => self.number(number),
        };
    }

    /// Says whether it branches to the end of the code.
    #[inline]
    fn instruction(&mut self, instruction: &Instruction, frame: &Frame) -> bool {
        self.start("").label(instruction.offset).put(":  ");
        if self.options.shows_bytes {
            let bytes = &frame.code[instruction.offset as usize..instruction.end() as usize];
            self.put("/* ")
                .hex_bytes(bytes)
                .spaces(15usize.saturating_sub(3 * bytes.len()))
                .put("*/ ");
        }
        self.mnemonic(instruction.opcode);
        let mut reaches_end = false;
        let mut target = |printer: &mut Self, target: u32| {
            reaches_end |= target as usize == frame.code.len();
            printer.place(target, instruction.end(), frame);
        };
        match instruction.operand() {
            Operand::None => {}
            Operand::Integer(value) => self.integer(value, instruction.opcode.operand_kind()),
            Operand::Float32(value) => self.real(Self::single_digits(value), &value.to_le_bytes()),
            Operand::Float64(value) => self.real(Self::double_digits(value), &value.to_le_bytes()),
            Operand::Argument(number) => self.argument(number.into(), frame),
            Operand::Local(number) => self.local(number.into(), frame),
            Operand::Target(offset) => target(self, offset),
            Operand::Switch(switch) => {
                let print = |printer: &mut Self, offset| {
                    target(printer, offset);
                    Ok(())
                };
                _ = self.put("(").stacked(switch.targets(frame.code), print);
                self.put(")");
            }
            Operand::Token(token) => self.token_operand(instruction, token),
        }
        reaches_end
    }

    /// A comment at the end of the line, in line with the others where there is room.
    fn remark(&mut self, text: &str) {
        self.spaces(REMARK_COLUMN.saturating_sub(self.column())).put(" // ").put(text);
    }

    /// As in ildasm, a constant in the long forms is in hexadecimal.
    fn integer(&mut self, value: i64, kind: OperandKind) {
        match kind {
            OperandKind::Int32 => self.hex_number(value as u32, 1),
            OperandKind::Int64 => self.hex_number(value as u64, 1),
            _ => self.number(value),
        };
    }

    fn real(&mut self, digits: Option<String>, bytes: &[u8]) {
        match digits {
            Some(digits) => self.put(&digits),
            None => self.byte_list(bytes),
        };
    }

    /// A label or, for a place where no instruction starts, its distance from `origin`.
    fn place(&mut self, offset: u32, origin: u32, frame: &Frame) -> &mut Self {
        if frame.is_boundary(offset) {
            self.label(offset)
        } else {
            self.number(offset.wrapping_sub(origin) as i32)
        }
    }

    /// A token that names nothing fit for the instruction is kept as a number.
    fn token_operand(&mut self, instruction: &Instruction, token: Token) {
        let start = self.out.len();
        if let Err(error) = self.spelt_operand(instruction.opcode.operand_kind(), token) {
            self.out.truncate(start);
            self.put("mdtoken(").hex_number(token.0, 8).put(")");
            self.report(Diagnostic::error(format!("IL_{:04x}: {error}", instruction.offset)));
        } else if self.options.shows_tokens {
            self.put(" ").token_comment(token).trim();
        }
    }

    fn spelt_operand(&mut self, kind: OperandKind, token: Token) -> Result<()> {
        let is_type =
            matches!(token.table(), Some(Table::TypeDef | Table::TypeRef | Table::TypeSpec));
        let fits = match (kind, token.table()) {
            (OperandKind::String, _) if let Some(id) = token.user_string() => {
                self.string_literal(self.image.user_string(id)?.units());
                return Ok(());
            }
            (OperandKind::Token, table) if table != Some(Table::StandAloneSig) => {
                return self.any_reference(token).map(drop);
            }
            (OperandKind::Field | OperandKind::Method, Some(Table::MemberRef)) => {
                self.is_field(token)? == (kind == OperandKind::Field)
            }
            (OperandKind::Field, Some(Table::Field))
            | (OperandKind::Method, Some(Table::MethodDef | Table::MethodSpec))
            | (OperandKind::Signature, Some(Table::StandAloneSig)) => true,
            _ => kind == OperandKind::Type && is_type,
        };
        if !fits {
            return Err(Error::new(format!("{token} cannot be the operand of this instruction")));
        }
        self.reference(token).map(drop)
    }

    /// The bytes from the first that is no instruction.
    fn undecoded_rest(&mut self, body: &MethodBody, frame: &Frame) {
        let decoded = frame.instructions.last().map_or(0, Instruction::end) as usize;
        let Some(Err(error)) = Instructions::new(&body.code[decoded..]).next() else { return };
        self.report(Diagnostic::warning(format!("IL_{decoded:04x}: {error}")));
        for &byte in &body.code[decoded..] {
            self.start(".emitbyte ").hex_number(byte, 2).end();
        }
    }

    fn brace(&mut self, brace: Brace) -> Result<()> {
        match brace {
            Brace::Open(block) => {
                match block {
                    Block::Protected => _ = self.line(".try"),
                    Block::Filter => _ = self.line("filter"),
                    Block::Handler(Handler::Filter(_)) => {}
                    Block::Handler(handler) => _ = self.start("").handler_kind(handler)?.end(),
                }
                self.open_brace();
            }
            Brace::Close(Block::Protected) => _ = self.close_brace().put("  // end .try").end(),
            Brace::Close(Block::Filter) => _ = self.close_brace().put("  // end filter").end(),
            Brace::Close(Block::Handler(_)) => _ = self.close_brace().put("  // end handler").end(),
        }
        Ok(())
    }

    fn handler_kind(&mut self, handler: Handler) -> Result<&mut Self> {
        match handler {
            Handler::Catch(ty) => self.put("catch ").spelt_operand(OperandKind::Type, ty)?,
            Handler::Filter(_) => _ = self.put("filter "),
            Handler::Finally => _ = self.put("finally"),
            Handler::Fault => _ = self.put("fault"),
        }
        Ok(self)
    }

    fn labelled_clause(&mut self, clause: &ExceptionClause, frame: &Frame) -> Result<()> {
        let ExceptionClause { protected, kind, handler } = clause;
        self.start(".try ").code_range(protected, frame);
        self.put(" ").handler_kind(*kind)?;
        if let Handler::Filter(start) = *kind {
            self.place(start, 0, frame);
        }
        self.put(" handler ").code_range(handler, frame).end();
        Ok(())
    }

    fn code_range(&mut self, range: &Range<u32>, frame: &Frame) -> &mut Self {
        self.place(range.start, 0, frame).put(" to ").place(range.end, 0, frame)
    }
}
