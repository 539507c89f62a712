//! Going over a match to say where each seat lost ground.

mod review;

pub use self::review::{Fact, Moment, Review, When};
use crate::rerun::{Stage, follow};
use crate::text::{is_unprintable, shorten};
use crate::{AnyTable, Game, Next, Replay, Seat, Seats, Table};

/// A game's own part in a review. It adds every moment that it finds to the reviews, which are by
/// seat; the costliest are chosen afterwards. Its words name no subject, as they stand under the
/// seat's name.
pub type Coach<G> = fn(study: &Study<'_, G>, reviews: &mut [Review]);

/// What a coach is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Inquiry {
    /// The seats to review.
    pub seats: Seats,
    /// The most moments to keep for each.
    pub moments: usize,
    /// For a coach that searches: how many positions it may look at to judge one moment.
    pub nodes: u64,
}

impl Inquiry {
    /// The usual number of moments.
    pub const MOMENTS: usize = 3;
    /// The usual effort.
    pub const NODES: u64 = 20_000;

    /// The usual review of these seats.
    pub fn of(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { seats: seats.into_iter().collect(), moments: Self::MOMENTS, nodes: Self::NODES }
    }
}

/// A match that is known to verify, and what is asked of it.
pub struct Study<'a, G: Game> {
    /// What is asked. Reviews of other seats are thrown away.
    pub inquiry: Inquiry,
    replay: &'a Replay,
    options: &'a G::Options,
}

/// A state of the match, with the answers that were given to it.
pub struct Beat<'a, G: Game> {
    table: &'a Table<G>,
    /// The last frame so far.
    frame: usize,
}

impl<G: Game> Study<'_, G> {
    /// Plays the match through, showing each state before its step, and the last.
    pub fn walk(&self, mut watch: impl FnMut(Beat<'_, G>)) {
        let mut frames = 0_usize;
        let walked =
            Table::<G>::new(self.options, &self.replay.names(), self.replay.seed).and_then(|mut table| {
                follow(&mut table, self.replay, |table, stage| {
                    frames += usize::from(stage == Stage::Waiting && table.game().frame().is_some());
                    if stage == Stage::Answered || (stage == Stage::Waiting && table.next() == Next::Over) {
                        watch(Beat { table, frame: frames.saturating_sub(1) });
                    }
                })
            });
        walked.expect("the replay has verified");
    }

    /// A bot's name, fit to stand in a sentence.
    pub fn name(&self, seat: Seat) -> String {
        shorten(&self.replay.seats[seat].name, 40).replace(is_unprintable, "?")
    }
}

impl<'a, G: Game> Beat<'a, G> {
    /// The state.
    pub fn game(&self) -> &'a G {
        self.table.game()
    }

    /// What the seat answers here, unless it is not asked, is skipped or is at fault.
    pub fn answer(&self, seat: Seat) -> Option<&'a G::Action> {
        self.table.pending(seat)
    }

    /// Whether the match ends here, perhaps by a forfeit.
    pub fn is_last(&self) -> bool {
        self.table.next() == Next::Over
    }

    /// When the step from here is taken: the seat's turn, and the frame that shows the result.
    pub fn coming(&self, seat: Seat) -> When {
        When { turn: self.table.turns(seat), frame: self.frame + 1 }
    }

    /// When the step to here was taken.
    pub fn past(&self, seat: Seat) -> When {
        When { turn: self.table.turns(seat).saturating_sub(1), frame: self.frame }
    }
}

/// Reviews a replay that is known to verify.
pub(crate) fn review<G: Game>(replay: &Replay, options: &G::Options, inquiry: Inquiry) -> Vec<Review> {
    let mut reviews: Vec<Review> = replay.seats.iter().enumerate().map(Review::of_record).collect();
    if let Some(coach) = G::COACH {
        coach(&Study { inquiry, replay, options }, &mut reviews);
    }
    reviews.retain(|review| inquiry.seats.contains(review.seat));
    reviews.iter_mut().for_each(|review| review.keep_costliest(inquiry.moments));
    reviews
}
