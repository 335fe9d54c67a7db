//! Methods past the sizes at which the decompiler changes its ways, or gives up.

use ilkit_decompile::Options;

use crate::common::{csharp, of_text};

const CALL: &str = "ldarg.0 call int32 F(int32)";

/// The C# of a method that has `body`, and then returns its argument.
fn method(body: &str) -> String {
    let text = format!(
        ".method static int32 F(int32 n) {{ .maxstack 4000 .locals init (int32& pinned p) \
         {body} ldarg.0 ret }}"
    );
    csharp(text, &Options::default())
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| text(index) + "\n").collect()
}

#[test]
fn a_deep_expression_is_cut_into_statements() {
    let text = method(&format!("ldarg.0 {} starg.s n", "ldarg.0 add ".repeat(20_000)));
    assert_eq!(text.matches(" + n").count(), 20_000);
    assert!(text.lines().all(|line| line.matches('+').count() < 400));
}

#[test]
fn deep_statements_become_gotos() {
    let opening = each(1100, |level| format!("{CALL} brfalse L{level} {CALL} pop"));
    let text = method(&(opening + &each(1100, |level| format!("L{}: {CALL} pop", 1099 - level))));
    assert_eq!(text.matches("goto L").count(), 1100);
}

#[test]
fn a_long_chain_of_tests_is_several_switches() {
    let text = method(&each(600, |case| {
        format!("ldarg.0 ldc.i4 {} bne.un L{case} ldc.i4 {case} ret L{case}: nop", 3 * case)
    }));
    assert_eq!(text.matches("switch").count(), 3);
    assert!(text.contains("1797 => 599"), "{text}");
}

#[test]
fn a_deep_stack_across_branches_is_a_hole() {
    let pushes = each(1100, |level| format!("ldarg.0 dup brtrue L{level} L{level}: nop"));
    let text = method(&(pushes + &"pop ".repeat(1100)));
    assert!(text.contains("its branches carry more than 1000000 values on the stack"));
}

#[test]
fn too_many_pins_are_a_hole() {
    assert!(method(&"ldarga.s n stloc.0 ".repeat(1001)).contains("it pins more than 1000 times"));
}

#[test]
fn try_blocks_nest_up_to_a_limit() {
    let nested = |depth| {
        let inner = each(depth, |level| format!("T{level}: {CALL} pop"));
        let handlers = each(depth, |out| format!("leave E{out} H{out}: endfinally E{out}: nop"));
        let clause =
            |out| format!(".try T{} to H{out} finally handler H{out} to E{out}", depth - 1 - out);
        method(&(inner + &handlers + &each(depth, clause)))
    };
    assert_eq!(nested(300).matches("finally").count(), 300);
    assert!(nested(3100).contains("its statements nest more than 3000 deep"));
}

#[test]
fn only_a_short_cycle_of_tail_calls_is_a_loop() {
    let warnings = |length| {
        let text = each(length, |own| {
            format!(
                ".method static void F{own}() {{ tail. call void F{}() ret }}",
                (own + 1) % length
            )
        });
        of_text(text, &Options::default()).unwrap().warnings.len()
    };
    assert_eq!((warnings(64), warnings(65)), (0, 65));
}
