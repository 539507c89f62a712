//! Lists the example bots, so that the binary can tell a copy of one.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let examples = Path::new("../../examples").canonicalize().expect("the examples are there");
    let (mut list, mut paths) = (String::new(), vec![examples.clone()]);
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&examples).expect("it is among them");
        if path.is_dir() && name != Path::new("courses") {
            let entries = fs::read_dir(&path).expect("the examples can be read");
            let mut entries: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            entries.sort();
            paths.append(&mut entries);
        } else if path
            .extension()
            .is_some_and(|ending| ["py", "java", "cpp", "hpp"].iter().any(|one| ending == *one))
        {
            list += &format!("({name:?}, include_str!({path:?})),\n");
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("examples.rs"), format!("&[{list}]")).expect("cargo's folder can be written");
    println!("cargo::rerun-if-changed=../../examples");
}
