//! Finds ilkit, and the tools that judge it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ilkit_types::{Assembly, Universe};

/// The root of the workspace.
pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the workspace")
}

/// The binary that `ILKIT` names, or else a fresh release build.
pub(crate) fn ilkit() -> Result<PathBuf> {
    if let Some(path) = env::var_os("ILKIT") {
        return fs::canonicalize(&path).with_context(|| format!("ILKIT is {}", path.display()));
    }
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package", "ilkit"]).current_dir(workspace());
    ensure!(build.status()?.success(), "ilkit does not build");
    Ok(target_folder().join("release/ilkit"))
}

/// Where Cargo puts what it builds.
pub(crate) fn target_folder() -> PathBuf {
    workspace().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A program on `PATH`, such as `mono` or `rustc`.
pub(crate) fn on_path(name: &str) -> Result<PathBuf> {
    which::which(name).with_context(|| format!("this task needs `{name}` on PATH"))
}

/// The folder of the class libraries of the `mono` on `PATH`.
pub(crate) fn mono_library() -> Result<PathBuf> {
    Ok(fs::canonicalize(on_path("mono")?)?.with_file_name("../lib/mono"))
}

/// An installed .NET 10 SDK.
pub(crate) struct Dotnet {
    pub(crate) root: PathBuf,
}

impl Dotnet {
    /// The SDK in `DOTNET_ROOT`, or else the one whose `dotnet` is on `PATH`.
    pub(crate) fn find() -> Result<Self> {
        let root = match env::var_os("DOTNET_ROOT") {
            Some(root) => PathBuf::from(root),
            None => {
                let host = on_path("dotnet").context("set DOTNET_ROOT to a .NET 10 SDK")?;
                fs::canonicalize(host)?.with_file_name("")
            }
        };
        let dotnet = Self { root };
        dotnet.framework()?;
        Ok(dotnet)
    }

    /// A `dotnet` command with no arguments yet.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(self.root.join("dotnet"));
        command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        command
    }

    /// The folder of the runtime's own assemblies.
    pub(crate) fn framework(&self) -> Result<PathBuf> {
        self.version_10_in("shared/Microsoft.NETCore.App")
    }

    /// A universe whose references bind to the runtime's own assemblies.
    pub(crate) fn universe(&self) -> Result<Universe> {
        let folder = self.framework()?;
        Ok(Universe::new(move |name: &str| {
            let bytes = fs::read(folder.join(format!("{name}.dll"))).ok()?;
            Assembly::new(bytes).ok().map(Arc::new)
        }))
    }

    /// The folder of the C# compiler's assemblies.
    pub(crate) fn roslyn(&self) -> Result<PathBuf> {
        Ok(self.version_10_in("sdk")?.join("Roslyn/bincore"))
    }

    /// Lints and compiles a C# program with Roslyn, ready for `dotnet` to run.
    pub(crate) fn compile_csharp(&self, source: &Path, output: &Path) -> Result<()> {
        self.compile_csharp_with(source, output, &[])
    }

    /// The folder of the assemblies that programs are compiled against.
    pub(crate) fn references(&self) -> Result<PathBuf> {
        Ok(self.version_10_in("packs/Microsoft.NETCore.App.Ref")?.join("ref/net10.0"))
    }

    /// Like [`Self::compile_csharp`], with more references.
    pub(crate) fn compile_csharp_with(
        &self,
        source: &Path,
        output: &Path,
        more: &[PathBuf],
    ) -> Result<()> {
        let mut options = ["-nullable", "-warn:9999", "-warnaserror"].map(String::from).to_vec();
        let analyzers = self.version_10_in("sdk")?.join("Sdks/Microsoft.NET.Sdk/analyzers");
        for name in ["NetAnalyzers", "CSharp.NetAnalyzers"] {
            let analyzer = analyzers.join(format!("Microsoft.CodeAnalysis.{name}.dll"));
            options.push(format!("-analyzer:{}", analyzer.display()));
        }
        options.extend(more.iter().map(|reference| format!("-r:{}", reference.display())));
        self.compile_with(source, output, &options)
    }

    /// Compiles a program that does odd things on purpose, and so is not linted.
    pub(crate) fn compile_test_program(&self, source: &Path, output: &Path) -> Result<()> {
        self.compile_with(source, output, &[])
    }

    fn compile_with(&self, source: &Path, output: &Path, options: &[String]) -> Result<()> {
        crate::process::stdout_of(self.csc(source, output)?.args(options))?;
        Self::write_runtime_config(output)
    }

    /// Writes what `dotnet` needs beside a program to start it.
    pub(crate) fn write_runtime_config(program: &Path) -> Result<()> {
        let config = r#"{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"10.0.0"}}}"#;
        Ok(fs::write(program.with_extension("runtimeconfig.json"), config)?)
    }

    /// The command that has Roslyn compile and optimise a program.
    pub(crate) fn csc(&self, source: &Path, output: &Path) -> Result<Command> {
        let mut command = self.command();
        command.arg(self.roslyn()?.join("csc.dll")).arg(source);
        command.arg(format!("-out:{}", output.display()));
        command.args(["-nologo", "-noconfig", "-nostdlib", "-optimize", "-unsafe"]);
        for reference in files_under(&self.references()?, &["dll"])? {
            command.arg(format!("-r:{}", reference.display()));
        }
        Ok(command)
    }

    fn version_10_in(&self, folder: &str) -> Result<PathBuf> {
        let folder = self.root.join(folder);
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"10."))
            .map(|entry| entry.path())
            .max()
            .with_context(|| format!("this task needs version 10 in {}", folder.display()))
    }
}

/// The files at or below `root` that have one of the extensions, in order of path.
pub(crate) fn files_under(root: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let entry = entry?;
        let extension = entry.path().extension().unwrap_or_default();
        let is_wanted = extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted));
        if is_wanted && entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    ensure!(!files.is_empty(), "no .{} file in {}", extensions.join(" or ."), root.display());
    Ok(files)
}
