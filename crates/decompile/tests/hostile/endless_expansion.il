// Generic types whose supertypes and fields grow at every step.
.assembly extern System.Runtime {}
.assembly program {}

.class interface abstract N<-T> {}
.class C<T> implements class N<class N<class C<class C<!T>>>> {
    .method static class N<class C<int32>> F(class C<int32> c) { ldarg.0  ret }
}
.class interface abstract Up<T> implements class Up<class Up<!T>> {}
.class sealed S<T> extends [System.Runtime]System.ValueType { .field valuetype S<valuetype S<!T>> inner }
