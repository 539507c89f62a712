//! A battle cut down to what decides it, so that many battles share one entry in the cache.
//!
//! A round is played here once more, on bytes, since the solver does little else. A test holds it to
//! [`Battle::play`].

use super::CHOICES;
use super::tables::{Tables, threat};
use crate::species::SPECIES;
use crate::{Battle, Team};

/// A battle after the first picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    sides: [Side; 2],
    /// A bit each for `move-1` and `move-2`, which here either never run out or do not exist.
    staples: u8,
}

/// A set of Pokémon has a bit for each index, and holds only conscious ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
struct Side {
    /// Rounded up as far as makes no difference.
    hp: [u8; 3],
    conscious: u8,
    /// Who still has `move-3`.
    armed: u8,
    /// Who can still defend.
    guarded: u8,
    active: u8,
    /// 0 once there is nobody to change to.
    changes: u8,
}

/// An action in one byte. The attacks are in the order of the table of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Plain,
    Typed,
    Ultimate,
    Struggle,
    Defend,
    /// Changes to the next index, going round.
    Next,
    Previous,
}

/// The first `count` of the list.
pub struct Choices {
    pub list: [Choice; CHOICES],
    pub count: usize,
}

impl Choices {
    #[inline]
    fn offer(&mut self, choice: Choice, is_open: bool) {
        if is_open {
            self.list[self.count] = choice;
            self.count += 1;
        }
    }
}

impl Side {
    fn of(team: &Team) -> Self {
        let those = |has: fn([u8; 4]) -> bool| {
            let members = team.pokemon.iter().enumerate();
            members.map(|(index, member)| u8::from(member.hp > 0 && has(member.uses)) << index).sum()
        };
        Self {
            hp: team.pokemon.map(|member| member.hp as u8),
            conscious: those(|_| true),
            armed: those(|uses| uses[2] > 0),
            guarded: those(|uses| uses[3] > 0),
            active: team.active.unwrap_or(0) as u8,
            changes: team.changes_left,
        }
    }

    /// A different number below 2^31 for each side.
    #[inline]
    fn code(&self) -> u64 {
        let hp = (u64::from(self.hp[0]) * 129 + u64::from(self.hp[1])) * 129 + u64::from(self.hp[2]);
        (hp * 3 + u64::from(self.active)) << 8 | u64::from(self.armed << 5 | self.guarded << 2 | self.changes)
    }

    /// What follows the attacks.
    #[inline]
    fn finish(&mut self, choice: Choice) {
        if self.hp[usize::from(self.active)] == 0 {
            self.conscious &= !(1 << self.active);
            self.armed &= self.conscious;
            self.guarded &= self.conscious;
            self.active = self.conscious.trailing_zeros() as u8 % 8;
        } else if let Choice::Next | Choice::Previous = choice {
            self.active = (self.active + if choice == Choice::Next { 1 } else { 2 }) % 3;
            self.changes -= 1;
        } else if choice == Choice::Defend {
            self.guarded &= !(1 << self.active);
        }
    }

    /// Forgets what can no longer matter.
    #[inline]
    fn reduce(&mut self, threat: usize, tables: &Tables) {
        let rounding = &tables.rounding[threat];
        let round = |index: usize| {
            rounding[index][usize::from(self.guarded >> index & 1)][usize::from(self.hp[index])]
        };
        self.hp = [round(0), round(1), round(2)];
        if self.conscious & self.conscious.wrapping_sub(1) == 0 {
            self.changes = 0;
        }
    }
}

impl Position {
    pub fn of(battle: &Battle, tables: &Tables) -> Self {
        let members = || battle.teams.iter().flat_map(|team| &team.pokemon);
        let staple = |index: usize| u8::from(members().any(|member| member.uses[index] > 0)) << index;
        Self { sides: battle.teams.each_ref().map(Side::of), staples: staple(0) | staple(1) }.reduced(tables)
    }

    #[inline]
    fn reduced(mut self, tables: &Tables) -> Self {
        let [own, rival] = &mut self.sides;
        own.reduce(threat(self.staples, rival.conscious, rival.armed), tables);
        rival.reduce(threat(self.staples, own.conscious, own.armed), tables);
        self
    }

    #[inline]
    pub fn has_lost(&self, side: usize) -> bool {
        self.sides[side].conscious == 0
    }

    /// The same with the sides swapped.
    #[inline]
    pub fn mirrored(&self) -> Self {
        Self { sides: [self.sides[1], self.sides[0]], staples: self.staples }
    }

    /// A different number for each position.
    #[inline]
    pub fn key(&self) -> u64 {
        u64::from(self.staples) << 62 | self.sides[0].code() << 31 | self.sides[1].code()
    }

