//! Calls through `dyn` and function pointers.
//!
//! Such a value is an object that holds the real one. The whole program is at hand, so a call tests
//! for each type that is ever put in one, and then calls directly.

use std::rc::Rc;

use ilkit_diagnostic::Span;

use super::method::MethodWriter;
use super::{Code, Emitter, Job, Method, Source};
use crate::Result;
use crate::il::goals::Goals;
use crate::il::typed::{Body, Callee, Local, Node, Op};
use crate::il::types::{Head, Ty};
use crate::il::unsupported;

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
    /// For a method of a trait whose `Self` is `dyn`.
    pub(super) fn member_dispatcher(&mut self, member: Callee, span: Span) -> Result<Rc<Method>> {
        let (env, mut goals) = (
            self.program.env(member.declaration, member.generics.iter().cloned(), span)?,
            Goals::new(span),
        );
        let (_, output) = self.program.signature(&env, &mut goals)?;
        self.program.solve(&mut goals)?;
        let (parameters, output) =
            (member.parameters.to_vec(), self.program.inference.deep(&output));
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
        let (start, dispatchers) = (self.code.text.len(), self.dispatchers.clone());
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
        self.program
            .locals
            .extend(types.iter().map(|ty| Local { name: "argument".to_owned(), ty: ty.clone() }));
        let arguments: Vec<Node> = (first..)
            .zip(types)
            .map(|(local, ty)| Node::leaf(Op::Local(local), ty.clone(), *span))
            .collect();
        let erased = types
            .first()
            .and_then(Ty::referent)
            .ok_or_else(|| unsupported("a method of `dyn` that takes no `&self`", *span))?;
        let object = arguments[0].clone().then(Op::Dereference, erased.clone());
        let mut tests = Vec::new();
        for (real, _) in self.erasures.clone().into_iter().filter(|(_, into)| into == erased) {
            let mut call = |name, output| -> Result<Node> {
                let generics = vec![Ty::unit(), real.clone(), erased.clone()];
                let callee = self.program.callee(
                    self.program.declarations.standard(name),
                    generics,
                    *span,
                )?;
                Ok(object.clone().then(Op::Call(callee), output))
            };
            let (holds, revealed) =
                (call("holds", Head::Bool.ty())?, call("reveal", real.clone().exclusive())?);
            let passed =
                pass_on(member.as_ref(), revealed.then(Op::Dereference, real), &arguments, output);
            let returned = passed.then(Op::Return, Head::Never.ty());
            let test = holds.choose(returned, Node::unit(*span), Ty::unit());
            tests.push(test.then(Op::Statement(self.program.locals.len()), Ty::unit()));
        }
        let value = Node::leaf(Op::Unmatched, Head::Never.ty(), *span).after(tests);
        let parameters = (first..first + types.len()).collect();
        Ok(Body {
            parameters,
            output: output.clone(),
            value,
            checks_overflow: false,
            is_users: false,
        })
    }
}

/// The call with `real` in place of its first argument.
fn pass_on(member: Option<&Callee>, real: Node, arguments: &[Node], output: &Ty) -> Node {
    let with_first =
        |first: &Ty, all: &[Ty]| [first].into_iter().chain(&all[1..]).cloned().collect();
    let (span, ty) = (real.span, real.ty.clone());
    let (op, receiver) = match member {
        None => (Op::CallClosure, real),
        Some(Callee { declaration, generics, parameters }) => {
            let receiver =
                if parameters[0].is(Head::Ref) { real.borrowed() } else { real.borrowed_mut() };
            let (generics, parameters) =
                (with_first(&ty, generics), with_first(&receiver.ty, parameters));
            (Op::Call(Callee { declaration: *declaration, generics, parameters }), receiver)
        }
    };
    Node::new(
        op,
        [receiver].into_iter().chain(arguments[1..].iter().cloned()).collect(),
        output.clone(),
        span,
    )
}
