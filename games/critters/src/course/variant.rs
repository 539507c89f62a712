//! Telling which year's API a species was written for.

use tiltyard_core::Candidate;
use tiltyard_source::python::{Class, Method};

use super::project::{BASE, Placed, Project, Source};

/// Each is named as its class in `variants.py`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// The handout's, and Carleton's of 2019, which only keeps its constants in other modules.
    April2013,
    March2013,
    Oberlin2022,
}

/// The editions that are other games, and methods that only their engines call.
const OTHER_GAMES: [(&str, &[&str]); 2] = [
    ("the Party Edition of Critters", &["interact", "interactionOver"]),
    ("the 2014 edition of Critters", &["getStats"]),
];

impl Variant {
    /// The variant, or why the species cannot play.
    pub fn of(project: &Project, bot: &Candidate) -> Result<Self, String> {
        let lineage = project.lineage(bot);
        // Of several copies of the framework, the one nearest to the species.
        let nearness =
            |(source, _): &Placed| source.path.iter().zip(&bot.file).take_while(|(a, b)| a == b).count();
        let base = project.classes().filter(|(_, class)| class.name == BASE).max_by_key(nearness);
        let base = base.map(|(_, class)| class);
        let method = |name| lineage.iter().find_map(|(_, class)| class.method(name));

        // A student's own helper may have such a name, but then the student calls it.
        let is_called = |name| lineage.iter().any(|(source, _)| source.module.attributes.contains(name));
        let is_asked_for = |name: &&&'static str| method(name).is_some() && !is_called(**name);
        for (edition, methods) in OTHER_GAMES {
            if let Some(sign) = methods.iter().find(is_asked_for) {
                return Err(format!(
                    "{}: {} has the method {sign}, so it is written for {edition}, which is another game; \
                     tiltyard plays the APIs of 2013, Carleton's of 2019 and Oberlin's of 2022",
                    bot.file.display(),
                    bot.class,
                ));
            }
        }

        let is_snake_case = match (method("getMove"), method("get_move")) {
            (Some(_), None) => false,
            (None, Some(_)) => true,
            _ => {
                method("getChar").is_none()
                    && method("get_char").or(base.and_then(|base| base.method("get_move"))).is_some()
            }
        };
        if is_snake_case {
            return Ok(Self::Oberlin2022);
        }
        // The surest sign comes first.
        let (fight, get_move) = (method("fight"), method("getMove"));
        let variant = (method("fightOver").and_then(by_fight_over))
            .or_else(|| fight.filter(|fight| reads_fields(fight, &FIELDS)).map(|_| Self::April2013))
            .or_else(|| get_move.filter(|step| reads_fields(step, &LOOK)).map(|_| Self::April2013))
            .or_else(|| base?.method("fightOver").and_then(by_fight_over))
            .or_else(|| fight.filter(|fight| expects_a_character(fight)).map(|_| Self::March2013))
            .or_else(|| lineage.iter().find_map(|(_, class)| by_neighbors(class)));
        Ok(variant.unwrap_or(Self::April2013))
    }

    /// The modules that a species can import, each with the layer's that it stands for.
    pub fn modules(self) -> [(&'static str, &'static str); 5] {
        let critter = if self == Self::Oberlin2022 { "critter_2022" } else { "critter" };
        let same = |name| (name, name);
        [("critter", critter), same("color"), same("constants"), same("attack"), same("direction")]
    }

    /// Whether a file that is named like one of those is a copy of it, and not the student's own.
    pub fn replaces(self, source: &Source) -> bool {
        let defines = |name| source.module.globals.contains(name);
        match source.stem() {
            "constants" => self == Self::Oberlin2022,
            "attack" => defines("ROAR"),
            "direction" => defines("NORTH"),
            _ => true,
        }
    }
}

/// The fields and indices that a description has, and a character has not.
const FIELDS: [&str; 13] =
    ["x", "y", "width", "height", "char", "color", "getNeighbor", "1", "2", "3", "4", "5", "6"];
/// Those that it did not yet have in March.
const LOOK: [&str; 4] = ["char", "color", "5", "6"];

/// In March, `fightOver` was also given the opponent's colour.
fn by_fight_over(method: &Method) -> Option<Variant> {
    match method.parameters.len() {
        _ if method.parameters.contains(&"*") => None,
        3 => Some(Variant::April2013),
        4 => Some(Variant::March2013),
        _ => None,
    }
}

/// Whether the method reads one of these from its argument.
fn reads_fields(method: &Method, fields: &[&str]) -> bool {
    let Some(argument) = method.parameters.get(1) else { return false };
    let is_read = |tokens: &[&str]| matches!(tokens, [word, "." | "[", field] if word == argument && fields.contains(field));
    method.body.windows(3).any(is_read)
}

/// Whether `fight` compares its argument, looks it up, or calls a string's method on it.
fn expects_a_character(fight: &Method) -> bool {
    let Some(&argument) = fight.parameters.get(1) else { return false };
    fight.body.windows(3).any(|tokens| match *tokens {
        [word, "=" | "!", "="] | [word, "in", _] | [word, "not", "in"] | ["=" | "!", "=", word] => {
            word == argument
        }
        ["[", word, "]"] | ["get", "(", word] | ["match", word, ":"] => word == argument,
        [word, "is", text] => word == argument && is_string(text),
        [word, ".", name] => word == argument && !name.starts_with('_') && !FIELDS.contains(&name),
        _ => false,
    })
}

/// What the class compares neighbours with: names, or in March characters.
fn by_neighbors(class: &Class) -> Option<Variant> {
    let looks_round = class.methods.iter().filter(|method| method.body.contains(&"getNeighbor"));
    let compared = looks_round.flat_map(|method| method.body.windows(3)).filter_map(|tokens| match *tokens {
        ["=" | "!", "=", text] | ["in", "(" | "[" | "{", text] if is_string(text) => {
            Some(text.trim_matches(['"', '\'']))
        }
        _ => None,
    });
    let longest = compared.filter(|text| *text != ".").map(|text| text.chars().count()).max()?;
    Some(if longest == 1 { Variant::March2013 } else { Variant::April2013 })
}

fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\''])
}
