//! What the panes show. Everything in them that comes from one line of source says which.

mod dtr;
mod il;

pub(crate) use dtr::raise as raise_dtr;
use ilkit_diagnostic::{Diagnostic, FileId, Sources};
use ilkit_graph::{Chart, TooLarge};
use ilkit_metadata::MethodDefId;
use serde::{Deserialize, Serialize};

use crate::{Draft, Language, Loaded, Toolchain};

#[derive(Default, Serialize)]
pub(crate) struct Views {
    problems: Vec<Problem>,
    il: Option<Vec<CodeLine>>,
    dtr: Option<Vec<CodeLine>>,
    blocks: Option<dtr::Blocks>,
    functions: Vec<Function>,
    graph: Option<Graph>,
    raised: Option<Raised>,
}

/// Which function to draw.
#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct Focus {
    function: Option<u32>,
    /// If there is no such function, the one at this line.
    line: Option<u32>,
}

#[derive(Serialize)]
struct Problem {
    is_error: bool,
    code: Option<&'static str>,
    message: String,
    help: Option<String>,
    /// The lines and columns of its start and end, from 1, in characters.
    range: Option<[u32; 4]>,
}

/// A line of a lowered form.
#[derive(Default, Serialize)]
struct CodeLine {
    text: String,
    /// For an instruction: its function's key, and its own there.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    /// The types on the stack after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    stack: Option<String>,
}

#[derive(Serialize)]
struct Function {
    /// A method's row, or a DTR function's position.
    key: u32,
    name: String,
    /// The line that each of its instructions comes from, by the instruction's key.
    lines: Vec<(u32, u32)>,
}

#[derive(Serialize)]
struct Graph {
    function: u32,
    /// The language whose instructions it shows.
    language: Language,
    /// Empty if there is a `note` of why.
    svg: String,
    note: Option<String>,
}

#[derive(Serialize)]
struct Raised {
    language: Language,
    text: String,
}

impl CodeLine {
    fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

impl Graph {
    fn new(function: u32, language: Language, chart: Result<Chart, TooLarge>) -> Self {
        match chart {
            Ok(chart) => Self { function, language, svg: chart.to_unstyled_svg(), note: None },
            Err(error) => Self {
                function,
                language,
                svg: String::new(),
                note: Some(format!("Not drawn: {error}.")),
            },
        }
    }
}

impl Focus {
    /// Without a hint it is the function with the most instructions.
    fn among(self, functions: &[Function]) -> Option<u32> {
        let at_line = |function: &&Function| {
            function.lines.iter().filter(|&&(_, line)| Some(line) == self.line).count()
        };
        let chosen = functions.iter().find(|function| Some(function.key) == self.function);
        let likeliest = || {
            functions.iter().rev().max_by_key(|function| (at_line(function), function.lines.len()))
        };
        chosen.or_else(likeliest).map(|function| function.key)
    }
}

fn problem(sources: &Sources, file: FileId, diagnostic: &Diagnostic) -> Problem {
    let range = diagnostic.span().filter(|span| span.file == file).map(|span| {
        let [start, end] = [span.start, span.end].map(|offset| sources.position(file, offset));
        [start.line, start.column, end.line, end.column]
    });
    let help =
        diagnostic.help.iter().chain(&diagnostic.label).chain(&diagnostic.notes).next().cloned();
    Problem {
        is_error: diagnostic.is_error(),
        code: diagnostic.code,
        message: diagnostic.message.clone(),
        help,
        range,
    }
}

pub(crate) fn of_draft(toolchain: &dyn Toolchain, draft: &Draft, focus: Focus) -> Views {
    let mut build = toolchain.build(draft);
    let Some(file) = build.sources.files().next() else { return Views::default() };
    let problems = build
        .diagnostics
        .iter()
        .map(|diagnostic| problem(&build.sources, file, diagnostic))
        .collect();
    let mut views = Views { problems, ..Views::default() };
    let is_of_il = matches!(draft.language, Language::Cs | Language::Il);
    if let Some(program) = &build.program {
        let shown = il::Program::new(program, None);
        views.il = Some(shown.text());
        if is_of_il {
            views.functions = shown.functions();
            views.graph =
                focus.among(&views.functions).and_then(|row| shown.graph(MethodDefId(row)));
            views.raised = Some(shown.raised());
        }
    }
    // A contract has DTR, although it cannot be run.
    if !is_of_il {
        dtr::fill(&mut views, &mut build.sources, file, draft.language, focus);
    }
    views
}

pub(crate) fn of_method(loaded: &Loaded, method: MethodDefId) -> Result<Views, String> {
    loaded.assembly.image().row(method).map_err(|error| error.to_string())?;
    let shown = il::Program::new(loaded, Some(method));
    Ok(Views {
        il: Some(shown.text()),
        functions: shown.functions(),
        graph: shown.graph(method),
        raised: Some(shown.raised()),
        ..Views::default()
    })
}
