//! Finding the bot in a Java project, and the part of the project that it needs.

mod outline;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tiltyard_core::{Adapted, Candidate, Files, Standing};

use self::outline::{Type, Unit};
use crate::tokens::blank;
use crate::{LAYER, nearness};

/// With more classes than this, none is taken for another's helper: finding out costs their square.
const MOST_RANKED: usize = 64;

/// The names and the source of these classes in the calling crate's `course` folder.
#[macro_export]
macro_rules! java_classes {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/course/", $name, ".java")))),*]
    };
}

/// What the courses that use Greenfoot need of it, as an [`Api::library`].
pub const GREENFOOT: &[(&str, &str)] = &[
    ("greenfoot/Actor", include_str!("../../../../kits/java/greenfoot/Actor.java")),
    ("greenfoot/Greenfoot", include_str!("../../../../kits/java/greenfoot/Greenfoot.java")),
    ("greenfoot/World", include_str!("../../../../kits/java/greenfoot/World.java")),
];

/// A course's Java API.
pub struct Api {
    /// The type that a bot extends or implements.
    pub base: &'static str,
    /// Our classes, each a name and its source, without a package. They replace the student's.
    pub framework: &'static [(&'static str, &'static str)],
    /// The same, for those that the student's own versions replace.
    pub examples: &'static [(&'static str, &'static str)],
    /// Further classes that come with the course, and are not the student's bot.
    pub handed_out: &'static [&'static str],
    /// Our classes that have packages of their own.
    pub library: &'static [(&'static str, &'static str)],
    /// The name of the class among `framework` that is the kit's bot. In its source, `BOT_CLASS`
    /// stands for the full name of the student's.
    pub glue: &'static str,
}

impl Api {
    /// The classes that could be the bot.
    pub fn find(&self, files: &Files) -> Vec<Candidate> {
        let units = read(files);
        let mut bots = self.descendants(&units);
        // An IDE, or a cautious student, may keep a copy.
        let mut seen = BTreeSet::new();
        bots.retain(|(unit, class)| seen.insert((class.name, unit.text)));
        let ranked = &bots[..if bots.len() > MOST_RANKED { 0 } else { bots.len() }];
        let reaches: Vec<_> =
            ranked.iter().map(|&(unit, class)| self.words_reached(&units, unit, class)).collect();

        let is_example =
            |name| name == self.base || self.handed_out.contains(&name) || named(self.examples, name);
        let mut standings = Vec::new();
        for (index, &(unit, class)) in bots.iter().enumerate() {
            let users = ranked.iter().zip(&reaches).filter(|((_, user), words)| {
                class.outer == Some(user.name)
                    || user.outer.is_none()
                        && words.contains(class.name)
                        && !reaches[index].contains(user.name)
            });
            let (examples, users): (Vec<_>, Vec<_>) =
                users.map(|(user, _)| user).partition(|(_, user)| is_example(user.name));
            let is_examples_shadow = examples.iter().any(|(file, _)| file.path == unit.path);
            standings.push(if is_example(class.name) {
                Some(Standing::Example)
            } else if users.is_empty() {
                (!is_examples_shadow).then_some(Standing::Own)
            } else {
                class.can_be_made().then_some(Standing::Helper)
            });
        }
        // Beside an ordinary class, a member class or one that needs arguments is hardly meant.
        let is_ordinary = |class: &Type| class.outer.is_none() && class.can_be_made();
        let ranking = || bots.iter().zip(&standings).filter_map(|(bot, standing)| Some((bot, (*standing)?)));
        let has_ordinary =
            ranking().any(|((_, class), standing)| standing == Standing::Own && is_ordinary(class));
        let candidate = |((unit, class), standing): (&(&Unit, &Type), Standing)| {
            let most = if has_ordinary && !is_ordinary(class) { Standing::Helper } else { Standing::Own };
            Candidate {
                class: class.name.to_owned(),
                file: unit.path.to_owned(),
                standing: standing.min(most),
            }
        };
        ranking().map(candidate).collect()
    }

    /// The bot with the files that it needs, and our framework in the package where it expects that.
    pub fn adapt(&self, files: &Files, bot: &Candidate) -> Result<Adapted, String> {
        let units = read(files);
        let is_bot = |(unit, class): &(&Unit, &Type)| unit.path == bot.file && class.name == bot.class;
        let (home, class) = classes(&units).find(is_bot).ok_or("its class cannot be found")?;
        let (file, name) = (bot.file.display(), class.name);
        if name == self.base {
            return Err(format!(
                "{file}: tiltyard has its own {name}; put yours in a class that extends {name}"
            ));
        } else if !class.can_be_made() {
            return Err(format!("{file}: {name} needs a constructor without arguments"));
        }
        let index = index(&units, home.path);
        let package = &index.get(self.base).map_or(home, |(unit, _)| unit).package;

        let mut adapted = Adapted::default();
        let (needed, words) = self.units_needed(&index, home);
        adapted
            .files
            .extend(files.iter().filter(|(path, _)| !is_java(path)).map(|(a, b)| (a.clone(), b.clone())));
        adapted.files.extend(needed.iter().map(|unit| (unit.path.to_owned(), self.without_framework(unit))));

        let full_name =
            in_package(&home.package, &class.outer.map_or(String::new(), |outer| format!("{outer}$")));
        let heading = if package.is_empty() { String::new() } else { format!("package {package}; ") };
        let examples =
            self.examples.iter().filter(|(name, _)| words.contains(name) && !index.contains_key(name));
        for (name, source) in self.framework.iter().chain(examples) {
            let source = source.replace("BOT_CLASS", &format!("{full_name}{}", class.name));
            adapted.layer.push((layer_path(name), format!("{heading}{source}")));
        }
        adapted
            .layer
            .extend(self.library.iter().map(|(name, source)| (layer_path(name), (*source).to_owned())));
        adapted.entry = layer_path(self.glue).display().to_string();

        let replaced: Vec<&str> = index.keys().copied().filter(|name| named(self.framework, name)).collect();
        adapted.advice = (!replaced.is_empty()).then(|| {
            format!(
                "tiltyard has its own {}, so what was added to your copies is not there",
                replaced.join(", ")
            )
        });
        Ok(adapted)
    }

