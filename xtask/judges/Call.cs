// Calls each method of the class `Calls` in an assembly, and prints its result or its exception.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime;

Type calls = Assembly.LoadFrom(args[0]).GetType("Calls", throwOnError: true)!;
foreach (MethodInfo method in calls.GetMethods().Where(found => found.IsStatic).OrderBy(found => found.MetadataToken))
{
    try
    {
        Console.WriteLine(method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null));
    }
    catch (Exception error) when (error is AmbiguousImplementationException or EntryPointNotFoundException)
    {
        Console.WriteLine("none");
    }
    catch (Exception error)
    {
        Console.WriteLine(error.GetType().Name);
    }
}
