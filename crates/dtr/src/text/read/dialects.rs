//! Rewrites the lines of older tools as the newest dialect would have them.

use std::borrow::Cow;

use ilkit_diagnostic::Diagnostic;
use rustc_hash::FxHashMap;

use super::line::Line;
use crate::Result;
use crate::listing::ScopeId;
use crate::model::names;
use crate::text::scan;

pub(super) fn modernize(mut lines: Vec<Line>) -> Result<Vec<Line>> {
    lines.iter_mut().for_each(rename);
    // The only dialect with no ids is also the only one with no closing jumps.
    if lines.iter().all(|line| line.id.is_none()) {
        lines = scope_labelled_loops(close_branches(lines))?;
    }
    name_iterators(&mut lines);
    order_let_else(&mut lines);
    Ok(if lines.iter().any(is_arm_test) { rewrite_matches(lines) } else { lines })
}

fn rename(line: &mut Line) {
    let (name, first_input) = match line.name {
        "conditional_jump" | "unconditional_jump" => ("jump", None),
        "conditional_goto" | "unconditional_goto" => ("goto", None),
        "Return" => ("return", None),
        "log_string" => ("print", None),
        "panic" | "error_with_message" => ("exit_with_message", None),
        "create_list" => ("instantiate_object", Some("List")),
        "create_tuple" => ("instantiate_object", Some("Tuple")),
        "create_range" => ("instantiate_object", Some("Range")),
        "initialize_udt" => ("instantiate_object", Some("UDT")),
        "index" => ("evaluate", Some("index")),
        "field" | "assign" if line.inputs.len() == 2 && line.input(0) != Some("&") => {
            line.inputs = vec![line.inputs.join(".").into()];
            ("assign", None)
        }
        "unary" => ("evaluate", None),
        name => match name.strip_suffix("_and_assign") {
            Some(operation) => {
                line.target = line.inputs.first().cloned();
                (operation, None)
            }
            None => (name, None),
        },
    };
    line.name = name;
    line.inputs.splice(0..0, first_input.map(Cow::Borrowed));
    for text in line.inputs.iter_mut().chain(&mut line.target) {
        // Early temporaries have their number first, as in `1_METHOD_CALL_ARG`.
        let stem = text.trim_start_matches(|character: char| character.is_ascii_digit());
        if stem.len() < text.len() && stem.strip_prefix('_').is_some_and(names::is_capitalized) {
            let (name, rest) = text.split_at(text.find('.').unwrap_or(text.len()));
            *text = format!("T{name}_0{rest}").into();
        }
    }
}

/// The scope that a jump names.
fn entered(line: &Line) -> Option<ScopeId> {
    line.inputs.last().filter(|_| line.name == "jump")?.parse().ok()
}

fn is_final(line: &Line) -> bool {
    matches!(line.name, "return" | "exit_with_message" | "break")
        || (matches!(line.name, "jump" | "goto") && line.inputs.len() == 1)
}

/// A branch stops where a line from outside it appears, and its parent goes on.
fn close_branches(lines: Vec<Line>) -> Vec<Line> {
    let mut parents: FxHashMap<ScopeId, ScopeId> = FxHashMap::default();
    // The scopes that hold the last line, outermost first.
    let mut open = vec![0];
    let mut closed: Vec<Line> = Vec::with_capacity(lines.len());
    for line in lines {
        let holds_line =
            |scope: &ScopeId| *scope == line.scope || parents.get(&line.scope) == Some(scope);
        if let Some(kept) = open.iter().rposition(holds_line) {
            while let [.., parent, scope] = open[kept..] {
                if !closed.last().is_some_and(|last| last.scope == scope && is_final(last)) {
                    closed.push(Line::new(
                        "jump",
                        vec![parent.to_string().into()],
                        scope,
                        line.span,
                    ));
                }
                open.pop();
            }
            open.extend((open.last() != Some(&line.scope)).then_some(line.scope));
        }
        if let Some(scope) = entered(&line).filter(|&scope| scope != 0) {
            parents.entry(scope).or_insert(line.scope);
        }
        closed.push(line);
    }
    closed
}

