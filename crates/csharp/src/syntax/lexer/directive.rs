//! Pre-processing directives (ECMA-334 6.5).

use ilkit_diagnostic::Diagnostic;

use super::{Lexer, is_space};
use crate::syntax::MAX_NESTING;

pub(super) struct Preprocessor<'a> {
    pub(super) symbols: Vec<&'a str>,
    open: Vec<Section>,
}

/// An `#if` or `#region` that has not ended.
#[derive(Clone, Copy)]
struct Section {
    /// Where its `#` is.
    start: usize,
    is_region: bool,
    /// Whether the text here is compiled.
    is_active: bool,
    /// Whether no later branch may be compiled.
    is_settled: bool,
    has_else: bool,
}

impl<'a> Preprocessor<'a> {
    pub(super) fn new(symbols: &[&'a str]) -> Self {
        Self { symbols: symbols.to_vec(), open: Vec::new() }
    }

    fn is_active(&self) -> bool {
        self.open.last().is_none_or(|section| section.is_active)
    }
}

impl<'a> Lexer<'a, '_> {
    /// Obeys the directive at `#`, and skips whatever text it turns off.
    pub(super) fn directive(&mut self, starts_line: bool) {
        if !starts_line {
            let start = self.at;
            self.rest_of_line();
            return self.error("CS1040", start, "a directive must be the first thing on its line");
        }
        self.one_directive();
        while !self.preprocessor.is_active() && self.peek().is_some() {
            self.eat_while(|next| is_space(next) || super::is_newline(next));
            if self.byte(0) == b'#' {
                self.one_directive();
            }
            self.rest_of_line();
        }
    }

    pub(super) fn finish_directives(&mut self) {
        let Some(section) = self.preprocessor.open.pop() else { return };
        let (code, message) = match section.is_region {
            true => ("CS1038", "expected `#endregion`"),
            false => ("CS1027", "expected `#endif`"),
        };
        let opening = ilkit_diagnostic::Span::new(self.file, section.start..section.start + 1);
        let error = Diagnostic::error(message).with_code(code).at(self.span_from(self.at));
        self.diagnostics.push(error.with_related(opening, "to end this"));
    }

    fn one_directive(&mut self) {
        let start = self.at;
        self.at += 1;
        self.eat_while(is_space);
        let is_active = self.preprocessor.is_active();
        match self.eat_while(|next| next.is_ascii_alphabetic()) {
            name @ ("if" | "region") => self.open_section(start, name == "region"),
            name @ ("elif" | "else") => self.next_branch(start, name == "else"),
            name @ ("endif" | "endregion") => self.close_section(start, name == "endregion"),
            _ if !is_active => {}
            name @ ("define" | "undef") => self.define(start, name == "define"),
            "error" => {
                let message = format!("#error: {}", self.rest_of_line().trim());
                self.error("CS1029", start, message);
            }
            "warning" => {
                let message = format!("#warning: {}", self.rest_of_line().trim());
                let warning = Diagnostic::warning(message).with_code("CS1030");
                self.diagnostics.push(warning.at(self.span_from(start)));
            }
            "pragma" | "nullable" | "line" => {}
            "" if start == 0 && self.byte(0) == b'!' => {}
            "" if self.eat(":") => {
                let name = self.eat_while(|next| next.is_ascii_alphabetic());
                let error =
                    Diagnostic::error(format!("ilkit does not support `#:{name}` directives"))
                        .at(self.span_from(start))
                        .with_help("name the assemblies to compile against with `-r`");
                self.diagnostics.push(error);
            }
            name => self.error("CS1024", start, format!("`#{name}` is not a directive")),
        }
        self.rest_of_line();
    }

    fn open_section(&mut self, start: usize, is_region: bool) {
        let is_outer_active = self.preprocessor.is_active();
        let is_active = is_outer_active && (is_region || self.whole_condition());
        let is_settled = is_active || !is_outer_active;
        let section = Section { start, is_region, is_active, is_settled, has_else: false };
        self.preprocessor.open.push(section);
    }

    fn next_branch(&mut self, start: usize, is_else: bool) {
        let can_branch = |section: &mut Section| !section.is_region && !section.has_else;
        let Some(section) = self.preprocessor.open.pop_if(can_branch) else {
            return self.error("CS1028", start, "this directive has no `#if` to belong to");
        };
        let is_active = !section.is_settled && (is_else || self.whole_condition());
        let is_settled = section.is_settled || is_active;
        let section = Section { is_active, is_settled, has_else: is_else, ..section };
        self.preprocessor.open.push(section);
    }

    fn close_section(&mut self, start: usize, is_region: bool) {
        if self.preprocessor.open.pop_if(|section| section.is_region == is_region).is_none() {
            let opener = if is_region { "#region" } else { "#if" };
            self.error("CS1028", start, format!("there is no `{opener}` for this to end"));
        }
    }

    fn define(&mut self, start: usize, is_defined: bool) {
        self.eat_while(is_space);
        let name = self.unusual_name();
        if name.is_empty() {
            return self.error("CS1001", start, "expected the name of a symbol");
        }
        if !self.tokens.is_empty() {
            let message = "symbols can be defined and undefined only before the first token";
            return self.error("CS1032", start, message);
        }
        self.preprocessor.symbols.retain(|&symbol| symbol != name);
        self.preprocessor.symbols.extend(is_defined.then_some(name));
        self.expect_end_of_directive();
    }

    fn expect_end_of_directive(&mut self) {
        let start = self.at;
        let rest = self.rest_of_line().trim_start_matches(is_space);
        if !rest.is_empty() && !rest.starts_with("//") {
            self.error("CS1025", start, "expected a `//` comment or the end of the line");
        }
    }

    fn whole_condition(&mut self) -> bool {
        let start = self.at;
        let value = self.condition(0, 0);
        match value {
            Some(_) => self.expect_end_of_directive(),
            None => self.error("CS1517", start, "this is not a valid condition"),
        }
        value.unwrap_or(false)
    }

    /// Operands joined by the operators that bind at least as tightly as `least`.
    fn condition(&mut self, least: u8, depth: usize) -> Option<bool> {
        let mut value = self.condition_operand(depth)?;
        loop {
            self.eat_while(is_space);
            let (precedence, apply): (u8, fn(bool, bool) -> bool) = match self.rest().get(..2) {
                Some("||") => (0, |left, right| left || right),
                Some("&&") => (1, |left, right| left && right),
                Some("==") => (2, |left, right| left == right),
                Some("!=") => (2, |left, right| left != right),
                _ => return Some(value),
            };
            if precedence < least {
                return Some(value);
            }
            self.at += 2;
            value = apply(value, self.condition(precedence + 1, depth)?);
        }
    }

    fn condition_operand(&mut self, depth: usize) -> Option<bool> {
        self.eat_while(is_space);
        if depth > MAX_NESTING {
            return None;
        }
        if self.eat("!") {
            return self.condition_operand(depth + 1).map(|value| !value);
        }
        if self.eat("(") {
            return self.condition(0, depth + 1).filter(|_| self.eat(")"));
        }
        match self.unusual_name() {
            "" => None,
            "true" => Some(true),
            "false" => Some(false),
            name => Some(self.preprocessor.symbols.contains(&name)),
        }
    }
}
