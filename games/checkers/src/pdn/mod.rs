//! Portable Draughts Notation 3.0. Black is blue and White is gold.
//!
//! Reading has three stages, each linear in the text: tokens, entries (one game's tags and main
//! line), and playing an entry's moves. A fault in one game never spoils the next.

mod entry;
mod read;
mod token;
mod write;

pub use read::read;
pub use write::write;

use crate::Route;
use crate::square::Square;

/// The legal moves that these squares may stand for: the move with exactly that route, or else each
/// with the same ends that passes through the rest in order.
fn meanings(written: &[Square], legal: &[Route]) -> Vec<Route> {
    if let Some(&exact) = legal.iter().find(|route| route.squares().eq(written.iter().copied())) {
        return vec![exact];
    }
    let fits = |route: &Route| {
        let mut visited = route.squares();
        written.first() == Some(&route.start())
            && written.last() == Some(&route.end())
            && written.iter().all(|&square| visited.any(|stop| stop == square))
    };
    legal.iter().copied().filter(fits).collect()
}
