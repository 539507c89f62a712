//! A student, and the many ways in which one is written.

use serde::{Deserialize, Serialize};
use tiltyard_core::text::{printable, shorten};
use unicode_normalization::UnicodeNormalization;

/// No name has more words, and the keys of one that did would grow with their square.
const MOST_WORDS: usize = 10;

/// What a download or a roster says of one student.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// As the source writes it. Canvas's downloads squeeze it, as in `lovelaceada`.
    pub name: String,
    /// Canvas's user id, or Moodle's participant id.
    pub id: Option<String>,
    /// The institution's student number.
    pub sid: Option<String>,
    /// The username.
    pub login: Option<String>,
    /// The email address.
    pub email: Option<String>,
}

impl Student {
    /// A student of whom only the name is known.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether two records from one system are of one student: by an id that both have, or else by name.
    pub fn is(&self, other: &Self) -> bool {
        let ids = [
            (&self.id, &other.id),
            (&self.sid, &other.sid),
            (&self.login, &other.login),
            (&self.email, &other.email),
        ];
        let shared =
            ids.into_iter().find_map(|(own, other)| Some(id_key(own.as_ref()?) == id_key(other.as_ref()?)));
        shared.unwrap_or_else(|| {
            same_name(&self.name, &other.name) || self.answers_to(&other.name) || other.answers_to(&self.name)
        })
    }

    /// Whether this is any of the student's ids, or the name however ordered, cased, accented or squeezed.
    pub fn answers_to(&self, typed: &str) -> bool {
        self.ids().into_iter().flatten().any(|id| id_key(id) == id_key(typed)) || same_name(&self.name, typed)
    }

    /// The ids, the surest first.
    pub(crate) fn ids(&self) -> [Option<&str>; 4] {
        [&self.id, &self.sid, &self.login, &self.email]
            .map(|id| id.as_deref().filter(|id| !id.trim().is_empty()))
    }

    pub(crate) fn surest_id(&self) -> Option<&str> {
        self.ids().into_iter().flatten().next()
    }

    /// The name with an id, for a message.
    pub(crate) fn describe(&self) -> String {
        let text = match self.surest_id().filter(|id| *id != self.name) {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        };
        printable(&shorten(text.trim(), 100)).into_owned()
    }

    /// With the ids that only `other` has.
    pub(crate) fn completed_by(self, other: &Self) -> Self {
        Self {
            name: if self.name.is_empty() { other.name.clone() } else { self.name },
            id: self.id.or_else(|| other.id.clone()),
            sid: self.sid.or_else(|| other.sid.clone()),
            login: self.login.or_else(|| other.login.clone()),
            email: self.email.or_else(|| other.email.clone()),
        }
    }
}

/// The first few of these students, for a message.
pub fn list<'a>(students: impl IntoIterator<Item = &'a Student>) -> String {
    const MOST: usize = 10;
    let mut students = students.into_iter();
    let names = students.by_ref().take(MOST).map(Student::describe).collect::<Vec<_>>().join("; ");
    match students.count() {
        0 => names,
        more => format!("{names}; and {more} more"),
    }
}

/// An id without its case, or what spreadsheets do to numbers: `001815` and `1815.0` are `1815`.
pub fn id_key(id: &str) -> String {
    let id = id.trim().trim_start_matches('\'');
    match id.strip_suffix(".0").unwrap_or(id) {
        number if is_digits(number) => format!("{:0>1}", number.trim_start_matches('0')),
        _ => id.nfc().flat_map(char::to_lowercase).collect(),
    }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words in lower case, without accents or punctuation.
pub fn words(text: &str) -> Vec<String> {
    let mut plain = String::new();
    for c in text.nfkd().flat_map(char::to_lowercase) {
        match c {
            '\u{300}'..='\u{36F}' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            c => plain.push(c),
        }
    }
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A title without case, width or spare spaces. Punctuation stays, since `Lab 1.1` is not `Lab 11`.
pub fn title_key(title: &str) -> String {
    let title: String = title.nfkc().flat_map(char::to_lowercase).collect();
    title.trim_start_matches('\'').trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words run together.
pub fn squeeze(text: &str) -> String {
    words(text).concat()
}

/// Two writings of one name have a key in common: the words run together, in sorted order or from any start.
pub fn name_keys(name: &str) -> Vec<String> {
    let mut words = words(name);
    let mut keys = Vec::new();
    for _ in 0..words.len().min(MOST_WORDS) {
        keys.push(words.concat());
        words.rotate_left(1);
    }
    words.sort();
    keys.push(words.concat());
    keys.sort();
    keys.dedup();
    keys.retain(|key| !key.is_empty());
    keys
}

pub fn same_name(one: &str, other: &str) -> bool {
    let keys = name_keys(one);
    name_keys(other).iter().any(|key| keys.contains(key))
}

/// Whether these could be one person's names, as with a nickname or a middle name left out.
pub fn are_akin(one: &str, other: &str) -> bool {
    let holds_a_word = |whole: &str, parts: &str| {
        let whole = squeeze(whole);
        whole.is_empty() || words(parts).iter().any(|word| word.len() > 1 && whole.contains(word))
    };
    holds_a_word(one, other) || holds_a_word(other, one)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_answers_to_any_writing() {
        let student = Student {
            sid: Some("001815".into()),
            email: Some("zoe@example.edu".into()),
            ..Student::named("Zoë Ann O'Łuk-Straße")
        };
        let writings = [
            "O'Łuk-Straße, Zoë Ann",
            "ołukstraßezoëann",
            "ZOE ANN OLUK STRASSE",
            "Ann Zoe\u{308} O Luk Strasse",
            "1815",
            " Zoe@Example.edu",
        ];
        for typed in writings {
            assert!(student.answers_to(typed), "{typed}");
        }
        for typed in ["", "?", "Zoë", "181", "zoe@example.org"] {
            assert!(!student.answers_to(typed), "{typed}");
        }
    }
}
