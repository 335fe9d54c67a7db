//! What a snippet of IL leaves on the stack, so that the assembler can add code to print it.

use std::sync::Arc;

use ilkit_diagnostic::Sources;
use ilkit_ilasm::{Leftover, Snippet, SourceMap};
use ilkit_keywords::PRIMITIVES;
use ilkit_metadata::{TypeDefId, TypeDefOrRef, TypeRefId};
use ilkit_types::{Assembly, Definition, ModuleId, Type, TypeKind, Universe};
use ilkit_verify::{Rules, StackType, analyze};

use crate::references::References;

/// A snippet that has been assembled as it was written.
pub(crate) struct Draft<'a> {
    pub(crate) assembly: &'a Arc<Assembly>,
    pub(crate) snippet: &'a Snippet,
    pub(crate) source_map: &'a SourceMap,
    pub(crate) sources: &'a Sources,
}

impl Draft<'_> {
    /// The stack at each exit, from the top down, unless all are empty.
    pub(crate) fn leftovers(&self, references: &Arc<References>) -> Option<Vec<Vec<Leftover>>> {
        let universe = Universe::new(Arc::clone(references));
        let module = universe.add(Arc::clone(self.assembly));
        let analysis = analyze(
            &universe,
            universe.method_at(module, self.snippet.method).ok()?,
            Rules::Runtime,
        );
        let speller = Speller { draft: self, universe: &universe, module };
        let stack_at = |&offset: &u32| {
            let stack =
                analysis.index_of(offset).into_iter().flat_map(|index| analysis.stack(index));
            stack.map(|value| speller.leftover(value)).collect()
        };
        let exits: Vec<Vec<Leftover>> = self.snippet.exits.iter().map(stack_at).collect();
        exits.iter().any(|stack| !stack.is_empty()).then_some(exits)
    }
}

struct Speller<'a> {
    draft: &'a Draft<'a>,
    universe: &'a Universe,
    module: ModuleId,
}

impl Speller<'_> {
    fn leftover(&self, value: StackType) -> Leftover {
        let name = value.name(self.universe);
        match value {
            StackType::Object(_) => Leftover::Object,
            _ if value.is_integer() || value.is_float() => Leftover::Value(name),
            StackType::Value(ty) if !self.universe.is_byref_like(ty) => {
                self.spell(ty).map_or(Leftover::Other(name), Leftover::Value)
            }
            _ => Leftover::Other(name),
        }
    }

    fn spell(&self, ty: Type) -> Option<String> {
        Some(match self.universe.kind(ty) {
            TypeKind::Primitive(primitive) => PRIMITIVES.phrase(*primitive)?.to_owned(),
            TypeKind::Vector(element) => self.spell(*element)? + "[]",
            TypeKind::Array { element, rank } => {
                format!("{}[...{}]", self.spell(*element)?, ",".repeat(*rank as usize - 1))
            }
            TypeKind::Named { definition, arguments } => {
                let kind = if self.universe.is_value_type(ty) { "valuetype" } else { "class" };
                let arguments: Option<Vec<String>> =
                    arguments.iter().map(|&argument| self.spell(argument)).collect();
                format!("{kind} {}<{}>", self.as_written(*definition)?, arguments?.join(","))
            }
            _ => return None,
        })
    }

    /// A class can be on the stack only if the text names it, and that name is the one to use.
    fn as_written(&self, class: Definition) -> Option<&str> {
        let Draft { assembly, source_map, sources, .. } = self.draft;
        let image = assembly.image();
        let mut rows = image
            .ids::<TypeRefId>()
            .map(TypeDefOrRef::from)
            .chain(image.ids::<TypeDefId>().map(TypeDefOrRef::from));
        let names_class = |&row: &TypeDefOrRef| {
            self.universe
                .type_at(self.module, row)
                .is_ok_and(|ty| self.universe.definition_of(ty) == Some(class))
        };
        let span = source_map.row(rows.find(names_class)?)?;
        Some(&sources.text(span.file)[span.range()])
    }
}
