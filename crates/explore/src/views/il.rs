//! The views of an assembly, or of one of its methods.

use std::collections::BTreeMap;
use std::sync::Arc;

use ilkit_decompile::{Input, decompile};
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

/// Has each instruction's line end in its place among all the instructions.
#[derive(Debug)]
struct Numbering(BTreeMap<MethodDefId, std::ops::Range<usize>>);

impl Annotator for Numbering {
    fn start(&self) -> Box<dyn FnMut(MethodDefId) -> Vec<String> + '_> {
        Box::new(|method| {
            self.0
                .get(&method)
                .cloned()
                .into_iter()
                .flatten()
                .map(|number| format!("\u{1}{number}"))
                .collect()
        })
    }
}

impl<'l> Program<'l> {
    pub(super) fn new(loaded: &'l Loaded, only: Option<MethodDefId>) -> Self {
        let (types, module) = loaded.universe();
        let body = |id: MethodDefId| {
            let method = types.method_at(module, id).ok()?;
            let analysis = analyze(&types, method, Rules::Runtime);
            let places = loaded
                .debug
                .as_ref()
                .map(|debug| debug.places(id, &analysis.instructions))
                .unwrap_or_default();
            let lines = (0..analysis.instructions.len())
                .map(|index| Some(places.get(index).copied()??.line))
                .collect();
            Some((id, Body { method, analysis, lines }))
        };
        let bodies = match only {
            Some(id) => body(id).into_iter().collect(),
            None => loaded.assembly.image().ids().filter_map(body).collect(),
        };
        Self { loaded, types, only, bodies }
    }

    pub(super) fn functions(&self) -> Vec<Function> {
        let with_code = self.bodies.iter().filter(|(_, body)| !body.lines.is_empty());
        let function = |(id, body): (&MethodDefId, &Body)| {
            let lines = body
                .analysis
                .instructions
                .iter()
                .zip(&body.lines)
                .filter_map(|(instruction, &line)| Some((instruction.offset, line?)));
            Function {
                key: id.0,
                name: method_name(&self.types, body.method),
                lines: lines.collect(),
            }
        };
        with_code.map(function).collect()
    }

    pub(super) fn graph(&self, id: MethodDefId) -> Option<Graph> {
        let body = self.bodies.get(&id).filter(|body| !body.lines.is_empty())?;
        Some(Graph::new(
            id.0,
            Language::Il,
            Chart::of_method(&self.types, body.method, &body.analysis, self.loaded.debug.as_ref()),
        ))
    }

    pub(super) fn text(&self) -> Vec<CodeLine> {
        let (mut instructions, mut numbering) = (Vec::new(), Numbering(BTreeMap::new()));
        for (&id, body) in &self.bodies {
            numbering.0.insert(id, instructions.len()..instructions.len() + body.lines.len());
            let facts = body
                .analysis
                .instructions
                .iter()
                .zip(&body.lines)
                .zip(stacks_after(&self.types, &body.analysis));
            instructions.extend(facts.map(|((instruction, &line), stack)| CodeLine {
                text: String::new(),
                at: Some((id.0, instruction.offset)),
                line,
                stack: Some(stack),
            }));
        }
        let text = self.disassemble(&numbering);
        // The manifest, and what the disassembler says of it, come before the first of these.
        let lines = text.lines().skip_while(|line| {
            ![".class", ".method", ".field"].iter().any(|word| line.starts_with(word))
        });
        let code_line = |line: &str| {
            let (text, number) = line.rsplit_once(MARK).unwrap_or((line, ""));
            let facts = number.parse().ok().and_then(|number: usize| instructions.get_mut(number));
            CodeLine {
                text: text.trim_end().to_owned(),
                ..facts.map(std::mem::take).unwrap_or_default()
            }
        };
        lines
            .filter(|line| {
                !line.trim_start().starts_with(".line ")
                    && !line.trim_start().starts_with(".language ")
            })
            .map(code_line)
            .collect()
    }

    fn disassemble(&self, numbering: &Numbering) -> String {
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
        match Disassembly::new(image, &options) {
            // Memory takes all that is written, and damage shows in the text.
            Ok(disassembly) => _ = disassembly.write(&mut text),
            Err(error) => return format!(".class // {}", error.message),
        }
        String::from_utf8_lossy(&text).into_owned()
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
