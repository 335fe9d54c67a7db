//! Gives every declaration its rows and every symbol its token, and writes the image.
//!
//! Types are numbered first, since signatures name them; then fields and methods, since code and
//! attributes name those; then comes all the rest. Rows are added by one thread, so that their
//! order is fixed, and another works on the bodies meanwhile.

mod annotations;
mod bodies;
mod classes;
mod contents;
mod data;
mod definitions;
mod manifest;
mod members;
mod pdb;
mod pseudo;
mod resolve;

use ilkit_diagnostic::{Diagnostic, Sources, Span};
use ilkit_metadata::flags::CliFlags;
use ilkit_metadata::*;
use rustc_hash::FxHashMap;

use self::bodies::Methods;
use self::resolve::{MemberName, store_names};
use crate::symbols::{NameId, PieceIndex, Symbol, SymbolId, Symbols};
use crate::syntax::{Declaration, Unit};
use crate::{Assembled, Header, Loader, Options, Snippet, SourceMap};

/// The image, unless linking finds an error. `start` is where the text starts.
pub(crate) fn link<'a>(
    units: &'a [Unit<'a>],
    sources: &'a Sources,
    start: Span,
    options: &'a Options,
    loader: &'a mut dyn Loader,
    diagnostics: &'a mut Vec<Diagnostic>,
) -> Option<Linked> {
    let mut linker = Linker {
        units,
        sources,
        start,
        options,
        loader,
        diagnostics,
        errors: 0,
        warnings: 0,
        builder: ImageBuilder::default(),
        source_map: SourceMap::default(),
        scopes: manifest::Scopes::default(),
        classes: classes::Classes::default(),
        references: resolve::References::for_units(units),
        definitions: FxHashMap::default(),
        data: data::Layout::default(),
        entry_point: None,
        spare_blob: Vec::new(),
    };
    linker.declare_scopes();
    let is_large = units.len() > 1;
    let classes = linker.number_classes_and_names(is_large);
    let methods = Methods { classes: &classes, units };
    let ((), used) = meanwhile(
        is_large,
        || {
            linker.define_members(&classes);
            linker.lay_out_data(&classes);
        },
        || {
            // This thread has time to spare, and the first message would have to count the lines.
            _ = is_large.then(|| sources.line(start.file, 0));
            methods.symbols_used()
        },
    );
    for symbol in used {
        linker.token(symbol);
    }
    let tokens = linker.references.tokens.clone();
    let ((), code) = meanwhile(
        is_large,
        || {
            linker.describe_classes(&classes);
            linker.describe_manifest();
        },
        || methods.link(&tokens, sources, options),
    );
    (linker.builder.bodies, linker.source_map.bodies) = (code.bodies, code.places);
    linker.finish(code.pdb)
}

/// Does `here` on this thread, and `aside` on another if that is worth it.
fn meanwhile<H, A: Send>(
    is_large: bool,
    here: impl FnOnce() -> H,
    aside: impl FnOnce() -> A + Send,
) -> (H, A) {
    if !is_large {
        return (here(), aside());
    }
    let mut other = None;
    let own = rayon::in_place_scope(|scope| {
        scope.spawn(|_| other = Some(aside()));
        here()
    });
    (own, other.expect("the scope waits for it"))
}

/// An image that has all its rows, and no more need of the syntax.
pub(crate) struct Linked {
    builder: ImageBuilder,
    options: ImageOptions,
    /// With the path that the image names it by.
    pdb: Option<(PdbBuilder, String)>,
    pub(crate) source_map: SourceMap,
    snippet: Option<Snippet>,
}

impl Linked {
    pub(crate) fn write(self) -> Result<Assembled> {
        let Self { mut builder, options, pdb, source_map, snippet } = self;
        let is_program = builder.entry_point.is_some();
        let pdb = pdb.map(|(pdb, path)| pdb.write(&mut builder, &path)).transpose()?;
        Ok(Assembled { image: builder.write(&options)?, pdb, is_program, source_map, snippet })
    }
}

struct Linker<'a> {
    units: &'a [Unit<'a>],
    sources: &'a Sources,
    start: Span,
    options: &'a Options,
    loader: &'a mut dyn Loader,
    diagnostics: &'a mut Vec<Diagnostic>,
    errors: usize,
    warnings: usize,

    builder: ImageBuilder,
    source_map: SourceMap,
    scopes: manifest::Scopes<'a>,
    classes: classes::Classes<'a>,
    references: resolve::References,
    /// Fields and methods, by their owner, their name in the text and their signature.
    definitions: FxHashMap<(TypeDefId, MemberName, BlobId), Token>,
    data: data::Layout<'a>,
    entry_point: Option<Span>,
    /// A buffer, kept between uses.
    spare_blob: Vec<u8>,
}

