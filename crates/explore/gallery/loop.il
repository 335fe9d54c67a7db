// 5! with a jump to the test, and a jump back from
// it.
.locals init (int32 n, int32 product)
    ldc.i4.5
    stloc n
    ldc.i4.1
    stloc product
    br test
body:
    ldloc product
    ldloc n
    mul
    stloc product
    ldloc n
    ldc.i4.1
    sub
    stloc n
test:
    ldloc n
    ldc.i4.1
    bgt body
    ldloc product
