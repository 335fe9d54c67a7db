// The exception NAME, derived from BASE, with the usual constructors. MESSAGE is its default one,
// which also stands in for null unless IF_NULL pushes something else.
.class public serializable beforefieldinit NAME extends BASE
{
  .method CONSTRUCTOR()
  {
    ldarg.0  ldstr MESSAGE  ldnull  call instance void NAME::.ctor(string, class System.Exception)  ret
  }
#ifndef NAMES_A_PARAMETER
  .method CONSTRUCTOR(string message)
  {
    ldarg.0  ldarg.1  ldnull  call instance void NAME::.ctor(string, class System.Exception)  ret
  }
#else
  .method CONSTRUCTOR(string paramName) { ldarg.0  ldarg.1  ldnull  call instance void NAME::.ctor(string, string)  ret }
  .method CONSTRUCTOR(string paramName, string message)
  {
    ldarg.0  ldarg.2  ldnull  call instance void NAME::.ctor(string, class System.Exception)
    ldarg.0  ldarg.1  stfld string System.ArgumentException::_paramName
    ret
  }
#endif
  .method CONSTRUCTOR(string message, class System.Exception innerException)
  {
    ldarg.0
    ldarg.1
    dup
    brtrue given
    pop
#ifdef IF_NULL
    IF_NULL
#else
    ldstr MESSAGE
#endif
  given:
    ldarg.2
    call instance void BASE::.ctor(string, class System.Exception)
    ret
  }
}
#undef NAME
#undef BASE
#undef MESSAGE
#undef IF_NULL