impl<'a> Linker<'a> {
    /// Numbering adds nothing to the image, so the names can go in meanwhile.
    fn number_classes_and_names(&mut self, is_large: bool) -> Vec<classes::Definition<'a>> {
        let units = self.units;
        let mut metadata = std::mem::take(&mut self.builder.metadata);
        let number = || {
            let classes = self.number_classes();
            self.resolve_local_classes();
            classes
        };
        let (classes, names) = meanwhile(is_large, number, || store_names(units, &mut metadata));
        (self.builder.metadata, self.references.names) = (metadata, names);
        classes
    }

    fn symbol(&self, id: SymbolId) -> (&'a Symbol<'a>, Span) {
        self.symbols_at(id.0).get(id)
    }

    fn text_of(&self, name: NameId) -> &'a str {
        self.symbols_at(name.0).name(name)
    }

    fn symbols_at(&self, place: PieceIndex) -> &'a Symbols<'a> {
        &self.units[place.piece()].symbols
    }

    fn manifest(&self) -> impl Iterator<Item = &'a Declaration<'a>> + Clone + use<'a> {
        self.units.iter().flat_map(|unit| &unit.manifest)
    }

    /// Someone who writes bare instructions does not want to hear of missing declarations.
    fn is_snippet(&self) -> bool {
        self.units[0].snippet_exits.is_some()
    }

    fn add<R: Row>(&mut self, row: R) -> R::Id {
        self.builder.metadata.add(row)
    }

    /// Adds a name, which the image would cut short at a NUL.
    fn name(&mut self, name: &str, span: Span) -> StringId {
        if name.contains('\0') {
            self.error(span, crate::NUL_IN_NAME);
        }
        self.builder.metadata.string(name)
    }

    fn blob(&mut self, bytes: &[u8]) -> BlobId {
        self.builder.metadata.blob(bytes)
    }

    /// `error` is not made once there are too many, since suggestions take time.
    fn report(&mut self, error: impl FnOnce(&Self) -> Diagnostic) {
        if self.errors < crate::MOST_ERRORS {
            let error = error(self);
            self.errors += 1;
            self.diagnostics.push(error);
        }
    }

    /// Nor is `warning`.
    fn warn(&mut self, warning: impl FnOnce(&Self) -> Diagnostic) {
        if self.warnings < crate::MOST_WARNINGS {
            let warning = warning(self);
            self.diagnostics.extend(crate::ration(warning, &mut self.warnings));
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(|_| Diagnostic::error(message).at(span));
    }

    fn duplicate(&mut self, what: String, span: Span, first: Option<Span>) {
        let error = Diagnostic::error(format!("there is already {what}")).at(span);
        self.report(|_| match first {
            Some(first) => error.with_related(first, "the first is here"),
            None => error,
        });
    }

    fn set_entry_point(&mut self, token: Token, span: Span) {
        if let Some(other) = self.entry_point.replace(span) {
            self.duplicate("an entry point".to_owned(), span.max(other), Some(span.min(other)));
        }
        self.builder.entry_point = Some(token);
    }

    /// The bytes of a file that the text names.
    fn load(&mut self, name: &str, span: Span) -> Option<Vec<u8>> {
        let loaded = self.loader.load(name, self.sources.name(span.file));
        let failed = |cause| self.error(span, format!("cannot read `{name}`: {cause}"));
        Some(loaded.map_err(failed).ok()?.bytes)
    }

    fn image_options(&mut self) -> ImageOptions {
        let mut image =
            ImageOptions { is_library: self.entry_point.is_none(), ..Default::default() };
        for header in self.headers() {
            header.apply(&mut image);
            let ImageBuilder { metadata, lacks_startup_stub, lacks_relocations, .. } =
                &mut self.builder;
            metadata.version = header.metadata_version.clone().unwrap_or(metadata.version.clone());
            metadata.schema_version = header.schema_version.unwrap_or(metadata.schema_version);
            *lacks_startup_stub |= header.has_startup_stub == Some(false);
            *lacks_relocations |= header.has_relocations == Some(false);
        }
        if self.builder.has_native_parts() {
            image.cli_flags.remove(CliFlags::IL_ONLY);
            image.cli_flags.set(CliFlags::REQUIRES_32_BIT, image.machine == Machine::I386);
        }
        image
    }

    /// Each overrides those before it.
    fn headers(&self) -> impl Iterator<Item = &'a Header> + use<'a> {
        let in_text = self.manifest().filter_map(|declaration| match declaration {
            Declaration::Header(header) => Some(&**header),
            _ => None,
        });
        in_text.chain([&self.options.header])
    }

    fn finish(mut self, pdb: Option<PdbBuilder>) -> Option<Linked> {
        let options = self.image_options();
        if !options.is_library && self.entry_point.is_none() {
            let error = Diagnostic::error("a program needs a method with `.entrypoint`");
            self.report(|_| error.with_help("add one, or make a library"));
        }
        if self.errors > 0 {
            return None;
        }
        // A snippet is never parsed in pieces, and global methods come first.
        let method = MethodDefId(self.units[0].globals.methods.len() as u32);
        let snippet = self.units[0].snippet_exits.clone().map(|exits| Snippet { method, exits });
        let pdb = pdb.zip(self.options.pdb.clone());
        Some(Linked { builder: self.builder, options, pdb, source_map: self.source_map, snippet })
    }
}
