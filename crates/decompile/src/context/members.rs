//! What C# makes of methods, parameters and fields.

use ilkit_metadata::flags::{FieldFlags, ParamFlags};
use ilkit_metadata::{MethodDefId, ParamId};
use ilkit_types::{Field, FieldOrigin, Method, MethodOrigin, ModuleId, Type};

use super::{COMPILER_SERVICES, Context};
use crate::ir::{Expr, Kind, Stmt};

/// How an argument is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Value,
    Ref,
    Out,
    In,
    RefReadonly,
}

impl Context<'_> {
    /// Whether a method has this name, in a type of `System` with that name.
    pub(crate) fn is_method(&self, method: Method, owner: &str, name: &str) -> bool {
        self.is_named(method, name) && self.is_system(self.method(method).owner, owner)
    }

    /// The arguments of a call to such a method.
    pub(crate) fn call_to<'e>(
        &self,
        expr: &'e Expr,
        owner: &str,
        name: &str,
    ) -> Option<&'e [Expr]> {
        let (Kind::Call(target) | Kind::Property(target)) = expr.kind else { return None };
        self.is_method(target.method, owner, name).then_some(&expr.args)
    }

    /// The arguments of a call to a method of any type, or of the read of a property by its getter.
    pub(crate) fn call_named<'e>(&self, expr: &'e Expr, name: &str) -> Option<&'e [Expr]> {
        let (Kind::Call(target) | Kind::Property(target)) = expr.kind else { return None };
        self.is_named(target.method, name).then_some(&expr.args)
    }

    /// The receiver of a call that takes nothing else.
    pub(crate) fn receiver_of<'e>(&self, expr: &'e Expr, name: &str) -> Option<&'e Expr> {
        let [receiver] = self.call_named(expr, name)? else { return None };
        Some(receiver)
    }

    /// `new` of an exception of `System`, or null if there is no class library.
    pub(crate) fn new_exception(&self, name: &'static str, message: Option<&str>) -> Expr {
        let text = |text: &str| Expr::leaf(Kind::Text(text.encode_utf16().collect()), Type::STRING);
        let ty = self.core_type("System", name);
        let arguments = Vec::from_iter(message.map(text));
        let constructor = self.find_method(ty, ".ctor", &[Type::STRING][..arguments.len()]);
        constructor.map_or_else(Expr::null, |it| Expr::new(Kind::New(it), ty, arguments))
    }

    /// The row of a method of the assembly in hand.
    pub(crate) fn own_row(&self, method: Method) -> Option<MethodDefId> {
        match self.method(method).origin {
            MethodOrigin::Defined(module, id) if module == self.module => Some(id),
            _ => None,
        }
    }

    pub(crate) fn is_method_marked(&self, method: Method, name: &str) -> bool {
        matches!(self.method(method).origin, MethodOrigin::Defined(module, id)
            if self.has_attribute(module, id, COMPILER_SERVICES, name))
    }

    pub(crate) fn is_field_marked(&self, field: Field, name: &str) -> bool {
        matches!(self.field(field).origin, FieldOrigin::Defined(module, id)
            if self.has_attribute(module, id, COMPILER_SERVICES, name))
    }

    /// Whether calling a method on a struct cannot change it.
    pub(crate) fn keeps_receiver(&self, receiver: Type, method: Method) -> bool {
        self.number(receiver).is_some()
            || self.is_system(receiver, "Nullable`1") && !self.method(method).is_virtual()
            || self.is_reference_type(receiver)
            || self.is_type_marked(receiver, "IsReadOnlyAttribute")
            || self.is_method_marked(method, "IsReadOnlyAttribute")
    }

    pub(crate) fn parameter_flags(&self, method: Method, index: usize) -> ParamFlags {
        let row = self.parameter_row(method, index + 1);
        row.and_then(|(module, id)| self.image(module).row(id).ok())
            .map_or_else(Default::default, |row| row.flags)
    }

    pub(crate) fn passing(&self, method: Method, index: usize) -> Passing {
        let ty = self.signature(method).parameters.get(index);
        if ty.is_none_or(|&ty| self.referent(ty).is_none()) {
            return Passing::Value;
        }
        let Some((module, id)) = self.parameter_row(method, index + 1) else { return Passing::Ref };
        let is_marked = |name| self.has_attribute(module, id, COMPILER_SERVICES, name);
        match self.parameter_flags(method, index) & (ParamFlags::IN | ParamFlags::OUT) {
            ParamFlags::OUT => Passing::Out,
            _ if is_marked("IsReadOnlyAttribute") => Passing::In,
            _ if is_marked("RequiresLocationAttribute") => Passing::RefReadonly,
            _ => Passing::Ref,
        }
    }

    /// Whether a method's last parameter is `params`.
    pub(crate) fn has_params(&self, method: Method) -> bool {
        let count = self.signature(method).parameters.len();
        self.parameter_row(method, count).filter(|_| count > 0).is_some_and(|(module, id)| {
            self.has_attribute(module, id, "System", "ParamArrayAttribute")
                || self.has_attribute(module, id, COMPILER_SERVICES, "ParamCollectionAttribute")
        })
    }

    /// How the operand at `index` of a call or a `new` is passed. A receiver counts as a value.
    pub(crate) fn passing_in(&self, call: &Expr, index: usize) -> Passing {
        let (method, receivers) = match call.kind {
            Kind::Call(target) | Kind::Property(target) => {
                (target.method, self.signature(target.method).has_this.into())
            }
            Kind::New(method) | Kind::CallLocal(_, method) => (method, 0),
            _ if self.referent(call.args[index].ty).is_some() => return Passing::Ref,
            _ => return Passing::Value,
        };
        index.checked_sub(receivers).map_or(Passing::Value, |index| self.passing(method, index))
    }

    /// The row of a parameter, counting from 1; the result is 0.
    pub(crate) fn parameter_row(
        &self,
        method: Method,
        sequence: usize,
    ) -> Option<(ModuleId, ParamId)> {
        let MethodOrigin::Defined(module, id) = self.method(method).origin else { return None };
        Some((module, self.image(module).param(id, sequence)?))
    }

    /// Whether a method's result is `ref readonly`.
    pub(crate) fn returns_read_only(&self, method: Method) -> bool {
        self.parameter_row(method, 0).is_some_and(|(module, id)| {
            self.has_attribute(module, id, COMPILER_SERVICES, "IsReadOnlyAttribute")
        })
    }

    /// Whether a method may not assign to a field.
    pub(crate) fn is_read_only(&self, within: Method, field: Field) -> bool {
        let info = self.field(field);
        let is_initializer = || match info.is_static() {
            true => self.is_named(within, ".cctor"),
            false => self.is_named(within, ".ctor") || self.is_init_accessor(within),
        };
        info.flags.contains(FieldFlags::INIT_ONLY)
            && !(info.owner == self.method(within).owner && is_initializer())
    }

    /// Whether C# will write an operand of a call as `out`, and as the variable itself.
    pub(crate) fn is_output(&self, call: &Expr, index: usize) -> bool {
        let (method, receivers) = match call.kind {
            Kind::Call(target) => {
                (target.method, usize::from(self.signature(target.method).has_this))
            }
            Kind::New(method) | Kind::CallLocal(_, method) => (method, 0),
            _ => return false,
        };
        let parameter = index
            .checked_sub(receivers)
            .and_then(|index| self.signature(method).parameters.get(index));
        parameter == Some(&call.args[index].ty) && self.passing_in(call, index) == Passing::Out
    }

    /// Whether a statement is `base(..)` or `this(..)`.
    pub(crate) fn is_constructor_call(&self, statement: &Stmt) -> bool {
        let Some(Expr { kind: Kind::Call(target), .. }) = statement.as_expr() else { return false };
        self.is_named(target.method, ".ctor")
    }
}
