//! Iterators: the class that keeps a method's variables, and whose `MoveNext` runs its body.
//!
//! The state is -2 before `GetEnumerator`, 0 before the first `MoveNext`, -1 while running or done,
//! and positive at a `yield`. Within a `try` that holds a `yield` it is below -2 while running.

use ilkit_diagnostic::Span;
use ilkit_metadata::Opcode;

use super::function::Lowering;
use super::module::{self, Class};
use super::protection::Protection;
use super::variables::{Storage, Temporaries};
use super::walk::read;
use crate::bound::{BinaryOp, Expr, Function, Variable};
use crate::code::{Access, HandlerKind, Label, Purpose};
use crate::symbols::*;

const UNSTARTED: i32 = -2;
const RUNNING: i32 = -1;

pub(super) struct StateMachine<'a> {
    class: &'a TypeDef<'a>,
    instance: Expr<'a>,
    state: Expr<'a>,
    current: Expr<'a>,
    hoisted_count: usize,
    yield_count: usize,
    /// Where each positive state goes on.
    resumptions: Vec<Label>,
    /// The `try` statements that hold a `yield`; one comes after those around it.
    tries: Vec<SuspendableTry<'a>>,
    innermost_try: Option<usize>,
}

#[derive(Clone)]
struct SuspendableTry<'a> {
    parent: Option<usize>,
    finally: &'a MethodDef<'a>,
    /// Its own, and those of the `yield`s and `try` statements within it.
    states: Vec<i32>,
}

/// A parameter or `this`: the field that the body uses, and the one that keeps the first value.
#[derive(Clone, Copy)]
struct Input<'a> {
    argument: u16,
    is_ref: bool,
    working: Field<'a>,
    initial: Field<'a>,
}

fn running_state(innermost_try: Option<usize>) -> i32 {
    innermost_try.map_or(RUNNING, |index| -3 - index as i32)
}

