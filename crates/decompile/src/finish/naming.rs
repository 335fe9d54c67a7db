//! Gives each variable a name that no other in reach has: its own, or one from its value or type.

use std::mem::replace;

use ilkit_metadata::Primitive;
use ilkit_types::{Type, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;
use crate::ir::*;
use crate::names::{identifier, is_keyword, source_name};

const COUNTERS: [&str; 6] = ["i", "j", "k", "l", "m", "n"];

pub(super) fn name(cx: &Context, variables: &mut Variables, function: &Function) {
    let mut namer = Namer::new(cx, variables, function.method);
    namer.function(function);
}

/// For a method with no body.
pub(crate) fn name_parameters(cx: &Context, variables: &mut Variables, function: &Function) {
    Namer::new(cx, variables, function.method).parameters(function);
}

struct Namer<'n> {
    cx: &'n Context<'n>,
    variables: &'n mut Variables,
    type_parameters: FxHashSet<String>,
    /// For each name in the scopes that are open, the place in `open` of its innermost variable.
    holders: FxHashMap<String, usize>,
    /// The variables of those scopes, innermost last, each with the place of any that it hides.
    open: Vec<(Var, Option<usize>)>,
    /// Where those of the function in hand start in `open`.
    first_own: usize,
    /// What that function uses, if any are outside it.
    usage: Usage,
    /// For each name that is wanted twice in those scopes, the last number that it got.
    numbers: FxHashMap<String, usize>,
    /// What to restore of `numbers` when scopes end.
    earlier: Vec<(String, usize)>,
    named: FxHashSet<Var>,
}

impl<'n> Namer<'n> {
    fn new(cx: &'n Context<'n>, variables: &'n mut Variables, method: ilkit_types::Method) -> Self {
        let type_parameters = cx
            .method_parameters(method)
            .map(|parameter| identifier(parameter.name).into_owned())
            .collect();
        let (holders, open, first_own, usage, numbers, earlier, named) = Default::default();
        Self {
            cx,
            variables,
            type_parameters,
            holders,
            open,
            first_own,
            usage,
            numbers,
            earlier,
            named,
        }
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let (depth, changes) = (self.open.len(), self.earlier.len());
        inside(self);
        self.numbers.extend(self.earlier.drain(changes..).rev());
        for (var, hidden) in self.open.drain(depth..).rev() {
            let name = self.variables[var].name.as_deref().unwrap_or_default();
            match hidden {
                Some(hidden) => self.holders.insert(name.to_owned(), hidden),
                None => self.holders.remove(name),
            };
        }
    }

    /// A function may reuse the name of a variable around it that it does not capture.
    fn is_taken(&self, name: &str) -> bool {
        let is_needed = |&place: &usize| {
            let (var, _) = self.open[place];
            place >= self.first_own
                || self.usage[var].total() > 0
                || self.variables[var].origin == Origin::Function
        };
        self.holders.get(name).is_some_and(is_needed) || self.type_parameters.contains(name)
    }

    fn function(&mut self, function: &Function) {
        let usage = if self.open.is_empty() { Usage::default() } else { Usage::of(&function.body) };
        let outer =
            (replace(&mut self.first_own, self.open.len()), replace(&mut self.usage, usage));
        self.scoped(|namer| {
            namer.parameters(function);
            namer.list(&function.body);
        });
        (self.first_own, self.usage) = outer;
    }

    fn parameters(&mut self, function: &Function) {
        if let Some(accessor) = self.cx.accessor(function.method)
            && accessor.role != ilkit_metadata::flags::SemanticsFlags::GETTER
            && let Some(&value) = function.parameters.last()
        {
            self.variables[value].name = Some("value".to_owned());
        }
        function.parameters.iter().for_each(|&var| self.give(var, None));
    }

    /// A name must differ from those of the lists around it, even those that are declared later.
    fn list(&mut self, list: &[Stmt]) {
        self.scoped(|namer| {
            for statement in list {
                match statement {
                    Stmt::Declare(var) | Stmt::Function(var, _) => namer.give(*var, None),
                    Stmt::Expr(expr)
                    | Stmt::If { condition: expr, .. }
                    | Stmt::Switch { value: expr, .. } => namer.declared_in(expr),
                    _ => {}
                }
            }
            list.iter().for_each(|statement| namer.scoped(|namer| namer.inside(statement)));
        });
    }

