//! pokemon.
