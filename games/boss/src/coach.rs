//! Where each ship was hit. A moment's cost is the health that it lost.

use tiltyard_core::text::count;
use tiltyard_core::{Moment, Review, Study, When};

use crate::{Boss, WIDTH};

/// Hits that come closer together than this many acts are one moment.
const LULL: usize = 45;
/// A ship this near a side of the world has only one way to dodge.
const CORNER: i32 = 30;
/// A ship that has not moved for this many acts is standing still.
const STILL: usize = 10;

/// What befell one ship.
#[derive(Default)]
struct Log {
    /// Its place at each frame.
    xs: Vec<i32>,
    health: u32,
    /// Each with the health that it took.
    hits: Vec<(When, u32)>,
    shots: u32,
}

pub fn coach(study: &Study<'_, Boss>, reviews: &mut [Review]) {
    let mut logs = [Log::default(), Log::default()];
    study.walk(|beat| {
        for (seat, log) in logs.iter_mut().enumerate() {
            let ship = beat.game().state.ship(seat);
            log.xs.push(ship.x);
            log.hits.extend((ship.health < log.health).then(|| (beat.past(seat), log.health - ship.health)));
            log.health = ship.health;
            log.shots += u32::from(ship.cooldown == 0 && beat.answer(seat).is_some_and(|action| action.fire));
        }
    });
    for review in reviews {
        let (own, rival) = (&logs[review.seat], &logs[1 - review.seat]);
        let spells = own.hits.chunk_by(|a, b| b.0.frame - a.0.frame < LULL);
        review.moments.extend(spells.map(|spell| own.moment(spell)));
        let (shots, dealt) = (count(own.shots as usize, "shot", "shots"), damage(&rival.hits));
        review.note("shots", own.shots, format!("Fired {shots}, of which {dealt} did damage."));
        if !own.hits.is_empty() {
            let standing: Vec<_> =
                own.hits.iter().copied().filter(|(when, _)| own.was_still(when.frame)).collect();
            let (all, still) = (count(damage(&own.hits) as usize, "hit", "hits"), damage(&standing));
            review.note("hits_standing", still, format!("Took {all}, {still} while standing still."));
        }
    }
}

fn damage(hits: &[(When, u32)]) -> u32 {
    hits.iter().map(|(_, health)| health).sum()
}

impl Log {
    fn was_still(&self, frame: usize) -> bool {
        self.xs[frame.saturating_sub(STILL)..frame].iter().all(|&x| x == self.xs[frame])
    }

    fn moment(&self, spell: &[(When, u32)]) -> Moment {
        let (first, last) = (spell[0].0, spell[spell.len() - 1].0);
        let x = self.xs[first.frame];
        let span = match last.frame - first.frame {
            0 => format!("at x = {x}"),
            acts => format!("in {} acts, the first at x = {x}", acts + 1),
        };
        let still = if self.was_still(first.frame) { ", standing still" } else { "" };
        let corner = if (CORNER..WIDTH - CORNER).contains(&x) { "" } else { ", with its back to the wall" };
        let words = format!("Took {} {span}{still}{corner}.", count(damage(spell) as usize, "hit", "hits"));
        Moment::new(first, damage(spell), words)
    }
}
