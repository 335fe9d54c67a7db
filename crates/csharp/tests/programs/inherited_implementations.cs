// Inherited methods that cannot implement an interface's themselves.
using System;
using System.Collections.Generic;

ISorted<int> sorted = new Numbers { 3, 1, 2 };
sorted.Sort();
sorted.Capacity = 9;
Console.WriteLine($"{string.Join(",", sorted.ConvertAll(n => n * 1.5m > 2))} {sorted.Capacity}");
ITaking taking = new Waiting();
Console.WriteLine($"{taking.TryDequeue(out string first)} {first ?? "none"}");
Console.WriteLine(((ITyped)new Point()).GetType());
Console.WriteLine(Next<Derived>() + Next<Derived>());

static int Next<T>() where T : ICounting => T.Count(2) += 1;

interface ISorted<T>
{
    int Capacity { get; set; }
    void Sort();
    List<U> ConvertAll<U>(Converter<T, U> converter);
}

interface ITaking { bool TryDequeue(out string item); }
interface ITyped { Type GetType(); }
interface ICounting { static abstract ref int Count<T>(in T step) where T : struct; }

class Numbers : List<int>, ISorted<int>;
class Waiting : Queue<string>, ITaking;
struct Point : ITyped;
class Derived : Counter, ICounting;

class Counter
{
    private static int s_count;

    public static ref int Count<T>(in T step) where T : struct => ref s_count;
}
