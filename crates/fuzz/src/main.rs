//! What `cargo fuzz` runs. `FUZZ_TARGET` chooses the parser, so that one build serves them all.

#![no_main]

use std::sync::LazyLock;

use tiltyard_fuzz::{TARGETS, Target};

static CHOSEN: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|(own, _)| *own == name).expect("FUZZ_TARGET names a folder of seeds/").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    CHOSEN(bytes);
});
