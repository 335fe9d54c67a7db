.assembly declarations { }
.class Box<T>
{
  .field !U item                   // error: no generic parameter `U`
  .feild int32 count               // error: did you mean `.field`?
  .field void nothing              // error: cannot be of type `void`
  .field int32 x at Data           // error: only a static field
  .method abstract void M() { }    // error: its class must be too
  .method void N(int32 a int32 b)  // error: expected `,` or `)`
  {
    ret
  }
  .method void O() runtime { ret } // error: cannot have code
}
.file alignment 100                // error: a power of two
.class Open
{                                  // error: never closed
