//! Pokémon Arena.
