//! What the champion knows of one species, and how it dresses for it.

use tiltyard_ai::roshambo::{Cues, Reader, Repute, Spread};
use tiltyard_core::Rng;

use super::gait::Gait;
use crate::Attack::{self, Pounce, Roar, Scratch};
use crate::look::{BLACK, Color, Glyph};
use crate::stock::{GRAY, ORANGE};
use crate::view::Opponent;

/// How often the stock species use each attack.
const CROWD: Spread = [0.5, 0.22, 0.28];
/// The chance of winning at which a fight pays. It is over a half, since the dead make no more kills.
const BREAK_EVEN: f32 = 0.6;
/// What the lesson of a first fight with a species is worth, in kills.
const CURIOSITY: f32 = 0.7;
/// How a species is taken to walk when nothing says otherwise.
const STRANGE_GAIT: Gait = Gait::Roam(3);

/// The look of a stock species, and the attack and gait that others expect from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disguise {
    name: &'static str,
    pub color: Color,
    attack: Attack,
    gait: Gait,
}

pub const DISGUISES: [Disguise; 4] = [
    Disguise { name: "Stone", color: GRAY, attack: Roar, gait: Gait::Still },
    Disguise { name: "Mouse", color: [150, 110, 190], attack: Scratch, gait: Gait::Zigzag },
    Disguise { name: "Tiger", color: ORANGE, attack: Roar, gait: Gait::Roam(3) },
    Disguise { name: "Elephant", color: GRAY, attack: Pounce, gait: Gait::Square },
];

impl Disguise {
    pub fn char(self) -> Glyph {
        Glyph::initial(self.name)
    }

    /// The one of greatest merit, by lot among equals.
    pub fn best(rng: &mut Rng, merit: impl Fn(Self) -> f64) -> Self {
        let mut merits = DISGUISES.map(|disguise| (disguise, merit(disguise)));
        rng.shuffle(&mut merits);
        merits.into_iter().fold(merits[0], |best, next| if next.1 > best.1 { next } else { best }).0
    }

    /// The attack of the species itself, against a critter in another disguise.
    fn attack_on(self, other: Self) -> Attack {
        if (self.name, other.name) == ("Elephant", "Tiger") { Roar } else { self.attack }
    }
}

pub struct Rival {
    reader: Reader,
    gait: Gait,
    /// Whether it is a stranger that has so far fought just as the stock species that it looks like.
    is_lookalike: bool,
    /// The stock species whose name it has. That is only a first belief, which fights can overturn.
    namesake: Option<Disguise>,
    /// The look that it showed in its last fight.
    char: Glyph,
    color: Color,
    worth: f32,
}

impl Rival {
    pub fn new(name: &str) -> Self {
        let namesake = DISGUISES.into_iter().find(|disguise| disguise.name == name);
        let (repute, gait) = match namesake {
            Some(species) => (Repute::Hinted, species.gait),
            None if name == "Chameleon" => (Repute::Tallier, Gait::Roam(1)),
            None => (Repute::Unknown, STRANGE_GAIT),
        };
        let (reader, char) = (Reader::new(repute, CROWD), Glyph::initial(name));
        let is_lookalike = repute == Repute::Unknown;
        let mut rival = Self { reader, gait, is_lookalike, namesake, char, color: BLACK, worth: 0.0 };
        rival.appraise();
        rival
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// What a fight with it is worth: 1 for a sure kill, and below 0 if it is better avoided.
    pub fn worth(&self) -> f32 {
        self.worth
    }

    /// Notes the look of the critter that is about to be fought.
    pub fn face(&mut self, opponent: &Opponent) {
        (self.char, self.color) = (opponent.seen.char, opponent.color);
    }

    /// The stock species that its name, or else its last look, suggests.
    fn seems(&self) -> Option<Disguise> {
        self.namesake.or_else(|| DISGUISES.into_iter().find(|like| like.char() == self.char))
    }

    pub fn cues(&self, disguise: Disguise, is_defending: bool) -> Cues {
        let [red, green, blue] = self.color;
        Cues {
            mask: disguise.char().code(),
            feint: disguise.attack as usize,
            tells: [self.char.code(), u32::from_be_bytes([0, red, green, blue]).into(), is_defending.into()],
            hint: self.seems().map(|species| species.attack_on(disguise) as usize),
        }
    }

    /// The chance of beating it in a disguise.
    pub fn edge(&self, disguise: Disguise, is_defending: bool) -> f64 {
        self.reader.edge(&self.cues(disguise, is_defending))
    }

    pub fn choose(&self, cues: &Cues, rng: &mut Rng) -> Attack {
        Attack::ALL[self.reader.choose(cues, rng)]
    }

    pub fn learn(&mut self, cues: &Cues, ours: Attack, theirs: Attack) {
        self.reader.learn(cues, ours as usize, theirs as usize);
        if self.is_lookalike {
            self.is_lookalike = cues.hint == Some(theirs as usize);
            self.gait = self.seems().filter(|_| self.is_lookalike).map_or(STRANGE_GAIT, |like| like.gait);
        }
        self.appraise();
    }

    fn appraise(&mut self) {
        let edge =
            DISGUISES.into_iter().map(|disguise| self.edge(disguise, false)).fold(0.0, f64::max) as f32;
        let lesson = CURIOSITY / (1 + self.reader.experience()) as f32;
        self.worth = ((edge - BREAK_EVEN) / (1.0 - BREAK_EVEN) + lesson).min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stranger_is_taken_to_walk_as_it_looks_until_an_attack_belies_the_look() {
        let mut rival = Rival { char: Glyph::initial("Mouse"), ..Rival::new("stranger") };
        let gaits = [Scratch, Roar, Scratch].map(|theirs| {
            rival.learn(&rival.cues(DISGUISES[0], false), Roar, theirs);
            rival.gait()
        });
        assert_eq!(gaits, [Gait::Zigzag, STRANGE_GAIT, STRANGE_GAIT]);
    }
}
