// What the programs here share. Each exits with 100 if all its checks hold:
// `cargo xtask corpus crates/ilasm/tests/programs --on dotnet`
.assembly extern mscorlib { }
#define CHECK "call void Check(object, object)"
#define TYPE_OF "call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)"

.method static void Check(object found, object expected)
{
  ldarg found  ldarg expected  call bool [mscorlib]System.Object::Equals(object, object)
  brfalse wrong
  ret
wrong:
  ldstr "found {0}, not {1}"  ldarg found  ldarg expected
  call string [mscorlib]System.String::Format(string, object, object)
  newobj instance void [mscorlib]System.Exception::.ctor(string)
  throw
}
