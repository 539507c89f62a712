//! Each stock bot's rule.

use tiltyard_ai::Move::{E, N, S, W};
use tiltyard_ai::Tile;
use tiltyard_ai::profile::play_stock;
use tiltyard_core::{AnyTable, Game, Next, Seed, Table, Trial};
use tiltyard_pacman::{Options, Pacman, Sighting, View};

use crate::{GHOSTS, PACMAN, at, in_maze, options};

/// The views at which the ghosts are asked, while PacMan stands still.
fn hunt(options: &Options, ghosts: &str, seed: u64) -> Vec<View> {
    let mut table = Table::<Pacman>::of_stock(options, &["coin", ghosts], Seed::from(seed)).unwrap();
    let mut views = Vec::new();
    while let Next::Ask(seats) = table.next() {
        if seats.contains(GHOSTS) {
            views.push(table.game().view(GHOSTS));
            table.consult_stock(GHOSTS);
        }
        table.advance();
    }
    views
}

/// One classic ghost's course in the first life.
fn course(ghost: usize, seed: u64) -> Vec<Sighting> {
    let views = hunt(&Options::default(), "classic", seed);
    views.iter().take_while(|view| view.lives == 3).map(|view| view.ghosts[ghost]).collect()
}

/// Where each of 20 seeds takes this PacMan first, with no repeats.
fn first_steps(pacman: &str, maze: &str) -> Vec<usize> {
    let step = |seed| {
        let mut table = Table::<Pacman>::of_stock(&in_maze(maze).unwrap(), &[pacman, "coin"], seed).unwrap();
        table.consult_stock(PACMAN);
        table.advance();
        table.game().view(PACMAN).pacman.actor.tile.x
    };
    (0..20).map(Seed::from).map(step).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn orange_laps_the_box_in_20_moves() {
    let course = course(0, 1);
    assert_eq!(course[0], course[20]);
    let mut headings: Vec<_> = course[..20].iter().map(|orange| orange.actor.heading).collect();
    headings.dedup();
    assert_eq!(headings, [W, S, E, N, W]);
}

#[test]
fn pink_crosses_between_the_teleport_points_without_wrapping() {
    let mut reached = Vec::new();
    for seed in 0..5 {
        let tiles: Vec<Tile> = course(1, seed).iter().map(|pink| pink.actor.tile).collect();
        assert!(tiles.windows(2).all(|pair| pair[0].squared_distance(pair[1]) == 1));
        let posts: Vec<Tile> = tiles.into_iter().filter(|tile| tile.x % 18 == 0).collect();
        assert!(posts.windows(2).all(|pair| pair[0].x != pair[1].x));
        reached.extend(posts.into_iter().skip(1));
    }
    assert!([at(0, 5), at(18, 5), at(0, 13), at(18, 13)].iter().all(|post| reached.contains(post)));
}

#[test]
fn pink_starts_afresh_after_a_capture() {
    // A stale route would run out halfway, and leave Pink standing or turning back.
    let maze = in_maze("#######\n#G-P-.#\n#######").unwrap();
    let pink: Vec<_> =
        hunt(&maze, "pink", 1).iter().map(|view| (view.lives, view.ghosts[1].actor.tile.x)).collect();
    assert_eq!(pink, [(3, 1), (3, 2), (2, 1), (2, 2), (1, 1), (1, 2)]);
}

#[test]
fn blue_sticks_behind_a_wall_that_a_hunter_goes_round() {
    let maze = in_maze("#####\n#G#P#\n#-.-#\n#####").unwrap();
    assert!(hunt(&maze, "blue", 1).iter().all(|view| view.ghosts[2].actor.tile == at(1, 1)));
    assert_eq!(hunt(&maze, "hunter", 1).len(), 3 * 4);
}

#[test]
fn blue_ignores_a_teleport_that_a_hunter_takes() {
    let maze = in_maze("G---.P-").unwrap();
    assert_eq!(["blue", "hunter"].map(|ghosts| hunt(&maze, ghosts, 1)[1].ghosts[0].actor.tile.x), [1, 6]);
}

#[test]
fn red_turns_only_at_a_wall_and_may_turn_back() {
    let courses: Vec<_> = (0..5).map(|seed| course(3, seed)).collect();
    let steps =
        || courses.iter().flat_map(|course| course.windows(2)).map(|pair| (pair[0], pair[1].actor.heading));
    assert!(
        steps().all(
            |(before, step)| before.open.contains(before.actor.heading) == (step == before.actor.heading)
        )
    );
    assert!(steps().any(|(before, step)| step == before.actor.heading.back()));
}

#[test]
fn nearest_breaks_ties_at_random_and_ignores_ghosts() {
    assert_eq!(first_steps("nearest", "#G.-P-.#"), [3, 5]);
    assert_eq!(first_steps("nearest", "#G.-P--.#"), [3]);
}

#[test]
fn cautious_takes_a_safe_dot_or_else_the_most_room() {
    assert_eq!(first_steps("cautious", "#G.-P--.#"), [5]);
    assert_eq!(first_steps("cautious", "#G.-P-----.G#"), [5]);
    assert_eq!(first_steps("cautious", "#.GP-G#"), [4]);
}

#[test]
fn a_single_ghost_plays_wherever_it_is_put() {
    let blue_as_orange = hunt(&options(&["ghost=blue"]), "orange", 1);
    assert_eq!(blue_as_orange[1].ghosts[2].actor.tile, at(10, 3));
}

#[test]
fn a_replay_is_small_even_unpacked() {
    let trial = Trial { options: serde_json::json!({}), seed: Seed::from(1), rival: "coin" };
    let replay = play_stock::<Pacman>("orange", GHOSTS, &trial).unwrap();
    assert!(serde_json::to_vec(&replay).unwrap().len() < 200_000);
}
