//! Made-up names, since ranks decide marks.
//!
//! They follow from the tournament's secret seed, and are given out in the order in which entrants
//! first came, so a name never changes. Changing the lists or the hash would rename everyone.

use std::collections::{BTreeMap, HashSet};

use tiltyard_core::Seed;
use tiltyard_core::text::printable;
use tiltyard_league::Plan;

const FIRST: &str = "Amber Arctic Ashen Autumn Azure Bold Brave Bright Brisk Bronze Calm Cedar Clever Cobalt Copper \
    Coral Crimson Daring Dusky Eager Ember Fleet Flint Frosty Gallant Gentle Gilded Granite Hardy Hazel Indigo Iron \
    Ivory Jade Jolly Keen Lively Lucky Lunar Marble Merry Mighty Misty Nimble Noble Oaken Polar Proud Quiet Rapid \
    Royal Russet Sable Scarlet Silver Solar Steady Stormy Swift Tawny Valiant Velvet Violet Wily";
const SECOND: &str = "Badger Bear Beaver Bison Bittern Condor Cougar Coyote Crane Curlew Dolphin Dragon Eagle Egret \
    Elk Ermine Falcon Ferret Finch Fox Gannet Gazelle Gecko Griffin Hare Hawk Hedgehog Heron Ibex Ibis Jaguar \
    Kestrel Kite Lark Lemur Leopard Lion Lynx Magpie Marten Merlin Narwhal Ocelot Orca Osprey Otter Owl Panther \
    Pelican Phoenix Plover Puffin Raven Salmon Seal Sparrow Stag Stork Swan Tern Unicorn Walrus Wolf Wren";
/// After this many names that were taken, a number is added.
const PLAIN_TRIES: u32 = 8;

pub struct Names {
    secret: Seed,
    /// By the entrant's own name. Stock bots have none.
    pub made_up: BTreeMap<String, String>,
}

impl Names {
    pub fn new(plans: &[Plan], keep_own: bool) -> Self {
        let secret = plans.first().map_or(Seed::from(0), |plan| plan.seed);
        let mut names = Self { secret, made_up: BTreeMap::new() };
        let mut taken = HashSet::new();
        for plan in plans.iter().filter(|_| !keep_own) {
            let students =
                plan.entrants.iter().filter(|entrant| !entrant.is_stock()).map(|entrant| &entrant.name);
            let absent = plan.excluded.iter().chain(&plan.waiting).map(|absent| &absent.name);
            students.chain(absent).for_each(|name| names.christen(name, &mut taken));
        }
        names
    }

    /// For entrants that are stored under made-up names, some of which are shown as others.
    pub fn given(secret: Seed, shown: BTreeMap<String, String>) -> Self {
        Self { secret, made_up: shown }
    }

    pub fn shown(&self, name: &str) -> String {
        self.made_up.get(name).cloned().unwrap_or_else(|| printable(name).into())
    }

    /// What stands for the entrant in addresses.
    pub fn id(&self, name: &str) -> String {
        self.secret.derive(&[b"page", name.as_bytes()]).to_string().chars().take(12).collect()
    }

    fn christen(&mut self, name: &str, taken: &mut HashSet<String>) {
        if !self.made_up.contains_key(name) {
            self.made_up.insert(name.to_owned(), made_up_name(self.secret, name, taken));
        }
    }
}

/// A name to stand for this one, which is then `taken` too.
pub fn made_up_name(secret: Seed, name: &str, taken: &mut HashSet<String>) -> String {
    let candidate = |attempt: u32| {
        let &[first, second, high, low, ..] =
            secret.derive(&[b"name", name.as_bytes(), &attempt.to_le_bytes()]).bytes();
        let word = |list: &'static str, byte: u8| {
            list.split_whitespace().cycle().nth(byte.into()).unwrap_or_default()
        };
        let number = (attempt >= PLAIN_TRIES).then(|| format!(" {}", u16::from_be_bytes([high, low])));
        format!("{} {}{}", word(FIRST, first), word(SECOND, second), number.unwrap_or_default())
    };
    (0..)
        .map(candidate)
        .find(|candidate| taken.insert(candidate.clone()))
        .expect("the attempts never run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_entrants_than_plain_names_all_get_their_own_and_those_never_change() {
        let (mut names, mut taken) =
            (Names { secret: Seed::from(1), made_up: BTreeMap::new() }, HashSet::new());
        (0..6000).for_each(|student| names.christen(&format!("student-{student}"), &mut taken));
        assert_eq!(names.made_up.values().collect::<HashSet<_>>().len(), 6000);
        assert_eq!([names.shown("student-0"), names.shown("student-1")], ["Autumn Jaguar", "Scarlet Lark"]);
    }
}
