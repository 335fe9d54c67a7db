//! Calls, delegates and lambdas.

use ilkit_metadata::flags::SemanticsFlags;
use ilkit_types::Type;

use super::{Printer, member_name, method_name};
use crate::context::{COMPILER_SERVICES, Passing};
use crate::ir::*;

use crate::operators::{self, Form, Precedence, Precedence::*, Symbol};

impl Printer<'_> {
    pub(super) fn invocation(&mut self, expr: &Expr) -> Precedence {
        let args = &expr.args[..];
        if let Kind::Call(Target { is_tail: true, .. })
        | Kind::Property(Target { is_tail: true, .. })
        | Kind::CallPointer { is_tail: true } = expr.kind
        {
            self.put("/* a tail call in the IL */ ");
        }
        match &expr.kind {
            &Kind::Call(target) => return self.call(expr, target),
            &Kind::Property(target) => self.property(expr, target),
            &Kind::CallLocal(function, _) => self.variable(function).arguments(expr, 0),
            Kind::CallPointer { .. } => {
                self.expr(&args[0], Primary).put("(").values(&args[1..]).put(")")
            }
            &Kind::Helper(helper, types) => self.helper(helper, types, args),
            &Kind::New(method) => return self.new_object(expr, method),
            Kind::Initialize => {
                self.put("new ").ty(expr.ty);
                if !args[0].args.is_empty() {
                    self.arguments(&args[0], 0);
                }
                self.entries(&args[1..])
            }
            Kind::With => {
                self.expr(&args[0], Unary).put(" with").entries(&args[1..]);
                return Switch;
            }
            &Kind::MethodPointer(target) => {
                self.put("&").method(target, None);
                return Unary;
            }
            &Kind::Delegate(target) => {
                self.put("new ").ty(expr.ty).put("(").method_group(target, args).put(")")
            }
            Kind::Lambda(function) => {
                self.lambda(function);
                return Assignment;
            }
            _ => self,
        };
        Primary
    }

    /// What a delegate is made of.
    pub(super) fn method_group(&mut self, target: Target, object: &[Expr]) -> &mut Self {
        let is_function = |&var: &Var| self.code.variables[var].origin == Origin::Function;
        match object.first().and_then(Expr::as_var).filter(is_function) {
            Some(function) => self.variable(function),
            None => {
                let is_extension = !object.is_empty() && !self.cx.signature(target.method).has_this;
                self.method(Target { is_extension, ..target }, object.first())
            }
        }
    }

    /// `a[i..^j]`, from the call that Roslyn makes of it.
    fn slice(&mut self, call: &Expr) -> Option<()> {
        let cx = self.cx;
        let [array, range] = cx.call_to(call, "RuntimeHelpers", "GetSubArray")? else {
            return None;
        };
        let (from, to) = match (&range.kind, &range.args[..]) {
            (Kind::New(_), [from, to]) => (Some(from), Some(to)),
            (_, [from]) if cx.call_to(range, "Range", "StartAt").is_some() => (Some(from), None),
            (_, [to]) if cx.call_to(range, "Range", "EndAt").is_some() => (None, Some(to)),
            _ => return None,
        };
        let bound = |printer: &mut Self, index: &Expr| match (&index.kind, &index.args[..]) {
            (Kind::New(_), [value, is_from_end])
                if is_from_end.as_int().is_some() && value.ty == Type::INT32 =>
            {
                _ = printer.put_if(!is_from_end.is_zero(), "^").expr(value, Unary)
            }
            _ => _ = printer.expr(index, Unary),
        };
        self.receiver(Some(array).filter(|array| array.ty == call.ty)?).put("[");
        from.into_iter().for_each(|from| bound(self, from));
        self.put("..");
        to.into_iter().for_each(|to| bound(self, to));
        self.put("]");
        Some(())
    }

    fn call(&mut self, call: &Expr, target: Target) -> Precedence {
        if self.slice(call).is_some() {
            return Primary;
        }
        let (cx, args) = (self.cx, &call.args[..]);
        if let Some(symbol) = operators::of(cx, target.method) {
            return self.operator(symbol, call);
        }
        let has_receiver = cx.signature(target.method).has_this || target.is_extension;
        let receiver = args.first().filter(|_| has_receiver);
        if let (Some(event), Some(handler)) = (cx.accessor(target.method), args.last()) {
            let name = member_name(cx, cx.method(target.method).owner, cx.accessed_name(event));
            self.member(owner_of(self, target), receiver, &name);
            self.put(if event.role == SemanticsFlags::ADD_ON { " += " } else { " -= " });
            match handler.kind {
                Kind::Delegate(group)
                    if cx.signature(target.method).parameters[..] == [handler.ty] =>
                {
                    self.method_group(group, &handler.args)
                }
                _ => self.expr(handler, Assignment),
            };
            return Assignment;
        }
        self.note_conditions(target.method);
        self.is_unsafe |=
            cx.signature(target.method).parameters.iter().any(|&ty| cx.is_pointer(ty));
        match receiver {
            // After `?.` a delegate has to be called by `Invoke`.
            Some(delegate)
                if cx.is_delegate(delegate.ty)
                    && cx.is_named(target.method, "Invoke")
                    && delegate.kind != Kind::Subject =>
            {
                self.expr(delegate, Primary)
            }
            _ => self.method(target, receiver),
        };
        self.arguments(call, has_receiver.into());
        Primary
    }

    /// The name of a method, with all that stands before it and any type arguments.
    fn method(&mut self, target: Target, receiver: Option<&Expr>) -> &mut Self {
        let cx = self.cx;
        let info = cx.method(target.method);
        let name = method_name(cx, target.method);
        self.mention(target.method);
        match receiver {
            Some(receiver) if target.is_extension => {
                self.import(cx.name_of(info.owner).0);
                self.receiver(receiver).put(".").put(&name)
            }
            _ => self.member(owner_of(self, target), receiver, &name),
        };
        self.type_arguments(if target.is_inferred { &[] } else { &info.arguments })
    }

    fn property(&mut self, access: &Expr, target: Target) -> &mut Self {
        let cx = self.cx;
        let Some(accessor) = cx.accessor(target.method) else { return self };
        let receiver = access.args.first().filter(|_| cx.signature(target.method).has_this);
        match receiver {
            Some(receiver) if accessor.is_indexer => {
                self.receiver(receiver).put("[").argument_list(access, 1).put("]")
            }
            _ => self.member(
                owner_of(self, target),
                receiver,
                &member_name(cx, cx.method(target.method).owner, cx.accessed_name(accessor)),
            ),
        }
    }

    fn operator(&mut self, symbol: Symbol, call: &Expr) -> Precedence {
        let operand = &call.args[0];
        match symbol.form {
            Form::Binary(precedence) => self.infix((symbol.text, precedence), &call.args),
            Form::Unary => self.prefix(symbol.text, operand),
            Form::Conversion => self.cast(call.ty, operand),
            // These two can only be applied to a variable, or by a condition.
            Form::Step => {
                self.put(symbol.text).put("(new[] { ").expr(operand, Assignment).put(" })[0]");
                Unary
            }
            Form::Truth if symbol.text == "true" => {
                self.expr(operand, Or).put(" ? true : false");
                Conditional
            }
            Form::Truth => {
                self.qualifier(operand.ty).put("op_False(").expr(operand, Assignment).put(")");
                Primary
            }
        }
    }

    pub(crate) fn arguments(&mut self, call: &Expr, first: usize) -> &mut Self {
        self.put("(").argument_list(call, first).put(")")
    }

    fn argument_list(&mut self, call: &Expr, first: usize) -> &mut Self {
        self.commas(first..call.args.len(), |printer, index| {
            let argument = &call.args[index];
            let is_address = printer.cx.referent(call.args[index].ty).is_some()
                && call.args[index].kind != Kind::Interpolated;
            let word = match is_address.then(|| printer.cx.passing_in(call, index)) {
                None | Some(Passing::Value) => "",
                Some(Passing::Ref) => "ref ",
                Some(Passing::Out) => "out ",
                Some(Passing::In | Passing::RefReadonly) => "in ",
            };
            // `a < b, c > d` would be read as type arguments.
            let is_comparison =
                matches!(argument.kind, Kind::Compare(ilkit_metadata::Comparison::Less, _))
                    && index + 1 < call.args.len();
            let is_doubtful = is_comparison
                && call.args[index + 1]
                    .any(|it| matches!(it.kind, Kind::Compare(..) | Kind::Binary(_)));
            printer
                .put(word)
                .expr(argument, if is_address || is_doubtful { Unary } else { Assignment });
        })
    }

    fn helper(
        &mut self,
        helper: Helper,
        types: Option<(Type, Type)>,
        operands: &[Expr],
    ) -> &mut Self {
        match helper {
            Helper::Read | Helper::Write => self.library_type("System.Threading", "Volatile"),
            Helper::MemoryBarrier => self.library_type("System.Threading", "Interlocked"),
            Helper::TryEnsureSufficientExecutionStack => {
                self.library_type(COMPILER_SERVICES, "RuntimeHelpers")
            }
            _ => self.library_type(COMPILER_SERVICES, "Unsafe"),
        };
        self.put(&format!(".{helper:?}"));
        match (helper, types) {
            (Helper::As | Helper::BitCast, Some((from, to))) => self.type_arguments(&[from, to]),
            (_, Some((only, _))) => self.type_arguments(&[only]),
            (_, None) => self,
        };
        let word = match helper {
            Helper::SkipInit => "out ",
            Helper::AsRef | Helper::AreSame | Helper::IsNullRef | Helper::ByteOffset => "in ",
            _ => "ref ",
        };
        self.put("(").commas(operands, |printer, operand| {
            let is_address = printer.cx.referent(operand.ty).is_some();
            printer
                .put_if(is_address, word)
                .expr(operand, if is_address { Unary } else { Assignment });
        });
        self.put(")")
    }

    fn lambda(&mut self, function: &Function) {
        let cx = self.cx;
        let by_address = function
            .parameters
            .iter()
            .any(|&var| cx.referent(self.code.variables[var].ty).is_some());
        match function.parameters[..] {
            [only] if !by_address => self.variable(only),
            _ if by_address => self.local_parameters(function),
            _ => self
                .put("(")
                .commas(&function.parameters, |printer, &var| _ = printer.variable(var))
                .put(")"),
        };
        self.put(" =>");
        match &function.body[..] {
            [Stmt::Expr(Expr { kind: Kind::Return, args, .. })] if args.len() == 1 => {
                self.put(" ").value(&args[0])
            }
            [Stmt::Expr(only)]
                if only.ty == Type::VOID
                    && matches!(
                        only.kind,
                        Kind::Call(_) | Kind::CallLocal(..) | Kind::IfNotNull
                    ) =>
            {
                self.put(" ").expr(only, Assignment)
            }
            [] => self.put(" { }"),
            body => self.block(body),
        };
    }

    /// The parameters of a lambda or a local function, with their types.
    pub(super) fn local_parameters(&mut self, function: &Function) -> &mut Self {
        self.put("(").commas(&function.parameters, |printer, &var| {
            let Variable { ty, is_out, is_read_only, .. } = printer.code.variables[var];
            match printer.cx.referent(ty) {
                Some(target) => printer
                    .put(if is_out {
                        "out "
                    } else if is_read_only {
                        "in "
                    } else {
                        "ref "
                    })
                    .ty(target),
                None => printer.ty(ty),
            };
            printer.put(" ").variable(var);
        });
        self.put(")")
    }
}

/// The type to name a static member by.
fn owner_of(printer: &Printer, target: Target) -> Type {
    target.constrained.unwrap_or(printer.cx.method(target.method).owner)
}
