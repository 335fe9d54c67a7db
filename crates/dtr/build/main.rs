//! Cuts the support library into declarations, so that a program reads only those that it uses.

mod items;
mod tables;
mod unicode;

use std::path::PathBuf;
use std::{env, fs, io};

/// In `support/`. Of two `impl`s that fit, the first wins, so the order matters.
const FILES: &str = "host traits operators compare limits integers wide floats option result \
    ranges iterator adapters sources slices sorting arrays sequences vec chars str patterns string \
    utf8 cow format format_lists format_floats errors boxes cells erased queues maps \
    map_iterators entries sets sorted io process time";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=support");
    let mut source = String::new();
    for name in FILES.split(' ') {
        source += &fs::read_to_string(format!("support/{name}.rs"))?;
    }
    source += &unicode::functions();
    let lines: Vec<&str> = source.lines().collect();
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("library.rs"), tables::write(&items::split(&lines)))
}
