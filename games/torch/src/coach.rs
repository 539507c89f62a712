//! Where the bombs fell, and whose they were. A moment's cost is counted in hits.

use tiltyard_core::text::count;
use tiltyard_core::{Beat, Game, Moment, Review, Seat, Study, When};

use crate::bomb::Bomb;
use crate::state::explode;
use crate::{BLUE, Point, RED, TEAM, TICKS, Terrain, Torch};

/// The steps of rest that mend one hit, and so the steps out of play that cost as much.
const STEPS_A_HIT: f64 = 120.0;
/// Hits on a flag that come closer together than this are one attack.
const LULL: usize = 200;

/// What befell one side.
#[derive(Default)]
struct Ledger {
    throws: u32,
    /// Those that hurt a rival's sprite or flag.
    useful: u32,
    /// The hits that its own bombs gave its sprites, and its flag.
    own_hits: [u32; 2],
    flag_hits: Vec<When>,
    /// For each sprite that is broken: when, and where.
    broken: [Option<(When, Point)>; TEAM],
    steps_broken: usize,
    moments: Vec<Moment>,
}

#[derive(Default)]
struct Watch {
    ledgers: [Ledger; 2],
    /// The bombs in the air as they were thrown, and by whom. The rules do not keep that.
    thrown: Vec<(Bomb, Seat)>,
}

pub fn coach(study: &Study<'_, Torch>, reviews: &mut [Review]) {
    let (mut watch, mut terrain) = (Watch::default(), None);
    study.walk(|beat| watch.see(&beat, terrain.get_or_insert_with(|| beat.game().setup(BLUE).terrain)));
    watch.ledgers.into_iter().zip(reviews).for_each(|(ledger, review)| ledger.close(review));
}

impl Watch {
    fn see(&mut self, beat: &Beat<'_, Torch>, terrain: &Terrain) {
        let Some(mut state) = beat.game().snapshot(BLUE) else { return };
        for (seat, ledger) in self.ledgers.iter_mut().enumerate() {
            for sprite in 0..TEAM {
                let team = &state.teams[seat];
                if team.energy.as_array()[sprite] < 0.0 {
                    ledger.broken[sprite].get_or_insert((beat.past(seat), team.at.get(sprite)));
                }
                if team.energy.as_array()[sprite] >= 0.0 || beat.is_last() {
                    ledger.mend(sprite, beat.past(seat).frame);
                }
            }
        }
        if state.asked != RED || state.step >= TICKS || beat.is_last() {
            return;
        }
        // The rest of the step, on a copy, to see each bomb land.
        let blues = state.pending.len();
        beat.answer(RED).iter().flat_map(|action| action.commands()).for_each(|&one| state.command(RED, one));
        for (index, &bomb) in state.pending.iter().enumerate() {
            let thrower = if index < blues { BLUE } else { RED };
            self.thrown.push((bomb, thrower));
            self.ledgers[thrower].throws += 1;
        }
        state.tick_with(terrain, |bomb, teams, flags| {
            let (teams_before, flags_before) = (*teams, *flags);
            explode(bomb, teams, flags);
            let harm = [BLUE, RED].map(|seat| {
                let [before, after] = [&teams_before, &*teams].map(|teams| teams[seat].energy.to_array());
                let sprites = (0..TEAM).filter(|&sprite| after[sprite] < before[sprite]).collect();
                (sprites, flags[seat] < flags_before[seat])
            });
            self.land(bomb, harm, beat.coming(RED));
        });
    }

    /// `harm` is, for each side, the sprites that were hit and whether the flag was.
    fn land(&mut self, bomb: &Bomb, harm: [(Vec<usize>, bool); 2], when: When) {
        let mut as_thrown = *bomb;
        as_thrown.flown = 0.0;
        let Some(index) = self.thrown.iter().position(|(thrown, _)| *thrown == as_thrown) else { return };
        let (_, thrower) = self.thrown.remove(index);
        for (ledger, (_, flag)) in self.ledgers.iter_mut().zip(&harm) {
            ledger.flag_hits.extend(flag.then_some(when));
        }
        let (ledger, (sprites, flag), rivals) =
            (&mut self.ledgers[thrower], &harm[thrower], &harm[1 - thrower]);
        ledger.useful += u32::from(!rivals.0.is_empty() || rivals.1);
        ledger.own_hits[0] += sprites.len() as u32;
        ledger.own_hits[1] += u32::from(*flag);
        let victims = sprites.iter().map(|sprite| format!("sprite {sprite}"));
        let victims: Vec<String> = victims.chain(flag.then(|| "flag".to_owned())).collect();
        if !victims.is_empty() {
            let words = format!(
                "Bombed its own {} at {}.",
                victims.join(" and "),
                place(bomb.target.flipped_for(thrower))
            );
            ledger.moments.push(Moment::new(when, victims.len() as f64, words));
        }
    }
}

impl Ledger {
    /// The sprite is whole at this frame, or the match is over.
    fn mend(&mut self, sprite: usize, frame: usize) {
        let Some((when, at)) = self.broken[sprite].take() else { return };
        let steps = frame - when.frame;
        self.steps_broken += steps;
        let words = format!(
            "Sprite {sprite} broke at {}, and was out for {}.",
            place(at),
            count(steps, "step", "steps")
        );
        self.moments.push(Moment::new(when, 1.0 + steps as f64 / STEPS_A_HIT, words));
    }

    fn close(self, review: &mut Review) {
        let hits = |number: u32| count(number as usize, "hit", "hits");
        review.moments.extend(self.moments);
        for attack in self.flag_hits.chunk_by(|a, b| b.frame - a.frame < LULL) {
            let steps = count(attack[attack.len() - 1].frame - attack[0].frame + 1, "step", "steps");
            let words = format!("The flag took {} in {steps}.", hits(attack.len() as u32));
            review.moments.push(Moment::new(attack[0], attack.len() as f64, words));
        }
        let [sprites, flag] = self.own_hits;
        let words = match self.own_hits {
            [0, 0] => "Never bombed its own side.".to_owned(),
            _ => format!("Its own bombs gave its sprites {}, and its flag {}.", hits(sprites), hits(flag)),
        };
        review.note("own_hits", sprites + flag, words);
        let bombs = count(self.throws as usize, "bomb", "bombs");
        review.note(
            "wasted_bombs",
            self.throws - self.useful,
            format!("Threw {bombs}, of which {} hurt the rival.", self.useful),
        );
        if self.steps_broken > 0 {
            let words = format!(
                "Its sprites spent {} broken, between them.",
                count(self.steps_broken, "step", "steps")
            );
            review.note("steps_broken", self.steps_broken as f64, words);
        }
    }
}

/// In the side's own frame, as its bot sees it.
fn place(Point { x, y }: Point) -> String {
    format!("{x:.0},{y:.0}")
}
