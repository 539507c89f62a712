//! One test for each rule.

use serde_json::json;
use tiltyard_boss::{Action, Boss, Bullet, View};
use tiltyard_core::{AnyGame, AnyTable, Erased, Game, Next, Seats, Seed, Table};

use crate::{BOSS, ROCKET, options};

const WAIT: Action = Action { dx: 0, fire: false };
const FIRE: Action = Action { dx: 0, fire: true };

fn step(dx: i32) -> Action {
    Action { dx, fire: false }
}

fn restored(mode: &str, change: impl FnOnce(&mut View)) -> Result<Boss, String> {
    let game = Boss::new(&options(mode), &[], Seed::from(0)).unwrap();
    let mut state = game.snapshot(ROCKET).unwrap();
    (state.rocket.x, state.boss.x) = (100, 300);
    change(&mut state);
    Boss::restore(&game.setup(ROCKET), &state, Seed::from(0)).map_err(|error| error.0)
}

/// A league game with the rocket at 100 and the boss at 300, but for the change.
fn game(change: impl FnOnce(&mut View)) -> Boss {
    restored("league", change).unwrap()
}

fn play(game: &mut Boss, rocket: Action, boss: Action) -> View {
    game.apply(&[Some(rocket), Some(boss)]);
    game.view(ROCKET)
}

#[test]
fn ships_start_anywhere_from_100_to_299() {
    let starts =
        (0..2000).map(|seed| Boss::new(&options("league"), &[], Seed::from(seed)).unwrap().view(BOSS));
    let (rockets, bosses): (Vec<_>, Vec<_>) = starts.map(|view| (view.rocket.x, view.boss.x)).unzip();
    assert_ne!(rockets, bosses);
    for xs in [rockets, bosses] {
        assert_eq!((xs.iter().min(), xs.iter().max()), (Some(&100), Some(&299)));
    }
}

#[test]
fn long_steps_are_cut_and_the_edges_stop_a_ship() {
    let view = play(&mut game(|_| {}), step(i32::MIN), step(i32::MAX));
    assert_eq!((view.rocket.x, view.boss.x), (96, 302));
    let view = play(&mut game(|view| (view.rocket.x, view.boss.x) = (1, 398)), step(-4), step(2));
    assert_eq!((view.rocket.x, view.boss.x), (0, 399));
}

#[test]
fn a_shot_starts_before_the_step_and_flies_at_once() {
    let both = Action { dx: 2, fire: true };
    let view = play(&mut game(|_| {}), both, both);
    assert_eq!(view.rocket.bullets, [Bullet { x: 100, y: 520 }]);
    assert_eq!(view.boss.bullets, [Bullet { x: 300, y: 95 }]);
}

#[test]
fn firing_is_rationed_as_the_cooldown_says() {
    let mut game = game(|_| {});
    let mut shots = [vec![], vec![]];
    for act in 1..=45 {
        let (before, after) = (game.view(ROCKET), play(&mut game, FIRE, FIRE));
        for (seat, before, after, new_y) in
            [(0, before.rocket, after.rocket, 520), (1, before.boss, after.boss, 95)]
        {
            let fired = after.bullets.last().unwrap().y == new_y;
            assert_eq!(fired, before.cooldown == 0);
            shots[seat].extend(fired.then_some(act));
        }
    }
    assert_eq!(shots, [vec![1, 11, 21, 31, 41], vec![1, 2, 3, 4, 5, 21, 41]]);
}

#[test]
fn free_mode_lifts_only_the_bosss_limits() {
    let mut game = restored("free", |_| {}).unwrap();
    let views: Vec<View> = (0..10).map(|_| play(&mut game, FIRE, FIRE)).collect();
    assert_eq!((views[9].rocket.bullets.len(), views[9].boss.bullets.len()), (1, 10));
    let view = play(&mut game, step(290), step(-290));
    assert_eq!((view.rocket.x, view.boss.x), (104, 10));
}

#[test]
fn hit_boxes_include_their_edges() {
    // Each bullet is given by where it will be, from its target, after it has moved.
    for (dx, dy, hits) in [(15, -15, true), (-15, 15, true), (16, 0, false), (0, -16, false), (0, 16, false)]
    {
        let view =
            play(&mut game(|view| view.boss.bullets.push(Bullet { x: 100 + dx, y: 545 + dy })), WAIT, WAIT);
        assert_eq!((view.rocket.health, view.boss.bullets.is_empty()), (5 - u32::from(hits), hits));
    }
    for (dx, dy, hits) in [(30, 20, true), (-30, -20, true), (-31, 0, false), (0, 21, false), (0, -21, false)]
    {
        let view =
            play(&mut game(|view| view.rocket.bullets.push(Bullet { x: 300 + dx, y: 60 + dy })), WAIT, WAIT);
        assert_eq!((view.boss.health, view.rocket.bullets.is_empty()), (20 - u32::from(hits), hits));
    }
}

#[test]
fn a_hit_is_judged_after_the_step() {
    let mut game = game(|view| view.boss.bullets.push(Bullet { x: 112, y: 540 }));
    assert_eq!(play(&mut game, step(-4), WAIT).rocket.health, 5);
}

#[test]
fn the_rocket_is_damaged_at_most_once_in_30_acts() {
    let mut game = restored("free", |view| view.boss.x = 100).unwrap();
    let mut damaged = Vec::new();
    while game.next() != Next::Over {
        let (before, after) = (game.view(ROCKET), play(&mut game, WAIT, FIRE));
        damaged.extend((after.rocket.health < before.rocket.health).then_some(before.act));
        assert!(after.boss.bullets.iter().all(|bullet| bullet.y < 535), "the shield swallows bullets");
    }
    assert_eq!(damaged, [89, 119, 149, 179, 209]);
    assert_eq!(game.outcome().reason, "the rocket was destroyed");
}

