//! What a bot draws on the field, to see its own plans in the viewer.

use serde::{Deserialize, Serialize};

use crate::text::{printable, shorten};

/// The shapes that a bot sent with one answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// The bot's turn.
    pub turn: u32,
    /// In the order in which they are drawn.
    pub shapes: Vec<Shape>,
}

/// A shape in the bot's own coordinates. In JSON it is a list: its kind, its numbers, and its colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Shape {
    /// `["point", x, y, color]`
    Point(ShapeKind, f64, f64, Option<String>),
    /// `["line", x1, y1, x2, y2, color]`
    Line(ShapeKind, f64, f64, f64, f64, Option<String>),
    /// `["text", x, y, "words", color]`
    Text(ShapeKind, f64, f64, String, Option<String>),
}

/// The word that a [`Shape`] begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "they are the variants of Shape")]
pub enum ShapeKind {
    Point,
    Line,
    Text,
}

impl Shape {
    /// The shape with its numbers rounded and its text made short and safe, unless it makes no sense.
    pub fn tidy(&self) -> Option<Self> {
        use ShapeKind::{Line, Point, Text};
        let near = |number: &f64| (number.abs() < 1e7).then(|| (number * 100.0).round() / 100.0);
        let is_color =
            |color: &String| color.len() <= 32 && color.chars().all(|c| c.is_ascii_graphic() || c == ' ');
        let ink = |color: &Option<String>| color.clone().filter(is_color);
        Some(match self {
            Self::Point(Point, x, y, color) => Self::Point(Point, near(x)?, near(y)?, ink(color)),
            Self::Line(Line, x, y, to_x, to_y, color) => {
                Self::Line(Line, near(x)?, near(y)?, near(to_x)?, near(to_y)?, ink(color))
            }
            Self::Text(Text, x, y, words, color) => {
                Self::Text(Text, near(x)?, near(y)?, printable(&shorten(words, 200)).into(), ink(color))
            }
            _ => return None,
        })
    }
}
