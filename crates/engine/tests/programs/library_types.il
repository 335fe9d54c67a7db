// What `Type` tells of a class, and strings from characters.
.assembly extern mscorlib {}
.assembly library_types {}

#define TYPE "class [mscorlib]System.Type"
#define DESCRIBE "call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)  call void Describe(class [mscorlib]System.Type)"
#define SHOW "call void [mscorlib]System.Console::WriteLine"
#define WRITE "call void [mscorlib]System.Console::Write"

.class interface B {}
.class Shop.Outer { .class nested public sealed Inner`1<T> {} }
.class value 'a+b,c[d]' implements B {}

.data Greeting = char*("hé")
.field static char greeting at Greeting

.method static void List(TYPE[] types)
{
  ldstr " "  ldarg types  call string string::Join(string, object[])  SHOW(string)
  ret
}

.method static void Describe(TYPE ty)
{
  ldarg ty  SHOW(object)
  ldarg ty  callvirt instance string TYPE::get_Name()  SHOW(string)
  ldarg ty  callvirt instance string TYPE::get_Namespace()  SHOW(string)
  ldarg ty  callvirt instance bool TYPE::get_IsClass()  WRITE(bool)
  ldarg ty  callvirt instance bool TYPE::get_IsSealed()  WRITE(bool)
  ldarg ty  callvirt instance bool TYPE::get_IsAbstract()  WRITE(bool)
  ldarg ty  callvirt instance bool TYPE::get_IsGenericType()  WRITE(bool)
  ldarg ty  ldtoken 'a+b,c[d]'
  call TYPE TYPE::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  callvirt instance valuetype [mscorlib]System.RuntimeTypeHandle TYPE::get_TypeHandle()
  call TYPE TYPE::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  call object [mscorlib]System.Activator::CreateInstance(TYPE)
  callvirt instance bool TYPE::IsInstanceOfType(object)  SHOW(bool)
  ldarg ty  callvirt instance TYPE[] TYPE::GetGenericArguments()  call void List(TYPE[])
  ret
}

.method static void Main()
{
  .entrypoint
  ldtoken B  DESCRIBE
  ldtoken class Shop.Outer/Inner`1<string>  DESCRIBE
  ldtoken class Shop.Outer/Inner`1<bool>[]  DESCRIBE
  ldtoken 'a+b,c[d]'  DESCRIBE
  ldsflda char greeting  conv.u  newobj instance void string::.ctor(char*)  SHOW(string)
  ldc.i4 0x1F600  call string char::ConvertFromUtf32(int32)  SHOW(string)
  ret
}
