//! Splitting PDN into tokens. Comments, move numbers and annotations go no further.

use tiltyard_core::text::quote;

use crate::ending::Verdict;

/// What may stand between two squares. Real files use `-` and `x` alike, and word processors add the rest.
pub const JOINERS: [char; 8] = ['-', 'x', 'X', ':', '×', '–', '—', '−'];

#[derive(Debug)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// Two or more numbers with [`JOINERS`] between them.
    Move(&'a str),
    /// A number on its own, without the dot of a move number.
    Number(&'a str),
    Open,
    Close,
    /// A result or `*`.
    End(Option<Verdict>),
    /// Something that is not PDN, and what to say about it.
    Fault(Fault<'a>),
}

/// Most faults are never reported, so their messages are made on demand.
#[derive(Clone, Copy, Debug)]
pub enum Fault<'a> {
    Word(&'a str),
    Tag(&'a str),
    OpenComment,
    OpenVariation,
    TooDeep(usize),
    TooLong(usize),
}

impl Fault<'_> {
    pub fn message(self) -> String {
        match self {
            Self::Word(word) => format!(
                "{} is not a move: write square numbers, as in 11-15 or 15x22, and put remarks in braces",
                quote(word)
            ),
            Self::Tag(line) => format!("{} is not a tag: write [Name \"value\"] on one line", quote(line)),
            Self::OpenComment => "a comment is never closed: add its }".into(),
            Self::OpenVariation => "a variation is never closed: add its )".into(),
            Self::TooDeep(most) => format!("variations are nested over {most} deep: remove some"),
            Self::TooLong(most) => format!("the game has over {most} plies: split it"),
        }
    }
}

/// A result as people write it, the two-point scale included.
pub fn verdict(text: &str) -> Option<Verdict> {
    let text = Some(text).filter(|text| text.len() < 20)?;
    match text.replace(JOINERS, "-").replace(' ', "").as_str() {
        "1-0" | "2-0" => Some(Verdict::BlueWon),
        "0-1" | "0-2" => Some(Verdict::GoldWon),
        "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" | "1-1" => Some(Verdict::Drawn),
        "0-0" => Some(Verdict::BothLost),
        _ => None,
    }
}

/// The tokens of the text that is left.
pub struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.eat_while(is_filler);
            let token = match self.0.chars().next()? {
                '%' | ';' => {
                    self.eat_while(|c| c != '\n');
                    None
                }
                '$' => {
                    self.eat(1);
                    self.eat_while(|c| c.is_ascii_digit());
                    None
                }
                '{' => self.comment(),
                '[' => Some(self.tag()),
                '(' => Some(self.mark(Token::Open)),
                ')' => Some(self.mark(Token::Close)),
                '*' => Some(self.mark(Token::End(None))),
                _ => self.word(),
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

impl<'a> Tokens<'a> {
    fn eat(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(bytes);
        taken
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.eat(self.0.find(|c| !wanted(c)).unwrap_or(self.0.len()))
    }

    fn mark(&mut self, token: Token<'a>) -> Token<'a> {
        self.eat(1);
        token
    }

    /// A comment whose `}` is missing would swallow games up to the next comment's. So where a `{`
    /// or the end of the file comes first, a line that begins with a tag ends it.
    fn comment(&mut self) -> Option<Token<'a>> {
        loop {
            self.eat(1);
            let length = self.0.find(['{', '}']).unwrap_or(self.0.len());
            if self.0[length..].starts_with('}') {
                self.eat(length + 1);
                return None;
            }
            let next_tag = self.0[..length].find("\n[");
            self.eat(next_tag.unwrap_or(length));
            if next_tag.is_some() || self.0.is_empty() {
                return Some(Token::Fault(Fault::OpenComment));
            }
        }
    }

    fn tag(&mut self) -> Token<'a> {
        if let Some((tag, rest)) = split_tag(&self.0[1..]) {
            self.0 = rest;
            return tag;
        }
        Token::Fault(Fault::Tag(self.eat_while(|c| c != '\n')))
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let ends_word = |c: char| is_filler(c) || "%;${[()*".contains(c);
        let text = self.0;
        if self.0.starts_with("0.5-0.5") {
            return Some(Token::End(verdict(self.eat(7))));
        }
        let numbers = self.numbers();
        // A remark can run straight on from a move, as in "8-11Red lost on time".
        let runs_on = numbers > 1 && self.0.starts_with(|c: char| c.is_alphabetic() && !JOINERS.contains(&c));
        let is_clean = runs_on || self.eat_while(|c| !ends_word(c)).is_empty();
        let word = &text[..text.len() - self.0.len()];
        match (verdict(word), numbers) {
            (Some(verdict), _) => Some(Token::End(Some(verdict))),
            _ if !is_clean => Some(Token::Fault(Fault::Word(word))),
            (_, 1) if self.0.trim_start_matches(' ').starts_with(['.', '…']) => None,
            (_, 1) => Some(Token::Number(word)),
            _ => Some(Token::Move(word)),
        }
    }

    /// Takes numbers and the joiners between them, spaced or not, and counts the numbers.
    fn numbers(&mut self) -> usize {
        let mut count = 0;
        let mut ahead = Tokens(self.0);
        while !ahead.eat_while(|c| c.is_ascii_digit()).is_empty() {
            count += 1;
            self.0 = ahead.0;
            let Some(rest) = ahead.0.trim_start().strip_prefix(JOINERS) else { break };
            ahead.0 = rest.trim_start();
        }
        count
    }
}

/// Space, dots, strength marks, a byte-order mark from joined files, and DOS's end-of-file mark.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '.' | '…' | ',' | '!' | '?' | '\u{FEFF}' | '\u{1A}')
}

/// The tag whose `[` has just gone by, and the text after it. Only a quote before `]` ends the
/// value, since people forget to escape the others.
fn split_tag(text: &str) -> Option<(Token<'_>, &str)> {
    const BLANK: [char; 3] = [' ', '\t', '\u{A0}'];
    let text = text.trim_start_matches(BLANK);
    let (name, text) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    let mut rest = text.trim_start_matches(BLANK).chars();
    let closer = match rest.next()? {
        '"' => '"',
        '“' => '”',
        _ => return None,
    };
    let mut value = String::new();
    loop {
        match rest.next().filter(|&c| c != '\n')? {
            '\\' if rest.as_str().starts_with(['"', '\\']) => value.extend(rest.next()),
            c if c == closer => match rest.as_str().trim_start_matches(BLANK).strip_prefix(']') {
                Some(after) => return Some((Token::Tag(name, value), after)),
                None => value.push(c),
            },
            c => value.push(c),
        }
    }
}
