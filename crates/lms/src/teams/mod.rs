//! The teams file, as people type it.

mod join;

use std::collections::{HashMap, HashSet};

use tiltyard_core::{BadInput, bad_input};

use crate::Student;
use crate::heading::{Heading, Identity};
use crate::student::{squeeze, title_key, words};
use crate::table::{FIRST_ROWS, Row, Table};

/// Who works with whom.
#[derive(Clone, Debug, PartialEq)]
pub struct Teams {
    teams: Vec<Team>,
    /// Without a header, what was taken for each team's name may be its first member.
    is_headed: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Team {
    /// Empty if it has none.
    name: String,
    line: usize,
    members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq)]
struct Member {
    /// As typed: the name may be any id, and so may the `id`.
    student: Student,
    line: usize,
}

impl Teams {
    /// Reads a CSV with a team and a member a row, or one row a team. The header is optional.
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        let table = Table::read(bytes)?;
        let first = table.rows.iter().position(|row| row.filled() > 1);
        let header =
            (0..table.rows.len().min(FIRST_ROWS)).find(|&at| is_header(&table.rows[at], Some(at) == first));
        let rows = match header {
            Some(at) => headed(&table.rows[at], &table.rows[at + 1..])?,
            None => unheaded(&table.rows),
        };
        let mut teams: Vec<Team> = Vec::new();
        let mut by_name = HashMap::new();
        for row in rows {
            let key = title_key(&row.name);
            let position =
                if key.is_empty() { teams.len() } else { *by_name.entry(key).or_insert(teams.len()) };
            match teams.get_mut(position) {
                Some(team) => team.members.extend(row.members),
                None => teams.push(row),
            }
        }
        if teams.iter().all(|team| team.members.is_empty()) {
            return Err(bad_input!("it has no teams: write a team's name and then its members in each row"));
        }
        Ok(Self { teams, is_headed: header.is_some() })
    }
}

/// Under other rows it takes two headings, since a team may be called `Group`.
fn is_header(row: &Row, is_first: bool) -> bool {
    // Usernames such as `student1` are not headings.
    let heading =
        |cell: &str| if words(cell).len() > 1 { Heading::of_numbered(cell) } else { Heading::of(cell) };
    let headings: Vec<Heading> = row.cells().filter_map(heading).collect();
    if headings.iter().any(|heading| matches!(heading, Heading::Team | Heading::Group)) {
        is_first || headings.len() > 1
    } else {
        headings.len() > 1 && 2 * headings.len() >= row.filled()
    }
}

fn headed(titles: &Row, body: &[Row]) -> Result<Vec<Team>, BadInput> {
    let mut columns: HashMap<Heading, Vec<usize>> = HashMap::new();
    for (column, title) in titles.cells().enumerate() {
        Heading::of_numbered(title)
            .into_iter()
            .for_each(|heading| columns.entry(heading).or_default().push(column));
    }
    let mut take = |heading| columns.remove(&heading).map(|columns| columns[0]);
    let mut team = take(Heading::Team).or(take(Heading::Group));
    if columns.contains_key(&Heading::Member) && squeeze(titles.cell(0)) == "name" {
        team = team.or_else(|| columns.remove(&Heading::Name).and(Some(0)));
    }
    // `Student` and `Partner` are two people, and the second `Email` goes with the second of them.
    let mut names =
        [Heading::Name, Heading::Member].map(|heading| columns.remove(&heading).unwrap_or_default()).concat();
    names.sort_unstable();
    if names.is_empty() && columns.is_empty() {
        names = (0..titles.width()).filter(|&column| Some(column) != team).collect();
    }
    columns.insert(Heading::Name, names);
    let places = columns.values().map(Vec::len).max().unwrap_or(0);
    let identity = |place| Identity::new(|heading| columns.get(&heading)?.get(place).copied());
    let identities: Vec<Identity> = (0..places).map(identity).collect();
    if team.is_none() && places < 2 {
        return Err(bad_input!("line {}: no column has the teams' names: head one Team", titles.line));
    }

    let row_team = |row: &Row| {
        let named = identities.iter().filter_map(|identity| identity.student(|column| row.cell(column)));
        let untitled =
            row.cells().enumerate().filter(|&(column, _)| column > 1 && titles.cell(column).is_empty());
        let members = named.chain(untitled.map(|(_, cell)| Student::named(cell)));
        Team::new(team.map_or("", |column| row.cell(column)), members, row.line)
    };
    let teams = body.iter().filter(|row| !row.cells().eq(titles.cells())).map(row_team).collect();
    Ok(inherit_names(teams))
}

/// The team's name comes first; or second, in two columns of which only the second repeats itself.
fn unheaded(rows: &[Row]) -> Vec<Team> {
    let rows = &rows[rows.iter().position(|row| row.filled() > 1).unwrap_or(rows.len())..];
    let repeats = |column| {
        let mut seen = HashSet::new();
        rows.iter().map(|row| row.cell(column)).any(|cell| cell.is_empty() || !seen.insert(cell))
    };
    let team = usize::from(rows.iter().all(|row| row.filled() == 2) && !repeats(0) && repeats(1));
    let row_team = |row: &Row| {
        let members = row.cells().enumerate().filter(|&(column, _)| column != team);
        Team::new(row.cell(team), members.map(|(_, cell)| Student::named(cell)), row.line)
    };
    inherit_names(rows.iter().map(row_team).collect())
}

/// With one member a row and no name twice, a blank is a merged cell. Otherwise it is a student with no team.
fn inherit_names(mut rows: Vec<Team>) -> Vec<Team> {
    let mut seen = HashSet::new();
    if rows.iter().all(|row| row.members.len() <= 1 && (row.name.is_empty() || seen.insert(&row.name))) {
        for at in 1..rows.len() {
            if rows[at].name.is_empty() {
                rows[at].name = rows[at - 1].name.clone();
            }
        }
    }
    rows.retain(|row| !row.name.is_empty() || row.members.len() > 1);
    rows
}

impl Team {
    fn new(name: &str, cells: impl Iterator<Item = Student>, line: usize) -> Self {
        let members = cells.flat_map(split).map(|student| Member { student, line });
        Self { name: name.to_owned(), line, members: members.collect() }
    }
}

/// The students in a cell that lists several. A comma may be a name's own, and is left for later.
fn split(cell: Student) -> Vec<Student> {
    let (text, is_only_text) = match cell.ids() {
        [None, None, None, None] => (cell.name.as_str(), true),
        [None, None, None, Some(emails)] if emails.matches('@').count() > 1 => (emails, true),
        _ => ("", false),
    };
    if !is_only_text {
        return vec![cell];
    }
    let has_addresses = text.matches('@').count() > 1 && !text.contains('<');
    let is_gap = |c: char| ";&|\n".contains(c) || has_addresses && (c == ',' || c == ' ');
    let parts = text.split(" and ").flat_map(|part| part.split(is_gap)).map(str::trim);
    parts.filter(|part| !matches!(*part, "" | "-")).map(with_address).collect()
}

/// `Ada Lovelace <ada@example.edu>`, as a mail program writes it, an address alone, or anything else.
fn with_address(typed: &str) -> Student {
    match typed.strip_suffix('>').and_then(|typed| typed.split_once('<')) {
        Some((name, email)) => Student { email: Some(email.to_owned()), ..Student::named(name.trim()) },
        None => Student::named(typed),
    }
}
