// The smallest whole program: ilkit run examples/hello.il
.assembly extern mscorlib {}
.assembly hello {}

.method static void Main()
{
  .entrypoint
  ldstr "Hello from IL"
  call void [mscorlib]System.Console::WriteLine(string)
  ret
}
