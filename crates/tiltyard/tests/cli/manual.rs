//! The manual and the help keep up with the program.

use std::fs;
use std::path::{Path, PathBuf};

use crate::yard::{Yard, files_in};

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn every_commands_help_has_an_example_of_it() {
    let yard = Yard::new();
    let help = yard.run("--help").succeeds().out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed.filter_map(|line| line[2..].split(' ').next()).collect();
    assert!(names.len() > 25);
    for name in names.into_iter().filter(|name| !["", "help"].contains(name)) {
        let help = yard.run(&format!("{name} --help")).succeeds().out;
        let example = help.split_once("\nExample").map(|(_, rest)| rest);
        assert!(example.is_some_and(|rest| rest.contains(&format!("tiltyard {name}"))), "{name}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = [files_in(&project().join("docs")), files_in(&project().join("games"))].concat();
    pages.extend(["README.md", "ARCHITECTURE.md", "SECURITY.md"].map(|name| project().join(name)));
    let anchor = |line: &str| {
        let words = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        Some(words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
    };
    for page in pages.iter().filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let text = fs::read_to_string(page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|it| !it.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || fs::read_to_string(&target).unwrap().lines().filter_map(anchor).any(|it| it == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_test_that_is_named_for_a_pitfall_exists() {
    let sources = files_in(&project().join("crates"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let code: String = sources.map(|path| fs::read_to_string(path).unwrap()).collect();
    let page = fs::read_to_string(project().join("docs/pitfalls.md")).unwrap();
    let rows: Vec<&str> = page.lines().filter(|line| line.contains("](https://")).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let tests: Vec<&str> = row.rsplit('|').nth(1).unwrap().split('`').skip(1).step_by(2).collect();
        let exists = |name: &&str| ['(', '<'].iter().any(|next| code.contains(&format!("fn {name}{next}")));
        assert!(!tests.is_empty() && tests.iter().all(exists), "{row}");
    }
}
