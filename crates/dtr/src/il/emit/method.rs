//! One method: its variables, its labels, and what is on its stack.

use std::fmt::{Display, Write};
use std::rc::Rc;

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use super::captures::Capture;
use super::control::Exit;
use super::layout::{Layout, is_void};
use super::slots::{Slot, Slots};
use super::{Code, Emitter, Job};
use crate::Result;
use crate::il::typed::{Body, Callee, LabelId, Local, LocalId, Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::traced::Traced;

/// More than any one operation pushes for itself.
const WORKING_STACK: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Label(usize);

impl Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "L{}", self.0)
    }
}

pub(super) struct MethodWriter<'a, 'b> {
    pub(super) emitter: &'a mut Emitter<'b>,
    pub(super) checks_overflow: bool,
    pub(super) is_users: bool,
    /// Where each captured variable is.
    pub(super) captured: FxHashMap<LocalId, Rc<Node>>,
    pub(super) exits: FxHashMap<LabelId, Exit>,
    /// How many values are waiting on the stack, which a jump out must discard.
    pub(super) held: usize,
    /// What [`Self::mark`] last stored, if that is sure to be there still.
    pub(super) site: Option<u64>,
    most_held: usize,
    pub(super) slots: Slots,
    /// By label.
    is_targeted: Vec<bool>,
    /// Nothing is written while it is false.
    is_reachable: bool,
    /// The user's code that is being written.
    origin: Option<Span>,
    code: Traced,
}

impl<'a, 'b> MethodWriter<'a, 'b> {
    fn new(emitter: &'a mut Emitter<'b>) -> Self {
        Self {
            emitter,
            checks_overflow: false,
            is_users: false,
            captured: FxHashMap::default(),
            exits: FxHashMap::default(),
            held: 0,
            site: None,
            most_held: 0,
            slots: Slots::default(),
            is_targeted: Vec::new(),
            is_reachable: true,
            origin: None,
            code: Traced::default(),
        }
    }

    /// The instructions that call `main` and report its result.
    pub(super) fn start(emitter: &'a mut Emitter<'b>, main: &Callee, span: Span) -> Result<String> {
        let mut writer = Self::new(emitter);
        if writer.call(main, span)? {
            let output = writer.emitter.program.body(main, span)?.output.clone();
            writer.call_member("Termination", "report", vec![output], span)?;
        }
        Ok(writer.code.text)
    }

    pub(super) fn write(emitter: &'a mut Emitter<'b>, job: &Job) -> Result<()> {
        let mut writer = Self::new(emitter);
        match job.code {
            Code::Function(ref body) => writer.body(&job.header, None, body),
            Code::Closure(number) => {
                let closure = writer.emitter.program.closures[number].clone();
                let receiver = writer.bind_captures(number, closure.body.value.span);
                writer.body(&job.header, Some(receiver), &closure.body)
            }
        }
    }

    /// Returns the parameter by which the closure has itself.
    fn bind_captures(&mut self, number: usize, span: Span) -> LocalId {
        let captures = self.emitter.captures(number);
        let program = &mut self.emitter.program;
        let (receiver, ty) = (program.locals.len(), captures.receiver(number));
        program.locals.push(Local { name: "closure".to_owned(), ty: ty.clone() });
        let closure = Node::leaf(Op::Local(receiver), ty, span)
            .then(Op::Dereference, Head::Closure(number).ty());
        for (index, (&(local, capture), (_, ty))) in
            captures.variables.iter().zip(captures.fields(program)).enumerate()
        {
            let field = closure.clone().then(Op::Field { variant: 0, index }, ty);
            let place = if capture == Capture::Moved {
                field
            } else {
                field.then(Op::Dereference, program.locals[local].ty.clone())
            };
            self.captured.insert(local, Rc::new(place));
        }
        receiver
    }

