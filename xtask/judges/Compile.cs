// Has .NET compile methods without running them. It takes an assembly, a file with a method's
// token on each line, and how many of those to skip. It answers each with `ok` or an exception.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;

// Some damaged methods make the compiler take all the memory there is.
const long MostBytes = 300_000_000;
using Timer watchdog = new(_ =>
{
    if (Environment.WorkingSet > MostBytes)
    {
        Process.GetCurrentProcess().Kill();
    }
}, null, 0, 20);

Module module = new AssemblyLoadContext("subject").LoadFromAssemblyPath(args[0]).ManifestModule;
foreach (string token in File.ReadLines(args[1]).Skip(int.Parse(args[2])))
{
    try
    {
        RuntimeHelpers.PrepareMethod(module.ModuleHandle.ResolveMethodHandle(int.Parse(token)));
        Console.WriteLine("ok");
    }
    catch (Exception refusal)
    {
        Console.WriteLine(refusal.GetType().Name);
    }
}
