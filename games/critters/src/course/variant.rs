//! Telling which year's API a species was written for.

use std::collections::BTreeSet;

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
        let (opponent, info) = (uses("fight", method), uses("getMove", method));
        let variant = (method("fightOver").and_then(by_fight_over))
            .or_else(|| opponent.iter().any(|&one| reads_fields(one, &FIELDS)).then_some(Self::April2013))
            .or_else(|| info.iter().any(|&one| reads_fields(one, &LOOK)).then_some(Self::April2013))
            .or_else(|| base?.method("fightOver").and_then(by_fight_over))
            .or_else(|| opponent.iter().copied().any(expects_a_character).then_some(Self::March2013))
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

/// The tokens of a method, and the name that a value has in it.
type Use<'a> = (&'a [&'a str], &'a str);

/// Where the argument of the method of this name goes: to that method, and on to the class's helpers.
fn uses<'a>(name: &'a str, method: impl Fn(&'a str) -> Option<&'a Method<'a>>) -> Vec<Use<'a>> {
    const MOST_HELPERS: usize = 16;
    let parameter = |name, place: usize| {
        method(name).and_then(|one| Some((&one.body[..], *one.parameters.get(place + 1)?)))
    };
    let (mut uses, mut next) = (Vec::from_iter(parameter(name, 0)), 0);
    while let Some(&(body, value)) = uses.get(next).filter(|_| next < MOST_HELPERS) {
        next += 1;
        for call in (0..body.len()).map(|at| &body[at..]) {
            if let [".", helper, "(", rest @ ..] = call {
                let arguments =
                    rest[..rest.len().min(64)].split(|token| *token == ")").next().unwrap_or_default();
                let place =
                    arguments.split(|token| *token == ",").take(8).position(|argument| argument == [value]);
                uses.extend(place.and_then(|place| parameter(helper, place)));
            }
        }
        uses.truncate(MOST_HELPERS);
    }
    uses
}

/// Whether one of these is read from the value.
fn reads_fields((body, value): Use, fields: &[&str]) -> bool {
    body.windows(3)
        .any(|tokens| matches!(tokens, [word, "." | "[", field] if *word == value && fields.contains(field)))
}

/// Whether the value is compared or looked up, or has a string's method called on it.
fn expects_a_character((body, value): Use) -> bool {
    body.windows(3).any(|tokens| match *tokens {
        [word, "=" | "!", "="] | [word, "in", _] | [word, "not", "in"] | ["=" | "!", "=", word] => {
            word == value
        }
        ["[", word, "]"] | ["get", "(", word] | ["match", word, ":"] => word == value,
        [word, "is", text] => word == value && is_string(text),
        [word, ".", name] => word == value && !name.starts_with('_') && !FIELDS.contains(&name),
        _ => false,
    })
}

/// What the class compares neighbours with: names, or in March characters.
fn by_neighbors(class: &Class) -> Option<Variant> {
    let mut longest = None;
    for Method { body, .. } in &class.methods {
        let kept = body.windows(5).filter(|tokens| matches!(tokens, [_, "=", _, ".", "getNeighbor"]));
        let variables: BTreeSet<&str> = kept.map(|tokens| tokens[0]).collect();
        for tokens in (0..body.len()).map(|at| &body[at..]) {
            let after = match tokens {
                ["getNeighbor", "(", _, ")", after @ ..]
                | ["getNeighbor", "(", _, ".", _, ")", after @ ..] => after,
                [variable, after @ ..] if variables.contains(variable) => after,
                _ => continue,
            };
            if let ["=" | "!", "=", text, ..] | ["in", "(" | "[" | "{", text, ..] = after {
                let text =
                    Some(text).filter(|text| is_string(text)).map(|text| text.trim_matches(['"', '\'']));
                longest = longest.max(text.filter(|text| *text != ".").map(|text| text.chars().count()));
            }
        }
    }
    Some(if longest? == 1 { Variant::March2013 } else { Variant::April2013 })
}

fn is_string(token: &str) -> bool {
    token.starts_with(['"', '\''])
}