    fn inside(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Function(_, function) => return self.function(function),
            Stmt::Try { body, catches, finally } => {
                self.list(body);
                catches.iter().for_each(|catch| self.scoped(|namer| namer.catch(catch)));
                return finally.iter().for_each(|finally| self.list(finally));
            }
            Stmt::Loop { head, .. } => self.head(head),
            _ => {}
        }
        if matches!(statement, Stmt::Loop { .. } | Stmt::Guarded { .. }) {
            statement.parts(|part| {
                if let Part::Expr(expr) = part {
                    self.declared_in(expr);
                }
            });
        }
        statement.parts(|part| match part {
            Part::Expr(expr) => self.lambdas(expr),
            Part::Body(body) => self.list(body),
        });
    }

    fn catch(&mut self, catch: &Catch) {
        catch.exception.into_iter().for_each(|var| self.give(var, Some("ex".to_owned())));
        if let Some(filter) = &catch.filter {
            self.declared_in(filter);
            self.lambdas(filter);
        }
        self.list(&catch.body);
    }

    fn head(&mut self, head: &Head) {
        match head {
            Head::Foreach { item, source } => {
                let collection = self.cx.receiver_of(source, "GetEnumerator").unwrap_or(source);
                let own =
                    collection.as_var_or_address().and_then(|var| self.variables[var].name.clone());
                let singular =
                    own.or_else(|| self.hint(collection)).and_then(|plural| singular(&plural));
                let is_number =
                    self.variables[*item].ty.primitive().is_some_and(|it| it != Primitive::Char);
                self.give(*item, singular.or_else(|| is_number.then(|| "item".to_owned())));
            }
            Head::For { start, .. } => {
                for store in start.iter().filter(|store| store.ty == Type::INT32) {
                    let Kind::Declare(var) = store.args[0].kind else { continue };
                    let free = COUNTERS.into_iter().find(|name| !self.is_taken(name));
                    self.give(var, free.map(str::to_owned));
                }
            }
            _ => {}
        }
    }

    fn lambdas(&mut self, expr: &Expr) {
        if let Kind::Lambda(function) = &expr.kind {
            self.function(function);
        }
        expr.args.iter().for_each(|operand| self.lambdas(operand));
    }

    fn declared_in(&mut self, expr: &Expr) {
        if let Kind::Match(var) = expr.kind {
            self.give(var, None);
        }
        for (index, operand) in expr.args.iter().enumerate() {
            match (&operand.kind, operand.args.first().map(|place| &place.kind)) {
                (&Kind::Declare(var), _) => {
                    self.give(var, expr.args.get(1).and_then(|value| self.hint(value)))
                }
                (Kind::Address, Some(&Kind::Declare(var))) => {
                    self.give(var, self.parameter_name(expr, index))
                }
                _ => self.declared_in(operand),
            }
        }
    }

    fn parameter_name(&self, call: &Expr, index: usize) -> Option<String> {
        let Kind::Call(target) = call.kind else { return None };
        let index = index.checked_sub(self.cx.signature(target.method).has_this.into())?;
        self.cx.parameter_name(target.method, index).and_then(camel_case)
    }

    fn give(&mut self, var: Var, hint: Option<String>) {
        if !self.named.insert(var) {
            return;
        }
        let variable = &mut self.variables[var];
        let own = variable
            .name
            .take()
            .filter(|name| !name.starts_with("<>") && name != "_")
            .map(|name| identifier(&name).into_owned());
        let stem = own.or(hint).unwrap_or_else(|| by_type(self.cx, variable.ty));
        let name = if self.is_taken(&stem) { self.numbered(stem) } else { stem };
        let hidden = self.holders.insert(name.clone(), self.open.len());
        self.variables[var].name = Some(name);
        self.open.push((var, hidden));
    }

    fn numbered(&mut self, stem: String) -> String {
        let last = self.numbers.get(&stem).copied().unwrap_or(1);
        let spell = |number| format!("{}{number}", stem.trim_start_matches('@'));
        let mut number = last + 1;
        while self.is_taken(&spell(number)) {
            number += 1;
        }
        let name = spell(number);
        self.earlier.push((stem.clone(), last));
        self.numbers.insert(stem, number);
        name
    }

    /// A name from the member that a value comes from.
    fn hint(&self, value: &Expr) -> Option<String> {
        let cx = self.cx;
        match value.kind {
            Kind::Field(field) => camel_case(source_name(cx.field_name(field))?),
            Kind::Property(target) => camel_case(
                cx.accessed_name(cx.accessor(target.method).filter(|it| !it.is_indexer)?),
            ),
            Kind::Call(target) => {
                let name = cx.method_name(target.method);
                let noun =
                    ["Get", "Read", "Create"].iter().find_map(|verb| name.strip_prefix(verb));
                camel_case(noun.filter(|noun| {
                    noun.starts_with(char::is_uppercase)
                        && value.ty.primitive().is_none_or(|it| !noun.ends_with(it.type_name()))
                })?)
            }
            Kind::Length => Some("length".to_owned()),
            Kind::Cast(_) | Kind::Address
                if cx.number(value.ty).is_some() || value.kind == Kind::Address =>
            {
                self.hint(&value.args[0])
            }
            _ => None,
        }
    }
}

