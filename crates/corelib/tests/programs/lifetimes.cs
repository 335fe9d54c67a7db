// Finalizers and weak references. A stale word on the stack may keep a few objects, so many are made.
using System;
using System.Linq;

var kept = new Tracked();
var weak = Enumerable.Range(0, 1000).Select(_ => new WeakReference(new Tracked())).ToList();
var toKept = new WeakReference<Tracked>(kept);
for (int count = 0; count < 1000; count++) GC.SuppressFinalize(new Tracked());
GC.Collect();
GC.WaitForPendingFinalizers();
Console.WriteLine($"{Tracked.Finalized is > 990 and <= 1000} {weak.Count(it => it.IsAlive) < 10}");
Console.WriteLine(toKept.TryGetTarget(out var found) && found == kept);
Console.WriteLine(Tracked.Revived.Payload.Length);

class Tracked
{
    public static int Finalized;
    public static Tracked Revived;
    public readonly int[] Payload = new int[3];

    ~Tracked() => (Finalized, Revived) = (Finalized + 1, this);
}
