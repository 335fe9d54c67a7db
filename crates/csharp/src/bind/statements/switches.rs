//! `switch` as a statement, and `goto case`.

use ilkit_diagnostic::Span;
use rustc_hash::FxHashMap;

use super::Region;
use crate::analyse::Coverage;
use crate::bind::locals::LocalScope;
use crate::bind::patterns::always_holds;
use crate::bind::{Binder, Env};
use crate::bound::{Case, CaseKey, Label, StmtKind, Switch, SwitchSection};

use crate::symbols::{Known, Method, Type};
use crate::syntax::tree;
use crate::typing::operator_holders;

pub(in crate::bind) struct SwitchLabels<'a> {
    input: Type<'a>,
    cases: FxHashMap<CaseKey<'a>, &'a Label<'a>>,
    default: Option<&'a Label<'a>>,
}

impl<'a> SwitchLabels<'a> {
    fn add(&mut self, section: &SwitchSection<'a>) {
        let plain = section.cases.iter().filter(|case| case.guard.is_none());
        self.cases.extend(plain.filter_map(|case| Some((case.pattern.case_key()?, section.label))));
        self.default = self.default.or(section.is_default.then_some(section.label));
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
            let mut coverage = Coverage::new(value.ty);
            let heads: Vec<_> = sections
                .iter()
                .map(|section| binder.section_labels(section, value.ty, &mut coverage))
                .collect();
            let mut labels =
                SwitchLabels { input: value.ty, cases: FxHashMap::default(), default: None };
            heads.iter().for_each(|(head, _)| labels.add(head));
            binder.switches.push(labels);
            binder.check_sections(sections);
            let env = Env {
                region: binder.env.region | Region::BREAKABLE,
                switch: Some(binder.switches.len() - 1),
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

    fn check_sections(&self, sections: &[tree::SwitchSection<'a>]) {
        for mut statement in sections.iter().flat_map(|section| section.statements) {
            while let tree::StmtKind::Labelled(_, inner) = statement.kind {
                statement = inner;
            }
            if let tree::StmtKind::UsingLocals(_) = statement.kind {
                self.symbols.error(
                    "CS8647",
                    statement.span,
                    "a `using` declaration here needs braces around it",
                );
            }
        }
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
                let (pattern, is_new) = binder.case_pattern(syntax, input, coverage);
                if !is_new {
                    let code = if coverage.has_case(&pattern) { "CS0152" } else { "CS8120" };
                    binder.symbols.error(
                        code,
                        label.span,
                        "the cases before this one take all that it matches",
                    );
                }
                let guard = label.guard.map(|guard| binder.condition(guard));
                if always_holds(guard) {
                    coverage.take(pattern);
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
        let label = match value {
            Some(value) => {
                let (value, input) = (self.operand(value), self.switches[switch].input);
                let key = self.compared(None, value, input).0.case_key();
                key.and_then(|key| self.switches[switch].cases.get(&key).copied())
            }
            None => self.switches[switch].default,
        };
        match label {
            Some(label) => StmtKind::Goto(label),
            None => self.refuse_statement("CS0159", span, "this `switch` has no such label"),
        }
    }
}
