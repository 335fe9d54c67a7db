//! Assembles IL text in memory, and shows an error the way the command line would.
//!
//! `cargo run -p ilkit-ilasm --example assemble`

use ilkit_diagnostic::{Format, Sources};
use ilkit_ilasm::{NoFiles, Options, assemble};

const TEXT: &str = "
.assembly Maths {}
.method public static int32 Twice(int32 number)
{
  ldarg number
  dup
  add
  ret
}";

fn main() {
    for text in [TEXT.to_owned(), TEXT.replace("ldarg number", "ldarg numbr")] {
        let mut sources = Sources::default();
        let file = sources.add("maths.il", text);
        let outcome = assemble(&mut sources, &[file], &Options::new("Maths.dll"), &mut NoFiles);
        for diagnostic in &outcome.diagnostics {
            println!("{}", diagnostic.render(&sources, Format::Plain));
        }
        if let Some(assembly) = outcome.assembly {
            println!("Maths.dll has {} bytes", assembly.image.len());
        }
    }
}
