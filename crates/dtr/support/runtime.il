.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly extern System.Threading.Thread {}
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
    ldstr "thread 'main' panicked at "
    call void 'write_error'(string)
    call void 'write_place'()
    ldstr ":\n"
    ldarg message
    ldstr "\n"
    call string [System.Runtime]System.String::Concat(string, string, string)
    call void 'write_error'(string)
    ldc.i4 101
    call void [System.Runtime]System.Environment::Exit(int32)
    ret
}

.method static void 'write_place'() {
    call class [System.Runtime]System.IO.TextWriter [System.Console]System.Console::get_Error()
    dup
    ldstr {file} + ":"
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    dup
    ldsfld int64 Statics::site
    ldc.i8 10000
    div
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(int64)
    dup
    ldstr ":"
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    ldsfld int64 Statics::site
    ldc.i8 10000
    rem
    ldc.i8 10
    div
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(int64)
    ret
}

.method static void 'write_error'(string text) {
    call class [System.Runtime]System.IO.TextWriter [System.Console]System.Console::get_Error()
    ldarg text
    callvirt instance void [System.Runtime]System.IO.TextWriter::Write(string)
    ret
}

.method static int32 'transfer_file'(string path, uint8[]& bytes, bool writes) {
    .locals init (int32 code)
    .try {
    ldarg writes
    brtrue write
    ldarg bytes
    ldarg path
    call uint8[] [System.Runtime]System.IO.File::ReadAllBytes(string)
    stind.ref
    leave done
  write:
    ldarg path
    ldarg bytes
    ldind.ref
    call void [System.Runtime]System.IO.File::WriteAllBytes(string, uint8[])
    leave done
    } catch [System.Runtime]System.Exception {
    ldarg path
    call int32 'error_number'(object, string)
    stloc code
    leave done
    }
  done:
    ldloc code
    ret
}

// The number that Linux has for what went wrong with a file.
.method static int32 'error_number'(object exception, string path) {
    ldc.i4 21
    ldarg path
    call bool [System.Runtime]System.IO.Directory::Exists(string)
    brtrue done
    pop
    ldc.i4 13
    ldarg exception
    isinst [System.Runtime]System.UnauthorizedAccessException
    brtrue done
    pop
    ldc.i4 2
    ldarg exception
    isinst [System.Runtime]System.IO.FileNotFoundException
    brtrue done
    ldarg exception
    isinst [System.Runtime]System.IO.DirectoryNotFoundException
    brtrue done
    ldarg exception
    isinst [System.Runtime]System.ArgumentException
    brtrue done
    pop
    ldc.i4 5
  done:
    ret
}

.method static int64 'calendar_ticks'() {
    .locals init (valuetype [System.Runtime]System.DateTime now)
    call valuetype [System.Runtime]System.DateTime [System.Runtime]System.DateTime::get_UtcNow()
    stloc now
    ldloca now
    call instance int64 [System.Runtime]System.DateTime::get_Ticks()
    ret
}

// What a `dyn` or a function pointer is.
.class sealed '<Held>`1'<T> extends '<Erased>' {
  .field public !0 'value'
  .method public specialname rtspecialname instance void .ctor(!0 'value', uint32 number) {
    ldarg.0
    call instance void '<Erased>'::.ctor()
    ldarg.0
    ldarg.1
    stfld !0 class '<Held>`1'<!0>::'value'
    ldarg.0
    ldarg.2
    stfld uint32 '<Erased>'::number
    ret
  }
}

.class abstract '<Erased>' {
  .field public uint32 number
  .method public specialname rtspecialname instance void .ctor() {
    ldarg.0
    call instance void [System.Runtime]System.Object::.ctor()
    ret
  }
}

// .NET knows this attribute by its name. It lets a value type hold a managed pointer.
.class sealed System.Runtime.CompilerServices.'IsByRefLikeAttribute' extends [System.Runtime]System.Attribute {
  .method public specialname rtspecialname instance void .ctor() {
    ret
  }
}
