//! One test for each rule.

use serde_json::json;
use tiltyard_ai::Move::{self, E, N, S, Stay, W};
use tiltyard_core::{AnyTable, Game, Next, Seats, Seed, Table};
use tiltyard_pacman::{Action, Options, Pacman, Setup, State};

use crate::{GHOSTS, PACMAN, at, in_maze, options};

fn new(options: &Options) -> Pacman {
    Pacman::new(options, &[], Seed::from(0)).unwrap()
}

/// The standard start, but for the change.
fn game(change: impl FnOnce(&mut State)) -> Pacman {
    let game = new(&Options::default());
    let mut state = game.snapshot(PACMAN).unwrap();
    change(&mut state);
    Pacman::restore(&game.setup(PACMAN), &state, Seed::from(0)).unwrap()
}

/// Plays an act in which all the ghosts that are asked make the same move.
fn play(game: &mut Pacman, pacman: Move, ghosts: Move) -> State {
    let Next::Ask(seats) = game.next() else { panic!("the match is over") };
    let team = Action::Each(vec![ghosts; game.setup(GHOSTS).steers.len()]);
    let actions = [Some(Action::One(pacman)), Some(team)];
    game.apply(&actions[..seats.iter().count()]);
    game.snapshot(PACMAN).unwrap()
}

fn table(texts: &[&str]) -> Table<Pacman> {
    Table::new(&options(texts), &["a", "b"], Seed::from(0)).unwrap()
}

#[test]
fn the_standard_start() {
    let view = json!(game(|_| {}).view(PACMAN));
    let rows = view["board"].as_array().unwrap();
    assert_eq!(rows.iter().flat_map(|row| row.as_str().unwrap().matches(['.', '-'])).count(), 144);
    assert_eq!(json!([view["act"], view["lives"], view["dots"]]), json!([1, 3, 115]));
    assert_eq!(view["pacman"], json!({"x": 9, "y": 15, "heading": "W", "open": ["W", "E"]}));
    let ghosts = game(|_| {}).view(GHOSTS).ghosts.map(|ghost| (ghost.actor.tile, ghost.actor.heading));
    assert_eq!(ghosts, [(at(9, 7), W), (at(0, 5), E), (at(9, 3), S), (at(12, 7), E)]);
}

#[test]
fn pacman_eats_each_dot_once_and_may_reverse() {
    let mut game = game(|_| {});
    let seen = [E, W, E]
        .map(|step| play(&mut game, step, Stay))
        .map(|now| (now.pacman.tile.x, now.board.dot_count()));
    assert_eq!(seen, [(10, 114), (9, 114), (10, 114)]);
}

#[test]
fn rows_5_and_13_wrap() {
    for (from, step, to) in [(at(0, 13), W, at(18, 13)), (at(18, 5), E, at(0, 5))] {
        let mut game = game(|state| (state.pacman.tile, state.ghosts[1].tile) = (from, at(1, 1)));
        assert_eq!(play(&mut game, step, Stay).pacman.tile, to);
    }
}

