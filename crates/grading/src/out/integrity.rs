//! Finding copies among the submissions, and laying the sources out for JPlag and MOSS.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use tiltyard_core::{AnyGame, Files};
use tiltyard_referee::choices;

use super::{FileNames, Folder};
use crate::Contest;

const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));
/// A file with fewer tokens may well be the same by chance, and is listed only as a whole submission.
const LEAST_TOKENS: usize = 100;

/// What was found. It is evidence for a person to weigh.
#[derive(Default, Serialize)]
pub struct Integrity {
    /// Submissions whose own source is all the same.
    pub identical: Vec<Vec<String>>,
    /// Other submissions that have a file in common, each as `[submission, file]`.
    pub shared: Vec<Vec<[String; 2]>>,
    /// Submissions with no source but what was handed out, each as `[submission, example]`.
    pub copies: Vec<[String; 2]>,
    /// The languages that were exported, by their folders.
    #[serde(skip)]
    pub languages: BTreeSet<&'static str>,
}

/// A source file less its comments, its layout and its own name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Print {
    hash: [u8; 32],
    tokens: usize,
}

impl Integrity {
    /// Compares all submissions across the contests. `given` is what the class was handed, besides the
    /// examples and the baselines. With `export`, the students' own sources are written there.
    pub fn new(
        game: &dyn AnyGame,
        contests: &[Contest],
        given: Vec<(String, Files)>,
        export: Option<&Path>,
    ) -> Result<Self> {
        let (mut found, base) = (Self::default(), base(game, contests, given)?);
        let known: HashMap<Print, &String> = base
            .iter()
            .flat_map(|(name, files)| sources(files).map(move |(.., print)| (print, name)))
            .collect();
        let (mut wholes, mut parts) =
            (BTreeMap::<_, Vec<String>>::new(), BTreeMap::<_, Vec<[String; 2]>>::new());
        let (mut out, mut names) =
            (export.map(|out| Folder::open(out, true)).transpose()?, FileNames::default());
        for (contest, (handin, _)) in
            contests.iter().flat_map(|one| one.class.graded().map(move |handin| (one, handin)))
        {
            let files =
                handin.files.as_ref().map(|hash| contest.store.files(hash)).transpose()?.unwrap_or_default();
            let framework = game.hooks().course.map_or(&[][..], |course| course.framework);
            let (bots, name) = (choices(game, &files), &handin.name);
            let holds = |path: &Path, is_example| {
                bots.iter().any(|bot| {
                    bot.is_example == is_example
                        && Path::new(bot.entry.split(':').next().unwrap_or_default()) == path
                })
            };
            let is_framework =
                |path: &Path| framework.contains(&&*stem(path).to_lowercase()) && !holds(path, false);
            let own: Vec<_> = sources(&files)
                .filter(|(path, _, print)| !is_framework(path) && !known.contains_key(print))
                .collect();
            if own.is_empty() {
                let example = sources(&files).find_map(|(.., print)| known.get(&print));
                found.copies.extend(example.map(|example| [name.clone(), (*example).clone()]));
                continue;
            }
            // Where a course has students write the stock bots, those are their own work.
            let are_exercises = game.hooks().course.is_some_and(|course| course.exercises.is_some());
            if let Some(example) =
                bots.first().filter(|_| !are_exercises && bots.iter().all(|bot| bot.is_example))
            {
                found.copies.push([name.clone(), format!("the course's {}, by its name", example.name)]);
            }
            wholes
                .entry(own.iter().map(|(.., print)| *print).collect::<BTreeSet<_>>())
                .or_default()
                .push(name.clone());
            for (path, _, print) in own.iter().filter(|(path, _, print)| {
                print.tokens >= LEAST_TOKENS && (are_exercises || !holds(path, true))
            }) {
                parts.entry(*print).or_default().push([name.clone(), path.display().to_string()]);
            }
            if let Some(out) = &mut out {
                found.languages.extend(own.iter().map(|(_, language, _)| *language));
                let own = own.iter().map(|(path, language, _)| (*path, *language, &files[*path]));
                write_flat(out, "", &names.for_name(name), own)?;
            }
        }
        if let Some(out) = &mut out {
            let all = base.iter().flat_map(|(_, files)| {
                sources(files).map(|(path, language, _)| (path, language, &files[path]))
            });
            write_flat(out, "base/", "", all.filter(|(_, language, _)| found.languages.contains(language)))?;
        }
        found.identical = wholes.into_values().filter(|group| group.len() > 1).collect();
        let is_news = |group: &Vec<[String; 2]>| {
            let has_all = |names: &[String]| group.iter().all(|[name, _]| names.contains(name));
            !has_all(&group[0][..1]) && !found.identical.iter().any(|names| has_all(names))
        };
        found.shared = parts.into_values().filter(is_news).collect();
        found.identical.sort();
        found.shared.sort();
        Ok(found)
    }
}