/// `Count`, `_count` and `m_count` as `count`, if that is a plain name.
fn camel_case(name: &str) -> Option<String> {
    let name =
        name.strip_prefix("m_").or(name.strip_prefix("s_")).unwrap_or(name).trim_start_matches('_');
    let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
    let lowered = if capitals > 1 && capitals < name.len() { capitals - 1 } else { capitals };
    let name = name[..lowered].to_ascii_lowercase() + &name[lowered..];
    let is_plain = name.starts_with(|it: char| it.is_ascii_lowercase())
        && name.bytes().all(|it| it.is_ascii_alphanumeric());
    (is_plain && !is_keyword(&name) && name != "var").then_some(name)
}

fn singular(plural: &str) -> Option<String> {
    let regular = || {
        plural
            .strip_suffix('s')
            .filter(|stem| !stem.ends_with(['s', 'u', 'i']) && stem.len() > 2)
            .map(str::to_owned)
    };
    camel_case(&plural.strip_suffix("ies").map(|stem| format!("{stem}y")).or_else(regular)?)
}

fn by_type(cx: &Context, ty: Type) -> String {
    let name = match *cx.kind(ty) {
        TypeKind::Primitive(Primitive::Bool) => "flag",
        TypeKind::Primitive(Primitive::Char) => "c",
        TypeKind::Primitive(Primitive::String) => "text",
        TypeKind::Primitive(Primitive::Object) => "obj",
        TypeKind::Primitive(_) => "num",
        TypeKind::Vector(_) | TypeKind::Array { .. } => "array",
        TypeKind::Pointer(_) | TypeKind::FunctionPointer(_) => "ptr",
        TypeKind::ByRef(_) => "reference",
        TypeKind::TypeParameter(_) | TypeKind::MethodParameter(_) => "value",
        _ if cx.is_closure(ty) => "closure",
        _ if cx.is_system(ty, "Decimal") => "num",
        TypeKind::Named { .. } | TypeKind::Missing(_) => {
            let name = cx.name_of(ty).1.split('`').next().unwrap_or_default();
            let is_interface =
                name.len() > 2 && name.starts_with('I') && name.as_bytes()[1].is_ascii_uppercase();
            let name = match &name[usize::from(is_interface)..] {
                "ValueTuple" => "tuple",
                "KeyValuePair" => "pair",
                "ReadOnlySpan" => "span",
                "Nullable" => "value",
                "StringBuilder" => "builder",
                other if other.ends_with("Exception") => "ex",
                other => other,
            };
            return camel_case(name).unwrap_or_else(|| "value".to_owned());
        }
    };
    name.to_owned()
}
