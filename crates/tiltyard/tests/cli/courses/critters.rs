//! critters.
