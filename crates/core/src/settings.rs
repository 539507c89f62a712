//! `key=value` settings: a game's options, or a stock bot's parameters.

use std::collections::BTreeMap;

use crate::text::{quote, unknown};
use crate::{BadInput, bad_input};

/// One thing that can be set.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The key.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// What it does and what its default is, in a line.
    pub help: &'static str,
}

/// The values that a [`Setting`] takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A whole number from the first to the second.
    Integer(i64, i64),
    /// Any text; the word stands for it in help.
    Text(&'static str),
    /// The path of a file, which is read before the rules see it.
    File,
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Kind::Choice(words) => f.write_str(&words.join("|")),
            Kind::Integer(least, most) => write!(f, "{least}..{most}"),
            Kind::Text(word) => f.write_str(word),
            Kind::File => f.write_str("FILE"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Text(String),
    Integer(i64),
    File(Vec<u8>),
}

/// What a user set, checked against the [`Setting`]s on offer. What was not set is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(BTreeMap<&'static str, Value>);

impl Settings {
    /// Reads `key=value` texts that name no files. `owner` is whose settings they are, for messages.
    pub fn parse(owner: &str, offered: &[Setting], texts: &[impl AsRef<str>]) -> Result<Self, BadInput> {
        Self::parse_with_files(owner, offered, texts, |_| Err(bad_input!("{owner} cannot take a file here")))
    }

    /// As [`parse`](Self::parse), with a way to get the content of the files that they name.
    pub fn parse_with_files(
        owner: &str,
        offered: &[Setting],
        texts: &[impl AsRef<str>],
        read: impl Fn(&str) -> Result<Vec<u8>, BadInput>,
    ) -> Result<Self, BadInput> {
        let mut values = BTreeMap::new();
        for text in texts {
            let (key, given) = text.as_ref().split_once('=').unwrap_or((text.as_ref(), ""));
            let (key, given) = (key.trim(), given.trim());
            let Some(setting) = offered.iter().find(|setting| setting.name.eq_ignore_ascii_case(key)) else {
                return Err(unknown(&format!("{owner} has no option"), key, offered.iter().map(|s| s.name)));
            };
            let Setting { name, kind, .. } = *setting;
            let value = match kind {
                _ if given.is_empty() => return Err(bad_input!("{name} needs a value: write {name}={kind}")),
                Kind::Choice(words) => match words.iter().find(|word| word.eq_ignore_ascii_case(given)) {
                    Some(word) => Value::Text((*word).to_owned()),
                    None => return Err(unknown(&format!("{name} cannot be"), given, words.iter().copied())),
                },
                Kind::Integer(least, most) => match given.parse() {
                    Ok(number) if (least..=most).contains(&number) => Value::Integer(number),
                    _ => {
                        let given = quote(given);
                        return Err(bad_input!(
                            "{name} is a whole number from {least} to {most}, not {given}"
                        ));
                    }
                },
                Kind::Text(_) => Value::Text(given.to_owned()),
                Kind::File => Value::File(read(given)?),
            };
            if values.insert(name, value.clone()).is_some_and(|earlier| earlier != value) {
                return Err(bad_input!("{name} is set twice, to different values: keep one"));
            }
        }
        Ok(Self(values))
    }

    /// Whether this key was set.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Each key with its value as text, in order of keys.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.iter().map(|(&key, value)| match value {
            Value::Text(text) => (key, text.clone()),
            Value::Integer(number) => (key, number.to_string()),
            Value::File(bytes) => (key, blake3::hash(bytes).to_string()),
        })
    }

    /// The value of a [`Kind::Choice`] or [`Kind::Text`].
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.0.get(name)? { Some(text) } else { None }
    }

    /// The value of a [`Kind::Integer`].
    pub fn integer(&self, name: &str) -> Option<i64> {
        if let Value::Integer(number) = self.0.get(name)? { Some(*number) } else { None }
    }

    /// The content of a [`Kind::File`].
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        if let Value::File(bytes) = self.0.get(name)? { Some(bytes) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OFFERED: &[Setting] = &[
        Setting { name: "size", kind: Kind::Integer(1, 9), help: "" },
        Setting { name: "mode", kind: Kind::Choice(&["league", "free"]), help: "" },
    ];

    fn error(text: &[&str]) -> String {
        Settings::parse("the game", OFFERED, text).unwrap_err().0
    }

    #[test]
    fn case_and_spaces_do_not_matter() {
        let settings = Settings::parse("the game", OFFERED, &[" Mode = FREE", "size=3", "size=3"]).unwrap();
        assert_eq!((settings.text("mode"), settings.integer("size")), (Some("free"), Some(3)));
    }

    #[test]
    fn mistakes_name_the_remedy() {
        assert!(error(&["szie=3"]).contains("did you mean \"size\""));
        assert!(error(&["mode=leage"]).contains("did you mean \"league\""));
        assert!(error(&["size=10"]).contains("from 1 to 9"));
        assert!(error(&["mode"]).contains("mode=league|free"));
        assert!(error(&["size=1", "size=2"]).contains("twice"));
    }
}
