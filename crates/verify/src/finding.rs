//! What can be wrong with a method, and how much it matters.

use ilkit_metadata::Token;
use ilkit_types::Member;

use crate::{RegionKind, StackType};

/// How bad a finding is, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    /// Valid, but not provably type-safe.
    Unverifiable,
    /// It depends on a missing reference, or on the generic arguments.
    Unknown,
    /// Against the standard, but .NET runs it.
    Tolerated,
    /// .NET refuses to compile it, or compiles it unchecked into code that is unsafe to run.
    Refused,
}

/// A declaration within a method or type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The index of an exception clause, and one of its regions.
    Clause(usize, RegionKind),
    /// A method's locals.
    Locals,
    /// A field, a method or an `.override`.
    Row(Token),
}

/// Something wrong with a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How bad it is.
    pub verdict: Verdict,
    /// What kind of thing it is.
    pub code: Code,
    /// The offset of the instruction, unless it is about the whole method.
    pub offset: Option<u32>,
    /// The declaration at fault, if it is a part of the subject.
    pub site: Option<Site>,
    /// What was needed and what was found, in words.
    pub message: String,
    /// The stack before the instruction, top last, if that is what is wrong.
    pub stack: Option<Vec<StackType>>,
    /// Other instructions involved, by offset, and what they have to do with it.
    pub related: Vec<(u32, String)>,
    /// The type or member that could not be found, if that is what is wrong.
    pub missing: Option<Member>,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, code: Code, offset: Option<u32>, message: String) -> Self {
        Self {
            verdict,
            code,
            offset,
            site: None,
            message,
            stack: None,
            related: Vec::new(),
            missing: None,
        }
    }

    pub(crate) fn in_row(self, row: impl Into<Token>) -> Self {
        Self { site: Some(Site::Row(row.into())), ..self }
    }

    pub(crate) fn refusal(code: Code, offset: u32, message: impl Into<String>) -> Self {
        Self::new(Verdict::Refused, code, Some(offset), message.into())
    }
}

macro_rules! codes {
    ($($name:ident $meaning:literal)*) => {
        /// The kinds of finding, under the names that ILVerify gives them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $(#[doc = $meaning] $name,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$name),*];

            /// The name, as messages show it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$name => stringify!($name),)*
                }
            }
        }
    };
}

