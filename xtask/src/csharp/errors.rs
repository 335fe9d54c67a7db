//! Each paragraph of the files in `crates/csharp/tests/errors` is a wrong program, whose faulty
//! lines end in `// error: CSnnnn`. Roslyn and ilkit must both find those errors on those lines.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::roslyn::{Error, Roslyn};
use super::{Shape, compile};
use crate::process::output_of;
use crate::tally::Tally;
use crate::tools;

pub(super) fn run() -> Result<()> {
    let ilkit = tools::ilkit()?;
    let roslyn = Roslyn::new()?;
    let scratch = TempDir::new()?;
    let programs = write_programs(scratch.path())?;
    let image_of = |source: &Path| source.with_extension("dll");
    let answers = roslyn.compile(&programs, image_of, Shape::Release)?;
    let answers: HashMap<&Path, _> = programs.iter().map(PathBuf::as_path).zip(answers).collect();

    let by_roslyn = Tally::of("refused by Roslyn as marked", &programs, |program| {
        check(program, &answers[program])
    });
    let by_ilkit = Tally::of("refused by ilkit as marked", &programs, |program| {
        let mut command = compile(&ilkit, program, &image_of(program), Shape::Release);
        let said = output_of(command.args(["--message-format", "json"]))?.stderr;
        let errors =
            String::from_utf8_lossy(&said).lines().filter_map(parse_error).collect::<Vec<_>>();
        check(program, &errors)
    });
    Tally::judge(&[by_roslyn, by_ilkit], 0)
}

/// Gives each program a file, named after its source and the line where it starts there.
fn write_programs(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut programs = Vec::new();
    for file in tools::files_under(&tools::workspace().join("crates/csharp/tests/errors"), &["cs"])?
    {
        let stem = file.file_stem().unwrap_or_default().display();
        let mut line = 1;
        for paragraph in fs::read_to_string(&file)?.split("\n\n") {
            let program = folder.join(format!("{stem}_{line}.cs"));
            fs::write(&program, paragraph.trim_end())?;
            programs.push(program);
            line += paragraph.lines().count() + 1;
        }
    }
    Ok(programs)
}

fn check(program: &Path, found: &[Error]) -> Result<()> {
    let text = fs::read_to_string(program)?;
    let marks = text
        .lines()
        .zip(1..)
        .filter_map(|(text, line)| Some((text.split_once("// error: ")?.1, line)));
    let marked: Vec<Error> = marks
        .flat_map(|(codes, line)| {
            codes
                .split([',', ' '])
                .filter(|code| code.starts_with("CS"))
                .map(move |code| (code.to_owned(), line))
        })
        .collect();
    ensure!(!marked.is_empty(), "no line is marked");
    ensure!(
        marked.iter().all(|error| found.contains(error)),
        "expected {marked:?}, found {found:?}"
    );
    Ok(())
}

fn parse_error(json: &str) -> Option<Error> {
    let error: serde_json::Value = serde_json::from_str(json).ok()?;
    Some((error["code"].as_str()?.to_owned(), error["place"]["line"].as_u64()?.try_into().ok()?))
}
