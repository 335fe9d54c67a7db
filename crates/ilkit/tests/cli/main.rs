//! The command line, run as users run it, with a module for each command.

mod asm;
mod csharp;
mod diff;
mod dis;
mod docs;
mod dropin;
mod dtr;
mod files;
mod inspect;
mod run;
mod verify;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const PROGRAM: &str = "\
.assembly extern mscorlib {}
.assembly hello {}
.class Program
{
  .method public static int32 Main()
  {
    .entrypoint
    ldc.i4 100
    ret
  }
}
";

/// An empty folder to run commands in.
struct Folder(TempDir);

/// How a command ended.
#[derive(Debug)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Runs `ilkit` with these words, which spaces part.
    fn run(&self, words: &str) -> Ran {
        self.run_as(Command::new(env!("CARGO_BIN_EXE_ilkit")), words)
    }

    fn run_as(&self, mut command: Command, words: &str) -> Ran {
        let output = command.args(words.split(' ')).current_dir(self.0.path()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|said| String::from_utf8(said).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn succeed(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.code, 0, "{ran:?}");
        ran.stdout
    }
}

impl Ran {
    #[track_caller]
    fn assert_fails(&self, code: i32, says: &[&str]) {
        assert!(
            self.code == code && says.iter().all(|words| self.stderr.contains(words)),
            "{self:?}"
        );
    }
}
