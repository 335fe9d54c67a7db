.assembly bodies { }
.method static void Slips(int32 count)
{
  .locals (int32 total)
  ldc.i4.1
  ad                     // error: did you mean `add`?
  ldc.i4.9               // error: did you mean `ldc.i4 9`?
  stloc totl             // error: did you mean `total`?
  ldloc count            // error: that is an argument
  ldarg.s 300            // error: remove the `.s`
  ldc.i4 09              // error: a leading 0 means octal
  ldc.i4 0x100000000     // error: this number does not fit in 32 bits
  ldc.i4.s 200           // warning: this loads -56, not 200
  ldc.i4                 // error: expected a number after this
  ldstr “text”           // error: typographic quote
  ldsfld A::field        // error: expected a type
  call int M()           // error: did you mean `int32`?
  newobj void A::.ctor() // warning: `instance` is assumed
  .maxstak 3             // error: did you mean `.maxstack`?
again:
again:                   // error: there is already a label `again`
  br agian               // error: did you mean `again`?
}
.method static void Far()
{
  br.s 128               // error: use `br`
}
.method static void Gap() // error: local 0 of this method is never declared
{
  .locals ([1] int32 a)
  ret
}
.method static void Empty() { } // warning: `ret` is assumed
.method static void Hole()
{
  .damaged "no header"   // error: could not be read: no header
}
