.assembly extern mscorlib { }
.assembly references { }
.namespace Shapes { .class Circle { } }
.class Program
{
  .field static int32 x at Tabel   // error: did you mean `Table`?
  .field static int32 y
  .field static int32 y            // error: there is already a field `y`
  .method static void Main()
  {
    .entrypoint
    ldtoken Progam                 // error: did you mean `Program`?
    calli void(strng)              // error: did you mean `string`?
    ldtoken Circle                 // error: did you mean `Shapes.Circle`?
    ldtoken System.Console         // error: `[mscorlib]System.Console`
    ldtoken [mscorlb]System.Int32  // warning: did you mean `mscorlib`?
    ldtoken [.module gone]Thing    // error: `.module extern 'gone'`
    call void Helpr()              // error: did you mean `Helper`?
    call int32 Helper()            // error: no global `Helper` with this signature
    ret
  }
  .property int32 P() { .get int32 Program::get_P() } // error: the class has no `get_P`
}
.method static void Helper()
{
  .entrypoint                      // error: there is already an entry point
  ret
}
.data Table = int8[0x7FFFFFFF]     // error: at most 1 GiB
.mresource Missing { }             // error: cannot read `Missing`
