// The interfaces that programs implement or use most.

.class public interface abstract System.IDisposable { .method ABSTRACT void Dispose() {} }
.class public interface abstract System.ICloneable { .method ABSTRACT object Clone() {} }
.class public interface abstract System.IComparable { .method ABSTRACT int32 CompareTo(object obj) {} }
.class public interface abstract System.IComparable`1<- byreflike T> { .method ABSTRACT int32 CompareTo(!T other) {} }
.class public interface abstract System.IEquatable`1<byreflike T> { .method ABSTRACT bool Equals(!T other) {} }

.class public interface abstract System.IFormatProvider
{
  .method ABSTRACT object GetFormat(class System.Type formatType) {}
}

.class public interface abstract System.IFormattable
{
  .method ABSTRACT string ToString(string format, class System.IFormatProvider formatProvider) {}
}

.class public interface abstract System.Collections.IEnumerable
{
  .method ABSTRACT class System.Collections.IEnumerator GetEnumerator() {}
}

.class public interface abstract System.Collections.IEnumerator
{
  .method ABSTRACT bool MoveNext() {}
  .method specialname ABSTRACT object get_Current() {}
  .method ABSTRACT void Reset() {}
}

.class public interface abstract System.Collections.Generic.IEnumerable`1<+ byreflike T>
    implements System.Collections.IEnumerable
{
  .method ABSTRACT class System.Collections.Generic.IEnumerator`1<!T> GetEnumerator() {}
}

.class public interface abstract System.Collections.Generic.IEnumerator`1<+ byreflike T>
    implements System.IDisposable, System.Collections.IEnumerator
{
  .method specialname ABSTRACT !T get_Current() {}
}
