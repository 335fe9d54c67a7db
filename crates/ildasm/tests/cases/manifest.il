// Assemblies, files, forwarders, resources, attributes and permissions.
#define CORE "mscorlib"
.assembly extern CORE { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly extern retargetable Library { .ver 1:0:0:0 .locale "de" }
.assembly extern Library as Newer { .ver 2:*:0:0 .hash = (01 02) }

.typedef [CORE]System.ObsoleteAttribute as Obsolete
.typedef .custom instance void Obsolete::.ctor(string, bool) = { string('old') bool(true) } as Old
.typedef int32[] as Numbers

.assembly manifest
{
  .publickey = (00 00 00 00 00 00 00 00 04 00 00 00 00 00 00 00)
  .ver 1:2:3:4
  Old
  .permissionset reqmin = { [CORE]System.Security.Permissions.SecurityPermissionAttribute = { property bool Execution = bool(true) } }
}
.module manifest.dll
.custom ([Newer]Thing) instance void Obsolete::.ctor()
.imagebase 0x10000000
.file alignment 0x1000
.subsystem 2
.machine 0x8664
.metadataversion "v2.0.50727"

.file nometadata data.bin .hash = (AA BB)
.class extern forwarder Moved.Outer { .assembly extern Newer }
.class extern Inner { .class extern Moved.Outer }
.mresource public 'Outside' { .file data.bin at 4 }
.mresource private '../up' as 'some file' { }

.class Everything extends [CORE]System.Attribute
{
  .custom instance void Everything::.ctor(Numbers, object, class [CORE]System.Type) = {
    int32[2](1 -2)
    object(string[2]('a' nullref))
    type([Library]Outer/Inner)
    field enum Everything/Colour Shade = int32(1)
    property float64 Weight = float64(0.5)
  }
  .permission demand [CORE]System.Security.Permissions.FileIOPermissionAttribute ("Read" = "C:")
  .class nested public enum Colour { .field public int32 value__ }
  .method public instance void .ctor(Numbers, object, class [CORE]System.Type) runtime { }
}
