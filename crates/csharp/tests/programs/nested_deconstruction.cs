int a, b, c;
((a, b), c) = (G(), F());
static P G() { Console.WriteLine("G"); return new P(); }
static int F() { Console.WriteLine("F"); return 1; }
class P { public void Deconstruct(out int x, out int y) { Console.WriteLine("D"); x = y = 0; } }
