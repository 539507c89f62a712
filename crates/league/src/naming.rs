//! Telling apart entries that have the same name.

use std::collections::{HashMap, HashSet};

use tiltyard_referee::Entry;

use crate::Entrant;

/// Renames entries until no two have one name, and returns those that it renamed. No submission
/// can stop a tournament or take a classmate's place by copying a name.
///
/// An entrant of an `earlier` run keeps the name that it had then, and with it its results.
/// No submission gets a name that is `reserved`, in any case, since rivals may go by names.
pub fn give_unique_names(entries: &mut [Entry], earlier: &[Entrant], reserved: &[&str]) -> Vec<Entry> {
    let earlier: HashSet<(&str, &str)> =
        earlier.iter().map(|entrant| (&*entrant.origin, &*entrant.name)).collect();
    let mut claims = HashMap::<(String, bool), usize>::new();
    for entry in &*entries {
        *claims.entry((entry.name.clone(), entry.names_itself)).or_default() += 1;
    }
    let claimants =
        |entry: &Entry, by_manifest| claims.get(&(entry.name.clone(), by_manifest)).map_or(0, |&n| n);
    // A name from a file comes before one from `bot.toml`.
    let has_sole_claim = |entry: &Entry| {
        claimants(entry, false) + claimants(entry, true) * usize::from(entry.names_itself) == 1
    };

    let is_allowed = |entry: &Entry, name: &str| {
        entry.is_stock() || !reserved.iter().any(|word| word.eq_ignore_ascii_case(name))
    };
    let mut taken = HashSet::new();
    let mut names: Vec<Option<String>> = vec![None; entries.len()];
    let mut offer = |choose: &dyn Fn(&Entry) -> Vec<String>| {
        for (entry, name) in entries.iter().zip(&mut names).filter(|(_, name)| name.is_none()) {
            *name =
                choose(entry).into_iter().find(|name| is_allowed(entry, name) && taken.insert(name.clone()));
        }
    };
    offer(&|entry| {
        let had = |name: &String| earlier.contains(&(&*entry.origin, &**name));
        [entry.name.clone(), qualified(entry)].into_iter().filter(had).collect()
    });
    offer(&|entry| has_sole_claim(entry).then(|| entry.name.clone()).into_iter().collect());
    offer(&|entry| vec![qualified(entry)]);

    let mut renamed = Vec::new();
    for (entry, name) in entries.iter_mut().zip(names) {
        let base = qualified(entry);
        let name = name
            .or_else(|| (2..).map(|copy| format!("{base} #{copy}")).find(|name| taken.insert(name.clone())));
        if let Some(name) = name.filter(|name| *name != entry.name) {
            entry.name = name;
            renamed.push(entry.clone());
        }
    }
    renamed
}

/// `ada (ada.py)`, or `alphabeta,depth=2`.
fn qualified(entry: &Entry) -> String {
    match entry.origin.strip_prefix("stock:").filter(|_| entry.is_stock()) {
        Some(choice) if choice.starts_with(&entry.name) => choice.to_owned(),
        _ if entry.origin == entry.name => entry.name.clone(),
        _ => format!("{} ({})", entry.name, entry.origin),
    }
}
