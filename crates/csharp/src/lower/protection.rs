//! `try`, and the statements that must clean up after their bodies.

use ilkit_diagnostic::Span;
use ilkit_metadata::Opcode;

use super::function::{Lowering, Target};
use super::statements::header;
use super::variables::{Storage, Temporaries};
use super::walk::read;
use crate::bound::*;
use crate::code::{self, Access, Clause, HandlerKind, LocalType, Purpose};
use crate::symbols::{Known, RefKind, Type};

pub(super) enum Protection {
    /// A region that the runtime knows of, which only `leave` gets out of.
    Region,
    /// A `try` that holds a `yield`. A jump out of it goes to a label, which calls the `finally`
    /// and goes on to the target.
    Suspendable(Vec<(code::Label, Target)>),
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn jump_to(&mut self, target: Target) {
        let mut leaves = false;
        let mut label = target.label;
        for protection in self.protections.iter_mut().skip(target.depth).rev() {
            let Protection::Suspendable(exits) = protection else {
                leaves = true;
                continue;
            };
            let known = exits.iter().find(|(_, other)| other.label == target.label).copied();
            label = known.unwrap_or_else(|| *exits.push_mut((self.code.label(), target))).0;
            break;
        }
        if leaves { self.code.leave(label) } else { self.code.jump(label) }
    }

    /// Code that ends by leaving for `end`. Gives its edges.
    pub(super) fn region(
        &mut self,
        end: code::Label,
        inside: impl FnOnce(&mut Self),
    ) -> (code::Label, code::Label) {
        let start = self.code.edge();
        self.protections.push(Protection::Region);
        inside(self);
        self.protections.pop();
        self.code.point(None);
        self.code.leave(end);
        (start, self.code.edge())
    }

    /// Keeps a label before a `try` outside it, so that a jump from within can leave for it.
    fn step_off_label(&mut self) {
        if self.code.is_at_label() {
            self.code.op(Opcode::Nop);
        }
    }

    pub(super) fn try_finally(
        &mut self,
        suspends: bool,
        body: impl FnOnce(&mut Self),
        finally: impl FnOnce(&mut Self),
    ) {
        if suspends {
            return self.suspendable_try(body, finally);
        }
        self.step_off_label();
        let end = self.code.label();
        let protected = self.region(end, body);
        self.handler(protected, HandlerKind::Finally, finally);
        self.code.mark(end);
    }

    /// A `finally` or `fault` block.
    pub(super) fn handler(
        &mut self,
        protected: (code::Label, code::Label),
        kind: HandlerKind<'a>,
        inside: impl FnOnce(&mut Self),
    ) {
        let start = self.code.edge();
        self.protections.push(Protection::Region);
        self.code.point(None);
        inside(self);
        self.protections.pop();
        self.code.op(Opcode::Endfinally);
        let handler = (start, self.code.edge());
        self.code.add_clause(Clause { protected, kind, handler });
    }

    pub(super) fn try_statement(
        &mut self,
        block: &Block<'a>,
        catches: &[Catch<'a>],
        finally: Option<&Block<'a>>,
    ) {
        let body = |this: &mut Self| match catches {
            [] => this.block(block),
            _ => this.try_catch(block, catches),
        };
        match finally.filter(|finally| self.is_debug() || !finally.statements.is_empty()) {
            Some(finally) => {
                let suspends = block.statements.iter().any(|statement| self.suspends(statement));
                self.try_finally(suspends, body, |this| this.block(finally));
            }
            None => body(self),
        }
    }

    fn try_catch(&mut self, block: &Block<'a>, catches: &[Catch<'a>]) {
        self.step_off_label();
        let end = self.code.label();
        let protected = self.region(end, |this| this.block(block));
        for catch in catches {
            let caught = catch.ty.unwrap_or_else(|| self.ty(Known::Object));
            let mut filtered_start = None;
            let (start, handler_end) =
                self.region(end, |this| filtered_start = this.catch(catch, caught));
            let (kind, handler_start) = match filtered_start {
                Some(handler_start) => (HandlerKind::Filter(start), handler_start),
                None => (HandlerKind::Catch(caught), start),
            };
            self.code.add_clause(Clause { protected, kind, handler: (handler_start, handler_end) });
        }
        self.code.mark(end);
    }

