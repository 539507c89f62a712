//! The secret in a private link. Only its hash is stored.

use std::io;

use tiltyard_core::Seed;

const LENGTH: usize = 40;

#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn new() -> io::Result<Self> {
        Ok(Self(blake3::hash(Seed::secret()?.bytes()).to_hex()[..LENGTH].to_owned()))
    }

    /// The token in a whole link, or alone, with whatever quotes or spaces it was pasted in.
    pub fn find(text: &str) -> Option<Self> {
        let mut words = text.split(|c: char| !c.is_ascii_hexdigit()).filter(|word| word.len() == LENGTH);
        let first = words.next()?;
        words.all(|other| other == first).then(|| Self(first.to_ascii_lowercase()))
    }

    pub fn secret(&self) -> &str {
        &self.0
    }

    /// A browser keeps what follows `#` to itself, so the token is in no proxy's log.
    pub fn link(&self, address: &str) -> String {
        format!("{address}/join#{}", self.0)
    }

    /// A token is too long to guess, so a fast hash will do.
    pub fn hash(&self) -> [u8; 32] {
        blake3::derive_key("tiltyard stored token", self.0.as_bytes())
    }

    /// What its holder's forms carry, and another site cannot know.
    pub fn seal(&self) -> blake3::Hash {
        blake3::derive_key("tiltyard form seal", self.0.as_bytes()).into()
    }
}
