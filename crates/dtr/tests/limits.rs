//! Input that is deep, endless or huge ends in one error, and what is only large is translated.

mod common;

use ilkit_dtr::Target;

use common::{attempt, succeed};

/// The pattern for each number, with that number for `#` and the next for `$`.
fn each(count: usize, pattern: &str) -> String {
    let fill = |n: usize| pattern.replace('#', &n.to_string()).replace('$', &(n + 1).to_string());
    (0..count).map(fill).collect()
}

#[track_caller]
fn assert_refused(source: &str, target: Target, expected: &str) {
    let said = attempt("a.rs", source, target).1;
    assert!(said.contains(expected), "{:.80} gave {said:.200}", source);
}

#[test]
fn deep_input_is_translated_up_to_the_limit() {
    let shapes = [
        ("(", "1", ")"),
        ("-", "x", ""),
        ("x + ", "x", ""),
        ("{ ", "1", " }"),
        ("if c { 1 } else ", "{ 2 }", ""),
    ];
    for (open, middle, close) in shapes {
        let (open, close) = (open.repeat(600), close.repeat(600));
        let source = format!("let (c, x) = (true, 0); let y = {open}{middle}{close};");
        succeed("a.dtr", &succeed("a.rs", &source, Target::Dtr), Target::Rust);
        succeed("a.rs", &source, Target::Il);
    }
}

#[test]
fn every_kind_of_nesting_is_refused_past_the_limit() {
    let shapes = [
        ("let y = ", "(", ")"),
        ("let y = ", "x + ", ""),
        ("let y = ", "x >> ", ""),
        ("let y = ", "if c { 1 } else ", ""),
        ("let y = ", "|a, b| ", ""),
        ("let y = ", "- #[a] ", ""),
        ("let y = ", "V::<u8, ", ">"),
        ("let y = ", "vec![", "]"),
        ("let y: ", "v<&u8, ", ">"),
        ("let y: ", "V<fn() -> u8, ", ">"),
        ("let ", "box ", ""),
        ("use ", "a::", ""),
        ("", "for S {} in ", " {}"),
    ];
    for (start, open, close) in shapes {
        let source = format!("{start}{}x{};", open.repeat(2001), close.repeat(2001));
        assert_refused(&source, Target::Dtr, "more than 2000 levels");
    }
    let chain = each(7000, "{ instruction: add, input: (T_#, 1), assign: T_$ }\n");
    assert!(attempt("a.dtr", &chain, Target::Rust).1.contains("more than 2000 levels"));
}

#[test]
fn long_lists_do_not_count_as_nesting() {
    for item in ["A << B, ", "1 << #, ", "A | B, ", "|a, b| a, ", "V::<u8, u8>::C, "] {
        succeed("a.rs", &format!("let y = [{}];", each(2500, item)), Target::Dtr);
    }
    succeed("a.rs", &each(2500, "'a: loop {} "), Target::Dtr);
}

#[test]
fn nested_constants_are_read_once() {
    let source = format!("{}1{}", "const A: u8 = { ".repeat(40), "; 1 };".repeat(40));
    assert_eq!(succeed("a.rs", &source, Target::Dtr).matches("* [A]").count(), 40);
}

#[test]
fn types_that_grow_are_refused() {
    for source in [
        format!("let x = 1; {}", "let x = (x, x);".repeat(60)),
        "struct S<T>(Option<Box<S<(T,)>>>); let y: Option<S<u8>> = None;".to_owned(),
        "struct S<T>(Option<S<(T, T)>>); let y: Option<S<u8>> = None;".to_owned(),
    ] {
        assert_refused(&source, Target::Il, "has more than 500 parts");
    }
    let nested = each(300, "struct S#(S$);") + "struct S300; let y: Option<S0> = None;";
    assert_refused(&nested, Target::Il, "more than 256 levels");
    let circle = "struct S<T = S>(T); let y: S;";
    assert_refused(circle, Target::Il, "defined in terms of itself");
}

#[test]
fn endless_expansion_is_refused() {
    let guards = "match (1, 1) { (a, 1) | (1, a) if ".repeat(30)
        + "true"
        + &" => true, _ => false }".repeat(30);
    for source in [
        "fn f<const N: usize>() { f::<{ N + 1 }>(); } f::<1>();".to_owned(),
        each(50, "type A# = (A$, A$);") + "type A50 = u8; let y: A0;",
        guards + ";",
    ] {
        assert_refused(&source, Target::Il, "expands without end");
    }
}

#[test]
fn constants_and_imports_are_worked_out_once() {
    let constants = each(100, "const C#: usize = C$ * C$;") + "const C100: usize = 1;";
    succeed("a.rs", &(constants + "let y = [0; C0];"), Target::Il);
    let globs = each(20, "pub use crate::m#::*;");
    let modules = each(20, &format!("mod m# {{ {globs} pub fn f#() {{}} }}"));
    succeed("a.rs", &format!("{modules} use m0::*; fn main() {{ f19(); m19::f0(); }}"), Target::Il);
    let unknown = format!("{modules} use m0::*; fn main() {{ g(); }}");
    assert_refused(&unknown, Target::Il, "cannot find `g`");
}

#[test]
fn what_il_cannot_hold_is_refused() {
    assert_refused("let y = [0u8; 1 << 40];", Target::Il, "more than 2147483591 elements");
    assert_refused(&"let a = 1;".repeat(66_000), Target::Il, "more than 65,535 variables");
}

#[test]
fn a_long_function_uses_its_slots_again() {
    let source = format!("let mut x = 0; {}", "for i in 0..2 { x += (i, 1).0; }".repeat(2000));
    let il = succeed("a.rs", &source, Target::Il);
    let locals = il.split(".locals init (").nth(1).unwrap().split(")\n").next().unwrap();
    assert!((1000..1010).contains(&locals.lines().count()));
}
