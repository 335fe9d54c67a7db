//! The kinds of token, and how each keyword and operator is spelt (ECMA-334 6.4).

macro_rules! token_kinds {
    (
        other { $($other:ident $description:literal,)* }
        keywords { $($keyword:ident $word:literal,)* }
        punctuation { $($mark:ident $spelling:literal,)* }
    ) => {
        /// What a token is. Contextual keywords are identifiers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind { $($other,)* $($keyword,)* $($mark,)* }

        impl Kind {
            /// The keyword with this spelling.
            pub(super) fn keyword(word: &str) -> Option<Kind> {
                match word {
                    $($word => Some(Kind::$keyword),)*
                    _ => None,
                }
            }

            /// The longest operator or punctuator that `text` starts with, and its length.
            pub(super) fn punctuation(text: &[u8]) -> Option<(Kind, usize)> {
                $(if text.starts_with($spelling.as_bytes()) {
                    return Some((Kind::$mark, $spelling.len()));
                })*
                None
            }

            pub(super) fn is_keyword(self) -> bool {
                matches!(self, $(Kind::$keyword)|*)
            }

            /// How a message names it.
            pub(super) fn description(self) -> &'static str {
                match self {
                    $(Kind::$other => $description,)*
                    $(Kind::$keyword => concat!("`", $word, "`"),)*
                    $(Kind::$mark => concat!("`", $spelling, "`"),)*
                }
            }
        }
    };
}

token_kinds! {
    other {
        End "the end of the file",
        Identifier "a name",
        Literal "a literal",
        Utf8Literal "a literal",
        InterpolationStart "an interpolated string",
        InterpolationText "text",
        HoleStart "`{`",
        HoleFormat "a format",
        HoleEnd "`}`",
        InterpolationEnd "the end of the string",
    }
    keywords {
        Abstract "abstract", As "as", Base "base", Bool "bool", Break "break", Byte "byte",
        Case "case", Catch "catch", Char "char", Checked "checked", Class "class", Const "const",
        Continue "continue", Decimal "decimal", Default "default", Delegate "delegate", Do "do",
        Double "double", Else "else", Enum "enum", Event "event", Explicit "explicit",
        Extern "extern", False "false", Finally "finally", Fixed "fixed", Float "float", For "for",
        Foreach "foreach", Goto "goto", If "if", Implicit "implicit", In "in", Int "int",
        Interface "interface", Internal "internal", Is "is", Lock "lock", Long "long",
        Namespace "namespace", New "new", Null "null", Object "object", Operator "operator",
        Out "out", Override "override", Params "params", Private "private", Protected "protected",
        Public "public", Readonly "readonly", Ref "ref", Return "return", Sbyte "sbyte",
        Sealed "sealed", Short "short", Sizeof "sizeof", Stackalloc "stackalloc", Static "static",
        String "string", Struct "struct", Switch "switch", This "this", Throw "throw", True "true",
        Try "try", Typeof "typeof", Uint "uint", Ulong "ulong", Unchecked "unchecked",
        Unsafe "unsafe", Ushort "ushort", Using "using", Virtual "virtual", Void "void",
        Volatile "volatile", While "while",
        Arglist "__arglist", Makeref "__makeref", Reftype "__reftype", Refvalue "__refvalue",
    }
    // Each comes before those that it starts with. The parser joins `>>`, `>>>` and their
    // assignments, since `>` also closes type arguments.
    punctuation {
        OpenParen "(", CloseParen ")", Semicolon ";", Comma ",", DotDot "..", Dot ".",
        OpenBrace "{", CloseBrace "}", OpenBracket "[", CloseBracket "]",
        EqualEqual "==", FatArrow "=>", Equal "=",
        PlusPlus "++", PlusEqual "+=", Plus "+",
        MinusMinus "--", MinusEqual "-=", Arrow "->", Minus "-",
        LessLessEqual "<<=", LessLess "<<", LessEqual "<=", Less "<",
        GreaterEqual ">=", Greater ">",
        StarEqual "*=", Star "*", SlashEqual "/=", Slash "/", PercentEqual "%=", Percent "%",
        AndAnd "&&", AndEqual "&=", And "&", OrOr "||", OrEqual "|=", Or "|",
        CaretEqual "^=", Caret "^", BangEqual "!=", Bang "!", Tilde "~",
        QuestionQuestionEqual "??=", QuestionQuestion "??", Question "?",
        ColonColon "::", Colon ":",
    }
}

/// One token of a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) start: u32,
    pub(super) end: u32,
    /// For a literal, text or a format, the index of its value. For an opening bracket, the index
    /// of the token that closes it, or 0.
    pub(super) link: u32,
    /// An identifier's name, without `@` and with its escapes replaced.
    pub(super) name: &'a str,
}

impl Token<'_> {
    /// Whether this is the contextual keyword `word`, which `@word` is not.
    pub(super) fn is_word(&self, word: &str) -> bool {
        self.name == word && (self.end - self.start) as usize == word.len()
    }
}
