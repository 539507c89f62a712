//! Text that comes from users and bots: reading it, and showing it safely.

use std::borrow::Cow;

use crate::BadInput;

/// The text of a file however it was saved: UTF-8 or UTF-16, with or without a byte-order mark,
/// or failing those Latin-1. Lines end in `\n` afterwards.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7F, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7F, 0, _, ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Whether a terminal would obey this character, or reorder text for it, instead of showing it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{200E}' | '\u{200F}')
}

/// The text with everything unprintable but newlines and tabs spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_safe = |c: char| c == '\n' || c == '\t' || !is_unprintable(c);
    if text.chars().all(is_safe) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_safe(c) { safe.push(c) } else { safe.extend(c.escape_default()) }
    }
    safe.into()
}

/// A relative path as every system can read it: with `/` between its parts.
pub fn slashed(path: &std::path::Path) -> std::path::PathBuf {
    path.iter().collect::<Vec<_>>().join("/".as_ref()).into()
}

/// The first `most` characters, and a mark if there were more.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// The start of the text in quotes, on one line, for a message.
pub fn quote(text: &str) -> String {
    format!("{:?}", shorten(text, 80))
}

/// The known word that the typed one is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = shorten(typed, 80).to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&typed, &word.to_lowercase());
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) > 0.75).then_some(best)
}

/// An error of the form `{problem} "typed": did you mean ...? The choices are ...`.
pub fn unknown<'a>(problem: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> BadInput {
    let known: Vec<&str> = known.into_iter().collect();
    let guess = match nearest(typed, known.iter().copied()) {
        Some(word) => format!(": did you mean {}?", quote(word)),
        None => ".".to_owned(),
    };
    let choices = match known.as_slice() {
        [] => "There are none".to_owned(),
        words => format!("The choices are {}", shorten(&words.join(", "), 300)),
    };
    BadInput(format!("{problem} {}{guess} {choices}", quote(typed)))
}

/// "1 match", "2,000 matches": the number with the right form of the noun.
pub fn count(number: usize, one: &str, many: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {}", if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = "a = 'é'\nb\n";
        let windows = clean.replace('\n', "\r\n");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 6] = [
            format!("\u{FEFF}{windows}").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.chars().map(|c| c as u8).collect(),
            utf16(&format!("\u{FEFF}{windows}"), u16::to_le_bytes),
            utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), clean, "{bytes:?}");
        }
    }

    #[test]
    fn terminal_commands_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\u{202E}\r名\n"), "a\\u{1b}[2J\\u{202e}\\r名\n");
    }

    #[test]
    fn only_a_likely_slip_is_suggested() {
        assert_eq!(nearest("gredy", ["random", "greedy"]), Some("greedy"));
        assert_eq!(nearest("xyzzy", ["random", "greedy"]), None);
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!(
            [1, 999, 1_234_567].map(|n| count(n, "ox", "oxen")),
            ["1 ox", "999 oxen", "1,234,567 oxen"]
        );
    }
}
