//! What a bot's source holds that builds, and yet may well go wrong in a tournament.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltyard_core::LAYER;
use tiltyard_source::{Token, tokens};

use super::{Language, cpp};
use crate::entry::sources::Sources;

const MOST: usize = 50;
/// A larger file is data, and not worth reading.
const MOST_BYTES: usize = 1 << 20;

/// A place in a bot's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doubt {
    /// The file, within the bot's folder.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// What is doubtful about it.
    pub kind: DoubtKind,
    /// The name that is written there.
    pub word: String,
}

/// The kinds of [`Doubt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DoubtKind {
    /// It starts a process.
    Process,
    /// It uses the network.
    Network,
    /// It reads the keyboard.
    Keyboard,
    /// It imports a package that does not come with the language.
    Package,
    /// The same within a function, which a match may never call.
    LatePackage,
    /// It defines one of the functions that the kit calls, without its parameter.
    Signature,
    /// It defines a function that is named almost as one that the kit calls.
    Misspelt,
}

/// Runs of tokens, by language. A word that follows `.` or `>` is somebody's member, and no sign.
const JAVA: [(&[&str], DoubtKind); 5] = [
    (&["new", "ProcessBuilder"], DoubtKind::Process),
    (&["Runtime", ".", "getRuntime", "(", ")", ".", "exec"], DoubtKind::Process),
    (&["java", ".", "net"], DoubtKind::Network),
    (&["System", ".", "in"], DoubtKind::Keyboard),
    (&["System", ".", "console"], DoubtKind::Keyboard),
];
const CPP: [(&[&str], DoubtKind); 7] = [
    (&["system", "("], DoubtKind::Process),
    (&["popen", "("], DoubtKind::Process),
    (&["=", "fork", "(", ")"], DoubtKind::Process),
    (&["(", "fork", "(", ")"], DoubtKind::Process),
    (&["socket", "("], DoubtKind::Network),
    (&["cin", ">", ">"], DoubtKind::Keyboard),
    (&["scanf", "("], DoubtKind::Keyboard),
];

/// The doubts about a bot that has been built in this folder.
pub fn find(language: Language, sources: &Sources, built: &Path) -> Vec<Doubt> {
    let (signs, endings, hooks) = match language {
        // Its build has the syntax tree, and knows the interpreter's library.
        Language::Python => {
            let found = fs::read(built.join(".doubts")).unwrap_or_default();
            return serde_json::from_slice(&found).unwrap_or_default();
        }
        Language::Java => (&JAVA[..], &["java"][..], ["onStart", "onTell", "onEnd"]),
        Language::Cpp => (&CPP[..], &cpp::WITH_HEADERS[..], ["on_start", "on_tell", "on_end"]),
    };
    let uses_kit =
        sources.ending_in(endings).any(|(_, file)| memchr::memmem::find(file, b"tiltyard").is_some());
    let mut doubts = Vec::new();
    let own =
        sources.ending_in(endings).filter(|(path, file)| !path.starts_with(LAYER) && file.len() < MOST_BYTES);
    for (path, file) in own {
        let text = String::from_utf8_lossy(file);
        let tokens = tokens(&text);
        let found = (0..tokens.len()).filter_map(|at| {
            let is_member = at > 0 && matches!(tokens[at - 1].text, "." | ">");
            let rest = Some(&tokens[at..]).filter(|_| !is_member)?;
            Some((tokens[at].at, sign(rest, signs).or_else(|| misspelt(rest, hooks))?))
        });
        // Without a kit its input is the protocol, and with one a `main` never runs.
        let has_main = tokens.iter().any(|token| token.text == "main");
        let found = found.filter(|(_, (kind, _))| match kind {
            DoubtKind::Keyboard => uses_kit && !has_main,
            DoubtKind::Misspelt | DoubtKind::Signature => uses_kit,
            _ => true,
        });
        for (at, (kind, word)) in found.take(MOST - doubts.len()) {
            let line = 1 + text[..at].matches('\n').count();
            doubts.push(Doubt { file: path.display().to_string(), line, kind, word });
        }
    }
    doubts
}

fn sign(tokens: &[Token], signs: &[(&[&str], DoubtKind)]) -> Option<(DoubtKind, String)> {
    let begins =
        |words: &[&str]| tokens.iter().take(words.len()).map(|token| token.text).eq(words.iter().copied());
    let (words, kind) = signs.iter().find(|(words, _)| begins(words))?;
    let names = words.iter().filter(|word| word.starts_with(char::is_alphabetic) && **word != "new");
    Some((*kind, names.copied().collect::<Vec<_>>().join(".")))
}

fn misspelt(tokens: &[Token], hooks: [&str; 3]) -> Option<(DoubtKind, String)> {
    let [Token { text: "void", .. }, Token { text: name, .. }, Token { text: "(", .. }, ..] = tokens else {
        return None;
    };
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    if hooks.contains(name) {
        return (tokens.get(3)?.text == ")").then(|| (DoubtKind::Signature, (*name).to_owned()));
    }
    // A word as short as `on_end` is one slip from too many others.
    let is_near = |hook: &&str| {
        strsim::damerau_levenshtein(&bare(hook), &bare(name)) <= usize::from(bare(hook).len() > 5)
    };
    (name.len() < 20 && hooks.iter().any(is_near)).then(|| (DoubtKind::Misspelt, (*name).to_owned()))
}
