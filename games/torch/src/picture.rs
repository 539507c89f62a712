//! The field as text, in blue's frame.

use std::array;

use crate::{BLUE, GOAL, HOME, Point, RED, SIDES, State, TEAM, Terrain, View};

const COLUMNS: usize = 60;
const ROWS: usize = 15;
/// The part of the field that one character covers.
const CELL: Point = Point::new(20.0, 40.0);
const SPRITE_MARKS: [[char; TEAM]; 2] = [['0', '1', '2'], ['a', 'b', 'c']];

pub fn picture(state: &State, terrain: &Terrain) -> String {
    let mut grid: [[char; COLUMNS]; ROWS] =
        array::from_fn(|row| array::from_fn(|column| ground(terrain, row, column)));
    let mut mark = |at: Point, mark: char| {
        grid[((at.y / CELL.y) as usize).min(ROWS - 1)][((at.x / CELL.x) as usize).min(COLUMNS - 1)] = mark;
    };
    state.flying.iter().for_each(|bomb| mark(bomb.target, 'x'));
    state.blasts.iter().for_each(|bomb| mark(bomb.target, '*'));

    let mut legend = String::new();
    let view = View::new(state, BLUE);
    for (seat, squad, flag, letter) in [(BLUE, view.own, HOME, 'B'), (RED, view.foe, GOAL, 'R')] {
        mark(flag, letter);
        legend += &format!("{:4}  flag {letter} {:3}%", SIDES[seat], percent(state.flags[seat]));
        for (number, letter) in SPRITE_MARKS[seat].into_iter().enumerate() {
            let sprite = squad.get(number);
            mark(sprite.at, letter);
            let energy =
                if sprite.energy < 0.0 { "broken".into() } else { format!("{}%", percent(sprite.energy)) };
            legend += &format!("   {letter}: {energy}");
        }
        legend.push('\n');
    }
    let edge = format!("+{}+\n", "-".repeat(COLUMNS));
    let rows = grid.map(|row| format!("|{}|\n", String::from_iter(row))).concat();
    format!("step {}\n{edge}{rows}{edge}{legend}", state.step)
}

fn ground(terrain: &Terrain, row: usize, column: usize) -> char {
    match terrain.speed(Point::new((column as f32 + 0.5) * CELL.x, (row as f32 + 0.5) * CELL.y)) {
        ..0.5 => '~',
        2.0.. => '.',
        _ => ' ',
    }
}

/// An energy as a whole number from 0 to 100.
pub fn percent(energy: f32) -> u8 {
    (100.0 * energy + 0.5) as u8
}