    /// A side's choices, the likeliest first. Where a lesser attack is sure to fell the target, a
    /// greater one can do no better, and is left out.
    #[inline]
    pub fn choices(&self, side: usize, tables: &Tables) -> Choices {
        let (own, rival) = (&self.sides[side], &self.sides[1 - side]);
        let (active, target) = (usize::from(own.active), usize::from(rival.active));
        let [full, defended] = &tables.damage[active][target];
        let least = if rival.guarded >> target & 1 == 1 { defended } else { full };
        let armed = own.armed >> active & 1 == 1;
        let (hard, soft) = match self.staples {
            0 if armed => (Choice::Ultimate, None),
            0 => (Choice::Struggle, None),
            1 => (Choice::Plain, None),
            2 => (Choice::Typed, None),
            _ if full[Choice::Typed as usize] > full[Choice::Plain as usize] => {
                (Choice::Typed, Some(Choice::Plain))
            }
            _ => (Choice::Plain, Some(Choice::Typed)),
        };
        let fells = |attack: Choice, damage: &[u8; 4]| damage[attack as usize] >= rival.hp[target];
        let ultimate = armed && hard != Choice::Ultimate && !fells(hard, least);

        let mut choices = Choices { list: [hard; CHOICES], count: 0 };
        choices.offer(Choice::Ultimate, ultimate && !fells(hard, full));
        choices.offer(hard, true);
        choices.offer(Choice::Ultimate, ultimate && fells(hard, full));
        choices.offer(Choice::Next, own.changes > 0 && own.hp[(active + 1) % 3] > 0);
        choices.offer(Choice::Previous, own.changes > 0 && own.hp[(active + 2) % 3] > 0);
        choices.offer(Choice::Defend, own.guarded >> active & 1 == 1);
        if let Some(soft) = soft {
            choices.offer(soft, !(fells(soft, least) && fells(hard, least)));
        }
        choices
    }

    /// The position after a round, and a second one if the coin matters.
    #[inline]
    pub fn after(&self, choices: [Choice; 2], tables: &Tables) -> (Self, Option<Self>) {
        let active = [usize::from(self.sides[0].active), usize::from(self.sides[1].active)];
        let hp_if_hit = |side: usize| {
            let defends = usize::from(choices[side] == Choice::Defend);
            let damage =
                tables.damage[active[1 - side]][active[side]][defends].get(choices[1 - side] as usize);
            self.sides[side].hp[active[side]].saturating_sub(*damage.unwrap_or(&0))
        };
        let hp = [hp_if_hit(0), hp_if_hit(1)];
        let attack = |next: &mut Self, side: usize| {
            next.sides[side].armed &= !(u8::from(choices[side] == Choice::Ultimate) << active[side]);
            next.sides[1 - side].hp[active[1 - side]] = hp[1 - side];
        };
        let play = |first: usize| {
            let mut next = *self;
            attack(&mut next, first);
            if hp[1 - first] > 0 {
                attack(&mut next, 1 - first);
            }
            next.sides[0].finish(choices[0]);
            next.sides[1].finish(choices[1]);
            next.reduced(tables)
        };
        let (own, rival) = (SPECIES[active[0]].speed, SPECIES[active[1]].speed);
        let next = play(usize::from(rival >= own));
        let is_race = own == rival && (hp[0] == 0 || hp[1] == 0);
        (next, if is_race { Some(play(0)).filter(|other| other.key() != next.key()) } else { None })
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_core::Rng;

    use super::*;
    use crate::solver::tables::TABLES;
    use crate::{Action, Options};

    fn choice(team: &Team, action: Action) -> Choice {
        match action {
            Action::Move(index) => [Choice::Plain, Choice::Typed, Choice::Ultimate, Choice::Defend][index],
            Action::Change(to) if team.active == Some((to + 2) % 3) => Choice::Next,
            Action::Change(_) => Choice::Previous,
            _ => Choice::Struggle,
        }
    }

    #[test]
    fn a_round_on_rounded_positions_ends_as_a_real_one_does() {
        let mut rng = Rng::new(1.into());
        for _ in 0..2000 {
            let uses = [35, 15, 1, 1].map(|most| if rng.below(4) == 0 { 0 } else { most });
            let mut battle = Battle::new(Options { changes: 3, uses });
            while battle.loser().is_none() {
                let actions = battle.teams.map(|team| *rng.pick(&team.legal().collect::<Vec<_>>()));
                let real = [1, 0].map(|lucky| {
                    let mut next = battle;
                    next.play(actions, lucky, |_| {});
                    next
                });
                if battle.round > 0 {
                    let choices = [0, 1].map(|seat| choice(&battle.teams[seat], actions[seat]));
                    let (next, other) = Position::of(&battle, &TABLES).after(choices, &TABLES);
                    assert_eq!([next, other.unwrap_or(next)], real.map(|real| Position::of(&real, &TABLES)));
                }
                battle = *rng.pick(&real);
            }
        }
    }
}
