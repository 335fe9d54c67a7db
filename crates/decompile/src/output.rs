//! Puts the text of the types together: as one file, or as a project with a file for each.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{AssemblyRefId, ManifestResourceId};

use crate::Input;
use crate::declarations::Writer;
use crate::print::Needs;

/// The C# of an assembly.
pub struct Output {
    pieces: Vec<Piece>,
    name: String,
    is_program: bool,
    references: Vec<String>,
    resources: Vec<(String, Vec<u8>)>,
    /// How many methods have a body.
    pub bodies: usize,
    /// How many of those are holes.
    pub holes: usize,
    /// One for each hole, missing assembly, type that cannot be loaded, and method whose tail calls
    /// may fill the stack.
    pub warnings: Vec<Diagnostic>,
}

/// One file of a project.
pub struct File {
    /// Where it goes in the project's folder. Its parts are safe as names, and `/` separates them.
    pub path: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// The text of one top-level type, of one method, or of the assembly's attributes.
pub(crate) struct Piece {
    namespace: String,
    name: String,
    /// Each of its lines starts with its line break.
    text: String,
    pub(crate) needs: Needs,
    bodies: usize,
    holes: Vec<Diagnostic>,
}

impl Piece {
    pub(crate) fn new(writer: Writer, namespace: &str, name: &str) -> Self {
        let Writer { printer, holes, bodies, .. } = writer;
        let namespace = namespace.to_owned();
        let name = name.to_owned();
        let mut text = printer.out;
        text.shrink_to_fit();
        Self { namespace, name, text, needs: printer.needs, bodies, holes }
    }
}

impl Output {
    pub(crate) fn new(input: &Input, mut pieces: Vec<Piece>) -> Self {
        let image = input.assembly.image();
        pieces.retain(|piece| !piece.text.is_empty());
        let references =
            || image.ids::<AssemblyRefId>().flat_map(|id| image.string(image.row(id)?.name));
        let missing =
            references().filter(|name| input.locator.locate(name).is_none()).map(|name| {
                let warning = Diagnostic::warning(format!(
                    "cannot find the assembly `{name}`, so C# that uses it may not compile"
                ));
                warning.with_help("name it, or its folder, with `-r`")
            });
        let faults: BTreeSet<_> = pieces.iter().flat_map(|piece| &piece.needs.faults).collect();
        let faults: Vec<_> = faults.into_iter().map(Diagnostic::warning).collect();
        let resources = image
            .ids::<ManifestResourceId>()
            .flat_map(|id| image.row(id))
            .filter(|_| input.options.is_project);
        let resource = |row: ilkit_metadata::tables::ManifestResource| {
            Some((image.string(row.name).ok()?.to_owned(), image.resource(&row).ok()??.to_vec()))
        };
        Self {
            name: input.assembly.name().to_owned(),
            is_program: image.entry_point().is_some(),
            references: references().map(str::to_owned).collect(),
            resources: resources.filter_map(resource).collect(),
            bodies: pieces.iter().map(|piece| piece.bodies).sum(),
            holes: pieces.iter().map(|piece| piece.holes.len()).sum(),
            warnings: missing
                .chain(faults)
                .chain(pieces.iter_mut().flat_map(|piece| piece.holes.drain(..)))
                .collect(),
            pieces,
        }
    }

    /// Writes everything as one file.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write_file(&self.pieces.iter().collect::<Vec<_>>(), &mut out)?;
        out.flush()
    }

