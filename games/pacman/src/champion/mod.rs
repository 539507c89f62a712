//! `stock:champion`, for either side.

mod atlas;
mod path;
mod runner;
mod scene;
mod team;
mod territory;

use tiltyard_core::{Kind, Setting, Stock};

use self::runner::Runner;
use self::team::Team;
use crate::{PACMAN, Pacman, ROLES};

const DEFAULT_NODES: i64 = 400;
const NODES: Setting = Setting {
    name: "nodes",
    kind: Kind::Integer(1, 100_000),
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
