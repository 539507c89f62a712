//! A class that has yet to hand anything in.

use std::collections::HashMap;

use tiltyard_core::{BadInput, bad_input};

use super::{Download, Receipt, Submission, naming};
use crate::student::{id_key, squeeze};
use crate::{Roster, System};

impl Download {
    /// An empty submission for each student. One who is listed twice, as for two sections, gets one.
    pub fn of_roster(roster: &Roster) -> Result<Self, BadInput> {
        let (mut seen, mut receipts) = (HashMap::new(), Vec::new());
        for student in roster.students() {
            let id = student.surest_id().map(id_key);
            match seen.insert(id.clone().ok_or_else(|| student.name.to_lowercase()), student) {
                None => receipts.push(Receipt { students: vec![student.clone()], ..Receipt::default() }),
                Some(other) if id.is_some() && squeeze(&other.name) == squeeze(&student.name) => {}
                Some(other) => {
                    let (one, other) = (other.describe(), student.describe());
                    return Err(bad_input!(
                        "nothing tells {one} from {other}: give each an id or an email address of their own"
                    ));
                }
            }
        }
        let names = naming::unique(receipts.iter().map(|receipt| (naming::of(receipt), receipt)));
        let empty =
            |(name, receipt)| Submission { name, receipt, folder: Err("nothing was handed in".to_owned()) };
        let submissions = names.into_iter().zip(receipts).map(empty).collect();
        Ok(Self { system: roster.system().unwrap_or(System::Folders), submissions, strays: Vec::new() })
    }
}
