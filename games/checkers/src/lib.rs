//! English checkers, and the variant that UCSD's ECE141 plays. `README.md` is the manual.

mod ballot;
pub mod champion;
mod coach;
mod course;
mod encoding;
mod ending;
mod fen;
mod game;
mod moves;
mod options;
mod pdn;
mod perft;
mod position;
mod printout;
mod route;
mod search;
mod square;
mod stock;
mod view;

pub use game::{Checkers, Snapshot};
pub use options::{Options, Rules};
pub use position::{Color, Position};
pub use route::Route;
pub use view::{Frame, Setup, View};
