//! The types on the stack, as remarks for the disassembler.

use std::fmt;
use std::sync::Arc;

use ilkit_ildasm::Annotator;
use ilkit_metadata::{Flow, MethodDefId};
use ilkit_types::{Assembly, Locator, Universe};
use ilkit_verify::{Analysis, Rules, analyze};

use crate::shorten;

/// How many values from the top of a stack are shown.
const DEEPEST_SHOWN: usize = 32;

/// Says what is on the stack after each instruction of an assembly, without running anything.
pub struct StackRemarks {
    assembly: Arc<Assembly>,
    locator: Arc<dyn Locator + Send + Sync>,
}

impl StackRemarks {
    /// `locator` finds what the assembly refers to.
    pub fn new(assembly: Arc<Assembly>, locator: Arc<dyn Locator + Send + Sync>) -> Self {
        Self { assembly, locator }
    }
}

impl fmt::Debug for StackRemarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the stacks of {}", self.assembly.name())
    }
}

impl Annotator for StackRemarks {
    fn start(&self) -> Box<dyn FnMut(MethodDefId) -> Vec<String> + '_> {
        let types = Universe::new(Arc::clone(&self.locator));
        let module = types.add(Arc::clone(&self.assembly));
        Box::new(move |id| match types.method_at(module, id) {
            Ok(method) => stacks_after(&types, &analyze(&types, method, Rules::Runtime)),
            Err(_) => Vec::new(),
        })
    }
}

/// For each instruction, `[int32, string]` with the top last, or what is wrong with it.
pub fn stacks_after(types: &Universe, analysis: &Analysis) -> Vec<String> {
    let mut remarks: Vec<_> =
        (0..analysis.instructions.len()).map(|index| stack_after(types, analysis, index)).collect();
    let refusal =
        analysis.refusal().and_then(|finding| Some((analysis.index_of(finding.offset?)?, finding)));
    if let Some((index, finding)) = refusal {
        remarks[index] = format!("invalid: {}", crate::names::printable(&finding.message));
    }
    remarks
}

fn stack_after(types: &Universe, analysis: &Analysis, index: usize) -> String {
    let opcode = analysis.instructions[index].opcode;
    let pushed = analysis.pushed(index);
    if !analysis.is_reachable(index) {
        return "unreachable".to_owned();
    }
    let kept = match opcode.flow() {
        Flow::Exit => 0,
        Flow::Jump if opcode.mnemonic().starts_with("leave") => 0,
        Flow::Jump => analysis.depth(index),
        _ if index + 1 < analysis.instructions.len() => {
            analysis.depth(index + 1).saturating_sub(pushed.is_some().into())
        }
        _ => 0,
    };
    let below = analysis.stack(index).skip(analysis.depth(index).saturating_sub(kept));
    let mut values = pushed.into_iter().chain(below);
    let shown = values.by_ref().take(DEEPEST_SHOWN);
    let mut names: Vec<_> = shown.map(|ty| shorten(&ty.name(types))).collect();
    names.extend(values.next().map(|_| "…".to_owned()));
    names.reverse();
    format!("[{}]", names.join(", "))
}
