// `call` runs the method that it names. `callvirt`
// asks the object.
.assembly extern System.Runtime {}
.assembly extern System.Console {}
.assembly pets {}

.class Pet extends [System.Runtime]System.Object
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public newslot virtual instance string Sound()
  {
    ldstr "silence"
    ret
  }
}

.class Cat extends Pet
{
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance string Sound()
  {
    ldstr "miaow"
    ret
  }
}

.method static void Main()
{
  .entrypoint
  newobj instance void Cat::.ctor()
  dup
  call instance string Pet::Sound()
  call void [System.Console]System.Console::WriteLine(string)
  callvirt instance string Pet::Sound()
  call void [System.Console]System.Console::WriteLine(string)
  ret
}
