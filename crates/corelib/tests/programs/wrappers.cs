// Types that stand over another collection, and small ones that programs lean on.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

var names = new Logged { "a", "b" };
names[0] = "c";
names.Remove("b");
((IList)names).Insert(0, "d");
Show(() => string.Join(",", names));
Show(() => names[5] = "");
Show(() => { names.Insert(5, ""); return 0; });
Show(() => { new Collection<int>(new int[1]).Add(1); return 0; });

var middle = new ArraySegment<int>([1, 2, 3, 4, 5], 1, 3);
middle[0] = 9;
Show(() => $"{middle.Sum()} {string.Join(",", middle[1..])} {((IList<int>)middle).IndexOf(4)} {((ReadOnlySpan<int>)middle).Length}");
Show(() => middle[3]);
Show(() => middle.Slice(4));
Show(() => new ArraySegment<int>([1], 1, 1));
Show(() => default(ArraySegment<int>).ToArray());

var gate = new Lock();
lock (gate) Show(() => gate.IsHeldByCurrentThread);
Show(() => { gate.Exit(); return 0; });

Debug.Assert(names.Remove("c"), "not called");
Show(() => new PropertyChangedEventArgs("Count").PropertyName + names.Count + Environment.GetCommandLineArgs().Length);

Show(() => Console.ReadKey(true));
Show(() => new ConsoleKeyInfo('A', ConsoleKey.A, true, false, true).Modifiers + $" {(int)ConsoleKey.F12} {ConsoleKey.D7}");

string root = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Guid.NewGuid().ToString())).FullName;
Directory.CreateDirectory(Path.Combine(root, "sub"));
foreach (string name in new[] { "a.txt", "ab.txt", "A.TXT", "plain", ".hidden", "sub/c.txt", "x.y.z" })
    File.WriteAllText(Path.Combine(root, name), "");
foreach (string pattern in new[] { "*", "*.txt", "?.txt", "a?.txt", "a??.t*", "*.*", "plain.*", "*.", "sub/*", "", "*.y.*" })
    Show(() => string.Join(" ", Directory.EnumerateFiles(root, pattern, SearchOption.AllDirectories).Select(it => it[root.Length..]).Order(StringComparer.Ordinal)));
Show(() => Directory.GetDirectories(root, "s*").Length);
Directory.Delete(root, true);

static void Show(Func<object> value)
{
    try { Console.WriteLine(value()); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

class Logged : Collection<string>
{
    protected override void InsertItem(int index, string item) => base.InsertItem(index, item + index);
    protected override void SetItem(int index, string item) => base.SetItem(index, item + "!");
}
