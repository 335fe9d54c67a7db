//! Custom formats: pictures such as `#,##0.00;(#,##0.00);nil`.

use crate::Symbols;
use crate::digits::Digits;
use crate::format::write_exponent;

/// .NET pads an exponent to no more than this.
const WIDEST_EXPONENT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// `0` if `is_required`, else `#`.
    Digit {
        is_required: bool,
    },
    Point,
    Comma,
    Percent,
    PerMille,
    /// `E0`, `e+00` and the like. Only the first is an exponent; later ones print as `text`.
    Exponent {
        text: &'a str,
    },
    Literal(&'a str),
    SectionEnd,
}

pub(crate) fn write(out: &mut String, number: Digits, format: &str, symbols: &Symbols) {
    let tokens = tokenize(format);
    let sections: Vec<_> = tokens.split(|token| *token == Token::SectionEnd).collect();
    // A section that is absent or empty falls back on the first.
    let choose = |index: usize| match sections.get(index) {
        Some(section) if !section.is_empty() => index,
        _ => 0,
    };
    let for_zero = choose(2);
    let mut chosen = if number.is_zero() { for_zero } else { choose(number.is_negative.into()) };
    let mut picture = Picture::measure(sections[chosen]);
    let number = picture.fit(number);
    if number.is_zero() && chosen != for_zero {
        chosen = for_zero;
        picture = Picture::measure(sections[chosen]);
    }

    let start = out.len();
    picture.write(out, &number, symbols);
    // Only the first section implies a sign, and a number below one shows it only beside text.
    if number.is_negative && chosen == 0 && (number.point != 0 || out.len() > start) {
        out.insert_str(start, symbols.minus);
    }
}

fn tokenize(format: &str) -> Vec<Token<'_>> {
    let mut rest = format.split('\0').next().unwrap_or_default();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let token;
        (token, rest) = next_token(first, rest);
        tokens.push(token);
    }
    tokens
}

/// The token at the start of `text`, whose first character is `first`, and what follows it.
fn next_token(first: char, text: &str) -> (Token<'_>, &str) {
    let (head, rest) = text.split_at(first.len_utf8());
    match first {
        '0' | '#' => (Token::Digit { is_required: first == '0' }, rest),
        '.' => (Token::Point, rest),
        ',' => (Token::Comma, rest),
        '%' => (Token::Percent, rest),
        '‰' => (Token::PerMille, rest),
        ';' => (Token::SectionEnd, rest),
        '\'' | '"' => {
            let (quoted, rest) = rest.split_once(first).unwrap_or((rest, ""));
            (Token::Literal(quoted), rest)
        }
        '\\' => {
            let (escaped, rest) = rest.split_at(rest.ceil_char_boundary(1));
            (Token::Literal(escaped), rest)
        }
        'E' | 'e' if rest.strip_prefix(['+', '-']).unwrap_or(rest).starts_with('0') => {
            let rest = rest[1..].trim_start_matches('0');
            (Token::Exponent { text: &text[..text.len() - rest.len()] }, rest)
        }
        _ => (Token::Literal(head), rest),
    }
}

/// One section of a format, and what it asks of the number.
#[derive(Default)]
struct Picture<'a> {
    tokens: &'a [Token<'a>],
    /// The digit places before the point.
    whole_places: isize,
    /// The digit places after the point.
    decimal_places: isize,
    /// How many of the places before the point show even a leading zero.
    required_whole: isize,
    /// How many of the places after the point show even a trailing zero.
    required_decimals: isize,
    /// The power of ten that `%`, `‰` and commas before the point multiply by.
    scale: isize,
    is_grouped: bool,
    is_scientific: bool,
}

impl<'a> Picture<'a> {
    fn measure(tokens: &'a [Token<'a>]) -> Self {
        let mut picture = Self { tokens, ..Self::default() };
        let mut is_past_point = false;
        let mut trailing_commas = 0;
        for token in tokens {
            match *token {
                Token::Digit { is_required } if is_past_point => {
                    picture.decimal_places += 1;
                    if is_required {
                        picture.required_decimals = picture.decimal_places;
                    }
                }
                Token::Digit { is_required } => {
                    picture.whole_places += 1;
                    if is_required || picture.required_whole > 0 {
                        picture.required_whole += 1;
                    }
                    picture.is_grouped |= trailing_commas > 0;
                    trailing_commas = 0;
                }
                Token::Comma if picture.whole_places > 0 && !is_past_point => trailing_commas += 1,
                Token::Point => is_past_point = true,
                Token::Percent => picture.scale += 2,
                Token::PerMille => picture.scale += 3,
                Token::Exponent { .. } => picture.is_scientific = true,
                Token::Comma | Token::Literal(_) | Token::SectionEnd => {}
            }
        }
        picture.scale -= 3 * trailing_commas;
        picture
    }

    /// Scales the number and rounds it to the places that there are.
    fn fit(&self, mut number: Digits) -> Digits {
        number.scale(self.scale);
        number.round(self.point_of(&number) + self.decimal_places);
        number
    }

    /// How many of the number's digits go before the point.
    fn point_of(&self, number: &Digits) -> isize {
        if self.is_scientific { self.whole_places } else { number.point }
    }

    fn write(&self, out: &mut String, number: &Digits, symbols: &Symbols) {
        // Places are counted from the point: 1 is the units, 0 the tenths.
        let point = self.point_of(number);
        let highest = point.max(self.required_whole);
        let lowest = (point - number.len()).min(-self.required_decimals).min(0) + 1;
        let write_place = |out: &mut String, place: isize| {
            out.push(number.at(point - place));
            if self.is_grouped && place > 1 && symbols.number.ends_group(place as usize - 1) {
                out.push_str(symbols.number.group_separator);
            }
        };

        let mut overflow = self.whole_places + 1..=point;
        let mut place = self.whole_places;
        let mut awaits_point = lowest <= 0 && self.decimal_places > 0;
        let mut awaits_exponent = true;
        for token in self.tokens {
            if matches!(token, Token::Digit { .. } | Token::Point) {
                overflow.by_ref().rev().for_each(|place| write_place(out, place));
            }
            match *token {
                Token::Digit { .. } => {
                    if (lowest..=highest).contains(&place) {
                        write_place(out, place);
                    }
                    place -= 1;
                }
                Token::Point if awaits_point => {
                    out.push_str(symbols.number.decimal_separator);
                    awaits_point = false;
                }
                Token::Exponent { text } if awaits_exponent => {
                    let exponent = if number.is_zero() { 0 } else { number.point - point };
                    let letter = char::from(text.as_bytes()[0]);
                    let width = text.matches('0').count().min(WIDEST_EXPONENT);
                    let plus = if text.contains('+') { symbols.plus } else { "" };
                    write_exponent(out, letter, exponent, width, plus, symbols);
                    awaits_exponent = false;
                }
                Token::Percent => out.push_str(symbols.percent.unit),
                Token::PerMille => out.push_str(symbols.per_mille),
                Token::Exponent { text } | Token::Literal(text) => out.push_str(text),
                Token::Point | Token::Comma | Token::SectionEnd => {}
            }
        }
    }
}
