//! Prints an assembly as IL text, or only its methods of one name.
//!
//! `cargo run -p ilkit-ildasm --example disassemble -- App.dll [Main]`

use std::error::Error;
use std::{env, fs, io};

use ilkit_ildasm::{Disassembly, Options, Pick};
use ilkit_metadata::Image;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let bytes = fs::read(arguments.next().ok_or("name an assembly")?)?;
    let image = Image::parse(&bytes)?;

    let pick = arguments.next().map(|name| Pick { method: Some(name), ..Pick::default() });
    let options = Options { pick, ..Options::default() };
    let disassembly = Disassembly::new(&image, &options).map_err(|error| error.message)?;
    for diagnostic in disassembly.write(&mut io::stdout())? {
        eprintln!("{}", diagnostic.message);
    }
    Ok(())
}
