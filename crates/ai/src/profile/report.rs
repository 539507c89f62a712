//! Figures put into words.

use tiltyard_core::{Figure, Profile};

use super::{Class, Figures};

/// The profile of a bot that steers these actors. A team is judged by its members' mean.
pub fn report(actors: &[(&str, Figures)], difficulty: Option<f64>, faults: Option<String>) -> Profile {
    let members: Vec<Figures> = actors.iter().map(|&(_, figures)| figures).collect();
    let whole = Figures::mean(&members);
    let mut sentences = vec![verdict(&whole), repeat(&whole).to_owned()];
    if members.iter().any(|member| member.class() != whole.class()) {
        let each: Vec<String> =
            actors.iter().map(|(name, figures)| format!("{name} is {}", figures.class().name())).collect();
        sentences.push(format!("These are a team's means; taken singly, {}.", each.join(", ")));
    }
    sentences.extend(faults);
    let figures = [
        ("randomness", Some(whole.randomness), "N: the share of acts that change with its seed"),
        ("reactivity", whole.reactivity, "R: the share of acts that change with its opponent's track"),
        ("greed", Some(whole.greed), "G: the share of acts with a best move towards its target"),
        (
            "predictability",
            Some(whole.predictability),
            "P: how well three moves foretell the next (0: a guess)",
        ),
        ("jitter", Some(whole.jitter), "J: the share of its steps that undo the step before"),
        ("difficulty", difficulty, "its mean score in real games against three reference bots"),
    ];
    Profile {
        class: whole.class().name(),
        figures: figures.map(|(name, value, about)| Figure { name, value, about }).into(),
        meaning: sentences.join(" "),
    }
}

fn verdict(figures: &Figures) -> String {
    let by_chance = percent(figures.randomness);
    match (figures.class(), figures.reactivity) {
        (Class::Greedy, _) => {
            format!("It takes a best step towards its target in {} of its acts.", percent(figures.greed))
        }
        (Class::Deterministic, Some(reactivity)) if reactivity > 0.0 => format!(
            "It is deterministic, reactive: chance changes nothing, but its opponent changes {} of its acts.",
            percent(reactivity)
        ),
        (Class::Deterministic, _) => {
            "It is strictly deterministic: neither chance nor its opponent changes what it does.".to_owned()
        }
        (Class::Random, _) => {
            format!("Chance changes {by_chance} of its acts, and its last moves say little about the next.")
        }
        (Class::ConstrainedRandom, _) => format!(
            "Chance changes {by_chance} of its acts, but within limits: its last moves mostly foretell the next."
        ),
    }
}

fn repeat(figures: &Figures) -> &'static str {
    match figures.reactivity {
        Some(_) => "A repeat of the base run went the same way.",
        None => {
            "A repeat of the base run went differently, so it has chance that its seed does not control: \
             reactivity cannot be measured, and the class ignores it. Draw from turn.rng to have it measured."
        }
    }
}

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.01 { "under 1%".to_owned() } else { format!("{:.0}%", 100.0 * share) }
}
