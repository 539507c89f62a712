//! `stock:champion`, for either side.

mod atlas;
mod runner;
mod scene;
mod team;
mod territory;

use tiltyard_core::{Kind, Setting, Stock};

use self::runner::Runner;
use self::team::Team;
use crate::{PACMAN, Pacman, ROLES};

pub fn knob(name: &str, default: f32) -> f32 { std::env::var(name).map_or(default, |v| v.parse().unwrap()) }
pub static P: std::sync::LazyLock<[f32; 8]> = std::sync::LazyLock::new(|| { let d = [0.93, 20.0, 0.8, 0.8, 0.95, 50.0, 0.25, 1.0]; std::array::from_fn(|i| knob(&format!("P{i}"), d[i])) });
pub static G: std::sync::LazyLock<[f32; 8]> = std::sync::LazyLock::new(|| { let d = [3.0, 1.0, 0.3, 1.0, 0.2, 3.0, 1.0, 1.0]; std::array::from_fn(|i| knob(&format!("G{i}"), d[i])) });

const DEFAULT_NODES: i64 = 400;
const NODES: Setting = Setting {
    name: "nodes",
    kind: Kind::Integer(1, 1_000_000),
    help: "about how many positions it looks at in an act (400)",
};

pub const STOCK: Stock<Pacman> = Stock::<Pacman>::new(
    "champion",
    "as PacMan, searches for a rich and safe path; as ghosts, cuts off his escapes together",
    |params, setup| {
        let nodes = params.integer(NODES.name).unwrap_or(DEFAULT_NODES) as usize;
        if setup.role == ROLES[PACMAN] {
            Box::new(Runner::new(setup, nodes))
        } else {
            Box::new(Team::new(setup, nodes))
        }
    },
)
.params(&[NODES]);
