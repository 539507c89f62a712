//! Finding the bot in a C++ project, and the part of the project that it needs.

mod includes;
mod outline;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tiltyard_core::{Adapted, Candidate, Files, LAYER, Standing};

use self::includes::Includes;
pub use self::outline::{Class, Unit};

/// The endings of source files, and then of headers.
pub const ENDINGS: [&str; 6] = ["cpp", "cc", "cxx", "hpp", "hh", "h"];

/// A submission's C++ files.
pub struct Project<'a> {
    files: &'a Files,
    /// In order of path.
    pub units: Vec<Unit<'a>>,
}

/// What a course puts round a bot.
pub struct Layer<'a> {
    /// The stems of the course's files that ours replace, in lower case, each with the header that stands in.
    pub replaced: &'a [(&'a str, &'a str)],
    /// Our files. The first is the kit's bot, and the second goes before all of the student's source.
    pub files: Vec<(&'a str, String)>,
    /// A file of the student's that ours include.
    pub needs: Option<&'a Path>,
    /// Code to follow the student's class, for which `BOT_CLASS` stands. It is on one line, since its
    /// errors are shown at the line of that class.
    pub glue: &'a str,
}

impl<'a> Project<'a> {
    /// Reads the outline of each file.
    pub fn read(files: &'a Files) -> Self {
        let sources = files.iter().filter(|(path, _)| has_ending(path, &ENDINGS));
        let units = sources.filter_map(|(path, bytes)| Some(Unit::read(path, str::from_utf8(bytes).ok()?)));
        Self { files, units: units.collect() }
    }

    /// Every class, with its file.
    pub fn classes(&self) -> impl Iterator<Item = (&Unit<'a>, &Class<'a>)> {
        self.units.iter().flat_map(|unit| unit.classes.iter().map(move |class| (unit, class)))
    }

    /// The classes that descend from the base and can be made. `examples` come with the course.
    pub fn candidates(&self, base: &str, examples: &[&str]) -> Vec<Candidate> {
        let mut children = BTreeMap::<&str, Vec<_>>::new();
        for (unit, class) in self.classes().filter(|(_, class)| class.name != base) {
            class.parents.iter().for_each(|parent| children.entry(parent).or_default().push((unit, class)));
        }
        let (mut family, mut to_visit, mut parents) = (Vec::new(), vec![base], BTreeSet::new());
        while let Some(name) = to_visit.pop() {
            for (unit, class) in children.remove(name).unwrap_or_default() {
                parents.insert(name);
                to_visit.push(class.name);
                family.push((unit, class));
            }
        }
        // An IDE, or a cautious student, may keep a copy.
        let mut seen = BTreeSet::new();
        family.retain(|(unit, class)| !class.has_pure_virtual && seen.insert((class.name, unit.text)));
        family.sort_by_key(|(unit, class)| (unit.path, class.at));
        let candidate = |(unit, class): (&Unit, &Class)| {
            let standing = match class.name {
                name if examples.contains(&name) => Standing::Example,
                // One that lives in main.cpp is most likely a sparring partner.
                name if parents.contains(name) || stem(unit.path) == "main" => Standing::Helper,
                _ => Standing::Own,
            };
            Candidate { class: class.name.to_owned(), file: unit.path.to_owned(), standing }
        };
        family.into_iter().map(candidate).collect()
    }

