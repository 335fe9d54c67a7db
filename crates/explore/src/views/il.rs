//! The views of an assembly, or of one of its methods.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ilkit_decompile::{Input, decompile};
use ilkit_diagnostic::Diagnostic;
use ilkit_graph::Chart;
use ilkit_ildasm::{Annotator, Disassembly, Options, Pick};
use ilkit_listing::{method_name, stacks_after};
use ilkit_metadata::{Metadata, MethodDefId};
use ilkit_types::{Method, Universe};
use ilkit_verify::{Analysis, Rules, analyze};

use super::{CodeLine, Function, Graph, Raised};
use crate::{Language, Loaded};

/// Starts the remark by which an instruction's line is known. The disassembler escapes it elsewhere.
const MARK: &str = " // \u{1}";

pub(super) struct Program<'l> {
    loaded: &'l Loaded,
    types: Universe,
    only: Option<MethodDefId>,
    bodies: BTreeMap<MethodDefId, Body>,
}

struct Body {
    method: Method,
    analysis: Analysis,
    /// For each instruction.
    lines: Vec<Option<u32>>,
}

impl Body {
    fn new(loaded: &Loaded, types: &Universe, id: MethodDefId, method: Method) -> Self {
        let analysis = analyze(types, method, Rules::Runtime);
        let mut lines = vec![None; analysis.instructions.len()];
        if let Some(debug) = &loaded.debug {
            for (line, place) in lines.iter_mut().zip(debug.places(id, &analysis.instructions)) {
                *line = place.map(|place| place.line);
            }
        }
        Self { method, analysis, lines }
    }

    /// The offset of each instruction, and its line of source.
    fn places(&self) -> impl Iterator<Item = (u32, Option<u32>)> {
        let offsets = self.analysis.instructions.iter().map(|instruction| instruction.offset);
        offsets.zip(self.lines.iter().copied())
    }
}

/// Has each instruction's line end in its place among all the instructions.
#[derive(Debug, Default)]
struct Numbering(BTreeMap<MethodDefId, Range<usize>>);

impl Annotator for Numbering {
    fn start(&self) -> Box<dyn FnMut(MethodDefId) -> Vec<String> + '_> {
        Box::new(|method| {
            let numbers = self.0.get(&method).cloned().unwrap_or_default();
            numbers.map(|number| format!("\u{1}{number}")).collect()
        })
    }
}

fn starts_with_any(line: &str, words: &[&str]) -> bool {
    words.iter().any(|word| line.starts_with(word))
}

impl<'l> Program<'l> {
    pub(super) fn new(loaded: &'l Loaded, only: Option<MethodDefId>) -> Self {
        let (types, module) = loaded.universe();
        let body = |id: MethodDefId| {
            let method = types.method_at(module, id).ok()?;
            Some((id, Body::new(loaded, &types, id, method)))
        };
        let bodies = match only {
            Some(id) => body(id).into_iter().collect(),
            None => loaded.assembly.image().ids().filter_map(body).collect(),
        };
        Self { loaded, types, only, bodies }
    }

    pub(super) fn functions(&self) -> Vec<Function> {
        let with_code = self.bodies.iter().filter(|(_, body)| !body.lines.is_empty());
        let function = |(id, body): (&MethodDefId, &Body)| Function {
            key: id.0,
            name: method_name(&self.types, body.method),
            lines: body.places().filter_map(|(offset, line)| Some((offset, line?))).collect(),
        };
        with_code.map(function).collect()
    }

    pub(super) fn graph(&self, id: MethodDefId) -> Option<Graph> {
        let body = self.bodies.get(&id).filter(|body| !body.lines.is_empty())?;
        let debug = self.loaded.debug.as_ref();
        let chart = Chart::of_method(&self.types, body.method, &body.analysis, debug);
        Some(Graph::new(id.0, Language::Il, chart))
    }

    pub(super) fn text(&self) -> Vec<CodeLine> {
        let (mut instructions, numbering) = self.instructions();
        let text = match self.disassemble(&numbering) {
            Ok(text) => text,
            Err(error) => return vec![CodeLine::plain(&format!("// {}", error.message))],
        };
        let code_line = |line: &str| {
            let (text, number) = line.rsplit_once(MARK).unwrap_or((line, ""));
            let facts = number.parse().ok().and_then(|number: usize| instructions.get_mut(number));
            let facts = facts.map(std::mem::take).unwrap_or_default();
            CodeLine { text: text.trim_end().to_owned(), ..facts }
        };
        // The manifest, and what the disassembler says of it, come before the first definition.
        text.lines()
            .skip_while(|line| !starts_with_any(line, &[".class", ".method", ".field"]))
            .filter(|line| !starts_with_any(line.trim_start(), &[".line ", ".language "]))
            .map(code_line)
            .collect()
    }

    /// All but the text of every instruction's line, and which of those each method has.
    fn instructions(&self) -> (Vec<CodeLine>, Numbering) {
        let mut instructions = Vec::new();
        let mut numbering = Numbering::default();
        for (&id, body) in &self.bodies {
            let first = instructions.len();
            let stacks = stacks_after(&self.types, &body.analysis);
            for ((offset, line), stack) in body.places().zip(stacks) {
                let at = Some((id.0, offset));
                instructions.push(CodeLine { text: String::new(), at, line, stack: Some(stack) });
            }
            numbering.0.insert(id, first..instructions.len());
        }
        (instructions, numbering)
    }

    fn disassemble(&self, numbering: &Numbering) -> Result<String, Box<Diagnostic>> {
        let image = self.loaded.assembly.image();
        let pdb = self.pdb();
        let pick =
            self.only.map(|id| Pick { class: None, method: self.only_name(), overload: Some(id) });
        let options = Options {
            pick,
            pdb: pdb.as_ref(),
            annotator: Some(numbering),
            omits_attributes: true,
            ..Options::default()
        };
        let mut text = Vec::new();
        // Memory takes all that is written, and damage shows in the text.
        _ = Disassembly::new(image, &options)?.write(&mut text);
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    pub(super) fn raised(&self) -> Raised {
        let Loaded { assembly, locator, .. } = self.loaded;
        let (pdb, method) = (self.pdb(), self.only_name());
        let options =
            ilkit_decompile::Options { method, overload: self.only, ..Default::default() };
        let mut input = Input::new(Arc::clone(assembly), Arc::clone(locator), &options);
        input.pdb = pdb.as_ref();
        let mut text = Vec::new();
        match decompile(&input) {
            Ok(output) => _ = output.write(&mut text),
            Err(error) => text = format!("// {}", error.message).into_bytes(),
        }
        Raised { language: Language::Cs, text: String::from_utf8_lossy(&text).into_owned() }
    }

    fn pdb(&self) -> Option<Metadata<'l>> {
        Metadata::parse(self.loaded.debug.as_ref()?.pdb()).ok()
    }

    fn only_name(&self) -> Option<String> {
        let image = self.loaded.assembly.image();
        image.string(image.row(self.only?).ok()?.name).ok().map(str::to_owned)
    }
}
