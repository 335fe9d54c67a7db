//! Calls, and making objects and delegates.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::places::is_scalar;
use super::variables::Temporaries;
use super::walk;
use crate::bound::*;
use crate::code::Symbol;
use crate::constant;
use crate::symbols::{CONSTRUCTOR, Known, Method, MethodKind, Type};

pub(super) fn getter_call<'a>(access: &PropertyAccess<'a>) -> Call<'a> {
    let method = access.getter.expect("a property that is read has a getter");
    Call { receiver: access.receiver, method, dispatch: access.dispatch, args: access.args }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn call(&mut self, call: &Call<'a>) {
        if !self.constant_span(call) {
            self.call_with(call, |_| {});
        }
    }

    /// A call of a local function, as one of the method that it became.
    pub(super) fn relocated(&self, call: &Call<'a>) -> Call<'a> {
        let is_local = call.method.def.kind == MethodKind::LocalFunction;
        let Some(home) = is_local.then(|| self.closures.home(call.method.def)).flatten() else {
            return *call;
        };
        let method =
            home.method.with_type_args(&[home.method.type_args, call.method.type_args].concat());
        Call { receiver: home.receiver, method, dispatch: Dispatch::Exact, args: call.args }
    }

    /// Whether evaluating it takes memory from the stack, which nothing may be waiting on.
    pub(super) fn needs_empty_stack(&self, expr: &Expr<'a>) -> bool {
        self.closures.has_stackalloc
            && walk::count(expr, &|expr| matches!(expr.kind, ExprKind::Stackalloc(..))) > 0
    }

    /// `last` pushes any argument that follows the call's own.
    pub(super) fn call_with(&mut self, call: &Call<'a>, last: impl FnOnce(&mut Self)) {
        let (mut call, mut owned) = (self.relocated(call), Temporaries::new());
        if call.args.iter().any(|arg| self.needs_empty_stack(&arg.value)) {
            call.receiver = call.receiver.map(|receiver| self.hold_receiver(&receiver, &mut owned));
        }
        call.args = self.spilled(call.args, &mut owned);
        let (opcode, method, constraint) = self.dispatch(&call);
        let copy = call.receiver.and_then(|receiver| {
            if constraint.is_some() || method.owner.is_value_type() {
                return self.borrow(&receiver, constraint.is_some());
            }
            self.reference_value(&receiver);
            None
        });
        self.arguments(call.args);
        last(self);
        if let Some(constraint) = constraint {
            self.code.typed(Opcode::Constrained, constraint);
        }
        self.code.call(opcode, method);

        let signature = method.def.signature();
        if self.is_debug() && signature.result.is_void() {
            self.code.op(Opcode::Nop);
        }
        if !signature.result_ref_kind.is_ref() && !signature.result.is_ref_struct() {
            copy.into_iter().for_each(|copy| self.code.free(copy));
            self.free(&owned);
        }
        if method.def.name == CONSTRUCTOR {
            self.link_frames();
        }
    }

    /// The instruction, the method that it names, and the type of a `constrained.` before it.
    fn dispatch(&self, call: &Call<'a>) -> (Opcode, Method<'a>, Option<Type<'a>>) {
        let method = call.method;
        let receiver = match (call.dispatch, call.receiver) {
            (Dispatch::Constrained(ty), _) => return (Opcode::Call, method, Some(ty)),
            (Dispatch::Exact, _) | (_, None) => return (Opcode::Call, method, None),
            (Dispatch::Normal, Some(receiver)) => receiver,
        };
        let ty = receiver.ty;
        let is_virtual = method.def.is_virtual() || method.owner.is_interface();
        if method.owner.is_value_type()
            && (!method.def.is_override() || is_scalar(ty) || ty.is_ref_struct())
        {
            (Opcode::Call, method, None)
        } else if (ty.is_param() && !ty.is_reference_type()) || (ty.is_value_type() && is_virtual) {
            (Opcode::Callvirt, method.least_overridden(), Some(ty))
        } else if !is_virtual && (ty.is_value_type() || self.is_never_null(&receiver)) {
            (Opcode::Call, method, None)
        } else {
            (Opcode::Callvirt, method.least_overridden(), None)
        }
    }

    fn is_never_null(&self, receiver: &Expr<'a>) -> bool {
        use ExprKind::*;
        match receiver.kind {
            New(_) | NewArray(_) | Typeof { .. } | Lambda(_) | Delegate(_) => true,
            Constant(value) => value != constant::Constant::Null,
            Convert(value, Conversion::Retype) => self.is_never_null(value),
            Variable(variable)
                if matches!(self.storage(variable), super::variables::Storage::Stack) =>
            {
                true
            }
            _ => self.is_own_instance(receiver),
        }
    }

    pub(super) fn keep_arguments(
        &mut self,
        args: &[Argument<'a>],
        owned: &mut Temporaries<'a>,
    ) -> &'a [Argument<'a>] {
        let kept = args.iter().map(|arg| Argument { value: self.keep(&arg.value, owned), ..*arg });
        let kept: Vec<_> = kept.collect();
        self.symbols.slice(&kept)
    }

    fn spilled(
        &mut self,
        args: &'a [Argument<'a>],
        owned: &mut Temporaries<'a>,
    ) -> &'a [Argument<'a>] {
        match args.iter().any(|arg| self.needs_empty_stack(&arg.value)) {
            true => self.keep_arguments(args, owned),
            false => args,
        }
    }

    /// Evaluates them as they are written, and leaves them in the order of the parameters.
    pub(super) fn arguments(&mut self, args: &[Argument<'a>]) {
        let in_order =
            args.iter().enumerate().take_while(|(position, arg)| arg.param == *position).count();
        args[..in_order].iter().for_each(|arg| self.value(&arg.value));
        if in_order < args.len() {
            let mut owned = Temporaries::new();
            let mut rest = self.keep_arguments(&args[in_order..], &mut owned).to_vec();
            rest.sort_by_key(|arg| arg.param);
            rest.iter().for_each(|arg| self.value(&arg.value));
            self.free(&owned);
        }
    }

    pub(super) fn new_object(&mut self, call: &Call<'a>) {
        let mut owned = Temporaries::new();
        let args = self.spilled(call.args, &mut owned);
        self.arguments(args);
        self.code.call(Opcode::Newobj, call.method);
        self.free(&owned);
    }

    pub(super) fn new_delegate(&mut self, call: &Call<'a>, ty: Type<'a>) {
        let method = call.method;
        match &call.receiver {
            Some(receiver) => self.reference_value(receiver),
            None => self.code.op(Opcode::Ldnull),
        }
        if call.dispatch == Dispatch::Normal && !method.def.is_static() && method.def.is_virtual() {
            self.code.op(Opcode::Dup);
            self.code.token(Opcode::Ldvirtftn, Symbol::Method(method.least_overridden()));
        } else {
            if let Dispatch::Constrained(constraint) = call.dispatch {
                self.code.typed(Opcode::Constrained, constraint);
            }
            self.code.token(Opcode::Ldftn, Symbol::Method(method));
        }
        if let Some(constructor) =
            self.library_method(ty, CONSTRUCTOR, &[self.ty(Known::Object), self.ty(Known::IntPtr)])
        {
            self.code.call(Opcode::Newobj, constructor);
        }
    }
}
