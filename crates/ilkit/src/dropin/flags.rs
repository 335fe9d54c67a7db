//! Microsoft's way of spelling flags: `-name`, `-name=value` or `-name:value`, in any case, with
//! only the first three letters of the name counting.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ilkit_diagnostic::Diagnostic;

use crate::failure::{Failure, Result};

/// A flag that the tool knows.
pub(super) struct Flag {
    /// As the tool's list of flags spells it.
    pub(super) name: &'static str,
    value: Option<String>,
}

/// Splits a command line into flags and files. `known` has the names in lower case.
pub(super) fn split(
    arguments: Vec<OsString>,
    known: &[&'static str],
) -> Result<(Vec<Flag>, Vec<PathBuf>)> {
    let (mut flags, mut files) = (Vec::new(), Vec::new());
    for argument in arguments {
        let text = argument.to_str().unwrap_or_default();
        let flag = text.strip_prefix(['-', '/']).and_then(|flag| Flag::parse(flag, known));
        match flag {
            Some(flag) if text.starts_with('-') || !Path::new(text).exists() => flags.push(flag),
            None if text.starts_with('-') && text != "-" => {
                let unknown = Diagnostic::error(format!("unknown flag `{text}`"));
                let name = text.trim_start_matches('-').split(['=', ':']).next();
                return Err(unknown.suggesting(name.unwrap_or_default(), known).into());
            }
            _ => files.push(argument.into()),
        }
    }
    Ok((flags, files))
}

impl Flag {
    fn parse(text: &str, known: &[&'static str]) -> Option<Self> {
        let (written, value) = match text.split_once(['=', ':']) {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (text, None),
        };
        // `/output/a.il` is a path, though it starts like a flag.
        if written.contains(['/', '.']) {
            return None;
        }
        let written = written.trim_start_matches('-').to_ascii_lowercase();
        // An exact match comes first, to tell `arm64` from `arm`.
        let exact = known.iter().find(|name| **name == written);
        let stem = written.get(..3);
        let name =
            exact.or_else(|| known.iter().find(|name| stem.is_some() && name.get(..3) == stem))?;
        Some(Self { name, value })
    }

    pub(super) fn optional_value(&self) -> Option<&str> {
        self.value.as_deref().map(str::trim_start).filter(|value| !value.is_empty())
    }

    pub(super) fn value(&self) -> Result<&str> {
        self.optional_value().ok_or_else(|| self.needs("a value after `=`"))
    }

    /// Decimal, or hexadecimal after `0x`.
    pub(super) fn number<T: TryFrom<u64>>(&self) -> Result<T> {
        let text = self.value()?.to_ascii_lowercase();
        let (digits, radix) = text.strip_prefix("0x").map_or((&*text, 10), |digits| (digits, 16));
        let number = u64::from_str_radix(digits, radix).ok().and_then(|wide| wide.try_into().ok());
        number.ok_or_else(|| self.needs("a number in range"))
    }

    /// `major.minor`
    pub(super) fn version<T: std::str::FromStr>(&self) -> Result<(T, T)> {
        let parts = self.value()?.split_once('.');
        let version = parts.and_then(|(major, minor)| major.parse().ok().zip(minor.parse().ok()));
        version.ok_or_else(|| self.needs("a version such as `4.0`"))
    }

    pub(super) fn needs(&self, what: &str) -> Failure {
        Failure::Usage(format!("`-{}` needs {what}", self.name))
    }
}
