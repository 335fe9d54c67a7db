//! The bytes that static fields lie on, cut into labelled runs (ECMA-335 II.16.3).
//!
//! An image does not say where a field's data ends. A section that holds nothing else is kept
//! whole, since hand-written IL reads past its fields. Elsewhere each field keeps what its type
//! covers, and its address modulo 8.

use std::collections::BTreeMap;

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::*;
use rustc_hash::FxHashMap;

/// What is kept for a field whose type is defined elsewhere, and so has no known size.
const UNKNOWN_SIZE: u32 = 64;
const KEPT_ALIGNMENT: u32 = 8;

#[derive(Default)]
pub(crate) struct Data<'a> {
    pub(crate) runs: Vec<Run<'a>>,
    /// The number in the label at each address.
    pub(crate) labels: FxHashMap<u32, usize>,
    pub(crate) fixups: Vec<VtableFixup>,
    /// The methods that native code can call.
    pub(crate) entries: FxHashMap<Token, Entry<'a>>,
}

pub(crate) struct Run<'a> {
    pub(crate) section: DataSection,
    pub(crate) label: Option<usize>,
    /// The label whose address comes before the bytes.
    pub(crate) pointer: Option<usize>,
    pub(crate) bytes: &'a [u8],
    /// How many zeros follow the bytes.
    pub(crate) zeros: u32,
}

pub(crate) struct Entry<'a> {
    /// The number of a fixup and of a slot in it, both from 1.
    pub(crate) slot: (usize, u16),
    pub(crate) export: Option<ExportedFunction<'a>>,
}

/// An address where a run starts.
#[derive(Clone, Copy, Default)]
struct Cut {
    has_label: bool,
    size: u32,
    alignment: u32,
    /// The address that the pointer here holds.
    target: Option<u32>,
}

impl<'a> Data<'a> {
    pub(crate) fn of(image: &Image<'a>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut data = Self::default();
        if let Err(error) = data.read(image, diagnostics) {
            diagnostics
                .push(Diagnostic::error(format!("cannot read the data of static fields: {error}")));
        }
        data
    }

    fn read(&mut self, image: &Image<'a>, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let mut cuts = BTreeMap::<u32, Cut>::new();
        let mut label = |rva, (size, alignment): (u32, u32)| {
            let cut = cuts.entry(rva).or_default();
            *cut = Cut {
                has_label: true,
                size: size.max(cut.size),
                alignment: alignment.max(cut.alignment),
                ..*cut
            };
        };
        for id in image.ids::<FieldRvaId>() {
            let tables::FieldRva { rva, field } = image.row(id)?;
            let layout = image.field_extent(field).map(|extent| (extent.size, extent.alignment));
            if layout.is_none()
                && section_at(image, rva).is_some_and(|(_, kind)| kind == DataSection::Constant)
            {
                let name = image.string(image.row(field)?.name)?;
                let message = format!(
                    "the size of the field `{name}` is unknown, so {UNKNOWN_SIZE} bytes of its data are kept"
                );
                diagnostics.push(Diagnostic::warning(message));
            }
            label(rva, layout.unwrap_or((UNKNOWN_SIZE, 1)));
        }
        self.fixups = image.vtable_fixups()?;
        for fixup in &self.fixups {
            label(fixup.rva, (u32::from(fixup.count) * fixup.flags.slot_size(), 1));
        }
        let pointers = pointers(image)?;
        for &(_, target) in &pointers {
            label(target, (0, 1));
        }
        for (place, target) in pointers {
            cuts.entry(place).or_default().target = Some(target);
        }

        let mut cuts: Vec<(u32, Cut)> = cuts.into_iter().collect();
        // The assembler writes the sections in this order, which need not be the original's.
        cuts.sort_by_key(|&(rva, _)| section_at(image, rva).map(|(_, kind)| kind as u8));
        self.labels =
            cuts.iter().filter(|(_, cut)| cut.has_label).map(|&(rva, _)| rva).zip(0..).collect();
        let mut lengths = [0; 3];
        for cuts in cuts.chunk_by(|a, b| section_at(image, a.0) == section_at(image, b.0)) {
            let outside = || Error::new(format!("the address {:#x} is in no section", cuts[0].0));
            let (section, kind) = section_at(image, cuts[0].0).ok_or_else(outside)?;
            let end = data_end(image, &section);
            let overruns = cuts.iter().any(|(rva, cut)| rva.saturating_add(cut.size) > end);
            if overruns && !holds_only_data(&section) {
                let message = "text cannot hold a field that runs past the end of its section";
                diagnostics.push(Diagnostic::warning(message));
            }
            self.add_runs(image, (section, kind), cuts, &mut lengths[kind as usize])?;
        }
        self.find_entries(image, diagnostics)
    }