/// The oldest `for` is `label top`, a check of the loop variable that is true at the end, a `goto`
/// to `label exit`, the body, `increment`, and `goto top`, all in one scope.
fn scope_labelled_loops(mut lines: Vec<Line>) -> Result<Vec<Line>> {
    let mut unused_scope = lines.iter().map(|line| line.scope).max().unwrap_or(0);
    let is_old_check =
        |line: &Line| line.name == "end_of_iteration_check" && line.inputs.len() == 1;
    let mut starts = Vec::new();
    for check in 0..lines.len() {
        if !is_old_check(&lines[check]) {
            continue;
        }
        let exit = labelled_loop_exit(&lines, check).ok_or_else(|| {
            Diagnostic::error(
                "this check names no iterator, and is not the head of a loop between labels",
            )
            .at(lines[check].span)
        })?;
        unused_scope = unused_scope.wrapping_add(1);
        let scope = lines[check].scope;
        let span = lines[check].span;
        let variable = lines[check].inputs[0].clone();
        lines[check + 2..exit].iter_mut().for_each(|line| move_scope(line, scope, unused_scope));
        lines[check + 1].name = "jump";
        lines[check + 1].inputs[1] = unused_scope.to_string().into();
        // The variable held the iterator. The check takes over from the label as the loop's head.
        let iterator: Cow<str> = format!("ITERATOR_{unused_scope}").into();
        lines[check].inputs.push(iterator.clone());
        lines[check].id = Some(unused_scope);
        lines[exit - 1].inputs[0] = unused_scope.to_string().into();
        lines[check - 1] = Line {
            target: Some(variable.clone()),
            ..Line::new("evaluate", vec!["start".into(), iterator.clone()], scope, span)
        };
        let before = check.checked_sub(2).map(|index| &mut lines[index]);
        match before.filter(|line| line.target.as_ref() == Some(&variable)) {
            Some(creation) => creation.target = Some(iterator),
            None => starts.push((
                check - 1,
                Line { target: Some(iterator), ..Line::new("assign", vec![variable], scope, span) },
            )),
        }
    }
    starts.into_iter().rev().for_each(|(position, line)| lines.insert(position, line));
    Ok(lines)
}

fn labelled_loop_exit(lines: &[Line], check: usize) -> Option<usize> {
    let top = &lines[check.checked_sub(1)?];
    let leave = lines.get(check + 1)?;
    let exit = (check + 3..lines.len())
        .find(|&it| lines[it].name == "label" && lines[it].input(0) == leave.input(1))?;
    let is_whole = top.name == "label"
        && leave.name == "goto"
        && leave.input(0) == lines[check].target.as_deref()
        && lines[exit - 1].name == "goto"
        && lines[exit - 1].inputs == top.inputs
        && !top.inputs.is_empty();
    is_whole.then_some(exit)
}

fn move_scope(line: &mut Line, from: ScopeId, to: ScopeId) {
    if entered(line) == Some(from) {
        line.inputs.pop();
        line.inputs.push(to.to_string().into());
    }
    if line.scope == from {
        line.scope = to;
    }
}

/// `increment (v)` advances the iterator that `v` was checked against, or with none adds 1.
fn name_iterators(lines: &mut [Line]) {
    let mut iterators = FxHashMap::default();
    for position in 0..lines.len() {
        let (before, [line, ..]) = lines.split_at_mut(position) else { continue };
        match (line.name, &line.inputs[..]) {
            ("end_of_iteration_check", [item, iterator]) => {
                iterators.insert(item.clone(), iterator.clone());
                // A `start` may name what the iterator was assigned from.
                if let [.., creation, start] = before
                    && start.evaluates("start")
                    && creation.target.as_ref() == Some(iterator)
                    && creation.name == "assign"
                    && creation.inputs[..] == start.inputs[1..]
                {
                    start.inputs.splice(1.., [iterator.clone()]);
                }
            }
            ("increment", [item]) => match iterators.get(item) {
                Some(iterator) => line.inputs.push(iterator.clone()),
                None => {
                    (line.name, line.target) = ("add", Some(item.clone()));
                    line.inputs.push("1".into());
                }
            },
            _ => {}
        }
    }
}

