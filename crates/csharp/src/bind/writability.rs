//! What may be assigned, or passed by reference.

use super::Binder;
use super::operand::OperandKind;
use crate::bound::{Expr, ExprKind, PropertyAccess, VariableKind};
use crate::symbols::{Field, FieldDef, Method, MethodKind, Modifiers, Type};
use crate::syntax::tree;

/// What is done to a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Write {
    /// It is only referred to, as by `in`.
    None,
    /// A reference that can be written through is taken.
    ByReference,
    Assign,
    /// As `Assign`, in an object initialiser.
    Initialize,
}

/// Why a variable may not be written.
enum ReadOnly<'a> {
    Local(&'a str, VariableKind),
    Reference,
    This,
    Field(Field<'a>),
}

impl<'a> Binder<'a> {
    /// Binds something to write to or refer to. It need not be readable.
    pub(super) fn variable(&mut self, syntax: &'a tree::Expr<'a>, write: Write) -> Expr<'a> {
        let meaning = self.meaning(syntax, false);
        let operand = self.unread(meaning, syntax.span);
        match operand.kind {
            OperandKind::Value(value) => self.writable(value, write),
            OperandKind::Group(group) => self.fail(
                "CS1656",
                syntax.span,
                format!("`{}` is a method, not a variable", group.name.text),
            ),
            _ => self.not_a_variable(self.at(syntax.span).error(), write),
        }
    }

    pub(super) fn writable(&self, target: Expr<'a>, write: Write) -> Expr<'a> {
        let span = target.span;
        match target.kind {
            _ if target.is_error() => return target,
            ExprKind::Property(access) if matches!(write, Write::Assign | Write::Initialize) => {
                return self.settable(target, access, write);
            }
            ExprKind::Sequence(sequence)
                if matches!(sequence.value.kind, ExprKind::Property(_)) =>
            {
                let value = self.writable(sequence.value, write);
                return if value.is_error() { value } else { target };
            }
            _ if !target.is_variable() => return self.not_a_variable(target, write),
            _ if write == Write::None => return target,
            _ => {}
        }
        let by_reference = write == Write::ByReference;
        let (code, message) = match self.read_only(&target) {
            None => return target,
            Some(ReadOnly::Local(name, kind)) => {
                let keyword = format!("{kind:?}").to_lowercase();
                (
                    if by_reference { "CS1657" } else { "CS1656" },
                    format!("cannot change `{name}`, which is a `{keyword}` variable"),
                )
            }
            Some(ReadOnly::Reference) => {
                ("CS8331", "cannot write through a read-only reference".to_owned())
            }
            Some(ReadOnly::This) => {
                ("CS1604", "cannot change `this`, which is read-only here".to_owned())
            }
            Some(ReadOnly::Field(field)) => {
                let code = if field.def.is_static() {
                    "CS0198"
                } else if by_reference {
                    "CS0192"
                } else {
                    "CS0191"
                };
                (code, format!("`{field}` is `readonly`, so only a constructor can change it"))
            }
        };
        self.fail(code, span, message)
    }

    fn not_a_variable(&self, target: Expr<'a>, write: Write) -> Expr<'a> {
        let (code, message) = match (target.kind, write) {
            (ExprKind::Field(Some(holder), _), Write::Assign) => {
                return self.changes_a_copy(holder);
            }
            (ExprKind::Length(_), Write::Assign) => {
                ("CS0200", "an array's length cannot be changed")
            }
            (ExprKind::Constant(_), Write::Assign) => ("CS0131", "cannot assign to a constant"),
            (_, Write::Assign | Write::Initialize) => {
                ("CS0131", "only a variable, property or indexer can be assigned")
            }
            (ExprKind::Property(_), _) => {
                ("CS0206", "a property or indexer is not a variable, so it cannot be referred to")
            }
            _ => ("CS1510", "only a variable can be referred to"),
        };
        self.fail(code, target.span, message)
    }

    fn changes_a_copy(&self, copy: &Expr<'a>) -> Expr<'a> {
        self.fail(
            "CS1612",
            copy.span,
            format!("this is a copy of a `{}`, so a change to it would be lost", copy.ty),
        )
    }

    fn settable(&self, target: Expr<'a>, access: &PropertyAccess<'a>, write: Write) -> Expr<'a> {
        let (property, span) = (access.property, target.span);
        let Some(setter) = access.setter else {
            return match property
                .def
                .backing_field
                .filter(|field| self.initializes(field, access.receiver.as_ref()))
            {
                Some(def) => {
                    self.at(span).field(access.receiver, Field { def, owner: property.owner })
                }
                None if property.setter().is_some() => self.fail(
                    "CS0272",
                    span,
                    format!("the setter of `{property}` is not accessible here"),
                ),
                None => self.fail(
                    "CS0200",
                    span,
                    format!("cannot assign to `{property}`, which has no setter"),
                ),
            };
        };
        let is_on_this =
            access.receiver.is_some_and(|instance| matches!(instance.kind, ExprKind::This));
        if setter.def.signature().is_init
            && write != Write::Initialize
            && !(is_on_this && self.is_constructing())
        {
            let message = format!(
                "`{property}` is `init`, so only an initialiser or a constructor can set it"
            );
            return self.fail("CS8852", span, message);
        }
        let may_change = |instance: &Expr| instance.ty.is_value_type() && !setter.def.is_readonly();
        match access.receiver.filter(may_change) {
            Some(instance) if !instance.is_variable() => self.changes_a_copy(&instance),
            Some(instance) if self.writable(instance, Write::Assign).is_error() => {
                self.at(span).error()
            }
            _ => target,
        }
    }

    /// Whether this is the very body of a constructor or an `init` accessor.
    fn is_constructing(&self) -> bool {
        let constructs = self
            .method
            .is_some_and(|def| def.kind == MethodKind::Constructor || def.signature().is_init);
        constructs && !self.in_nested_function()
    }

    /// Whether this is a place that may write a `readonly` field.
    fn initializes(&self, field: &FieldDef<'a>, instance: Option<&Expr<'a>>) -> bool {
        self.is_constructing()
            && self
                .method
                .is_some_and(|def| def.owner == field.owner && def.is_static() == field.is_static())
            && instance.is_none_or(|instance| matches!(instance.kind, ExprKind::This))
    }

    fn read_only(&self, variable: &Expr<'a>) -> Option<ReadOnly<'a>> {
        match variable.kind {
            ExprKind::Variable(local) if local.ref_kind.is_ref() => {
                local.ref_kind.is_readonly().then_some(ReadOnly::Reference)
            }
            ExprKind::Variable(local) => {
                let is_fixed = matches!(
                    local.kind,
                    VariableKind::Foreach | VariableKind::Using | VariableKind::Fixed
                );
                is_fixed.then_some(ReadOnly::Local(local.name, local.kind))
            }
            ExprKind::This => self.method.filter(|def| def.is_readonly()).map(|_| ReadOnly::This),
            ExprKind::Field(_, field) if field.def.ref_kind().is_ref() => {
                field.def.ref_kind().is_readonly().then_some(ReadOnly::Reference)
            }
            ExprKind::Field(instance, field)
                if field.def.has(Modifiers::READONLY) && !self.initializes(field.def, instance) =>
            {
                Some(ReadOnly::Field(field))
            }
            ExprKind::Field(Some(holder), _) if holder.ty.is_value_type() => self.read_only(holder),
            ExprKind::Call(call) => call
                .method
                .def
                .signature()
                .result_ref_kind
                .is_readonly()
                .then_some(ReadOnly::Reference),
            ExprKind::Conditional(_, then, otherwise) => {
                self.read_only(then).or_else(|| self.read_only(otherwise))
            }
            ExprKind::Ref(inner) | ExprKind::RefAssign(inner, _) => self.read_only(inner),
            ExprKind::Sequence(sequence) => self.read_only(&sequence.value),
            _ => None,
        }
    }

    /// Whether a method may work on this very variable, and not on a copy.
    pub(super) fn may_mutate(&self, variable: &Expr<'a>) -> bool {
        variable.is_variable()
            && matches!(self.read_only(variable), None | Some(ReadOnly::Local(..)))
    }

    /// The receiver for a call: a copy, if the method could change a read-only struct.
    pub(super) fn protect(&self, instance: Expr<'a>, method: Method<'a>) -> Expr<'a> {
        let is_immutable = |ty: Type<'a>| {
            ty.is_enum() || ty.def().is_some_and(|def| def.modifiers.contains(Modifiers::READONLY))
        };
        let is_safe = instance.ty.is_reference_type()
            || !instance.is_variable()
            || is_immutable(instance.ty)
            || self.may_mutate(&instance)
            || method.def.is_readonly();
        if is_safe { instance } else { Expr { kind: ExprKind::Copy(instance.boxed()), ..instance } }
    }

    /// A reference has exactly the type of its variable.
    pub(super) fn same_variable_type(&self, variable: Expr<'a>, ty: Type<'a>) -> Expr<'a> {
        if variable.ty == ty || variable.is_error() || ty.is_error() {
            return variable;
        }
        self.fail(
            "CS8173",
            variable.span,
            format!("expected a variable of type `{ty}`, found one of type `{}`", variable.ty),
        )
    }
}
