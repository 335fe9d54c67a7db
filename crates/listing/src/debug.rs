//! The way from instructions back to the source.

use ilkit_metadata::{DocumentId, Instruction, Metadata, MethodDefId, SequencePoint};

/// Where a statement starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its index among the files of the [`DebugInfo`].
    pub file: usize,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

/// What is known of one assembly's source.
pub struct DebugInfo {
    pdb: Vec<u8>,
    /// Each file's name, and its lines if it could be had.
    files: Vec<(String, Vec<String>)>,
    redirect: Option<Vec<(u32, Place)>>,
}

/// For IL text that was made from another language: where its lines come from.
pub struct Redirect {
    /// The name of that source.
    pub name: String,
    /// Its text.
    pub text: String,
    /// A line of the IL text, and a line and column of the source. They are in order.
    pub origins: Vec<(u32, (u32, u32))>,
}

fn split_lines(text: &str) -> Vec<String> {
    let line = |line: &str| crate::names::printable(&line.replace('\t', " "));
    text.replace("\r\n", "\n").split(['\n', '\r']).map(line).collect()
}

impl DebugInfo {
    /// From a portable PDB. `text_of` gives a file that it names, if that can be had.
    pub fn new(pdb: Vec<u8>, text_of: impl Fn(&str) -> Option<String>) -> Self {
        let names: Vec<String> = match Metadata::parse(&pdb) {
            Ok(tables) => tables
                .ids::<DocumentId>()
                .map(|id| tables.document_name(id).unwrap_or_default())
                .collect(),
            Err(_) => Vec::new(),
        };
        let file = |name: String| {
            let lines = text_of(&name).map(|text| split_lines(&text));
            (name, lines.unwrap_or_default())
        };
        Self { pdb, files: names.into_iter().map(file).collect(), redirect: None }
    }

    /// From the PDB of IL text that was made from another language.
    pub fn redirected(pdb: Vec<u8>, Redirect { name, text, origins }: Redirect) -> Self {
        let places = origins
            .into_iter()
            .map(|(from, (line, column))| (from, Place { file: 0, line, column }));
        Self { pdb, files: vec![(name, split_lines(&text))], redirect: Some(places.collect()) }
    }

    /// The name of a place's file.
    pub fn file_name(&self, place: Place) -> &str {
        self.files.get(place.file).map_or("", |(name, _)| name)
    }

    /// The line of a place, or nothing if the file could not be had.
    pub fn line_text(&self, place: Place) -> &str {
        let line = || self.files.get(place.file)?.1.get(place.line.checked_sub(1)? as usize);
        line().map_or("", String::as_str)
    }

    /// Whether the source is IL text, each of whose lines is an instruction.
    pub fn is_of_il_text(&self) -> bool {
        self.files.first().is_some_and(|(name, _)| name.to_ascii_lowercase().ends_with(".il"))
    }

    /// The portable PDB that it was made from.
    pub fn pdb(&self) -> &[u8] {
        &self.pdb
    }

    /// Whether a method is one that another language's library lent to the program.
    pub fn is_support(&self, method: MethodDefId) -> bool {
        self.redirect.is_some()
            && self.points(method).iter().all(|point| self.place(point).is_none())
    }

    /// The statement that each of a method's instructions is part of.
    pub fn places(&self, method: MethodDefId, instructions: &[Instruction]) -> Vec<Option<Place>> {
        let points = self.points(method);
        let place = |instruction: &Instruction| {
            self.place(
                points[..points.partition_point(|point| point.offset <= instruction.offset)]
                    .last()?,
            )
        };
        instructions.iter().map(place).collect()
    }

    /// The numbers and names of a method's locals.
    pub(crate) fn local_names(&self, method: MethodDefId) -> Vec<(u16, &str)> {
        Metadata::parse(&self.pdb).and_then(|tables| tables.local_names(method)).unwrap_or_default()
    }

    fn points(&self, method: MethodDefId) -> Vec<SequencePoint> {
        Metadata::parse(&self.pdb)
            .and_then(|tables| tables.sequence_points(method))
            .unwrap_or_default()
    }

    fn place(&self, point: &SequencePoint) -> Option<Place> {
        let (line, column) = point.range?.start;
        match &self.redirect {
            Some(origins) => {
                Some(origins[origins.binary_search_by_key(&line, |&(from, _)| from).ok()?].1)
            }
            None => Some(Place {
                file: (point.document.0 as usize).checked_sub(1)?,
                line,
                column: column.into(),
            }),
        }
    }
}
