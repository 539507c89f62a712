//! `turn.fork()` in each kit.
