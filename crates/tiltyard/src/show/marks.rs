//! A class's marks.

use serde_json::{Value, json};
use tiltyard_core::text::count;
use tiltyard_grading::{Line, Mark, Rubric};

use super::entries::{id, with_id};
use super::{Table, indent, units};

pub fn mark(mark: Option<f64>) -> String {
    mark.map_or("-".to_owned(), units::number)
}

/// A row a student, with a column a rule; then all that needs the instructor's eye.
pub fn in_full(rubric: &Rubric, marks: &[Mark], is_published: bool, has_settled: bool) -> String {
    let rules: Vec<&str> = rubric.rule_names().collect();
    let headings = ["<Section", "<Student", "<Id", ">Mark"].map(str::to_owned);
    let mut table = Table::new(
        headings.into_iter().chain(rules.iter().map(|rule| format!(">{rule}"))).chain(["<".to_owned()]),
    );
    for row in marks {
        let cell = |place| {
            let line = row.lines.iter().find(|line| line.place == place);
            line.map(|line| format!("{}{}", mark(line.marks), if line.settled { "" } else { "?" }))
                .unwrap_or_default()
        };
        let own = [
            row.section.clone().unwrap_or_default(),
            row.student.name.clone(),
            id(&row.student).into(),
            mark(row.mark),
        ];
        table.add(
            own.into_iter().chain((0..rules.len()).map(cell)).chain([row.ruling.clone().unwrap_or_default()]),
        );
    }
    let out_of = rubric.out_of.map(|most| format!(", out of {}", units::number(most))).unwrap_or_default();
    let state = if is_published { ", published" } else { "" };
    let mut text =
        format!("{}: {}{out_of}{state}\n\n{table}", rubric.title, count(marks.len(), "student", "students"));

    let mut list = |title: &str, is_listed: fn(&Mark) -> bool, is_shown: fn(&Line) -> bool| {
        let listed: Vec<&Mark> = marks.iter().filter(|mark| is_listed(mark)).collect();
        text += &if listed.is_empty() { String::new() } else { format!("\n{title}\n") };
        for mark in listed {
            let lines = mark
                .lines
                .iter()
                .filter(|line| is_shown(line))
                .map(|line| format!("{}: {}", line.rule, line.reason));
            let why: Vec<String> = mark.ruling.clone().into_iter().chain(lines).collect();
            text += &format!("  {}\n{}\n", with_id(&mark.student), indent(&why.join("\n")));
        }
    };
    let remedy = match (is_published, has_settled) {
        (true, _) => "They stand as published",
        (false, true) => "They stand as they are, unless --settle=MATCHES raises the bound",
        (false, false) => "--settle plays more of just those games",
    };
    list(&format!("Not settled by the games (?). {remedy}"), |mark| !mark.is_settled(), |line| !line.settled);
    let is_blank = |mark: &Mark| mark.mark.is_none() && mark.submission.is_some();
    list("Left blank, for you to decide with [[override]]", is_blank, |line| line.marks.is_none());
    text
}

/// One mark, a line a rule.
pub fn reasons(row: &Mark) -> String {
    let mut table = Table::without_heading("<><");
    for Line { rule, marks, reason, settled, .. } in &row.lines {
        table.add([
            rule.clone(),
            mark(*marks),
            format!("{reason}{}", if *settled { "" } else { " (not settled)" }),
        ]);
    }
    let ruling = row.ruling.as_ref().map(|ruling| format!(". {ruling}")).unwrap_or_default();
    let mark = row.mark.map_or("no mark".to_owned(), units::number);
    format!("{}: {mark}{ruling}\n{}", with_id(&row.student), indent(&table.to_string()))
}

pub fn to_json(mark: &Mark) -> Value {
    let mut row = json!(mark);
    (row["reason"], row["settled"]) = (mark.reason().into(), mark.is_settled().into());
    row
}
