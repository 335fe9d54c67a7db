//! Where variables are kept, and the scopes that they live in.

use ilkit_metadata::Opcode;

use super::captures::THIS;
use super::function::Lowering;
use super::walk::read;
use crate::bound::{Expr, ExprKind, Locals, Variable, VariableKind};
use crate::code::{Access, Local, LocalType, Purpose};
use crate::symbols::{RefKind, Type};

#[derive(Clone, Copy)]
pub(super) enum Storage<'a> {
    Local(Local),
    Argument(u16),
    /// Each use of the variable is one of this expression.
    Alias(&'a Expr<'a>),
    /// Its one use comes next, and finds it on top of the stack.
    Stack,
}

/// The temporaries of one expression or statement, to be freed together.
pub(super) type Temporaries<'a> = smallvec::SmallVec<[&'a Variable<'a>; 4]>;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn local_type(&self, ty: Type<'a>, ref_kind: RefKind) -> LocalType<'a> {
        LocalType { ty, is_ref: ref_kind.is_ref(), is_pinned: false }
    }

    pub(super) fn storage(&self, variable: &'a Variable<'a>) -> Storage<'a> {
        match (self.storage.get(variable), self.closures.captured.get(variable)) {
            (Some(&storage), _) => storage,
            (None, Some(&(_, field))) => Storage::Alias(field),
            (None, None) => panic!("`{}` at {:?} is in no scope", variable.name, variable.span),
        }
    }

    pub(super) fn alias(&mut self, variable: &'a Variable<'a>, meaning: Expr<'a>) {
        self.storage.insert(variable, Storage::Alias(meaning.boxed()));
    }

    /// An expression with `this` and any alias at its top replaced by what they stand for.
    pub(super) fn resolve(&self, expr: &Expr<'a>) -> Expr<'a> {
        match expr.kind {
            ExprKind::This => self.resolve(&read(self.closures.this)),
            ExprKind::Variable(variable) => match self.storage(variable) {
                Storage::Alias(meaning) => self.resolve(meaning),
                _ => *expr,
            },
            _ => *expr,
        }
    }

    /// Whether it is a local or an argument, and no reference.
    pub(super) fn is_slot(&self, expr: &Expr<'a>) -> bool {
        matches!(self.resolve(expr).kind, ExprKind::Variable(variable)
            if !variable.ref_kind.is_ref() && !matches!(self.storage(variable), Storage::Stack))
    }

    /// Accesses the slot itself, which for a reference holds an address.
    pub(super) fn access(&mut self, access: Access, variable: &'a Variable<'a>) {
        match self.storage(variable) {
            Storage::Local(local) => self.code.local(access, local),
            Storage::Argument(index) => self.code.argument(access, index),
            Storage::Stack => {}
            Storage::Alias(_) => unreachable!("aliases are resolved first"),
        }
    }

    pub(super) fn declare(&mut self, variable: &'a Variable<'a>, purpose: Purpose<'a>) {
        let local = self.code.declare(self.local_type(variable.ty(), variable.ref_kind), purpose);
        self.storage.insert(variable, Storage::Local(local));
    }

    pub(super) fn free(&mut self, variables: &[&'a Variable<'a>]) {
        for variable in variables {
            if let Some(Storage::Local(local)) = self.storage.remove(variable) {
                self.code.free(local);
            }
        }
    }

    pub(super) fn temporary(
        &mut self,
        ty: Type<'a>,
        purpose: Purpose<'a>,
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        let variable = self.build.temporary(ty);
        self.declare(variable, purpose);
        owned.push(variable);
        read(variable)
    }

    /// Evaluates a value now, and gives what reads it later.
    pub(super) fn keep(&mut self, value: &Expr<'a>, owned: &mut Temporaries<'a>) -> Expr<'a> {
        match value.kind {
            ExprKind::Constant(_) => *value,
            ExprKind::Ref(variable) => self.build.reference(self.keep_reference(variable, owned)),
            _ => {
                let temporary = self.temporary(value.ty, Purpose::Expression, owned);
                self.assign(&temporary, value, false);
                temporary
            }
        }
    }

    /// Finds a variable now, and gives what stands for it later.
    pub(super) fn keep_reference(
        &mut self,
        variable: &Expr<'a>,
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        let reference = self.build.variable("", VariableKind::Temporary, RefKind::Ref, variable.ty);
        self.declare(reference, Purpose::Expression);
        owned.push(reference);
        self.address(variable);
        self.access(Access::Store, reference);
        read(reference)
    }

    /// Takes the value on the stack into a local that is never kept on the stack.
    pub(super) fn scratch(&mut self, ty: Type<'a>, access: Access) -> Local {
        let local = self.code.declare(self.local_type(ty, RefKind::None), Purpose::Scratch);
        self.code.local(access, local);
        local
    }

    /// A variable that lasts while `body` runs: in an iterator, perhaps across a `yield`.
    pub(super) fn statement_variable(
        &mut self,
        ty: Type<'a>,
        suspends: bool,
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        match suspends {
            true => self.hoist("", ty),
            false => self.temporary(ty, Purpose::Statement, owned),
        }
    }

    pub(super) fn scoped(&mut self, locals: Locals<'a>, inside: impl FnOnce(&mut Self)) {
        let frame = self.enter_frame(locals);
        self.declare_locals(locals);
        inside(self);
        self.free(locals);
        self.free(frame.as_slice());
    }

    pub(super) fn declare_locals(&mut self, locals: &[&'a Variable<'a>]) {
        for &local in locals.iter().filter(|local| !self.closures.captured.contains_key(*local)) {
            if self.closures.hoisted.contains(local) {
                let field = self.hoist(local.name, local.ty());
                self.alias(local, field);
            } else if local.name.is_empty() {
                self.declare(local, Purpose::Statement);
            } else {
                self.declare(local, Purpose::Named(local.name));
            }
        }
    }

    /// Makes the frame of the scope that has these variables, if it has one, and gives its holder.
    pub(super) fn enter_frame(
        &mut self,
        variables: impl IntoIterator<Item = &'a &'a Variable<'a>>,
    ) -> Option<&'a Variable<'a>> {
        let closures = self.closures;
        let (scope, _) =
            variables.into_iter().find_map(|variable| closures.captured.get(variable))?;
        let frame = closures.frames[scope];
        let instance = read(frame.variable);
        self.declare_locals(&[frame.variable]);
        self.code.point(None);
        self.assign(&instance, &self.build.construct(frame.constructor, &[]), false);
        match (frame.link, &mut self.unlinked_frames) {
            (Some((field, THIS)), Some(waiting)) => waiting.push((frame.variable, field)),
            (Some((field, outer)), _) => {
                self.assign(
                    &self.build.field(Some(instance), field),
                    &read(closures.holder(outer)),
                    false,
                );
            }
            (None, _) => {}
        }
        Some(frame.variable)
    }

    /// Gives `this` to the frames that were made before it could be used.
    pub(super) fn link_frames(&mut self) {
        for (frame, field) in self.unlinked_frames.take().unwrap_or_default() {
            if self.storage.contains_key(frame) {
                self.value(&read(frame));
                self.code.argument(Access::Load, 0);
                self.code.field(Opcode::Stfld, field);
            }
        }
    }
}
