//! Where PacMan lost his lives, and the runs that the ghosts let him have.

use tiltyard_ai::Move;
use tiltyard_core::text::count;
use tiltyard_core::{Beat, Game, Moment, Review, Study, When};

use crate::action::nth;
use crate::{Action, GHOSTS, Ghost, LIVES, PACMAN, Pacman};

pub fn coach(study: &Study<'_, Pacman>, reviews: &mut [Review]) {
    // When PacMan's present life began, and the dots that were left then.
    let mut life: Option<(When, u32)> = None;
    let (mut last_act, mut idle) = (None::<Act>, 0);
    study.walk(|beat| {
        let state = &beat.game().state;
        let (dots, now) = (state.board.dot_count(), beat.past(GHOSTS));
        let (since, dots_then) = *life.get_or_insert((now, dots));
        let is_caught = state.caught.is_some();
        if let Some(act) = last_act.replace(Act::of(&beat)) {
            idle += u32::from(!is_caught && act.before.state.pacman.tile == state.pacman.tile);
            reviews[PACMAN].moments.extend(is_caught.then(|| act.capture(beat.past(PACMAN))));
        }
        if (is_caught || beat.is_last()) && dots < dots_then {
            let eaten = count((dots_then - dots) as usize, "dot", "dots");
            let acts = count(now.frame - since.frame, "act", "acts");
            let end = if is_caught { "before catching him" } else { "until the end" };
            let words = format!("Let PacMan eat {eaten} in {acts}, {end}.");
            reviews[GHOSTS].moments.push(Moment::new(since, dots_then - dots, words));
        }
        if is_caught {
            life = Some((now, dots));
        }
        if beat.is_last() {
            let (lost, left) = (LIVES - state.lives, count(dots as usize, "dot", "dots"));
            let lives = count(lost as usize, "life", "lives");
            reviews[PACMAN].note("lives_lost", lost, format!("Lost {lives}, and left {left}."));
            reviews[GHOSTS].note("captures", lost, format!("Took {lives}, and kept {left}."));
        }
    });
    if idle > 0 {
        let words =
            format!("Spent {} standing still, or walking into a wall.", count(idle as usize, "act", "acts"));
        reviews[PACMAN].note("idle_acts", idle, words);
    }
}

/// A state, and what each side answered.
struct Act {
    before: Pacman,
    answers: [Option<Action>; 2],
}

impl Act {
    fn of(beat: &Beat<'_, Pacman>) -> Self {
        Self { before: beat.game().clone(), answers: [PACMAN, GHOSTS].map(|seat| beat.answer(seat).cloned()) }
    }

    /// For an act that ended in a capture.
    fn capture(&self, when: When) -> Moment {
        let moves = |seat: usize| self.answers[seat].as_ref().map_or(&[][..], Action::moves);
        let (step, mut game) = (nth(moves(PACMAN), 0), self.before.clone());
        let ghosts =
            if game.view(PACMAN).ghosts_rest { [Move::Stay; 4] } else { game.ghost_moves(moves(GHOSTS)) };
        let (grid, start) = (&game.maze.grid, &game.state);
        let is_safe = |&step: &Move| !start.clone().walk(grid, step, ghosts);
        let better = grid.open(start.pacman.tile).iter().chain([Move::Stay]).find(is_safe).map(word);

        let place = grid.after(start.pacman.tile, step);
        let arrives = (0..4).find(|&ghost| grid.after(start.ghosts[ghost].tile, ghosts[ghost]) == place);
        let catcher = arrives.or_else(|| start.ghosts.iter().position(|ghost| ghost.tile == place));
        let catcher = catcher.map_or("a ghost", |ghost| Ghost::ALL[ghost].name());
        let advice = match &better {
            Some(better) => format!("{better} was safe for that act"),
            None => "by then no step was safe, so the mistake came earlier".to_owned(),
        };
        let words = format!(
            "Played {}, and was caught by {catcher} at {},{}: {advice}.",
            word(step),
            place.x,
            place.y
        );
        Moment { played: Some(word(step)), better, ..Moment::new(when, 1, words) }
    }
}

/// As the protocol spells it.
fn word(step: Move) -> String {
    if step == Move::Stay { "stay".to_owned() } else { format!("{step:?}") }
}
