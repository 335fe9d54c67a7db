//! Lays out `.data`, and the slots through which native code calls methods (ECMA-335 II.15.5.1,
//! II.16.3).
//!
//! Data lies in the order written, so a field may reach past its label. Padding is added only
//! where a field would otherwise lie less aligned than its type asks.

use ilkit_diagnostic::Diagnostic;
use ilkit_keywords::split_twin_suffix;
use ilkit_metadata::flags::VtableFlags;
use ilkit_metadata::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Linker;
use super::classes::{Definition, index};
use crate::symbols::SymbolId;
use crate::syntax::{Data, DataItem, Declaration, Field, Mention, Method, NativeEntry};

const MOST_DATA: u64 = 1 << 30;

#[derive(Default)]
pub(super) struct Layout<'a> {
    labels: FxHashMap<&'a str, (DataAddress, ilkit_diagnostic::Span)>,
    vtables: Vec<Option<Vtable>>,
    /// Those of the exports so far.
    ordinals: FxHashSet<u16>,
    size: u64,
}

impl<'a> Linker<'a> {
    pub(super) fn lay_out_data(&mut self, classes: &[Definition<'a>]) {
        let mut alignments: FxHashMap<&str, usize> = FxHashMap::default();
        for field in classes.iter().flat_map(Definition::fields) {
            if let Some((label, _)) = &field.data {
                let alignment = alignments.entry(label).or_insert(1);
                *alignment = self.alignment(field, classes).max(*alignment);
            }
        }
        let mut pointers = Vec::new();
        for data in self.units.iter().flat_map(|unit| &unit.data) {
            let alignment = data.label.as_ref().and_then(|(label, _)| alignments.get(&**label));
            self.add_data(data, alignment.copied().unwrap_or(1), &mut pointers);
        }
        for (place, label) in pointers {
            if let Some(target) = self.data_address(label) {
                self.builder.add_pointer(place, target);
            }
        }
        for declaration in self.manifest() {
            if let Declaration::VtableFixup(fixup) = declaration {
                let start = self.data_address(&fixup.label);
                let vtable =
                    start.map(|start| Vtable { start, count: fixup.count, flags: fixup.flags });
                self.builder.vtables.extend(vtable);
                self.data.vtables.push(vtable);
            }
        }
    }

    /// That of a primitive, or the `.pack` of a class.
    fn alignment(&self, field: &Field, classes: &[Definition]) -> usize {
        let signatures = &self.symbols_at(field.signature.0).signatures;
        let Some(Signature::Field(ty)) = signatures.decode(field.signature) else { return 1 };
        let alignment = match ty.unmodified() {
            TypeSig::Primitive(primitive) => primitive.fixed_size(),
            TypeSig::Named(named) => self.local_class(SymbolId::of_row(named.row)).and_then(|id| {
                let mut declarations = classes[index(id)].declarations.iter().rev();
                declarations.find_map(|class| class.packing).map(usize::from)
            }),
            _ => None,
        };
        alignment.filter(|&size| size.is_power_of_two() && size <= MAX_DATA_ALIGNMENT).unwrap_or(1)
    }

    fn pointer_size(&self) -> usize {
        let machine = self.headers().filter_map(|header| header.machine).last();
        if machine.is_some_and(Machine::is_64_bit) { 8 } else { 4 }
    }

    fn add_data(
        &mut self,
        data: &'a Data<'a>,
        alignment: usize,
        pointers: &mut Vec<(DataAddress, &'a Mention<'a>)>,
    ) {
        let start = self.builder.add_data(data.section, &[], alignment);
        if let Some((label, span)) = &data.label
            && let Some((_, first)) = self.data.labels.insert(label, (start, *span))
        {
            self.duplicate(format!("data labelled `{label}`"), *span, Some(first));
        }
        for item in &data.items {
            match item {
                DataItem::Bytes(bytes, count) => {
                    let was_within_limit = self.data.size <= MOST_DATA;
                    self.data.size =
                        self.data.size.saturating_add(bytes.len() as u64 * u64::from(*count));
                    if self.data.size <= MOST_DATA {
                        self.builder.repeat_data(data.section, bytes, *count as usize);
                    } else if was_within_limit {
                        self.error(data.span, "a module may have at most 1 GiB of data");
                    }
                }
                DataItem::Address(label) => {
                    let room = &[0; 8][..self.pointer_size()];
                    pointers.push((self.builder.add_data(data.section, room, 1), label));
                }
            }
        }
    }

    pub(super) fn data_address(&mut self, (label, span): &Mention) -> Option<DataAddress> {
        let address = self.data.labels.get(&**label).map(|&(address, _)| address);
        if address.is_none() {
            self.report(|linker| {
                let mut known: Vec<_> = linker.data.labels.keys().collect();
                known.sort();
                Diagnostic::error(format!("no data is labelled `{label}`"))
                    .at(*span)
                    .suggesting(label, known)
            });
        }
        address
    }

    pub(super) fn add_native_entry(
        &mut self,
        id: MethodDefId,
        method: &Method,
        entry: &NativeEntry,
    ) {
        let declared = entry.slot.and_then(|(vtable, slot)| {
            let vtable = (*self.data.vtables.get(usize::from(vtable).checked_sub(1)?)?)?;
            vtable.slot(slot.checked_sub(1)?)
        });
        // An export needs a slot, and gets one of its own if the text gives it none.
        let slot = declared.or_else(|| entry.export.as_ref().map(|_| self.add_single_slot()));
        let token = Token::from(id).0.to_le_bytes();
        let Some(slot) = slot else {
            let warning =
                Diagnostic::warning("no `.vtfixup` has this method's `.vtentry`, so it is ignored");
            return self.warn(|_| warning.at(method.span));
        };
        if self.builder.patch_data(slot, &token).is_err() {
            self.error(method.span, "this method's `.vtentry` is past the end of the data");
        }
        if let Some((ordinal, name)) = &entry.export {
            if !self.data.ordinals.insert(*ordinal) {
                self.duplicate(format!("an export with ordinal {ordinal}"), method.span, None);
            }
            let (own_name, _) = split_twin_suffix(self.text_of(method.name));
            let name = name.as_deref().unwrap_or(own_name).to_owned();
            self.builder.exports.push(Export { ordinal: *ordinal, name, slot });
        }
    }

    fn add_single_slot(&mut self) -> DataAddress {
        let size = self.pointer_size();
        let width = if size == 8 { VtableFlags::SLOTS_64_BIT } else { VtableFlags::SLOTS_32_BIT };
        let start = self.builder.add_data(DataSection::Writable, &[0; 8][..size], size);
        self.builder.vtables.push(Vtable {
            start,
            count: 1,
            flags: width | VtableFlags::FROM_UNMANAGED,
        });
        start
    }
}
