//! Query expressions, as the calls and lambdas that they stand for (ECMA-334 12.20).

use ilkit_diagnostic::Span;

use super::Binder;
use super::calls::{Arg, Overload};
use super::lambdas::RangeVariable;
use super::operand::Receiver;
use crate::bound::Expr;
use crate::symbols::RefKind;
use crate::syntax::tree::{
    self, Body, ExprKind as Syntax, Ident, ParamDecl, QueryClause, QueryClauseKind as Clause,
    SimpleName,
};

/// A query as far as it has been read.
struct Query<'a> {
    source: Expr<'a>,
    /// What the lambdas call each element: the one range variable, or a record of several.
    element: Ident<'a>,
    /// Where the range variables are in that record.
    ranges: &'a [RangeVariable<'a>],
    has_calls: bool,
}

impl<'a> Binder<'a> {
    pub(super) fn query(&mut self, clauses: &'a [QueryClause<'a>], span: Span) -> Expr<'a> {
        let Some((Clause::From(first), mut rest)) =
            clauses.split_first().map(|(first, rest)| (first.kind, rest))
        else {
            return self.at(span).error();
        };
        let source = self.range_source(&first);
        if !source.is_error() && !self.has_query_methods(source) {
            let message = format!("`{}` has no `Select`, so it cannot be queried", source.ty);
            return self.fail("CS1936", source.span, message);
        }
        let mut query = Query { source, element: first.name, ranges: &[], has_calls: false };
        while let Some((clause, after)) =
            rest.split_first().filter(|_| !self.symbols.has_given_up())
        {
            // A `select` just after a clause that adds a variable becomes part of that clause's call.
            let selected = match (clause.kind, after.first().map(|next| next.kind)) {
                (Clause::From(_) | Clause::Join { .. }, Some(Clause::Select(value))) => Some(value),
                _ => None,
            };
            self.query_clause(&mut query, clause, selected);
            rest = &after[usize::from(selected.is_some())..];
        }
        Expr { span, ..query.source }
    }

    /// Whether any method that a query may start with takes this source.
    fn has_query_methods(&self, source: Expr<'a>) -> bool {
        let first_calls = [
            "Select",
            "Where",
            "SelectMany",
            "GroupBy",
            "OrderBy",
            "OrderByDescending",
            "Join",
            "GroupJoin",
        ];
        let takes_source = |overload: &Overload<'a>| {
            let extended = overload.params[0].ty;
            extended.def().is_none_or(|def| !source.ty.instances_of(def).is_empty())
        };
        first_calls.into_iter().any(|name| {
            let mut levels = self.env.scope.chain();
            self.member_names(source.ty).contains(&name)
                || levels.any(|level| self.extensions_at(level, name).all.iter().any(takes_source))
        })
    }

    fn range_source(&mut self, range: &tree::RangeVariable<'a>) -> Expr<'a> {
        let source = self.cast_source(range);
        self.value(source)
    }

    /// `source`, or `source.Cast<T>()` if the variable has a type.
    fn cast_source(&self, range: &tree::RangeVariable<'a>) -> &'a tree::Expr<'a> {
        let Some(ty) = range.ty else { return range.source };
        let node = |kind| self.symbols.alloc(tree::Expr { kind, span: range.source.span });
        let name = SimpleName {
            ident: Ident { text: "Cast", span: ty.span },
            type_args: self.symbols.slice(&[ty]),
        };
        node(Syntax::Call(node(Syntax::Member(range.source, name)), &[]))
    }

    fn query_clause(
        &mut self,
        query: &mut Query<'a>,
        clause: &'a QueryClause<'a>,
        selected: Option<&'a tree::Expr<'a>>,
    ) {
        let span = clause.span;
        match clause.kind {
            Clause::Where(test) => self.query_call(query, "Where", &[test], span),
            Clause::Select(value) if query.has_calls && is_name(value, query.element) => {}
            Clause::Select(value) => self.query_call(query, "Select", &[value], span),
            Clause::Group { element, key } if is_name(element, query.element) => {
                self.query_call(query, "GroupBy", &[key], span)
            }
            Clause::Group { element, key } => {
                self.query_call(query, "GroupBy", &[key, element], span)
            }
            Clause::OrderBy(orderings) => {
                const NAMES: [[&str; 2]; 2] =
                    [["OrderBy", "OrderByDescending"], ["ThenBy", "ThenByDescending"]];
                for (position, ordering) in orderings.iter().enumerate() {
                    self.query_call(
                        query,
                        NAMES[position.min(1)][usize::from(ordering.is_descending)],
                        &[&ordering.key],
                        span,
                    );
                }
            }
            Clause::Into(name) => (query.element, query.ranges) = (name, &[]),
            Clause::Let(name, value) => {
                self.query_call(query, "Select", &[self.pair(query.element, name, value)], span);
                self.add_range(query, name);
            }
            Clause::From(range) => {
                let inner = self.selector(query, None, self.cast_source(&range));
                self.combine(query, ("SelectMany", vec![inner]), range.name, selected, span);
            }
            Clause::Join { inner, on, equals, into } => {
                let source = self.range_source(&inner);
                let inner_key = self.query_lambda(&[inner.name], &[], equals);
                let args = vec![source.into(), self.selector(query, None, on), inner_key];
                let method = if into.is_some() { "GroupJoin" } else { "Join" };
                self.combine(query, (method, args), into.unwrap_or(inner.name), selected, span);
            }
        }
    }

    /// A call whose last argument joins each element with the new variable `name`.
    fn combine(
        &mut self,
        query: &mut Query<'a>,
        (method, mut args): (&'a str, Vec<Arg<'a>>),
        name: Ident<'a>,
        selected: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) {
        let result =
            selected.unwrap_or_else(|| self.pair(query.element, name, self.name_syntax(name)));
        args.push(self.selector(query, Some(name), result));
        query.source = self.call_with(Receiver::Value(query.source), method, &[], &args, span);
        query.has_calls = true;
        self.add_range(query, name);
    }

    fn query_call(
        &mut self,
        query: &mut Query<'a>,
        method: &'a str,
        bodies: &[&'a tree::Expr<'a>],
        span: Span,
    ) {
        let args: Vec<_> = bodies.iter().map(|body| self.selector(query, None, body)).collect();
        query.source = self.call_with(Receiver::Value(query.source), method, &[], &args, span);
        query.has_calls = true;
    }

    /// From here on each element is a pair of the old element and `name`.
    fn add_range(&self, query: &mut Query<'a>, name: Ident<'a>) {
        let old = query.element;
        let within = |outer: &'a str, path: &[&'a str]| {
            self.symbols.collect([outer].into_iter().chain(path.iter().copied()))
        };
        let mut ranges: Vec<_> = query
            .ranges
            .iter()
            .map(|range| RangeVariable { path: within(old.text, range.path), ..*range })
            .collect();
        if ranges.is_empty() {
            ranges.push(RangeVariable { name: old, path: within(old.text, &[]) });
        }
        ranges.push(RangeVariable { name, path: within(name.text, &[]) });
        query.element = Ident {
            text: self.symbols.text(&format!("<>h__TransparentIdentifier{}", ranges.len() - 2)),
            span: name.span,
        };
        query.ranges = self.symbols.slice(&ranges);
    }

    fn name_syntax(&self, ident: Ident<'a>) -> &'a tree::Expr<'a> {
        self.symbols.alloc(tree::Expr {
            kind: Syntax::Name(SimpleName { ident, type_args: &[] }),
            span: ident.span,
        })
    }

    /// `new { element, name = value }`
    fn pair(
        &self,
        element: Ident<'a>,
        name: Ident<'a>,
        value: &tree::Expr<'a>,
    ) -> &'a tree::Expr<'a> {
        let members =
            self.symbols.slice(&[(None, *self.name_syntax(element)), (Some(name), *value)]);
        self.symbols.alloc(tree::Expr { kind: Syntax::NewAnonymous(members), span: value.span })
    }

    fn selector(
        &mut self,
        query: &Query<'a>,
        second: Option<Ident<'a>>,
        body: &'a tree::Expr<'a>,
    ) -> Arg<'a> {
        let names: Vec<_> = [query.element].into_iter().chain(second).collect();
        self.query_lambda(&names, query.ranges, body)
    }

    fn query_lambda(
        &mut self,
        names: &[Ident<'a>],
        ranges: &'a [RangeVariable<'a>],
        body: &'a tree::Expr<'a>,
    ) -> Arg<'a> {
        let param = |&name| ParamDecl {
            attributes: &[],
            ref_kind: RefKind::None,
            is_params: false,
            is_this: false,
            is_scoped: false,
            ty: None,
            name,
            default: None,
        };
        let params = Some(self.symbols.collect(names.iter().map(param)));
        let lambda = tree::Lambda {
            is_static: false,
            result: None,
            params,
            arrow: body.span,
            body: Body::Expr(body),
        };
        self.lambda(self.symbols.alloc(lambda), ranges, body.span).into()
    }
}

fn is_name(syntax: &tree::Expr<'_>, name: Ident<'_>) -> bool {
    matches!(syntax.kind, Syntax::Name(own) if own.ident.text == name.text)
}
