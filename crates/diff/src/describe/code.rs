//! A method's body, with labels for offsets so that a change shifts nothing after it.

use std::fmt;

use ilkit_metadata::{
    Handler, Instruction, MethodBody, Operand, Operation, Result, Signature, StandAloneSigId,
    Token, Variable,
};

use super::{Bytes, Describer, Item, Text};

/// The offsets that something points to, in order.
struct Labels(Vec<u32>);

impl Labels {
    fn of(body: &MethodBody, instructions: &[Instruction]) -> Self {
        let mut offsets = Vec::new();
        for instruction in instructions {
            match instruction.operand() {
                Operand::Target(target) => offsets.push(target),
                Operand::Switch(switch) => offsets.extend(switch.targets(body.code)),
                _ => {}
            }
        }
        for clause in &body.clauses {
            offsets.extend(
                [&clause.protected, &clause.handler]
                    .iter()
                    .flat_map(|range| [range.start, range.end]),
            );
            if let Handler::Filter(start) = clause.kind {
                offsets.push(start);
            }
        }
        let starts_instruction =
            |offset| instructions.binary_search_by_key(&offset, |found| found.offset).is_ok();
        offsets.retain(|&offset| offset as usize == body.code.len() || starts_instruction(offset));
        offsets.sort_unstable();
        offsets.dedup();
        Self(offsets)
    }

    /// A place that no instruction starts at has only its offset.
    fn at(&self, offset: u32) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.0.binary_search(&offset) {
            Ok(index) => write!(f, "L{}", index + 1),
            Err(_) => write!(f, "IL_{offset:04x}"),
        })
    }

    fn mark(&self, item: &mut Item, offset: u32) {
        if self.0.binary_search(&offset).is_ok() {
            item.add(format_args!("{}:", self.at(offset)));
        }
    }
}

impl Describer<'_> {
    pub(super) fn add_body(&self, item: &mut Item, body: &MethodBody) -> Result<()> {
        let instructions: Vec<Instruction> = body.instructions().flatten().collect();
        let labels = Labels::of(body, &instructions);
        self.add_header(item, body, &instructions)?;
        for instruction in &instructions {
            labels.mark(item, instruction.offset);
            self.add_instruction(item, instruction, body, &labels);
        }
        let decoded = instructions.last().map_or(0, Instruction::end) as usize;
        if decoded < body.code.len() {
            item.add(format_args!("no instruction: {}", Bytes(&body.code[decoded..])));
        }
        labels.mark(item, body.code.len() as u32);

        for clause in &body.clauses {
            let kind = match clause.kind {
                Handler::Catch(token) => format!("catch {}", self.operand(token)),
                Handler::Filter(start) => format!("filter {}", labels.at(start)),
                Handler::Finally => "finally".to_owned(),
                Handler::Fault => "fault".to_owned(),
            };
            let [protected, handler] = [&clause.protected, &clause.handler]
                .map(|range| format!("{} to {}", labels.at(range.start), labels.at(range.end)));
            item.add(format_args!(".try {protected} {kind} handler {handler}"));
        }
        Ok(())
    }

    fn add_header(
        &self,
        item: &mut Item,
        body: &MethodBody,
        instructions: &[Instruction],
    ) -> Result<()> {
        let locals = match body.locals.and_then(Token::id::<StandAloneSigId>) {
            Some(id) => self.image.signature(self.image.row(id)?.signature)?,
            None => Signature::Locals(Vec::new()),
        };
        let Signature::Locals(locals) = locals else {
            return Err(ilkit_metadata::Error::new(
                "a method's locals have another kind of signature",
            ));
        };
        if self.is_exact() {
            item.add(format_args!(".maxstack {}", body.max_stack));
        }
        let allocates =
            || instructions.iter().any(|found| found.operation() == Operation::AllocateLocal);
        if body.init_locals && (self.is_exact() || !locals.is_empty() || allocates()) {
            item.add(".locals init");
        }
        for (index, local) in locals.iter().enumerate() {
            item.add(format_args!(".locals [{index}] {}", self.type_text(local, 0)?));
        }
        Ok(())
    }

    fn add_instruction(
        &self,
        item: &mut Item,
        instruction: &Instruction,
        body: &MethodBody,
        labels: &Labels,
    ) {
        let mnemonic = instruction.opcode.mnemonic();
        let (mnemonic, operand) = match self.is_exact() {
            true => (mnemonic, instruction.operand()),
            false => long_form(instruction)
                .unwrap_or((mnemonic.trim_end_matches(".s"), instruction.operand())),
        };
        let operand = fmt::from_fn(|f| match operand {
            Operand::None => Ok(()),
            Operand::Integer(value) => write!(f, " {value}"),
            Operand::Argument(number) | Operand::Local(number) => write!(f, " {number}"),
            Operand::Float32(value) if value.is_nan() => write!(f, " NaN {:#x}", value.to_bits()),
            Operand::Float64(value) if value.is_nan() => write!(f, " NaN {:#x}", value.to_bits()),
            Operand::Float32(value) => write!(f, " {value:?}"),
            Operand::Float64(value) => write!(f, " {value:?}"),
            Operand::Target(target) => write!(f, " {}", labels.at(target)),
            Operand::Switch(switch) => {
                switch.targets(body.code).try_for_each(|target| write!(f, " {}", labels.at(target)))
            }
            Operand::Token(token) => write!(f, " {}", self.operand(token)),
        });
        item.add(format_args!("{mnemonic}{operand}"));
    }

    /// Invalid code is compared too, so a token that names nothing stands for itself.
    fn operand(&self, token: Token) -> impl fmt::Display {
        fmt::from_fn(move |f| match token.user_string().map(|id| self.image.user_string(id)) {
            Some(Ok(text)) => write!(f, "{}", Text(text.units())),
            _ => match self.name(token) {
                Ok(name) => f.write_str(name),
                Err(_) => write!(f, "{token}"),
            },
        })
    }
}

/// The general instruction behind one that has its operand in its opcode.
fn long_form(instruction: &Instruction) -> Option<(&'static str, Operand)> {
    Some(match instruction.operation() {
        Operation::Load(Variable::Argument(number)) => ("ldarg", Operand::Argument(number)),
        Operation::Load(Variable::Local(number)) => ("ldloc", Operand::Local(number)),
        Operation::Store(Variable::Local(number)) => ("stloc", Operand::Local(number)),
        Operation::LoadInt32(value) => ("ldc.i4", Operand::Integer(value.into())),
        _ => return None,
    })
}
