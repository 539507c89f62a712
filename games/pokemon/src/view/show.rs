//! The game in the viewer.

use tiltyard_core::{Game, Scene, Seat, Show, web_files};

use crate::species::SPECIES;
use crate::{Action, Event, Pokemon, Team};

pub const SHOW: Show<Pokemon> = Show {
    files: web_files!["main.js", "battle.js", "creatures.js", "style.css"],
    scene: |frame| Scene::new(frame, caption(frame.battle.round, &frame.events)),
    standings: |game| [0, 1].map(|seat| hit_points(&game.view(seat).you)).into(),
    playable: &[0, 1],
    menu: Some(menu_line),
};

fn caption(next_round: u32, events: &[Event]) -> String {
    let heading = (next_round > 1).then(|| format!("Round {}", next_round - 1));
    heading.into_iter().chain(events.iter().map(Event::to_string)).collect::<Vec<_>>().join("\n")
}

fn hit_points(team: &Team) -> f64 {
    team.pokemon.iter().map(|member| f64::from(member.hp)).sum()
}

fn menu_line(game: &Pokemon, seat: Seat, action: &Action) -> String {
    let team = game.view(seat).you;
    let active = team.active.unwrap_or_default();
    match *action {
        Action::Pick(index) => SPECIES[index].name.to_string(),
        Action::Move(index) => {
            format!("{} ({} left)", SPECIES[active].moves[index].name, team.pokemon[active].uses[index])
        }
        Action::Struggle => SPECIES[active].struggle.name.to_string(),
        Action::Change(index) => format!("Change to {}", SPECIES[index].name),
    }
}
