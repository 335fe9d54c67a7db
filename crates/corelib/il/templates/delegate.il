// The delegate type NAME, with the method INVOKE.
.class public sealed NAME extends System.MulticastDelegate
{
  .method CONSTRUCTOR(object 'object', native int 'method') runtime managed {}
  .method VIRTUAL INVOKE runtime managed {}
}
#undef NAME
#undef INVOKE
