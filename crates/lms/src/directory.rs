//! An index of students, to find the one whom another source speaks of.

use std::collections::HashMap;

use crate::Student;
use crate::student::{id_key, name_keys};

type Index = HashMap<String, Vec<usize>>;

/// Each search gives positions in `students`: none, one, or several if it is in doubt.
#[derive(Debug)]
pub struct Directory {
    pub students: Vec<Student>,
    /// In the order of [`Student::ids`].
    by_id: [Index; 4],
    by_name: Index,
    /// By the part of the email address before the `@`.
    by_mailbox: Index,
}

impl Directory {
    pub fn new(students: Vec<Student>) -> Self {
        let (mut by_id, mut by_name, mut by_mailbox) = <([Index; 4], Index, Index)>::default();
        for (position, student) in students.iter().enumerate() {
            let add = |index: &mut Index, key| index.entry(key).or_default().push(position);
            for (index, id) in by_id.iter_mut().zip(student.ids()) {
                id.into_iter().for_each(|id| add(index, id_key(id)));
            }
            name_keys(&student.name).into_iter().for_each(|key| add(&mut by_name, key));
            if let Some((mailbox, _)) = student.email.as_deref().and_then(|email| email.split_once('@')) {
                add(&mut by_mailbox, id_key(mailbox));
            }
        }
        Self { students, by_id, by_name, by_mailbox }
    }

    /// By ids of like kind, or else by name. The caller clears an `id` that is from another system.
    pub fn find(&self, student: &Student) -> Vec<usize> {
        let mut found: Vec<usize> = Vec::new();
        for (index, id) in self.by_id.iter().zip(student.ids()) {
            let holders = id.map_or(&[][..], |id| look_up(index, id));
            if found.is_empty() {
                found = holders.to_vec();
            } else if holders.iter().any(|holder| found.binary_search(holder).is_ok()) {
                found.retain(|one| holders.binary_search(one).is_ok());
            }
        }
        if !found.is_empty() {
            return found;
        }
        // A namesake with another id is another person.
        let could_be = |other: &usize| {
            let mut pairs = student.ids().into_iter().zip(self.students[*other].ids());
            pairs.all(|(own, theirs)| own.is_none() || theirs.is_none())
        };
        found = self.find_name(&student.name);
        found.retain(could_be);
        if let Some(login) = student.login.as_deref().filter(|_| found.len() != 1) {
            let owners = look_up(&self.by_mailbox, login).iter().copied().filter(could_be);
            found = Some(owners.collect::<Vec<_>>()).filter(|owners| !owners.is_empty()).unwrap_or(found);
        }
        found
    }

    /// By what a person typed, which may be an id of any kind or a name.
    pub fn find_typed(&self, typed: &str) -> Vec<usize> {
        let by_id = union(self.by_id.iter().map(|index| look_up(index, typed)));
        let searches = [by_id, self.find_name(typed), look_up(&self.by_mailbox, typed).to_vec()];
        searches.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn find_name(&self, name: &str) -> Vec<usize> {
        union(name_keys(name).iter().filter_map(|key| self.by_name.get(key)).map(Vec::as_slice))
    }
}

fn look_up<'a>(index: &'a Index, id: &str) -> &'a [usize] {
    index.get(&id_key(id)).map_or(&[], Vec::as_slice)
}

fn union<'a>(lists: impl Iterator<Item = &'a [usize]>) -> Vec<usize> {
    let mut all: Vec<usize> = lists.flatten().copied().collect();
    all.sort_unstable();
    all.dedup();
    all
}