/// All that students may have been given, each under a name.
fn base(
    game: &dyn AnyGame,
    contests: &[Contest],
    mut base: Vec<(String, Files)>,
) -> Result<Vec<(String, Files)>> {
    let examples = EXAMPLES.iter().filter(|(path, _)| Path::new(path).starts_with(game.info().name));
    base.extend(examples.map(|&(path, text)| {
        (format!("examples/{path}"), Files::from([(Path::new(path).iter().skip(1).collect(), text.into())]))
    }));
    for starter in game.hooks().starters {
        let name = format!("the {} starter", if starter.for_course { "course's" } else { starter.language });
        base.push((name, starter.files.iter().map(|&(path, text)| (path.into(), text.into())).collect()));
    }
    for Contest { class, store, .. } in contests.iter().take(1) {
        for handin in class.handins.iter().filter(|handin| handin.receipt.is_none()) {
            let files = handin.files.as_ref().map(|hash| store.files(hash)).transpose()?;
            base.extend(files.map(|files| (format!("the baseline {}", handin.name), files)));
        }
    }
    Ok(base)
}

/// MOSS takes one folder of files for each student, with no folders in it and no spaces.
fn write_flat<'a>(
    out: &mut Folder,
    prefix: &str,
    student: &str,
    files: impl Iterator<Item = (&'a PathBuf, &'static str, &'a Vec<u8>)>,
) -> Result<()> {
    let mut names = HashMap::<_, FileNames>::new();
    for (path, language, content) in files {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = names.entry(ending.clone()).or_default().for_name(&stem(path));
        out.write(
            Path::new(&format!("{prefix}{language}")).join(student).join(format!("{name}.{ending}")),
            content,
        )?;
    }
    Ok(())
}

fn sources(files: &Files) -> impl Iterator<Item = (&PathBuf, &'static str, Print)> {
    files.iter().filter_map(|(path, content)| {
        let language = match &*path.extension()?.to_string_lossy().to_lowercase() {
            "py" => "python",
            "java" => "java",
            "cpp" | "cc" | "cxx" | "c" | "h" | "hpp" | "hh" => "cpp",
            "js" | "rs" | "go" | "cs" | "kt" => "other",
            _ => return None,
        };
        let print = print(&String::from_utf8_lossy(content), language == "python", &stem(path));
        (print.tokens > 0).then_some((path, language, print))
    })
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn print(mut text: &str, is_python: bool, own_name: &str) -> Print {
    let comments: &[(&str, &str)] = if is_python {
        &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
    } else {
        &[("//", "\n"), ("/*", "*/")]
    };
    let (mut hasher, mut tokens, mut after_class) = (blake3::Hasher::new(), 0, false);
    let mut renamed = None;
    while let Some(first) = text.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        if let Some((rest, end)) =
            comments.iter().find_map(|(start, end)| Some((text.strip_prefix(start)?, end)))
        {
            text = rest.split_once(end).map_or("", |(_, rest)| rest);
            continue;
        }
        let length = match first {
            '"' | '\'' => text[1..].find([first, '\n']).map_or(text.len(), |at| at + 2),
            _ if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(length);
        if !first.is_whitespace() {
            // Java makes whoever renames a file rename its class.
            renamed = renamed.or((after_class && token == own_name).then_some(token));
            hasher.update(if renamed == Some(token) { b"" } else { token.as_bytes() }).update(b" ");
            (tokens, after_class) = (tokens + 1, token == "class");
        }
    }
    Print { hash: hasher.finalize().into(), tokens }
}

#[cfg(test)]
mod tests {
    use super::print;

    #[test]
    fn comments_layout_and_the_files_name_make_no_difference() {
        let java = print("class A { A() { x = \"//\" + 1; } }", false, "A");
        assert!(java == print("/* Mine! */ class Bo{\r\n\tBo( ){x=\"//\"+1;} // é\n}", false, "Bo"));
        assert!(java != print("class A { A() { x = \"//\" + 2; } }", false, "A"));
        let python = print("def act(turn):\n    return turn.legal[7 // 2]\n", true, "turn");
        assert!(python == print("'''Mine.'''\ndef act( turn ):  # é\n\treturn turn.legal[7//2]", true, "b"));
        assert!(python != print("def act(turn):\n    return turn.legal[7 // 3]\n", true, "a"));
    }
}