impl<'a> Lowering<'_, 'a> {
    fn machine(&mut self) -> &mut StateMachine<'a> {
        self.state_machine.as_mut().expect("only an iterator yields")
    }

    /// A new field of the state machine.
    pub(super) fn hoist(&mut self, name: &str, ty: Type<'a>) -> Expr<'a> {
        self.check_kept(ty);
        self.machine().hoisted_count += 1;
        let StateMachine { class, instance, hoisted_count, .. } = *self.machine();
        let name = match name {
            "" => self.module.name(format_args!("<>7__wrap{hoisted_count}")),
            _ if name.starts_with("CS$") => self.module.name(format_args!("<>8__{hoisted_count}")),
            _ => self.module.name(format_args!("<{name}>5__{}", hoisted_count + 1)),
        };
        self.build.field(Some(instance), self.module.add_field(module::private(class, name), ty))
    }

    fn check_kept(&self, ty: Type<'a>) {
        if ty.is_ref_struct() {
            self.symbols.error(
                "CS4007",
                self.build.span,
                format!("an iterator cannot keep `{ty}`, which is a `ref struct`"),
            );
        }
    }

    fn set_state(&mut self, state: i32) {
        let field = self.machine().state;
        self.assign(&field, &self.build.int(state), false);
    }

    /// Lowers the iterator's class, and the method that makes an instance of it.
    pub(super) fn iterator(
        &mut self,
        function: &'a Function<'a>,
        receiver: Option<&'a Variable<'a>>,
        element: Type<'a>,
    ) {
        let (build, int) = (self.build, self.ty(Known::Int32));
        let is_enumerable = matches!(
            self.method.signature().result.known(),
            Some(Known::IEnumerable | Known::IEnumerableOf)
        );
        let class = self.iterator_class(element, is_enumerable);
        let this = build.alias(class.ty());
        self.storage.insert(this, Storage::Argument(0));
        let instance = read(this);
        let mut field = |name, ty| {
            build.field(Some(instance), self.module.add_field(module::private(class, name), ty))
        };
        let state = field("<>1__state", int);
        let current = field("<>2__current", element);
        let (resumptions, tries) = (Vec::new(), Vec::new());
        self.state_machine = Some(StateMachine {
            class,
            instance,
            state,
            current,
            hoisted_count: 0,
            yield_count: 0,
            resumptions,
            tries,
            innermost_try: None,
        });

        let thread = self.thread_id().filter(|_| is_enumerable).map(|id| {
            let field = self.module.add_field(module::private(class, "<>l__initialThreadId"), int);
            (build.field(Some(instance), field), id)
        });
        let inputs = self.iterator_inputs(function, receiver, is_enumerable);
        let constructor = self.iterator_constructor(thread);
        self.enumerator_methods(function, element);
        if is_enumerable {
            self.enumerable_methods(element, constructor, &inputs, thread);
        }

        self.code.int32(if is_enumerable { UNSTARTED } else { 0 });
        self.code.call(Opcode::Newobj, constructor);
        for input in inputs {
            self.code.op(Opcode::Dup);
            self.code.argument(Access::Load, input.argument);
            if input.is_ref {
                self.load_indirect(input.initial.def.ty());
            }
            self.code.field(Opcode::Stfld, input.initial);
        }
        self.finish(None);
    }

    fn iterator_class(&mut self, element: Type<'a>, is_enumerable: bool) -> &'a TypeDef<'a> {
        let generic = |known| self.symbols.generic(known, &[element]);
        let mut interfaces = vec![
            generic(Known::IEnumeratorOf),
            self.ty(Known::IEnumerator),
            self.ty(Known::IDisposable),
        ];
        if is_enumerable {
            interfaces.splice(..0, [generic(Known::IEnumerableOf), self.ty(Known::IEnumerable)]);
        }
        let name = self.method.name.replace('.', "-");
        let class = self.module.add_class(Class {
            name: self.module.name(format_args!("<{name}>d__{}", self.closures.ordinal)),
            enclosing: self.method.owner,
            type_params: self.method.type_params(),
            interfaces: self.symbols.slice(&interfaces),
            span: self.build.span,
        });
        self.module.state_machines.insert(self.method, class);
        class
    }

    /// The current thread's id, if the library has threads.
    fn thread_id(&self) -> Option<Expr<'a>> {
        let environment = self.symbols.find_library_type("System", "Environment", 0)?;
        Some(self.build.call(
            None,
            environment.ty().method("get_CurrentManagedThreadId", &[])?,
            &[],
        ))
    }

    fn iterator_inputs(
        &mut self,
        function: &Function<'a>,
        receiver: Option<&'a Variable<'a>>,
        is_enumerable: bool,
    ) -> Vec<Input<'a>> {
        let StateMachine { class, instance, .. } = *self.machine();
        let first = u16::from(!self.method.is_static());
        let receiver =
            receiver.map(|receiver| (receiver, 0, "<>4__this", receiver.ref_kind.is_ref()));
        let params = function
            .params
            .iter()
            .zip(first..)
            .filter(|(param, _)| !super::captures::is_lost_parameter(param))
            .map(|(&param, index)| (param, index, param.name, true));
        let inputs =
            receiver.into_iter().chain(params).map(|(variable, argument, name, may_change)| {
                self.check_kept(variable.ty());
                let working = self.module.add_field(module::public(class, name), variable.ty());
                self.alias(variable, self.build.field(Some(instance), working));
                let initial = match is_enumerable && may_change {
                    true => self.module.add_field(
                        module::public(class, self.module.name(format_args!("<>3__{name}"))),
                        variable.ty(),
                    ),
                    false => working,
                };
                Input { argument, is_ref: variable.ref_kind.is_ref(), working, initial }
            });
        inputs.collect()
    }

    fn iterator_constructor(&mut self, thread: Option<(Expr<'a>, Expr<'a>)>) -> Method<'a> {
        let StateMachine { class, state, .. } = *self.machine();
        let argument = self.build.alias(state.ty);
        self.storage.insert(argument, Storage::Argument(1));
        let outer = std::mem::replace(&mut self.code, self.module.start_constructor());
        for (field, value) in [(state, read(argument))].into_iter().chain(thread) {
            self.assign(&field, &value, false);
        }
        let code = std::mem::replace(&mut self.code, outer);
        let params = self.symbols.collect([Param::new("<>1__state", state.ty)]);
        self.module.add_constructor(module::public(class, CONSTRUCTOR), params, code)
    }

    /// Adds the method that implements an interface's.
    fn implement(&mut self, interface: Type<'a>, name: &str) -> &'a MethodDef<'a> {
        let declared = self.library_method(interface, name, &[]);
        let full_name = match (name, interface.def()) {
            ("MoveNext", _) | (_, None) => self.symbols.text(name),
            (_, Some(def)) => {
                self.module.name(format_args!("{}.{interface}.{name}", def.namespace.full_name))
            }
        };
        let kind =
            if name.starts_with("get_") { MethodKind::Accessor } else { MethodKind::Ordinary };
        let signature = Signature::new(declared.map_or(self.ty(Known::Void), Method::result), &[]);
        let class = self.machine().class;
        let method = self.module.add_method(module::private(class, full_name), kind, signature);
        method.explicitly_overrides.set(self.symbols.collect(declared));
        if kind == MethodKind::Accessor {
            self.module.add_member(MemberDef::Property(self.symbols.alloc(PropertyDef {
                header: module::private(class, self.symbols.text(&full_name.replace(".get_", "."))),
                origin: Origin::Source(self.build.span),
                is_indexer: false,
                getter: Some(method),
                setter: None,
                backing_field: None,
            })));
        }
        method
    }

    fn enumerator_methods(&mut self, function: &'a Function<'a>, element: Type<'a>) {
        let untyped = self.ty(Known::IEnumerator);
        let current = self.machine().current;
        let dispose = self.implement(self.ty(Known::IDisposable), "Dispose");
        let move_next = self.implement(untyped, "MoveNext");
        self.in_method(move_next, |this| this.move_next(function, dispose));
        self.in_method(dispose, |this| {
            this.unwind(None);
            this.set_state(UNSTARTED);
        });

        let typed_current =
            self.implement(self.symbols.generic(Known::IEnumeratorOf, &[element]), "get_Current");
        self.in_method(typed_current, |this| this.value(&current));
        let reset = self.implement(untyped, "Reset");
        self.in_method(reset, |this| {
            let exception = this.symbols.library_type("System", "NotSupportedException", &[]);
            this.throw(Some(&this.construct(exception, &[])));
        });
        let untyped_current = self.implement(untyped, "get_Current");
        self.in_method(untyped_current, |this| this.value(&this.to_object(current)));
    }

    fn move_next(&mut self, function: &'a Function<'a>, dispose: &'a MethodDef<'a>) {
        let yields = self.closures.yields.get(function.method).copied().unwrap_or_default();
        let resumptions = (0..yields.count).map(|_| self.code.label()).collect();
        self.machine().resumptions = resumptions;
        if !yields.is_any_protected {
            return self.run_body(function);
        }
        let end = self.code.label();
        let protected = self.region(end, |this| this.run_body(function));
        let instance = self.machine().instance;
        self.handler(protected, HandlerKind::Fault, |this| {
            this.effect(&this.build.call(Some(instance), dispose.as_declared(), &[]))
        });
        self.code.mark(end);
        self.unreachable();
    }

    fn run_body(&mut self, function: &'a Function<'a>) {
        let start = self.code.label();
        let done = self.code.label();
        let mut owned = Temporaries::new();
        let state = self.machine().state;
        let resumptions = self.machine().resumptions.clone();
        self.code.point(None);
        let key = self.temporary(state.ty, Purpose::Scratch, &mut owned);
        self.assign(&key, &state, false);
        let cases = (0..).zip([start].into_iter().chain(resumptions)).collect();
        self.jump_table(&key, cases, done);
        self.code.mark(done);
        self.return_statement(Some(self.build.bool(false)));
        self.code.mark(start);
        self.set_state(RUNNING);
        self.function_body(function);
        if let Some(braces) = function.body.braces {
            self.at(super::statements::last_character(braces));
        }
        self.return_statement(Some(self.build.bool(false)));
    }

    /// Adds a state to the `try` statements around the current statement.
    fn note_state(&mut self, state: i32) {
        let machine = self.machine();
        let mut next = machine.innermost_try;
        while let Some(around) = next.map(|index| &mut machine.tries[index]) {
            around.states.push(state);
            next = around.parent;
        }
    }

    pub(super) fn yield_return(&mut self, span: Span, value: &Expr<'a>) {
        self.machine().yield_count += 1;
        let StateMachine { current, innermost_try, yield_count, .. } = *self.machine();
        self.note_state(yield_count as i32);
        self.at(span);
        self.assign(&current, value, false);
        self.set_state(yield_count as i32);
        // No `finally` runs, so the way out ignores the `try` statements that hold the `yield`.
        let is_region = |protection: &Protection| matches!(protection, Protection::Region);
        let suspendable = self
            .protections
            .split_off(self.protections.iter().take_while(|it| is_region(it)).count());
        self.return_statement(Some(self.build.bool(true)));
        self.protections.extend(suspendable);
        let resumption = self.machine().resumptions[yield_count - 1];
        self.code.mark(resumption);
        self.code.point(None);
        self.set_state(running_state(innermost_try));
    }

    pub(super) fn yield_break(&mut self, span: Span) {
        self.at(span);
        self.return_statement(Some(self.build.bool(false)));
    }

    /// A `try` that holds a `yield`. Its `finally` is a method, which `Dispose` calls too.
    pub(super) fn suspendable_try(
        &mut self,
        body: impl FnOnce(&mut Self),
        finally: impl FnOnce(&mut Self),
    ) {
        let StateMachine { class, instance, innermost_try: parent, .. } = *self.machine();
        let index = self.machine().tries.len();
        let name = self.module.name(format_args!("<>m__Finally{}", index + 1));
        let signature = Signature::new(self.ty(Known::Void), &[]);
        let method =
            self.module.add_method(module::private(class, name), MethodKind::Ordinary, signature);
        self.machine().tries.push(SuspendableTry { parent, finally: method, states: Vec::new() });
        self.machine().innermost_try = Some(index);
        self.note_state(running_state(Some(index)));
        self.set_state(running_state(Some(index)));
        self.protections.push(Protection::Suspendable(Vec::new()));
        body(self);
        let Some(Protection::Suspendable(exits)) = self.protections.pop() else {
            unreachable!("it was pushed above")
        };
        self.machine().innermost_try = parent;

        let run_finally = self.build.call(Some(instance), method.as_declared(), &[]);
        let end = self.code.label();
        self.code.point(None);
        self.effect(&run_finally);
        for (label, target) in exits {
            self.code.jump(end);
            self.code.mark(label);
            self.effect(&run_finally);
            self.jump_to(target);
        }
        self.code.mark(end);
        self.in_method(method, |this| {
            this.set_state(running_state(parent));
            finally(this);
        });
    }

    /// Runs the `finally` of each `try` directly within `parent` that the state is in.
    fn unwind(&mut self, parent: Option<usize>) {
        let StateMachine { instance, state, .. } = *self.machine();
        let tries =
            self.machine().tries.iter().enumerate().skip(parent.map_or(0, |index| index + 1));
        let within = tries.take_while(|(_, inner)| inner.parent >= parent);
        let inner = within.filter(|(_, inner)| inner.parent == parent);
        let inner: Vec<_> = inner.map(|(index, inner)| (index, inner.clone())).collect();
        if inner.is_empty() {
            return;
        }
        let (end, mut owned) = (self.code.label(), Temporaries::new());
        let key = self.temporary(state.ty, Purpose::Scratch, &mut owned);
        self.assign(&key, &state, false);
        let labels: Vec<Label> = inner.iter().map(|_| self.code.label()).collect();
        let cases = inner.iter().zip(&labels).flat_map(|((_, inner), &label)| {
            inner.states.iter().map(move |&state| (state.into(), label))
        });
        self.jump_table(&key, cases.collect(), end);
        for ((index, inner), label) in inner.into_iter().zip(labels) {
            self.code.mark(label);
            let run_finally = self.build.call(Some(instance), inner.finally.as_declared(), &[]);
            self.try_finally(
                false,
                |this| this.unwind(Some(index)),
                |this| this.effect(&run_finally),
            );
            self.code.jump(end);
        }
        self.code.mark(end);
    }

    fn enumerable_methods(
        &mut self,
        element: Type<'a>,
        constructor: Method<'a>,
        inputs: &[Input<'a>],
        thread: Option<(Expr<'a>, Expr<'a>)>,
    ) {
        let instance = self.machine().instance;
        let typed =
            self.implement(self.symbols.generic(Known::IEnumerableOf, &[element]), "GetEnumerator");
        self.in_method(typed, |this| this.get_enumerator(constructor, inputs, thread));
        let untyped = self.implement(self.ty(Known::IEnumerable), "GetEnumerator");
        self.in_method(untyped, |this| {
            this.value(&this.build.call(Some(instance), typed.as_declared(), &[]))
        });
    }

    /// The first call on the thread that made the instance gets that instance; others get a new one.
    fn get_enumerator(
        &mut self,
        constructor: Method<'a>,
        inputs: &[Input<'a>],
        thread: Option<(Expr<'a>, Expr<'a>)>,
    ) {
        let (build, StateMachine { instance, state, .. }) = (self.build, &*self.machine());
        let (instance, state) = (*instance, *state);
        let (fresh, ready) = (self.code.label(), self.code.label());
        let result = self.temporary(instance.ty, Purpose::Scratch, &mut Temporaries::new());
        for (field, expected) in [(state, build.int(UNSTARTED))].into_iter().chain(thread) {
            self.branch(&build.binary(BinaryOp::Equal, field, expected), false, fresh);
        }
        self.set_state(0);
        self.assign(&result, &instance, false);
        self.code.jump(ready);
        let copy = |this: &mut Self, is_shared: bool| {
            for input in inputs.iter().filter(|input| (input.working == input.initial) == is_shared)
            {
                this.assign(
                    &build.field(Some(result), input.working),
                    &build.field(Some(instance), input.initial),
                    false,
                );
            }
        };
        self.code.mark(fresh);
        self.assign(&result, &build.construct(constructor, &[build.int(0)]), false);
        copy(self, true);
        self.code.mark(ready);
        copy(self, false);
        self.value(&result);
    }
}
