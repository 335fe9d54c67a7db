//! `trace`, `graph` and `dis --stack`.

use super::Folder;

const COUNTDOWN: &str = "
static int Half(int n) => n / 2;
for (int left = 4; left > 0; left = Half(left))
{
    try { if (left == 1) throw new InvalidOperationException(\"<one>\"); }
    catch (InvalidOperationException) { Console.WriteLine(\"caught\"); }
}";

fn countdown() -> Folder {
    Folder::with(&[("x.cs", COUNTDOWN)])
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "`{piece}` is not in:\n{text}");
    }
}

#[test]
fn a_trace_has_lines_values_calls_and_exceptions_but_not_the_library() {
    let trace = countdown().succeed("trace x.cs");
    assert_has(
        &trace,
        &["left > 0", "div", "left = 2", "Half", "InvalidOperationException", "caught"],
    );
    assert!(countdown().succeed("trace x.cs --library").len() > 2 * trace.len());
}

#[test]
fn a_trace_in_json_stops_at_its_limit() {
    let trace = countdown().succeed("trace x.cs --json --limit 2");
    let events: Vec<_> = trace.lines().filter_map(|line| line.split('"').nth(3)).collect();
    assert_eq!(events, ["call", "step", "step", "limit"]);
    assert_has(&trace, &[r#""stack":[{"type":"int32","value":"4"}]"#, r#""line":3"#]);
}

#[test]
fn a_trace_follows_each_value_of_a_deep_stack() {
    // Storing the whole stack at each step would take more machine code than the engine allows.
    let (pushes, sums) = ("ldc.i4.7 ".repeat(6000), "add ".repeat(5999));
    let text = format!("ldc.i4.1 ldc.r4 2.5 conv.r8 conv.i4 add {pushes} {sums} add");
    let trace = Folder::with(&[("x.il", &text)]).succeed("trace x.il --json --limit 6");
    assert_has(
        &trace,
        &[
            r#"[{"type":"int32","value":"1"},{"type":"float64","value":"2.5"}]"#,
            r#"[{"type":"int32","value":"3"},{"type":"int32","value":"7"}]"#,
        ],
    );
}

#[test]
fn a_trace_can_keep_to_one_method_and_leave_the_output_alone() {
    let folder = countdown();
    assert_eq!(folder.succeed("trace x.cs --method Half -o trace.txt"), "caught\n");
    let trace = String::from_utf8(folder.read("trace.txt")).unwrap();
    assert!(trace.contains("div") && !trace.contains("throw"), "{trace}");
}

#[test]
fn a_graph_names_loops_and_handlers_and_escapes_text() {
    let svg = countdown().succeed("graph x.cs");
    assert_has(&svg, &["<svg", "loop", "catch", "&lt;one"]);
    assert!(!svg.contains("<one>"));
    assert_has(&countdown().succeed("graph x.cs --format dot"), &["digraph", "subgraph cluster"]);
    countdown().run("graph x.cs --method Third").assert_fails(1, &["Third"]);
}

#[test]
fn a_long_edge_of_a_graph_is_one_wire() {
    let tests: String = (0..300).map(|it| format!("ldc.i4.0 brtrue L{it} ")).collect();
    let ends: String = (0..300).map(|it| format!("L{it}: nop ")).collect();
    let text =
        format!(".assembly x {{}} .method static void Main() {{ .entrypoint {tests} {ends} ret }}");
    let svg = Folder::with(&[("x.il", &text)]).succeed("graph x.il");
    assert_eq!(svg.matches("class=\"wire").count(), 899);
}

#[test]
fn the_stack_is_shown_without_running() {
    let folder = countdown();
    folder.succeed("compile x.cs");
    let text = folder.succeed("dis x.dll --stack");
    assert!(
        text.lines().any(|line| line.contains("ldc.i4.2") && line.contains("int32, int32")),
        "{text}"
    );
}
