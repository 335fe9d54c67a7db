// .NET's reflection reads back the values that the text spells out.
#include "check.h"
.assembly attributes { }

.class public enum Colour { .field public int16 value__ }

.class public Mark extends [mscorlib]System.Attribute
{
  .field public object Boxed
  .field public class [mscorlib]System.Type Kind
  .field public valuetype Colour Shade
  .field public string[] Names
  .method public instance void .ctor(string[] names)
  {
    ldarg.0  call instance void .base::.ctor()
    ldarg.0  ldarg.1  stfld string[] .this::Names
    ret
  }
}

.class public Marked
{
  .custom instance void Mark::.ctor(string[]) = {
    string[2](nullref 'é')
    field object Boxed = object(float64(2.5))
    field type Kind = type([mscorlib]System.Environment/SpecialFolder)
    field enum Colour Shade = int16(-2)
  }
}

.method static int32 Main()
{
  .entrypoint
  .locals init (class Mark mark)
  ldtoken Marked  TYPE_OF  ldtoken Mark  TYPE_OF
  call class [mscorlib]System.Attribute [mscorlib]System.Attribute::GetCustomAttribute(
    class [mscorlib]System.Reflection.MemberInfo, class [mscorlib]System.Type)
  castclass Mark  stloc mark

  ldloc mark  ldfld string[] Mark::Names  ldc.i4.1  ldelem.ref  ldstr "é"  CHECK
  ldloc mark  ldfld object Mark::Boxed  ldc.r8 2.5  box float64  CHECK
  ldloc mark  ldfld valuetype Colour Mark::Shade  box int32  ldc.i4 -2  box int32  CHECK
  ldloc mark  ldfld class [mscorlib]System.Type Mark::Kind
  ldtoken [mscorlib]System.Environment/SpecialFolder  TYPE_OF  CHECK
  ldc.i4 100  ret
}
