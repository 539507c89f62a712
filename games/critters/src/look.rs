//! What a critter looks like.

use serde::{Deserialize, Serialize, Serializer};
use tiltyard_core::{BadInput, bad_input, text::is_unprintable};
use unicode_width::UnicodeWidthChar;

/// Red, green and blue.
pub type Color = [u8; 3];

pub const BLACK: Color = [0; 3];

/// A critter's `char`: a short string, kept inline so that no call allocates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Glyph([u8; Glyph::KEPT_BYTES]);

impl Glyph {
    const KEPT_BYTES: usize = 10;
    const MOST_BYTES: usize = 1000;
    /// No UTF-8 text holds this byte.
    const PADDING: u8 = 0xFF;

    /// As many whole characters of the text as fit.
    fn new(text: &str) -> Self {
        let end = (0..=Self::KEPT_BYTES).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let mut bytes = [Self::PADDING; Self::KEPT_BYTES];
        bytes[..end].copy_from_slice(&text.as_bytes()[..end]);
        Self(bytes)
    }

    /// The first character of a name.
    pub fn initial(name: &str) -> Self {
        Self::new(name.chars().next().unwrap_or('?').encode_utf8(&mut [0; 4]))
    }

    pub fn as_str(&self) -> &str {
        self.0.utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    /// The character that spectators see.
    pub fn shown(&self) -> char {
        self.as_str().chars().next().filter(|&c| !is_unprintable(c)).unwrap_or('?')
    }

    /// The same where it must fill exactly one column of a terminal, and not pass for an empty cell.
    pub fn in_terminal(&self) -> char {
        Some(self.shown()).filter(|&c| c.width() == Some(1) && c != '.').unwrap_or('?')
    }
}

impl TryFrom<String> for Glyph {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        if text.len() > Self::MOST_BYTES {
            return Err(bad_input!("char is {} bytes long: send one character", text.len()));
        }
        Ok(Self::new(&text))
    }
}

impl Serialize for Glyph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
