//! What each instruction does to the stack of expressions.

use ilkit_metadata::{Accessed, Comparison, Operation, Signedness, Token, Variable};
use ilkit_types::Type;

use super::{Lifter, bools, compare, truth};
use crate::ir::*;
use crate::{Failure, Result};

/// Each `fixed` statement costs a look at the whole method.
const MOST_PINS: usize = 1000;

impl Lifter<'_> {
    pub(super) fn step(&mut self, operation: Operation) -> Result<()> {
        use Operation::*;
        let cx = self.cx;
        // An instruction may change the top in place.
        self.settled = self.settled.min(self.stack.len().saturating_sub(1));
        match operation {
            Nop | Break | Branch(_) => {}
            CheckFinite => self
                .check_finite()
                .ok_or_else(|| Failure::new("`ckfinite` needs the class library"))?,
            Prefix(prefix) => return self.prefix(prefix),

            Load(variable) => self.push(self.variable(variable)),
            LoadAddress(variable) => self.push(self.address_of(self.changed(variable)?)),
            Store(variable) => self.store(variable)?,
            LoadNull => self.push(Expr::null()),
            LoadInt32(value) => self.push(Expr::int(value.into(), Type::INT32)),
            LoadInt64(value) => self.push(Expr::int(value, Type::INT64)),
            LoadFloat32(value) => {
                self.apply(Kind::Float(f64::from(value).to_bits()), Type::FLOAT32, 0)
            }
            LoadFloat64(value) => self.apply(Kind::Float(value.to_bits()), Type::FLOAT64, 0),
            LoadString(token) => self.load_string(token)?,
            LoadToken(token) => {
                self.apply(Kind::Handle(cx.resolve(self.method, token)?), self.pushed_type(), 0)
            }
            Duplicate => self.duplicate(),
            Pop => {
                let value = self.pop();
                self.discard(value);
            }

            Binary(operator) => self.binary(operator),
            Checked(operator, sign) => self.checked(operator, sign),
            Shift(operator) => self.shift(operator),
            Negate => self.unary(Kind::Negate),
            Not => self.unary(Kind::Complement),
            Compare(comparison, sign) => {
                let condition = self.comparison(comparison, sign);
                self.push(bools::zero_or_one(condition));
            }
            Convert(to) => self.convert(to, None),
            ConvertChecked(to, sign) => self.convert(to, Some(sign)),
            ConvertUnsignedToFloat => {
                self.apply(Kind::Convert(Signedness::Unsigned, Overflow::Wraps), Type::FLOAT64, 1)
            }

            BranchIfTrue(_) | BranchIfFalse(_) => {
                let holds = truth(cx, self.pop());
                self.test(if let BranchIfTrue(_) = operation { holds } else { holds.negated() });
            }
            BranchIf(comparison, sign, _) => {
                let condition = self.comparison(comparison, sign);
                self.test(condition);
            }
            Switch(_) => {
                let value = self.pop();
                self.test(value);
            }
            EndFilter => {
                let holds = truth(cx, self.pop());
                self.test(holds);
            }
            Return => self.leave_with(Kind::Return, self.stack.len().min(1)),
            Throw => self.leave_with(Kind::Throw, 1),
            Rethrow => self.leave_with(Kind::Throw, 0),
            EndFinally => self.leave_with(Kind::EndHandler, 0),
            Leave(_) => self.empty_stack(),

            Call(token) => self.call(token, false)?,
            CallVirtual(token) => self.call(token, true)?,
            CallIndirect(token) => self.call_pointer(token)?,
            Jump(token) => {
                self.stack.extend_from_slice(self.arguments);
                self.prefixes.is_tail = true;
                self.call(token, false)?;
                if self.jump.is_none() {
                    self.step(Return)?;
                }
            }
            NewObject(token) => self.new_object(token)?,
            LoadFunction(token) => self.method_pointer(token, false)?,
            LoadVirtualFunction(token) => self.method_pointer(token, true)?,
            ArgumentList => self.apply(Kind::Keyword("__arglist", None), self.pushed_type(), 0),

            LoadIndirect(accessed) => self.load_indirect(accessed)?,
            StoreIndirect(accessed) => self.store_indirect(accessed)?,
            CopyObject(token) => {
                self.load_indirect(Accessed::Named(token))?;
                self.store_indirect(Accessed::Named(token))?;
            }
            InitObject(token) => {
                self.apply(Kind::Default, self.ty(token)?, 0);
                self.store_indirect(Accessed::Named(token))?;
            }
            CopyBlock => self.fill_block(Helper::CopyBlockUnaligned),
            InitBlock => self.fill_block(Helper::InitBlockUnaligned),
            AllocateLocal => {
                self.has_allocated = true;
                self.apply(Kind::StackAlloc(Type::UINT8), cx.pointer_to(Type::UINT8), 1);
                self.spill();
            }
            SizeOf(token) => self.apply(Kind::SizeOf(self.ty(token)?), Type::INT32, 0),

            LoadField(token) | LoadStatic(token) => {
                let field = self.field(token, matches!(operation, LoadField(_)))?;
                self.load_from(field);
            }
            LoadFieldAddress(token) | LoadStaticAddress(token) => {
                let field = self.field(token, matches!(operation, LoadFieldAddress(_)))?;
                self.push(self.address_of(field));
            }
            StoreField(token) | StoreStatic(token) => {
                let value = self.pop();
                let field = self.field(token, matches!(operation, StoreField(_)))?;
                self.store_in(field, value);
            }

            NewArray(token) => self.apply(Kind::NewArray, cx.vector_of(self.ty(token)?), 1),
            LoadLength => self.apply(Kind::Length, Type::INT32, 1),
            LoadElement(accessed) => self.load_element(accessed)?,
            LoadElementAddress(token) => self.load_element_address(token)?,
            StoreElement(accessed) => self.store_element(accessed)?,

            Box(token) => self.box_value(self.ty(token)?),
            Unbox(token) => {
                let ty = self.ty(token)?;
                self.apply(Kind::Helper(Helper::Unbox, Some((ty, ty))), cx.by_ref_to(ty), 1);
            }
            UnboxAny(token) => self.unbox_any(self.ty(token)?),
            Cast(token) => self.cast(self.ty(token)?),
            IsInstance(token) => self.is_instance(self.ty(token)?),
            MakeTypedRef(_) => self.apply(Kind::Keyword("__makeref", None), Type::TYPED_REF, 1),
            TypedRefAddress(token) => {
                let ty = self.ty(token)?;
                let place = Expr::new(Kind::Keyword("__refvalue", Some(ty)), ty, [self.pop()]);
                self.push(self.address_of(place));
            }
            TypedRefType => self.apply(Kind::Keyword("__reftype", None), self.pushed_type(), 1),
        }
        Ok(())
    }

    pub(super) fn ty(&self, token: Token) -> Result<Type> {
        Ok(self.cx.resolve_type(self.method, token)?)
    }

    /// What the instruction this far from the one in hand does.
    pub(super) fn nearby(&self, distance: isize) -> Option<Operation> {
        Some(self.analysis.instructions.get(self.index.checked_add_signed(distance)?)?.operation())
    }

    fn pushed_type(&self) -> Type {
        self.analysis.pushed(self.index).map_or(Type::OBJECT, |pushed| self.type_of(pushed))
    }

    fn variable(&self, variable: Variable) -> Expr {
        match variable {
            Variable::Argument(index) => self.arguments.get(usize::from(index)).cloned(),
            Variable::Local(index) => {
                self.locals.get(usize::from(index)).map(|&it| self.variables.load(it))
            }
        }
        .unwrap_or_else(Expr::null)
    }

    /// A variable that is to be assigned, or to have its address taken.
    fn changed(&self, variable: Variable) -> Result<Expr> {
        self.changeable(self.variable(variable))
    }

    pub(super) fn changeable(&self, place: Expr) -> Result<Expr> {
        let can_change =
            place.as_var().is_some_and(|var| self.variables[var].origin != Origin::This);
        if can_change { Ok(place) } else { Err(Failure::new("C# cannot assign to `this`")) }
    }

    fn store(&mut self, variable: Variable) -> Result<()> {
        let (value, place) = (self.pop(), self.changed(variable)?);
        let is_pinned = place.as_var().is_some_and(|var| self.variables[var].is_pinned);
        if is_pinned && !value.is_zero() {
            self.pins += 1;
            if self.pins > MOST_PINS {
                return Err(Failure::new(format!("it pins more than {MOST_PINS} times")));
            }
        }
        self.emit(Expr::assign(place, value));
        if std::mem::take(&mut self.keeps_stored) {
            self.push(self.variable(variable));
        }
        Ok(())
    }

    fn load_string(&mut self, token: Token) -> Result<()> {
        let id = token.user_string().ok_or_else(|| Failure::new("`ldstr` names no string"))?;
        let text = self.cx.image(self.cx.module).user_string(id)?.units().collect();
        self.apply(Kind::Text(text), Type::STRING, 0);
        Ok(())
    }

    /// A local or a parameter is simply read twice.
    fn duplicate(&mut self) {
        if let (Some(Operation::Store(variable)), Some(top)) = (self.nearby(1), self.stack.last())
            && !self.analysis.is_target(self.index + 1)
            && !top.is_constant()
        {
            let stored = self.variable(variable);
            let is_object = self.cx.is_reference_type(stored.ty) && stored.ty != Type::OBJECT;
            self.keeps_stored = stored.ty == top.ty || is_object;
            if self.keeps_stored {
                return;
            }
        }
        if self.stack.last().is_some_and(|top| top.as_var().is_none() && !self.is_stable(top)) {
            self.spill();
        }
        self.stack.extend(self.stack.last().cloned());
    }

    fn discard(&mut self, value: Expr) {
        // Reading a static field is a way to run the initialiser of its class.
        let is_static = matches!(value.kind, Kind::Field(_)) && value.args.is_empty();
        if is_static || !is_pure(&value, self.variables) {
            self.emit(value);
        }
    }

    fn empty_stack(&mut self) {
        self.pop_many(usize::MAX).into_iter().for_each(|value| self.discard(value));
    }

    fn leave_with(&mut self, kind: Kind, count: usize) {
        let args = self.pop_many(count);
        self.empty_stack();
        self.emit(Expr::effect(kind, args));
    }

    fn test(&mut self, value: Expr) {
        self.emit(Expr::effect(Kind::Test, [value]));
    }

    fn comparison(&mut self, comparison: Comparison, sign: Signedness) -> Expr {
        let (right, left) = (self.pop(), self.pop());
        compare(self.cx, comparison, sign, left, right)
    }
}
