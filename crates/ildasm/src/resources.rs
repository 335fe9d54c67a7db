//! The files that go with the text, under names that are safe on any system.

use std::borrow::Cow;

use ilkit_metadata::{Image, ManifestResourceId, Result, Win32Resource};
use rustc_hash::FxHashSet;

/// The name of the `.res` file that holds the Win32 resources.
pub const WIN32_RESOURCES: &str = "win32.res";

/// Leaves room for a number, within what every file system allows.
const LONGEST_NAME: usize = 120;

/// A file to save with the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResourceFile<'a> {
    /// Its name, which is no path and is like no other in any case.
    pub name: String,
    /// Its content.
    pub bytes: Cow<'a, [u8]>,
}

/// Each embedded resource, and then the Win32 resources if there are any.
pub fn resource_files<'a>(image: &Image<'a>) -> impl Iterator<Item = Result<ResourceFile<'a>>> {
    let managed = file_names(image).filter_map(|(id, name)| {
        let bytes = image.row(id).and_then(|row| image.resource(&row)).transpose()?;
        Some(bytes.map(|bytes| ResourceFile { name, bytes: bytes.into() }))
    });
    let win32 = image.win32_resources().map(|resources| {
        let bytes = Win32Resource::encode_file(&resources).into();
        (!resources.is_empty()).then(|| ResourceFile { name: WIN32_RESOURCES.to_owned(), bytes })
    });
    managed.chain(win32.transpose())
}

/// A file name for each manifest resource.
pub(crate) fn file_names(image: &Image) -> impl Iterator<Item = (ManifestResourceId, String)> {
    let mut taken = FxHashSet::from_iter([WIN32_RESOURCES.to_owned()]);
    image.ids().map(move |id: ManifestResourceId| {
        let mut name =
            safe_name(image.row(id).and_then(|row| image.string(row.name)).unwrap_or_default());
        while !taken.insert(name.to_ascii_lowercase()) {
            name = format!("{}_{name}", id.0);
        }
        (id, name)
    })
}

fn safe_name(name: &str) -> String {
    let is_safe =
        |character: &char| character.is_ascii_alphanumeric() || "._-".contains(*character);
    let characters = name.chars().map(|character| Some(character).filter(is_safe).unwrap_or('_'));
    let name: String = characters.take(LONGEST_NAME).collect();
    let name = name.trim_end_matches('.');
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = matches!(
        stem.trim_end_matches(|last: char| last.is_ascii_digit()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    if stem.is_empty() || stem.starts_with('-') || is_device {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::safe_name;

    #[test]
    fn a_name_cannot_leave_the_folder_or_mean_a_device() {
        assert_eq!(safe_name("App.Strings.resources"), "App.Strings.resources");
        assert_eq!(safe_name("../../.bashrc"), "_.._.._.bashrc");
        assert_eq!(safe_name("C:\\x"), "C__x");
        assert_eq!(safe_name(".."), "_");
        assert_eq!(safe_name("NUL.txt"), "_NUL.txt");
    }
}
