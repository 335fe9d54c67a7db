//! Answers taken from .NET 10. `cargo xtask numbers` asks it many more.

use ilkit_numbers::{
    Float, FormatError, Integer, ParseError, Styles, Symbols, format_float, format_integer,
    parse_float, parse_integer,
};

const INVARIANT: &Symbols = &Symbols::INVARIANT;

fn float(value: impl Float, format: &str) -> String {
    let mut text = String::new();
    format_float(&mut text, value, format, INVARIANT).unwrap();
    text
}

fn integer(value: impl Integer, format: &str) -> Result<String, FormatError> {
    let mut text = String::new();
    format_integer(&mut text, value, format, INVARIANT).map(|()| text)
}

#[test]
fn the_default_format_is_the_shortest_that_reads_back() {
    assert_eq!(float(4.5_f32 + 45.67, ""), "50.17");
    assert_eq!(float(0.1 + 0.2, ""), "0.30000000000000004");
    assert_eq!(float(1e16, ""), "10000000000000000");
    assert_eq!(float(1e17, ""), "1E+17");
    assert_eq!(float(1e9_f32, ""), "1E+09");
    assert_eq!(float(0.00001, ""), "1E-05");
    assert_eq!(float(-0.0, ""), "-0");
    assert_eq!(float(0.5_f64.powi(25), ""), "2.980232238769531E-08");
}

#[test]
fn halves_go_to_even_only_in_standard_formats_of_floats() {
    assert_eq!(float(0.125, "F2"), "0.12");
    assert_eq!(float(0.125, "0.00"), "0.13");
    assert_eq!(float(25.0, "E0"), "2E+001");
    assert_eq!(integer(25, "E0").unwrap(), "3E+001");
}

#[test]
fn amounts_follow_the_patterns_of_the_culture() {
    assert_eq!(float(-0.001, "C1"), "(¤0.0)");
    assert_eq!(float(25.0, "P0"), "2,500 %");
    assert_eq!(integer(-1234567, "N").unwrap(), "-1,234,567.00");
}

#[test]
fn integers_pad_and_show_their_bits() {
    assert_eq!(integer(-42, "D5").unwrap(), "-00042");
    assert_eq!(integer(-1_i16, "x").unwrap(), "ffff");
    assert_eq!(integer(5_u8, "B4").unwrap(), "0101");
    assert_eq!(integer(1, "Z"), Err(FormatError));
}

#[test]
fn a_number_that_rounds_to_zero_takes_the_third_section() {
    assert_eq!(float(-0.001, "0.0;(0.0);z"), "z");
    assert_eq!(float(-1.25, "0.0;(0.0);z"), "(1.3)");
}

#[test]
fn parsing_tells_bad_text_from_a_bad_value() {
    let parse = |text| parse_integer::<i32>(text, Styles::INTEGER, INVARIANT);
    assert_eq!(parse(" -2147483648 "), Ok(i32::MIN));
    assert_eq!(parse("2147483648"), Err(ParseError::Overflow));
    assert_eq!(parse("1.0"), Err(ParseError::Format));

    let parse = |text| parse_float::<f64>(text, Styles::FLOAT | Styles::THOUSANDS, INVARIANT);
    assert_eq!(parse("1,234.5e1"), Ok(12345.0));
    assert_eq!(parse("-1e99999999999999999999"), Ok(f64::NEG_INFINITY));
    assert_eq!(parse("inf"), Err(ParseError::Format));
}