    fn body(&mut self, header: &str, receiver: Option<LocalId>, body: &Body) -> Result<()> {
        (self.checks_overflow, self.is_users) = (body.checks_overflow, body.is_users);
        let span = body.value.span;
        for &local in receiver.iter().chain(&body.parameters) {
            let layout = self.layout_of_local(local, span)?;
            self.slots.add_parameter(local, &layout.il, &self.emitter.program.locals[local].name);
        }
        self.evaluate(&body.value, !is_void(&body.output))?;
        self.end("ret");
        let stack = self.most_held + WORKING_STACK;
        if !self.slots.fit_in_il() || stack > usize::from(u16::MAX) {
            let what = "a function with more than 65,535 variables or arguments";
            return Err(unsupported(what, span).into());
        }
        let (out, Slots { parameters, locals, .. }) = (&mut self.emitter.code, &self.slots);
        let _ = writeln!(out, ".method static {header}({}) {{", parameters.join(", "));
        let _ = writeln!(out, "    .maxstack {stack}");
        if !locals.is_empty() {
            let _ = writeln!(out, "    .locals init (\n        {})", locals.join(",\n        "));
        }
        out.append(&self.code);
        out.push_str("}\n\n");
        Ok(())
    }

    fn layout_of_local(&mut self, local: LocalId, span: Span) -> Result<Rc<Layout>> {
        self.layout(&self.emitter.program.locals[local].ty.clone(), span)
    }

    pub(super) fn slot(&mut self, local: LocalId, span: Span) -> Result<Slot> {
        if let Some(slot) = self.slots.of(local) {
            return Ok(slot);
        }
        let layout = self.layout_of_local(local, span)?;
        Ok(self.slots.take(Some(local), &layout.il, &self.emitter.program.locals[local].name))
    }

    /// Moves the top of the stack to a new temporary.
    pub(super) fn spill(&mut self, ty: &Ty, span: Span) -> Result<Slot> {
        let layout = self.layout(ty, span)?;
        let slot = self.slots.take(None, &layout.il, "temporary");
        self.line(slot.store());
        Ok(slot)
    }

    pub(super) fn layout(&mut self, ty: &Ty, span: Span) -> Result<Rc<Layout>> {
        self.emitter.layout(ty, span)
    }

    /// Runs `work` with `count` more values waiting on the stack.
    pub(super) fn holding<T>(&mut self, count: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.held += count;
        self.most_held = self.most_held.max(self.held);
        let outcome = work(self);
        self.held -= count;
        outcome
    }

    /// Runs `work`, whose instructions come from the code at `span`.
    pub(super) fn within<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, self.is_users.then_some(span));
        let outcome = work(self);
        self.origin = outer;
        outcome
    }

    pub(super) fn line(&mut self, instruction: impl Display) {
        if self.is_reachable {
            if let Some(span) = self.origin {
                self.code.mark(span);
            }
            let _ = writeln!(self.code, "    {instruction}");
        }
    }

    /// Instructions with `;` between them.
    pub(super) fn lines(&mut self, instructions: &str) {
        instructions
            .split(';')
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .for_each(|it| self.line(it));
    }

    /// An instruction that control does not pass.
    pub(super) fn end(&mut self, instruction: &str) {
        self.lines(instruction);
        self.is_reachable = false;
    }

    pub(super) fn label(&mut self) -> Label {
        self.is_targeted.push(false);
        Label(self.is_targeted.len() - 1)
    }

    pub(super) fn jump(&mut self, instruction: &str, label: Label) {
        self.is_targeted[label.0] |= self.is_reachable;
        self.line(format_args!("{instruction} {label}"));
        self.is_reachable &= instruction != "br";
    }

    /// Places a label that only earlier jumps name.
    pub(super) fn place(&mut self, label: Label) {
        if !self.is_targeted[label.0] {
            return;
        }
        if let Some(rest) = self.code.text.strip_suffix(&format!("    br {label}\n")) {
            self.code.truncate(rest.len());
        }
        let _ = writeln!(self.code, "  {label}:");
        (self.is_reachable, self.site) = (true, None);
    }

    /// A label here, for later jumps.
    pub(super) fn head(&mut self) -> Label {
        let label = self.label();
        self.is_targeted[label.0] = self.is_reachable;
        self.place(label);
        label
    }
}

/// A string literal of IL.
pub(super) fn quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        _ if character.is_ascii_control() => format!("\\{:03o}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
