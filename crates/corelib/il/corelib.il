// The class library. A file in templates/ is included once for each type that it is written for.

.assembly System.Private.CoreLib
{
  .ver 10:0:0:0
  .custom instance void System.Runtime.CompilerServices.RuntimeCompatibilityAttribute::.ctor()
      = { property bool WrapNonExceptionThrows = bool(true) }
}

// The words that most methods share.
#define STATIC "public hidebysig static"
#define INSTANCE "public hidebysig instance"
#define CONSTRUCTOR "public hidebysig specialname rtspecialname instance void .ctor"
#define GETTER "public hidebysig specialname instance"
#define VIRTUAL "public hidebysig newslot virtual instance"
#define OVERRIDE "public hidebysig virtual instance"
#define ABSTRACT "public hidebysig newslot abstract virtual instance"
#define NATIVE "cil managed internalcall {}"

#include "runtime.il"
#include "objects.il"
#include "types.il"
#include "interfaces.il"
#include "attributes.il"
#include "primitives.il"
#include "strings.il"
#include "formatting.il"
#include "string_builder.il"
#include "arrays.il"
#include "delegates.il"
#include "sorting.il"
#include "exceptions.il"
#include "console.il"
#include "math.il"
#include "convert.il"
#include "environment.il"
#include "threading.il"
