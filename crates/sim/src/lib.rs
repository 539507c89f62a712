//! The games' rules as a library that the kits load: the forward model behind `turn.fork()`.
//!
//! It runs inside a bot's process, so it knows only what that bot was sent, and can harm only that
//! bot. `forks` does the work, `c` offers it to Python and C++, and `java` to Java.
//! It also runs the Python package's `environments`, through `learning`. The interface is between
//! a release's own kits and its own library, and is not public.

#[allow(unsafe_code)]
mod c;
mod environments;
mod forks;
#[allow(unsafe_code)]
mod java;
#[allow(unsafe_code)]
mod learning;
