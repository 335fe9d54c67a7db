//! Finds the .NET that is installed, if there is one.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ilkit_diagnostic::Diagnostic;

use crate::platform::DOTNET_ROOTS;

/// An installation of .NET.
pub(crate) struct Dotnet {
    /// The folder that holds the `dotnet` program.
    pub(crate) root: PathBuf,
    /// The folder of the newest runtime's assemblies.
    pub(crate) framework: PathBuf,
}

impl Dotnet {
    /// Looks in `DOTNET_ROOT`, then for `dotnet` on `PATH`, then in the usual places.
    pub(crate) fn find() -> Option<Self> {
        let path = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&path).filter_map(|folder| {
            let program = folder.join("dotnet").with_extension(env::consts::EXE_EXTENSION);
            Some(fs::canonicalize(program).ok()?.parent()?.to_owned())
        });
        let own = env::home_dir().map(|home| home.join(".dotnet"));
        let named = env::var_os("DOTNET_ROOT").map(PathBuf::from);
        let mut roots =
            named.into_iter().chain(on_path).chain(DOTNET_ROOTS.map(PathBuf::from)).chain(own);
        roots.find_map(|root| {
            Some(Self { framework: newest_in(&root.join("shared/Microsoft.NETCore.App"))?, root })
        })
    }

    /// The error for when there is none.
    pub(crate) fn missing() -> Diagnostic {
        Diagnostic::error(".NET is not installed")
            .with_help("if it is, set DOTNET_ROOT to its folder")
    }

    /// What to compile against: an SDK's reference assemblies, or else the runtime's own.
    pub(crate) fn reference_folder(self) -> PathBuf {
        let pack = newest_in(&self.root.join("packs/Microsoft.NETCore.App.Ref"));
        pack.and_then(|pack| newest_in(&pack.join("ref"))).unwrap_or(self.framework)
    }

    /// The folders of the assemblies that programs may refer to: the runtime's, and ASP.NET's.
    pub(crate) fn library_folders(self) -> Vec<PathBuf> {
        let web = newest_in(&self.root.join("shared/Microsoft.AspNetCore.App"));
        [self.framework].into_iter().chain(web).collect()
    }
}

/// The folder with the highest version for a name.
fn newest_in(folder: &Path) -> Option<PathBuf> {
    let newest = fs::read_dir(folder).ok()?.flatten().max_by_key(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let (release, preview) = name.split_once('-').unwrap_or((&name, ""));
        let numbers: Vec<u32> = release.split('.').map_while(|part| part.parse().ok()).collect();
        (numbers, preview.is_empty(), preview.to_owned())
    });
    newest.map(|entry| entry.path())
}
