//! `bot.toml`.

use std::io::Read;
use std::path::Path;

use serde_json::Value as Json;
use tiltyard_core::text::{decode, shorten, unknown};
use tiltyard_core::{Info, Seating};
use toml::{Table, Value};

use super::params::Tunable;
use super::tidy_name;

pub const FILE: &str = "bot.toml";
const FORMAT: i64 = 1;
const MOST_BYTES: usize = 64 << 10;
const KEYS: [&str; 7] = ["format", "name", "entry", "build", "run", "roles", "params"];

/// What a submission says about itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    pub name: Option<String>,
    /// The file or class that is the bot, where several could be.
    pub entry: Option<String>,
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub roles: Vec<String>,
    /// What the bot is sent: of a parameter with a range, just the value.
    pub params: serde_json::Map<String, Json>,
    pub tunables: Vec<Tunable>,
}

impl Manifest {
    pub fn parse(text: &str, game: &Info) -> Result<Self, String> {
        let manifest =
            Self::parse_any(text).and_then(|manifest| manifest.check_roles(game).map(|()| manifest));
        manifest.map_err(|why| format!("{FILE}: {why}"))
    }

    fn parse_any(text: &str) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err(format!("it is over {} KB; data belongs in a file of its own", MOST_BYTES >> 10));
        }
        let table: Table = text.parse().map_err(|error| describe_toml_error(text, &error))?;
        // A newer format may have keys that are unknown here, and that is the better message.
        match table.get("format").map(Value::as_integer) {
            None | Some(Some(FORMAT)) => {}
            Some(Some(newer)) if newer > FORMAT => {
                return Err(format!("format {newer} needs a newer tiltyard"));
            }
            Some(_) => return Err(format!("write format = {FORMAT}, or leave it out")),
        }
        let mut manifest = Self::default();
        for (key, value) in table {
            match (key.to_lowercase().as_str(), value) {
                ("format", _) => {}
                ("name", Value::String(name)) => {
                    manifest.name = Some(tidy_name(&name)).filter(|_| !name.trim().is_empty())
                }
                ("entry", Value::String(entry)) => manifest.entry = Some(entry.trim().replace('\\', "/")),
                ("name" | "entry", _) => return Err(format!("{key} is text: write {key} = \"...\"")),
                ("build", value) => manifest.build = words(&key, value)?,
                ("run", value) => manifest.run = words(&key, value)?,
                ("roles", value) => manifest.roles = words(&key, value)?,
                ("params", Value::Table(params)) => {
                    for (name, given) in params.into_iter().map(member) {
                        let tunable = Tunable::read(&name, &given)?;
                        manifest.params.insert(name, tunable.as_ref().map_or(given, |one| one.value.clone()));
                        manifest.tunables.extend(tunable);
                    }
                }
                ("params", _) => {
                    return Err("params is a table: write [params] on a line of its own".to_owned());
                }
                _ => return Err(unknown("there is no key", &key, KEYS).0),
            }
        }
        if manifest.run.is_empty() && !manifest.build.is_empty() {
            return Err("there is a build but no run: add run = [\"./PROGRAM\"]".to_owned());
        }
        Ok(manifest)
    }

    fn check_roles(&self, game: &Info) -> Result<(), String> {
        let Seating::Roles(roles) = game.seating else { return Ok(()) };
        match self.roles.iter().find(|role| !roles.contains(&role.as_str())) {
            Some(role) => Err(unknown(&format!("{} has no role", game.name), role, roles).0),
            None => Ok(()),
        }
    }
}

/// The name in a folder's `bot.toml`, if that is sound. A broken one is reported by the build.
pub fn declared_name(folder: &Path) -> Option<String> {
    let path = folder.join(FILE);
    path.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
    let mut bytes = Vec::new();
    std::fs::File::open(path).ok()?.take(2 * MOST_BYTES as u64 + 4).read_to_end(&mut bytes).ok()?;
    Manifest::parse_any(&decode(&bytes)).ok()?.name
}

fn words(key: &str, value: Value) -> Result<Vec<String>, String> {
    let word = |value: Value| match value {
        Value::String(word) if !word.contains('\0') => Ok(word),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err(format!("each item of {key} is a word in quotes")),
    };
    match value {
        Value::Array(items) => items.into_iter().map(word).collect(),
        Value::String(line) => {
            let list: Vec<&str> = line.split_whitespace().take(20).collect();
            Err(format!("{key} is a list of words: write {key} = {}", shorten(&format!("{list:?}"), 200)))
        }
        _ => Err(format!("{key} is a list of words: write {key} = [\"...\"]")),
    }
}

fn member((key, value): (String, Value)) -> (String, Json) {
    (key, to_json(value))
}

fn to_json(value: Value) -> Json {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => number.into(),
        Value::Float(number) if number.is_finite() => number.into(),
        Value::Float(number) => number.to_string().into(),
        Value::Boolean(truth) => truth.into(),
        Value::Datetime(moment) => moment.to_string().into(),
        Value::Array(items) => items.into_iter().map(to_json).collect(),
        Value::Table(members) => Json::Object(members.into_iter().map(member).collect()),
    }
}

/// The line and the cause of an error in a TOML file, with the remedy for the usual slips.
pub fn describe_toml_error(text: &str, error: &toml::de::Error) -> String {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let number = before.matches('\n').count();
    let line = text.lines().nth(number).unwrap_or_default();
    let hint = match line.chars().find(|c| !c.is_ascii()) {
        Some('“' | '”' | '‘' | '’') => "; use straight quotes",
        Some(c) if c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}') => {
            "; it holds an odd space: retype it"
        }
        _ if line.contains('\\') => "; write paths with /",
        _ => "",
    };
    format!("line {}: {}{hint}\n    {}", number + 1, error.message().trim(), shorten(line, 120))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Manifest::parse_any(text).unwrap_err()
    }

    #[test]
    fn every_key_is_read() {
        let text =
            "format = 1\nName = 'A  b'\nbuild = ['make']\nrun = ['./bot', 3]\n[params]\ndepth = 2\nw = [0.5]";
        let manifest = Manifest::parse_any(text).unwrap();
        assert_eq!(manifest.name.as_deref(), Some("A b"));
        assert_eq!((manifest.build, manifest.run), (vec!["make".into()], vec!["./bot".into(), "3".into()]));
        assert_eq!(Json::Object(manifest.params).to_string(), r#"{"depth":2,"w":[0.5]}"#);
    }

    #[test]
    fn mistakes_name_the_remedy() {
        assert!(error("nmae = 'a'").contains("did you mean \"name\""));
        assert!(error("run = 'python3 bot.py'").contains(r#"run = ["python3", "bot.py"]"#));
        assert!(error("build = ['make']").contains("add run"));
        assert!(error("format = 2\nnew_key = 1").contains("newer tiltyard"));
        let curly = error("\nname = “a”");
        assert!(curly.starts_with("line 2") && curly.contains("straight quotes"), "{curly}");
        assert!(error(&format!("x = {}", "[".repeat(50_000))).starts_with("line 1"));
        assert!(error(&"#".repeat(70_000)).contains("over 64 KB"));
    }
}
