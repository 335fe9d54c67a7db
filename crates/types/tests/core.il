// The least core library that the cases of this crate and of `ilkit-verify` need.
.assembly mscorlib {}

.namespace System {
  .class public Object {
    .method public specialname rtspecialname void .ctor() { ret }
    .method public virtual newslot string ToString() { ldnull ret }
    .method family object MemberwiseClone() { ldnull ret }
  }
  .class public abstract ValueType extends System.Object {}
  .class public abstract Enum extends System.ValueType {}
  .class public abstract Array extends System.Object {}
  .class public abstract MulticastDelegate extends System.Object {}
  .class public Exception extends System.Object {}
  .class public sealed String extends System.Object {
    .method public int32 get_Length() cil managed internalcall {}
  }
  .class public sealed Void extends System.ValueType {}
  .class public sealed Int32 extends System.ValueType {
    .method public virtual string ToString() { ldnull ret }
  }
  .class public sealed Nullable`1<valuetype T> extends System.ValueType {}
  .class public sealed RuntimeTypeHandle extends System.ValueType {}
  .class public sealed RuntimeArgumentHandle extends System.ValueType {}
  .class public abstract sealed Console extends System.Object {
    .method public static void WriteLine(int32) { ret }
    .method public static void WriteLine(string) { ret }
  }
  .class sealed SZArrayHelper extends System.Object {
    .method assembly int32 get_Count<T>() { ldc.i4.0 ret }
  }
}

.namespace System.Collections.Generic {
  .class public interface abstract IEnumerable`1<+T> {}
  .class public interface abstract IList`1<T>
      implements class System.Collections.Generic.IEnumerable`1<!T> {
    .method public virtual newslot abstract int32 get_Count() {}
  }
}

.class public System.Runtime.CompilerServices.IsByRefLikeAttribute extends System.Object {
  .method public specialname rtspecialname void .ctor() { ret }
}
