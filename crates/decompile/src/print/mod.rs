//! Writes C#. Code has been through `typing`, so only brackets and names are left to decide.

mod calls;
mod creations;
mod expressions;
mod literals;
mod members;
mod patterns;
mod statements;
mod types;

use std::collections::BTreeSet;

use ilkit_metadata::Token;
use ilkit_types::{Method, Type};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::members::{accessed_by_field, member_name, method_name};
pub(crate) use self::types::Scope;
use crate::context::Context;
use crate::ir::{Label, Var, Variables};

/// Past this column, a list goes on several lines.
const WIDTH: usize = 110;
/// Deeper code is indented no further, or its text would grow with the square of its size.
const DEEPEST_INDENT: usize = 64;

/// What a piece of text needs around it.
#[derive(Default)]
pub(crate) struct Needs {
    pub(crate) namespaces: FxHashSet<Box<str>>,
    /// The symbols without which C# would drop a call to a `[Conditional]` method.
    pub(crate) symbols: BTreeSet<String>,
    /// What is wrong with each type that it names and that damage or a cycle keeps from loading.
    pub(crate) faults: BTreeSet<String>,
    /// What it names that a compiler made.
    pub(crate) generated: FxHashSet<Token>,
}

pub(crate) struct Printer<'p> {
    pub(crate) cx: &'p Context<'p>,
    pub(crate) out: String,
    pub(crate) depth: usize,
    pub(crate) scope: Scope,
    pub(crate) needs: Needs,
    /// Whether a pointer has been written, or a value that is one.
    pub(crate) is_unsafe: bool,
    /// Whether an anonymous type has been called by its name.
    pub(crate) names_anonymous: bool,
    pub(crate) code: Code,
}

/// The method in hand.
#[derive(Default)]
pub(crate) struct Code {
    method: Option<Method>,
    pub(crate) variables: Variables,
    /// Whether anonymous types are written as the classes that they are.
    pub(crate) is_plain: bool,
    /// The number that each label is written with.
    labels: FxHashMap<Label, usize>,
    /// The variables that have names, in the order of those.
    named: Vec<Var>,
    is_checked: bool,
}

impl Code {
    pub(crate) fn new(method: Method, variables: Variables, is_plain: bool) -> Self {
        let mut named: Vec<Var> =
            variables.ids().filter(|&var| variables[var].name.is_some()).collect();
        named.sort_unstable_by_key(|&var| &variables[var].name);
        Self { method: Some(method), variables, is_plain, named, ..Self::default() }
    }

    fn has_variable(&self, name: &str) -> bool {
        self.named
            .binary_search_by_key(&Some(name), |&var| self.variables[var].name.as_deref())
            .is_ok()
    }
}

impl<'p> Printer<'p> {
    pub(crate) fn new(cx: &'p Context<'p>) -> Self {
        let (out, scope, needs, code) = Default::default();
        Self { cx, out, depth: 0, scope, needs, is_unsafe: false, names_anonymous: false, code }
    }

    pub(crate) fn put(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    pub(crate) fn put_if(&mut self, is_wanted: bool, text: &str) -> &mut Self {
        self.put(if is_wanted { text } else { "" })
    }

    pub(crate) fn number(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(value))
    }

    /// Starts a line.
    pub(crate) fn line(&mut self) -> &mut Self {
        self.out.push('\n');
        (0..self.depth.min(DEEPEST_INDENT)).for_each(|_| self.out.push_str("    "));
        self
    }

    /// Leaves a blank line, unless this is the start of a block.
    pub(crate) fn gap(&mut self) -> &mut Self {
        let is_first = self.out.ends_with('{');
        self.put_if(!is_first, "\n")
    }

    pub(crate) fn open(&mut self) {
        self.line().put("{").depth += 1;
    }

    pub(crate) fn close(&mut self) -> &mut Self {
        self.depth -= 1;
        self.line().put("}")
    }

    /// A line of comment, which no text can end early.
    pub(crate) fn comment(&mut self, text: &str) -> &mut Self {
        let is_break = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
        self.line().put("// ").put(&text.replace(is_break, " "))
    }

    pub(crate) fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            write(self.put_if(index > 0, ", "), item);
        }
        self
    }

    /// What `write` writes, taken out again.
    pub(crate) fn aside(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        self.out.split_off(start)
    }

    fn column(&self) -> usize {
        self.out.bytes().rev().take(WIDTH).take_while(|&byte| byte != b'\n').count()
    }

    /// Breaking a short list would not make a long line any clearer.
    fn fits(&self, length: usize) -> bool {
        length <= WIDTH / 3 || self.column() + length < WIDTH
    }

    /// `{ a, b }` on one line if that fits, and else on as many as it needs.
    pub(crate) fn braced(&mut self, items: Vec<String>) {
        let length: usize = items.iter().map(|item| item.len() + 2).sum();
        if self.fits(length) && !items.iter().any(|item| item.contains('\n')) {
            self.put(" {").put_if(!items.is_empty(), " ").put(&items.join(", ")).put(" }");
            return;
        }
        self.open();
        self.filled(&items);
        self.close();
    }

    /// Short items share lines, and long ones get their own.
    fn filled(&mut self, items: &[String]) {
        let are_short = items.iter().all(|item| item.len() <= 20);
        for (index, item) in items.iter().enumerate() {
            let fits = index > 0 && are_short && self.column() + item.len() + 2 < WIDTH;
            if fits { self.put(" ") } else { self.line() }.put(item).put(",");
        }
    }

    /// Whether a type can only be left to `var`.
    fn is_unspeakable(&self, ty: Type) -> bool {
        !self.code.is_plain
            && ty.primitive().is_none()
            && (self.cx.is_anonymous(ty)
                || self.cx.kind(ty).parts().any(|part| self.is_unspeakable(part)))
    }
}