codes! {
    CodeSizeZero "The body has no instructions."
    UnknownOpcode "Bytes that are no opcode."
    MethodEnd "The code ends inside an instruction, or the body cannot be read."
    MethodFallthrough "Control runs off the end of the code."
    BadBranch "A branch out of the code."
    BadJumpTarget "A branch into an instruction, or past its prefix."
    Volatile "`volatile.` before an instruction that does not take it."
    Unaligned "`unaligned.` before an instruction that does not take it."
    UnalignedAlignment "An alignment other than 1, 2 or 4."
    ReadOnly "`readonly.` before an instruction that does not take it."
    Constrained "`constrained.` before an instruction that does not take it."
    TailCall "`tail.` before something other than a call."
    TailRet "A tail call that `ret` does not follow."
    TailStackEmpty "Values left under the arguments of a tail call."
    TailByRef "An address passed to a tail call."
    TailRetType "A tail call or `jmp` to a method of another signature."

    EHClauseOutOfRange "An exception region outside the code."
    EHClauseEmpty "An exception region with no instructions."
    EHClauseBoundary "An exception region that starts or ends inside an instruction."
    EHClauseOverlap "Exception regions that overlap, or are shared."
    EHClauseNesting "A `try` and its handler at different depths, or a `try` in a filter."
    EHClauseOrder "An inner clause listed after an outer one."
    EHClauseFilterEnd "A filter that does not end in its only `endfilter`."
    FallthroughException "Control runs off the end of an exception region."
    FallthroughIntoHandler "Control runs into a handler."
    FallthroughIntoFilter "Control runs into a filter."
    BranchIntoTry "A branch into the middle of a `try`."
    BranchIntoHandler "A branch into a handler."
    BranchIntoFilter "A branch into a filter."
    BranchOutOfTry "A branch out of a `try`."
    BranchOutOfHandler "A branch out of a `catch`."
    BranchOutOfFilter "A branch out of a filter."
    BranchOutOfFinally "A branch out of a `finally` or `fault`."
    LeaveIntoTry "A `leave` into the middle of a `try`."
    LeaveIntoHandler "A `leave` into a handler."
    LeaveIntoFilter "A `leave` into a filter."
    LeaveOutOfFilter "A `leave` out of a filter."
    LeaveOutOfFinally "A `leave` out of a `finally`."
    LeaveOutOfFault "A `leave` out of a `fault`."
    ReturnFromTry "`ret` or `jmp` in a `try`."
    ReturnFromHandler "`ret` or `jmp` in a handler."
    ReturnFromFilter "`ret` or `jmp` in a filter."
    Rethrow "`rethrow` outside a `catch`."
    Endfinally "`endfinally` outside a `finally` or `fault`."
    Endfilter "`endfilter` outside a filter."
    EndfilterStack "Values left under the result of a filter."
    TryNonEmptyStack "Values on the stack at the start of a `try`."
    CatchByRef "An address as the type of a `catch`."

    StackUnderflow "Too few values on the stack."
    StackOverflow "More values on the stack than `.maxstack` allows."
    PathStackDepth "Paths that meet with different numbers of values."
    PathStackUnexpected "Paths that meet with values of different types."
    ReturnVoid "Values on the stack at the end of a `void` method."
    ReturnMissing "No value to return."
    ReturnEmpty "Values left under the one returned."
    LocallocStackNotEmpty "Values left under the size of a `localloc`."
    StackUnexpected "An operand of the wrong type."
    StackUnexpectedArrayType "An array of the wrong element type."
    ExpectedIntegerType "An operand that is not an integer."
    ExpectedFloatType "An operand that is not a float."
    ExpectedNumericType "An operand that is not a number."
    ExpectedArray "An operand that is not an array."
    StackObjRef "An operand that is not an object."
    StackByRef "An operand that is not a managed address."
    StackMethod "An operand that is not the address of a method."

    UnrecognizedLocalNumber "A local that does not exist."
    UnrecognizedArgumentNumber "An argument that does not exist."
    TokenResolve "A token that names nothing, or something that cannot be found."
    ExpectedTypeToken "A token that names no usable type."
    ExpectedMethodToken "A token that names no usable method."
    ExpectedFieldToken "A token that names no usable field."
    StringOperand "A token that names no string."
    ExpectedStaticField "An instance field where a static one is needed."
    ValueTypeExpected "A class where a value type is needed."
    ArrayByRef "An array of addresses or of byref-like values."
    BoxByRef "A box of an address or of a byref-like value."
    ByrefOfByref "The address of an address."
    CallAbstract "A direct call of an abstract method."
    CallVirtOnStatic "`callvirt` of a static method."
    CallVirtOnValueType "`callvirt` of a value type's method."
    LdvirtftnOnStatic "`ldvirtftn` of a static method."
    LdftnCtor "The address of a constructor."
    CtorExpected "`newobj` of a method that is no constructor."
    CtorSig "`newobj` of a static or abstract method."
    NewobjAbstractClass "`newobj` of an abstract class."
    ConstrainedCallWithNonByRefThis "A `constrained.` call on something other than an address."
    ReadonlyUnexpectedCallee "`readonly.` before a call of something other than an array's `Address`."

    Unverifiable "An instruction that can never be verified."
    UnmanagedPointer "A value of a pointer type."
    InitLocals "Locals that do not start as zeros."
    ReturnPtrToStack "An address in the method's own frame, returned."
    ReadOnlyIllegalWrite "A write through a read-only address."
    InitOnly "A write to an `initonly` field outside its constructor."
    UninitStack "A use of `this` before the base constructor has run."
    ThisUninitStore "A store into `this` before the base constructor has run."
    ThisUninitReturn "A constructor that returns without calling another."
    CallCtor "A call of a constructor on an object that is already built."
    ThisMismatch "A direct call of a virtual method on something other than `this`."
    DelegateCtor "A delegate over a method that does not fit it."
    DelegatePattern "A delegate whose method was not loaded just before."
    LdftnNonFinalVirtual "A delegate that skips the dispatch of a virtual method."
    TypeAccess "A type that is not visible."
    MethodAccess "A method that is not visible."
    FieldAccess "A field that is not visible."
    UnsatisfiedMethodInst "Generic arguments that break a method's constraints."
    UnsatisfiedMethodParentInst "Generic arguments that break the constraints of a method's type."
    UnsatisfiedFieldParentInst "Generic arguments that break the constraints of a field's type."
    UnsatisfiedBoxOperand "Generic arguments that break the constraints of a type."

    InvalidBaseType "A base type that cannot be extended, or a class listed as an interface."
    MethodImplStaticMismatch "An `.override` between a static method and an instance method."
    MethodImplBodyNotVirtual "An `.override` in a method that is not virtual."
    InvalidField "A field that keeps its type from being laid out."
    InvalidMethod "A method whose flags do not suit its type, or what it overrides."
    InvalidEntryPoint "An entry point that cannot be started."
    InterfaceImplHasDuplicate "An interface that a type lists twice."
    InterfaceMethodNotImplemented "A method that a concrete type leaves abstract, or overrides amiss."
}
