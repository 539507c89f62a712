//! A battle between perfect players, but for one choice.

use tiltyard_core::{AnyGame, AnyTable, Erased, Game, Inquiry, Next, Review, Rng, Seed, Table};
use tiltyard_pokemon::{Action, Options, Pokemon, solver};

pub struct Blunder {
    turn: u32,
    action: Action,
    /// What it gave away against the rival's equilibrium.
    cost: f64,
    /// Of the seat that blundered, and of the other.
    reviews: [Review; 2],
}

/// At a random turn, one seat plays at random. `None` unless that gave away 0.1 or more.
pub fn plant(options: Options, seed: Seed) -> Option<Blunder> {
    let mut table = Table::<Pokemon>::of_stock(&options, &["nash"; 2], seed).unwrap();
    let mut rng = Rng::new(seed);
    let (seat, turn) = (rng.below(2), rng.below(10) as u32);
    (0..turn).for_each(|_| _ = table.play_step());
    if table.next() == Next::Over {
        return None;
    }
    let appraisal = solver::appraise(&table.game().snapshot(seat)?, seat)?;
    let chosen = rng.pick(&appraisal.actions);
    let cost = Some(appraisal.value - chosen.value).filter(|&cost| cost >= 0.1)?;
    table.answer(seat, &serde_json::to_string(&chosen.action).unwrap()).unwrap();
    table.consult_stock(1 - seat);
    table.advance();
    table.play_out();
    let reviews =
        Erased::<Pokemon>::GAME.review(&table.replay(&options, &["nash"; 2]), Inquiry::of([0, 1])).unwrap();
    Some(Blunder {
        turn,
        action: chosen.action,
        cost,
        reviews: [seat, 1 - seat].map(|seat| reviews[seat].clone()),
    })
}

impl Blunder {
    /// Whether the coach names it, at its cost, and blames nothing else.
    pub fn is_found(&self) -> bool {
        matches!(&self.reviews[0].moments[..], [moment]
            if moment.when.turn == self.turn && moment.played == Some(self.action.into()) && moment.cost > self.cost - 1e-9)
            && self.reviews[1].moments.is_empty()
    }
}
