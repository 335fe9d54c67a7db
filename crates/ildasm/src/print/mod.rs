//! Items to text. Each file here prints one part of the grammar.

mod arguments;
mod attributes;
mod body;
mod class;
mod lines;
mod literals;
mod manifest;
mod marshal;
mod method;
mod module_head;
mod references;
mod text;
mod types;

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::{Image, MethodDefId, Result, Token};

use crate::Options;
use crate::module::Module;
use crate::outline::{Item, Part};

/// One thread's working state.
pub(crate) struct Printer<'a> {
    module: &'a Module<'a>,
    image: &'a Image<'a>,
    options: &'a Options<'a>,
    out: Vec<u8>,
    /// How many braces are open.
    depth: usize,
    /// What is being printed, to name in diagnostics.
    item: Option<Item>,
    diagnostics: Vec<Diagnostic>,
    generics: types::GenericNames<'a>,
    cache: references::Cache,
    annotate: Option<Box<dyn FnMut(MethodDefId) -> Vec<String> + 'a>>,
    /// The last body's instructions, kept for the buffer.
    spare_instructions: Vec<ilkit_metadata::Instruction>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(module: &'a Module<'a>) -> Self {
        Self {
            module,
            image: module.image,
            options: module.options,
            out: Vec::new(),
            depth: 0,
            item: None,
            diagnostics: Vec::new(),
            generics: types::GenericNames::default(),
            cache: references::Cache::new(module.image),
            annotate: module.options.annotator.map(|annotator| annotator.start()),
            spare_instructions: Vec::new(),
        }
    }

    pub(crate) fn print(&mut self, items: &[Item]) -> (Vec<u8>, Vec<Diagnostic>) {
        for &item in items {
            (self.item, self.depth) = (Some(item), item.depth.into());
            let is_whole = self.or_hole(|printer| printer.item(item));
            if !is_whole && matches!(item.part, Part::Open) {
                self.line("{");
            }
        }
        (std::mem::take(&mut self.out), std::mem::take(&mut self.diagnostics))
    }

    /// Takes a buffer to print the next items in.
    pub(crate) fn reuse(&mut self, buffer: Vec<u8>) {
        self.out = buffer;
        self.out.clear();
    }

    fn item(&mut self, Item { part, class, .. }: Item) -> Result<()> {
        self.enter_class(class);
        match part {
            Part::Manifest => self.manifest(),
            Part::Open => self.open_class(class)?,
            Part::Field(field) => self.field(class, field)?,
            Part::Method(method) => self.method(class, method)?,
            Part::Accessors => self.events_and_properties(class)?,
            Part::Close => self.close_class(class),
            Part::Data => self.data(),
        }
        Ok(())
    }

    /// Prints whole lines or, if they cannot be read, a mark that stops the text from assembling.
    fn or_hole(&mut self, print: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        let (length, depth) = (self.out.len(), self.depth);
        let Err(error) = print(self) else { return true };
        self.out.truncate(length);
        self.depth = depth;
        self.start(ilkit_keywords::DAMAGED).put(" ").quoted(error.message(), '"').end();
        self.report(Diagnostic::error(error.to_string()));
        false
    }

    /// Says that the text lacks something that the image has.
    fn lose(&mut self, what: &str) {
        self.report(Diagnostic::warning(format!("text cannot hold {what}")));
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let Some(Item { part, class, .. }) = self.item else { return };
        let member = match part {
            Part::Manifest | Part::Data => return self.diagnostics.push(diagnostic),
            Part::Field(id) => self.image.row(id).map(|row| row.name).ok(),
            Part::Method(id) => self.image.row(id).map(|row| row.name).ok(),
            Part::Open | Part::Accessors | Part::Close => None,
        };
        let mut place = self.module.class_path(class);
        if let Some(name) = member {
            place = format!("{place}::{}", self.image.string(name).unwrap_or("?"));
        }
        self.diagnostics.push(diagnostic.at_named(place.replace(char::is_control, "?")));
    }

    /// `/*06000001*/ `, if tokens are shown.
    fn token_comment(&mut self, token: impl Into<Token>) -> &mut Self {
        if self.options.shows_tokens {
            self.put("/*").hex(token.into().0.into(), 8).put("*/ ");
        }
        self
    }
}
