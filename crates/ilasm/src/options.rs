//! What the caller says, beside the text.

use std::io;

use ilkit_metadata::flags::CliFlags;
use ilkit_metadata::{ImageOptions, Machine, Win32Resource};

use crate::Leftover;

/// How to assemble.
#[derive(Clone, Debug)]
pub struct Options {
    /// The output's file name. It names the module and the assembly if the text does not.
    pub file_name: String,
    /// The assembly's name, whatever the text says.
    pub assembly_name: Option<String>,
    /// Names that `#ifdef` finds defined.
    pub defines: Vec<String>,
    /// Whether each instruction gets its shortest encoding, and each branch one that reaches.
    pub shortens: bool,
    /// Whether methods with the same body share one copy.
    pub folds_bodies: bool,
    /// Whether a class with no `extends` derives from `System.Object`.
    pub inherits_object: bool,
    /// Whether attributes that stand for flags, such as `SerializableAttribute`, become them.
    pub folds_pseudo_attributes: bool,
    /// Asks for a portable PDB. This is the path by which the image names it.
    pub pdb: Option<String>,
    /// Adds a `DebuggableAttribute` with these modes, unless the text has one.
    pub debugging_modes: Option<u32>,
    /// The assembly's public key, whatever the text says. Room is left for a signature.
    pub public_key: Option<Vec<u8>>,
    /// Win32 resources, in place of any that the text names.
    pub win32_resources: Option<Vec<Win32Resource>>,
    /// For a [snippet](crate::Snippet): the stack at each of its exits, from the top down. The
    /// program prints these values, bottom first.
    pub leftovers: Option<Vec<Vec<Leftover>>>,
    /// Settings that override those of the text.
    pub header: Header,
}

impl Options {
    /// The defaults, for an output with this file name.
    pub fn new(file_name: impl Into<String>) -> Self {
        Self {
            file_name: file_name.into(),
            assembly_name: None,
            defines: Vec::new(),
            shortens: false,
            folds_bodies: false,
            inherits_object: true,
            folds_pseudo_attributes: false,
            pdb: None,
            debugging_modes: None,
            public_key: None,
            win32_resources: None,
            leftovers: None,
            header: Header::default(),
        }
    }
}

/// Some of the settings of an image's headers. [`ImageOptions`] explains those that it has too.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// By default, an image is a library unless it has an entry point.
    pub is_library: Option<bool>,
    /// The processor, which also settles whether the image is PE32 or PE32+.
    pub machine: Option<Machine>,
    /// The preferred address.
    pub image_base: Option<u64>,
    /// What sections are aligned to in the file.
    pub file_alignment: Option<u32>,
    /// 2 for a windowed program, 3 for a console one.
    pub subsystem: Option<u16>,
    /// The least version of the subsystem.
    pub subsystem_version: Option<(u16, u16)>,
    /// The `IMAGE_DLLCHARACTERISTICS` bits.
    pub dll_characteristics: Option<u16>,
    /// Bits to add to those.
    pub more_dll_characteristics: u16,
    /// The size of the main thread's stack.
    pub stack_reserve: Option<u64>,
    /// The flags of the CLI header.
    pub cli_flags: Option<CliFlags>,
    /// Flags of the CLI header to add to those.
    pub more_cli_flags: CliFlags,
    /// Whether the image has the native stub that older Windows starts it through.
    pub has_startup_stub: Option<bool>,
    /// Whether the image has base relocations.
    pub has_relocations: Option<bool>,
    /// The version of the runtime that the image is built for.
    pub metadata_version: Option<String>,
    /// The version of the tables' schema.
    pub schema_version: Option<(u8, u8)>,
}

impl Header {
    /// Why no image can have these settings, if none can.
    pub fn fault(&self) -> Option<&'static str> {
        let is_bad_alignment =
            |size: u32| !size.is_power_of_two() || !(0x200..=0x1_0000).contains(&size);
        if self.file_alignment.is_some_and(is_bad_alignment) {
            Some("the file alignment must be a power of two from 0x200 to 0x10000")
        } else if self.image_base.is_some_and(|base| base % 0x1_0000 != 0) {
            Some("the image base must be a multiple of 0x10000")
        } else if self.metadata_version.as_ref().is_some_and(|version| version.len() > 254) {
            Some("the metadata version may have at most 254 bytes")
        } else {
            None
        }
    }

    pub(crate) fn apply(&self, image: &mut ImageOptions) {
        image.is_library = self.is_library.unwrap_or(image.is_library);
        image.machine = self.machine.unwrap_or(image.machine);
        image.is_64_bit = image.machine.is_64_bit();
        image.image_base = self.image_base.unwrap_or(image.image_base);
        image.file_alignment = self.file_alignment.unwrap_or(image.file_alignment);
        image.subsystem = self.subsystem.unwrap_or(image.subsystem);
        image.subsystem_version = self.subsystem_version.unwrap_or(image.subsystem_version);
        image.dll_characteristics = self.dll_characteristics.unwrap_or(image.dll_characteristics)
            | self.more_dll_characteristics;
        image.stack_reserve = self.stack_reserve.unwrap_or(image.stack_reserve);
        image.cli_flags = self.cli_flags.unwrap_or(image.cli_flags) | self.more_cli_flags;
    }
}

/// Supplies the files that a text names: includes, resources, and modules to be hashed.
pub trait Loader {
    /// The file that `name` means when it is written in the source called `named_in`.
    fn load(&mut self, name: &str, named_in: &str) -> io::Result<Loaded>;
}

/// A file that a [`Loader`] has found.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// What messages are to call it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// The loader for a text that must stand alone.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _name: &str, _named_in: &str) -> io::Result<Loaded> {
        Err(io::Error::other("no other files can be read here"))
    }
}
