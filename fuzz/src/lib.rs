//! What the fuzz targets share. Each target takes its input through the same library calls as the
//! commands do, and fails by a panic, or by passing libFuzzer's limits of time and memory.

#[cfg(feature = "images")]
pub mod images;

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

/// Has libFuzzer change text mostly by `splice(text, donor, seed)`, since changed bytes seldom parse.
#[macro_export]
macro_rules! mutate_with {
    ($splice:path) => {
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            match str::from_utf8(&data[..size]) {
                Ok(text) if !seed.is_multiple_of(8) => {
                    let changed = $splice(text, text, seed);
                    $crate::overwrite(&mut data[..max_size], &changed)
                }
                _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
            }
        });

        libfuzzer_sys::fuzz_crossover!(|text: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
            let [text, donor] = [text, donor].map(String::from_utf8_lossy);
            $crate::overwrite(out, &$splice(&text, &donor, seed))
        });
    };
}

/// Fills `buffer` with as much of `text` as fits, and gives the length of that.
pub fn overwrite(buffer: &mut [u8], text: &str) -> usize {
    let length = text.floor_char_boundary(buffer.len());
    buffer[..length].copy_from_slice(&text.as_bytes()[..length]);
    length
}
