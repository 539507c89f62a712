//! Python's logical lines, as words, marks and strings, without comments.

const TAB_STOP: usize = 8;

/// One logical line, which may span several of the file's.
#[derive(Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The column of its first token.
    pub indent: usize,
    /// Never empty. A string is one token with its quotes, and any other mark is one character.
    pub tokens: Vec<&'a str>,
}

pub fn lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::<Line>::new();
    let (mut rest, mut depth, mut is_continued) = (source, 0_usize, false);
    // Known until the first token of one of the file's lines.
    let mut column = Some(0);
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest, first));
        rest = after;
        match first {
            '\n' | '\r' => column = Some(0),
            '\t' => column = column.map(|column| (column / TAB_STOP + 1) * TAB_STOP),
            '\\' => is_continued = true,
            '#' => {}
            _ if first.is_whitespace() => column = column.map(|column| column + 1),
            _ => {
                // A bracket that is left open must not hide the definitions that follow it.
                let is_fresh = depth == 0 && !is_continued || matches!(token, "class" | "def");
                match (column.take().filter(|_| is_fresh), lines.last_mut()) {
                    (None, Some(line)) => line.tokens.push(token),
                    (indent, _) => {
                        lines.push(Line { indent: indent.unwrap_or(0), tokens: vec![token] });
                        depth = 0;
                    }
                }
                (depth, is_continued) = (depth_after(depth, token), false);
            }
        }
    }
    lines
}

/// How many brackets are open after this token.
pub fn depth_after(depth: usize, token: &str) -> usize {
    match token {
        "(" | "[" | "{" => depth + 1,
        ")" | "]" | "}" => depth.saturating_sub(1),
        _ => depth,
    }
}

pub fn is_letter(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

fn token_length(text: &str, first: char) -> usize {
    match first {
        '#' => text.find(['\n', '\r']).unwrap_or(text.len()),
        '"' | '\'' => string_length(text.as_bytes()),
        _ if is_letter(first) => text.find(|c| !is_letter(c)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

/// A string that is left open ends with its line, or if it has triple quotes, with the text.
fn string_length(text: &[u8]) -> usize {
    let quotes = &text[..if text.starts_with(&[text[0]; 3]) { 3 } else { 1 }];
    let mut at = quotes.len();
    while let Some(byte) = text.get(at) {
        match byte {
            b'\\' => at += 2,
            b'\n' | b'\r' if quotes.len() == 1 => return at,
            _ if text[at..].starts_with(quotes) => return at + quotes.len(),
            _ => at += 1,
        }
    }
    text.len()
}
