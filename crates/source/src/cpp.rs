//! C++ source.
