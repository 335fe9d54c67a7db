//! The kinds of file that ilkit reads and writes, and how to tell them apart.

use std::path::Path;

use clap::ValueEnum;

/// A kind of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    Il,
    #[value(name = "cs", aliases = ["csharp", "c#"])]
    CSharp,
    #[value(name = "rs", alias = "rust")]
    Rust,
    Dtr,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text(Language),
    Assembly,
}

impl Kind {
    /// Going by the extension, in any case.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "il" => Self::Text(Language::Il),
            "cs" => Self::Text(Language::CSharp),
            "rs" => Self::Text(Language::Rust),
            "dtr" => Self::Text(Language::Dtr),
            "dll" | "exe" | "netmodule" | "winmd" => Self::Assembly,
            _ => return None,
        })
    }
}

/// Words that start a line in only one of the languages.
const RUST_WORDS: &[&str] = &["fn", "impl", "let", "loop", "match", "mod", "pub", "trait", "use"];
const CSHARP_WORDS: &[&str] =
    &["class", "foreach", "int", "namespace", "public", "record", "string", "using", "var", "void"];

impl Language {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Il => "IL text",
            Self::CSharp => "C#",
            Self::Rust => "Rust",
            Self::Dtr => "DTR",
        }
    }

    /// For text with no extension to go by: the language of the first line that tells.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let mut lines = code_lines(text).peekable();
        // Further on, a chain of calls has lines that start with a dot too.
        if starts_il(lines.peek()?) {
            return Some(Self::Il);
        }
        lines.find_map(Self::of_line)
    }

    fn of_line(line: &str) -> Option<Self> {
        let first_word = line.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        let opens_section = line.starts_with('[') && line.contains("]:");
        if opens_section || (line.starts_with('{') && line.contains("instruction:")) {
            Some(Self::Dtr)
        } else if CSHARP_WORDS.contains(&first_word) {
            Some(Self::CSharp)
        } else if RUST_WORDS.contains(&first_word) || line.contains("println!") {
            Some(Self::Rust)
        } else {
            line.contains("Console.").then_some(Self::CSharp)
        }
    }
}

/// Those that are not empty, comments, or for a preprocessor.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_comment = false;
    text.split(['\n', '\r']).map(str::trim).filter(move |line| {
        let is_comment = is_in_comment || line.starts_with("/*");
        is_in_comment = is_comment && !line.contains("*/");
        !(is_comment || line.is_empty() || line.starts_with("//") || line.starts_with('#'))
    })
}

/// Whether the line starts with a directive, a label or an instruction.
fn starts_il(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let second = words.next().unwrap_or_default();
    let is_label = first.ends_with(':') && !first.starts_with(['\'', '[']);
    // `switch (x)` and `throw e;` are C#.
    let is_statement = second.starts_with(['(', '=']) || line.ends_with(';');
    first.starts_with('.') || is_label || (ilkit_keywords::opcode(first).is_some() && !is_statement)
}

#[cfg(test)]
mod tests {
    use super::Language;

    #[test]
    fn text_is_told_by_its_first_telling_line() {
        for (text, expected) in [
            ("// using IL\n/* let it\nuse Rust */\n.assembly a {}\nclass C", Some(Language::Il)),
            ("top: ldc.i4.1\r", Some(Language::Il)),
            ("ldstr \"Console.println!\"", Some(Language::Il)),
            ("switch (args.Length)\n{ default: Console.Write(1); break; }", Some(Language::CSharp)),
            ("new[] { 1 }\n  .ToList()\n  .ForEach(Console.WriteLine);", Some(Language::CSharp)),
            ("#[derive(Debug)]\nstruct A;\nfn main() {}", Some(Language::Rust)),
            ("'outer: for i in 0..3 { println!(\"{i}\"); }", Some(Language::Rust)),
            ("[Contract]: Meter", Some(Language::Dtr)),
            ("{ id: 0, instruction: print, input: (1), scope: 0 }", Some(Language::Dtr)),
            ("x = 1;", None),
            ("", None),
        ] {
            assert_eq!(Language::of_text(text), expected, "{text}");
        }
    }
}
