//! What the species imply, worked out once: damage, and which amounts of HP come to the same.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::Action;
use crate::species::SPECIES;

/// Nothing survives this many hits of any attack.
const MOST_HITS: u8 = 8;

pub static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

pub struct Tables {
    /// By attacker, target, whether that defends, and place in [`Action::ATTACKS`].
    pub damage: [[[[u8; 4]; 2]; 3]; 3],
    /// By [`threat`].
    pub rounding: Vec<[Rounding; 3]>,
}

/// For one Pokémon, by whether it can still defend and by its HP: the least total of damage that it
/// could take and that would fell it, or its full HP. It plays just as if it had that much.
type Rounding = [[u8; 129]; 2];

/// All that decides which attacks may yet come from a side, as a number below 256.
#[inline]
pub fn threat(staples: u8, conscious: u8, armed: u8) -> usize {
    usize::from(staples << 6 | conscious << 3 | armed)
}

impl Tables {
    fn new() -> Self {
        let hit = |attacker: usize, target: usize, defended: bool, action: Action| {
            let attack = SPECIES[attacker].attack_of(action).expect("it is an attack");
            SPECIES[attacker].damage(attack, &SPECIES[target], defended) as u8
        };
        let damage = from_fn(|attacker| {
            from_fn(|target| {
                [false, true]
                    .map(|defended| Action::ATTACKS.map(|action| hit(attacker, target, defended, action)))
            })
        });
        let rounding =
            |threat| from_fn(|target| rounding(damage.map(|by: [_; 3]| by[target]), threat, target));
        Self { damage, rounding: (0..=u8::MAX).map(rounding).collect() }
    }
}

fn rounding(damage: [[[u8; 4]; 2]; 3], threat: u8, target: usize) -> Rounding {
    let (staples, conscious, armed) = (threat >> 6, threat >> 3 & 7, threat & 7);
    let endless = |has: bool| if has { MOST_HITS } else { 0 };
    // Bit n is set if the Pokémon can take exactly n damage: without a Defend, and with one.
    let (mut open, mut guarded) = (1u128, 1u128);
    for attacker in (0..3).filter(|attacker| conscious >> attacker & 1 == 1) {
        let [full, defended] = damage[attacker].map(|attacks| attacks.map(u32::from));
        let uses = [
            endless(staples & 1 != 0),
            endless(staples & 2 != 0),
            armed >> attacker & 1,
            endless(staples == 0),
        ];
        for (attack, uses) in uses.into_iter().enumerate() {
            for _ in 0..uses {
                guarded |= guarded.unbounded_shl(full[attack]) | open.unbounded_shl(defended[attack]);
                open |= open.unbounded_shl(full[attack]);
            }
        }
    }
    let round =
        |totals: u128, hp: u32| (hp + totals.unbounded_shr(hp).trailing_zeros()).min(SPECIES[target].hp);
    [open, guarded].map(|totals| from_fn(|hp| round(totals, hp as u32) as u8))
}
