//! Grouping tokens into games.

use std::collections::BTreeMap;
use std::iter::Peekable;

use super::token::{Fault, Token, Tokens};
use crate::ending::Verdict;

const MOST_NESTING: usize = 100;
const MOST_PLIES: usize = 100_000;

/// The tags that are kept. Meeting one twice means that the next game has begun.
const TAGS: [&str; 7] = ["Event", "Black", "White", "Result", "FEN", "GameType", "Rules"];

/// One game as it is written.
#[derive(Default)]
pub struct Entry<'a> {
    tags: BTreeMap<&'static str, String>,
    /// The main line, up to the fault if there is one.
    pub moves: Vec<&'a str>,
    pub fault: Option<Fault<'a>>,
    /// The result that follows the moves.
    pub end: Option<Verdict>,
    /// The first word of a remark without braces. After the last move it does no harm; before a
    /// move it is a fault, since that move may be part of the remark.
    remark: Option<&'a str>,
    has_tags: bool,
    has_moves: bool,
    nesting: usize,
}

/// The games of a text. Prose between them is passed over.
pub fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let mut tokens = Tokens(text).peekable();
    let all = std::iter::from_fn(move || tokens.peek().is_some().then(|| Entry::read(&mut tokens)));
    all.filter(|entry| entry.has_tags || entry.has_moves)
}

impl<'a> Entry<'a> {
    /// The value of one of the [`TAGS`], unless it is blank.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    fn read(tokens: &mut Peekable<Tokens<'a>>) -> Self {
        let mut entry = Self::default();
        while let Some(token) = tokens.next_if(|token| !entry.ends_before(token)) {
            match token {
                Token::Tag(name, value) => entry.add_tag(name, value),
                Token::Open if entry.nesting == MOST_NESTING => entry.fail(Fault::TooDeep(MOST_NESTING)),
                Token::Open => entry.nesting += 1,
                Token::Close if entry.nesting == 0 => entry.fail(Fault::Word(")")),
                Token::Close => entry.nesting -= 1,
                _ if entry.nesting > 0 => {}
                Token::Move(text) => entry.add_move(text),
                Token::Number(text) if text.parse() == Ok(entry.moves.len().div_ceil(2) + 1) => {}
                Token::Number(text) => entry.fail(Fault::Word(text)),
                Token::Fault(Fault::Word(word)) if entry.has_moves && is_prose(word) => {
                    entry.remark.get_or_insert(word);
                }
                Token::Fault(fault) => entry.fail(fault),
                Token::End(verdict) => return Self { end: verdict, ..entry },
            }
        }
        if entry.nesting > 0 {
            entry.fail(Fault::OpenVariation);
        }
        entry
    }

    fn ends_before(&self, token: &Token) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.has_moves || kept(name).is_some_and(|name| self.tags.contains_key(name))
            }
            Token::Fault(Fault::Tag(line)) => self.has_moves && line.contains('"'),
            _ => false,
        }
    }

    fn add_tag(&mut self, name: &str, value: String) {
        // What came before the first tag was prose, unless it was itself meant as a tag.
        if !self.has_tags {
            self.fault.take_if(|fault| !matches!(fault, Fault::Tag(line) if line.contains('"')));
        }
        self.has_tags = true;
        self.nesting = 0;
        self.tags.extend(kept(name).map(|name| (name, value)));
    }

    fn add_move(&mut self, text: &'a str) {
        self.has_moves = true;
        if let Some(word) = self.remark {
            self.fail(Fault::Word(word));
        }
        if self.moves.len() == MOST_PLIES {
            self.fail(Fault::TooLong(MOST_PLIES));
        }
        if self.fault.is_none() {
            self.moves.push(text);
        }
    }

    fn fail(&mut self, fault: Fault<'a>) {
        // A move such as a3b4 cannot be played, but it shows that this is a game.
        self.has_moves |= matches!(fault, Fault::Word(word) if is_algebraic(word));
        self.fault.get_or_insert(fault);
    }
}

fn kept(name: &str) -> Option<&'static str> {
    TAGS.into_iter().find(|tag| tag.eq_ignore_ascii_case(name))
}

fn is_prose(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !word.contains(|c: char| c.is_ascii_digit())
}

fn is_algebraic(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', .., b'a'..=b'h', b'1'..=b'8'])
}
