//! What instructions do, with short forms and families folded together.

use super::Switch;
use crate::{Primitive, Token};

/// What an instruction does. Branch targets are offsets from the start of the code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    /// `nop`
    Nop,
    /// `break`
    Break,
    /// A prefix, which changes the next instruction.
    Prefix(Prefix),

    /// `ldarg`, `ldloc`
    Load(Variable),
    /// `ldarga`, `ldloca`
    LoadAddress(Variable),
    /// `starg`, `stloc`
    Store(Variable),
    /// `ldnull`
    LoadNull,
    /// `ldc.i4`
    LoadInt32(i32),
    /// `ldc.i8`
    LoadInt64(i64),
    /// `ldc.r4`
    LoadFloat32(f32),
    /// `ldc.r8`
    LoadFloat64(f64),
    /// `ldstr`
    LoadString(Token),
    /// `ldtoken`
    LoadToken(Token),
    /// `dup`
    Duplicate,
    /// `pop`
    Pop,

    /// `add`, `sub`, `mul`, `div`, `rem`, `and`, `or`, `xor` and their unsigned forms.
    Binary(BinaryOperator),
    /// `add.ovf`, `sub.ovf`, `mul.ovf` and their unsigned forms.
    Checked(CheckedOperator, Signedness),
    /// `shl`, `shr`, `shr.un`
    Shift(ShiftOperator),
    /// `neg`
    Negate,
    /// `not`
    Not,
    /// `ceq`, `cgt`, `clt` and their unsigned forms.
    Compare(Comparison, Signedness),
    /// `conv.*`
    Convert(Primitive),
    /// `conv.ovf.*`, with the signedness of the source.
    ConvertChecked(Primitive, Signedness),
    /// `conv.r.un`
    ConvertUnsignedToFloat,
    /// `ckfinite`
    CheckFinite,

    /// `br`
    Branch(u32),
    /// `brtrue`
    BranchIfTrue(u32),
    /// `brfalse`
    BranchIfFalse(u32),
    /// `beq`, `blt` and the rest.
    BranchIf(Comparison, Signedness, u32),
    /// `switch`
    Switch(Switch),
    /// `ret`
    Return,
    /// `throw`
    Throw,
    /// `rethrow`
    Rethrow,
    /// `leave`
    Leave(u32),
    /// `endfinally`
    EndFinally,
    /// `endfilter`
    EndFilter,

    /// `call`
    Call(Token),
    /// `callvirt`
    CallVirtual(Token),
    /// `calli`
    CallIndirect(Token),
    /// `jmp`
    Jump(Token),
    /// `newobj`
    NewObject(Token),
    /// `ldftn`
    LoadFunction(Token),
    /// `ldvirtftn`
    LoadVirtualFunction(Token),
    /// `arglist`
    ArgumentList,

    /// `ldind.*`, `ldobj`
    LoadIndirect(Accessed),
    /// `stind.*`, `stobj`
    StoreIndirect(Accessed),
    /// `cpobj`
    CopyObject(Token),
    /// `initobj`
    InitObject(Token),
    /// `cpblk`
    CopyBlock,
    /// `initblk`
    InitBlock,
    /// `localloc`
    AllocateLocal,
    /// `sizeof`
    SizeOf(Token),

    /// `ldfld`
    LoadField(Token),
    /// `ldflda`
    LoadFieldAddress(Token),
    /// `stfld`
    StoreField(Token),
    /// `ldsfld`
    LoadStatic(Token),
    /// `ldsflda`
    LoadStaticAddress(Token),
    /// `stsfld`
    StoreStatic(Token),

    /// `newarr`
    NewArray(Token),
    /// `ldlen`
    LoadLength,
    /// `ldelem`, `ldelem.*`
    LoadElement(Accessed),
    /// `ldelema`
    LoadElementAddress(Token),
    /// `stelem`, `stelem.*`
    StoreElement(Accessed),

    /// `box`
    Box(Token),
    /// `unbox`
    Unbox(Token),
    /// `unbox.any`
    UnboxAny(Token),
    /// `castclass`
    Cast(Token),
    /// `isinst`
    IsInstance(Token),
    /// `mkrefany`
    MakeTypedRef(Token),
    /// `refanyval`
    TypedRefAddress(Token),
    /// `refanytype`
    TypedRefType,
}

/// An instruction that changes the one after it (III.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    /// `constrained.`
    Constrained(Token),
    /// `no.`, with the checks that may be skipped.
    NoCheck(u8),
    /// `readonly.`
    ReadOnly,
    /// `tail.`
    Tail,
    /// `unaligned.`, with the alignment that holds.
    Unaligned(u8),
    /// `volatile.`
    Volatile,
}

/// An argument or a local, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// An argument; `this` is number 0.
    Argument(u16),
    /// A local.
    Local(u16),
}

/// The type that a load or store moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accessed {
    /// A number, named by the opcode.
    Number(Primitive),
    /// Any object reference: the `.ref` forms.
    Reference,
    /// The type that the operand names.
    Named(Token),
}

/// An operator on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    /// `add`
    Add,
    /// `sub`
    Subtract,
    /// `mul`
    Multiply,
    /// `div`, `div.un`
    Divide(Signedness),
    /// `rem`, `rem.un`
    Remainder(Signedness),
    /// `and`
    And,
    /// `or`
    Or,
    /// `xor`
    Xor,
}

/// An operator that throws on overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CheckedOperator {
    /// `add.ovf`
    Add,
    /// `sub.ovf`
    Subtract,
    /// `mul.ovf`
    Multiply,
}

/// A shift of an integer's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShiftOperator {
    /// `shl`
    Left,
    /// `shr`, `shr.un`
    Right(Signedness),
}

/// A relation between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
}

/// Whether an opcode has the suffix `.un`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// Integers are signed; a comparison with NaN fails.
    Signed,
    /// Integers are unsigned; a comparison with NaN holds.
    Unsigned,
}
