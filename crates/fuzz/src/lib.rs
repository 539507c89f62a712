//! Feeds any bytes to each parser, and uses what comes out as the program would. `scripts/fuzz` runs it.
//!
//! A target fails by a panic, by hanging, or by taking too much memory. `seeds/` has inputs to start
//! from, and the tests run those too.

mod class;
mod games;

/// Takes any bytes, and says whether they were accepted.
pub type Target = fn(&[u8]) -> bool;

/// Each has a folder of its name in `seeds/`.
pub const TARGETS: [(&str, Target); 9] = [
    ("protocol", games::protocol),
    ("replay", games::replay),
    ("notation", games::notation),
    ("maze", games::maze),
    ("settings", games::settings),
    ("download", class::download),
    ("roster", class::roster),
    ("rubric", class::rubric),
    ("submission", class::submission),
];

/// Several files as one input: each begins with a line that has `@@` and its name.
fn files(bytes: &[u8]) -> std::collections::BTreeMap<String, Vec<u8>> {
    let (mut all, mut name) = (std::collections::BTreeMap::<_, Vec<u8>>::new(), String::new());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_prefix(b"@@") {
            Some(rest) => name = String::from_utf8_lossy(rest).trim_end_matches('\n').to_owned(),
            None => all.entry(name.clone()).or_default().extend(line),
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    /// A seed that is refused would leave the fuzzer at the door.
    #[test]
    fn every_seed_is_accepted() {
        for (name, target) in super::TARGETS {
            let seeds = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name)).unwrap();
            let seeds: Vec<_> = seeds.map(|seed| seed.unwrap().path()).collect();
            let refused: Vec<_> = seeds.iter().filter(|seed| !target(&fs::read(seed).unwrap())).collect();
            assert!(!seeds.is_empty() && refused.is_empty(), "{name}: {refused:?}");
        }
    }
}
