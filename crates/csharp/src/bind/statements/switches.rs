//! `switch` as a statement, and `goto case`.

use ilkit_diagnostic::Span;

use super::Region;
use crate::analyse::Coverage;
use crate::bind::locals::LocalScope;
use crate::bind::{Binder, Env};
use crate::bound::{Case, Label, Pattern, StmtKind, Switch, SwitchSection};
use crate::constant::Constant;
use crate::symbols::{Known, Method, Type};
use crate::syntax::tree;
use crate::typing::operator_holders;

pub(in crate::bind) struct SwitchLabels<'a> {
    input: Type<'a>,
    sections: &'a [SwitchSection<'a>],
}

/// The one value that a pattern matches, if it is a plain `case`.
fn case_constant<'a>(pattern: &Pattern<'a>) -> Option<Constant<'a>> {
    match *pattern {
        Pattern::Null => Some(Constant::Null),
        Pattern::Equal(constant) => Some(constant),
        Pattern::Type(_, inner) => case_constant(inner),
        _ => None,
    }
}

/// The one integer or string type that a type's own operators convert it to, if there is just one.
fn governing_type(ty: Type<'_>) -> Option<Type<'_>> {
    let operators =
        operator_holders(ty).into_iter().flat_map(|holder| holder.methods("op_Implicit"));
    let mut results = operators
        .map(Method::result)
        .filter(|result| result.without_nullable().is_integer() || result.is(Known::String));
    let only = results.next().filter(|_| results.next().is_none())?;
    Some(if ty.is_nullable() && !only.admits_null() { only.nullable() } else { only })
}

impl<'a> Binder<'a> {
    pub(super) fn switch(
        &mut self,
        value: &'a tree::Expr<'a>,
        sections: &'a [tree::SwitchSection<'a>],
    ) -> StmtKind<'a> {
        let value = self.matched_value(value);
        let value = governing_type(value.ty).map_or(value, |ty| self.convert(value.into(), ty));
        let (sections, locals) = self.scoped(|binder| {
            sections
                .iter()
                .flat_map(|section| section.statements)
                .for_each(|statement| binder.announce(statement));
            // All the labels come first, because `goto case` may look ahead.
            let mut coverage = Coverage::default();
            let heads: Vec<_> = sections
                .iter()
                .map(|section| binder.section_labels(section, value.ty, &mut coverage))
                .collect();
            let labels = SwitchLabels {
                input: value.ty,
                sections: binder.symbols.collect(heads.iter().map(|&(head, _)| head)),
            };
            binder.check_defaults(sections);
            let env = Env {
                region: binder.env.region | Region::BREAKABLE,
                switch: Some(binder.symbols.alloc(labels)),
                ..binder.env
            };
            let body = |((head, locals), section): (
                (SwitchSection<'a>, _),
                &'a tree::SwitchSection<'a>,
            )| {
                let statements = binder.within(Env { locals, ..env }, |binder| {
                    binder.announced_statements(section.statements)
                });
                SwitchSection { statements, ..head }
            };
            heads.into_iter().zip(sections).map(body).collect::<Vec<_>>()
        });
        StmtKind::Switch(self.symbols.alloc(Switch {
            value,
            locals,
            sections: self.symbols.slice(&sections),
        }))
    }

    fn check_defaults(&self, sections: &[tree::SwitchSection<'a>]) {
        let defaults = sections
            .iter()
            .flat_map(|section| section.labels)
            .filter(|label| label.pattern.is_none());
        defaults.skip(1).for_each(|label| {
            self.symbols.error("CS0152", label.span, "this `switch` already has a `default`")
        });
    }

    /// A section with no statements yet, and the scope of its patterns' variables.
    fn section_labels(
        &mut self,
        section: &'a tree::SwitchSection<'a>,
        input: Type<'a>,
        coverage: &mut Coverage<'a>,
    ) -> (SwitchSection<'a>, &'a LocalScope<'a>) {
        self.with_own_names(|binder| {
            let mut cases = Vec::new();
            for (label, syntax) in
                section.labels.iter().filter_map(|label| Some((label, label.pattern?)))
            {
                let (pattern, guard) = (
                    binder.pattern(syntax, input),
                    label.guard.map(|guard| binder.condition(guard)),
                );
                if !input.is_error() && !coverage.add(&pattern, guard.is_some()) {
                    let code = if case_constant(&pattern).is_some() { "CS0152" } else { "CS8120" };
                    binder.symbols.error(
                        code,
                        label.span,
                        "the cases before this one take all that it matches",
                    );
                }
                cases.push(Case { pattern, guard });
            }
            let span = section.labels.last().expect("a section starts with a label").span;
            let head = SwitchSection {
                label: binder.symbols.alloc(Label { name: "case", span }),
                cases: binder.symbols.slice(&cases),
                is_default: cases.len() < section.labels.len(),
                statements: &[],
            };
            (head, binder.env.locals)
        })
    }

    /// With no value, `goto default`.
    pub(super) fn goto_case(
        &mut self,
        value: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> StmtKind<'a> {
        let Some(switch) = self.env.switch else {
            return self.refuse_statement("CS0153", span, "there is no `switch` around this");
        };
        let wanted = value.map(|value| {
            let value = self.operand(value);
            case_constant(&self.compared(None, value, switch.input).0)
        });
        let is_wanted = |section: &&SwitchSection<'a>| match wanted {
            Some(constant) => section.cases.iter().any(|case| {
                case.guard.is_none()
                    && constant.is_some()
                    && case_constant(&case.pattern) == constant
            }),
            None => section.is_default,
        };
        match switch.sections.iter().find(is_wanted) {
            Some(section) => StmtKind::Goto(section.label),
            None => self.refuse_statement("CS0159", span, "this `switch` has no such label"),
        }
    }
}
