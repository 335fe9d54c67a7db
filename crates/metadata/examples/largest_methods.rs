//! Lists the ten methods of an assembly that have the most instructions.
//!
//! `cargo run -p ilkit-metadata --example largest_methods -- App.dll`

use std::cmp::Reverse;
use std::error::Error;
use std::{env, fs};

use ilkit_metadata::{Image, MethodDefId};

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(env::args().nth(1).ok_or("name an assembly")?)?;
    let image = Image::parse(&bytes)?;

    let mut methods = Vec::new();
    for id in image.ids::<MethodDefId>() {
        if let Some(body) = image.body(&image.row(id)?)? {
            methods.push((body.instructions().count(), id));
        }
    }
    methods.sort_by_key(|&(count, _)| Reverse(count));
    for &(count, id) in methods.iter().take(10) {
        let class = image.string(image.row(image.method_owner(id)?)?.name)?;
        println!("{count:>7}  {class}::{}", image.string(image.row(id)?.name)?);
    }
    Ok(())
}
