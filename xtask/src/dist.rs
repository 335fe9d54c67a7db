//! Builds the release archive, and tries it as someone with no .NET would.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::process::stdout_of;
use crate::tools;

/// Each shell, and where it looks for the script.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/ilkit"),
    ("fish", "share/fish/vendor_completions.d/ilkit.fish"),
    ("zsh", "share/zsh/site-functions/_ilkit"),
];

const DOCUMENTS: [&str; 6] =
    ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "examples"];

/// The same files give the same archive, whoever packs them and when.
const REPEATABLY: [&str; 5] =
    ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mtime=2000-01-01Z"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Build nothing, and try this binary, such as one that `cargo install` has made
    #[arg(long, value_name = "BINARY")]
    check: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if let Some(binary) = &args.check {
        return check_binary(&fs::canonicalize(binary)?);
    }
    let name = format!("ilkit-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let archive = tools::target_folder().join("dist").join(format!("{name}.tar.gz"));
    let staged = TempDir::new()?;
    lay_out(&tools::ilkit()?, &staged.path().join(&name))?;
    fs::create_dir_all(archive.with_file_name(""))?;
    stdout_of(tar(staged.path()).args(REPEATABLY).arg("-czf").arg(&archive).arg(&name))?;

    let unpacked = TempDir::new()?;
    stdout_of(tar(unpacked.path()).arg("-xzf").arg(&archive))?;
    let programs = unpacked.path().join(name).join("bin");
    check_binary(&programs.join("ilkit"))?;
    check_drop_ins(&programs)?;
    println!("{}", archive.display());
    Ok(())
}

/// As under `/usr/local` or `~/.local`.
fn lay_out(ilkit: &Path, root: &Path) -> Result<()> {
    let place = |path: &str| {
        let path = root.join(path);
        fs::create_dir_all(path.with_file_name("")).map(|()| path)
    };
    fs::copy(ilkit, place("bin/ilkit")?)?;
    symlink("ilkit", place("bin/ilasm")?)?;
    symlink("ilkit", place("bin/ildasm")?)?;
    for (shell, path) in COMPLETIONS {
        fs::write(place(path)?, stdout_of(Command::new(ilkit).args(["completions", shell]))?)?;
    }
    stdout_of(Command::new(ilkit).arg("man").arg(root.join("share/man/man1")))?;
    let documents = root.join("share/doc/ilkit");
    fs::create_dir_all(&documents)?;
    let mut copy = Command::new("cp");
    stdout_of(copy.arg("-R").args(DOCUMENTS).arg(documents).current_dir(tools::workspace()))?;
    Ok(())
}

fn tar(folder: &Path) -> Command {
    let mut tar = Command::new("tar");
    tar.current_dir(folder);
    tar
}

/// In `folder`, and with nothing in its environment that could lead to .NET or Mono.
fn bare(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().current_dir(folder);
    command
}

fn check_binary(ilkit: &Path) -> Result<()> {
    let folder = TempDir::new()?;
    for (name, text) in [
        ("six.il", "ldc.i4.6  ldc.i4.7  mul"),
        ("six.cs", "Console.WriteLine(Enumerable.Repeat(6, 7).Sum());"),
        ("six.rs", "fn main() { let mut n = 0; for _ in 0..7 { n += 6; } println!(\"{n}\"); }"),
    ] {
        fs::write(folder.path().join(name), text)?;
        let mut run = bare(ilkit, folder.path());
        let printed = stdout_of(run.args(["run", "--runtime", "embedded", name]))?;
        ensure!(printed == "42\n", "{name} printed {printed:?}");
    }
    let mut explore = bare(ilkit, folder.path());
    let mut server = explore.args(["explore", "--no-browser"]).stdout(Stdio::piped()).spawn()?;
    let page = server.stdout.take().context("it is piped").and_then(first_page);
    server.kill()?;
    server.wait()?;
    ensure!(page?.contains("<title>"), "the explorer serves no page");
    println!("{} runs IL, C# and Rust, and serves the explorer", ilkit.display());
    Ok(())
}

/// The answer at the address that the explorer prints.
fn first_page(printed: impl Read) -> Result<String> {
    let line = BufReader::new(printed).lines().next().context("the explorer prints nothing")??;
    let address = line.split_once("http://").and_then(|(_, address)| address.split_once('/'));
    let (host, path) = address.context("the explorer prints no address")?;
    let mut connection = TcpStream::connect(host)?;
    let mut answer = String::new();
    write!(connection, "GET /{path} HTTP/1.0\r\nHost: {host}\r\n\r\n")?;
    connection.read_to_string(&mut answer)?;
    Ok(answer)
}

fn check_drop_ins(programs: &Path) -> Result<()> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join("a.il"), ".assembly a {} .class Marker {}")?;
    stdout_of(bare(&programs.join("ilasm"), folder.path()).args(["-DLL", "a.il"]))?;
    let text = stdout_of(bare(&programs.join("ildasm"), folder.path()).arg("a.dll"))?;
    ensure!(text.contains("Marker"), "ildasm printed {text:?}");
    Ok(())
}
