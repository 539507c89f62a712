//! The world as text.

use crate::ship::in_world;
use crate::{HEIGHT, Spec, View, WIDTH};

/// The pixels that one character stands for.
const CELL_WIDTH: i32 = 10;
const CELL_HEIGHT: i32 = 30;
const COLUMNS: usize = (WIDTH / CELL_WIDTH) as usize;

pub fn picture(view: &View, specs: &[Spec; 2]) -> String {
    let mut rows = [[' '; COLUMNS]; (HEIGHT / CELL_HEIGHT) as usize];
    let mut draw = |x, y, mark| rows[(y / CELL_HEIGHT) as usize][(in_world(x) / CELL_WIDTH) as usize] = mark;
    for (seat, (body, shot)) in [('R', '^'), ('B', 'v')].into_iter().enumerate() {
        let (ship, spec) = (view.ship(seat), &specs[seat]);
        ship.bullets.iter().for_each(|bullet| draw(bullet.x, bullet.y, shot));
        (-spec.hit_x..=spec.hit_x).for_each(|dx| draw(ship.x + dx, spec.y, body));
    }
    let View { act, rocket, boss } = view;
    let edge = format!("+{}+\n", "-".repeat(COLUMNS));
    let world: String = rows.iter().map(|row| format!("|{}|\n", String::from_iter(row))).collect();
    format!(
        "act {}  boss health {}, tank {}  rocket health {}\n{edge}{world}{edge}",
        act - 1,
        boss.health,
        boss.tank,
        rocket.health
    )
}
