//! Movement.

use tiltyard_core::text::count;

use super::Finding;
use super::chance::Share;
use super::lives::{Answered, Life};
use crate::Direction::{self, Center, East, North, South, West};
use crate::Verb;
use crate::stock::{COMPASS, clockwise};
use crate::view::Neighbor;

const TIGER_STRIDE: usize = 3;
const LONGEST_SIDE: usize = 15;
/// With fewer chances than this to flee, a Chameleon that took none may have had its reasons.
const CHANCES_TO_FLEE: usize = 50;

pub fn stone(lives: &[Life]) -> Finding {
    lives.iter().try_for_each(|life| follows(life, "A Stone always answers CENTER", |_| Center))?;
    Ok(format!("stays put, for {}", moves(lives)))
}

pub fn mouse(lives: &[Life]) -> Finding {
    let rule = "Each Mouse goes EAST and SOUTH in turn, starting EAST";
    lives.iter().try_for_each(|life| follows(life, rule, |moves| [East, South][moves % 2]))?;
    Ok(format!("EAST and SOUTH in turn, for {}", moves(lives)))
}

pub fn elephant(lives: &[Life]) -> Finding {
    let mut chosen = Vec::new();
    for life in lives {
        let path = life.path();
        let first_leg = path.iter().take_while(|&&to| to == South).count();
        let given = life.given().filter(|&steps: &usize| steps > 0);
        let side = given.unwrap_or(first_leg.clamp(1, LONGEST_SIDE));
        let rule = match given {
            Some(steps) => format!("An Elephant made with steps = {steps} goes {steps} each of"),
            None => format!("An Elephant goes the same 1 to {LONGEST_SIDE} steps each of"),
        };
        let rule = format!("{rule} SOUTH, WEST, NORTH and EAST, over and over");
        follows(life, &rule, |moves| [South, West, North, East][moves / side % 4])?;
        chosen.extend((given.is_none() && path.len() >= LONGEST_SIDE).then_some(side));
    }
    // A bot that is given no steps must draw its own. The commonest size is the likeliest to be a slip.
    let mut sides: Vec<usize> = (1..=LONGEST_SIDE).collect();
    sides.sort_by_key(|side| chosen.iter().filter(|other| *other != side).count());
    for side in sides {
        let share = Share::of(chosen.iter().map(|&other| other == side));
        if share.is_far_from_one_in(LONGEST_SIDE) {
            return Err(format!(
                "Its square had sides of {side} {share}, where each Elephant has a random number of steps \
                 from 1 to {LONGEST_SIDE}: its constructor's argument."
            ));
        }
    }
    Ok(format!("SOUTH, WEST, NORTH and EAST round a square of its own size, for {}", moves(lives)))
}

pub fn tiger(lives: &[Life]) -> Finding {
    const RULE: &str = "A Tiger picks NORTH, SOUTH, EAST or WEST at random, and keeps to it for 3 moves";
    let paths: Vec<_> = lives.iter().map(Life::path).collect();
    let turns =
        |path: &[Direction]| (1..path.len()).filter(|&at| path[at] != path[at - 1]).collect::<Vec<_>>();
    let Some(longest) = paths.iter().rev().max_by_key(|path| path.len()) else {
        return Ok("none".to_owned());
    };
    let differs = |how: &str, path: &[Direction]| {
        Err(format!("{how}. {RULE}.\nOne of yours went {}.", spell(&path[..path.len().min(24)])))
    };
    if let Some((path, at)) =
        paths.iter().find_map(|path| Some((path, path.iter().position(|&to| to == Center)?)))
    {
        return differs(&format!("It stayed put on its move {}", at + 1), path);
    }
    // A first leg of another length is a slip of its own, so the stride is taken from the later ones.
    let legs =
        paths.iter().flat_map(|path| turns(path).windows(2).map(|at| at[1] - at[0]).collect::<Vec<_>>());
    let first_turn = |path: &[Direction]| turns(path).first().copied();
    match legs.fold(0, greatest_common_divisor) {
        TIGER_STRIDE => {}
        0 => return differs("It does not keep turning", longest),
        1 => return differs("It can turn after any number of moves", longest),
        stride => return differs(&format!("It turns every {stride} moves"), longest),
    }
    let early =
        paths.iter().filter_map(|path| Some((first_turn(path).filter(|at| at % TIGER_STRIDE != 0)?, path)));
    if let Some((at, path)) = early.min_by_key(|(at, _)| *at) {
        return differs(&format!("It first turns after {}", count(at, "move", "moves")), path);
    }

    let picks: Vec<Vec<Direction>> =
        paths.iter().map(|path| path.iter().copied().step_by(TIGER_STRIDE).collect()).collect();
    let pairs = || picks.iter().flat_map(|picks| picks.windows(2));
    let mut shares = Vec::new();
    for to in COMPASS {
        shares.push((
            format!("It picked {}", name(to)),
            Share::of(picks.iter().flatten().map(|&pick| pick == to)),
        ));
    }
    shares.push((
        "It picked the same direction again".to_owned(),
        Share::of(pairs().map(|pair| pair[0] == pair[1])),
    ));
    for to in COMPASS {
        let first = picks.iter().filter_map(|picks| picks.first());
        shares.push((format!("It started {}", name(to)), Share::of(first.map(|&pick| pick == to))));
        for from in COMPASS {
            let next = pairs().filter(|pair| pair[0] == from).map(|pair| pair[1] == to);
            shares.push((format!("After {} it picked {}", name(from), name(to)), Share::of(next)));
        }
    }
    match shares.iter().find(|(_, share)| share.is_far_from_one_in(COMPASS.len())) {
        Some((what, share)) => Err(format!("{what} {share}, where chance gives one time in 4. {RULE}.")),
        None => Ok(format!("a fair pick of the four directions every 3 moves, for {}", moves(lives))),
    }
}

