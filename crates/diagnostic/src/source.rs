//! Source text, and places in it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

use crate::columns::Columns;
use crate::lines::Lines;

/// Names one file of a [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `range` of `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// From the start of this span to the end of `last`, or this span if `last` is elsewhere.
    pub fn to(self, last: Span) -> Self {
        if last.file == self.file { Self { end: last.end.max(self.end), ..self } } else { self }
    }

    /// The span as an index into its file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A place as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The character in the line, from 1.
    pub column: u32,
}

/// The files that spans point into.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

struct File {
    name: String,
    text: Box<dyn AsRef<str> + Send + Sync>,
    /// Built on first use: most runs never ask for a line.
    lines: OnceLock<Lines>,
    columns: Columns,
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Bytes that lie elsewhere, such as in a mapped file, with the text that they hold.
type Decoded<'a> = Cow<'a, str>;
self_cell::self_cell!(
    struct Borrowed {
        owner: Box<dyn AsRef<[u8]> + Send + Sync>,
        #[covariant]
        dependent: Decoded,
    }
);

impl AsRef<str> for Borrowed {
    fn as_ref(&self) -> &str {
        self.borrow_dependent()
    }
}

impl Sources {
    /// Adds a file. `name` is what messages call it.
    pub fn add(&mut self, name: impl Into<String>, text: String) -> FileId {
        self.push(name.into(), Box::new(text))
    }

    /// Adds a file by its bytes, which are [decoded](decode) but not copied if they are UTF-8.
    pub fn add_bytes(
        &mut self,
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<FileId, DecodeError> {
        let text = Borrowed::try_new(Box::new(bytes), |bytes| decode_in_place((**bytes).as_ref()))?;
        Ok(self.push(name.into(), Box::new(text)))
    }

    fn push(&mut self, name: String, text: Box<dyn AsRef<str> + Send + Sync>) -> FileId {
        self.files.push(File { name, text, lines: OnceLock::new(), columns: Columns::default() });
        FileId(self.files.len() as u32 - 1)
    }

    /// Every file, in the order that they were added.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The name that the file was added under.
    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].name
    }

    /// The whole text of the file.
    pub fn text(&self, file: FileId) -> &str {
        (*self.files[file.0 as usize].text).as_ref()
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line(&self, file: FileId, offset: u32) -> u32 {
        self.lines(file).before(self.text(file).as_bytes(), offset) + 1
    }

    /// The line and column of the byte at `offset`.
    pub fn position(&self, file: FileId, offset: u32) -> Position {
        let line = self.line(file, offset);
        let text = self.text(file);
        let start = self.line_range(file, line).start;
        let before = start..text.floor_char_boundary(offset as usize);
        let column = self.files[file.0 as usize].columns.count(text.as_bytes(), before) + 1;
        Position { line, column }
    }

    /// The bytes of a line (from 1), its line break included. Empty past the last line.
    pub fn line_range(&self, file: FileId, line: u32) -> Range<usize> {
        let after = |count| self.lines(file).after(self.text(file).as_bytes(), count);
        after(line.saturating_sub(1))..after(line)
    }

    fn lines(&self, file: FileId) -> &Lines {
        self.files[file.0 as usize].lines.get_or_init(|| Lines::of(self.text(file).as_bytes()))
    }
}

/// Why bytes could not be read as source text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// Bytes that mean nothing in the file's encoding.
    #[error(
        "line {line} is not valid {encoding}; if the file is in a legacy code page, save it as UTF-8"
    )]
    Malformed {
        /// The line of the first such byte, from 1.
        line: usize,
        /// The encoding that the byte order mark names, else UTF-8.
        encoding: &'static str,
    },
    /// More text than a [`Span`] can address.
    #[error("the file is larger than 4 GiB, the limit for source text")]
    TooLarge,
}

/// Turns a file's bytes into text: UTF-8, or UTF-16 if a byte order mark says so.
pub fn decode(bytes: Vec<u8>) -> Result<String, DecodeError> {
    decode_in_place(&bytes).map(Cow::into_owned)
}

fn decode_in_place(bytes: &[u8]) -> Result<Cow<'_, str>, DecodeError> {
    let (text, encoding, malformed): (_, &Encoding, _) = UTF_8.decode(bytes);
    if malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = Lines::of(before.as_bytes()).before(before.as_bytes(), before.len() as u32)
            as usize
            + 1;
        return Err(DecodeError::Malformed { line, encoding: encoding.name() });
    }
    if u32::try_from(text.len()).is_err() {
        return Err(DecodeError::TooLarge);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_break_ends_one_line() {
        let mut sources = Sources::default();
        let file = sources.add("a", "a\nb\r\nc\réd".to_owned());
        assert_eq!(sources.position(file, 5), Position { line: 3, column: 1 });
        assert_eq!(sources.position(file, 9), Position { line: 4, column: 2 });
        assert_eq!(sources.line_range(file, 2), 2..5);
    }

    #[test]
    fn byte_order_marks_choose_the_encoding() {
        assert_eq!(decode(b"\xEF\xBB\xBFret".to_vec()).unwrap(), "ret");
        assert_eq!(decode(b"\xFF\xFEo\0k\0".to_vec()).unwrap(), "ok");
        assert_eq!(decode(b"\xFE\xFF\0o\0k".to_vec()).unwrap(), "ok");
    }

    #[test]
    fn a_legacy_code_page_is_refused_at_its_line() {
        let error = decode(b"ok\ncaf\xE9".to_vec()).unwrap_err();
        assert_eq!(error, DecodeError::Malformed { line: 2, encoding: "UTF-8" });
        assert_eq!(decode(b"ok\rcaf\xE9".to_vec()).unwrap_err(), error);
    }
}