    /// The bot with the files that it needs, and the layer.
    pub fn adapt(&self, bot: &Candidate, layer: Layer) -> Result<Adapted, String> {
        let home = self.units.iter().find(|unit| unit.path == bot.file).ok_or("its file cannot be read")?;
        let includes = Includes::new(self, &layer, home);
        let roots = self.units.iter().filter(|unit| unit.path == home.path || Some(unit.path) == layer.needs);
        let needed = self.units_needed(roots.collect(), &bot.class, &includes);
        let is_plain = |path: &Path| path.to_str().is_some_and(|path| !path.contains(['"', '>', '\\', '\n']));
        if let Some(unit) = needed.iter().find(|unit| !is_plain(unit.path)) {
            return Err(format!("{} cannot be included: give it a plainer name", unit.path.display()));
        }

        let mut adapted = Adapted::default();
        let data = self.files.iter().filter(|(path, _)| !has_ending(path, &ENDINGS));
        adapted.files.extend(data.map(|(path, bytes)| (path.clone(), bytes.clone())));
        adapted.files.extend(needed.iter().map(|unit| (unit.path.to_owned(), includes.mended(unit))));

        // A header may define what only one object file may hold, so its source file comes with it.
        let is_partner =
            |unit: &&&Unit| is_source(unit.path) && includes.of(unit).any(|other| other.path == home.path);
        let whole = needed.iter().filter(is_partner).find(|unit| stem(unit.path) == stem(home.path));
        let class = home.classes.iter().find(|class| class.name == bot.class);
        let line = 1 + home.text[..class.map_or(0, |class| class.at)].matches('\n').count();
        let name = class
            .map_or(bot.class.clone(), |class| [&class.namespaces[..], &[class.name]].concat().join("::"));
        let place = format!("#line {line} \"{}\"\n", home.path.display());
        let (file, glue) = (whole.unwrap_or(&home).path.display(), layer.glue.replace("BOT_CLASS", &name));
        let glue = format!("{place}#include <{file}>\n{place}{glue}\n");

        // The kit puts this before every file.
        let prelude = format!("#include \"{}\"\n", layer.files[1].0);
        adapted.entry = format!("{LAYER}/{}", layer.files[0].0);
        let files =
            layer.files.iter().cloned().chain([("tiltyard_glue.cpp", glue), ("prelude.hpp", prelude)]);
        adapted.layer.extend(files.map(|(name, text)| (Path::new(LAYER).join(name), text)));
        let replaced =
            self.units.iter().filter(|unit| includes.stand_in(unit.path).is_some() && !is_source(unit.path));
        let replaced: BTreeSet<_> = replaced.filter_map(|unit| unit.path.file_name()?.to_str()).collect();
        adapted.advice = (!replaced.is_empty()).then(|| {
            let names = Vec::from_iter(replaced).join(", ");
            format!("tiltyard has its own {names}, so what was added to your copies is not there")
        });
        Ok(adapted)
    }

    /// These files, what they include, and the source files that go with those.
    fn units_needed<'b>(
        &'b self,
        mut needed: Vec<&'b Unit<'b>>,
        bot: &str,
        includes: &Includes<'b>,
    ) -> Vec<&'b Unit<'b>> {
        // Each source file under what it is needed for: its stem, a class, or a header whose promise it keeps.
        let mut serving = BTreeMap::<String, Vec<&Unit>>::new();
        let mut sources: Vec<_> =
            self.units.iter().filter(|unit| is_source(unit.path) && includes.is_usable(unit)).collect();
        sources.sort_by_key(|unit| unit.path.as_os_str().len());
        for unit in sources {
            let headers = includes.of(unit).filter(|header| !header.declares.is_disjoint(&unit.defines));
            let classes: BTreeSet<_> =
                unit.implements.iter().map(|(class, _)| format!("{class}::")).collect();
            for need in headers.chain([unit]).map(|file| stem(file.path)).chain(classes) {
                serving.entry(need).or_default().push(unit);
            }
        }

        let (mut paths, mut next): (BTreeSet<&Path>, _) = (needed.iter().map(|unit| unit.path).collect(), 0);
        let mut members: BTreeSet<_> = needed.iter().flat_map(|unit| &unit.implements).collect();
        while let Some(unit) = needed.get(next).copied() {
            next += 1;
            let classes =
                unit.classes.iter().map(|class| class.name).chain([bot]).map(|class| format!("{class}::"));
            let servers = [stem(unit.path)]
                .into_iter()
                .chain(classes)
                .flat_map(|need| serving.remove(&need).unwrap_or_default());
            // A file that defines a member once more is an old version.
            let servers = servers.filter(|server| {
                let is_new = server.implements.iter().all(|member| !members.contains(member));
                members.extend(server.implements.iter().filter(|_| is_new));
                is_new
            });
            needed.extend(includes.of(unit).chain(servers).filter(|other| paths.insert(other.path)));
        }
        needed
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

fn is_source(path: &Path) -> bool {
    has_ending(path, &ENDINGS[..3])
}

/// In lower case.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
