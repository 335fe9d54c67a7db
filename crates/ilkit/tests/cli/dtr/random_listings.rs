//! Random jumps and gotos mean in Rust, and on the engine, what DTR's own rules say.

use std::fmt::Write;

use fastrand::Rng;

use crate::Folder;

const SEED: u64 = 1;
const FUNCTIONS: usize = 150;
const FUEL: u32 = 12;

/// A few lines in one scope. Its id is its position.
struct Step {
    scope: u32,
    /// It acts only if `x` leaves this remainder on division by 3.
    condition: Option<u32>,
    action: Action,
}

#[derive(Clone, Copy)]
enum Action {
    /// Prints `x`, and mixes this into it.
    Work(u32),
    Jump(u32),
    /// Costs fuel, and returns if there is none.
    Goto(usize),
}

/// Scopes mostly open and close as blocks do, so that both nested and wild listings turn up.
fn random_steps(rng: &mut Rng) -> Vec<Step> {
    let (count, wildness) = (rng.usize(3..16), rng.u8(..4));
    let (mut open, mut unused) = (vec![0], 1);
    let step = |_| {
        let (scope, condition) = (open[open.len() - 1], Some(rng.u32(..3)));
        let (condition, action) = match rng.u8(..7 + wildness) {
            0 | 1 => {
                open.push(unused);
                unused += 1;
                (condition, Action::Jump(unused - 1))
            }
            2 | 3 if open.len() > 1 => {
                open.pop();
                (
                    None,
                    if rng.bool() {
                        Action::Jump(open[open.len() - 1])
                    } else {
                        Action::Goto(rng.usize(..count))
                    },
                )
            }
            ..7 => (None, Action::Work(rng.u32(..17))),
            7 | 8 => (condition, Action::Goto(rng.usize(..count))),
            _ => (condition, Action::Jump(rng.u32(..unused))),
        };
        Step { scope, condition, action }
    };
    (0..count).map(step).collect()
}

/// The machine that the format describes.
fn interpret(steps: &[Step], mut x: u32, out: &mut String) {
    let (mut position, mut scope, mut fuel) = (0, 0, FUEL);
    while let Some(step) = steps.get(position) {
        position += 1;
        if step.scope != scope {
            continue;
        }
        if let Action::Goto(_) = step.action {
            fuel -= 1;
        }
        match step.action {
            _ if fuel == 0 => break,
            _ if step.condition.is_some_and(|remainder| x % 3 != remainder) => {}
            Action::Work(mixed) => {
                write!(out, "{x} ").unwrap();
                x = (x * 5 + mixed) % 17;
            }
            Action::Jump(entered) => scope = entered,
            Action::Goto(target) => (position, scope) = (target, steps[target].scope),
        }
    }
    out.push('\n');
}

fn listing(steps: &[Step]) -> String {
    let mut text = String::new();
    for (position, Step { scope, condition, action }) in steps.iter().enumerate() {
        let mut lines = Vec::new();
        if let Action::Goto(_) = action {
            lines.push("subtract, input: (fuel, 1), assign: fuel".to_owned());
            lines.push(format!("evaluate, input: (equal_to, fuel, 0), assign: DRY_{position}"));
            lines.push(format!("jump, input: (DRY_{position}, 999)"));
        }
        if let Some(remainder) = condition {
            lines.push(format!("modulo, input: (x, 3), assign: REST_{position}"));
            lines.push(format!(
                "evaluate, input: (equal_to, REST_{position}, {remainder}), assign: TEST_{position}"
            ));
        }
        let test = condition.map(|_| format!("TEST_{position}, ")).unwrap_or_default();
        match action {
            Action::Work(mixed) => lines.extend([
                "print, input: (\"{x} \"), macro: print".to_owned(),
                "multiply, input: (x, 5), assign: x".to_owned(),
                format!("add, input: (x, {mixed}), assign: SUM_{position}"),
                format!("modulo, input: (SUM_{position}, 17), assign: x"),
            ]),
            Action::Jump(entered) => lines.push(format!("jump, input: ({test}{entered})")),
            Action::Goto(target) => lines.push(format!("goto, input: ({test}{})", target * 10)),
        }
        for (id, line) in (position * 10..).zip(lines) {
            writeln!(text, "{{ id: {id}, instruction: {line}, scope: {scope} }}").unwrap();
        }
    }
    text
}

#[test]
fn the_meaning_is_kept() {
    let mut rng = Rng::with_seed(SEED);
    let (mut functions, mut calls, mut expected) = (String::new(), String::new(), String::new());
    for number in 0..FUNCTIONS {
        let steps = random_steps(&mut rng);
        writeln!(
            functions,
            "-() [f{number}]\n* Inputs: {{ x: u32, fuel: u32 }}\n* Instructions:\n{}",
            listing(&steps)
        )
        .unwrap();
        for x in 0..3 {
            writeln!(calls, "{{ instruction: evaluate, input: (f{number}, {x}, {FUEL}) }}\n{{ instruction: print }}").unwrap();
            interpret(&steps, x, &mut expected);
        }
    }
    let folder = Folder::with(&[(
        "p.dtr",
        &format!("[Helpers]:\n{functions}-() [main]\n* Instructions:\n{calls}"),
    )]);
    let rust = folder.succeed("decompile p.dtr");
    assert!(["'dispatch", "while ", "'skip"].iter().all(|shape| rust.contains(shape)));
    folder.write("back.rs", rust);
    assert_eq!(folder.run_with_rustc("back.rs"), expected);
    assert_eq!(folder.succeed("run --runtime embedded p.dtr"), expected);
}
