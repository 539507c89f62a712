//! The rules of a round. Chance is an argument, so that a solver can follow both sides of the coin.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::species::SPECIES;
use crate::{Action, Options};

/// The state of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    /// The turn to be played: 0 is the first pick, and rounds count from 1.
    pub round: u32,
    /// The teams, by seat.
    pub teams: [Team; 2],
}

/// One player's side of the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Team {
    /// The index of the Pokémon that is fighting; null before the first pick and once all have fainted.
    pub active: Option<usize>,
    /// How many more times this player may change.
    pub changes_left: u8,
    /// Bulbasaur, Charmander and Squirtle.
    pub pokemon: [Member; 3],
    /// What this player chose last turn, even if it was cancelled; null before the first pick.
    pub last: Option<Action>,
}

/// What changes about a Pokémon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Member {
    /// Its hit points; at 0 it has fainted.
    pub hp: u32,
    /// Its uses left of move-1 to move-4.
    pub uses: [u8; 4],
}

/// Something that one of a seat's Pokémon does in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Event {
    pub(crate) seat: Seat,
    pub(crate) pokemon: usize,
    #[serde(flatten)]
    pub(crate) deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Deed {
    /// It comes in by a pick, a change or as a replacement.
    Enter,
    Defend,
    Attack {
        #[serde(rename = "move")]
        name: &'static str,
        target: usize,
        damage: u32,
        /// Whether the target is weak to the move.
        weak: bool,
    },
    Faint,
    /// It goes back to the bench.
    Leave,
}

impl Team {
    /// The actions open to this player in a battle that is not over.
    pub fn legal(&self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(|&action| self.allows(action))
    }

    fn allows(&self, action: Action) -> bool {
        let Some(active) = self.active else { return matches!(action, Action::Pick(_)) };
        let uses = self.pokemon[active].uses;
        match action {
            Action::Pick(_) => false,
            Action::Move(index) => uses[index] > 0,
            Action::Struggle => uses[..3] == [0; 3],
            Action::Change(to) => self.changes_left > 0 && to != active && self.pokemon[to].hp > 0,
        }
    }

    fn first_conscious(&self) -> Option<usize> {
        self.pokemon.iter().position(|member| member.hp > 0)
    }

    fn spend(&mut self, active: usize, action: Action) {
        if let Action::Move(index) = action {
            self.pokemon[active].uses[index] -= 1;
        }
    }
}

impl Battle {
    /// A battle before the first pick.
    pub fn new(options: Options) -> Self {
        let pokemon = SPECIES.each_ref().map(|species| Member { hp: species.hp, uses: options.uses });
        Self {
            round: 0,
            teams: [Team { active: None, changes_left: options.changes, pokemon, last: None }; 2],
        }
    }

    /// The seat that has no conscious Pokémon, if the battle is over.
    pub fn loser(&self) -> Option<Seat> {
        self.teams.iter().position(|team| team.first_conscious().is_none())
    }

    /// Plays a turn of legal choices. The `lucky` seat attacks first if speeds are equal.
    pub fn play(&mut self, choices: [Action; 2], lucky: Seat, mut report: impl FnMut(Event)) {
        if let [Some(red), Some(blue)] = self.teams.map(|team| team.active) {
            self.clash([red, blue], choices, lucky, &mut report);
        }
        for (seat, (team, choice)) in self.teams.iter_mut().zip(choices).enumerate() {
            team.last = Some(choice);
            let entering = match (team.active, choice) {
                (Some(active), _) if team.pokemon[active].hp == 0 => team.first_conscious(),
                (Some(active), Action::Change(to)) => {
                    report(Event { seat, pokemon: active, deed: Deed::Leave });
                    team.changes_left -= 1;
                    Some(to)
                }
                (_, Action::Pick(first)) => Some(first),
                _ => continue,
            };
            team.active = entering;
            if let Some(pokemon) = entering {
                report(Event { seat, pokemon, deed: Deed::Enter });
            }
        }
        self.round = self.round.saturating_add(1);
    }

    /// Defends, then attacks.
    fn clash(
        &mut self,
        active: [usize; 2],
        choices: [Action; 2],
        lucky: Seat,
        report: &mut impl FnMut(Event),
    ) {
        let mut report = |seat: Seat, deed| report(Event { seat, pokemon: active[seat], deed });
        for seat in [0, 1].into_iter().filter(|&seat| choices[seat] == Action::DEFEND) {
            self.teams[seat].spend(active[seat], Action::DEFEND);
            report(seat, Deed::Defend);
        }
        let species = active.map(|index| &SPECIES[index]);
        let first = if species[1 - lucky].speed > species[lucky].speed { 1 - lucky } else { lucky };
        for (seat, rival) in [(first, 1 - first), (1 - first, first)] {
            let Some(attack) = species[seat].attack_of(choices[seat]) else { continue };
            self.teams[seat].spend(active[seat], choices[seat]);
            let damage = species[seat].damage(attack, species[rival], choices[rival] == Action::DEFEND);
            let weak = attack.element == species[rival].weak_to;
            report(seat, Deed::Attack { name: &attack.name, target: active[rival], damage, weak });
            let hp = &mut self.teams[rival].pokemon[active[rival]].hp;
            *hp = hp.saturating_sub(damage);
            if *hp == 0 {
                return report(rival, Deed::Faint);
            }
        }
    }

    /// Whether the rules can go on from here, for a state that came from outside.
    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |team: &Team| {
            let has_right_active = match team.active {
                Some(active) => {
                    self.round > 0 && team.pokemon.get(active).is_some_and(|member| member.hp > 0)
                }
                None if self.round == 0 => team.pokemon.iter().all(|member| member.hp > 0),
                None => team.first_conscious().is_none(),
            };
            has_right_active
                && team.pokemon.iter().zip(&SPECIES).all(|(member, species)| member.hp <= species.hp)
        };
        self.teams.iter().all(is_sound)
    }
}
