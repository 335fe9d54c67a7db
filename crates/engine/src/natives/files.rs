//! The file system, with .NET's exceptions. Paths come in full, and an open file is its descriptor.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use super::bind::{Bindable, Native};
use super::memory::Span;
use super::strings::new_strings;
use crate::failure::{Failure, Result};
use crate::object::{Array, Str};
use crate::platform::system;

pub(super) fn find(name: &str) -> Option<Native> {
    Some(match name {
        "CurrentDirectory" => {
            (|| std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned()).bind()
        }
        "IsFile" => (|path: Str| fs::metadata(path.text()).is_ok_and(|it| !it.is_dir())).bind(),
        "IsDirectory" => (|path: Str| Path::new(&path.text()).is_dir()).bind(),
        "Open" => open.bind(),
        "Read" => (|file, bytes: Span<u8>| {
            borrow(file).read(bytes.items_mut()).map(|count| count as i32).map_err(failure)
        })
        .bind(),
        "Write" => {
            (|file, bytes: Span<u8>| borrow(file).write_all(bytes.items()).map_err(failure)).bind()
        }
        "Seek" => seek.bind(),
        "LengthOf" => (|file| borrow(file).metadata().map(|it| it.len()).map_err(failure)).bind(),
        "SetLength" => (|file, length| borrow(file).set_len(length).map_err(failure)).bind(),
        "Close" => (|file| drop(ManuallyDrop::into_inner(borrow(file)))).bind(),
        "Delete" => delete.bind(),
        "Move" => (|from: Str, to: Str| {
            fs::rename(from.text(), to.text()).map_err(|error| failure_at(error, &to.text()))
        })
        .bind(),
        "CreateDirectory" => (|path: Str| {
            fs::create_dir_all(path.text()).map_err(|error| failure_at(error, &path.text()))
        })
        .bind(),
        "DeleteDirectory" => delete_directory.bind(),
        "NamesIn" => names_in.bind(),
        _ => return None,
    })
}

fn borrow(descriptor: i32) -> ManuallyDrop<File> {
    // SAFETY: a `FileStream` owns the descriptor, and only passes it while it is open.
    unsafe { system::borrow_file(descriptor) }
}

/// `mode` is a `FileMode`, and `access` a `FileAccess`.
fn open(path: Str, mode: u32, access: u32) -> Result<i32> {
    let [create_new, create, _, open_or_create, truncate, append] =
        [1, 2, 3, 4, 5, 6].map(|it| it == mode);
    let mut options = OpenOptions::new();
    options.read(access & 1 != 0).write(access & 2 != 0).create_new(create_new);
    options.create(create || open_or_create || append).truncate(create || truncate);
    let opened = options.open(path.text()).and_then(|mut file| {
        if append {
            _ = file.seek(SeekFrom::End(0)); // A pipe has no end to go to.
        }
        if file.metadata()?.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { Ok(file) }
    });
    opened.map(system::into_descriptor).map_err(|error| failure_at(error, &path.text()))
}

/// Gives -1 if it cannot be done.
fn seek(file: i32, offset: i64, origin: u32) -> i64 {
    let place = match origin {
        0 => SeekFrom::Start(offset as u64),
        1 => SeekFrom::Current(offset),
        _ => SeekFrom::End(offset),
    };
    borrow(file).seek(place).map_or(-1, |position| position as i64)
}

fn delete(path: Str) -> Result<()> {
    let deleted = fs::remove_file(path.text()).map_err(|error| failure_at(error, &path.text()));
    deleted.or_else(
        |failure| if failure.name == "FileNotFoundException" { Ok(()) } else { Err(failure) },
    )
}

fn delete_directory(path: Str, is_recursive: bool) -> Result<()> {
    let deleted =
        if is_recursive { fs::remove_dir_all(path.text()) } else { fs::remove_dir(path.text()) };
    deleted.map_err(|error| directory_failure(error, &path.text()))
}

fn names_in(path: Str) -> Result<Array> {
    let entries =
        fs::read_dir(path.text()).map_err(|error| directory_failure(error, &path.text()))?;
    let names: Vec<Vec<u16>> = entries
        .flatten()
        .map(|it| it.file_name().to_string_lossy().encode_utf16().collect())
        .collect();
    new_strings(names.iter().map(Vec::as_slice))
}

fn io_failure(name: &'static str, message: String) -> Failure {
    Failure { namespace: "System.IO", ..Failure::new(name, message) }
}

fn reason(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}

fn failure(error: io::Error) -> Failure {
    io_failure("IOException", reason(&error))
}

fn directory_failure(error: io::Error, path: &str) -> Failure {
    failure_at(
        if error.kind() == ErrorKind::NotFound { ErrorKind::NotADirectory.into() } else { error },
        path,
    )
}

fn failure_at(error: io::Error, path: &str) -> Failure {
    match error.kind() {
        ErrorKind::NotFound if Path::new(path).parent().is_some_and(Path::is_dir) => {
            io_failure("FileNotFoundException", format!("Could not find file '{path}'."))
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => io_failure(
            "DirectoryNotFoundException",
            format!("Could not find a part of the path '{path}'."),
        ),
        ErrorKind::PermissionDenied | ErrorKind::IsADirectory => Failure::new(
            "UnauthorizedAccessException",
            format!("Access to the path '{path}' is denied."),
        ),
        ErrorKind::AlreadyExists => {
            io_failure("IOException", format!("The file '{path}' already exists."))
        }
        _ => io_failure("IOException", format!("{} : '{path}'", reason(&error))),
    }
}
