//! What the fuzz targets share. Each target takes its input through the same library calls as the
//! commands do, and fails by a panic, or by passing libFuzzer's limits of time and memory.

use std::sync::{Arc, LazyLock};

use ilkit_diagnostic::{Diagnostic, Format, Sources};
use ilkit_types::Assembly;

static LIBRARY: LazyLock<Arc<Assembly>> = LazyLock::new(|| {
    Arc::new(Assembly::new(ilkit_corelib::IMAGE).expect("the embedded library is an image"))
});

/// The embedded class library.
pub fn library() -> Arc<Assembly> {
    Arc::clone(&LIBRARY)
}

/// Finds references as the commands do when no .NET is installed.
pub fn locate(assembly: &str) -> Option<Arc<Assembly>> {
    ilkit_corelib::stands_for(assembly).then(library)
}

/// Renders each diagnostic both ways, which panics if its span is not in its file.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics {
        for format in [Format::Plain, Format::Json] {
            assert!(!diagnostic.render(sources, format).is_empty());
        }
    }
}
