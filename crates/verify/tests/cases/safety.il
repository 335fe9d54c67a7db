.assembly extern mscorlib {}
.assembly Case {}

.class Animal {
  .field private int32 secret
  .field family int32 age
  .field public initonly int32 legs
  .class nested private Hidden {}
  .method public specialname rtspecialname void .ctor() {
    ldarg.0  ldc.i4.4  stfld int32 Animal::legs
    ldarg.0  call instance void object::.ctor()
    ret
  }
  .method public virtual newslot void Speak() { ret }
  .method private static void Whisper() { ret }
}
.class Cat extends Animal {
  .method public specialname rtspecialname void .ctor() { ret }  // Unverifiable ThisUninitReturn
  .method public specialname rtspecialname void .ctor(int32) {
    ldarg.0  callvirt instance void Animal::Speak()  // Unverifiable UninitStack
    ldarg.0  call instance void Animal::.ctor()
    ldarg.0  call instance void Animal::.ctor()  // Unverifiable CallCtor
    ret
  }
  .method public specialname rtspecialname void .ctor(bool) { ldarg.0  callvirt instance void Animal::.ctor()  ret }
  .method public virtual void Speak() { ldarg.0  call instance void Animal::Speak()  ret }
  .method void Copy(class Animal other) {
    ldarg.0  ldfld int32 Animal::age  pop
    ldarg other  ldfld int32 Animal::age  pop  // Unverifiable FieldAccess
    ldarg.0  call instance object object::MemberwiseClone()  pop
    ldarg other  call instance object object::MemberwiseClone()  pop  // Unverifiable MethodAccess
    ret
  }
}
.class sealed Action extends [mscorlib]System.MulticastDelegate {
  .method public specialname rtspecialname void .ctor(object, native int) runtime managed {}
  .method public virtual void Invoke() runtime managed {}
}
.class Cage<(Animal) T> {
  .method static void Prod(!T animal) { ldarg animal  box !T  callvirt instance void Animal::Speak()  ret }
}

.class Keeper {
  .method static void Objects(class Animal animal, class Cat cat) {
    ldarg cat  starg animal
    ldarg animal  starg cat  // Unverifiable StackUnexpected
    ldarg animal  call instance void Animal::Speak()  // Unverifiable ThisMismatch
    ldarg animal  ldc.i4.3  stfld int32 Animal::legs  // Unverifiable InitOnly
    ldarg animal  ldflda int32 Animal::legs  ldc.i4.3  stind.i4  // Unverifiable ReadOnlyIllegalWrite
    ldarg animal  ldfld int32 Animal::secret  pop  // Unverifiable FieldAccess
    call void Animal::Whisper()  // Unverifiable MethodAccess
    ldnull  castclass Animal/Hidden  pop  // Unverifiable TypeAccess
    ldarg cat  call void class Cage<class Cat>::Prod(!0)
    ldnull  call void class Cage<string>::Prod(!0)  // Refused UnsatisfiedMethodParentInst
    ret
  }
  .method static void Delegates(class Animal animal, native int code) {
    ldarg animal  dup  ldvirtftn instance void Animal::Speak()  newobj instance void Action::.ctor(object, native int)  pop
    ldarg animal  ldftn instance void Animal::Speak()  newobj instance void Action::.ctor(object, native int)  pop  // Unverifiable LdftnNonFinalVirtual
    ldnull  ldftn void Keeper::Objects(class Animal, class Cat)  newobj instance void Action::.ctor(object, native int)  pop  // Unverifiable DelegateCtor
    ldnull  ldarg code  newobj instance void Action::.ctor(object, native int)  pop  // Unverifiable DelegatePattern
    ret
  }
  .method static int32& Addresses(int32 i, int32* p, int64[] longs) {  // Unverifiable InitLocals
    .locals (int32 unset)
    ldarg p  ldind.i4  pop  // Unverifiable UnmanagedPointer, Unverifiable StackByRef
    ldarga i  ldind.r8  pop  // Unverifiable StackUnexpected
    ldarga i  ldc.i4.4  add  pop  // Unverifiable ExpectedNumericType
    ldarg longs  ldc.i4.0  ldelem.i4  pop  // Unverifiable StackUnexpectedArrayType
    ldc.i4.8  localloc  pop  // Unverifiable Unverifiable
    ldarga i  ret  // Unverifiable ReturnPtrToStack
  }
  .method static int32& Element(int32[] items) { ldarg items  ldc.i4.0  ldelema int32  ret }
}
