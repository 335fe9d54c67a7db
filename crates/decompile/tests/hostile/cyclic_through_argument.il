// The base of `A` is `B<A>`, whose base would be `A`.
.assembly extern System.Runtime {}
.assembly program {}

.class B<T> extends !T {}
.class A extends class B<class A> {}
