//! Attacks.

use tiltyard_core::text::count;

use super::Finding;
use super::lives::{Answered, Life};
use super::looks::quoted;
use crate::Attack::{self, Pounce, Roar, Scratch};
use crate::Verb;
use crate::look::Glyph;
use crate::view::Opponent;

pub fn roars(lives: &[Life]) -> Finding {
    always(lives, Roar)
}

pub fn scratches(lives: &[Life]) -> Finding {
    always(lives, Scratch)
}

fn always(lives: &[Life], wanted: Attack) -> Finding {
    each_fight(lives, name(wanted), |_, _, used| {
        (used != wanted).then(|| format!("always use {}", name(wanted)))
    })
}

pub fn elephant(lives: &[Life]) -> Finding {
    each_fight(lives, "ROAR at a \"T\" and POUNCE at the rest".to_owned(), |_, opponent, used| {
        let (wanted, whom) = match opponent.seen.char == Glyph::initial("T") {
            true => (Roar, "whatever shows \"T\", be it a Tiger or not"),
            false => (Pounce, "whatever does not show \"T\""),
        };
        (used != wanted).then(|| format!("use {} against {whom}", name(wanted)))
    })
}

/// Where the tallies tie, as they do before the first fight, it may beat any of the largest.
pub fn chameleon(lives: &[Life]) -> Finding {
    each_fight(lives, "what beats the attack that its species has faced most".to_owned(), |call, _, used| {
        let faced = |attack: Attack| call.record.faced[attack as usize];
        let commonest = Attack::ALL.into_iter().max_by_key(|&attack| faced(attack))?;
        let is_right =
            Attack::ALL.into_iter().any(|one| faced(one) == faced(commonest) && one.counter() == used);
        let tallies = Attack::ALL.map(|attack| format!("{} {}", name(attack), faced(attack))).join(", ");
        (!is_right).then(|| {
            format!(
                "use {} to beat {}, the attack most used against all Chameleons so far ({tallies})",
                name(commonest.counter()),
                name(commonest)
            )
        })
    })
}

/// `object` says what the critter should have done, if it did something else.
fn each_fight(
    lives: &[Life],
    rule: String,
    object: impl Fn(&Answered, &Opponent, Attack) -> Option<String>,
) -> Finding {
    let fights = || lives.iter().flat_map(Life::fights);
    for (call, opponent, used) in fights() {
        if let Some(wanted) = object(call, opponent, used) {
            let char = quoted(opponent.seen.char);
            return Err(format!(
                "Against a critter that showed {char} it used {}, where it should {wanted}.",
                name(used)
            ));
        }
    }
    Ok(format!("{rule}, in {}", count(fights().count(), "fight", "fights")))
}

fn name(attack: Attack) -> String {
    Verb::Fight(attack).word().to_uppercase()
}
