// Text files, readers and writers, and a console that is redirected.
using System;
using System.IO;
using System.Linq;
using System.Text;

var path = Path.GetTempFileName();
var longLine = string.Concat(Enumerable.Repeat("ä😀x", 9000));
foreach (var encoding in new[] { new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode })
{
    File.WriteAllText(path, "one\r\ntwo\rthree\n\n" + longLine, encoding);
    File.AppendAllLines(path, ["", "last"], encoding);
    var lines = File.ReadAllLines(path);
    Console.WriteLine($"{File.ReadAllBytes(path).Length} {string.Join(",", lines.Select(line => line.Length))} {lines[4] == longLine}");
}
using (var writer = new StreamWriter(path))
{
    writer.Write(1.5);
    writer.WriteLine(" {0}", true);
}
using (var reader = new StreamReader(path))
    Console.WriteLine($"{(char)reader.Peek()} {reader.ReadLine()} {reader.EndOfStream} {reader.Read()}");
File.Delete(path);
foreach (var missing in new[] { path, path + "/inside", "/" })
{
    try
    {
        File.ReadAllText(missing);
    }
    catch (Exception thrown)
    {
        Console.WriteLine(thrown.GetType().Name + thrown.Message.Replace(path, ""));
    }
}

var (console, captured) = (Console.Out, new StringWriter());
Console.SetOut(captured);
Console.SetIn(new StringReader("typed\nrest"));
Console.WriteLine(Console.ReadLine() + Console.In.ReadToEnd());
Console.SetOut(console);
Console.ForegroundColor = ConsoleColor.Red;
Console.Write(captured);
using var direct = new StreamWriter(Console.OpenStandardOutput());
direct.WriteLine(Path.GetFileNameWithoutExtension("/a/b.c.txt") + Path.GetDirectoryName("/a//b/c") + Path.GetFullPath("/a/../b/./c"));