    /// `length` is how many bytes the runs of this kind have so far.
    fn add_runs(
        &mut self,
        image: &Image<'a>,
        (section, kind): (Section, DataSection),
        cuts: &[(u32, Cut)],
        length: &mut u32,
    ) -> Result<()> {
        let section_end = data_end(image, &section);
        let mut covered = 0;
        for (index, &(rva, cut)) in cuts.iter().enumerate() {
            if rva >= covered {
                let aligned = u64::from(rva).next_multiple_of(cut.alignment.max(1).into()) as u32;
                self.pad(kind, aligned.wrapping_sub(*length) % KEPT_ALIGNMENT, length);
            }
            let pointer_size = if cut.target.is_none() {
                0
            } else if image.options().is_64_bit {
                8
            } else {
                4
            };
            covered = covered.max(rva.saturating_add(cut.size.max(pointer_size)));
            let wanted_end =
                if holds_only_data(&section) { section_end } else { covered.min(section_end) };
            let end = cuts.get(index + 1).map_or(wanted_end, |next| next.0.min(wanted_end));
            let start = rva.saturating_add(pointer_size);
            let size = end.saturating_sub(start);
            if size > 1 << 30 {
                return Err(Error::new("a field claims more than 1 GiB"));
            }
            // A section's last zeros need not be in the file.
            let stored = image.at_rva(start).map_or(&[][..], |reader| reader.rest());
            let bytes = &stored[..stored.len().min(size as usize)];
            let label = self.labels.get(&rva).copied();
            let pointer = cut.target.and_then(|target| self.labels.get(&target).copied());
            self.runs.push(Run {
                section: kind,
                label,
                pointer,
                bytes,
                zeros: size - bytes.len() as u32,
            });
            *length = length.wrapping_add(pointer_size + size);
        }
        Ok(())
    }

    fn pad(&mut self, section: DataSection, zeros: u32, length: &mut u32) {
        *length = length.wrapping_add(zeros);
        match self.runs.last_mut().filter(|last| last.section == section) {
            Some(last) => last.zeros += zeros,
            None if zeros > 0 => {
                self.runs.push(Run { section, label: None, pointer: None, bytes: &[], zeros })
            }
            None => {}
        }
    }

    fn find_entries(&mut self, image: &Image<'a>, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let functions = image.exported_functions()?;
        let mut exports: FxHashMap<_, _> =
            functions.iter().filter_map(|function| Some((function.slot?, *function))).collect();
        for (fixup, number) in self.fixups.iter().zip(1..) {
            for slot in 0..fixup.count {
                let rva = fixup.rva.wrapping_add(u32::from(slot) * fixup.flags.slot_size());
                let method = Token(image.at_rva(rva)?.u32()?);
                // Text gives a method one slot, which must be the one that is exported.
                if self.entries.get(&method).is_none_or(|entry| entry.export.is_none()) {
                    let export = exports.remove(&rva);
                    self.entries.insert(method, Entry { slot: (number, slot + 1), export });
                }
            }
        }
        let kept = self.entries.values().filter(|entry| entry.export.is_some()).count();
        if kept < functions.len() && !image.is_ready_to_run() {
            diagnostics.push(Diagnostic::warning(
                "the image exports native functions, which text cannot hold",
            ));
        }
        Ok(())
    }
}

fn section_at(image: &Image, rva: u32) -> Option<(Section, DataSection)> {
    const IS_WRITABLE: u32 = 0x8000_0000;
    // An empty field may lie at the very end.
    let holds = |section: &&Section| rva.wrapping_sub(section.memory.rva) <= section.memory.size;
    let section = *image.sections().iter().rfind(holds)?;
    let kind = match section.name.starts_with(b".tls\0") {
        true => DataSection::ThreadLocal,
        false if section.characteristics & IS_WRITABLE != 0 && !image.is_ready_to_run() => {
            DataSection::Writable
        }
        false => DataSection::Constant,
    };
    Some((section, kind))
}

fn holds_only_data(section: &Section) -> bool {
    section.name.starts_with(b".sdata\0") || section.name.starts_with(b".tls\0")
}

/// Where a section's data ends. In `.tls`, the directory that describes it says.
fn data_end(image: &Image, section: &Section) -> u32 {
    let word = if image.options().is_64_bit { 8 } else { 4 };
    let directory = image.directory(image.directories()[Directory::THREAD_LOCALS]);
    let template_end = directory.and_then(|directory| directory.after(word)?.u32());
    match template_end {
        Ok(end) if section.name.starts_with(b".tls\0") => {
            end.wrapping_sub(image.options().image_base as u32)
        }
        _ => section.memory.rva.saturating_add(section.memory.size),
    }
}

/// Each pointer that `&(label)` has made: its place, and the address that it holds.
fn pointers(image: &Image) -> Result<Vec<(u32, u32)>> {
    let is_data = |rva| {
        section_at(image, rva).is_some_and(|(section, _)| section.name.starts_with(b".sdata\0"))
    };
    if image.options().cli_flags.contains(flags::CliFlags::IL_ONLY) || image.is_ready_to_run() {
        return Ok(Vec::new());
    }
    let places = image.relocations()?.into_iter().filter(|&place| is_data(place));
    let base = image.options().image_base as u32;
    places.map(|place| Ok((place, image.at_rva(place)?.u32()?.wrapping_sub(base)))).collect()
}
