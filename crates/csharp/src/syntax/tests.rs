use bumpalo::Bump;
use ilkit_diagnostic::{Diagnostic, Sources};

use super::tree::*;
use super::{MAX_CHAIN, MAX_NESTING, parse};
use crate::constant::Constant;

fn with_tree<T: Send>(
    text: &str,
    look: impl FnOnce(&CompilationUnit<'_>, Vec<Diagnostic>) -> T + Send,
) -> T {
    let work = || {
        let arena = Bump::new();
        let mut sources = Sources::default();
        let mut diagnostics = Vec::new();
        let file = sources.add("test.cs", text.to_owned());
        let unit = parse(&arena, file, sources.text(file), &["GIVEN"], &mut diagnostics);
        look(&unit, diagnostics)
    };
    let thread = std::thread::Builder::new().stack_size(1 << 30);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn codes(text: &str) -> Vec<&'static str> {
    with_tree(text, |_, found| found.iter().map(|it| it.code.unwrap_or("unsupported")).collect())
}

/// The outline of an expression, with each operator's operands in brackets.
fn shape(expression: &str) -> String {
    let text = format!("return {expression};");
    with_tree(&text, |unit, found| {
        assert_eq!(found, [], "{text}");
        let StmtKind::Return(Some(value)) = unit.statements[0].kind else { panic!("{text}") };
        outline(value, &text)
    })
}

fn outline(expr: &Expr<'_>, text: &str) -> String {
    let node = |name: &str, operands: &[&Expr<'_>]| {
        let operands: Vec<_> = operands.iter().map(|operand| outline(operand, text)).collect();
        format!("{name}[{}]", operands.join(" | "))
    };
    match expr.kind {
        ExprKind::Literal(Constant::String(units)) => String::from_utf16_lossy(units),
        ExprKind::Literal(value) => format!("{value:?}"),
        ExprKind::Binary(op, left, right) => node(&format!("{op:?}"), &[left, right]),
        ExprKind::Cast(_, value) => node("Cast", &[value]),
        ExprKind::Conditional(test, then, otherwise) => node("If", &[test, then, otherwise]),
        ExprKind::ConditionalAccess(receiver, rest) => node("IfAny", &[receiver, rest]),
        ExprKind::Call(callee, args) => node(&format!("Call{}", args.len()), &[callee]),
        ExprKind::Interpolated(parts) => String::from_iter(parts.iter().map(|part| match part {
            InterpolatedPart::Text(units) => String::from_utf16_lossy(units),
            InterpolatedPart::Hole { value, .. } => node("Hole", &[value]),
        })),
        _ => text[expr.span.range()].to_owned(),
    }
}

#[test]
fn ambiguities_are_settled_as_the_standard_says() {
    for (written, expected) in [
        ("a - b * c >> d", "ShiftRight[Subtract[a | Multiply[b | c]] | d]"),
        ("F(G<A, B>(7))", "Call1[F]"),
        ("F(G < A, B > 7)", "Call2[F]"),
        ("(a) - b", "Subtract[(a) | b]"),
        ("(int) - b", "Cast[- b]"),
        ("(a)(b)", "Cast[(b)]"),
        ("x is int ? a : b", "If[x is int | a | b]"),
        ("a ? [b] : [c]", "If[a | [b] | [c]]"),
        ("a ? b?[i] : c", "If[a | IfAny[b | ?[i]] | c]"),
        ("a ? b ? [c] : [d] : e", "If[a | If[b | [c] | [d]] | e]"),
        ("a ? (x) => b : c", "If[a | (x) => b | c]"),
        ("a?.b = c", "IfAny[a | ?.b = c]"),
    ] {
        assert_eq!(shape(written), expected, "{written}");
    }
}

#[test]
fn literals_have_their_types_and_values() {
    for (written, expected) in [
        ("2147483648", "U32(2147483648)"),
        ("-2147483648", "I32(-2147483648)"),
        ("0xFFFF_FFFF_FLu", "U64(68719476735)"),
        ("0b101L", "I64(5)"),
        (".5e1f", "F32(5.0)"),
        (r#""\x41\u0042\U0001F600\e""#, "AB😀\x1b"),
        (r#"@"a""\b""#, "a\"\\b"),
        ("\"\"\"\r\n   a\"\r\n\r\n    b\r\n   \"\"\"", "a\"\r\n\r\n b"),
        (r#"$"{{{a,2:x}}}""#, "{Hole[a]}"),
        ("$$\"\"\"\n  {{{a}}}\n   {b}\n  \"\"\"", "{Hole[a]}\n {b}"),
    ] {
        assert_eq!(shape(written), expected, "{written}");
    }
}

#[test]
fn directives_choose_the_text() {
    let text = "#!/bin/x\r#define A\r#if A && !GIVEN\r\"\r#elif (B || A) == true\r#warning w\r#else\r'\r#endif";
    assert_eq!(codes(text), ["CS1030"]);
    assert_eq!(codes("#if A\n"), ["CS1027"]);
    assert_eq!(codes("#:package Humanizer\n"), ["unsupported"]);
}

#[test]
fn each_slip_gives_one_error() {
    assert_eq!(codes("int\u{A0}größe = 1;\u{A0}int \\u0061 = 2;"), [""; 0]);
    assert_eq!(codes("F(“a b”);"), ["CS1056"]);
    assert_eq!(codes("int a = 1\nF(a b);\nG(;\nH();"), ["CS1003", "CS1003", "CS1026"]);
    assert_eq!(codes("async Task F() { }\nawait F();"), ["unsupported"; 2]);
    assert_eq!(codes("await (Task)x;"), ["unsupported"]);
}

#[test]
fn depth_is_limited_and_length_costs_no_more_than_it_must() {
    let nested = |depth| format!("_ = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(codes(&nested(MAX_NESTING - 20)), [""; 0]);
    assert_eq!(codes(&nested(100_000)), ["CS8078"]);
    assert_eq!(codes(&format!("{};", "if (a) { } else ".repeat(MAX_CHAIN / 2))), [""; 0]);
    assert_eq!(codes(&format!("_ = a{};", " + a".repeat(2 * MAX_CHAIN))), ["CS8078"]);
    assert_eq!(
        codes(&format!("class C {{ {} }}", "int I.F() => 1;".repeat(2 * MAX_CHAIN))),
        [""; 0]
    );
    assert_eq!(codes(&format!("_ = {};", "$\"{".repeat(100_000))), ["CS8078"]);
    assert_eq!(codes(&format!("F({}a);", "a < b, ".repeat(20_000))), [""; 0]);
}

#[test]
fn no_damage_makes_the_parser_panic_or_hang() {
    let text = r#"using A; namespace N { record R<T>(int X) : B(X) where T : new() {
        [A(1, B = 2)] int this[int i] { get => $"{i:x}{$@"{a}"}" switch { [1, ..] or (a, _) => 'c' }; }
        void F() { foreach (var (a, b) in from x in y select new { x }) try { } catch when (c) { } } } }"#;
    for cut in (0..text.len()).step_by(2) {
        let damaged = [text[..cut].to_owned(), format!("{}{}", &text[..cut], &text[cut + 1..])];
        assert!(cut < 10 || !codes(&damaged[0]).is_empty(), "{}", damaged[0]);
        codes(&damaged[1]);
    }
}