#[test]
fn the_boss_has_no_shield() {
    let mut game = game(|view| view.rocket.bullets = vec![Bullet { x: 300, y: 60 }; 2]);
    assert_eq!(play(&mut game, WAIT, WAIT).boss.health, 18);
}

#[test]
fn bullets_leave_the_world() {
    let mut game = game(|view| {
        view.rocket.bullets = vec![Bullet { x: 0, y: 9 }, Bullet { x: 0, y: 10 }];
        view.boss.bullets = vec![Bullet { x: 0, y: 595 }, Bullet { x: 0, y: 594 }];
    });
    let view = play(&mut game, WAIT, WAIT);
    assert_eq!(
        [view.rocket.bullets, view.boss.bullets],
        [[Bullet { x: 0, y: 0 }], [Bullet { x: 0, y: 599 }]]
    );
}

#[test]
fn the_match_ends_after_2000_acts_and_health_decides_the_score() {
    let mut game = game(|view| (view.act, view.rocket.health, view.boss.health) = (2000, 2, 15));
    assert_eq!(game.next(), Next::Ask(Seats::all(2)));
    play(&mut game, WAIT, WAIT);
    assert_eq!(game.next(), Next::Over);
    let scores = game.outcome().scores;
    assert_eq!([scores[ROCKET].score, scores[BOSS].score], [0.325, 0.675]);
    assert!(scores.iter().all(|score| score.tiebreaks == [0.0]));
}

#[test]
fn a_quicker_kill_breaks_a_tie() {
    let mut game = game(|view| {
        (view.act, view.boss.health) = (500, 1);
        view.rocket.bullets = vec![Bullet { x: 300, y: 60 }; 2];
    });
    play(&mut game, WAIT, WAIT);
    let outcome = game.outcome();
    assert_eq!((game.next(), outcome.reason.as_str()), (Next::Over, "the boss was destroyed"));
    assert_eq!(outcome.scores[ROCKET].score, 1.0);
    assert_eq!(
        [&outcome.scores[ROCKET].tiebreaks[..], &outcome.scores[BOSS].tiebreaks[..]],
        [[1500.0], [0.0]]
    );
}

#[test]
fn a_faulty_answer_is_no_step_and_no_shot() {
    let mut table = Table::<Boss>::new(&options("league"), &["a", "b"], Seed::from(0)).unwrap();
    let start = table.game().view(BOSS);
    for (answer, complaint) in [
        (r#"{"dx":1.5,"fire":true}"#, "whole number"),
        (r#"{"dx":"left"}"#, "whole number"),
        (r#"{"fire":1}"#, "fire must be true or false"),
        (r#"{"dx":1,"Fire":true}"#, "expected `dx` or `fire`"),
        (r#""fire""#, r#"such as {"dx":-2,"fire":true}"#),
    ] {
        let why = table.answer(BOSS, answer).unwrap_err();
        assert!(why.contains(complaint), "{why}");
        table.advance();
        assert_eq!(table.game().view(BOSS).boss, start.boss);
    }
}

#[test]
fn any_whole_number_is_a_step_and_keys_may_be_left_out() {
    let read = |json| serde_json::from_str::<Action>(json).unwrap();
    assert_eq!(
        [r#"{"dx":-2.0}"#, r#"{"dx":1e30}"#, r#"{"fire":true}"#].map(read),
        [step(-2), step(i32::MAX), FIRE]
    );
}

#[test]
fn impossible_snapshots_and_options_are_refused() {
    let changes: [fn(&mut View); 5] = [
        |view| view.act = 0,
        |view| view.boss.x = i32::MAX,
        |view| view.boss.tank = u32::MAX,
        |view| view.rocket.health = 6,
        |view| view.rocket.bullets.push(Bullet { x: 0, y: i32::MIN }),
    ];
    assert!(changes.into_iter().all(|change| restored("league", change).is_err()));
    let options = json!({"probe": {"subject": 2, "track": "1"}});
    assert!(Erased::<Boss>::GAME.start(&options, &["a", "b"], Seed::from(0)).is_err());
}

#[test]
fn the_picture_and_the_frame_show_ships_and_bullets() {
    let mut game = game(|_| {});
    play(&mut game, FIRE, FIRE);
    let picture = game.picture();
    let lines: Vec<&str> = picture.lines().collect();
    assert_eq!(lines[0], "act 1  boss health 20, tank 80  rocket health 5");
    let found =
        [(3, "BBBBBBB"), (5, "v"), (19, "^"), (20, "RRRR")].map(|(line, mark)| lines[line].find(mark));
    assert_eq!(found, [28, 31, 11, 9].map(Some));
    assert!(picture.ends_with("+\n"));
    let frame = json!(game.frame());
    assert_eq!(
        json!([frame["act"], frame["boss"]["y"], frame["boss"]["bullets"]]),
        json!([1, 50, [{"x": 300, "y": 95}]])
    );
}

#[test]
fn the_manuals_setup_and_view_are_true() {
    let blocks = include_str!("../../README.md").split("```").filter_map(|block| block.strip_prefix("json"));
    let shown: Vec<serde_json::Value> = blocks.map(|block| serde_json::from_str(block).unwrap()).collect();
    let mut game = game(|_| {});
    assert_eq!(shown, [json!(game.setup(BOSS)), json!(play(&mut game, FIRE, FIRE))]);
}