/// The handout says only that it flees while its species has lost most of its fights, and else
/// hunts. So nothing is asked of it while wins and losses are level, or when no rival is beside it.
pub fn chameleon(lives: &[Life]) -> Finding {
    let (mut hunts, mut threats, mut flights) = (0, 0, 0);
    for (call, to) in lives.iter().flat_map(Life::steps) {
        let beside = |side: Direction| call.view.place.neighbors.0[clockwise(side)];
        let attacks = to != Center && beside(to).is_some();
        // In the API of March, whatever shows a C looks like its own kind.
        let is_rival = |other: Neighbor| other.species != 0 && other.char != call.char;
        let rival = COMPASS.into_iter().find(|&side| beside(side).is_some_and(is_rival));
        let has_room = COMPASS.into_iter().any(|side| beside(side).is_none());
        match (call.record.lead, rival) {
            (1.., Some(side)) if !attacks => {
                let (record, side, to) = (standing(call), name(side), name(to));
                return Err(format!(
                    "{record}, so it should hunt, but with a rival to its {side} it answered {to}."
                ));
            }
            (1.., Some(_)) => hunts += 1,
            (..=-1, _) if has_room && attacks => {
                let (record, to) = (standing(call), name(to));
                return Err(format!("{record}, so it should flee, but it attacked the critter to its {to}."));
            }
            (..=-1, Some(_)) if has_room => {
                (threats, flights) = (threats + 1, flights + usize::from(to != Center))
            }
            _ => {}
        }
    }
    if threats >= CHANCES_TO_FLEE && flights == 0 {
        return Err(format!(
            "While its species had lost most of its fights it should flee, but it stayed put all {threats} \
             times that a rival was beside it."
        ));
    }
    Ok(format!(
        "attacked a neighbour all {} that it was winning, and none of {} while it was losing",
        count(hunts, "time", "times"),
        count(threats, "rival", "rivals"),
    ))
}

fn standing(call: &Answered) -> String {
    let fights = call.record.faced.iter().sum::<u32>() as i32;
    let won = (fights + call.record.lead) / 2;
    format!("Chameleons had won {won} and lost {}", fights - won)
}

/// Checks a path against the direction that is due after each number of moves.
fn follows(life: &Life, rule: &str, due: impl Fn(usize) -> Direction) -> Result<(), String> {
    let path = life.path();
    let Some(at) = (0..path.len()).find(|&at| path[at] != due(at)) else { return Ok(()) };
    let so_far =
        if at == 0 { String::new() } else { format!("\nUntil then it went {}.", spell(&path[..at])) };
    Err(format!(
        "Its move {} was {}, where it should be {}. {rule}.{so_far}",
        at + 1,
        name(path[at]),
        name(due(at))
    ))
}

/// "SOUTH x 3, WEST": at most the last few legs.
fn spell(path: &[Direction]) -> String {
    let leg = |leg: &[Direction]| match leg.len() {
        1 => name(leg[0]),
        length => format!("{} x {length}", name(leg[0])),
    };
    let legs: Vec<_> = path.chunk_by(|a, b| a == b).map(leg).collect();
    let skipped = legs.len().saturating_sub(12);
    format!("{}{}", if skipped > 0 { "..., " } else { "" }, legs[skipped..].join(", "))
}

fn moves(lives: &[Life]) -> String {
    count(lives.iter().flat_map(Life::steps).count(), "move", "moves")
}

fn name(direction: Direction) -> String {
    Verb::Move(direction).word().to_uppercase()
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