    /// Gives the start of the handler, if a filter comes before it.
    fn catch(&mut self, catch: &Catch<'a>, caught: Type<'a>) -> Option<code::Label> {
        let mut handler = None;
        self.code.set_depth(1);
        self.at(catch.span);
        let verdict = self.code.label();
        if catch.filter.is_some() && catch.ty.is_some() {
            let matched = self.code.label();
            self.code.typed(Opcode::Isinst, caught);
            self.code.op(Opcode::Dup);
            self.code.branch_if(true, matched);
            self.code.op(Opcode::Pop);
            self.code.int32(0);
            self.code.jump(verdict);
            self.code.mark(matched);
        }
        self.with_exception(catch, caught, |this| {
            if let Some(filter) = &catch.filter {
                this.at(filter.span);
                this.value(filter);
                this.code.int32(0);
                this.code.op(Opcode::CgtUn);
                this.code.mark(verdict);
                this.code.op(Opcode::Endfilter);
                handler = Some(this.code.edge());
                this.code.set_depth(1);
                this.code.op(Opcode::Pop);
            }
            this.block(catch.block);
        });
        handler
    }

    /// Enters a `catch`'s scope, and takes the exception off the stack into its variable.
    fn with_exception(
        &mut self,
        catch: &Catch<'a>,
        caught: Type<'a>,
        inside: impl FnOnce(&mut Self),
    ) {
        let Some(variable) = catch.variable else {
            self.code.op(Opcode::Pop);
            return self.scoped(catch.locals, inside);
        };
        if caught.is_param() {
            self.code.typed(Opcode::UnboxAny, caught);
        }
        // The locals are declared as if the stack were empty, as it will be where they are used.
        self.code.set_depth(0);
        let is_captured =
            catch.locals.iter().any(|local| self.closures.captured.contains_key(local));
        let mut owned = Temporaries::new();
        let kept = (is_captured || self.closures.hoisted.contains(variable)).then(|| {
            let kept = self.temporary(caught, Purpose::Scratch, &mut owned);
            self.code.set_depth(1);
            self.access(Access::Store, owned[0]);
            kept
        });
        self.scoped(catch.locals, |this| {
            match kept {
                Some(kept) => this.assign(&read(variable), &kept, false),
                None => {
                    this.code.set_depth(1);
                    this.access(Access::Store, variable);
                }
            }
            inside(this);
        });
        self.free(&owned);
    }

    pub(super) fn using_statement(&mut self, using: &Using<'a>) {
        let suspends = self.suspends(&using.body);
        let mut owned = Temporaries::new();
        let resource = match using.variable {
            Some(variable) => read(variable),
            None => self.statement_variable(using.resource.ty, suspends, &mut owned),
        };
        self.at(using.resource.span);
        self.assign(&resource, &using.resource, false);
        self.try_finally(
            suspends,
            |this| this.statement(&using.body),
            |this| this.dispose(resource, using.disposal),
        );
        self.free(&owned);
    }

    pub(super) fn dispose(&mut self, mut resource: Expr<'a>, disposal: Disposal<'a>) {
        let disposable = self.ty(Known::IDisposable);
        let done = self.code.label();
        let mut owned = Temporaries::new();
        if let Disposal::IfDisposable = disposal {
            let boxed = self.to_object(resource);
            resource = self.temporary(disposable, Purpose::Expression, &mut owned);
            self.assign(
                &resource,
                &self.build.convert(boxed, Conversion::TryCast, disposable),
                false,
            );
        }
        if !resource.ty.is_value_type() || resource.ty.is_nullable() {
            self.branch_on_null(&resource, true, done);
        }
        if resource.ty.is_nullable() {
            resource = self.call_on(resource, "GetValueOrDefault", &[]);
        }
        let method = match disposal {
            Disposal::Pattern(method) => Some(method),
            _ => self.library_method(disposable, "Dispose", &[]),
        };
        if let Some(method) = method {
            self.effect(&self.build.call(Some(resource), method, &[]));
        }
        self.code.point(None);
        self.code.mark(done);
        self.free(&owned);
    }

