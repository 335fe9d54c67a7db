//! An assembly that has been made, and the files that go with it.

use std::path::Path;

use ilkit_ilasm::Assembled;

use crate::failure::Result;
use crate::output::Outputs;
use crate::paths::is_standard_stream;

/// Runs on .NET Core 3.0, the first to read `rollForward`, and on any later release.
const RUNTIME_CONFIG: &str = r#"{
  "runtimeOptions": {
    "rollForward": "LatestMajor",
    "framework": {
      "name": "Microsoft.NETCore.App",
      "version": "3.0.0"
    }
  }
}
"#;

pub(crate) struct Artifact<'a> {
    pub(crate) image: &'a [u8],
    pub(crate) pdb: Option<&'a [u8]>,
    /// Whether `dotnet` is to start it, and so needs a `.runtimeconfig.json`.
    pub(crate) is_started: bool,
}

impl<'a> From<&'a Assembled> for Artifact<'a> {
    fn from(assembled: &'a Assembled) -> Self {
        let Assembled { image, pdb, is_program, .. } = assembled;
        Self { image, pdb: pdb.as_deref(), is_started: *is_program }
    }
}

impl Artifact<'_> {
    /// Writes the image and, beside it, the rest. A configuration of the user's own is kept.
    pub(crate) fn write(&self, path: &Path, mut outputs: Outputs) -> Result<()> {
        outputs.add(path, self.image)?;
        let is_stream = is_standard_stream(path) || (path.exists() && !path.is_file());
        if let Some(pdb) = self.pdb.filter(|_| !is_stream) {
            outputs.add(&path.with_extension("pdb"), pdb)?;
        }
        let config = path.with_extension("runtimeconfig.json");
        if self.is_started && !is_stream && !config.exists() {
            outputs.add(&config, RUNTIME_CONFIG.as_bytes())?;
        }
        outputs.commit()
    }
}
