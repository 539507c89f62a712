//! The words and marks of Java and C++, without comments and literals.

use std::ops::Range;

/// A word, a number, or one other character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// As it is written.
    pub text: &'a str,
    /// Its place in the source, in bytes.
    pub at: usize,
}

impl Token<'_> {
    pub(crate) fn is_word(&self) -> bool {
        self.text.starts_with(|first| is_letter(first) && !first.is_ascii_digit())
    }

    pub(crate) fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// The tokens of Java or C++.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let length = skipped(rest).unwrap_or_else(|| {
            // An apostrophe in a number separates its digits.
            let is_part = |c| is_letter(c) || c == '\'' && first.is_ascii_digit();
            let length = match is_letter(first) {
                true => rest.find(|c| !is_part(c)).unwrap_or(rest.len()),
                false => first.len_utf8(),
            };
            if !first.is_whitespace() {
                tokens.push(Token { text: &rest[..length], at });
            }
            length
        });
        at += length;
    }
    tokens
}

/// For each token that opens a brace or a parenthesis, the one that closes it, or else the last.
pub fn closers(tokens: &[Token]) -> Vec<usize> {
    let mut closers = vec![tokens.len().saturating_sub(1); tokens.len()];
    let mut open = [Vec::new(), Vec::new()];
    for (index, token) in tokens.iter().enumerate() {
        let open = &mut open[usize::from(matches!(token.text, "(" | ")"))];
        match token.text {
            "{" | "(" => open.push(index),
            "}" | ")" => open.pop().into_iter().for_each(|opener| closers[opener] = index),
            _ => {}
        }
    }
    closers
}

/// Turns part of the source into spaces, so that the rest keeps its lines.
pub fn blank(source: &mut [u8], span: Range<usize>) {
    source[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of the comment or literal that the text begins with, if any.
fn skipped(text: &str) -> Option<usize> {
    let until =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(until(2, "\n")),
        [b'/', b'*', ..] => Some(until(2, "*/")),
        [b'"', b'"', b'"', b'\n', ..] => Some(until(4, "\"\"\"")),
        [b'R', b'"', rest @ ..] => {
            let delimiter = &text[2..2 + rest.iter().take(17).position(|&byte| byte == b'(')?];
            Some(until(2, &format!("){delimiter}\"")))
        }
        [quote @ (b'"' | b'\''), rest @ ..] => {
            let mut escaped = false;
            let ends = |byte: &u8| {
                let was_escaped = std::mem::take(&mut escaped);
                escaped = !was_escaped && *byte == b'\\';
                !was_escaped && (byte == quote || *byte == b'\n')
            };
            Some(rest.iter().position(ends).map_or(text.len(), |at| at + 2))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(source: &str) -> String {
        tokens(source).iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_literals_hide_what_is_in_them() {
        assert_eq!(words("a /* class B { */ é// c\n\"d\\\"}\" '\\'' '\\\\' f1(1'000)"), "a é f1 ( 1'000 )");
        assert_eq!(words("R\"x(a)\" b)x\" c \"\"\"\n\"d\"\n\"\"\" e"), "c e");
    }

    #[test]
    fn what_is_left_open_ends_with_the_line_or_the_text() {
        assert_eq!(words("#error don't\nb \"\\"), "# error don b");
        assert_eq!(words("a /* é"), "a");
        assert_eq!(closers(&tokens("{ ( ) { } ) (")), [6, 2, 6, 4, 6, 6, 6]);
    }
}