    pub(super) fn lock_statement(&mut self, span: Span, value: &Expr<'a>, body: &Stmt<'a>) {
        let suspends = self.suspends(body);
        let mut owned = Temporaries::new();
        let build = self.build;
        let value = self.to_object(*value);
        let object = self.statement_variable(value.ty, suspends, &mut owned);
        let is_taken = self.statement_variable(self.ty(Known::Boolean), suspends, &mut owned);
        let monitor = self.symbols.library_type("System.Threading", "Monitor", &[]);
        self.at(header(span, &value));
        self.assign(&object, &value, false);
        self.assign(&is_taken, &build.bool(false), false);
        self.try_finally(
            suspends,
            |this| {
                this.effect(&this.call_static(
                    monitor,
                    "Enter",
                    &[object, build.reference(is_taken)],
                ));
                this.statement(body);
            },
            |this| {
                let done = this.code.label();
                this.branch(&is_taken, false, done);
                this.effect(&this.call_static(monitor, "Exit", &[object]));
                this.code.mark(done);
            },
        );
        self.free(&owned);
    }

    pub(super) fn fixed_statement(&mut self, fixed: &Fixed<'a>) {
        let (build, mut owned) = (self.build, Temporaries::new());
        let (pointer, null) = (read(fixed.pointer), self.code.label());
        let (Pinned::Variable(value) | Pinned::Array(value) | Pinned::Pinnable(value, _)) =
            fixed.pinned;
        self.at(value.span);
        let target = match fixed.pinned {
            Pinned::Variable(Expr { kind: ExprKind::AddressOf(variable), .. }) => *variable,
            Pinned::Variable(variable) => variable,
            Pinned::Array(array) => self.first_element(&array, null, &mut owned),
            Pinned::Pinnable(value, method) => {
                let receiver =
                    if value.ty.is_value_type() { value } else { self.keep(&value, &mut owned) };
                if !value.ty.is_value_type() {
                    self.branch_on_null(&receiver, true, null);
                }
                build.call(Some(receiver), method, &[])
            }
        };
        let pin = build.variable("", VariableKind::Temporary, RefKind::Ref, target.ty);
        let local = self.code.declare(
            LocalType { ty: target.ty, is_ref: true, is_pinned: true },
            Purpose::Statement,
        );
        self.storage.insert(pin, Storage::Local(local));
        self.effect(&build.ref_assign(read(pin), target));
        self.assign(
            &pointer,
            &build.expr(ExprKind::AddressOf(read(pin).boxed()), pointer.ty),
            false,
        );
        if self.code.is_targeted(null) {
            let done = self.code.label();
            self.code.jump(done);
            self.code.mark(null);
            self.assign(&pointer, &build.default(pointer.ty), false);
            self.code.mark(done);
        }
        self.statement(&fixed.body);
        self.code.point(None);
        self.code.int32(0);
        self.code.op(Opcode::ConvU);
        self.access(Access::Store, pin);
        self.free(&[pin]);
        self.free(&owned);
    }

    /// Goes to `none` if the array is null or empty.
    fn first_element(
        &mut self,
        array: &Expr<'a>,
        none: code::Label,
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        let array = self.keep(array, owned);
        self.branch_on_null(&array, true, none);
        self.value(&self.build.expr(ExprKind::Length(array.boxed()), self.ty(Known::Int32)));
        self.code.branch_if(false, none);
        self.element(array, &vec![self.build.int(0); super::arrays::rank_of(array.ty)])
    }
}
