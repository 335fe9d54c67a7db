//! Links the binary to start quickly.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        // Relocating a position-independent binary takes a tenth of a small program's whole run.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|library| library == "gnu") {
        // Loading the unwinder as a shared library takes a twentieth.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
