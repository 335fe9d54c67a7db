// Classes and interfaces that inherit from themselves.
.assembly extern System.Runtime {}
.assembly program {}

.class A extends B {
    .method static object F(class A a, class I i) { ldarg.0  brtrue.s one  ldarg.1  ret  one: ldarg.0  ret }
}
.class B extends A {}
.class interface abstract I implements J {}
.class interface abstract J implements I {}
.class sealed Struct extends [System.Runtime]System.ValueType { .field valuetype Struct inner }
.class sealed Enum extends [System.Runtime]System.Enum { .field valuetype Enum value__ }