#[test]
fn a_step_into_a_wall_is_accepted_and_means_stay() {
    let mut table = table(&[]);
    let before = table.game().view(PACMAN);
    table.answer(PACMAN, r#""N""#).unwrap();
    table.answer(GHOSTS, r#"["S","N","stay","N"]"#).unwrap();
    table.advance();
    let after = table.game().view(PACMAN);
    assert_eq!((after.act, after.pacman, after.ghosts), (2, before.pacman, before.ghosts));
}

#[test]
fn a_faulty_answer_is_explained_and_means_stay() {
    for (seat, answer, complaint) in [
        (PACMAN, r#""west""#, r#"the legal actions are "N", "W", "S", "E", "stay""#),
        (PACMAN, r#"["W","W"]"#, "not legal"),
        (GHOSTS, r#"["W","W","W"]"#, "3 moves for 4 ghosts"),
        (GHOSTS, r#""W""#, "--set ghost="),
        (GHOSTS, r#"["W","W","W","up"]"#, r#"a move is "N", "W""#),
    ] {
        let mut table = table(&[]);
        let before = table.game().view(seat);
        let why = table.answer(seat, answer).unwrap_err();
        assert!(why.contains(complaint), "{why}");
        table.advance();
        let after = table.game().view(seat);
        assert_eq!((after.pacman, after.ghosts), (before.pacman, before.ghosts));
    }
}

#[test]
fn ghosts_rest_unasked_on_every_fourth_act() {
    // Orange is left to the rules, and must rest too.
    let mut game = new(&options(&["ghost=blue"]));
    for act in 1..=9 {
        let (rests, before) = (act % 4 == 0, game.view(PACMAN));
        assert_eq!(game.next(), Next::Ask(if rests { Seats::one(PACMAN) } else { Seats::all(2) }));
        assert_eq!(before.ghosts_rest, rests);
        assert_eq!(play(&mut game, Stay, Stay).ghosts[0] == before.ghosts[0].actor, rests);
    }
}

#[test]
fn meeting_or_swapping_is_a_capture_and_following_is_not() {
    for (ghost_x, ghost_step, caught) in
        [(11, W, true), (10, Stay, true), (10, W, true), (10, E, false), (8, E, false)]
    {
        let after = play(&mut game(|state| state.ghosts[2].tile = at(ghost_x, 15)), E, ghost_step);
        assert_eq!(after.caught, caught.then_some(at(10, 15)));
        // The dot is eaten only if he gets away.
        assert_eq!((after.lives, after.board.dot_count()), if caught { (2, 115) } else { (3, 114) });
    }
}

#[test]
fn a_swap_through_a_teleport_is_a_capture() {
    assert_eq!(play(&mut game(|state| state.pacman.tile = at(18, 5)), E, W).lives, 2);
}

#[test]
fn a_capture_costs_one_life_and_sends_everyone_back_but_keeps_dots_and_acts() {
    let start = game(|_| {}).snapshot(PACMAN).unwrap();
    let mut game = game(|state| state.ghosts.iter_mut().for_each(|ghost| ghost.tile = at(13, 15)));
    assert_eq!(play(&mut game, E, W).lives, 3, "ghosts may share a tile");
    let after = play(&mut game, E, W);
    assert_eq!((after.lives, after.act, after.board.dot_count()), (2, 3, 114));
    assert_eq!((after.pacman, after.ghosts), (start.pacman, start.ghosts));
}

#[test]
fn the_three_endings_with_their_scores_and_tiebreaks() {
    let ending = |game: &Pacman| {
        assert_eq!(game.next(), Next::Over);
        let outcome = game.outcome();
        let [pacman, ghosts] = &outcome.scores[..] else { panic!("two seats") };
        assert_eq!(ghosts.tiebreaks, [0.0, 0.0]);
        json!([outcome.reason, pacman.score, ghosts.score, pacman.tiebreaks])
    };
    let mut cleared = new(&in_maze("#G-P.#").unwrap());
    play(&mut cleared, E, Stay);
    assert_eq!(ending(&cleared), json!(["PacMan ate every dot", 1.0, 0.0, [3.0, 999.0]]));

    let mut caught = new(&in_maze("#.P.G.#").unwrap());
    for step in [E, E, E, E, E, E] {
        play(&mut caught, step, Stay);
    }
    assert_eq!(ending(&caught), json!(["PacMan lost his last life", 1.0 / 3.0, 2.0 / 3.0, [0.0, 994.0]]));

    let mut late = game(|state| state.act = 1000);
    play(&mut late, E, Stay);
    assert_eq!(ending(&late), json!(["time ran out", 1.0 / 115.0, 114.0 / 115.0, [3.0, 0.0]]));
}

#[test]
fn a_bot_can_steer_one_ghost_beside_the_stock_three() {
    for answer in [r#"["E"]"#, r#""E""#] {
        let mut table = table(&["ghost=blue"]);
        let mut legal = Vec::new();
        table.write_legal(GHOSTS, &mut legal);
        assert_eq!(legal, br#"[["N"],["W"],["S"],["E"],["stay"]]"#);
        assert_eq!(table.game().setup(GHOSTS).steers, [2]);
        table.answer(GHOSTS, answer).unwrap();
        table.advance();
        let tiles = table.game().view(GHOSTS).ghosts.map(|ghost| ghost.actor.tile);
        assert_eq!(tiles, [at(8, 7), at(1, 5), at(10, 3), at(13, 7)]);
    }
}

#[test]
fn a_fork_knows_which_way_pink_is_going_but_not_where_to() {
    let mut game = new(&options(&["ghost=blue"]));
    play(&mut game, Stay, Stay);
    let (setup, mut snapshot) = (game.setup(PACMAN), game.snapshot(PACMAN).unwrap());
    snapshot.pacman.tile = at(1, 17);
    let mut rows: Vec<usize> = (0..20)
        .map(|seed| {
            let mut fork = Pacman::restore(&setup, &snapshot, Seed::from(seed)).unwrap();
            let mut walk = std::iter::repeat_with(|| play(&mut fork, Stay, Stay).ghosts[1].tile);
            walk.find(|tile| tile.x % 18 == 0).filter(|tile| tile.x == 18).unwrap().y
        })
        .collect();
    rows.sort_unstable();
    rows.dedup();
    assert_eq!(rows, [5, 13]);
}

#[test]
fn a_snapshot_survives_json_and_an_impossible_one_is_refused() {
    let mut game = game(|_| {});
    let snapshot = play(&mut game, E, W);
    let restore = |pointer: &str, value| {
        let mut both = json!([game.setup(PACMAN), snapshot]);
        *both.pointer_mut(pointer).unwrap() = value;
        let (setup, snapshot): (Setup, State) = serde_json::from_value(both).ok()?;
        Pacman::restore(&setup, &snapshot, Seed::from(0)).ok()
    };
    assert_eq!(restore("/1/act", json!(2)).unwrap().view(PACMAN), game.view(PACMAN));
    for (pointer, value) in [
        ("/0/steers", json!([4])),
        ("/0/acts", json!(u32::MAX)),
        ("/0/pacman_start/x", json!(99)),
        ("/0/board", json!([])),
        ("/1/act", json!(0)),
        ("/1/lives", json!(4)),
        ("/1/ghosts/0/y", json!(u64::MAX)),
        ("/1/board", json!(["."])),
        ("/1/board/0", json!("é.................")),
    ] {
        assert!(restore(pointer, value).is_none(), "{pointer}");
    }
}

#[test]
fn the_picture_shows_actors_dots_and_a_capture() {
    let mut game = new(&in_maze("GGG.G\n##P##").unwrap());
    assert_eq!(game.picture(), "act 0  lives 3  dots 1\nO K B . R\n####P ####\n");
    play(&mut game, N, Stay);
    assert_eq!(game.picture(), "act 1  lives 2  dots 1\nO K X . R\n####P ####\n");
}
