//! `#[derive]`, and the same traits for tuples: each `impl` is written as Rust when first wanted.

use super::syntax::Variant;
use super::{DeclarationId, Declarations, ScopeId};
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
            fields: variant.fields.iter().map(|(name, _)| name.clone()).collect(),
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
        let (kind, name) =
            (if self.is_tuple { "tuple" } else { "struct" }, self.name.trim_start_matches("r#"));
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
        if let Some(method) = method {
            let source =
                format!("impl<{parameters}> std::{name} for {subject} {{\n    {method}\n}}\n");
            self.add_laid_out(&source.into(), scope);
        }
        Ok(())
    }
}

fn method(interface: &str, cases: &[Case]) -> Option<String> {
    let on_one = |body: &dyn Fn(&Case) -> String| {
        let arms: String =
            cases.iter().map(|case| format!("{} => {},", case.pattern('a'), body(case))).collect();
        format!("match self {{ {arms} }}")
    };
    let on_both = |body: &dyn Fn(&Case) -> String, by_variant: &str| {
        let with_fields = cases.iter().filter(|case| !case.fields.is_empty() || cases.len() == 1);
        let arms: String = with_fields
            .map(|case| {
                format!("({}, {}) => {},", case.pattern('a'), case.pattern('b'), body(case))
            })
            .collect();
        let rest = format!(
            "_ => std::{interface}::{by_variant}(&std::variant_number(self), &std::variant_number(other)),"
        );
        format!("match (self, other) {{ {arms} {} }}", if cases.len() > 1 { &rest } else { "" })
    };
    let ordering = |method: &str, output: &str, equal: &str| {
        let step = |field| {
            format!(
                "match std::{interface}::{method}(a{field}, b{field}) {{ {equal} => {{}} order => return order }}"
            )
        };
        let body = on_both(&|case| format!("{{ {} {equal} }}", case.each(step)), method);
        format!("fn {method}(&self, other: &Self) -> {output} {{ {body} }}")
    };
    Some(match interface {
        "Clone" => {
            let body = on_one(&|case| case.filled(|field| format!("std::Clone::clone(a{field})")));
            format!("fn clone(&self) -> Self {{ {body} }}")
        }
        "Debug" => format!(
            "fn fmt(&self, f: &mut std::Formatter) -> std::fmt_Result {{ {} }}",
            on_one(&|case| case.debug())
        ),
        "Default" => {
            let value = cases
                .iter()
                .find(|case| case.is_default)?
                .filled(|_| "std::Default::default()".to_owned());
            format!("fn default() -> Self {{ {value} }}")
        }
        "PartialEq" => {
            let body = on_both(
                &|case| case.each(|field| format!("*a{field} == *b{field} && ")) + "true",
                "eq",
            );
            format!("fn eq(&self, other: &Self) -> bool {{ {body} }}")
        }
        "PartialOrd" => {
            ordering("partial_cmp", "std::Option<std::Ordering>", "std::Some(std::Ordering::Equal)")
        }
        "Ord" => ordering("cmp", "std::Ordering", "std::Ordering::Equal"),
        "Hash" => {
            let body = on_one(&|case| {
                format!("{{ {} }}", case.each(|field| format!("std::Hash::hash(a{field}, state);")))
            });
            let variant = if cases.len() > 1 {
                "state.write_u64(std::variant_number(self) as u64);"
            } else {
                ""
            };
            format!("fn hash<H: std::Hasher>(&self, state: &mut H) {{ {variant} {body} }}")
        }
        _ => return None,
    })
}
