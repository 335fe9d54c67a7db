//! The one table of opcodes (ECMA-335 III).

use super::instruction::FromOperand;
use super::operation::*;
use super::{Instruction, OperandKind};

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next instruction.
    Next,
    /// To the next instruction, which this one changes.
    Prefix,
    /// To the operand's target.
    Jump,
    /// To one of the operand's targets, or to the next instruction.
    Fork,
    /// Out of the method or the handler.
    Exit,
}

macro_rules! opcodes {
    ($(
        $name:ident = $code:literal $mnemonic:literal $operand:ident $(($value:ident))?
        [$pops:tt $pushes:tt] $flow:ident => $operation:expr;
    )*) => {
        /// An opcode, exactly as encoded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Opcode {
            $(#[doc = concat!("`", $mnemonic, "`")] $name,)*
        }

        const ROWS: &[Row] = &[$(Row {
            code: $code,
            mnemonic: $mnemonic,
            operand: OperandKind::$operand,
            pops: opcodes!(@count $pops),
            pushes: opcodes!(@count $pushes),
            flow: Flow::$flow,
        }),*];

        impl Opcode {
            /// Every opcode, in the order of their codes.
            pub const ALL: &[Opcode] = &[$(Opcode::$name),*];
        }

        impl Instruction {
            /// What the instruction does.
            #[inline(always)] // So that a `match` on the result becomes one on the opcode.
            pub fn operation(&self) -> Operation {
                use super::operation::Prefix::*;
                use crate::Primitive::*;
                use {Accessed::*, BinaryOperator::*, CheckedOperator as By, Comparison::*};
                use {Operation::*, ShiftOperator::*, Signedness::*, Variable::*};

                match self.opcode {
                    $(Opcode::$name => {
                        $(let $value = FromOperand::from_operand(self);)?
                        $operation
                    })*
                }
            }
        }
    };
    (@count _) => { None };
    (@count $count:literal) => { Some($count) };
}

struct Row {
    code: u16,
    mnemonic: &'static str,
    operand: OperandKind,
    pops: Option<u8>,
    pushes: Option<u8>,
    flow: Flow,
}

impl Opcode {
    /// The first byte of every two-byte opcode.
    pub(super) const ESCAPE: u8 = 0xFE;

    /// The name in IL text.
    pub const fn mnemonic(self) -> &'static str {
        ROWS[self as usize].mnemonic
    }

    /// The code; a two-byte one has `0xFE` in the high byte.
    pub const fn code(self) -> u16 {
        ROWS[self as usize].code
    }

    /// How many bytes the opcode takes, without its operand.
    pub const fn size(self) -> usize {
        if self.code() > 0xFF { 2 } else { 1 }
    }

    /// What follows the opcode.
    pub const fn operand_kind(self) -> OperandKind {
        ROWS[self as usize].operand
    }

    /// How many values it takes from the stack, unless a signature says.
    pub const fn pops(self) -> Option<u8> {
        ROWS[self as usize].pops
    }

    /// How many values it leaves on the stack, unless a signature says.
    pub const fn pushes(self) -> Option<u8> {
        ROWS[self as usize].pushes
    }

    /// Where control goes next.
    pub const fn flow(self) -> Flow {
        ROWS[self as usize].flow
    }

    /// Appends the opcode's bytes.
    pub fn encode(self, out: &mut Vec<u8>) {
        if self.size() == 2 {
            out.push(Self::ESCAPE);
        }
        out.push(self.code() as u8);
    }
}

