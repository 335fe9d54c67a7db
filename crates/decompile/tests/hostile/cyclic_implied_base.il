// A core library with no `TypedReference`, which is then taken to extend `ValueType`.
.assembly program {}

.class public System.Object {}
.class public abstract System.ValueType extends refany {}
