//! What every game must do.

mod learning;

use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};
use tiltyard_core::text::is_unprintable;
use tiltyard_core::{
    AnyGame, AnyTable, Erased, Game, Inquiry, Next, Occasion, Replay, Rng, Seat, Seats, Seed, Settings,
    Table, rerun,
};

pub use self::learning::*;

macro_rules! suite {
    ($name:ident, $game:ty) => {
        conformance::suite!($name, $game:
            the_same_seed_gives_the_same_match
            every_stock_bot_ends_its_matches_and_their_replays_verify
            mcts_is_offered_where_it_can_search_and_beats_chance
            a_clone_is_independent
            a_fork_follows_the_game_until_chance_parts_them
            a_seat_sees_neither_the_seed_nor_a_choice_that_is_pending
            wild_actions_and_forfeits_never_panic
            wild_options_never_panic
            every_frame_has_a_scene_and_a_replay_verifies_under_other_names
            the_coach_points_into_the_match
            an_episode_shows_and_allows_what_a_match_does
            a_wild_episode_keeps_to_its_spaces_and_earns_its_result
            the_pinned_replay_plays_as_it_always_has
        );
    };
    ($name:ident, $game:ty: $($test:ident)*) => {
        mod $name {
            $(#[test] fn $test() { crate::conformance::$test::<$game>() })*
        }
    };
}
pub(crate) use suite;

/// A tournament's options have the most chance in them.
fn options<G: Game>() -> G::Options {
    G::options(&Settings::default(), Occasion::Tournament).unwrap()
}

/// Two bots, and whoever sits beside them in a tournament.
fn seating<G: Game>(bots: [&'static str; 2]) -> Vec<&'static str> {
    [&bots, G::INFO.bystanders()].concat()
}

fn random_table<G: Game>(seed: impl Into<Seed>) -> Table<G> {
    Table::of_stock(&options::<G>(), &seating::<G>(["random"; 2]), seed.into()).unwrap()
}

fn asked(next: Next) -> Vec<Seat> {
    if let Next::Ask(seats) = next { seats.iter().collect() } else { Vec::new() }
}

/// All that a seat is sent.
fn sight(table: &mut dyn AnyTable, seat: Seat) -> String {
    let mut sight = Vec::new();
    table.write_setup(seat, &mut sight);
    table.write_view(seat, &mut sight);
    table.write_legal(seat, &mut sight);
    table.write_snapshot(seat, &mut sight);
    String::from_utf8(sight).unwrap()
}

/// The start of a match between random bots, and the answers of each of its first steps.
fn script<G: Game>(seed: u64) -> (G, Vec<Vec<Option<G::Action>>>) {
    let mut table = random_table::<G>(seed);
    let start = table.game().clone();
    let steps: Vec<Vec<Seat>> =
        (0..2000).map_while(|_| Some(asked(table.next())).filter(|_| table.play_step())).collect();
    let actions =
        |seat| serde_json::from_str::<Vec<Option<G::Action>>>(table.actions(seat).get()).unwrap().into_iter();
    let mut actions: Vec<_> = (0..seating::<G>([""; 2]).len()).map(actions).collect();
    (
        start,
        steps.iter().map(|seats| seats.iter().map(|&seat| actions[seat].next().unwrap()).collect()).collect(),
    )
}

pub fn the_same_seed_gives_the_same_match<G: Game>() {
    let course = |seed: u64| {
        let mut table = random_table::<G>(seed);
        (table.play_out(), table.fingerprint())
    };
    assert_eq!(course(1), course(1));
    assert_ne!(course(1).1, course(2).1);
}

pub fn every_stock_bot_ends_its_matches_and_their_replays_verify<G: Game>() {
    for (stock, seat) in G::STOCK.iter().flat_map(|stock| [(stock.info, 0), (stock.info, 1)]) {
        if stock.role.is_some() && stock.role != G::INFO.role(seat) {
            continue;
        }
        let mut bots = ["random"; 2];
        bots[seat] = stock.name;
        let (names, seed) = (seating::<G>(bots), Seed::from(seat as u64));
        let mut table = Table::<G>::of_stock(&options::<G>(), &names, seed).unwrap();
        assert!(table.frame().is_some() && table.picture().is_some());
        let mut turns = 0;
        while table.next() != Next::Over {
            turns += asked(table.next()).contains(&seat) as u32;
            assert!(turns <= G::INFO.length.most && table.play_step());
        }
        assert!(table.frame().is_some() && !table.outcome().reason.is_empty());

        let file = table.replay(&options::<G>(), &names).encode();
        let most = if turns > 10_000 && turns == G::INFO.length.most { 1_000_000 } else { 200_000 };
        assert!(file.len() < most, "{} bytes for {names:?}", file.len());
        Replay::decode(&file).unwrap().verify(&Erased::<G>::GAME).unwrap();
    }
}

pub fn mcts_is_offered_where_it_can_search_and_beats_chance<G: Game>() {
    const GAMES: u64 = 6;
    let mut table = random_table::<G>(0);
    let can_search = table.write_legal(0, &mut Vec::new()) && table.game().snapshot(0).is_some();
    assert_eq!(G::STOCK.iter().any(|stock| stock.info.name == "mcts"), can_search);
    let score = |bot, seed: u64| {
        let mut table =
            Table::<G>::of_stock(&options::<G>(), &seating::<G>([bot, "random"]), seed.into()).unwrap();
        table.play_out().scores[0].score
    };
    if can_search {
        let [mcts, random] =
            ["mcts", "random"].map(|bot| (0..GAMES).map(|seed| score(bot, seed)).sum::<f64>());
        assert!(mcts > random && mcts >= 0.8 * GAMES as f64, "{mcts} against {random}");
    }
}

pub fn a_clone_is_independent<G: Game>() {
    let (mut original, steps) = script::<G>(1);
    let state = |game: &G| json!([game.frame()]);
    let (mut clone, before) = (original.clone(), state(&original));
    let course = |game: &mut G| {
        let step = |actions: &Vec<_>| {
            game.apply(actions);
            state(game)
        };
        steps.iter().map(step).collect::<Vec<_>>()
    };
    let of_clone = course(&mut clone);
    assert_eq!(state(&original), before);
    assert_eq!(course(&mut original), of_clone);
}

pub fn a_fork_follows_the_game_until_chance_parts_them<G: Game>() {
    let (mut game, steps) = script::<G>(1);
    let views =
        |game: &G| json!(asked(game.next()).into_iter().map(|seat| game.view(seat)).collect::<Vec<_>>());
    for actions in steps.iter().take(200) {
        let mut forks = Vec::new();
        for (seat, seed) in
            asked(game.next()).into_iter().flat_map(|seat| (0..10).map(move |seed| (seat, seed)))
        {
            let Some(snapshot) = game.snapshot(seat) else { continue };
            let (setup, snapshot) = serde_json::from_value(json!((game.setup(seat), snapshot))).unwrap();
            let fork = G::restore(&setup, &snapshot, Seed::from(seed)).unwrap();
            assert_eq!((fork.next(), views(&fork)), (game.next(), views(&game)));
            forks.push(fork);
        }
        game.apply(actions);
        forks.iter_mut().for_each(|fork| fork.apply(actions));
        assert!(
            forks.is_empty()
                || forks.iter().any(|fork| (fork.next(), views(fork)) == (game.next(), views(&game)))
        );
    }
}

pub fn a_seat_sees_neither_the_seed_nor_a_choice_that_is_pending<G: Game>() {
    let seed = Seed::from(1).derive(&[b"long"]);
    let spellings =
        |seed: Seed| [seed.to_string(), json!(seed.bytes()[..8]).to_string().replace(['[', ']'], "")];
    let secrets = [spellings(seed), spellings(seed.derive(&[b"game"]))].concat();
    let mut table = random_table::<G>(seed);
    for _ in 0..200 {
        let seats = asked(table.next());
        let before: Vec<String> = seats.iter().map(|&seat| sight(&mut table, seat)).collect();
        assert!(before.iter().all(|sight| secrets.iter().all(|secret| !sight.contains(secret))));
        for (&seat, before) in seats.iter().zip(before) {
            assert_eq!(sight(&mut table, seat), before);
            table.consult_stock(seat);
        }
        table.advance();
    }
}

/// The value with some part of it replaced by one that is odd.
fn mangle(value: &Value, rng: &mut Rng) -> Value {
    let odd = || {
        json!([
            null,
            true,
            -1,
            0,
            3,
            255,
            u32::MAX,
            i64::MIN,
            1e300,
            -0.5,
            "",
            "N",
            "9-13",
            "é\0",
            [],
            {},
            [[]]
        ])
    };
    let mut value = value.clone();
    let parts: Vec<&mut Value> = match &mut value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    let chosen = if rng.below(8) == 0 { parts.len() } else { rng.below(parts.len().max(1)) };
    match parts.into_iter().nth(chosen) {
        Some(part) => *part = mangle(part, rng),
        None => value = rng.pick(odd().as_array().unwrap()).clone(),
    }
    value
}

pub fn wild_actions_and_forfeits_never_panic<G: Game>() {
    let real: Vec<Value> = script::<G>(1).1.concat().iter().map(|action| json!(action)).collect();
    let names = seating::<G>(["random"; 2]);
    for seed in (0..20).map(Seed::from) {
        let (mut table, mut rng) = (random_table::<G>(seed), Rng::new(seed));
        let (mut replay_forfeits, steps) = (Vec::new(), 1 + rng.below(600) as u64);
        for step in 0.. {
            if step >= steps && table.next() != Next::Over {
                let seat = replay_forfeits.len();
                table.forfeit(Seats::one(seat));
                replay_forfeits.push(step);
                assert!(!asked(table.next()).contains(&seat) && table.next() != Next::Tell(seat));
            }
            for seat in asked(table.next()) {
                let action = rng.pick(&real).clone();
                let action = if rng.coin() { mangle(&action, &mut rng) } else { action };
                if table.answer(seat, &action.to_string()).is_err() && rng.below(10) > 0 {
                    table.consult_stock(seat);
                }
            }
            if table.next() == Next::Over {
                break;
            }
            table.advance();
            table.picture();
        }
        assert!(table.outcome().scores.iter().all(|seat| seat.score.is_finite()));
        let mut replay = table.replay(&options::<G>(), &names);
        for (seat, step) in replay.seats.iter_mut().zip(replay_forfeits) {
            seat.forfeit =
                serde_json::from_value(json!({"kind": "crash", "message": "", "step": step})).unwrap();
        }
        // This verifies it too.
        Erased::<G>::GAME.review(&replay, Inquiry { nodes: 100, ..Inquiry::of([0]) }).unwrap();
    }
}

pub fn wild_options_never_panic<G: Game>() {
    let (game, mut rng) = (Erased::<G>::GAME, Rng::new(Seed::from(1)));
    let mut refused = 0;
    for _ in 0..200 {
        let Ok(mut table) = game.start(&mangle(&json!(options::<G>()), &mut rng), &["", "é"], rng.seed())
        else {
            refused += 1;
            continue;
        };
        for _ in 0..20 {
            asked(table.next()).into_iter().for_each(|seat| drop(sight(&mut *table, seat)));
            table.advance();
        }
    }
    assert!(refused > 0);
}

/// A tournament's site plays its replays under made-up names.
pub fn every_frame_has_a_scene_and_a_replay_verifies_under_other_names<G: Game>() {
    let (game, mut table) = (Erased::<G>::GAME, random_table::<G>(1));
    table.play_out();
    let replay = table.replay(&options::<G>(), &seating::<G>(["Amber Heron", "Swift Otter"]));
    let ending = rerun(&game, &replay, |table| {
        assert_eq!(table.scene().is_some(), table.frame().is_some());
        let standings = table.standings().unwrap_or_else(|| vec![0.0; replay.seats.len()]);
        assert!(standings.len() == replay.seats.len() && standings.iter().all(|value| value.is_finite()));
    });
    replay.verify_ending(&*ending.unwrap()).unwrap();
    let files = game.showing().files;
    assert!(files.is_empty() || files.iter().any(|(name, _)| *name == "main.js"));
}

pub fn the_coach_points_into_the_match<G: Game>() {
    let (game, mut table) = (Erased::<G>::GAME, random_table::<G>(1));
    table.play_out();
    let replay = table.replay(&options::<G>(), &seating::<G>(["ada\u{1b}\n", "bo\u{202e}"]));
    // Each seat's turns so far, at each frame.
    let mut turns = Vec::new();
    rerun(&game, &replay, |table| turns.extend(table.frame().map(|_| [0, 1].map(|seat| table.turns(seat)))))
        .unwrap();
    let reviews = game.review(&replay, Inquiry::of([0, 1])).unwrap();
    assert_eq!(reviews.iter().any(|review| !review.moments.is_empty()), G::COACH.is_some());
    for review in reviews {
        assert!(
            review.moments.len() <= Inquiry::MOMENTS && review.moments.is_sorted_by(|a, b| a.cost >= b.cost)
        );
        for moment in &review.moments {
            assert!(moment.cost > 0.0 && moment.cost.is_finite(), "{moment:?}");
            assert_eq!(
                turns[moment.when.frame][review.seat].saturating_sub(1),
                moment.when.turn,
                "{moment:?}"
            );
        }
        let facts = review.facts.iter().map(|fact| &fact.words);
        for words in review.moments.iter().map(|moment| &moment.words).chain(facts) {
            assert!(words.ends_with('.') && !words.contains(is_unprintable), "{words:?}");
        }
    }
}

/// Stored replays depend on the rules and on the random stream. If this fails, they would no longer
/// play: undo the change. `TILTYARD_PIN=1` writes the files of a game that has none.
pub fn the_pinned_replay_plays_as_it_always_has<G: Game>() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games").join(G::INFO.name);
    let (replay_file, ending_file) = (folder.join("pinned.replay"), folder.join("pinned.txt"));
    let ending =
        |table: &dyn AnyTable| format!("{}\nfingerprint {}\n", table.picture().unwrap(), table.fingerprint());
    if env::var_os("TILTYARD_PIN").is_some() && !replay_file.exists() {
        let mut table = random_table::<G>(1);
        table.play_out();
        fs::write(&replay_file, table.replay(&options::<G>(), &seating::<G>(["random"; 2])).encode())
            .unwrap();
        fs::write(&ending_file, ending(&table)).unwrap();
    }
    let replay =
        Replay::decode(&fs::read(replay_file).expect("run the tests once with TILTYARD_PIN=1")).unwrap();
    replay.verify(&Erased::<G>::GAME).unwrap();
    assert_eq!(
        ending(&*rerun(&Erased::<G>::GAME, &replay, |_| {}).unwrap()),
        fs::read_to_string(ending_file).unwrap()
    );
}
