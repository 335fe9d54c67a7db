// The forms that only Mono's assembler takes.
.assembly extern mscorlib { }
.assembly mono { }
.data Text = wchar*("a")
.data Bytes = bytearray = (01)

.class value Point { }

.class Größe<T>
{
  .custom instance void [mscorlib]System.Diagnostics.DebuggerTypeProxyAttribute::.ctor([mscorlib]System.Type) = { type(int32) }
  .field static char text at Text;
  .field Point[] points
  .method compilercontrolled instance default [mscorlib]System.Type Make(Point point, Größe<Point> other)
  {
    ldtoken Point[]
    ldtoken [mscorlib]System.Collections.Generic.List`1<Point>
    ldstr bytearray = (41 00)
    throw
  }
  .property instance specialname int32 Count() { }
}
