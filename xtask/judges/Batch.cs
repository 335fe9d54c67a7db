// Has Roslyn compile many programs in one process. It takes a folder of reference assemblies,
// `debug` or `release`, and a file with a source's path, a tab and an output's path on each line.
// It answers each with a line that lists its errors, as `CS0165:12`.
using System;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

MetadataReference[] references =
    [.. Directory.GetFiles(args[0], "*.dll", SearchOption.AllDirectories).Select(path => MetadataReference.CreateFromFile(path))];
string[] implicitUsings = ["", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks"];
SyntaxTree usings = CSharpSyntaxTree.ParseText(string.Concat(implicitUsings.Select(name => $"global using System{name};")));
OptimizationLevel level = args[1] == "debug" ? OptimizationLevel.Debug : OptimizationLevel.Release;

foreach (string answer in File.ReadAllLines(args[2]).AsParallel().AsOrdered().Select(Compile))
{
    Console.WriteLine(answer);
}

string Compile(string job)
{
    string[] paths = job.Split('\t');
    using FileStream source = File.OpenRead(paths[0]);
    SyntaxTree tree = CSharpSyntaxTree.ParseText(SourceText.From(source));
    CSharpCompilationOptions options = new(OutputKind.ConsoleApplication, optimizationLevel: level, allowUnsafe: true);
    CSharpCompilation compilation = CSharpCompilation.Create("program", [tree, usings], references, options);
    using FileStream output = File.Create(paths[1]);
    return string.Join(' ', compilation.Emit(output).Diagnostics
        .Where(found => found.Severity == DiagnosticSeverity.Error)
        .Select(found => $"{found.Id}:{found.Location.GetLineSpan().StartLinePosition.Line + 1}"));
}
