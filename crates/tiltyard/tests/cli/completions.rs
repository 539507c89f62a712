//! `tiltyard completions`.

use std::process::Command;

use crate::yard::{Ran, Yard, assert_contains};

/// What bash offers for the last of these words.
fn offered(yard: &Yard, words: &str) -> Vec<String> {
    let script = r#"source ./script; COMP_WORDS=(tiltyard "$@"); COMP_CWORD=$#
        _tiltyard tiltyard "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
    let mut bash = yard.prepare(Command::new("bash"));
    let ran = Ran::of(bash.args(["-c", script, "bash"]).args(words.split(' '))).succeeds();
    ran.out.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn bash_completes_commands_games_and_flags() {
    let yard = Yard::new();
    yard.write("script", yard.run("completions bash").succeeds().out);
    assert_eq!(offered(&yard, "autog"), ["autograder"]);
    assert_eq!(offered(&yard, "match pok"), ["pokemon"]);
    assert_eq!(offered(&yard, "match pokemon --no-s"), ["--no-sandbox"]);
    assert_eq!(offered(&yard, "tournament torch --format sw"), ["swiss"]);
    // With nothing offered, not even the game boss, bash completes the name of a file.
    assert!(offered(&yard, "match pokemon bo").is_empty());
}

#[test]
fn other_shells_have_scripts_and_an_unknown_one_is_refused() {
    let yard = Yard::new();
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert_contains(
            &yard.run(&format!("completions {shell}")).succeeds().out,
            &["tournament", "bank-ms"],
        );
    }
    yard.run("completions csh").fails(2, &["bash", "powershell"]);
}