// Name = code, mnemonic, operand, [pops pushes] (`_` where a signature says), flow => operation.
opcodes! {
    Nop           = 0x00   "nop"            None          [0 0] Next   => Nop;
    Break         = 0x01   "break"          None          [0 0] Next   => Break;
    Ldarg0        = 0x02   "ldarg.0"        None          [0 1] Next   => Load(Argument(0));
    Ldarg1        = 0x03   "ldarg.1"        None          [0 1] Next   => Load(Argument(1));
    Ldarg2        = 0x04   "ldarg.2"        None          [0 1] Next   => Load(Argument(2));
    Ldarg3        = 0x05   "ldarg.3"        None          [0 1] Next   => Load(Argument(3));
    Ldloc0        = 0x06   "ldloc.0"        None          [0 1] Next   => Load(Local(0));
    Ldloc1        = 0x07   "ldloc.1"        None          [0 1] Next   => Load(Local(1));
    Ldloc2        = 0x08   "ldloc.2"        None          [0 1] Next   => Load(Local(2));
    Ldloc3        = 0x09   "ldloc.3"        None          [0 1] Next   => Load(Local(3));
    Stloc0        = 0x0A   "stloc.0"        None          [1 0] Next   => Store(Local(0));
    Stloc1        = 0x0B   "stloc.1"        None          [1 0] Next   => Store(Local(1));
    Stloc2        = 0x0C   "stloc.2"        None          [1 0] Next   => Store(Local(2));
    Stloc3        = 0x0D   "stloc.3"        None          [1 0] Next   => Store(Local(3));
    LdargS        = 0x0E   "ldarg.s"        Argument8(x)  [0 1] Next   => Load(Argument(x));
    LdargaS       = 0x0F   "ldarga.s"       Argument8(x)  [0 1] Next   => LoadAddress(Argument(x));
    StargS        = 0x10   "starg.s"        Argument8(x)  [1 0] Next   => Store(Argument(x));
    LdlocS        = 0x11   "ldloc.s"        Local8(x)     [0 1] Next   => Load(Local(x));
    LdlocaS       = 0x12   "ldloca.s"       Local8(x)     [0 1] Next   => LoadAddress(Local(x));
    StlocS        = 0x13   "stloc.s"        Local8(x)     [1 0] Next   => Store(Local(x));
    Ldnull        = 0x14   "ldnull"         None          [0 1] Next   => LoadNull;
    LdcI4M1       = 0x15   "ldc.i4.m1"      None          [0 1] Next   => LoadInt32(-1);
    LdcI4_0       = 0x16   "ldc.i4.0"       None          [0 1] Next   => LoadInt32(0);
    LdcI4_1       = 0x17   "ldc.i4.1"       None          [0 1] Next   => LoadInt32(1);
    LdcI4_2       = 0x18   "ldc.i4.2"       None          [0 1] Next   => LoadInt32(2);
    LdcI4_3       = 0x19   "ldc.i4.3"       None          [0 1] Next   => LoadInt32(3);
    LdcI4_4       = 0x1A   "ldc.i4.4"       None          [0 1] Next   => LoadInt32(4);
    LdcI4_5       = 0x1B   "ldc.i4.5"       None          [0 1] Next   => LoadInt32(5);
    LdcI4_6       = 0x1C   "ldc.i4.6"       None          [0 1] Next   => LoadInt32(6);
    LdcI4_7       = 0x1D   "ldc.i4.7"       None          [0 1] Next   => LoadInt32(7);
    LdcI4_8       = 0x1E   "ldc.i4.8"       None          [0 1] Next   => LoadInt32(8);
    LdcI4S        = 0x1F   "ldc.i4.s"       Int8(x)       [0 1] Next   => LoadInt32(x);
    LdcI4         = 0x20   "ldc.i4"         Int32(x)      [0 1] Next   => LoadInt32(x);
    LdcI8         = 0x21   "ldc.i8"         Int64(x)      [0 1] Next   => LoadInt64(x);
    LdcR4         = 0x22   "ldc.r4"         Float32(x)    [0 1] Next   => LoadFloat32(x);
    LdcR8         = 0x23   "ldc.r8"         Float64(x)    [0 1] Next   => LoadFloat64(x);
    Dup           = 0x25   "dup"            None          [1 2] Next   => Duplicate;
    Pop           = 0x26   "pop"            None          [1 0] Next   => Pop;
    Jmp           = 0x27   "jmp"            Method(x)     [0 0] Exit   => Jump(x);
    Call          = 0x28   "call"           Method(x)     [_ _] Next   => Call(x);
    Calli         = 0x29   "calli"          Signature(x)  [_ _] Next   => CallIndirect(x);
    Ret           = 0x2A   "ret"            None          [_ 0] Exit   => Return;
    BrS           = 0x2B   "br.s"           Target8(x)    [0 0] Jump   => Branch(x);
    BrfalseS      = 0x2C   "brfalse.s"      Target8(x)    [1 0] Fork   => BranchIfFalse(x);
    BrtrueS       = 0x2D   "brtrue.s"       Target8(x)    [1 0] Fork   => BranchIfTrue(x);
    BeqS          = 0x2E   "beq.s"          Target8(x)    [2 0] Fork   => BranchIf(Equal, Signed, x);
    BgeS          = 0x2F   "bge.s"          Target8(x)    [2 0] Fork   => BranchIf(GreaterOrEqual, Signed, x);
    BgtS          = 0x30   "bgt.s"          Target8(x)    [2 0] Fork   => BranchIf(Greater, Signed, x);
    BleS          = 0x31   "ble.s"          Target8(x)    [2 0] Fork   => BranchIf(LessOrEqual, Signed, x);
    BltS          = 0x32   "blt.s"          Target8(x)    [2 0] Fork   => BranchIf(Less, Signed, x);
    BneUnS        = 0x33   "bne.un.s"       Target8(x)    [2 0] Fork   => BranchIf(NotEqual, Unsigned, x);
    BgeUnS        = 0x34   "bge.un.s"       Target8(x)    [2 0] Fork   => BranchIf(GreaterOrEqual, Unsigned, x);
    BgtUnS        = 0x35   "bgt.un.s"       Target8(x)    [2 0] Fork   => BranchIf(Greater, Unsigned, x);
    BleUnS        = 0x36   "ble.un.s"       Target8(x)    [2 0] Fork   => BranchIf(LessOrEqual, Unsigned, x);
    BltUnS        = 0x37   "blt.un.s"       Target8(x)    [2 0] Fork   => BranchIf(Less, Unsigned, x);
    Br            = 0x38   "br"             Target32(x)   [0 0] Jump   => Branch(x);
    Brfalse       = 0x39   "brfalse"        Target32(x)   [1 0] Fork   => BranchIfFalse(x);
    Brtrue        = 0x3A   "brtrue"         Target32(x)   [1 0] Fork   => BranchIfTrue(x);
    Beq           = 0x3B   "beq"            Target32(x)   [2 0] Fork   => BranchIf(Equal, Signed, x);
    Bge           = 0x3C   "bge"            Target32(x)   [2 0] Fork   => BranchIf(GreaterOrEqual, Signed, x);
    Bgt           = 0x3D   "bgt"            Target32(x)   [2 0] Fork   => BranchIf(Greater, Signed, x);
    Ble           = 0x3E   "ble"            Target32(x)   [2 0] Fork   => BranchIf(LessOrEqual, Signed, x);
    Blt           = 0x3F   "blt"            Target32(x)   [2 0] Fork   => BranchIf(Less, Signed, x);
    BneUn         = 0x40   "bne.un"         Target32(x)   [2 0] Fork   => BranchIf(NotEqual, Unsigned, x);
    BgeUn         = 0x41   "bge.un"         Target32(x)   [2 0] Fork   => BranchIf(GreaterOrEqual, Unsigned, x);
    BgtUn         = 0x42   "bgt.un"         Target32(x)   [2 0] Fork   => BranchIf(Greater, Unsigned, x);
    BleUn         = 0x43   "ble.un"         Target32(x)   [2 0] Fork   => BranchIf(LessOrEqual, Unsigned, x);
    BltUn         = 0x44   "blt.un"         Target32(x)   [2 0] Fork   => BranchIf(Less, Unsigned, x);
    Switch        = 0x45   "switch"         Switch(x)     [1 0] Fork   => Switch(x);
    LdindI1       = 0x46   "ldind.i1"       None          [1 1] Next   => LoadIndirect(Number(Int8));
    LdindU1       = 0x47   "ldind.u1"       None          [1 1] Next   => LoadIndirect(Number(UInt8));
    LdindI2       = 0x48   "ldind.i2"       None          [1 1] Next   => LoadIndirect(Number(Int16));
    LdindU2       = 0x49   "ldind.u2"       None          [1 1] Next   => LoadIndirect(Number(UInt16));
    LdindI4       = 0x4A   "ldind.i4"       None          [1 1] Next   => LoadIndirect(Number(Int32));
    LdindU4       = 0x4B   "ldind.u4"       None          [1 1] Next   => LoadIndirect(Number(UInt32));
    LdindI8       = 0x4C   "ldind.i8"       None          [1 1] Next   => LoadIndirect(Number(Int64));
    LdindI        = 0x4D   "ldind.i"        None          [1 1] Next   => LoadIndirect(Number(NativeInt));
    LdindR4       = 0x4E   "ldind.r4"       None          [1 1] Next   => LoadIndirect(Number(Float32));
    LdindR8       = 0x4F   "ldind.r8"       None          [1 1] Next   => LoadIndirect(Number(Float64));
    LdindRef      = 0x50   "ldind.ref"      None          [1 1] Next   => LoadIndirect(Reference);
    StindRef      = 0x51   "stind.ref"      None          [2 0] Next   => StoreIndirect(Reference);
    StindI1       = 0x52   "stind.i1"       None          [2 0] Next   => StoreIndirect(Number(Int8));
    StindI2       = 0x53   "stind.i2"       None          [2 0] Next   => StoreIndirect(Number(Int16));
    StindI4       = 0x54   "stind.i4"       None          [2 0] Next   => StoreIndirect(Number(Int32));
    StindI8       = 0x55   "stind.i8"       None          [2 0] Next   => StoreIndirect(Number(Int64));
    StindR4       = 0x56   "stind.r4"       None          [2 0] Next   => StoreIndirect(Number(Float32));
    StindR8       = 0x57   "stind.r8"       None          [2 0] Next   => StoreIndirect(Number(Float64));
    Add           = 0x58   "add"            None          [2 1] Next   => Binary(Add);
    Sub           = 0x59   "sub"            None          [2 1] Next   => Binary(Subtract);
    Mul           = 0x5A   "mul"            None          [2 1] Next   => Binary(Multiply);
    Div           = 0x5B   "div"            None          [2 1] Next   => Binary(Divide(Signed));
    DivUn         = 0x5C   "div.un"         None          [2 1] Next   => Binary(Divide(Unsigned));
    Rem           = 0x5D   "rem"            None          [2 1] Next   => Binary(Remainder(Signed));
    RemUn         = 0x5E   "rem.un"         None          [2 1] Next   => Binary(Remainder(Unsigned));
    And           = 0x5F   "and"            None          [2 1] Next   => Binary(And);
    Or            = 0x60   "or"             None          [2 1] Next   => Binary(Or);
    Xor           = 0x61   "xor"            None          [2 1] Next   => Binary(Xor);
    Shl           = 0x62   "shl"            None          [2 1] Next   => Shift(Left);
    Shr           = 0x63   "shr"            None          [2 1] Next   => Shift(Right(Signed));
    ShrUn         = 0x64   "shr.un"         None          [2 1] Next   => Shift(Right(Unsigned));
    Neg           = 0x65   "neg"            None          [1 1] Next   => Negate;
    Not           = 0x66   "not"            None          [1 1] Next   => Not;
    ConvI1        = 0x67   "conv.i1"        None          [1 1] Next   => Convert(Int8);
    ConvI2        = 0x68   "conv.i2"        None          [1 1] Next   => Convert(Int16);
    ConvI4        = 0x69   "conv.i4"        None          [1 1] Next   => Convert(Int32);
    ConvI8        = 0x6A   "conv.i8"        None          [1 1] Next   => Convert(Int64);
    ConvR4        = 0x6B   "conv.r4"        None          [1 1] Next   => Convert(Float32);
    ConvR8        = 0x6C   "conv.r8"        None          [1 1] Next   => Convert(Float64);
    ConvU4        = 0x6D   "conv.u4"        None          [1 1] Next   => Convert(UInt32);
    ConvU8        = 0x6E   "conv.u8"        None          [1 1] Next   => Convert(UInt64);
    Callvirt      = 0x6F   "callvirt"       Method(x)     [_ _] Next   => CallVirtual(x);
    Cpobj         = 0x70   "cpobj"          Type(x)       [2 0] Next   => CopyObject(x);
    Ldobj         = 0x71   "ldobj"          Type(x)       [1 1] Next   => LoadIndirect(Named(x));
    Ldstr         = 0x72   "ldstr"          String(x)     [0 1] Next   => LoadString(x);
    Newobj        = 0x73   "newobj"         Method(x)     [_ 1] Next   => NewObject(x);
    Castclass     = 0x74   "castclass"      Type(x)       [1 1] Next   => Cast(x);
    Isinst        = 0x75   "isinst"         Type(x)       [1 1] Next   => IsInstance(x);
    ConvRUn       = 0x76   "conv.r.un"      None          [1 1] Next   => ConvertUnsignedToFloat;
    Unbox         = 0x79   "unbox"          Type(x)       [1 1] Next   => Unbox(x);
    Throw         = 0x7A   "throw"          None          [1 0] Exit   => Throw;
    Ldfld         = 0x7B   "ldfld"          Field(x)      [1 1] Next   => LoadField(x);
    Ldflda        = 0x7C   "ldflda"         Field(x)      [1 1] Next   => LoadFieldAddress(x);
    Stfld         = 0x7D   "stfld"          Field(x)      [2 0] Next   => StoreField(x);
    Ldsfld        = 0x7E   "ldsfld"         Field(x)      [0 1] Next   => LoadStatic(x);
    Ldsflda       = 0x7F   "ldsflda"        Field(x)      [0 1] Next   => LoadStaticAddress(x);
    Stsfld        = 0x80   "stsfld"         Field(x)      [1 0] Next   => StoreStatic(x);
    Stobj         = 0x81   "stobj"          Type(x)       [2 0] Next   => StoreIndirect(Named(x));
    ConvOvfI1Un   = 0x82   "conv.ovf.i1.un" None          [1 1] Next   => ConvertChecked(Int8, Unsigned);
    ConvOvfI2Un   = 0x83   "conv.ovf.i2.un" None          [1 1] Next   => ConvertChecked(Int16, Unsigned);
    ConvOvfI4Un   = 0x84   "conv.ovf.i4.un" None          [1 1] Next   => ConvertChecked(Int32, Unsigned);
    ConvOvfI8Un   = 0x85   "conv.ovf.i8.un" None          [1 1] Next   => ConvertChecked(Int64, Unsigned);
    ConvOvfU1Un   = 0x86   "conv.ovf.u1.un" None          [1 1] Next   => ConvertChecked(UInt8, Unsigned);
    ConvOvfU2Un   = 0x87   "conv.ovf.u2.un" None          [1 1] Next   => ConvertChecked(UInt16, Unsigned);
    ConvOvfU4Un   = 0x88   "conv.ovf.u4.un" None          [1 1] Next   => ConvertChecked(UInt32, Unsigned);
    ConvOvfU8Un   = 0x89   "conv.ovf.u8.un" None          [1 1] Next   => ConvertChecked(UInt64, Unsigned);
    ConvOvfIUn    = 0x8A   "conv.ovf.i.un"  None          [1 1] Next   => ConvertChecked(NativeInt, Unsigned);
    ConvOvfUUn    = 0x8B   "conv.ovf.u.un"  None          [1 1] Next   => ConvertChecked(NativeUInt, Unsigned);
    Box           = 0x8C   "box"            Type(x)       [1 1] Next   => Box(x);
    Newarr        = 0x8D   "newarr"         Type(x)       [1 1] Next   => NewArray(x);
    Ldlen         = 0x8E   "ldlen"          None          [1 1] Next   => LoadLength;
    Ldelema       = 0x8F   "ldelema"        Type(x)       [2 1] Next   => LoadElementAddress(x);
    LdelemI1      = 0x90   "ldelem.i1"      None          [2 1] Next   => LoadElement(Number(Int8));
    LdelemU1      = 0x91   "ldelem.u1"      None          [2 1] Next   => LoadElement(Number(UInt8));
    LdelemI2      = 0x92   "ldelem.i2"      None          [2 1] Next   => LoadElement(Number(Int16));
    LdelemU2      = 0x93   "ldelem.u2"      None          [2 1] Next   => LoadElement(Number(UInt16));
    LdelemI4      = 0x94   "ldelem.i4"      None          [2 1] Next   => LoadElement(Number(Int32));
    LdelemU4      = 0x95   "ldelem.u4"      None          [2 1] Next   => LoadElement(Number(UInt32));
    LdelemI8      = 0x96   "ldelem.i8"      None          [2 1] Next   => LoadElement(Number(Int64));
    LdelemI       = 0x97   "ldelem.i"       None          [2 1] Next   => LoadElement(Number(NativeInt));
    LdelemR4      = 0x98   "ldelem.r4"      None          [2 1] Next   => LoadElement(Number(Float32));
    LdelemR8      = 0x99   "ldelem.r8"      None          [2 1] Next   => LoadElement(Number(Float64));
    LdelemRef     = 0x9A   "ldelem.ref"     None          [2 1] Next   => LoadElement(Reference);
    StelemI       = 0x9B   "stelem.i"       None          [3 0] Next   => StoreElement(Number(NativeInt));
    StelemI1      = 0x9C   "stelem.i1"      None          [3 0] Next   => StoreElement(Number(Int8));
    StelemI2      = 0x9D   "stelem.i2"      None          [3 0] Next   => StoreElement(Number(Int16));
    StelemI4      = 0x9E   "stelem.i4"      None          [3 0] Next   => StoreElement(Number(Int32));
    StelemI8      = 0x9F   "stelem.i8"      None          [3 0] Next   => StoreElement(Number(Int64));
    StelemR4      = 0xA0   "stelem.r4"      None          [3 0] Next   => StoreElement(Number(Float32));
    StelemR8      = 0xA1   "stelem.r8"      None          [3 0] Next   => StoreElement(Number(Float64));
    StelemRef     = 0xA2   "stelem.ref"     None          [3 0] Next   => StoreElement(Reference);
    Ldelem        = 0xA3   "ldelem"         Type(x)       [2 1] Next   => LoadElement(Named(x));
    Stelem        = 0xA4   "stelem"         Type(x)       [3 0] Next   => StoreElement(Named(x));
    UnboxAny      = 0xA5   "unbox.any"      Type(x)       [1 1] Next   => UnboxAny(x);
    ConvOvfI1     = 0xB3   "conv.ovf.i1"    None          [1 1] Next   => ConvertChecked(Int8, Signed);
    ConvOvfU1     = 0xB4   "conv.ovf.u1"    None          [1 1] Next   => ConvertChecked(UInt8, Signed);
    ConvOvfI2     = 0xB5   "conv.ovf.i2"    None          [1 1] Next   => ConvertChecked(Int16, Signed);
    ConvOvfU2     = 0xB6   "conv.ovf.u2"    None          [1 1] Next   => ConvertChecked(UInt16, Signed);
    ConvOvfI4     = 0xB7   "conv.ovf.i4"    None          [1 1] Next   => ConvertChecked(Int32, Signed);
    ConvOvfU4     = 0xB8   "conv.ovf.u4"    None          [1 1] Next   => ConvertChecked(UInt32, Signed);
    ConvOvfI8     = 0xB9   "conv.ovf.i8"    None          [1 1] Next   => ConvertChecked(Int64, Signed);
    ConvOvfU8     = 0xBA   "conv.ovf.u8"    None          [1 1] Next   => ConvertChecked(UInt64, Signed);
    Refanyval     = 0xC2   "refanyval"      Type(x)       [1 1] Next   => TypedRefAddress(x);
    Ckfinite      = 0xC3   "ckfinite"       None          [1 1] Next   => CheckFinite;
    Mkrefany      = 0xC6   "mkrefany"       Type(x)       [1 1] Next   => MakeTypedRef(x);
    Ldtoken       = 0xD0   "ldtoken"        Token(x)      [0 1] Next   => LoadToken(x);
    ConvU2        = 0xD1   "conv.u2"        None          [1 1] Next   => Convert(UInt16);
    ConvU1        = 0xD2   "conv.u1"        None          [1 1] Next   => Convert(UInt8);
    ConvI         = 0xD3   "conv.i"         None          [1 1] Next   => Convert(NativeInt);
    ConvOvfI      = 0xD4   "conv.ovf.i"     None          [1 1] Next   => ConvertChecked(NativeInt, Signed);
    ConvOvfU      = 0xD5   "conv.ovf.u"     None          [1 1] Next   => ConvertChecked(NativeUInt, Signed);
    AddOvf        = 0xD6   "add.ovf"        None          [2 1] Next   => Checked(By::Add, Signed);
    AddOvfUn      = 0xD7   "add.ovf.un"     None          [2 1] Next   => Checked(By::Add, Unsigned);
    MulOvf        = 0xD8   "mul.ovf"        None          [2 1] Next   => Checked(By::Multiply, Signed);
    MulOvfUn      = 0xD9   "mul.ovf.un"     None          [2 1] Next   => Checked(By::Multiply, Unsigned);
    SubOvf        = 0xDA   "sub.ovf"        None          [2 1] Next   => Checked(By::Subtract, Signed);
    SubOvfUn      = 0xDB   "sub.ovf.un"     None          [2 1] Next   => Checked(By::Subtract, Unsigned);
    Endfinally    = 0xDC   "endfinally"     None          [0 0] Exit   => EndFinally;
    Leave         = 0xDD   "leave"          Target32(x)   [0 0] Jump   => Leave(x);
    LeaveS        = 0xDE   "leave.s"        Target8(x)    [0 0] Jump   => Leave(x);
    StindI        = 0xDF   "stind.i"        None          [2 0] Next   => StoreIndirect(Number(NativeInt));
    ConvU         = 0xE0   "conv.u"         None          [1 1] Next   => Convert(NativeUInt);
    Arglist       = 0xFE00 "arglist"        None          [0 1] Next   => ArgumentList;
    Ceq           = 0xFE01 "ceq"            None          [2 1] Next   => Compare(Equal, Signed);
    Cgt           = 0xFE02 "cgt"            None          [2 1] Next   => Compare(Greater, Signed);
    CgtUn         = 0xFE03 "cgt.un"         None          [2 1] Next   => Compare(Greater, Unsigned);
    Clt           = 0xFE04 "clt"            None          [2 1] Next   => Compare(Less, Signed);
    CltUn         = 0xFE05 "clt.un"         None          [2 1] Next   => Compare(Less, Unsigned);
    Ldftn         = 0xFE06 "ldftn"          Method(x)     [0 1] Next   => LoadFunction(x);
    Ldvirtftn     = 0xFE07 "ldvirtftn"      Method(x)     [1 1] Next   => LoadVirtualFunction(x);
    Ldarg         = 0xFE09 "ldarg"          Argument16(x) [0 1] Next   => Load(Argument(x));
    Ldarga        = 0xFE0A "ldarga"         Argument16(x) [0 1] Next   => LoadAddress(Argument(x));
    Starg         = 0xFE0B "starg"          Argument16(x) [1 0] Next   => Store(Argument(x));
    Ldloc         = 0xFE0C "ldloc"          Local16(x)    [0 1] Next   => Load(Local(x));
    Ldloca        = 0xFE0D "ldloca"         Local16(x)    [0 1] Next   => LoadAddress(Local(x));
    Stloc         = 0xFE0E "stloc"          Local16(x)    [1 0] Next   => Store(Local(x));
    Localloc      = 0xFE0F "localloc"       None          [1 1] Next   => AllocateLocal;
    Endfilter     = 0xFE11 "endfilter"      None          [1 0] Exit   => EndFilter;
    Unaligned     = 0xFE12 "unaligned."     UInt8(x)      [0 0] Prefix => Prefix(Unaligned(x));
    Volatile      = 0xFE13 "volatile."      None          [0 0] Prefix => Prefix(Volatile);
    Tail          = 0xFE14 "tail."          None          [0 0] Prefix => Prefix(Tail);
    Initobj       = 0xFE15 "initobj"        Type(x)       [1 0] Next   => InitObject(x);
    Constrained   = 0xFE16 "constrained."   Type(x)       [0 0] Prefix => Prefix(Constrained(x));
    Cpblk         = 0xFE17 "cpblk"          None          [3 0] Next   => CopyBlock;
    Initblk       = 0xFE18 "initblk"        None          [3 0] Next   => InitBlock;
    No            = 0xFE19 "no."            UInt8(x)      [0 0] Prefix => Prefix(NoCheck(x));
    Rethrow       = 0xFE1A "rethrow"        None          [0 0] Exit   => Rethrow;
    Sizeof        = 0xFE1C "sizeof"         Type(x)       [0 1] Next   => SizeOf(x);
    Refanytype    = 0xFE1D "refanytype"     None          [1 1] Next   => TypedRefType;
    Readonly      = 0xFE1E "readonly."      None          [0 0] Prefix => Prefix(ReadOnly);
}
