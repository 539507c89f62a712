//! A search's progress as an SVG picture: its score, and then each parameter, against the matches played.

use serde_json::Value;
use tiltyard_core::text::{is_unprintable, shorten};
use tiltyard_referee::{Range, Tunable};
use tiltyard_workbench::{Space, Tuning};

use super::tuning::span;

const START: &str = "<svg class=\"tiltyard-tune\" xmlns=\"http://www.w3.org/2000/svg\"";
const STYLE: &str = "<style>text{font:13px sans-serif;fill:#444}.name{font-weight:bold;fill:#111}.end{text-anchor:end}\
    .box{fill:#f4f5f7}polyline{fill:none;stroke:#1a62b8;stroke-width:2;stroke-linejoin:round}</style>";
const LEFT: f64 = 90.0;
const WIDTH: f64 = 560.0;
/// The room above a panel, for its name.
const HEADING: f64 = 34.0;

/// One line in a box of its own.
struct Panel {
    name: String,
    height: f64,
    /// The labels of its scale, from the bottom to the top.
    labels: Vec<String>,
    /// Matches played, and the height then, from 0 to 1.
    points: Vec<(usize, f64)>,
}

/// Whether a file is such a picture.
pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(START.as_bytes())
}

pub fn of(space: &Space, tuning: &Tuning) -> String {
    let steps = &tuning.generations;
    let [least, most] = span(&steps.iter().map(|step| step.score).collect::<Vec<_>>());
    let score = Panel {
        name: format!("{}: the mean score of each generation", space.bot.name),
        height: 160.0,
        labels: [least, least.midpoint(most), most].map(|score| score.to_string()).into(),
        points: steps.iter().map(|step| (step.matches, (step.score - least) / (most - least))).collect(),
    };
    let parameter = |(at, Tunable { name, value, range }): (usize, &Tunable)| {
        let values =
            [(0, value)].into_iter().chain(steps.iter().map(|step| (step.matches, &step.values[at])));
        let labels = labels(range);
        Panel {
            name: format!("{name} = {}", steps.last().map_or(value, |last| &last.values[at])),
            height: (16.0 * labels.len() as f64).max(56.0),
            labels,
            points: values.map(|(matches, value)| (matches, place(range, value))).collect(),
        }
    };
    let (mut body, mut top, matches) = (String::new(), 0.0, steps.last().map_or(0, |last| last.matches));
    for panel in [score].into_iter().chain(space.tunables.iter().enumerate().map(parameter)) {
        body += &panel.draw(top + HEADING, matches);
        top += HEADING + panel.height;
    }
    body += &text("", LEFT, top + 18.0, "0");
    body += &text("end", LEFT + WIDTH, top + 18.0, &format!("{matches} matches"));
    let (width, height) = (LEFT + WIDTH + 20.0, top + 30.0);
    format!(
        "{START} width=\"{width}\" height=\"{height}\">{STYLE}\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

fn labels(range: &Range) -> Vec<String> {
    match range {
        Range::Real(min, max) => vec![min.to_string(), max.to_string()],
        Range::Integer(min, max) => vec![min.to_string(), max.to_string()],
        Range::Choice(all) => {
            all.iter().map(|one| one.as_str().map_or(one.to_string(), str::to_owned)).collect()
        }
    }
}

fn place(range: &Range, value: &Value) -> f64 {
    match (range, value.as_f64().unwrap_or(0.0)) {
        (Range::Real(min, max), number) => (number - min) / (max - min),
        (&Range::Integer(min, max), number) => (number - min as f64) / (max - min) as f64,
        (Range::Choice(all), _) => {
            all.iter().position(|one| one == value).unwrap_or(0) as f64 / (all.len() - 1) as f64
        }
    }
}

impl Panel {
    fn draw(&self, top: f64, matches: usize) -> String {
        let Self { name, height, labels, points } = self;
        let y = |place: f64| top + 4.0 + (height - 8.0) * (1.0 - place);
        let mut svg = text("name", LEFT, top - 8.0, &shorten(name, 70));
        svg += &format!(
            "<rect class=\"box\" x=\"{LEFT}\" y=\"{top}\" width=\"{WIDTH}\" height=\"{height}\"/>\n"
        );
        for (at, label) in labels.iter().enumerate() {
            svg +=
                &text("end", LEFT - 6.0, y(at as f64 / (labels.len() - 1) as f64) + 4.0, &shorten(label, 10));
        }
        let x = |played: usize| LEFT + WIDTH * played as f64 / matches.max(1) as f64;
        let points: Vec<String> =
            points.iter().map(|&(played, place)| format!("{:.1},{:.1}", x(played), y(place))).collect();
        svg + &format!("<polyline points=\"{}\"/>\n", points.join(" "))
    }
}

fn text(class: &str, x: f64, y: f64, words: &str) -> String {
    let words =
        words.replace(is_unprintable, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y:.1}\">{words}</text>\n")
}
