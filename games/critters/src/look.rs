//! What a critter looks like.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize, Serializer};
use tiltyard_core::{BadInput, bad_input, text::is_unprintable};
use unicode_width::UnicodeWidthChar;

/// Red, green and blue.
pub type Color = [u8; 3];

pub const BLACK: Color = [0; 3];

/// A critter's `char`: a short string, kept in one word so that no call allocates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Glyph(NonZeroU64);

impl Glyph {
    const MOST_BYTES: usize = 1000;

    /// As many whole characters of the text as fit, padded with a byte that UTF-8 never uses.
    fn new(text: &str) -> Self {
        let mut bytes = [0xFF; 8];
        let end = (0..=bytes.len()).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        bytes[..end].copy_from_slice(&text.as_bytes()[..end]);
        Self(NonZeroU64::new(u64::from_le_bytes(bytes)).unwrap_or(NonZeroU64::MAX))
    }

    /// The first character of a name.
    pub fn initial(name: &str) -> Self {
        Self::new(name.chars().next().unwrap_or('?').encode_utf8(&mut [0; 4]))
    }

    /// A number that differs between any two glyphs.
    pub fn code(self) -> u64 {
        self.0.get()
    }

    fn read<T>(self, reader: impl FnOnce(&str) -> T) -> T {
        reader(self.0.get().to_le_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid()))
    }

    /// The character that spectators see.
    pub fn shown(&self) -> char {
        self.read(|text| text.chars().next()).filter(|&c| !is_unprintable(c)).unwrap_or('?')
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
        self.read(|text| serializer.serialize_str(text))
    }
}
