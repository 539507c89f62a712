//! Which account each student or team of a new roster has had, so that nobody has two, or another's code.

use std::collections::{BTreeSet, HashMap, HashSet};

use tiltyard_core::{BadInput, bad_input};
use tiltyard_lms::{Roster, Student, Submission};

use crate::records::Account;

/// What a new roster makes of the accounts.
pub struct Roll<'a> {
    /// For each of its students and teams: the account that they keep, and whether its members are the same.
    pub kept: Vec<Option<(&'a Account, bool)>>,
    /// Accounts with nothing handed in, whose members are now in others.
    pub dissolved: Vec<&'a Account>,
    /// Accounts with no member in the roster.
    pub missing: Vec<&'a Account>,
}

impl<'a> Roll<'a> {
    /// `earlier` has each account, and whether it has handed anything in.
    pub fn call(
        roster: &Roster,
        class: &[Submission],
        earlier: &'a [(Account, bool)],
    ) -> Result<Self, BadInput> {
        let rows_of = |students: &[Student]| -> Result<BTreeSet<usize>, BadInput> {
            students.iter().filter_map(|student| roster.find(student).transpose()).collect()
        };
        let members =
            class.iter().map(|one| rows_of(&one.receipt.students)).collect::<Result<Vec<_>, _>>()?;
        let place_of_row: HashMap<usize, usize> = members
            .iter()
            .enumerate()
            .flat_map(|(place, rows)| rows.iter().map(move |&row| (row, place)))
            .collect();

        let mut roll = Self { kept: vec![None; class.len()], dissolved: Vec::new(), missing: Vec::new() };
        let mut earlier: Vec<_> = earlier.iter().collect();
        let names: HashSet<&String> = class.iter().map(|one| &one.name).collect();
        earlier.sort_by_key(|(account, has_versions)| (!has_versions, !names.contains(&account.name)));
        for (account, has_versions) in earlier {
            let rows = rows_of(&account.students)?;
            let places: BTreeSet<usize> =
                rows.iter().filter_map(|row| place_of_row.get(row).copied()).collect();
            // It goes with its name, or else with its members if they stay together.
            let namesake = places.iter().find(|&&place| class[place].name == account.name);
            match namesake.or(places.first().filter(|_| places.len() == 1)) {
                Some(&place) if roll.kept[place].is_none() => {
                    let is_same = rows == members[place]
                        && account.students.len() == class[place].receipt.students.len();
                    roll.kept[place] = Some((account, is_same));
                }
                _ if places.is_empty() => roll.missing.push(account),
                _ if !has_versions => roll.dissolved.push(account),
                _ => {
                    let now: Vec<&str> = places.iter().map(|&place| &*class[place].name).collect();
                    return Err(bad_input!(
                        "Nothing was changed. {0} has handed in, and would be lost in {1}. Leave that as it was, \
                         or first download what you need and erase {0}.",
                        account.name,
                        now.join(" and "),
                    ));
                }
            }
        }
        Ok(roll)
    }
}
