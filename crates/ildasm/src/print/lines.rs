//! What a PDB adds to a body: source lines, and the names of locals.

use std::borrow::Cow;

use ilkit_diagnostic::{Diagnostic, Sources};
use ilkit_metadata::*;
use rustc_hash::FxHashSet;

use super::Printer;

/// The line number by which `.line` marks code that a debugger should step over.
const HIDDEN_LINE: u32 = 0xFE_EFEE;

impl<'a> Printer<'a> {
    pub(super) fn sequence_points(&mut self, method: MethodDefId) -> Vec<SequencePoint> {
        let Some(pdb) = self.options.pdb else { return Vec::new() };
        pdb.sequence_points(method).unwrap_or_else(|error| {
            self.report(Diagnostic::warning(format!(
                "the PDB's lines for this method cannot be read: {error}"
            )));
            Vec::new()
        })
    }

    /// The line that a point starts in as a comment, unless it is the one that was shown last.
    pub(super) fn source_text(
        &mut self,
        point: SequencePoint,
        sources: &Sources,
        last: &mut Option<(DocumentId, u32)>,
    ) -> Result<()> {
        let (Some(pdb), Some(SourceRange { start: (line, _), .. })) =
            (self.options.pdb, point.range)
        else {
            return Ok(());
        };
        if last.replace((point.document, line)) != Some((point.document, line)) {
            let path = pdb.document_name(point.document)?;
            if let Some(file) = sources.files().find(|&file| sources.name(file) == path) {
                let text = sources.text(file)[sources.line_range(file, line)].trim();
                self.start("// ")
                    .number(line)
                    .put(": ")
                    .put(&text.replace(char::is_control, " "))
                    .end();
            }
        }
        Ok(())
    }

    /// `.line`, which names its file unless `last` shows that the one before it has.
    pub(super) fn source_line(
        &mut self,
        point: SequencePoint,
        last: &mut Option<DocumentId>,
    ) -> Result<()> {
        let mut path = String::new();
        if let Some(pdb) =
            self.options.pdb.filter(|_| last.replace(point.document) != Some(point.document))
        {
            path = pdb.document_name(point.document)?;
            let language = guid_text(pdb.guid(pdb.row(point.document)?.language)?);
            self.start(".language '").put(&language).put("'").end();
        }
        let SourceRange { start, end } =
            point.range.unwrap_or(SourceRange { start: (HIDDEN_LINE, 0), end: (HIDDEN_LINE, 0) });
        self.start(".line ").number(start.0).put(",").number(end.0);
        self.put(" : ").number(start.1).put(",").number(end.1).put(" ").quoted(&path, '\'').end();
        Ok(())
    }

    /// Source code may use one name in several scopes, so a repeated one gets the local's number.
    pub(super) fn local_names(
        &self,
        method: MethodDefId,
        count: usize,
    ) -> Vec<Option<Cow<'a, str>>> {
        let Some(pdb) = self.options.pdb else { return Vec::new() };
        let (mut names, mut taken) = (vec![None; count], FxHashSet::default());
        for (number, name) in pdb.local_names(method).unwrap_or_default() {
            let is_ours = name.starts_with("V_") || name.contains('@');
            if let Some(slot @ None) = names.get_mut(usize::from(number)) {
                *slot = Some(if !is_ours && taken.insert(name) {
                    name.into()
                } else {
                    format!("{name}@{number}").into()
                });
            }
        }
        names
    }
}
