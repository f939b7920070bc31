//! Links the unoptimised program at a fixed address on Linux.
//!
//! Unoptimised code has some 20,000 more addresses to relocate, which would add a millisecond to every start. A build
//! that optimises this crate, as the `dist` profile does, stays position-independent.

fn main() {
    let is = |name, value| std::env::var(name).is_ok_and(|set| set == value);
    let is_static = std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if is("OPT_LEVEL", "0") && is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
