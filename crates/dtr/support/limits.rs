//! The limits of each integer type.

trait Limits {
    type Unsigned;
    type Signed;
    type Bytes;
    const MIN: Self;
    const MAX: Self;
    const BITS: u32;
}

impl Limits for i8 {
    type Unsigned = u8;
    type Signed = i8;
    type Bytes = [u8; 1];
    const MIN: i8 = -0x80;
    const MAX: i8 = 0x7f;
    const BITS: u32 = 8;
}

impl Limits for i16 {
    type Unsigned = u16;
    type Signed = i16;
    type Bytes = [u8; 2];
    const MIN: i16 = -0x8000;
    const MAX: i16 = 0x7fff;
    const BITS: u32 = 16;
}

impl Limits for i32 {
    type Unsigned = u32;
    type Signed = i32;
    type Bytes = [u8; 4];
    const MIN: i32 = -0x8000_0000;
    const MAX: i32 = 0x7fff_ffff;
    const BITS: u32 = 32;
}

impl Limits for i64 {
    type Unsigned = u64;
    type Signed = i64;
    type Bytes = [u8; 8];
    const MIN: i64 = -0x8000_0000_0000_0000;
    const MAX: i64 = 0x7fff_ffff_ffff_ffff;
    const BITS: u32 = 64;
}

impl Limits for i128 {
    type Unsigned = u128;
    type Signed = i128;
    type Bytes = [u8; 16];
    const MIN: i128 = -0x8000_0000_0000_0000_0000_0000_0000_0000;
    const MAX: i128 = 0x7fff_ffff_ffff_ffff_ffff_ffff_ffff_ffff;
    const BITS: u32 = 128;
}

impl Limits for isize {
    type Unsigned = usize;
    type Signed = isize;
    type Bytes = [u8; 8];
    const MIN: isize = -0x8000_0000_0000_0000;
    const MAX: isize = 0x7fff_ffff_ffff_ffff;
    const BITS: u32 = 64;
}

impl Limits for u8 {
    type Unsigned = u8;
    type Signed = i8;
    type Bytes = [u8; 1];
    const MIN: u8 = 0;
    const MAX: u8 = 0xff;
    const BITS: u32 = 8;
}

impl Limits for u16 {
    type Unsigned = u16;
    type Signed = i16;
    type Bytes = [u8; 2];
    const MIN: u16 = 0;
    const MAX: u16 = 0xffff;
    const BITS: u32 = 16;
}

impl Limits for u32 {
    type Unsigned = u32;
    type Signed = i32;
    type Bytes = [u8; 4];
    const MIN: u32 = 0;
    const MAX: u32 = 0xffff_ffff;
    const BITS: u32 = 32;
}

impl Limits for u64 {
    type Unsigned = u64;
    type Signed = i64;
    type Bytes = [u8; 8];
    const MIN: u64 = 0;
    const MAX: u64 = 0xffff_ffff_ffff_ffff;
    const BITS: u32 = 64;
}

impl Limits for u128 {
    type Unsigned = u128;
    type Signed = i128;
    type Bytes = [u8; 16];
    const MIN: u128 = 0;
    const MAX: u128 = 0xffff_ffff_ffff_ffff_ffff_ffff_ffff_ffff;
    const BITS: u32 = 128;
}

impl Limits for usize {
    type Unsigned = usize;
    type Signed = isize;
    type Bytes = [u8; 8];
    const MIN: usize = 0;
    const MAX: usize = 0xffff_ffff_ffff_ffff;
    const BITS: u32 = 64;
}
