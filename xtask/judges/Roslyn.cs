// Compiles or parses many files in one process, since Roslyn is slow to start.
//
// The argument is a file of jobs, one a line, with tabs between the fields: `release`, `debug` or
// `parse`; the source; the assembly to write; and a folder of references. Each error is printed
// after the number of its job and a tab.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

internal static class Program
{
    private static readonly ConcurrentDictionary<string, MetadataReference[]> Folders = new();

    private static void Main(string[] arguments)
    {
        string[] jobs = File.ReadAllLines(arguments[0]);
        var options = new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount };
        Parallel.For(0, jobs.Length, options, number =>
        {
            var errors = Run(jobs[number].Split('\t')).Where(it => it.Severity == DiagnosticSeverity.Error);
            Console.Write(string.Concat(errors.Select(error => $"{number}\t{error.ToString().ReplaceLineEndings(" ")}\n")));
        });
    }

    private static Diagnostic[] Run(string[] job)
    {
        SyntaxTree tree = CSharpSyntaxTree.ParseText(File.ReadAllText(job[1]), path: job[1]);
        if (job[0] == "parse")
        {
            return [.. tree.GetDiagnostics()];
        }
        string name = Path.GetFileNameWithoutExtension(job[2]);
        var references = Folders.GetOrAdd(job[3], References).Where(it => Path.GetFileNameWithoutExtension(it.Display) != name);
        var level = job[0] == "debug" ? OptimizationLevel.Debug : OptimizationLevel.Release;
        var kind = name == "program" ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary;
        var options = new CSharpCompilationOptions(kind, optimizationLevel: level, allowUnsafe: true, metadataImportOptions: MetadataImportOptions.Internal);
        using FileStream output = File.Create(job[2]);
        return [.. CSharpCompilation.Create(name, [tree], references, options).Emit(output).Diagnostics];
    }

    private static MetadataReference[] References(string folder) =>
        [.. Directory.GetFiles(folder, "*.dll").Select(path => MetadataReference.CreateFromFile(path))];
}
