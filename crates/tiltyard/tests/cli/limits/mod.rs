//! The limits of docs/limits.md, each just inside and far past it, under a cap on memory and CPU time.

mod bots;
mod files;
mod games;

use std::fs::File;

use crate::yard::{Ran, Yard, assert_contains};

const RIVALS: &str = "stock:random stock:random";

/// Bots have limits of their own, which the soft one on memory does not reach.
const CAP: &str = "ulimit -S -d 2000000 && ulimit -t 60";

fn capped(yard: &Yard, words: &str) -> Ran {
    Ran::of(&mut yard.command_after(CAP, words))
}

/// The command that `prepare` gives for the first size succeeds, and that for the second is refused in these words.
#[track_caller]
fn assert_limit([inside, past]: [usize; 2], refusal: &str, prepare: impl Fn(&Yard, usize) -> String) {
    let yard = Yard::new();
    capped(&yard, &prepare(&yard, inside)).succeeds();
    let ran = capped(&yard, &prepare(&yard, past));
    assert!([1, 2].contains(&ran.status), "{refusal}: {}", ran.out);
    assert_contains(&(ran.err + &ran.out), &[refusal]);
}

/// The text and then this byte up to a size, of which only the first 20 MB are really written.
fn padded(yard: &Yard, name: &str, text: &str, padding: char, size: usize) {
    yard.write(name, text.to_owned() + &padding.to_string().repeat(size.min(20 << 20) - text.len()));
    File::options().write(true).open(yard.path(name)).unwrap().set_len(size as u64).unwrap();
}
