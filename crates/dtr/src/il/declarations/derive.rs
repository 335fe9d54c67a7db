//! `#[derive]`, and the same traits for tuples: each `impl` is written as Rust when first wanted.

use super::members::Heads;
use super::syntax::Variant;
use super::{Declaration, DeclarationId, Declarations, Definition, Kind, Namespace, ScopeId};
use crate::Result;
use crate::il::types::Head;

/// A variant, a struct or a tuple.
struct Case<'a> {
    /// How it is written in a pattern, or nothing for a tuple.
    path: String,
    /// What `Debug` calls it.
    name: &'a str,
    fields: Vec<String>,
    is_tuple: bool,
    is_default: bool,
}

impl<'a> Case<'a> {
    fn of(variant: &'a Variant, is_enum: bool) -> Self {
        Self {
            path: if is_enum { format!("Self::{}", variant.name) } else { "Self".to_owned() },
            name: &variant.name,
            fields: variant.fields.keys().cloned().collect(),
            is_tuple: variant.is_tuple,
            is_default: variant.is_default,
        }
    }

    /// The text that `part` gives for the position of each field.
    fn each(&self, part: impl Fn(usize) -> String) -> String {
        (0..self.fields.len()).map(part).collect()
    }

    /// A pattern or an expression, with `part` in each field.
    fn filled(&self, part: impl Fn(usize) -> String) -> String {
        match self.path.as_str() {
            "" => format!("({})", self.each(|field| format!("{},", part(field)))),
            path => format!(
                "{path} {{ {} }}",
                self.each(|field| format!("{}: {},", self.fields[field], part(field)))
            ),
        }
    }

    fn pattern(&self, letter: char) -> String {
        self.filled(|field| format!("{letter}{field}"))
    }

    fn debug(&self) -> String {
        let kind = if self.is_tuple { "tuple" } else { "struct" };
        let name = self.name.trim_start_matches("r#");
        let fields = self.each(|field| match self.is_tuple {
            true => format!(".field(a{field})"),
            false => format!(".field({:?}, a{field})", self.fields[field].trim_start_matches("r#")),
        });
        match (name, self.fields.len()) {
            ("", 0) => "f.pad(\"()\")".to_owned(),
            (_, 0) => format!("f.write_str({name:?})"),
            _ => format!("f.debug_{kind}({name:?}){fields}.finish()"),
        }
    }
}

impl Declarations {
    /// Adds the `impl` of the library's trait `interface` for this type, if it derives one.
    pub(super) fn derive(
        &mut self,
        interface: DeclarationId,
        head: Head,
        arity: usize,
    ) -> Result<()> {
        let name = self[interface].name.to_string();
        let parameters: String = (0..arity).map(|position| format!("T{position},")).collect();
        let (subject, scope, method) = match head {
            Head::Tuple => {
                let fields = (0..arity).map(|position| position.to_string()).collect();
                let case = Case {
                    path: String::new(),
                    name: "",
                    fields,
                    is_tuple: true,
                    is_default: true,
                };
                (format!("({parameters})"), ScopeId::LIBRARY, method(&name, &[case]))
            }
            Head::Declared(id) => {
                let syntax = self.syntax(id)?;
                let cases: Vec<Case> =
                    syntax.variants().iter().map(|it| Case::of(it, syntax.is_enum())).collect();
                let method = syntax.derives(&name).then(|| method(&name, &cases)).flatten();
                (format!("{}<{parameters}>", self[id].name), self[id].scope, method)
            }
            _ => return Ok(()),
        };
        let Some(Method { name: member, signature, body }) = method else { return Ok(()) };
        let (scope, helper) = (self.add_block(scope), "variant_number");
        let definition = Definition::Declared(self.standard(helper));
        self.define(scope, Namespace::Values, helper.to_owned(), definition, self.nowhere)?;
        let text = format!("impl<{parameters}> std::{name} for {subject} {{}}");
        let owner = self.add(Declaration::new(Kind::Impl, name, text, scope));
        let member = self.add(Declaration {
            owner: Some(owner),
            body: format!("{{ {body} }}").into(),
            ..Declaration::new(Kind::Function, member, format!("fn {member}{signature};"), scope)
        });
        let heads = Heads { subject: Some(head), argument: None };
        self.index(owner, heads);
        self.index(member, heads);
        Ok(())
    }
}

/// The one method of a derived `impl`.
struct Method {
    name: &'static str,
    /// What follows the name.
    signature: &'static str,
    body: String,
}

fn method(interface: &str, cases: &[Case]) -> Option<Method> {
    let (name, signature, body) = match interface {
        "Clone" => {
            let cloned = |field| format!("std::Clone::clone(a{field})");
            ("clone", "(&self) -> Self", match_one(cases, |case| case.filled(cloned)))
        }
        "Debug" => {
            let signature = "(&self, f: &mut std::Formatter) -> std::fmt_Result";
            ("fmt", signature, match_one(cases, |case| case.debug()))
        }
        "Default" => {
            let case = cases.iter().find(|case| case.is_default)?;
            ("default", "() -> Self", case.filled(|_| "std::Default::default()".to_owned()))
        }
        "PartialEq" => {
            let step = |field| format!("if !(*a{field} == *b{field}) {{ return false; }}");
            let body = match_both(cases, "PartialEq::eq", |case| case.each(step) + "true");
            ("eq", "(&self, other: &Self) -> bool", body)
        }
        "PartialOrd" => {
            let body = order(cases, "PartialOrd::partial_cmp", "std::Some(std::Ordering::Equal)");
            ("partial_cmp", "(&self, other: &Self) -> std::Option<std::Ordering>", body)
        }
        "Ord" => {
            let body = order(cases, "Ord::cmp", "std::Ordering::Equal");
            ("cmp", "(&self, other: &Self) -> std::Ordering", body)
        }
        "Hash" => ("hash", "<H: std::Hasher>(&self, state: &mut H)", hash(cases)),
        _ => return None,
    };
    Some(Method { name, signature, body })
}

/// A `match` that calls the fields of `self` `a0`, `a1` and so on.
fn match_one(cases: &[Case], body: impl Fn(&Case) -> String) -> String {
    let arm = |case: &Case| format!("{} => {{ {} }},", case.pattern('a'), body(case));
    format!("match self {{ {} }}", cases.iter().map(arm).collect::<String>())
}

/// The same with `b0` for `other`. `function` compares variants that differ, or have no fields.
fn match_both(cases: &[Case], function: &str, body: impl Fn(&Case) -> String) -> String {
    let arm = |case: &Case| {
        format!("({}, {}) => {{ {} }},", case.pattern('a'), case.pattern('b'), body(case))
    };
    let with_fields = cases.iter().filter(|case| !case.fields.is_empty() || cases.len() == 1);
    let mut arms: String = with_fields.map(arm).collect();
    if cases.len() > 1 {
        arms += &format!("_ => std::{function}(&variant_number(self), &variant_number(other)),");
    }
    format!("match (self, other) {{ {arms} }}")
}

fn order(cases: &[Case], function: &str, equal: &str) -> String {
    let step = |field| {
        let order = format!("std::{function}(a{field}, b{field})");
        format!("match {order} {{ {equal} => {{}} order => return order }}")
    };
    match_both(cases, function, |case| case.each(step) + equal)
}

fn hash(cases: &[Case]) -> String {
    let step = |field| format!("std::Hash::hash(a{field}, state);");
    let variant = "state.write_u64(variant_number(self) as u64);";
    format!(
        "{} {}",
        if cases.len() > 1 { variant } else { "" },
        match_one(cases, |it| it.each(step))
    )
}
