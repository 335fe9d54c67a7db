//! What to print, and how.

use std::fmt::Debug;

use ilkit_metadata::{Metadata, MethodDefId};

/// Something that has a remark for each instruction.
pub trait Annotator: Debug + Sync {
    /// A function for one thread, which gives a line for each instruction of a method, in order.
    fn start(&self) -> Box<dyn FnMut(MethodDefId) -> Vec<String> + '_>;
}

/// How to disassemble. The defaults print all that has meaning, and nothing else.
#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    /// Prints only some types or methods, with no manifest.
    pub pick: Option<Pick>,
    /// Prints only the types and members with these accesses.
    pub visibility: Option<Visibility>,
    /// The folder that the text is to name [`resource_files`](crate::resource_files) in, from its
    /// own. With none they are beside it, and it does not name the Win32 resources.
    pub resource_folder: Option<String>,
    /// The image's PDB, for `.line` directives and the names of locals.
    pub pdb: Option<&'a Metadata<'a>>,
    /// The files that the PDB names. With them, each line is shown in place of its `.line`.
    pub sources: Option<&'a ilkit_diagnostic::Sources>,
    /// Adds a comment to each instruction.
    pub annotator: Option<&'a dyn Annotator>,
    /// Adds terminal colours.
    pub is_coloured: bool,
    /// Shows each instruction's bytes in a comment.
    pub shows_bytes: bool,
    /// Shows tokens in comments.
    pub shows_tokens: bool,
    /// Shows the sections, the directories and the size of each table in a comment.
    pub shows_layout: bool,
    /// Writes every exception clause with labels, even where blocks would do.
    pub labels_clauses: bool,
    /// Puts every name in quotes.
    pub quotes_all_names: bool,
    /// Spells out the arguments of attributes, where that keeps every byte.
    pub decodes_attributes: bool,
    /// Writes a `.typelist` even if the types would keep their order without one.
    pub lists_types: bool,
    /// Leaves out attributes.
    pub omits_attributes: bool,
    /// Leaves out the code of methods.
    pub omits_code: bool,
}

/// Some of an image's types or methods.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pick {
    /// A type's name, with as much of its namespace and enclosing types as tells it from others.
    pub class: Option<String>,
    /// A method's name. Its overloads are all picked.
    pub method: Option<String>,
    /// Of those, just this one.
    pub overload: Option<MethodDefId>,
}

/// A set of accesses. Bit `n` stands for the value `n` of a member's access flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visibility(pub u8);

impl Visibility {
    pub(crate) fn admits(self, access: u16) -> bool {
        self.0 >> (access & 7) & 1 == 1
    }
}
