//! Changes to C# that mostly keep it well formed, and so reach past the parser.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex_lite::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"//.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'|\d[\w.]*|\w+|[-+*/%&|^=!?.]+>?|\S"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Each is a list of tokens that can stand in one another's place.
const KINDS: [&[&str]; 7] = [TYPES, VALUES, OPERATORS, ASSIGNMENTS, MODIFIERS, CATEGORIES, JUMPS];
const TYPES: &[&str] = &[
    "int",
    "long",
    "uint",
    "ulong",
    "byte",
    "char",
    "bool",
    "float",
    "double",
    "decimal",
    "nint",
    "string",
    "object",
    "var",
    "void",
    "T",
    "T?",
    "int?",
    "int[]",
    "int[,]",
    "int*",
    "(int, T)",
    "Span<int>",
    "Func<int>",
    "Action",
    "DayOfWeek",
    "IEnumerable<int>",
    "List<T>",
    "Exception",
];
const VALUES: &[&str] = &[
    "0",
    "1",
    "-1",
    "1L",
    "1u",
    "1.5",
    "1m",
    "'a'",
    "\"a\"",
    "\"a\"u8",
    "$\"{1}\"",
    "true",
    "null",
    "default",
    "this",
    "base",
    "_",
    "new()",
    "[]",
    "[1, ..\"a\"]",
    "(1, 2)",
    "^1",
    "1..",
    "x => x",
    "() => { }",
    "throw null",
    "stackalloc int[1]",
    "new { A = 1 }",
    "int.MaxValue",
    "out var x",
];
const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", ">", "&&", "||", "??",
    "is", "as", "and", "or", "..",
];
const ASSIGNMENTS: &[&str] = &["=", "+=", "|=", "<<=", "??=", "= ref"];
const MODIFIERS: &[&str] = &[
    "",
    "public",
    "private",
    "protected",
    "static",
    "abstract",
    "virtual",
    "override",
    "sealed",
    "readonly",
    "const",
    "extern",
    "unsafe",
    "partial",
    "required",
    "volatile",
    "new",
    "ref",
    "out",
    "in",
    "params",
    "this",
    "using",
];
const CATEGORIES: &[&str] =
    &["class", "struct", "interface", "enum", "record", "record struct", "ref struct"];
const JUMPS: &[&str] =
    &["return", "yield return", "throw", "break", "continue", "yield break", "goto", "goto case"];

/// What an expression or a statement can be put into, at `@`.
const AROUND_EXPRESSIONS: &[&str] = &[
    "(@)",
    "(object)(@)",
    "checked(@)",
    "(@)?.ToString()",
    "(@) ?? default",
    "true ? @ : default",
    "(@) switch { var v => v }",
    "(@) is var v ? v : default",
    "(@, 0).Item1",
    "new[] { @ }[0]",
    "(() => @)",
    "$\"{(@)}\"",
    "ref @",
    "&@",
    "(@)++",
    "-(@)",
    "[@]",
    "nameof(@)",
    "@ with { }",
];
const AROUND_STATEMENTS: &[&str] = &[
    "{ @ }",
    "if (false) { @ }",
    "for (;;) { @ }",
    "foreach (var e in \"a\") { @ }",
    "l: @",
    "try { @ } finally { }",
    "try { } finally { @ }",
    "try { } catch when (true) { @ }",
    "lock (\"\") { @ }",
    "unsafe { @ }",
    "void L() { @ }",
    "void G<T>() { @ }",
    "Action a = () => { @ };",
    "IEnumerable<int> I() { yield return 0; @ yield return 1; }",
    "switch (0) { default: @ break; }",
    "class W<T> { @ }",
];

/// `text` with one change, which may bring in a part of `donor`.
pub(crate) fn splice(text: &str, donor: &str, seed: u32) -> String {
    let mut random = Rng::with_seed(seed.into());
    let mut changed = text.to_owned();
    if let Some((place, new)) = choose_change(&Source::new(text), &Source::new(donor), &mut random)
    {
        changed.replace_range(place, &format!(" {new} "));
    }
    changed
}

fn choose_change(
    text: &Source,
    donor: &Source,
    random: &mut Rng,
) -> Option<(Range<usize>, String)> {
    let pick = |random: &mut Rng, list: &[&str]| Some(random.choice(list)?.to_string());
    let (place, new) = match random.u8(0..12) {
        0 | 1 => (text.name(random)?, donor.text[donor.name(random)?].to_owned()),
        2..=4 => {
            let kind = random.choice(KINDS)?;
            (text.token(random, |token| kind.contains(&token))?, pick(random, kind)?)
        }
        5 => (text.expression(random)?, pick(random, VALUES)?),
        6 => (text.expression(random)?, donor.text[donor.expression(random)?].to_owned()),
        7 => (text.expression(random)?, pick(random, AROUND_EXPRESSIONS)?),
        8 => (text.statement(random)?, pick(random, AROUND_STATEMENTS)?),
        9 => (text.statement(random)?, pick(random, MODIFIERS)? + " @"),
        10 => (text.statement(random)?, donor.text[donor.statement(random)?].to_owned() + "\n@"),
        _ => (text.statement(random)?, String::new()),
    };
    Some((place.clone(), new.replace('@', &text.text[place])))
}

struct Source<'t> {
    text: &'t str,
    tokens: Vec<regex_lite::Match<'t>>,
}

impl<'t> Source<'t> {
    fn new(text: &'t str) -> Self {
        let tokens = TOKEN.find_iter(text).filter(|token| !token.as_str().starts_with("//"));
        Self { text, tokens: tokens.collect() }
    }

    fn position(&self, random: &mut Rng, fits: impl Fn(&str) -> bool) -> Option<usize> {
        let all = 0..self.tokens.len();
        random.choice(all.filter(|&index| fits(self.tokens[index].as_str())).collect::<Vec<_>>())
    }

    fn token(&self, random: &mut Rng, fits: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        Some(self.tokens[self.position(random, fits)?].range())
    }

    fn name(&self, random: &mut Rng) -> Option<Range<usize>> {
        let is_listed = |token: &str| KINDS.iter().any(|kind| kind.contains(&token));
        self.token(random, |token| token.starts_with(char::is_alphabetic) && !is_listed(token))
    }

    fn expression(&self, random: &mut Rng) -> Option<Range<usize>> {
        let before =
            self.position(random, |token| ["(", ",", "=", "=>", "return"].contains(&token));
        self.balanced(before? + 1, |_, next| [",", ";"].contains(&next))
    }

    /// A member or a type counts too.
    fn statement(&self, random: &mut Rng) -> Option<Range<usize>> {
        let before = self.position(random, |token| ["{", "}", ";"].contains(&token));
        let first = before.filter(|_| random.u8(0..8) > 0).map_or(0, |before| before + 1);
        self.balanced(first, |last, next| last == ";" || last == "}" && next != ";")
    }

    /// From the token `first` until a bracket around it closes, or until `ends` holds of two
    /// neighbours that are within no further bracket.
    fn balanced(&self, first: usize, ends: impl Fn(&str, &str) -> bool) -> Option<Range<usize>> {
        let (mut depth, mut last) = (0, None::<regex_lite::Match>);
        for &token in self.tokens.get(first..)? {
            if depth == 0 && last.is_some_and(|last| ends(last.as_str(), token.as_str())) {
                break;
            }
            match token.as_str() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 0 => break,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            last = Some(token);
        }
        Some(self.tokens.get(first)?.start()..last?.end())
    }
}
