//! A TOML file in which every value knows its line, so that every error can name it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use tiltyard_core::text::{decode, quote, unknown};
use tiltyard_referee::describe_toml_error;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A value, with its key and its place. The items of a list have the list's key.
#[derive(Clone, Debug)]
pub struct Field {
    /// The key as it was typed.
    pub key: String,
    file: Arc<Path>,
    line: usize,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Plain(toml::Value),
    List(Vec<Field>),
    Table(Vec<Field>),
}

impl Field {
    /// Reads a file as one table.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &decode(&super::read_file(path, 1)?))
    }

    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self> {
        let table = DeTable::parse(text)
            .map_err(|error| anyhow!("{}, {}", path.display(), describe_toml_error(text, &error)))?;
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |at: usize| ends.partition_point(|&end| end < at) + 1;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Self::new("", 0, root, &path.into(), &line_at)
    }

    fn new(
        key: &str,
        at: usize,
        value: Spanned<DeValue>,
        file: &Arc<Path>,
        line_at: &impl Fn(usize) -> usize,
    ) -> Result<Self> {
        let field = |content| Self { key: key.to_owned(), file: file.clone(), line: line_at(at), content };
        let too_large = || field(Content::List(Vec::new())).error(format!("{key} is too large a number"));
        let plain = match value.into_inner() {
            DeValue::String(text) => text.into_owned().into(),
            DeValue::Integer(digits) => {
                i64::from_str_radix(digits.as_str(), digits.radix()).map_err(|_| too_large())?.into()
            }
            DeValue::Float(digits) => digits.as_str().parse::<f64>().map_err(|_| too_large())?.into(),
            DeValue::Boolean(truth) => truth.into(),
            DeValue::Datetime(moment) => moment.into(),
            DeValue::Array(items) => {
                let item = |item: Spanned<_>| Self::new(key, item.span().start, item, file, line_at);
                return Ok(field(Content::List(items.into_iter().map(item).collect::<Result<_>>()?)));
            }
            DeValue::Table(members) => {
                let members = members
                    .into_iter()
                    .map(|(key, value)| Self::new(key.get_ref(), key.span().start, value, file, line_at));
                return Ok(field(Content::Table(members.collect::<Result<_>>()?)));
            }
        };
        Ok(field(Content::Plain(plain)))
    }

    /// An error that says where this is.
    pub fn error(&self, why: impl Display) -> Error {
        anyhow!("{}, line {}: {why}", self.file.display(), self.line)
    }

    /// The file that it is in.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The key in lower case with underscores, however it was typed.
    pub fn name(&self) -> String {
        self.key.trim().to_lowercase().replace(['-', ' '], "_")
    }

    /// A table's members.
    pub fn members(&self) -> Result<&[Self]> {
        match &self.content {
            Content::Table(members) => Ok(members),
            _ => {
                Err(self
                    .error(format!("{0} is a table: put its keys under a heading such as [{0}]", self.key)))
            }
        }
    }

    /// Insists on a table with no keys but these, each at most once.
    pub fn only(&self, known: &[&str]) -> Result<&Self> {
        let mut seen = Vec::new();
        for member in self.members()? {
            let name = member.name();
            if !known.contains(&&*name) {
                return Err(member.error(unknown("there is no key", &member.key, known.iter().copied())));
            } else if seen.contains(&name) {
                return Err(member.error(format!("{name} is given twice: keep one")));
            }
            seen.push(name);
        }
        Ok(self)
    }

    /// A member, if this is a table that has it.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.members().ok()?.iter().find(|member| member.name() == name)
    }

    /// A member that must be there. The example is of its value.
    pub fn need(&self, name: &str, example: &str) -> Result<&Self> {
        self.get(name).ok_or_else(|| self.error(format!("{name} is missing: add {name} = {example}")))
    }

    /// The items of a member that is a list. One value is a list of one, and none of none.
    pub fn all(&self, name: &str) -> &[Self] {
        self.get(name).map_or(&[], Self::items)
    }

    /// The items of a list, or else this alone.
    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { std::slice::from_ref(self) }
    }

    /// Any single value, as text.
    pub fn text(&self) -> Result<String> {
        match &self.content {
            Content::Plain(toml::Value::String(text)) => Ok(text.trim().to_owned()),
            Content::Plain(toml::Value::Datetime(moment)) => Ok(moment.to_string()),
            Content::Plain(value) => Ok(value.to_string()),
            _ => Err(self.error(format!("{0} takes one value: write {0} = \"...\"", self.key))),
        }
    }

    /// A number, also one in quotes.
    pub fn number(&self) -> Result<f64> {
        let text = self.text()?;
        let number = text.parse().ok().filter(|number: &f64| number.abs() < 1e9);
        number
            .ok_or_else(|| self.error(format!("{} is a number such as 7.5, not {}", self.key, quote(&text))))
    }

    /// A number from 0 to 1, or a percentage in quotes.
    pub fn share(&self) -> Result<f64> {
        let percent = self.text()?.strip_suffix('%').and_then(|digits| digits.trim().parse::<f64>().ok());
        let share = percent.map_or_else(|| self.number(), |percent| Ok(percent / 100.0))?;
        let why = || self.error(format!("{0} is from 0 to 1: for 60%, write {0} = 0.6", self.key));
        (0.0..=1.0).contains(&share).then_some(share).ok_or_else(why)
    }

    /// Whether a member is there and true.
    pub fn is_on(&self, name: &str) -> Result<bool> {
        let Some(member) = self.get(name) else { return Ok(false) };
        member.text()?.to_lowercase().parse().map_err(|_| member.error(format!("{name} is true or false")))
    }

    /// A path, which starts from the file's own folder.
    pub fn path(&self) -> Result<PathBuf> {
        Ok(self.file.parent().unwrap_or(Path::new("")).join(self.text()?.replace('\\', "/")))
    }

    /// The value alone, with its keys as [`Field::name`] has them.
    pub fn to_toml(&self) -> toml::Value {
        match &self.content {
            Content::Plain(value) => value.clone(),
            Content::List(items) => toml::Value::Array(items.iter().map(Self::to_toml).collect()),
            Content::Table(members) => {
                toml::Value::Table(members.iter().map(|member| (member.name(), member.to_toml())).collect())
            }
        }
    }
}
