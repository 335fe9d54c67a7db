// An assembly that forwards a type to itself.
.assembly extern System.Runtime {}
.assembly program {}
.assembly extern program {}
.class extern forwarder Lost { .assembly extern program }

.class C extends [program]Lost {}
