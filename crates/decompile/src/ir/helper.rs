//! The methods of the class library that stand for what C# has no syntax for.

/// Each is one of `Unsafe`, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Helper {
    AddByteOffset,
    AreSame,
    As,
    AsPointer,
    AsRef,
    BitCast,
    ByteOffset,
    CopyBlockUnaligned,
    InitBlockUnaligned,
    IsNullRef,
    NullRef,
    ReadUnaligned,
    SkipInit,
    SubtractByteOffset,
    Unbox,
    WriteUnaligned,
    /// Of `Volatile`.
    Read,
    /// Of `Volatile`.
    Write,
    /// Of `Interlocked`.
    MemoryBarrier,
    /// Of `RuntimeHelpers`.
    TryEnsureSufficientExecutionStack,
}
