//! What each choice gave away, by the solved game.

mod exploit;

use tiltyard_ai::matrix::TIE;
use tiltyard_core::{Game, Moment, Review, Seat, Study, When};

use crate::solver::{Appraised, appraise, is_exact};
use crate::species::SPECIES;
use crate::{Action, Battle, Pokemon};

/// A choice that gives away less than this is not worth a word.
const SLIGHT: f64 = 0.005;

/// One of a seat's turns.
struct Choice {
    battle: Battle,
    action: Action,
    when: When,
}

pub fn coach(study: &Study<'_, Pokemon>, reviews: &mut [Review]) {
    let (mut choices, mut limits) = ([Vec::new(), Vec::new()], None);
    study.walk(|beat| {
        limits.get_or_insert_with(|| beat.game().setup(0).limits);
        for (seat, choices) in choices.iter_mut().enumerate() {
            let turn = beat.game().snapshot(seat).zip(beat.answer(seat));
            choices.extend(turn.map(|(battle, &action)| Choice { battle, action, when: beat.coming(seat) }));
        }
    });
    let Some(limits) = limits else { return };
    let wanted =
        reviews.iter_mut().zip(choices).filter(|(review, _)| study.inquiry.seats.contains(review.seat));
    for (review, choices) in wanted {
        let moments: Vec<Moment> = choices.iter().filter_map(|choice| choice.appraise(review.seat)).collect();
        let total = moments.iter().fold(0.0, |total, moment| total + moment.cost);
        let mut words = match moments.len() {
            0 => "Gave nothing away: every choice was one that a perfect player might make.".to_owned(),
            slips => format!("Gave away {total:.2} of a win, in {slips} of its {} turns.", choices.len()),
        };
        if !is_exact(limits) {
            words += " With so few uses of move-1 or move-2, these figures are estimates.";
        }
        review.note("given_away", total, words);
        review.moments.extend(moments.into_iter().filter(|moment| moment.cost >= SLIGHT));
        exploit::note(review, limits, &choices);
    }
}

impl Choice {
    /// `None` if it gave nothing away.
    fn appraise(&self, seat: Seat) -> Option<Moment> {
        let appraisal = appraise(&self.battle, seat)?;
        // A rival that is lost has no better play than to wait for this very slip.
        let is_won = appraisal.value > 1.0 - TIE;
        let worth = |one: &Appraised| if is_won { one.at_worst } else { one.value };
        let played = worth(appraisal.actions.iter().find(|one| one.action == self.action)?);
        let as_good = appraisal.actions.iter().filter(|one| worth(one) > appraisal.value - 1e-6);
        let better = as_good.max_by(|a, b| a.at_worst.total_cmp(&b.at_worst))?.action;
        let cost = Some(appraisal.value - played).filter(|&cost| cost > 1e-6)?;
        let words = format!(
            "Chose {}, where {} was better: against perfect play, the chance of winning fell from {:.0}% to {}{:.0}%.",
            self.spell(seat, self.action),
            self.spell(seat, better),
            100.0 * appraisal.value,
            if is_won { "as little as " } else { "" },
            100.0 * played.max(0.0),
        );
        Some(Moment {
            played: Some(self.action.into()),
            better: Some(better.into()),
            ..Moment::new(self.when, cost, words)
        })
    }

    fn spell(&self, seat: Seat, action: Action) -> String {
        let own = &SPECIES[self.battle.teams[seat].active.unwrap_or_default()];
        let name = match action {
            Action::Pick(index) | Action::Change(index) => &SPECIES[index].name,
            Action::Move(index) => &own.moves[index].name,
            Action::Struggle => return action.into(),
        };
        format!("{} ({name})", String::from(action))
    }
}
