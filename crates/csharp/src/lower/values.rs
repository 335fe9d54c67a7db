//! Expressions, for their values or for their effects alone.

use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::library::needs_box;
use super::variables::{Storage, Temporaries};
use super::walk::{self, read};
use crate::bound::*;
use crate::code::{Access, Purpose, Symbol};
use crate::constant::{Constant, Decimal};
use crate::symbols::{Known, RefKind, Type};

impl<'a> Lowering<'_, 'a> {
    /// Leaves the value on the stack, unless it is `void`.
    pub(super) fn value(&mut self, expr: &Expr<'a>) {
        use ExprKind::*;
        let ty = expr.ty;
        match expr.kind {
            Constant(value) => self.constant(value, ty),
            Default => self.default_value(ty),
            Utf8(bytes) => self.utf8(bytes, ty),
            Variable(_) | This | Field(..) | Element(..) | Dereference(_) => self.load(expr),
            Length(array) => {
                self.value(array);
                self.code.op(Opcode::Ldlen);
                self.code.op(Opcode::ConvI4);
            }
            Property(access) => self.call(&super::calls::getter_call(access)),
            Call(call) if expr.is_variable() => {
                self.call(call);
                self.load_indirect(ty);
            }
            Call(call) => self.call(call),
            New(call) => self.new_object(call),
            NewArray(array) => self.new_array(array, ty),
            Stackalloc(count, elements) => self.stackalloc(count, elements, ty),
            Lambda(function) => self.lambda(function, ty),
            Delegate(call) => self.method_group(call, ty),
            Ref(variable) => self.address(variable),
            AddressOf(variable) => {
                self.address(variable);
                self.code.op(Opcode::ConvU);
            }
            Copy(value) => self.value(value),
            Convert(value, conversion) => self.convert(value, conversion, ty),
            Unary { op: UnaryOp::Not, .. } | Logical(..) | Is(..) => self.truth(expr, true),
            Unary { op, operand, is_checked } => self.unary(op, operand, is_checked),
            Binary { op, .. } if op.is_comparison() => self.truth(expr, true),
            Binary { op, left, right, is_checked } => self.binary(op, left, right, is_checked),
            Concat(..) => self.concatenate(expr),
            Conditional(..) | RefAssign(..) if expr.is_variable() => {
                self.address(expr);
                self.load_indirect(ty);
            }
            Conditional(condition, then, otherwise) => {
                self.choose(condition, [then, otherwise], Self::value)
            }
            Coalesce(left, right) => self.coalesce(left, right),
            ConditionalAccess { .. } => self.conditional_access(expr, true),
            Assign(target, value) => self.assign(target, value, true),
            Update(update) => self.update(update, true),
            Hold { .. } | Sequence(_) => self.within(expr, Self::value),
            Switch(input, arms) => self.switch_expression(input, arms, ty),
            Typeof { of, is_unbound } => self.type_object(of, is_unbound),
            Sizeof(of) => self.size_of(of),
            Throw(exception) => {
                let depth = self.code.depth();
                self.throw(Some(exception));
                self.code.set_depth(depth + u32::from(!ty.is_void()));
            }
            RefAssign(..) | Error => self.code.op(Opcode::Ldnull),
        }
    }

    pub(super) fn effect(&mut self, expr: &Expr<'a>) {
        use ExprKind::*;
        match expr.kind {
            Constant(_) | Default | This | Error => {}
            Variable(_) if self.is_slot(expr) => {}
            Assign(target, value) => self.assign(target, value, false),
            RefAssign(target, variable) => self.ref_assign(target, variable, false),
            Update(update) => self.update(update, false),
            Hold { .. } | Sequence(_) => self.within(expr, Self::effect),
            Copy(value) | Convert(value, Conversion::Retype) | Ref(value) => self.effect(value),
            Conditional(condition, then, otherwise) => {
                self.choose(condition, [then, otherwise], Self::effect)
            }
            ConditionalAccess { .. } => self.conditional_access(expr, false),
            Call(call) if expr.is_variable() => {
                self.call(call);
                self.code.op(Opcode::Pop);
            }
            _ => {
                self.value(expr);
                if !expr.ty.is_void() {
                    self.code.op(Opcode::Pop);
                }
            }
        }
    }

    /// The value as a reference, boxed if need be.
    pub(super) fn reference_value(&mut self, expr: &Expr<'a>) {
        self.value(expr);
        if needs_box(expr.ty) {
            self.code.typed(Opcode::Box, expr.ty);
        }
    }

    /// Does what a `Sequence` or `Hold` does first, and gives its last expression to `last`.
    pub(super) fn within(&mut self, expr: &Expr<'a>, last: impl FnOnce(&mut Self, &Expr<'a>)) {
        let mut owned = Temporaries::new();
        let inner = self.open(expr, &mut owned);
        last(self, &inner);
        self.free(&owned);
    }

    pub(super) fn open(&mut self, expr: &Expr<'a>, owned: &mut Temporaries<'a>) -> Expr<'a> {
        match expr.kind {
            ExprKind::Sequence(sequence) => {
                self.declare_temporaries(sequence.temporaries, expr.ty, owned);
                sequence.effects.iter().for_each(|effect| self.effect(effect));
                sequence.value
            }
            ExprKind::Hold { target, alias, body } => {
                let held = self.hold(target, owned);
                self.alias(alias, held);
                *body
            }
            _ => *expr,
        }
    }

    /// A span that `result` is may refer to a temporary, whose slot must then never be reused.
    pub(super) fn declare_temporaries(
        &mut self,
        temporaries: &[&'a Variable<'a>],
        result: Type<'a>,
        owned: &mut Temporaries<'a>,
    ) {
        temporaries.iter().for_each(|temporary| self.declare(temporary, Purpose::Expression));
        if !result.is_ref_struct() {
            owned.extend_from_slice(temporaries);
        }
    }

    pub(super) fn choose(
        &mut self,
        condition: &Expr<'a>,
        [then, otherwise]: [&Expr<'a>; 2],
        arm: fn(&mut Self, &Expr<'a>),
    ) {
        let (chosen, done) = (self.code.label(), self.code.label());
        let depth = self.code.depth();
        self.branch(condition, true, chosen);
        arm(self, otherwise);
        self.code.jump(done);
        self.code.set_depth(depth);
        self.code.mark(chosen);
        arm(self, then);
        self.code.mark(done);
    }

    fn coalesce(&mut self, left: &Expr<'a>, right: &Expr<'a>) {
        let done = self.code.label();
        self.value(left);
        self.code.op(Opcode::Dup);
        if left.ty.is_param() {
            self.code.typed(Opcode::Box, left.ty);
        }
        self.code.branch_if(true, done);
        self.code.op(Opcode::Pop);
        self.value(right);
        self.code.mark(done);
    }

    fn conditional_access(&mut self, expr: &Expr<'a>, is_used: bool) {
        let ExprKind::ConditionalAccess { receiver, alias, access } = expr.kind else { return };
        let present = self.code.label();
        let done = self.code.label();
        let mut owned = Temporaries::new();
        let is_alias =
            |expr: &Expr<'a>| matches!(expr.kind, ExprKind::Variable(other) if other == alias);
        if !receiver.ty.is_param()
            && is_alias(first_evaluated(access))
            && walk::count(access, &is_alias) == 1
        {
            self.value(receiver);
            self.code.op(Opcode::Dup);
            self.code.branch_if(true, present);
            self.code.op(Opcode::Pop);
            self.storage.insert(alias, Storage::Stack);
        } else {
            // A struct's method must work on the variable itself.
            let kept = match receiver.ty.is_reference_type() {
                true => self.keep(receiver, &mut owned),
                false => self.keep_reference(receiver, &mut owned),
            };
            self.branch_on_null(&kept, false, present);
            self.alias(alias, kept);
        }
        if is_used {
            self.default_value(expr.ty);
        }
        self.code.jump(done);
        self.code.mark(present);
        if is_used {
            self.value(access)
        } else {
            self.effect(access)
        }
        self.code.mark(done);
        self.free(&owned);
    }

    pub(super) fn constant(&mut self, value: Constant<'a>, ty: Type<'a>) {
        match value {
            Constant::Null if ty.is_pointer() || needs_box(ty) => self.default_value(ty),
            Constant::Null => self.code.op(Opcode::Ldnull),
            Constant::Bool(value) => self.code.int32(value.into()),
            Constant::F32(value) => self.code.float32(value),
            Constant::F64(value) => self.code.float64(value),
            Constant::Decimal(value) => self.decimal(value),
            Constant::String(text) => self.code.token(Opcode::Ldstr, Symbol::String(text)),
            Constant::I64(value) => self.code.int64(value),
            Constant::U64(value) => self.code.int64(value as i64),
            _ => {
                let integer = value.integer().unwrap_or_default();
                self.code.int32(integer as i32);
                if ty.is_pointer() || matches!(ty.known(), Some(Known::IntPtr | Known::UIntPtr)) {
                    self.code.op(if integer > i32::MAX.into() {
                        Opcode::ConvU
                    } else {
                        Opcode::ConvI
                    });
                }
            }
        }
    }

    fn decimal(&mut self, value: Decimal) {
        let build = self.build;
        let magnitude = value.mantissa().unsigned_abs();
        let args = match i32::try_from(value.mantissa()) {
            Ok(whole) if value.scale() == 0 => vec![build.int(whole)],
            _ => {
                let scale = build.constant(Constant::U8(value.scale() as u8), self.ty(Known::Byte));
                let words = [0, 32, 64].map(|shift| build.int((magnitude >> shift) as i32));
                [&words[..], &[build.bool(value.is_sign_negative()), scale]].concat()
            }
        };
        self.value(&self.construct(self.ty(Known::Decimal), &args));
    }

    pub(super) fn default_value(&mut self, ty: Type<'a>) {
        match self.build.default(ty).constant() {
            _ if ty.is_void() => {}
            Some(zero) if !ty.is(Known::Decimal) => self.constant(zero, ty),
            _ if ty.is_pointer() => {
                self.code.int32(0);
                self.code.op(Opcode::ConvU);
            }
            _ => {
                let local = self.code.declare(self.local_type(ty, RefKind::None), Purpose::Scratch);
                self.code.local(Access::Address, local);
                self.code.typed(Opcode::Initobj, ty);
                self.code.local(Access::Load, local);
                self.code.free(local);
            }
        }
    }

    pub(super) fn size_of(&mut self, ty: Type<'a>) {
        match ty.underlying().known().and_then(Known::size) {
            Some(size) => self.code.int32(size as i32),
            None => self.code.typed(Opcode::Sizeof, ty),
        }
    }

    fn type_object(&mut self, of: Type<'a>, is_unbound: bool) {
        let symbol = of.def().filter(|_| is_unbound).map_or(Symbol::Type(of), Symbol::Definition);
        self.code.token(Opcode::Ldtoken, symbol);
        let handle = self.on_stack(self.ty(Known::RuntimeTypeHandle));
        self.value(&self.call_static(self.ty(Known::Type), "GetTypeFromHandle", &[handle]));
    }

    fn convert(&mut self, value: &Expr<'a>, conversion: Conversion, to: Type<'a>) {
        match conversion {
            Conversion::Retype => self.value(value),
            Conversion::Numeric { is_checked } => {
                self.value(value);
                self.convert_number(value.ty, to, is_checked);
            }
            Conversion::Box => {
                self.reference_value(value);
                if to.is_param() {
                    self.code.typed(Opcode::UnboxAny, to);
                }
            }
            Conversion::Unbox | Conversion::Cast => {
                self.reference_value(value);
                self.code
                    .typed(if needs_box(to) { Opcode::UnboxAny } else { Opcode::Castclass }, to);
            }
            Conversion::TryCast => {
                self.reference_value(value);
                self.code.typed(Opcode::Isinst, to);
                if needs_box(to) {
                    self.code.typed(Opcode::UnboxAny, to);
                }
            }
        }
    }

    /// Makes the delegate of a lambda, or takes it from where it is kept.
    fn lambda(&mut self, function: &Function<'a>, ty: Type<'a>) {
        let home = self.closures.home(function.method).expect("every lambda has a method");
        let call = Call {
            receiver: home.receiver,
            method: home.method,
            dispatch: Dispatch::Exact,
            args: &[],
        };
        self.cached_delegate(home.cache, &call, ty);
    }

    fn method_group(&mut self, call: &Call<'a>, ty: Type<'a>) {
        let call = self.relocated(call);
        let (method, owner) = (call.method, self.closures.this.ty());
        let is_closed =
            [ty, method.owner].iter().chain(method.type_args).all(|ty| !ty.mentions_params());
        let cache = owner
            .def()
            .filter(|_| call.receiver.is_none() && is_closed)
            .map(|owner| self.build.field(None, self.module.delegate_cache(owner, method, ty)));
        self.cached_delegate(cache, &call, ty);
    }

    fn cached_delegate(&mut self, cache: Option<Expr<'a>>, call: &Call<'a>, ty: Type<'a>) {
        let Some(cache) = cache else { return self.new_delegate(call, ty) };
        let (done, fresh) = (self.code.label(), self.build.temporary(ty));
        self.value(&cache);
        self.code.op(Opcode::Dup);
        self.code.branch_if(true, done);
        self.code.op(Opcode::Pop);
        if let ExprKind::Field(Some(frame), _) = cache.kind {
            self.value(frame);
        }
        self.new_delegate(call, ty);
        let ExprKind::Field(frame, field) = cache.kind else { unreachable!("a cache is a field") };
        if frame.is_some() {
            self.declare(fresh, Purpose::Scratch);
            self.access(Access::Tee, fresh);
            self.code.field(Opcode::Stfld, field);
            self.value(&read(fresh));
            self.free(&[fresh]);
        } else {
            self.code.op(Opcode::Dup);
            self.code.field(Opcode::Stsfld, field);
        }
        self.code.mark(done);
    }
}

/// The operand whose value is pushed before anything else is done.
fn first_evaluated<'e, 'a>(expr: &'e Expr<'a>) -> &'e Expr<'a> {
    match expr.kind {
        ExprKind::Call(Call { receiver: Some(first), args, .. })
        | ExprKind::Property(PropertyAccess { receiver: Some(first), args, .. })
            if args.iter().all(|arg| !matches!(arg.value.kind, ExprKind::Stackalloc(..))) =>
        {
            first_evaluated(first)
        }
        ExprKind::New(Call { args: [only], .. }) => first_evaluated(&only.value),
        ExprKind::Field(Some(first), _)
        | ExprKind::Length(first)
        | ExprKind::Element(first, _)
        | ExprKind::ConditionalAccess { receiver: first, .. } => first_evaluated(first),
        _ => expr,
    }
}
