//! Runs the commands that the README and the manual show.
//!
//! In a `console` block, a line after `$ ` is run by the shell, and the lines below it are what it
//! prints, where `…` stands for any lines. `cat` of a file that is not there yet writes that file.
//! Each page has a folder of its own, with a copy of `examples`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Folder;

/// A command, and what the page says that it prints.
struct Shown<'a> {
    command: &'a str,
    lines: Vec<&'a str>,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let manual = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = manual.chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)));
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn commands(page: &str) -> Vec<Shown<'_>> {
    let consoles = blocks(page).filter(|&(language, _)| language == "console");
    let mut shown: Vec<Shown> = Vec::new();
    for line in consoles.flat_map(|(_, text)| text.lines()) {
        match line.strip_prefix("$ ") {
            Some(command) => shown.push(Shown { command, lines: Vec::new() }),
            None => shown.last_mut().expect("a block starts with a command").lines.push(line),
        }
    }
    shown
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.iter().all(|line| line.is_empty()),
        ["…", rest @ ..] => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

fn run(shown: &Shown, folder: &Folder) -> Result<(), String> {
    if let Some(name) = shown.command.strip_prefix("cat ").filter(|name| !folder.has(name)) {
        folder.write(name, shown.lines.join("\n") + "\n");
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_ilkit")).with_file_name("");
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {}", shown.command)])
        .env_clear()
        .env("PATH", format!("{}:/usr/bin:/bin", programs.display()))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
    // A page that shows nothing of what is printed does not mean to show a failure.
    let shows_output = shown.lines.iter().any(|&line| line != "…");
    let is_right = fits(&shown.lines, &lines) && (shows_output || output.status.success());
    if is_right { Ok(()) } else { Err(format!("$ {}\n{printed}", shown.command)) }
}

#[test]
fn commands_print_what_the_pages_show() {
    let (mut count, mut faults) = (0, Vec::new());
    for (path, page) in pages() {
        let folder = Folder::with(&[]);
        let mut copy = Command::new("cp");
        copy.arg("-R").arg(root().join("examples")).arg(folder.path(""));
        assert!(copy.status().unwrap().success());
        for shown in commands(&page) {
            count += 1;
            faults.extend(run(&shown, &folder).err().map(|it| format!("{}: {it}", path.display())));
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_command_is_shown_where_it_is_not_run() {
    for (path, page) in pages() {
        let others = blocks(&page).filter(|&(language, _)| language != "console");
        for line in others.flat_map(|(_, text)| text.lines()) {
            let is_synopsis = line.contains('[');
            let is_command = line.starts_with("$ ") || line.starts_with("ilkit ") && !is_synopsis;
            assert!(!is_command, "{}: {line}", path.display());
        }
    }
}

#[test]
fn every_option_is_in_the_manual() {
    let (folder, manual) = (Folder::with(&[]), pages());
    for command in "run asm dis verify diff compile decompile trace graph explore".split(' ') {
        let help = folder.succeed(&format!("{command} -h"));
        for line in help.lines().map(str::trim).filter(|line| line.starts_with('-')) {
            let spellings = line.split([',', ' ']).filter(|word| !word.is_empty());
            let mut spellings = spellings.take_while(|word| word.starts_with('-'));
            let is_shown =
                |option| manual.iter().any(|(_, page)| page.contains(&format!("`{option}")));
            assert!(spellings.any(is_shown), "{command} {line}");
        }
    }
}

#[test]
fn links_lead_to_pages_and_headings_that_exist() {
    let anchor_of = |heading: &str| {
        let kept = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        kept.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2);
        let links = prose.flat_map(|text| text.split("](").skip(1));
        let targets = links.filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            let is_there = match anchor {
                "" => file.exists(),
                _ => fs::read_to_string(file).is_ok_and(has_heading),
            };
            assert!(is_there, "{}: {target}", path.display());
        }
    }
}
