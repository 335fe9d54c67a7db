//! Calls through `dyn` and function pointers.
//!
//! Such a value is an object that holds the real one, and a number for its type. The whole program
//! is at hand, so a call searches the numbers by halves, and then calls directly.

use std::ops::Range;
use std::rc::Rc;

use ilkit_diagnostic::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::method::MethodWriter;
use super::{Code, Emitter, Job, Method, Source};
use crate::Result;
use crate::il::goals::Goals;
use crate::il::typed::{Body, Callee, Local, Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;
use crate::model::BinaryOp;

/// A real type behind a `dyn` or a function pointer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Erasure {
    real: Ty,
    /// The library's function that finds the value in the object.
    revealer: &'static str,
}

/// In the order of their numbers.
pub(super) type Erasures = IndexSet<Erasure, FxBuildHasher>;

/// A method that finds the real type of its first parameter, and passes the call on.
pub(super) struct Dispatcher {
    /// None to call the value itself.
    member: Option<Callee>,
    parameters: Vec<Ty>,
    output: Ty,
    header: String,
    span: Span,
}

impl Emitter<'_> {
    /// `maker` is the library's `erase` or `lend`.
    pub(super) fn erasure_number(&mut self, maker: &Callee, span: Span) -> usize {
        let [_, real, erased] = &maker.generics[..] else { unreachable!("it has two types") };
        let revealer = match &*self.program.declarations[maker.declaration].name {
            "lend" => "reveal_lent",
            _ => {
                self.on_heap.push((real.clone(), span));
                "reveal"
            }
        };
        let erasures = self.erasures.entry(erased.clone()).or_default();
        erasures.insert_full(Erasure { real: real.clone(), revealer }).0
    }

    /// For a method of a trait whose `Self` is `dyn`.
    pub(super) fn member_dispatcher(&mut self, member: Callee, span: Span) -> Result<Rc<Method>> {
        let env = self.program.env(member.declaration, member.generics.iter().cloned(), span)?;
        let mut goals = Goals::new(span);
        let (_, output) = self.program.signature(&env, &mut goals)?;
        self.program.solve(&mut goals)?;
        let parameters = member.parameters.to_vec();
        let output = self.program.inference.deep(&output);
        let name = format!(
            "{}::{}",
            self.program.show(&member.generics[0]),
            self.program.declarations[member.declaration].name
        );
        let dispatcher =
            Dispatcher { member: Some(member.clone()), parameters, output, header: name, span };
        self.add_dispatcher(Source::Function(member), dispatcher)
    }

    pub(super) fn call_dispatcher(&mut self, callable: &Ty, span: Span) -> Result<Rc<Method>> {
        let (parameters, output) =
            self.program.call_signature(callable).expect("the value can be called");
        let parameters = [callable.clone().shared()].into_iter().chain(parameters).collect();
        let dispatcher = Dispatcher {
            member: None,
            parameters,
            output,
            header: self.program.show(callable),
            span,
        };
        self.add_dispatcher(Source::Callable(callable.clone()), dispatcher)
    }

    /// The header of `dispatcher` is as yet only its name.
    fn add_dispatcher(&mut self, source: Source, dispatcher: Dispatcher) -> Result<Rc<Method>> {
        if let Some(known) = self.methods.get(&source) {
            return Ok(known.clone());
        }
        let Dispatcher { header: name, parameters, output, span, .. } = &dispatcher;
        let (header, method) = self.declare(source, name, parameters, output, true, *span)?;
        self.dispatchers.push(Rc::new(Dispatcher { header, ..dispatcher }));
        Ok(method)
    }

    /// Writes every dispatcher for the types known so far. Returns whether those are all there are;
    /// if not, what it wrote is taken back.
    pub(super) fn write_dispatchers(&mut self) -> Result<bool> {
        let start = self.code.text.len();
        let dispatchers = self.dispatchers.clone();
        for dispatcher in &dispatchers {
            let code = Code::Function(Rc::new(self.dispatching_body(dispatcher)?));
            MethodWriter::write(self, &Job { header: dispatcher.header.clone(), code })?;
        }
        let is_complete = self.queue.is_empty() && self.dispatchers.len() == dispatchers.len();
        if !is_complete {
            self.code.truncate(start);
        }
        Ok(is_complete)
    }

    fn dispatching_body(&mut self, dispatcher: &Dispatcher) -> Result<Body> {
        let Dispatcher { member, parameters: types, output, span, .. } = dispatcher;
        let first = self.program.locals.len();
        let mut variable = |name: &str, ty: &Ty| {
            self.program.locals.push(Local { name: name.to_owned(), ty: ty.clone() });
            Node::leaf(Op::Local(self.program.locals.len() - 1), ty.clone(), *span)
        };
        let arguments: Vec<Node> = types.iter().map(|ty| variable("argument", ty)).collect();
        let number = variable("number", &Ty::named("u32"));
        let boxed = Head::Declared(self.program.declarations.standard("Box"));
        let object = match arguments.first().map(|it| (it.clone(), it.ty.arguments())) {
            Some((it, [erased])) if it.ty.referent().is_some() => {
                it.then(Op::Dereference, erased.clone())
            }
            Some((it, [erased])) if it.ty.is(boxed) => it.then(Op::Overloaded, erased.clone()),
            _ => {
                let what = "a method of `dyn` that takes neither `&self` nor a `Box<Self>`";
                return Err(unsupported(what, *span).into());
            }
        };
        let found = self.standard_call(
            "type_number",
            std::slice::from_ref(&object.ty),
            &object,
            &number.ty,
        )?;
        let count = self.erasures.get(&object.ty).map_or(0, Erasures::len);
        let call = Call { member: member.as_ref(), object, number, arguments, output };
        let value = self.search(&call, 0..count)?.after(vec![call.number.clone().assign(found)]);
        Ok(Body {
            parameters: (first..first + types.len()).collect(),
            output: output.clone(),
            value,
            checks_overflow: false,
            is_users: false,
        })
    }

    /// Makes the call for whichever of these numbers the object has.
    fn search(&mut self, call: &Call, numbers: Range<usize>) -> Result<Node> {
        let (span, never) = (call.object.span, Head::Never.ty());
        if numbers.is_empty() {
            return Ok(Node::leaf(Op::Unmatched, never, span));
        }
        if numbers.len() == 1 {
            let erasure = self.erasures[&call.object.ty][numbers.start].clone();
            let passed = self.pass_on(call, erasure)?.then(Op::Return, never.clone());
            return Ok(passed.then(Op::Statement(self.program.locals.len()), never));
        }
        let middle = numbers.start.midpoint(numbers.end);
        let bound = Node::integer(middle as u128, call.number.ty.clone(), span);
        let low = self.search(call, numbers.start..middle)?;
        let high = self.search(call, middle..numbers.end)?;
        Ok(call.number.clone().compare(BinaryOp::Less, bound).choose(low, high, never))
    }

    /// The call with the real value in place of its first argument.
    fn pass_on(&mut self, call: &Call, Erasure { real, revealer }: Erasure) -> Result<Node> {
        let generics = [real.clone(), call.object.ty.clone()];
        let pointer =
            self.standard_call(revealer, &generics, &call.object, &real.clone().exclusive())?;
        let value = pointer.then(Op::Dereference, real.clone());
        let with_first =
            |first: &Ty, all: &[Ty]| [first].into_iter().chain(&all[1..]).cloned().collect();
        let (op, receiver) = match call.member {
            None => (Op::CallClosure, value),
            Some(Callee { declaration, generics, parameters }) => {
                let receiver = self.as_receiver(value, &parameters[0])?;
                let generics = with_first(&real, generics);
                let parameters = with_first(&receiver.ty, parameters);
                (Op::Call(Callee { declaration: *declaration, generics, parameters }), receiver)
            }
        };
        let arguments = [receiver].into_iter().chain(call.arguments[1..].iter().cloned());
        Ok(Node::new(op, arguments.collect(), call.output.clone(), call.object.span))
    }

    /// `value` behind the same kind of pointer as `declared`.
    fn as_receiver(&mut self, value: Node, declared: &Ty) -> Result<Node> {
        match declared.head() {
            Some(Head::Ref) => Ok(value.borrowed()),
            Some(Head::RefMut) => Ok(value.borrowed_mut()),
            _ => {
                let boxed = self.program.standard_type("Box", [value.ty.clone()]);
                self.standard_call("new_box", boxed.arguments(), &value, &boxed)
            }
        }
    }

    /// A call of a function of the library that has one parameter.
    fn standard_call(
        &mut self,
        name: &str,
        types: &[Ty],
        argument: &Node,
        output: &Ty,
    ) -> Result<Node> {
        let generics = [Ty::unit()].into_iter().chain(types.iter().cloned()).collect();
        let function = self.program.declarations.standard(name);
        let callee = self.program.callee(function, generics, argument.span)?;
        Ok(argument.clone().then(Op::Call(callee), output.clone()))
    }
}

/// What a dispatcher has been given.
struct Call<'a> {
    member: Option<&'a Callee>,
    /// What the first argument points to.
    object: Node,
    /// The variable that holds the number of its type.
    number: Node,
    arguments: Vec<Node>,
    output: &'a Ty,
}
