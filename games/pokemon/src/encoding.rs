//! The game as arrays, for learning.

use tiltyard_core::{Encoding, Game, Sight, Spaces};

use crate::species::SPECIES;
use crate::{Action, Options, Pokemon, Team};

/// Who fights, the changes left, each Pokémon's hit points and uses, and the last action.
const TEAM: usize = 3 + 1 + 3 * 5 + Action::ALL.len();

pub const ENCODING: Encoding<Pokemon> = Encoding {
    spaces: |_, _| Spaces { observation: vec![2 * TEAM + 1], action: vec![Action::ALL.len()] },
    observe,
    mask: |sight, open| open.copy_from_slice(&Action::ALL.map(|action| sight.legal.contains(&action))),
    decode: |sight, choice| Some(Action::ALL[choice[0]]).filter(|action| sight.legal.contains(action)),
    lead: None,
};

fn observe(&Sight { view, .. }: &Sight<Pokemon>, numbers: &mut [f32]) {
    let round = view.round as f32 / Pokemon::INFO.length.most as f32;
    numbers.copy_from_slice(&[team(&view.you), team(&view.rival), vec![round]].concat());
}

/// Counts are shares of the usual limits, so that they mean the same under lower ones.
fn team(team: &Team) -> Vec<f32> {
    let (most, share) = (Options::default(), |left: u8, most: u8| f32::from(left) / f32::from(most));
    let mut numbers = Vec::with_capacity(TEAM);
    numbers.extend((0..3).map(|index| f32::from(team.active == Some(index))));
    numbers.push(share(team.changes_left, most.changes));
    for (member, species) in team.pokemon.iter().zip(&SPECIES) {
        numbers.push(member.hp as f32 / species.hp as f32);
        numbers.extend(member.uses.into_iter().zip(most.uses).map(|(left, most)| share(left, most)));
    }
    numbers.extend(Action::ALL.map(|action| f32::from(team.last == Some(action))));
    numbers
}
