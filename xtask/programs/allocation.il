// Allocation: many short-lived trees, boxes and small arrays, beside a tree that stays alive.
.assembly extern mscorlib {}
.assembly allocation {}

.class Node
{
  .field public class Node left
  .field public class Node right

  .method public specialname rtspecialname instance void .ctor(class Node left, class Node right)
  {
    ldarg.0  call instance void [mscorlib]System.Object::.ctor()
    ldarg.0  ldarg.1  stfld class Node Node::left
    ldarg.0  ldarg.2  stfld class Node Node::right
    ret
  }

  .method public static class Node Grow(int32 depth)
  {
    ldarg.0  brtrue.s branch
    ldnull  ldnull  newobj instance void Node::.ctor(class Node, class Node)
    ret
  branch:
    ldarg.0  ldc.i4.1  sub  call class Node Node::Grow(int32)
    ldarg.0  ldc.i4.1  sub  call class Node Node::Grow(int32)
    newobj instance void Node::.ctor(class Node, class Node)
    ret
  }

  .method public instance int32 Count()
  {
    ldarg.0  ldfld class Node Node::left  brtrue.s branch
    ldc.i4.1
    ret
  branch:
    ldarg.0  ldfld class Node Node::left  callvirt instance int32 Node::Count()
    ldarg.0  ldfld class Node Node::right  callvirt instance int32 Node::Count()
    add  ldc.i4.1  add
    ret
  }
}

.class Program
{
  // Keeps the last few of `count` boxes, each in an array of its own.
  .method static int32 Recycle(int32 count)
  {
    .locals init (object[][] recent, int32 i)
    ldc.i4 256  newarr object[]  stloc.0
  body:
    ldloc.0  ldloc.1  ldc.i4 255  and
    ldc.i4.3  newarr [mscorlib]System.Object
    dup  ldc.i4.1  ldloc.1  box [mscorlib]System.Int32  stelem.ref
    stelem.ref
    ldloc.1  ldc.i4.1  add  dup  stloc.1  ldarg.0  blt.s body
    ldloc.0  ldc.i4.7  ldelem.ref  ldc.i4.1  ldelem.ref  unbox.any [mscorlib]System.Int32
    ret
  }

  .method static void Main()
  {
    .entrypoint
    .locals init (class Node kept, int32 round, int32 total)
    ldc.i4.s 19  call class Node Node::Grow(int32)  stloc.0
  again:
    ldloc.1  ldc.i4.7  and  ldc.i4.8  add
    call class Node Node::Grow(int32)
    callvirt instance int32 Node::Count()
    ldloc.2  add  stloc.2
    ldloc.1  ldc.i4.1  add  dup  stloc.1  ldc.i4 3000  blt.s again
    ldloc.2  ldloc.0  callvirt instance int32 Node::Count()  add
    call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4 20000000
    call int32 Program::Recycle(int32)
    call void [mscorlib]System.Console::WriteLine(int32)
    ret
  }
}