    /// A file for each type in a folder for each namespace, the resources, and a `.csproj`.
    ///
    /// `path_of` says where an assembly that is referred to lies, unless .NET itself has it.
    pub fn project(&self, path_of: impl Fn(&str) -> Option<String>) -> Vec<File> {
        // Types whose names differ only in case share a file, as some systems would make them.
        let mut groups = BTreeMap::<String, (String, Vec<&Piece>)>::new();
        for piece in &self.pieces {
            let folder = if piece.namespace.is_empty() {
                String::new()
            } else {
                file_name(&piece.namespace) + "/"
            };
            let path = format!("{folder}{}.cs", file_name(&piece.name));
            groups.entry(path.to_lowercase()).or_insert((path, Vec::new())).1.push(piece);
        }
        let source = |(path, pieces): (String, Vec<&Piece>)| {
            let mut bytes = Vec::new();
            write_file(&pieces, &mut bytes).expect("a vector takes any bytes");
            File { path, bytes }
        };
        let mut files: Vec<File> = groups.into_values().map(source).collect();
        let mut items = String::new();
        for file in &files {
            _ = writeln!(items, r#"    <Compile Include="{}" />"#, escape(&file.path));
        }
        for (index, (name, bytes)) in self.resources.iter().enumerate() {
            let file = files.push_mut(File {
                path: format!("Resources/{index}-{}", file_name(name)),
                bytes: bytes.clone(),
            });
            let (path, name) = (escape(&file.path), escape(name));
            _ = writeln!(
                items,
                r#"    <EmbeddedResource Include="{path}" LogicalName="{name}" Type="Non-Resx" WithCulture="false" />"#
            );
        }
        for (name, path) in self.references.iter().filter_map(|name| Some((name, path_of(name)?))) {
            _ = writeln!(
                items,
                r#"    <Reference Include="{}" HintPath="{}" />"#,
                escape(name),
                escape(&path)
            );
        }
        let name = escape(&self.name);
        let kind = if self.is_program { "Exe" } else { "Library" };
        let project = format!(include_str!("project.xml"), name = name, kind = kind, items = items);
        files.push(File {
            path: format!("{}.csproj", file_name(&self.name)),
            bytes: project.into_bytes(),
        });
        files
    }
}

fn write_file(pieces: &[&Piece], out: &mut impl Write) -> io::Result<()> {
    let symbols: BTreeSet<&String> = pieces.iter().flat_map(|piece| &piece.needs.symbols).collect();
    let namespaces = pieces.iter().flat_map(|piece| &piece.needs.namespaces);
    let namespaces: BTreeSet<(bool, &str)> =
        namespaces.map(|it| (it.split('.').next() != Some("System"), &**it)).collect();
    symbols.iter().try_for_each(|symbol| writeln!(out, "#define {symbol}"))?;
    for (_, namespace) in &namespaces {
        writeln!(
            out,
            "using {};",
            namespace.split('.').map(crate::names::identifier).collect::<Vec<_>>().join(".")
        )?;
    }
    let mut is_first = symbols.is_empty() && namespaces.is_empty();
    for group in pieces.chunk_by(|one, other| one.namespace == other.namespace) {
        let namespace = &group[0].namespace;
        out.write_all(if std::mem::take(&mut is_first) { b"" } else { b"\n" })?;
        if !namespace.is_empty() {
            writeln!(out, "namespace {namespace}\n{{")?;
        }
        for (index, piece) in group.iter().enumerate() {
            writeln!(out, "{}", &piece.text[usize::from(index == 0)..])?;
        }
        out.write_all(if namespace.is_empty() { b"" } else { b"}\n" })?;
    }
    Ok(())
}

/// A name that leads nowhere else, on any system.
fn file_name(name: &str) -> String {
    const LONGEST: usize = 60;
    let is_safe = |it: char| it.is_alphanumeric() || matches!(it, '.' | '-');
    let safe: String =
        name.chars().map(|it| if is_safe(it) { it } else { '_' }).take(LONGEST).collect();
    let safe = safe.trim_matches('.');
    let stem =
        safe.split('.').next().unwrap_or_default().trim_end_matches(|it: char| it.is_ascii_digit());
    let is_device = ["", "con", "prn", "aux", "nul", "com", "lpt"]
        .iter()
        .any(|device| stem.eq_ignore_ascii_case(device));
    if is_device { format!("_{safe}") } else { safe.to_owned() }
}

/// Text that stays text to both XML and MSBuild.
fn escape(text: &str) -> String {
    let escaped = |it: char| match it {
        '<' | '>' | '&' | '"' | '%' | '$' | '@' | ';' | '*' | '?' | '\'' | '\0'..' ' => {
            format!("%{:02X}", u32::from(it))
        }
        _ => it.to_string(),
    };
    text.chars().map(escaped).collect()
}
