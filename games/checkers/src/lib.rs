//! English checkers, and the ECE141 variant.
