//! The parts of a PE file that the reader and the writer share (ECMA-335 II.25).

use crate::Token;
use crate::flags::CliFlags;

pub(crate) const DOS_MAGIC: [u8; 2] = *b"MZ";
/// Where the DOS header keeps the offset of the PE signature.
pub(crate) const PE_POINTER_OFFSET: usize = 0x3C;
pub(crate) const PE_MAGIC: [u8; 4] = *b"PE\0\0";
pub(crate) const PE32_MAGIC: u16 = 0x10B;
pub(crate) const PE32_PLUS_MAGIC: u16 = 0x20B;
pub(crate) const METADATA_MAGIC: [u8; 4] = *b"BSJB";
pub(crate) const FILE_IS_DLL: u16 = 0x2000;
pub(crate) const DIRECTORY_COUNT: usize = 16;
pub(crate) const SECTION_HEADER_SIZE: usize = 40;

/// The processor that an image is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine(pub u16);

impl Machine {
    /// x86, and any processor if the image holds only IL.
    pub const I386: Self = Self(0x014C);
    /// 32-bit Arm.
    pub const ARM: Self = Self(0x01C4);
    /// x86-64.
    pub const AMD64: Self = Self(0x8664);
    /// 64-bit Arm.
    pub const ARM64: Self = Self(0xAA64);

    /// Whether images for this processor are PE32+.
    pub fn is_64_bit(self) -> bool {
        let others = [0x0200, 0x5064, 0x6264]; // Itanium, RISC-V and LoongArch.
        self == Self::AMD64 || self == Self::ARM64 || others.contains(&self.0)
    }
}

/// What an image's headers say that its content does not settle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageOptions {
    /// The processor.
    pub machine: Machine,
    /// Whether the optional header is PE32+ rather than PE32.
    pub is_64_bit: bool,
    /// Whether the image is a DLL rather than an EXE.
    pub is_library: bool,
    /// The preferred address.
    pub image_base: u64,
    /// What sections are aligned to in the file: a power of two.
    pub file_alignment: u32,
    /// 2 for a windowed program, 3 for a console one.
    pub subsystem: u16,
    /// The least version of the subsystem, major and minor.
    pub subsystem_version: (u16, u16),
    /// The `IMAGE_DLLCHARACTERISTICS` bits.
    pub dll_characteristics: u16,
    /// The size of the main thread's stack.
    pub stack_reserve: u64,
    /// The flags of the CLI header.
    pub cli_flags: CliFlags,
}

impl Default for ImageOptions {
    /// A console program for any processor.
    fn default() -> Self {
        Self {
            machine: Machine::I386,
            is_64_bit: false,
            is_library: false,
            image_base: 0x40_0000,
            file_alignment: 0x200,
            subsystem: 3,
            subsystem_version: (4, 0),
            // Relocatable, no execution of data, no structured exceptions, terminal server aware.
            dll_characteristics: 0x8540,
            stack_reserve: 0x10_0000,
            cli_flags: CliFlags::IL_ONLY,
        }
    }
}

/// A range of an image's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directory {
    /// Where it starts, from the image's base.
    pub rva: u32,
    /// How many bytes it has.
    pub size: u32,
}

impl Directory {
    /// The index of the native exports among the PE data directories.
    pub const EXPORTS: usize = 0;
    /// The index of the native imports.
    pub const IMPORTS: usize = 1;
    /// The index of the Win32 resources.
    pub const RESOURCES: usize = 2;
    /// The index of the Authenticode signature.
    pub const CERTIFICATES: usize = 4;
    /// The index of the base relocations.
    pub const RELOCATIONS: usize = 5;
    /// The index of the debug directory.
    pub const DEBUG: usize = 6;
    /// The index of the thread-local data.
    pub const THREAD_LOCALS: usize = 9;
    /// The index of the import address table.
    pub const IMPORT_ADDRESSES: usize = 12;
    /// The index of the CLI header.
    pub const CLI_HEADER: usize = 14;

    /// Whether the image lacks this part.
    pub fn is_empty(self) -> bool {
        self.size == 0
    }
}

/// The header of a section (II.25.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    /// The name, padded with zeros.
    pub name: [u8; 8],
    /// Where it is in memory.
    pub memory: Directory,
    /// Where its bytes start in the file.
    pub file_offset: u32,
    /// How many bytes it has in the file.
    pub file_size: u32,
    /// The `IMAGE_SCN` bits.
    pub characteristics: u32,
}

/// The CLI header (II.25.3.3), without its flags, which are among the [`ImageOptions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CliHeader {
    /// The metadata root and its streams.
    pub metadata: Directory,
    /// The method or file where a program starts.
    pub entry_point: Option<Token>,
    /// The embedded manifest resources.
    pub resources: Directory,
    /// The strong name signature.
    pub strong_name_signature: Directory,
    /// The slots that native code calls managed methods through.
    pub vtable_fixups: Directory,
    /// The header of precompiled (ReadyToRun) code.
    pub native_header: Directory,
}

impl CliHeader {
    pub(crate) const SIZE: u32 = 72;
}
