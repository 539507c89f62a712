//! A class that has yet to hand anything in.

use tiltyard_core::BadInput;

use super::{Download, Receipt, Submission, naming};
use crate::{Roster, System};

impl Download {
    /// An empty submission for each student. It is an error if two rows cannot be told apart.
    pub fn of_roster(roster: &Roster) -> Result<Self, BadInput> {
        let receipt = |student| {
            roster.find(student).map(|_| Receipt { students: vec![student.clone()], ..Receipt::default() })
        };
        let receipts = roster.students().iter().map(receipt).collect::<Result<Vec<_>, _>>()?;
        let names = naming::unique(receipts.iter().map(|receipt| (naming::of(receipt), receipt)));
        let empty =
            |(name, receipt)| Submission { name, receipt, folder: Err("nothing was handed in".to_owned()) };
        let submissions = names.into_iter().zip(receipts).map(empty).collect();
        Ok(Self { system: roster.system().unwrap_or(System::Folders), submissions, strays: Vec::new() })
    }
}
