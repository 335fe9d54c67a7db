//! Lists what is wrong with assemblies, finding their references in their own folders:
//!
//! ```text
//! cargo run -p ilkit-verify --example verify -- Shapes.dll
//! ```

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs};

use ilkit_types::Assembly;
use ilkit_verify::{Rules, verify_assembly};

fn main() -> Result<(), Box<dyn Error>> {
    for path in env::args_os().skip(1).map(PathBuf::from) {
        let assembly = Arc::new(Assembly::new(fs::read(&path)?)?);
        let beside = Arc::new(move |name: &str| {
            let bytes = fs::read(path.with_file_name(format!("{name}.dll"))).ok()?;
            Assembly::new(bytes).ok().map(Arc::new)
        });
        for report in verify_assembly(&assembly, &beside, Rules::Verifiable) {
            let offset =
                report.offset.map(|offset| format!(" IL_{offset:04x}")).unwrap_or_default();
            let (verdict, code) = (report.verdict, report.code.name());
            println!("{verdict:?} {code} {}{offset}: {}", report.name, report.message);
        }
    }
    Ok(())
}
