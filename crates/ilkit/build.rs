//! Links the binary to start quickly.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // Relocating a position-independent binary takes a tenth of a small program's whole run.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
