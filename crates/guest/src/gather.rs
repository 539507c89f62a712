//! Finding a game's files.
//!
//! They travel in every replay, and lie beside bots and tournament files that must not. So a game has
//! only the modules that it imports, and the files that it names in quotes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tiltyard_core::text::{decode, quote};
use tiltyard_core::{BadInput, GameSource, bad_input};

/// The file that stands for its folder.
const USUAL: &str = "game.py";

/// The Python file that a path means, if it may be a game's.
pub fn entry_of(path: &Path) -> Option<PathBuf> {
    let file = if path.is_dir() { path.join(USUAL) } else { path.to_owned() };
    (file.is_file() && file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py")))
        .then_some(file)
}

/// The source of the game in this file or folder.
pub fn gather(path: &Path) -> Result<GameSource, BadInput> {
    let shown = quote(&path.to_string_lossy());
    let file = entry_of(path).ok_or_else(|| match path.exists() {
        _ if path.is_dir() => bad_input!("the folder {shown} has no {USUAL}: name the game's own .py file"),
        true => bad_input!("{shown} is no game: name a .py file, or a folder that has {USUAL}"),
        false => bad_input!("there is no file or folder {shown}: `tiltyard new-game DIR` starts a game"),
    })?;
    let unreadable = |error: io::Error| bad_input!("cannot read {shown}: {error}");
    let file = file.canonicalize().map_err(unreadable)?;
    let folder = file.parent().unwrap_or(&file);
    let entry = file.file_name().unwrap_or_default().to_string_lossy().into_owned();

    let (mut files, mut room) = (BTreeMap::new(), GameSource::MOST_BYTES);
    let mut due = vec![(entry.clone(), file.clone())];
    while let Some((name, path)) = due.pop() {
        if files.contains_key(&name) {
            continue;
        }
        let text = read(&path, &name, &mut room)?;
        if name == entry || name.ends_with(".py") {
            let code = without_main(&text);
            let modules = imports(&code).map(|module| format!("{module}.py"));
            let named = modules.chain(literals(&code).map(|text| text.trim_start_matches("./").to_owned()));
            due.extend(
                named
                    .filter_map(|name| Some((inside(folder, &name)?, name)))
                    .map(|(path, name)| (name, path)),
            );
        }
        files.insert(name, text);
    }
    GameSource::new(entry, files)
}

/// The file of this relative name, unless it is missing or leads out of the folder.
fn inside(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = GameSource::is_file_name(name).then(|| folder.join(name))?;
    fs::canonicalize(path).ok().filter(|real| real.starts_with(folder) && real.is_file())
}

fn read(path: &Path, name: &str, room: &mut usize) -> Result<String, BadInput> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(*room as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| bad_input!("cannot read {name}: {error}"))?;
    *room = room.checked_sub(bytes.len()).ok_or_else(|| {
        let most = GameSource::MOST_BYTES >> 10;
        bad_input!("with {name} the game is over {most} kB, and every replay would hold it: make it smaller")
    })?;
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(bad_input!("{name} is not text, as a game's files must be: save it as UTF-8"));
    }
    Ok(text)
}

/// The source without its `if __name__ == "__main__":`, which never runs here, and may try a solution.
fn without_main(source: &str) -> String {
    let mut is_in_main = false;
    let is_kept = |line: &&str| {
        if !line.starts_with([' ', '\t', '#', '\n']) {
            is_in_main = line.starts_with("if __name__ ==");
        }
        !is_in_main
    };
    source.split_inclusive('\n').filter(is_kept).collect()
}

/// The first word of each module that a line imports.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    let statements = source.lines().flat_map(|line| line.split('#').next().unwrap_or(line).split([';', ':']));
    statements.flat_map(|statement| {
        let modules = match statement.trim().split_once(char::is_whitespace) {
            Some(("import", list)) => list,
            Some(("from", rest)) => rest.split_once(" import").map_or("", |(module, _)| module),
            _ => "",
        };
        modules.split(',').filter_map(|module| module.split_whitespace().next())
    })
}

/// The text of each string, but for those in triple quotes. Comments are passed over.
fn literals(mut source: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            source = &source[source.find(['#', '"', '\''])?..];
            let opening =
                ["\"\"\"", "'''", "\"", "'", "#"].into_iter().find(|mark| source.starts_with(mark))?;
            let (body, closing) = (&source[opening.len()..], if opening == "#" { "\n" } else { opening });
            let is_escaped =
                |at: usize| body[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
            let (end, _) = body.match_indices(closing).find(|&(at, _)| opening == "#" || !is_escaped(at))?;
            source = &body[end + closing.len()..];
            if ["\"", "'"].contains(&opening) {
                return Some(&body[..end]);
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_importing_is_found() {
        let source = "import a, b as c  # import no\nif x: from d import e, f; import g\n  from\th import(i)\nfrom here on";
        assert_eq!(imports(source).collect::<Vec<_>>(), ["a", "b", "d", "g", "h"]);
    }

    #[test]
    fn comments_and_docstrings_name_no_file() {
        let source = "'''see \"a\"'''\nopen('b') # it's \"c\"\nx = \"\\\\\", \"d\\\"#\", '' + 'e";
        assert_eq!(literals(source).collect::<Vec<_>>(), ["b", "\\\\", "d\\\"#", ""]);
    }
}
