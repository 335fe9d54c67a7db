//! Statements.

use ilkit_types::Type;

use super::Printer;
use crate::context::COMPILER_SERVICES;
use crate::ir::*;
use crate::operators::Precedence::*;

impl Printer<'_> {
    pub(crate) fn block(&mut self, statements: &[Stmt]) -> &mut Self {
        self.open();
        self.statements(statements);
        self.close()
    }

    pub(crate) fn statements(&mut self, statements: &[Stmt]) {
        let mut rest = statements;
        while let [first, others @ ..] = rest {
            let count = self.run_as_one(rest).unwrap_or_else(|| {
                self.statement(first, others);
                1
            });
            rest = &rest[count..];
        }
    }

    fn statement(&mut self, statement: &Stmt, rest: &[Stmt]) {
        match statement {
            Stmt::Expr(call) if let Some(parts) = self.deconstructed(call) => {
                self.line().parts(&parts).put(" = ").expr(&call.args[0], Assignment).put(";")
            }
            Stmt::Expr(expr) => self.line().effect(expr).put(";"),
            Stmt::If { .. } => self.line().branch(statement),
            Stmt::Loop { head, body, .. } => self.line().repetition(head, body),
            Stmt::Switch { value, cases, .. } => self.line().switch(value, cases),
            Stmt::Block { body, .. } => self.block(body),
            Stmt::Try { body, catches, finally } => {
                self.line().put("try").block(body);
                catches.iter().for_each(|catch| self.catch(catch));
                finally.iter().for_each(|finally| _ = self.line().put("finally").block(finally));
                self
            }
            Stmt::Guarded { guard, resource, body } => {
                let word = match guard {
                    Guard::Using => "using (",
                    Guard::Lock => "lock (",
                    Guard::Fixed => "fixed (",
                };
                self.line().put(word).expr(resource, Assignment).put(")").block(body)
            }
            Stmt::Function(name, function) => {
                let returns = self.cx.signature(function.method).returns;
                self.gap().line().result_type(function.method, returns).put(" ").variable(*name);
                self.local_parameters(function).block(&function.body)
            }
            Stmt::Break(_) => self.line().put("break;"),
            Stmt::Continue(_) => self.line().put("continue;"),
            &Stmt::Goto(label) => self.line().put("goto ").label(label).put(";"),
            Stmt::GotoCase(Pattern::Default, _) => self.line().put("goto default;"),
            Stmt::GotoCase(pattern, ty) => {
                self.line().put("goto case ").pattern(pattern, *ty).put(";")
            }
            &Stmt::Label(label, _) => {
                self.depth -= 1;
                let is_last =
                    matches!(rest.first(), None | Some(Stmt::Function(..) | Stmt::Comment(_)));
                self.line().label(label).put(":").put_if(is_last, ";").depth += 1;
                self
            }
            &Stmt::Declare(var) => self.line().bare_declaration(var).put(";"),
            Stmt::Comment(text) => self.comment(text),
        };
    }

    pub(crate) fn result_type(&mut self, method: ilkit_types::Method, ty: Type) -> &mut Self {
        match self.cx.referent(ty) {
            Some(target) if self.cx.returns_read_only(method) => {
                self.put("ref readonly ").ty(target)
            }
            _ => self.ty(ty),
        }
    }

    fn label(&mut self, label: Label) -> &mut Self {
        let next = self.code.labels.len() + 1;
        let number = *self.code.labels.entry(label).or_insert(next);
        self.put("L").number(number)
    }

    /// An expression as a statement.
    fn effect(&mut self, expr: &Expr) -> &mut Self {
        let cx = self.cx;
        let is_statement = match expr.kind {
            Kind::Update(_) if !self.code.is_checked => {
                return self
                    .expr(&Expr { kind: Kind::Update(Yields::Old), ..expr.clone() }, Assignment);
            }
            Kind::Return | Kind::Yield if let [value] = &expr.args[..] => {
                return self
                    .put(if expr.kind == Kind::Return { "return " } else { "yield return " })
                    .targeted(value);
            }
            Kind::Call(target) => crate::operators::of(cx, target.method).is_none(),
            Kind::New(_) => {
                !cx.is_tuple(expr.ty)
                    && !cx.is_anonymous(expr.ty)
                    && !cx.is_system(expr.ty, "Decimal")
            }
            Kind::Assign | Kind::CallLocal(..) | Kind::CallPointer { .. } | Kind::Helper(..) => {
                true
            }
            _ => expr.ty == Type::VOID,
        };
        self.put_if(!is_statement, "_ = ").expr(expr, Assignment)
    }

    fn bare_declaration(&mut self, var: Var) -> &mut Self {
        let Variable { ty, is_scoped, .. } = self.code.variables[var];
        match self.cx.referent(ty) {
            Some(target) => {
                self.declaration(var, None)
                    .put(" = ref ")
                    .library_type(COMPILER_SERVICES, "Unsafe");
                self.put(".NullRef<").ty(target).put(">()")
            }
            None => self.put_if(is_scoped, "scoped ").ty(ty).put(" ").variable(var),
        }
    }

    fn branch(&mut self, mut statement: &Stmt) -> &mut Self {
        while let Stmt::If { condition, then, otherwise } = statement {
            self.put("if (").expr(condition, Assignment).put(")").block(then);
            match &otherwise[..] {
                [] => break,
                [next @ Stmt::If { .. }] => statement = next,
                _ => return self.line().put("else").block(otherwise),
            }
            self.line().put("else ");
        }
        self
    }

    fn repetition(&mut self, head: &Head, body: &[Stmt]) -> &mut Self {
        match head {
            Head::Endless => self.put("while (true)"),
            Head::While(condition) => self.put("while (").expr(condition, Assignment).put(")"),
            Head::DoWhile(condition) => {
                return self
                    .put("do")
                    .block(body)
                    .line()
                    .put("while (")
                    .expr(condition, Assignment)
                    .put(");");
            }
            Head::For { start, condition, step } => {
                self.put("for (").commas(start.iter().enumerate(), |printer, (index, store)| {
                    match store.args[0].kind {
                        Kind::Declare(var) if index > 0 => {
                            _ = printer.variable(var).put(" = ").value(&store.args[1])
                        }
                        Kind::Declare(var) if start.len() > 1 => {
                            _ = printer.declaration(var, None).put(" = ").value(&store.args[1])
                        }
                        _ => _ = printer.effect(store),
                    }
                });
                self.put(";");
                condition
                    .iter()
                    .for_each(|condition| _ = self.put(" ").expr(condition, Assignment));
                self.put("; ").commas(step, |printer, step| _ = printer.effect(step)).put(")")
            }
            Head::Foreach { item, source } => {
                let collection = self.cx.receiver_of(source, "GetEnumerator");
                let source = collection.filter(|_| !self.is_indexed(source.ty)).unwrap_or(source);
                let parts = body.split_first().and_then(|(first, rest)| {
                    let call = first.as_expr().filter(|it| {
                        it.args.first().and_then(Expr::as_var_or_address) == Some(*item)
                    })?;
                    let (parts, usage) = (self.deconstructed(call)?, Usage::of(rest));
                    let is_read_only = |&var: &Var| {
                        usage[var].stores == 0 && !is_passed_by_address(self.cx, rest, var)
                    };
                    (usage[*item].total() == 0 && parts.iter().all(is_read_only)).then_some(parts)
                });
                match &parts {
                    Some(parts) => self.put("foreach (").parts(parts),
                    None => self.put("foreach (").declaration(*item, None),
                };
                return self
                    .put(" in ")
                    .expr(source, Assignment)
                    .put(")")
                    .block(&body[parts.is_some().into()..]);
            }
        }
        .block(body)
    }

    /// The variables of `x.Deconstruct(out A a, out B b)`, which C# writes `var (a, b) = x`.
    fn deconstructed(&self, call: &Expr) -> Option<Vec<Var>> {
        let cx = self.cx;
        let (Kind::Call(target), [receiver, outputs @ ..]) =
            (&call.kind, cx.call_named(call, "Deconstruct")?)
        else {
            return None;
        };
        let declared = |output: &Expr| {
            if let Kind::Declare(var) = output.args.first()?.kind { Some(var) } else { None }
        };
        let ty = cx.referent(receiver.ty).unwrap_or(receiver.ty);
        let mut alike = cx
            .methods_named(ty, "Deconstruct")
            .filter(|&it| cx.signature(it).parameters.len() == outputs.len());
        // C# may deconstruct a copy of a struct.
        let is_plain = outputs.len() > 1
            && alike.next() == Some(target.method)
            && alike.next().is_none()
            && cx.keeps_receiver(ty, target.method);
        outputs
            .iter()
            .map(declared)
            .collect::<Option<_>>()
            .filter(|_| is_plain && call.ty == Type::VOID)
    }

    pub(super) fn parts(&mut self, parts: &[Var]) -> &mut Self {
        self.put("var (").commas(parts, |printer, &var| _ = printer.variable(var)).put(")")
    }

    fn is_indexed(&self, ty: Type) -> bool {
        self.cx.element(ty).is_some() || ty == Type::STRING || self.cx.is_span(ty)
    }

    fn switch(&mut self, value: &Expr, cases: &[Case]) -> &mut Self {
        self.put("switch (").expr(value, Assignment).put(")").open();
        for Case { patterns, body } in cases {
            for pattern in patterns.iter().flat_map(Pattern::spelt_out) {
                match pattern {
                    Pattern::Default => self.line().put("default:"),
                    _ => self.line().put("case ").pattern(&pattern, value.ty).put(":"),
                };
            }
            self.section(body);
        }
        self.close()
    }

    /// The statements after the labels of a `case`.
    pub(super) fn section(&mut self, body: &[Stmt]) {
        let has_scope = body.iter().any(declares);
        if has_scope {
            self.open()
        } else {
            self.depth += 1
        }
        self.statements(body);
        if !diverges(body) {
            self.line().put("break;");
        }
        if has_scope { _ = self.close() } else { self.depth -= 1 }
    }

    fn catch(&mut self, Catch { ty, exception, filter, body }: &Catch) {
        self.line().put("catch");
        if *ty != Type::OBJECT || exception.is_some() {
            match *ty {
                Type::OBJECT => self.put(" (").library_type("System", "Exception"),
                _ => self.put(" (").ty(*ty),
            };
            exception.iter().for_each(|&var| _ = self.put(" ").variable(var));
            self.put(")");
        }
        filter.iter().for_each(|filter| _ = self.put(" when (").expr(filter, Assignment).put(")"));
        self.block(body);
    }
}

/// Whether a statement may add a name to the list that it is in.
fn declares(statement: &Stmt) -> bool {
    match statement {
        Stmt::Declare(_) | Stmt::Function(..) => true,
        Stmt::Expr(expr) | Stmt::If { condition: expr, .. } | Stmt::Switch { value: expr, .. } => {
            expr.any(|node| matches!(node.kind, Kind::Declare(_) | Kind::Match(_)))
        }
        _ => false,
    }
}

/// Whether a variable's address is taken for more than a call on it.
fn is_passed_by_address(cx: &crate::context::Context, statements: &[Stmt], var: Var) -> bool {
    let mut is_passed = false;
    walk_exprs(statements, &mut |node| {
        let receivers = match node.kind {
            Kind::Call(target) | Kind::Property(target) => {
                usize::from(cx.signature(target.method).has_this)
            }
            _ => 0,
        };
        is_passed |= node.args[receivers..]
            .iter()
            .any(|it| it.kind == Kind::Address && it.args[0].is_var(var));
    });
    is_passed
}
