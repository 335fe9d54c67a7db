//! Statements (ECMA-334 13).

use super::expression::Precedence;
use super::types::type_keyword;
use super::{LEVEL, Parser};
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

impl<'a> Parser<'a, '_> {
    pub(super) fn block(&mut self) -> &'a Block<'a> {
        let start = self.span();
        let is_open = self.is(Kind::OpenBrace);
        self.expect(Kind::OpenBrace);
        let statements = if is_open { self.statements(|_| false) } else { &[] };
        self.expect(Kind::CloseBrace);
        self.alloc(Block { statements, span: self.since(start) })
    }

    /// Statements up to `}`, or to where `ends` says.
    fn statements(&mut self, ends: impl Fn(&Self) -> bool) -> &'a [Stmt<'a>] {
        use Kind::*;
        self.many(|this| {
            // What can only start a member shows that a `}` was left out.
            let is_over = matches!(this.kind(), CloseBrace | End | Class | Namespace | Interface)
                || matches!(this.kind(), Public | Private | Protected | Internal)
                || ends(this);
            (!is_over).then(|| this.statement())
        })
    }

    /// A statement, of at least one token.
    pub(super) fn statement(&mut self) -> Stmt<'a> {
        self.resume();
        let first = self.at;
        let statement = self.statement_costing(LEVEL);
        if self.at == first {
            self.bump();
        }
        statement
    }

    fn statement_costing(&mut self, cost: usize) -> Stmt<'a> {
        let start = self.span();
        let kind = self.nested(cost, Self::statement_kind);
        Stmt { kind, span: self.since(start) }
    }

    /// The body of another statement.
    fn embedded(&mut self) -> &'a Stmt<'a> {
        use StmtKind::*;
        let is_chained = matches!(self.kind(), Kind::If | Kind::OpenBrace);
        let statement = self.statement_costing(if is_chained { 1 } else { LEVEL });
        if let Locals(_) | Const(_) | UsingLocals(_) | LocalFunction(..) | Labelled(..) =
            statement.kind
        {
            let message =
                "a declaration or label cannot be the body of a statement; put it in braces";
            self.error("CS1023", statement.span, message);
        }
        self.alloc(statement)
    }

    fn statement_kind(&mut self) -> StmtKind<'a> {
        use Kind::*;
        match (self.kind(), self.ahead(1)) {
            (OpenBrace, _) => StmtKind::Block(self.block()),
            (Identifier, Colon) => {
                let label = self.ident();
                self.bump();
                let statement = self.statement_costing(1);
                StmtKind::Labelled(label, self.alloc(statement))
            }
            (Identifier, Return | Break) if self.eat_word("yield") => self.yield_statement(),
            (Identifier, _) if self.is_await() => {
                let span = self.bump();
                self.unsupported(span, "`async` and `await`");
                self.statement_costing(1).kind
            }
            (Else, _) => {
                self.missing("CS8641", "a statement, since no `if` is open");
                self.bump();
                StmtKind::Empty
            }
            (Checked | Unchecked | Unsafe, OpenBrace)
            | (If | While | Do | For | Foreach | Switch | Try | Using | Lock | Fixed, _) => {
                self.compound_statement()
            }
            (Semicolon | Break | Continue | Goto | Return | Throw, _) => self.jump_statement(),
            _ => self.declaration_statement().unwrap_or_else(|| self.expression_statement()),
        }
    }

    fn expression_statement(&mut self) -> StmtKind<'a> {
        if !self.starts_expression(self.at) && !self.is(Kind::CloseBrace) {
            self.unexpected("CS1513", "a statement or `}`");
        }
        let expression = self.boxed_expression();
        self.expect(Kind::Semicolon);
        StmtKind::Expr(expression)
    }

    fn jump_statement(&mut self) -> StmtKind<'a> {
        let keyword = self.kind();
        self.bump();
        let kind = match keyword {
            Kind::Break => StmtKind::Break,
            Kind::Continue => StmtKind::Continue,
            Kind::Return => StmtKind::Return(self.optional_expression()),
            Kind::Throw => StmtKind::Throw(self.optional_expression()),
            Kind::Goto if self.eat(Kind::Case) => StmtKind::GotoCase(self.boxed_expression()),
            Kind::Goto if self.eat(Kind::Default) => StmtKind::GotoDefault,
            Kind::Goto => StmtKind::Goto(self.ident()),
            _ => return StmtKind::Empty,
        };
        self.expect(Kind::Semicolon);
        kind
    }

    fn optional_expression(&mut self) -> Option<&'a Expr<'a>> {
        (!self.is(Kind::Semicolon)).then(|| self.boxed_expression())
    }

    fn yield_statement(&mut self) -> StmtKind<'a> {
        let kind = if self.eat(Kind::Break) {
            StmtKind::YieldBreak
        } else {
            self.bump();
            if self.is(Kind::Semicolon) {
                self.missing("CS1627", "a value after `yield return`");
            }
            StmtKind::YieldReturn(self.boxed_expression())
        };
        self.expect(Kind::Semicolon);
        kind
    }

    fn compound_statement(&mut self) -> StmtKind<'a> {
        let keyword = self.kind();
        self.bump();
        match keyword {
            Kind::If => {
                let (condition, then) = (self.header_expression(), self.embedded());
                StmtKind::If(condition, then, self.eat(Kind::Else).then(|| self.embedded()))
            }
            Kind::While => StmtKind::While(self.header_expression(), self.embedded()),
            Kind::Do => {
                let body = self.embedded();
                self.expect(Kind::While);
                let condition = self.header_expression();
                self.expect(Kind::Semicolon);
                StmtKind::Do(body, condition)
            }
            Kind::For => self.for_statement(),
            Kind::Foreach => self.foreach_statement(),
            Kind::Switch => self.switch_statement(),
            Kind::Try => self.try_statement(),
            Kind::Using => self.using_statement(),
            Kind::Lock => StmtKind::Lock(self.header_expression(), self.embedded()),
            Kind::Fixed => StmtKind::Fixed(self.parenthesized(Self::locals), self.embedded()),
            Kind::Checked => StmtKind::Checked(self.block()),
            Kind::Unchecked => StmtKind::Unchecked(self.block()),
            _ => StmtKind::Unsafe(self.block()),
        }
    }

    fn header_expression(&mut self) -> &'a Expr<'a> {
        self.parenthesized(Self::boxed_expression)
    }

    fn for_statement(&mut self) -> StmtKind<'a> {
        let (initializers, condition, steps) = self.parenthesized(|this| {
            let initializers = match this.is(Kind::Semicolon) {
                true => &[],
                false => this.separated(Self::locals_or_expression),
            };
            this.expect(Kind::Semicolon);
            let condition = this.optional_expression();
            this.expect(Kind::Semicolon);
            let steps =
                if this.is(Kind::CloseParen) { &[] } else { this.separated(Self::expression) };
            (initializers, condition, steps)
        });
        let body = self.embedded();
        StmtKind::For(self.alloc(For { initializers, condition, steps, body }))
    }

    fn foreach_statement(&mut self) -> StmtKind<'a> {
        let (variable, in_span, collection) = self.parenthesized(|this| {
            let variable = match this.declared_type() {
                Some(ty) => ForeachVariable::Single(ty, this.ident()),
                None => ForeachVariable::Deconstruction(this.deconstruction_target()),
            };
            let in_span = this.span();
            this.expect(Kind::In);
            (variable, in_span, this.boxed_expression())
        });
        let body = self.embedded();
        StmtKind::Foreach(self.alloc(Foreach { variable, in_span, collection, body }))
    }

    fn deconstruction_target(&mut self) -> &'a Expr<'a> {
        let target = self.boxed_expression();
        if !matches!(target.kind, ExprKind::Tuple(_) | ExprKind::Declaration(..)) {
            let message = "`foreach` needs a type and a name, as in `foreach (var item in items)`";
            self.error("CS0230", target.span, message);
        }
        target
    }

    fn switch_statement(&mut self) -> StmtKind<'a> {
        if !self.is(Kind::OpenParen) {
            self.unexpected("CS8515", "`(` before the value to switch on");
        }
        let value = self.boxed_expression();
        let value = if let ExprKind::Parenthesized(inner) = value.kind { inner } else { value };
        self.expect(Kind::OpenBrace);
        let sections = self.many(|this| {
            this.starts_switch_label().then(|| SwitchSection {
                labels: this.many(Self::switch_label),
                statements: this.statements(Self::starts_switch_label),
            })
        });
        self.expect(Kind::CloseBrace);
        StmtKind::Switch(value, sections)
    }

    fn starts_switch_label(&self) -> bool {
        self.is(Kind::Case) || (self.is(Kind::Default) && self.ahead(1) != Kind::OpenParen)
    }

    fn switch_label(&mut self) -> Option<SwitchLabel<'a>> {
        let is_case = self.starts_switch_label().then(|| self.is(Kind::Case))?;
        self.resume();
        let start = self.bump();
        let pattern = is_case.then(|| self.boxed_pattern(Precedence::Conditional));
        let guard = (is_case && self.eat_word("when")).then(|| self.boxed_expression());
        self.expect(Kind::Colon);
        Some(SwitchLabel { pattern, guard, span: self.since(start) })
    }

    fn try_statement(&mut self) -> StmtKind<'a> {
        let block = self.block();
        let catches = self.many(Self::catch_clause);
        let finally = self.eat(Kind::Finally).then(|| self.block());
        if catches.is_empty() && finally.is_none() {
            self.missing("CS1524", "`catch` or `finally`");
        }
        StmtKind::Try(block, catches, finally)
    }

    fn catch_clause(&mut self) -> Option<Catch<'a>> {
        let start = self.is(Kind::Catch).then(|| self.bump())?;
        let (ty, name) = match self.is(Kind::OpenParen) {
            true => self.parenthesized(|this| {
                (Some(this.ty()), this.is(Kind::Identifier).then(|| this.ident()))
            }),
            false => (None, None),
        };
        let span = self.since(start);
        let filter = self.eat_word("when").then(|| self.header_expression());
        Some(Catch { ty, name, filter, block: self.block(), span })
    }

    fn using_statement(&mut self) -> StmtKind<'a> {
        if !self.is(Kind::OpenParen) {
            let locals = self.locals();
            self.expect(Kind::Semicolon);
            return StmtKind::UsingLocals(locals);
        }
        let resource = self.parenthesized(Self::locals_or_expression);
        StmtKind::Using(self.alloc(resource), self.embedded())
    }

    fn locals_or_expression(&mut self) -> Stmt<'a> {
        let start = self.span();
        let kind = match self.declared_type() {
            Some(ty) => StmtKind::Locals(self.locals_of(ty)),
            None => StmtKind::Expr(self.boxed_expression()),
        };
        Stmt { kind, span: self.since(start) }
    }

    /// Consumes a type if a name follows it, which makes a declaration.
    fn declared_type(&mut self) -> Option<TypeUse<'a>> {
        use Kind::*;
        let is_surely_type = match (self.kind(), self.ahead(1)) {
            (Identifier, OpenParen | Equal | PlusPlus | PlusEqual) => return None,
            (Delegate, Star) => true,
            (first, next) => first == Ref || (type_keyword(first).is_some() && next != Dot),
        };
        if is_surely_type {
            return Some(self.type_use());
        }
        self.attempt(|this| {
            this.skip_scoped();
            let ty = this.type_use();
            // `a ? b : c` declares nothing.
            if this.ahead(1) == Colon && matches!(ty.ty.kind, TypeSyntaxKind::Nullable(_)) {
                return None;
            }
            // A statement that lacks its `;` may end in a name, and the next start with one.
            let is_declared = match this.ahead(1) {
                Equal | Semicolon | Comma | In => true,
                Dot => false,
                _ => !this.starts_line() || this.starts_function_with_body(),
            };
            (this.is(Identifier) && is_declared).then_some(ty)
        })
    }

    fn starts_function_with_body(&self) -> bool {
        let next = self.after_brackets(self.at + 1).map(|next| self.token_at(next).kind);
        self.ahead(1) == Kind::Less || matches!(next, Some(Kind::OpenBrace | Kind::FatArrow))
    }

    fn declaration_statement(&mut self) -> Option<StmtKind<'a>> {
        let (start, first) = (self.span(), self.at);
        let attributes = self.attributes();
        let modifiers = if self.is(Kind::New) { Modifiers::empty() } else { self.modifiers() };
        let ty = if self.at > first { self.type_use() } else { self.declared_type()? };
        if matches!(self.ahead(1), Kind::OpenParen | Kind::Less) {
            let name = self.ident();
            let allowed = Modifiers::STATIC | Modifiers::UNSAFE | Modifiers::EXTERN;
            self.allow_modifiers(modifiers, allowed, name.span);
            let method = self.method(Some(ty), name);
            return Some(StmtKind::LocalFunction(attributes, modifiers, method));
        }
        if !attributes.is_empty() {
            self.error("CS7014", start, "a local variable cannot have attributes");
        }
        self.allow_modifiers(modifiers, Modifiers::CONST, start);
        let locals = self.locals_of(ty);
        self.expect(Kind::Semicolon);
        Some(if modifiers.is_empty() { StmtKind::Locals(locals) } else { StmtKind::Const(locals) })
    }

    fn locals(&mut self) -> &'a Locals<'a> {
        let ty = self.type_use();
        self.locals_of(ty)
    }

    fn locals_of(&mut self, ty: TypeUse<'a>) -> &'a Locals<'a> {
        if self.is(Kind::OpenBracket) {
            let message = "an array's size goes after `new`, as in `int[] items = new int[3]`";
            self.error("CS0270", self.span(), message);
        }
        let declarators = self.separated(Self::declarator);
        self.alloc(Locals { ty, declarators })
    }

    pub(super) fn declarator(&mut self) -> Declarator<'a> {
        let name = self.ident();
        if self.is(Kind::OpenBracket) {
            let message = "an array's brackets go before its name, as in `int[] items`";
            self.error("CS0650", self.span(), message);
        }
        let value = self.eat(Kind::Equal).then(|| self.variable_initializer());
        if self.is(Kind::Identifier) {
            self.missing("CS1003", "`;` or `,`");
        }
        Declarator { name, value }
    }
}
