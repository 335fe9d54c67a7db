//! Finds the assemblies that an input refers to.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ilkit_types::{Assembly, Locator};

use crate::bytes::Bytes;
use crate::dotnet::Dotnet;
use crate::failure::{Failure, Result};
use crate::input::load;

// Clap would take a doc comment here for the description of every command that has this option.
#[derive(clap::Args, Default)]
pub(crate) struct ReferenceArgs {
    /// An assembly that the input refers to, or a folder of them
    #[arg(short = 'r', long = "reference", value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl ReferenceArgs {
    /// Each file, and each assembly in each folder.
    pub(crate) fn open_all(&self) -> Result<Vec<Arc<Assembly>>> {
        let mut assemblies = Vec::new();
        for path in &self.paths {
            match path.is_dir() {
                true => assemblies.extend(open_folder(path)),
                false => assemblies.push(open(path)?),
            }
        }
        Ok(assemblies)
    }
}

/// What references to .NET's own assemblies bind to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ClassLibrary {
    /// The installed .NET; if there is none, the embedded library.
    Installed,
    /// The embedded library.
    Embedded,
}

impl ClassLibrary {
    /// The embedded library if it has all that is needed, and else the installed .NET.
    pub(crate) const EITHER: &[Self] = &[Self::Embedded, Self::Installed];
}

/// Looks among the files and folders of `-r`, then beside the input, then in the class library.
pub(crate) struct References {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    library: ClassLibrary,
    installed: OnceLock<Vec<PathBuf>>,
    embedded: OnceLock<Arc<Assembly>>,
    /// What each name, in lower case, was found to be.
    known: Mutex<HashMap<String, Option<Arc<Assembly>>>>,
}

impl References {
    /// The references of the file at `input`. It fails if one that `args` names cannot be read.
    pub(crate) fn new(args: &ReferenceArgs, input: &Path) -> Result<Self> {
        Self::with_library(args, input, ClassLibrary::Installed)
    }

    pub(crate) fn with_library(
        args: &ReferenceArgs,
        input: &Path,
        library: ClassLibrary,
    ) -> Result<Self> {
        let (folders, files): (Vec<_>, Vec<_>) =
            args.paths.iter().cloned().partition(|path| path.is_dir());
        let mut known = HashMap::new();
        for file in files.iter().rev() {
            let assembly = open(file)?;
            known.insert(assembly.name().to_lowercase(), Some(assembly));
        }
        let beside = Path::new(".").join(input).with_file_name("");
        let folders = folders.into_iter().chain([beside]).collect();
        let (installed, embedded) = Default::default();
        Ok(Self { files, folders, library, installed, embedded, known: Mutex::new(known) })
    }

    pub(crate) fn library(&self) -> ClassLibrary {
        self.library
    }

    fn search(&self, name: &str) -> Option<Arc<Assembly>> {
        // The name comes from the input, and must not lead out of the folders.
        if Path::new(name).file_name()? != name {
            return None;
        }
        let embedded = || ilkit_corelib::stands_for(name).then(|| self.embedded());
        match self.library {
            ClassLibrary::Embedded => embedded().or_else(|| find_in(&self.folders, name)),
            ClassLibrary::Installed => find_in(&self.folders, name)
                .or_else(|| find_in(self.installed(), name))
                .or_else(|| {
                    self.installed().is_empty().then(|| facade(name).or_else(embedded)).flatten()
                }),
        }
    }

    /// Where an assembly lies, if it is among those of `-r` or beside the input.
    pub(crate) fn own_path(&self, name: &str) -> Option<PathBuf> {
        let beside = self.folders.iter().map(|folder| folder.join(format!("{name}.dll")));
        let is_it =
            |path: &PathBuf| open(path).is_ok_and(|it| it.name().eq_ignore_ascii_case(name));
        self.files.iter().cloned().chain(beside).find(is_it)
    }

    /// Whether the embedded library is standing in for a .NET that is not installed.
    pub(crate) fn uses_stand_in(&self) -> bool {
        self.library == ClassLibrary::Installed && self.embedded.get().is_some()
    }

    fn embedded(&self) -> Arc<Assembly> {
        Arc::clone(self.embedded.get_or_init(embedded_library))
    }

    /// An input that brings its own core library would clash with the installed one.
    fn installed(&self) -> &[PathBuf] {
        self.installed.get_or_init(|| {
            let is_core =
                |name| find_in(&self.folders, name).is_some_and(|found| found.is_core_library());
            let has_own_core = ilkit_types::CORE_LIBRARY_NAMES.into_iter().any(is_core);
            Dotnet::find()
                .filter(|_| !has_own_core)
                .map(Dotnet::library_folders)
                .unwrap_or_default()
        })
    }
}

impl Locator for References {
    fn locate(&self, name: &str) -> Option<Arc<Assembly>> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(name.to_lowercase()).or_insert_with(|| self.search(name)).clone()
    }
}

pub(crate) fn embedded_library() -> Arc<Assembly> {
    Arc::new(Assembly::new(ilkit_corelib::IMAGE).expect("the build checks the library"))
}

/// The assemblies among a folder's libraries, which may be native too, by name.
pub(crate) fn open_folder(folder: &Path) -> Vec<Arc<Assembly>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dll"))
    });
    paths.sort();
    paths.iter().filter_map(|path| open(path).ok()).collect()
}

fn facade(name: &str) -> Option<Arc<Assembly>> {
    let image = ilkit_corelib::facade(name).expect("the build checks the library")?;
    Assembly::new(image).ok().map(Arc::new)
}

/// As on .NET, the case of a name does not matter, but only a miss pays for listing the folders.
fn find_in(folders: &[PathBuf], name: &str) -> Option<Arc<Assembly>> {
    let file_names = [format!("{name}.dll"), format!("{name}.exe"), name.to_owned()];
    let exact = folders.iter().flat_map(|folder| file_names.iter().map(|file| folder.join(file)));
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let loose = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(&file_names[0]));
    exact
        .chain(loose.map(|entry| entry.path()))
        .filter(|path| path.is_file())
        .find_map(|path| open(&path).ok())
}

/// Maps an assembly into memory, so that only the pages that are used get read.
fn open(path: &Path) -> Result<Arc<Assembly>> {
    load(path, Bytes::of_binary(path).map_err(|error| Failure::of_reading(path, error))?)
}
