void F() {} F().ToString(); // error: CS0023

_ = typeof(List<>[]); // error: CS7003

List<> a = null; // error: CS7003

_ = typeof(List<List<>>); // error: CS7003

Span<int> s = default; _ = s.GetType(); // error: CS0029

Span<int> s = default; _ = new { s }; // error: CS0828

Span<int> s = default; _ = (s, 1); // error: CS9244

Span<int> s = default; _ = new[] { s }; // error: CS0611

Span<int>? s = null; // error: CS9244

unsafe { int* p = null; _ = new { p }; } // error: CS0828

unsafe { int* p = null; _ = (p, p); } // error: CS0306

unsafe { fixed (int* p = new int[1]) { Action a = () => { _ = *p; }; } } // error: CS1764

IEnumerable<int> I() { Span<int> s = stackalloc int[1]; yield return 1; s[0] = 1; } // error: CS4007

IEnumerable<int> I() { int x = 0; ref int r = ref x; yield return 1; r = 1; } // error: CS9217

IEnumerable<int> I() { foreach (var c in "a".AsSpan()) yield return c; } // error: CS4007

unsafe IEnumerable<int> I(int[] a) { unsafe { fixed (int* p = a) yield return 1; } } // error: CS9238

IEnumerable<int> I() { using var r = new R(); yield return 1; } // error: CS4007
ref struct R { public void Dispose() {} }

try { } finally { Span<int> s = stackalloc int[1]; } // error: CS0255

try { } catch { Span<int> s = stackalloc int[1]; } // error: CS0255

try { } catch when ((stackalloc int[1]).Length > 0) { } // error: CS0255

try { } catch when (throw null) { } // error: CS8115

goto a; using var r = new StringReader(""); a: ; // error: CS8648

a: using var r = new StringReader(""); goto a; // error: CS8649

switch (1) { case 1: using var r = new StringReader(""); break; } // error: CS8647

int x = throw null; // error: CS8115

_ = new[] { 1, throw null }; // error: CS8115

throw (throw null); // error: CS8115

(int, int) t = (1, throw null); // error: CS8115

void F(params ref int[] a) {} // error: CS1611

void F(this int x) {} // error: CS1106

int i = 0; _ = args[i: 0]; _ = args[ref i]; // error: CS1742

_ = args[out var z]; // error: CS1615

ref int F() { int x = 1; return ref true ? ref x : ref x; } // error: CS8168

using var d = new R(); // error: CS1674
ref struct R { public static void Dispose() {} }

using var d = new R(); // error: CS1674
ref struct R { public int Dispose() => 1; }

unsafe { fixed (int* p = new C()) { } } // error: CS8385
class C { public static ref int GetPinnableReference() => throw null; }

unsafe { fixed (int* p = new C()) { } } // error: CS8385
class C { public int GetPinnableReference() => 1; }

void G<T>(T t) where T : struct { _ = t is string s; } // error: CS8121

void G<T>(List<T> t) { _ = t is int s; } // error: CS8121

return;
ref struct S { string F() => base.ToString(); } // error: CS0029

IEnumerable<Span<int>> F() { yield break; } // error: CS9267

IEnumerable<Span<int>> spans = [default]; // error: CS9358

ref IEnumerable<int> F() { yield break; } // error: CS8154

return; struct S { int f; ref int M() => ref f; } // error: CS8170

return; struct S { int f; ref S M() { return ref this; } } // error: CS8170

return; struct S { int f; ref int M() { ref int r = ref f; return ref r; } } // error: CS8157

return; struct S { (int, int) f; ref readonly int this[bool b] => ref f.Item1; } // error: CS8170

return; struct S { int f; static int g; ref int M(bool b) => ref b ? ref g : ref f; } // error: CS8170

ref int F(int x) => ref x; // error: CS8166

ref int G() { int x = 0; ref int r = ref x; return ref r; } // error: CS8157

ref int H((int, int) x) => ref x.Item1; // error: CS8167

ref int I() { (int, int) x = default; return ref x.Item1; } // error: CS8169

unsafe { int x = 0; int* p = &x; Action a = () => x++; } // error: CS1686

unsafe { int x = 0;
Action a = () => x++;
int* p = &x; } // error: CS1686

unsafe { (int, int) x = default;
void F() { int* p = &x.Item1; } F(); } // error: CS1686

unsafe void F(int x) { int G() => x;
int* p = &x; } // error: CS1686

unsafe { S s = default;
int* p = s.b; Action a = () => s.b[0] = 1; } unsafe struct S { public fixed int b[2]; } // error: CS1686

extern int abs(int x); // error: CS8112

static extern int abs(int x) => 1; // error: CS0179

void G<T>() { [System.Runtime.InteropServices.DllImport("libc")] static extern int abs(int x); } // error: CS7042
namespace System.Runtime.InteropServices { class DllImportAttribute(string library) : Attribute; }

IEnumerable<int> I(ReadOnlySpan<char> s) {
yield return s.Length; } // error: CS4007

IEnumerable<int> I(ReadOnlySpan<char> s) {
s = "a"; yield return s.Length; } // error: CS4007
