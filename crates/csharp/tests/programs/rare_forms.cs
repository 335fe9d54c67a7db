// Valid forms that stand close to wrong ones.
using System.Diagnostics.CodeAnalysis;

Console.WriteLine(string.Join(" ", Counted("unused", 2)));

var pair = new Pair();
pair.First() = 1;
pair.Second = 2;
Console.WriteLine($"{pair.First()} {pair.Second}");

IBase[] all = [new MostSpecific(), new OwnBody(), new Reabstracted()];
Console.WriteLine(string.Join(" ", all.Select(it => it.Name())));
Console.WriteLine(new Distinct<int>() is IOf<List<int>>);

var times = (int x, int by = 2) => x * by;
var thrice = (int x, int by = 3) => x * by;
var sum = (params int[] all) => all.Sum();
var parse = (string text, out int value) => int.TryParse(text, out value);
var greet = Greet;
times = (int x, int by = 2) => -x * by;
Console.WriteLine($"{times(4)} {thrice(4)} {sum(1, 2)} {parse("7", out int seven)} {seven} {greet()}");

unsafe
{
    int a = 1, b = 2;
    int*[] two = [&a, &b];
    int*[] four = [&b, .. two, null];
    Console.WriteLine($"{four.Length} {*four[0]} {*four[1]} {four[3] == null}");
}

static string Greet(string whom = "you") => "hello, " + whom;

static IEnumerable<int> Counted(ReadOnlySpan<char> unused, int count)
{
    while (count > 0) yield return count--;
}

struct Pair
{
    private int _first, _second;

    [UnscopedRef] public ref int First() => ref _first;
    [UnscopedRef] public ref int Second => ref _second;
}

interface IBase { string Name() => "base"; }
interface ILeft : IBase { string IBase.Name() => "left"; }
interface IRight : IBase { string IBase.Name() => "right"; }
interface IBoth : ILeft, IRight { string IBase.Name() => "both"; }
interface IAgain : IBase { abstract string IBase.Name(); }
class MostSpecific : ILeft, IRight, IBoth { }
class OwnBody : ILeft, IRight { public string Name() => "own"; }
class Reabstracted : IAgain { public string Name() => "again"; }

interface IOf<T> { }
class Distinct<T> : IOf<T>, IOf<List<T>> { }