/// A let-else has its pattern first.
fn order_let_else(lines: &mut [Line]) {
    for position in 0..lines.len() {
        let line = &mut lines[position];
        let is_evaluated = line.evaluates("try_assign");
        if is_evaluated {
            line.name = "try_assign";
            line.inputs.remove(0);
        }
        let is_let_else = is_evaluated || line.target_starts_with("TRY_ASSIGN_RESULT_CONDITIONAL");
        if let ("try_assign", [first, second]) = (line.name, &mut line.inputs[..]) {
            if is_let_else || (is_surely_pattern(first) && names::is_identifier(second)) {
                std::mem::swap(first, second);
            }
            if let Some(jump) = lines.get_mut(position + 1).filter(|_| is_let_else) {
                jump.keys.push(("opens", "let_else"));
            }
        }
    }
}

/// Whether it is `_`, or has the brackets of a tuple or a variant, as no operand does.
fn is_surely_pattern(text: &str) -> bool {
    let is_operand = text == "()" || text.contains(['*', '&', '"', '\'']);
    text == "_" || (text.ends_with(')') && !is_operand)
}

/// Other tools test an arm with `equal_to`, whatever its pattern.
fn is_arm_test(line: &Line) -> bool {
    line.evaluates("equal_to")
        && line.inputs.len() == 3
        && (line.target_starts_with("CONDITIONAL_JUMP_CHECK") || is_surely_pattern(&line.inputs[2]))
}

/// Makes each arm's test a `try_assign` of the one value, just before its own jump.
fn rewrite_matches(lines: Vec<Line>) -> Vec<Line> {
    let mut rewritten: Vec<Line> = Vec::with_capacity(lines.len());
    let mut lines = lines.into_iter().peekable();
    while let Some(line) = lines.next() {
        if !is_arm_test(&line) {
            rewritten.push(line);
            continue;
        }
        let scope = line.scope;
        let mut tests = vec![line];
        let mut jumps = Vec::new();
        let is_awaited = |tests: &[Line], count: usize, next: &Line| {
            next.name == "jump"
                && tests.get(count).is_some_and(|test| test.target.as_deref() == next.input(0))
        };
        while let Some(next) = lines.next_if(|next| {
            next.scope == scope && (is_arm_test(next) || is_awaited(&tests, jumps.len(), next))
        }) {
            if is_arm_test(&next) { tests.push(next) } else { jumps.push(next) }
        }
        // The value is also copied to a name that only the later tests use.
        let subject = tests[0].inputs[1].clone();
        let copy = rewritten.pop_if(|last| {
            last.name == "assign"
                && last.target_starts_with("THING_TO_COMPARE_AGAINST")
                && last.input(0) == Some(&subject)
        });
        if let Some(first) =
            jumps.first_mut().filter(|_| tests[0].target_starts_with("CONDITIONAL_JUMP_CHECK"))
        {
            first.keys.push(("opens", "match"));
        }
        let mut jumps = jumps.into_iter();
        for mut test in tests {
            let is_copy = copy.as_ref().is_some_and(|copy| copy.target.as_deref() == test.input(1));
            test.inputs = vec![
                if is_copy { subject.clone() } else { test.inputs[1].clone() },
                ungarbled(&test.inputs[2]),
            ];
            test.name = "try_assign";
            rewritten.extend([test].into_iter().chain(jumps.next()));
        }
    }
    rewritten
}

/// The literal pattern `7` is written `Ok("7")`.
fn ungarbled<'a>(pattern: &Cow<'a, str>) -> Cow<'a, str> {
    let Some((quoted, inner)) =
        scan::between(pattern, "Ok(", ")").and_then(|it| Some((it, scan::unquote(it)?)))
    else {
        return pattern.clone();
    };
    if syn::parse_str::<syn::Lit>(&inner).is_ok() { inner.into() } else { quoted.to_owned().into() }
}
