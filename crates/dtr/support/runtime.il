.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly program {}

.method static void '<Main>'() {
    .entrypoint
    .try {
    {start}
    leave done
    } catch [System.Runtime]System.ArithmeticException {
    isinst [System.Runtime]System.DivideByZeroException
    ldnull
    cgt.un
    call void 'panic_arithmetic'(bool)
    leave done
    }
  done:
    ret
}

// The last digit of the site says what was attempted.
.method static void 'panic_arithmetic'(bool by_zero) {
    ldsfld int64 Statics::site
    ldc.i8 10
    rem
    conv.i4
    switch (other, addition, subtraction, product, quotient, remainder, negation, left, right)
  other:
    // With no operation marked, it is an array that is too long.
    ldstr "attempt to divide by zero"
    ldarg by_zero
    brtrue report
    pop
    ldstr "capacity overflow"
    br report
  addition:
    ldstr "attempt to add with overflow"
    br report
  subtraction:
    ldstr "attempt to subtract with overflow"
    br report
  product:
    ldstr "attempt to multiply with overflow"
    br report
  quotient:
    ldstr "attempt to divide by zero"
    ldarg by_zero
    brtrue report
    pop
    ldstr "attempt to divide with overflow"
    br report
  remainder:
    ldstr "attempt to calculate the remainder with a divisor of zero"
    ldarg by_zero
    brtrue report
    pop
    ldstr "attempt to calculate the remainder with overflow"
    br report
  negation:
    ldstr "attempt to negate with overflow"
    br report
  left:
    ldstr "attempt to shift left with overflow"
    br report
  right:
    ldstr "attempt to shift right with overflow"
  report:
    call void 'panic_with'(string)
    ret
}

// Says what the library attempts on behalf of the site.
.method static void 'attempt'(int32 operation) {
    ldsfld int64 Statics::site
    ldc.i8 10
    div
    ldc.i8 10
    mul
    ldarg operation
    conv.i8
    add
    stsfld int64 Statics::site
    ret
}

.method static int32 'shift_amount'(uint64 amount, int32 bits) {
    ldarg amount
    ldarg bits
    conv.u8
    blt.un fits
    ldc.i4.0
    call void 'panic_arithmetic'(bool)
  fits:
    ldarg amount
    conv.i4
    ret
}

.method static void 'panic_unmatched'() {
    ldstr "no pattern matches this value"
    call void 'panic_with'(string)
    ret
}

.method static void 'panic_out_of_bounds'(uint64 length, uint64 index) {
    ldstr "index out of bounds: the len is "
    ldarga length
    call instance string [System.Runtime]System.UInt64::ToString()
    ldstr " but the index is "
    ldarga index
    call instance string [System.Runtime]System.UInt64::ToString()
    call string [System.Runtime]System.String::Concat(string, string, string, string)
    call void 'panic_with'(string)
    ret
}

.method static void 'panic_with'(string message) {
    call class [System.Runtime]System.IO.TextWriter [System.Console]System.Console::get_Error()
    dup
    ldstr "thread 'main' panicked at " + {file} + ":"
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    dup
    ldsfld int64 Statics::site
    ldc.i8 10000
    div
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(int64)
    dup
    ldstr ":"
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    dup
    ldsfld int64 Statics::site
    ldc.i8 10000
    rem
    ldc.i8 10
    div
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(int64)
    ldstr ":\n"
    ldarg message
    ldstr "\n"
    call string [System.Runtime]System.String::Concat(string, string, string)
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    ldc.i4 101
    call void [System.Runtime]System.Environment::Exit(int32)
    ret
}

.method static void 'write_error'(string text) {
    call class [System.Runtime]System.IO.TextWriter [System.Console]System.Console::get_Error()
    ldarg text
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    ret
}

// .NET knows this attribute by its name. It lets a value type hold a managed pointer.
.class sealed System.Runtime.CompilerServices.'IsByRefLikeAttribute' extends [System.Runtime]System.Attribute {
  .method public specialname rtspecialname instance void .ctor() {
    ret
  }
}
