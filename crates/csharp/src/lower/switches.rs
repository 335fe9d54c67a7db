//! `switch` statements and expressions.

use ilkit_diagnostic::Span;

use super::function::Lowering;
use super::statements::header;
use super::variables::Temporaries;
use crate::bound::{Expr, Pattern, Switch, SwitchArm, SwitchSection};
use crate::code::{Label, Purpose};
use crate::constant::Constant;
use crate::symbols::{Known, Type};

struct Case<'c, 'a> {
    pattern: &'c Pattern<'a>,
    guard: Option<&'c Expr<'a>>,
    label: Label,
}

/// Adds the integers or strings that a pattern matches, and says whether it matches just those.
fn constants<'a>(pattern: &Pattern<'a>, found: &mut Vec<Constant<'a>>) -> bool {
    match *pattern {
        Pattern::Equal(value) => {
            found.push(value);
            value.integer().is_some() || matches!(value, Constant::String(_))
        }
        Pattern::Or(left, right) => constants(left, found) && constants(right, found),
        _ => false,
    }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn switch_statement(&mut self, span: Span, switch: &Switch<'a>) {
        let exit = self.target();
        let outer = self.break_target.replace(exit);
        for section in switch.sections {
            let target = self.target();
            self.labels.insert(section.label, target);
            self.declare_labels(section.statements);
        }
        self.scoped(switch.locals, |this| {
            let label_of = |section: &SwitchSection<'a>| this.labels[section.label].label;
            let mut cases = Vec::new();
            for section in switch.sections {
                let label = label_of(section);
                cases.extend(section.cases.iter().map(|case| Case {
                    pattern: &case.pattern,
                    guard: case.guard.as_ref(),
                    label,
                }));
            }
            let otherwise = switch
                .sections
                .iter()
                .find(|section| section.is_default)
                .map_or(exit.label, label_of);
            let mut owned = Temporaries::new();
            this.at(header(span, &switch.value));
            let input = this.switch_input(&switch.value, &cases, &mut owned);
            this.choose_case(&input, &cases, otherwise);
            this.free(&owned);
            for section in switch.sections {
                this.code.mark(this.labels[section.label].label);
                this.statements(section.statements);
            }
        });
        self.break_target = outer;
        self.code.mark(exit.label);
    }

    pub(super) fn switch_expression(
        &mut self,
        value: &Expr<'a>,
        arms: &[SwitchArm<'a>],
        ty: Type<'a>,
    ) {
        let cases: Vec<_> = arms
            .iter()
            .map(|arm| Case {
                pattern: &arm.pattern,
                guard: arm.guard.as_ref(),
                label: self.code.label(),
            })
            .collect();
        let unmatched = self.code.label();
        let done = self.code.label();
        let mut owned = Temporaries::new();
        let result = self.temporary(ty, Purpose::Scratch, &mut owned);
        let input = self.switch_input(value, &cases, &mut owned);
        self.choose_case(&input, &cases, unmatched);
        for (arm, case) in arms.iter().zip(&cases) {
            self.code.mark(case.label);
            self.assign(&result, &arm.value, false);
            self.code.jump(done);
        }
        self.code.mark(unmatched);
        if !arms.iter().any(|arm| {
            arm.guard.is_none() && matches!(arm.pattern, Pattern::Any | Pattern::Bind(_))
        }) {
            self.throw(Some(&self.unmatched(input)));
        }
        self.code.mark(done);
        self.value(&result);
        self.free(&owned);
    }

    fn unmatched(&self, input: Expr<'a>) -> Expr<'a> {
        let exception = self.symbols.library_type(
            "System.Runtime.CompilerServices",
            "SwitchExpressionException",
            &[],
        );
        let can_box = !input.ty.is_ref_struct() && !input.ty.is_pointer();
        self.construct(exception, can_box.then(|| self.to_object(input)).as_slice())
    }

    /// A guard may change the variable that is switched on, but not the value that is matched.
    fn switch_input(
        &mut self,
        value: &Expr<'a>,
        cases: &[Case<'_, 'a>],
        owned: &mut Temporaries<'a>,
    ) -> Expr<'a> {
        if self.is_slot(value) && cases.iter().all(|case| case.guard.is_none()) {
            return *value;
        }
        let input = self.temporary(value.ty, Purpose::Scratch, owned);
        self.assign(&input, value, false);
        input
    }

    /// Neighbouring cases that are mere integers or strings share a table.
    fn choose_case(&mut self, input: &Expr<'a>, cases: &[Case<'_, 'a>], otherwise: Label) {
        let is_tabulated = !matches!(input.ty.known(), Some(Known::IntPtr | Known::UIntPtr));
        let mut table = Vec::new();
        for case in cases {
            let mut values = Vec::new();
            if is_tabulated && case.guard.is_none() && constants(case.pattern, &mut values) {
                table.extend(values.into_iter().map(|value| (value, case.label)));
                continue;
            }
            if !table.is_empty() {
                let next = self.code.label();
                self.by_constant(input, &std::mem::take(&mut table), next);
                self.code.mark(next);
            }
            let Some(guard) = case.guard else {
                self.test(input, case.pattern, true, case.label);
                continue;
            };
            let next = self.code.label();
            self.test(input, case.pattern, false, next);
            self.branch(guard, true, case.label);
            self.code.mark(next);
        }
        self.by_constant(input, &table, otherwise);
    }

    /// The constants are all integers, or all strings.
    fn by_constant(&mut self, input: &Expr<'a>, table: &[(Constant<'a>, Label)], otherwise: Label) {
        let (mut integers, mut texts) = (Vec::new(), Vec::new());
        for &(constant, label) in table {
            match constant {
                Constant::String(text) => texts.push((text, label)),
                _ => integers.extend(constant.integer().map(|value| (value, label))),
            }
        }
        match texts.is_empty() {
            true => self.jump_table(input, integers, otherwise),
            false => self.string_table(input, texts, otherwise),
        }
    }
}
