//! Prints what differs between two assemblies:
//!
//! ```text
//! cargo run -p ilkit-diff --example diff -- Old.dll New.dll
//! ```

use std::error::Error;
use std::{env, fs};

use ilkit_diff::{Precision, diff};
use ilkit_metadata::Image;

fn main() -> Result<(), Box<dyn Error>> {
    let files = env::args_os().skip(1).map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let [old, new] = &files[..] else { return Err("name two assemblies".into()) };
    for difference in diff(&Image::parse(old)?, &Image::parse(new)?, Precision::Meaning)? {
        println!("{difference}");
    }
    Ok(())
}
