//! Query expressions (ECMA-334 12.20).

use super::Parser;
use crate::syntax::token::Kind;
use crate::syntax::tree::*;

const KEYWORDS: [&str; 13] = [
    "from",
    "let",
    "where",
    "join",
    "on",
    "equals",
    "into",
    "orderby",
    "ascending",
    "descending",
    "select",
    "group",
    "by",
];

impl<'a> Parser<'a, '_> {
    pub(super) fn is_query_keyword(&self, index: usize) -> bool {
        self.is_in_query && KEYWORDS.iter().any(|word| self.token_at(index).is_word(word))
    }

    /// A query, if one comes next.
    pub(super) fn query(&mut self) -> Option<Expr<'a>> {
        if !self.is_word("from") || !self.starts_range_variable() {
            return None;
        }
        let start = self.span();
        let was_in_query = std::mem::replace(&mut self.is_in_query, true);
        let mut is_complete = false;
        let clauses = self.many(|this| {
            let start = this.span();
            let kind = match is_complete {
                true => QueryClauseKind::Into(this.eat_word("into").then(|| this.ident())?),
                false => this.query_clause()?,
            };
            this.link();
            is_complete =
                matches!(kind, QueryClauseKind::Select(_) | QueryClauseKind::Group { .. });
            Some(QueryClause { kind, span: this.since(start) })
        });
        self.is_in_query = was_in_query;
        if !is_complete {
            self.missing("CS0742", "`select` or `group` to end the query");
            return Some(self.node(start, ExprKind::Error));
        }
        Some(self.node(start, ExprKind::Query(clauses)))
    }

    fn starts_range_variable(&mut self) -> bool {
        let first = self.at;
        let found = self.attempt(|this| {
            this.bump();
            this.range_variable_type();
            (this.is(Kind::Identifier) && this.ahead(1) == Kind::In).then_some(())
        });
        self.at = first;
        found.is_some()
    }

    fn query_clause(&mut self) -> Option<QueryClauseKind<'a>> {
        Some(if self.eat_word("from") {
            QueryClauseKind::From(self.range_variable())
        } else if self.eat_word("let") {
            let name = self.ident();
            self.expect(Kind::Equal);
            QueryClauseKind::Let(name, self.boxed_expression())
        } else if self.eat_word("where") {
            QueryClauseKind::Where(self.boxed_expression())
        } else if self.eat_word("join") {
            QueryClauseKind::Join {
                inner: self.range_variable(),
                on: self.after_word("on", "CS0743"),
                equals: self.after_word("equals", "CS0744"),
                into: self.eat_word("into").then(|| self.ident()),
            }
        } else if self.eat_word("orderby") {
            QueryClauseKind::OrderBy(self.separated(Self::ordering))
        } else if self.eat_word("select") {
            QueryClauseKind::Select(self.boxed_expression())
        } else if self.eat_word("group") {
            let element = self.boxed_expression();
            QueryClauseKind::Group { element, key: self.after_word("by", "CS0745") }
        } else {
            return None;
        })
    }

    fn after_word(&mut self, word: &str, code: &'static str) -> &'a Expr<'a> {
        if !self.eat_word(word) {
            self.missing(code, &format!("`{word}`"));
        }
        self.boxed_expression()
    }

    fn range_variable_type(&mut self) -> Option<TypeSyntax<'a>> {
        (self.ahead(1) != Kind::In).then(|| self.ty())
    }

    fn range_variable(&mut self) -> RangeVariable<'a> {
        let (ty, name) = (self.range_variable_type(), self.ident());
        self.expect(Kind::In);
        RangeVariable { ty, name, source: self.boxed_expression() }
    }

    fn ordering(&mut self) -> Ordering<'a> {
        let key = self.expression();
        Ordering { key, is_descending: !self.eat_word("ascending") && self.eat_word("descending") }
    }
}
