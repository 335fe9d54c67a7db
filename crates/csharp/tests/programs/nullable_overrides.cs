#nullable enable
Console.WriteLine(new B().M<int>(null) + " " + new B().N("s"));
class A { public virtual T? M<T>(T? x) where T : struct => x; public virtual T? N<T>(T? x) => x; }
class B : A { public override T? M<T>(T? x) => x ?? default(T); public override T? N<T>(T? x) where T : default => x; }