    /// The concrete classes that descend from the base; failing that, a base that a student filled in.
    fn descendants<'a>(&self, units: &'a [Unit]) -> Vec<(&'a Unit<'a>, &'a Type<'a>)> {
        let own =
            || classes(units).filter(|(_, class)| !named(self.framework, class.outer.unwrap_or(class.name)));
        let mut children = BTreeMap::<&str, Vec<&str>>::new();
        for (_, class) in own() {
            class.parents.iter().for_each(|parent| children.entry(parent).or_default().push(class.name));
        }
        let mut to_visit: Vec<&str> =
            self.examples.iter().map(|(name, _)| *name).chain([self.base]).collect();
        let mut family = BTreeSet::new();
        while let Some(name) = to_visit.pop() {
            family.insert(name);
            to_visit.extend(children.remove(name).unwrap_or_default());
        }
        let is_kin = |class: &Type| class.parents.iter().any(|parent| family.contains(parent));
        let kin: Vec<_> = own().filter(|(_, class)| class.is_concrete && is_kin(class)).collect();
        let is_filled_in =
            |class: &Type| class.name == self.base && class.is_concrete && class.words.contains("getWorld");
        if kin.is_empty() { classes(units).filter(|(_, class)| is_filled_in(class)).collect() } else { kin }
    }

    /// The words of a class, and of every class of the student's that it leads to.
    fn words_reached<'a>(&self, units: &'a [Unit], home: &Unit, class: &'a Type) -> BTreeSet<&'a str> {
        let index = index(units, home.path);
        let (mut words, mut to_visit) = (BTreeSet::from([class.name]), vec![class]);
        while let Some(class) = to_visit.pop() {
            let new = class.words.iter().filter(|word| words.insert(**word) && !named(self.framework, word));
            to_visit.extend(new.filter_map(|word| Some(index.get(word)?.1)));
        }
        words
    }

    /// The files that this one leads to, and their words. A broken file elsewhere then does no harm.
    fn units_needed<'a>(&self, index: &Index<'a>, home: &'a Unit) -> (Vec<&'a Unit<'a>>, BTreeSet<&'a str>) {
        let (mut needed, mut paths, mut words) = (vec![home], BTreeSet::from([home.path]), BTreeSet::new());
        let mut next = 0;
        while let Some(unit) = needed.get(next).copied() {
            next += 1;
            let own =
                unit.types.iter().filter(|class| !named(self.framework, class.outer.unwrap_or(class.name)));
            for word in own.flat_map(|class| &class.words).chain(&unit.imported) {
                if words.insert(*word) && !named(self.framework, word) {
                    let other = index.get(word).map(|(unit, _)| *unit);
                    needed.extend(other.filter(|other| paths.insert(other.path)));
                }
            }
        }
        (needed, words)
    }

    fn without_framework(&self, unit: &Unit) -> Vec<u8> {
        let mut text = unit.text.as_bytes().to_vec();
        let replaced =
            unit.types.iter().filter(|class| class.outer.is_none() && named(self.framework, class.name));
        for span in replaced.map(|class| &class.span).chain(&unit.mains) {
            blank(&mut text, span.clone());
        }
        text
    }
}

impl Type<'_> {
    fn can_be_made(&self) -> bool {
        self.constructors.is_empty() || self.constructors.contains(&0)
    }
}

/// The top-level types by name.
type Index<'a> = BTreeMap<&'a str, (&'a Unit<'a>, &'a Type<'a>)>;

/// Of two types with one name, the one nearer to this file counts.
fn index<'a>(units: &'a [Unit], near: &Path) -> Index<'a> {
    let mut types: Vec<_> = classes(units).filter(|(_, class)| class.outer.is_none()).collect();
    types.sort_by_cached_key(|(unit, class)| {
        (nearness(unit.path, near), unit.path.file_stem() == Some(class.name.as_ref()))
    });
    types.into_iter().map(|(unit, class)| (class.name, (unit, class))).collect()
}

fn read(files: &Files) -> Vec<Unit<'_>> {
    let sources = files.iter().filter(|(path, _)| is_java(path));
    sources.filter_map(|(path, bytes)| Some(Unit::read(path, str::from_utf8(bytes).ok()?))).collect()
}

fn classes<'a>(units: &'a [Unit]) -> impl Iterator<Item = (&'a Unit<'a>, &'a Type<'a>)> {
    units.iter().flat_map(|unit| unit.types.iter().map(move |class| (unit, class)))
}

fn is_java(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "java")
}

fn named(sources: &[(&str, &str)], name: &str) -> bool {
    sources.iter().any(|(own, _)| *own == name)
}

fn in_package(package: &str, name: &str) -> String {
    if package.is_empty() { name.to_owned() } else { format!("{package}.{name}") }
}

fn layer_path(class: &str) -> PathBuf {
    format!("{LAYER}/{class}.java").into()
}
