// SELF: SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 IntPtr UIntPtr Single Double

namespace System;

// What generic code reaches in place of the instructions.
public readonly partial struct SELF
{
    static SELF IAdditionOperators<SELF, SELF, SELF>.operator +(SELF left, SELF right) => (SELF)(left + right);
    static SELF IAdditionOperators<SELF, SELF, SELF>.operator checked +(SELF left, SELF right) =>
        checked((SELF)(left + right));
    static SELF ISubtractionOperators<SELF, SELF, SELF>.operator -(SELF left, SELF right) => (SELF)(left - right);
    static SELF ISubtractionOperators<SELF, SELF, SELF>.operator checked -(SELF left, SELF right) =>
        checked((SELF)(left - right));
    static SELF IMultiplyOperators<SELF, SELF, SELF>.operator *(SELF left, SELF right) => (SELF)(left * right);
    static SELF IMultiplyOperators<SELF, SELF, SELF>.operator checked *(SELF left, SELF right) =>
        checked((SELF)(left * right));
    static SELF IDivisionOperators<SELF, SELF, SELF>.operator /(SELF left, SELF right) => (SELF)(left / right);
    static SELF IModulusOperators<SELF, SELF, SELF>.operator %(SELF left, SELF right) => (SELF)(left % right);
    static SELF IIncrementOperators<SELF>.operator ++(SELF value) => (SELF)(value + 1);
    static SELF IIncrementOperators<SELF>.operator checked ++(SELF value) => checked((SELF)(value + 1));
    static SELF IDecrementOperators<SELF>.operator --(SELF value) => (SELF)(value - 1);
    static SELF IDecrementOperators<SELF>.operator checked --(SELF value) => checked((SELF)(value - 1));
    static SELF IUnaryPlusOperators<SELF, SELF>.operator +(SELF value) => value;
}
