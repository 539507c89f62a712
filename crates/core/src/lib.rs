//! What a game is, and how a match is recorded.
