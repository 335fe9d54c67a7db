//! One instruction line, taken apart but not yet understood.

use std::borrow::Cow;

use ilkit_diagnostic::{Diagnostic, Span, closest, explain_stray_character};

use crate::Result;
use crate::listing::ScopeId;
use crate::text::scan;

const KEYS: [&str; 15] = [
    "id",
    "instruction",
    "input",
    "assign",
    "scope",
    "declare",
    "opens",
    "label",
    "yields",
    "semicolon",
    "macro",
    "fields",
    "order",
    "keywords",
    "output",
];

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub(super) id: Option<u32>,
    pub(super) name: &'a str,
    pub(super) inputs: Vec<Cow<'a, str>>,
    pub(super) target: Option<Cow<'a, str>>,
    pub(super) scope: ScopeId,
    pub(super) keys: Vec<(&'a str, &'a str)>,
    pub(super) span: Span,
}

impl<'a> Line<'a> {
    pub(super) fn new(
        name: &'a str,
        inputs: Vec<Cow<'a, str>>,
        scope: ScopeId,
        span: Span,
    ) -> Self {
        Self { id: None, name, inputs, target: None, scope, keys: Vec::new(), span }
    }

    pub(super) fn parse(text: &'a str, span: Span) -> Result<Self> {
        let malformed = |message: String| {
            let help = text.chars().find_map(explain_stray_character).map(str::to_owned);
            Diagnostic { help, ..Diagnostic::error(message).at(span) }
        };
        let fields = scan::between(without_comment(text).trim_end_matches(','), "{", "}")
            .ok_or_else(|| {
                malformed("expected an instruction between `{` and `}` on this line".to_owned())
            })?;
        let mut line = Self::new("", Vec::new(), 0, span);
        for field in scan::split_commas(fields) {
            let (key, value) = field
                .split_once(':')
                .ok_or_else(|| malformed(format!("expected `key: value`, found `{field}`")))?;
            let (key, value) = (key.trim_end(), value.trim_start());
            let number = || {
                value.parse().map_err(|_| {
                    Box::new(malformed(format!("`{key}` must be a number, not `{value}`")))
                })
            };
            match key {
                "id" => line.id = Some(number()?),
                "scope" => line.scope = number()?,
                "instruction" => line.name = value.trim_matches('"'),
                "assign" => {
                    line.target = Some(value).filter(|value| !value.is_empty()).map(scan::unprotect)
                }
                "input" => {
                    let inputs = scan::between(value, "(", ")")
                        .filter(|_| scan::top_level(value).next().is_none());
                    let inputs = inputs.ok_or_else(|| {
                        malformed("`input` must be a list between `(` and `)`".to_owned())
                    })?;
                    line.inputs = scan::split_commas(inputs).map(scan::unprotect).collect();
                }
                _ if KEYS.contains(&key) => line.keys.push((key, value)),
                // Other tools may add keys of their own, but a slip of the hand must not be skipped.
                _ if closest(key, KEYS).is_none() => {}
                _ => {
                    return Err(malformed(format!("unknown key `{key}`"))
                        .suggesting(key, KEYS)
                        .into());
                }
            }
        }
        if line.name.is_empty() {
            Err(malformed("this line has no `instruction`".to_owned()).into())
        } else {
            Ok(line)
        }
    }

    pub(super) fn key(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    pub(super) fn input(&self, position: usize) -> Option<&str> {
        self.inputs.get(position).map(|input| &**input)
    }

    pub(super) fn target_starts_with(&self, prefix: &str) -> bool {
        self.target.as_ref().is_some_and(|target| target.starts_with(prefix))
    }

    pub(super) fn evaluates(&self, function: &str) -> bool {
        self.name == "evaluate" && self.input(0) == Some(function)
    }
}

fn without_comment(text: &str) -> &str {
    if text.contains("//") {
        scan::split_at(text, "//").map_or(text, |(code, _)| code)
    } else {
        text
    }
}
