.assembly a { }
/* never // error: this comment is never closed
.class A { }
