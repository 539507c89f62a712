//! Builds `crates/sim`, the library that the kits load, for the binary to carry.
//!
//! Stable cargo cannot depend on a `cdylib`, so this runs another cargo.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    let variable = |name| env::var(name).expect("cargo sets it");
    let (out, target, profile) =
        (PathBuf::from(variable("OUT_DIR")), variable("TARGET"), variable("PROFILE"));
    // A library that is built already; or /dev/null for `cargo check`, which may have no linker for the target.
    println!("cargo::rerun-if-env-changed=TILTYARD_SIM");
    if let Ok(built) = env::var("TILTYARD_SIM") {
        println!("cargo::rerun-if-changed={built}");
        let library = fs::read(built).expect("TILTYARD_SIM names a file");
        return fs::write(out.join("sim"), library).expect("cargo's folder can be written");
    }
    // One for checking, testing and building, which each have an OUT_DIR of their own.
    let folder = out.ancestors().nth(2).expect("OUT_DIR is deep in the target folder").join("sim-target");
    let name = if profile == "release" { "release" } else { "dev" };

    let mut cargo = Command::new(variable("CARGO"));
    cargo.args(["build", "--package", "tiltyard-sim", "--profile", name, "--target", &target]);
    for setting in ["panic='abort'", "strip=true", "debug=false"] {
        cargo.args(["--config", &format!("profile.{name}.{setting}")]);
    }
    cargo
        .arg("--target-dir")
        .arg(&folder)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_BUILD_BUILD_DIR");
    assert!(cargo.status().expect("cargo runs").success(), "tiltyard-sim does not build");

    let library = match &*variable("CARGO_CFG_TARGET_OS") {
        "windows" => "tiltyard_sim.dll",
        "macos" => "libtiltyard_sim.dylib",
        _ => "libtiltyard_sim.so",
    };
    let built = folder.join(target).join(profile).join(library);
    fs::copy(&built, out.join("sim")).expect("the library was built");
    let rule = fs::read_to_string(built.with_extension("d")).expect("cargo lists what it read");
    for source in rule.replace("\\ ", "\0").split_whitespace().skip(1) {
        println!("cargo::rerun-if-changed={}", source.replace('\0', " "));
    }
    println!("cargo::rerun-if-changed=../../Cargo.lock");
}
