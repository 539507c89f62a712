//! Ratings of particular records: known values, small samples and degenerate leagues.

mod league;

use league::{FIRST_SEAT_ELO, Simulator, Style};
use tiltyard_ratings::{Game, Rating, Ratings, rate};

/// Distinct games from `(a, b, a's score when first, b's score when first)`, one opening each.
fn pairs(results: impl IntoIterator<Item = (u32, u32, f32, f32)>) -> Vec<Game> {
    let mut games = Vec::new();
    for (opening, (a, b, a_score, b_score)) in (0..).zip(results) {
        for (first, second, score) in [(a, b, a_score), (b, a, b_score)] {
            games.push(Game { first, second, score, seated: true, opening, fingerprint: opening.into() });
        }
    }
    games
}

fn duel(openings: usize, a_score: f32, b_score: f32) -> Vec<Game> {
    pairs(vec![(0, 1, a_score, b_score); openings])
}

fn round_robin(entrants: u32, a_score: f32, b_score: f32) -> Vec<Game> {
    pairs((0..entrants).flat_map(|b| (0..b).map(move |a| (a, b, a_score, b_score))))
}

fn reach(rating: Rating) -> f64 {
    rating.high - rating.elo
}

/// Rates, and checks what holds of every league.
fn rated(entrants: usize, games: Vec<Game>) -> Ratings {
    let ratings = rate(entrants, games);
    for Rating { elo, low, high } in (0..entrants).map(|i| ratings.of(i)) {
        assert!(low.is_finite() && low < elo && elo < high && high.is_finite(), "{low} {elo} {high}");
    }
    assert_near((0..entrants).map(|i| ratings.of(i).elo).sum(), 0.0, 1e-3);
    assert!(ratings.first_seat_elo().is_finite());
    ratings
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn a_small_league_matches_a_separate_solver() {
    let games = pairs([
        (0, 1, 1.0, 0.5),
        (0, 2, 1.0, 0.0),
        (0, 3, 1.0, 0.0),
        (1, 2, 1.0, 1.0),
        (1, 3, 0.5, 0.0),
        (2, 3, 1.0, 0.5),
        (0, 1, 0.0, 0.0),
        (2, 3, 1.0, 1.0),
    ]);
    let ratings = rated(4, games);
    // The model's equations, written with dense design matrices and solved by `scipy.optimize.root`.
    let expected = [(169.78, 211.33), (26.79, 145.19), (-56.08, 153.82), (-140.49, 192.08)];
    for (entrant, (elo, half_width)) in expected.into_iter().enumerate() {
        assert_near(ratings.of(entrant).elo, elo, 0.2);
        assert_near(reach(ratings.of(entrant)), half_width, 0.2);
    }
    assert_near(ratings.first_seat_elo(), 53.60, 0.2);
}

#[test]
fn many_games_give_the_closed_form() {
    // Entrant 0 wins 3 in 4 from the first seat and 1 in 2 from the second, independently. So the gap
    // and the seat are each worth 200 log10(3), and the gap's variance in log-odds is (16/3 + 4) / 4n.
    let n = 8000;
    let ratings = rated(2, pairs((0..n).map(|i| (0, 1, f32::from(i % 4 > 0), f32::from(i % 8 < 4)))));
    assert_near(ratings.of(0).elo - ratings.of(1).elo, 95.42, 0.1);
    assert_near(ratings.first_seat_elo(), 95.42, 0.1);
    assert_near(2.0 * reach(ratings.of(0)), 5.815, 0.02);
}

#[test]
fn the_order_of_games_changes_no_bit() {
    let mut simulator = Simulator::new(1);
    let elos = simulator.field(20, 300.0);
    let mut games = simulator.round_robin(&elos, 3, Style { draws: 0.3, repeats: 2, ..Style::default() });
    games.iter_mut().step_by(7).for_each(|game| game.seated = false);
    games.iter_mut().step_by(11).for_each(|game| game.score = 0.5);
    let bits = |games: &[Game]| {
        let ratings = rated(20, games.to_vec());
        let each = (0..20).map(|i| ratings.of(i)).flat_map(|rating| [rating.elo, rating.low, rating.high]);
        each.chain([ratings.first_seat_elo()]).map(f64::to_bits).collect::<Vec<_>>()
    };
    let expected = bits(&games);
    for _ in 0..5 {
        simulator.shuffle(&mut games);
        assert_eq!(bits(&games), expected);
    }
}

#[test]
fn entrants_with_the_same_record_are_level() {
    // 0 to 2 beat each other in a circle, and all beat 3.
    let wins = [(0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3)];
    let ratings = rated(4, pairs(wins.map(|(winner, loser)| (winner, loser, 1.0, 0.0))));
    assert_near(ratings.of(0).elo, ratings.of(1).elo, 1e-6);
    assert_near(ratings.of(0).elo, ratings.of(2).elo, 1e-6);
    assert!(ratings.of(0).elo > 50.0);
}

#[test]
fn identical_games_count_once_whatever_their_seed() {
    let repeats = duel(10, 1.0, 0.0).into_iter().map(|game| Game { fingerprint: 7, ..game });
    let ratings = rated(2, repeats.collect());
    assert_eq!(ratings.distinct_games(), 2);
    assert_eq!(ratings.of(0), rated(2, duel(1, 1.0, 0.0)).of(0));
}

#[test]
fn two_games_settle_nothing() {
    for (a_score, b_score) in [(1.0, 1.0), (0.0, 0.0), (0.5, 0.5), (1.0, 0.0)] {
        let ratings = rated(2, duel(1, a_score, b_score));
        assert!(reach(ratings.of(0)) > 150.0, "{:?}", ratings.of(0));
        assert!(!ratings.tells_apart(0, 1));
    }
}

#[test]
fn a_clean_sweep_tells_apart_once_it_is_long_enough() {
    assert!(!rated(2, duel(2, 1.0, 0.0)).tells_apart(0, 1));
    for openings in [5, 10, 100, 10_000] {
        let ratings = rated(2, duel(openings, 1.0, 0.0));
        assert!(ratings.tells_apart(0, 1) && ratings.tells_apart(1, 0), "{openings}: {:?}", ratings.of(0));
        assert!(!ratings.tells_apart(0, 0));
    }
}

#[test]
fn a_sweep_from_one_seat_is_not_put_down_to_the_seat() {
    let games = duel(20, 1.0, 0.0).into_iter().filter(|game| game.first == 0);
    assert!(rated(2, games.collect()).tells_apart(0, 1));
}

#[test]
fn entrants_without_games_are_unknown_and_move_nobody() {
    for entrants in 0..3 {
        assert_eq!(rated(entrants, Vec::new()).distinct_games(), 0);
    }
    let (alone, joined) = (rated(2, duel(50, 1.0, 0.5)), rated(4, duel(50, 1.0, 0.5)));
    assert_near(joined.of(0).elo, alone.of(0).elo, 0.1);
    assert_near(joined.of(0).low, alone.of(0).low, 0.1);
    assert_eq!(joined.of(3).elo, 0.0);
    assert!(reach(joined.of(3)) > 900.0 && !joined.tells_apart(0, 3));
}

#[test]
fn a_field_that_only_draws_is_level() {
    for (entrants, games) in [(12, round_robin(12, 0.5, 0.5)), (2, duel(100_000, 0.5, 0.5))] {
        let ratings = rated(entrants, games);
        assert_near(ratings.of(0).elo, 0.0, 1e-6);
        assert!(!ratings.tells_apart(0, 1));
    }
}

#[test]
fn a_first_seat_that_always_wins_leaves_the_field_level() {
    let ratings = rated(12, round_robin(12, 1.0, 1.0));
    assert!(ratings.first_seat_elo() > 400.0);
    assert_near(ratings.of(0).elo, 0.0, 1e-6);
    assert!(!ratings.tells_apart(0, 1));
}

#[test]
fn the_first_seat_is_measured_only_where_games_are_seated() {
    let mut simulator = Simulator::new(3);
    let elos = simulator.field(30, 200.0);
    let mut games = simulator.round_robin(&elos, 10, Style::default());
    assert_near(rated(30, games.clone()).first_seat_elo(), FIRST_SEAT_ELO, 12.0);
    games.iter_mut().for_each(|game| game.seated = false);
    assert_eq!(rated(30, games).first_seat_elo(), 0.0);
}

#[test]
fn a_perfectly_ordered_field_keeps_its_order() {
    for entrants in [3, 8, 40, 150] {
        let ratings = rated(entrants, round_robin(entrants as u32, 1.0, 0.0));
        assert!((1..entrants).all(|i| ratings.of(i - 1).elo > ratings.of(i).elo));
        assert!((1..entrants).all(|i| !ratings.tells_apart(i - 1, i)), "{entrants}");
        assert!(entrants < 8 || ratings.tells_apart(0, entrants - 1));
    }
}

#[test]
fn groups_that_never_meet_are_not_told_apart_by_their_own_games() {
    let ratings = rated(4, pairs([(0, 1, 1.0, 0.5), (2, 3, 0.5, 0.5)].repeat(200)));
    assert!(ratings.tells_apart(0, 1));
    assert!(!ratings.tells_apart(0, 2) && !ratings.tells_apart(1, 3));
}

#[test]
fn two_roles_are_each_ranked_through_the_other() {
    let mut simulator = Simulator::new(4);
    let elos = [200.0, 0.0, -200.0, 200.0, 0.0, -200.0];
    let mut games = simulator.round_robin(&elos, 100, Style::default());
    games.retain(|game| game.first < 3 && game.second >= 3);
    let ratings = rated(6, games);
    for better in [0, 1, 3, 4] {
        assert_near(ratings.of(better).elo - ratings.of(better + 1).elo, 200.0, 90.0);
        assert!(ratings.tells_apart(better, better + 1));
    }
}

#[test]
fn any_scrap_of_a_league_has_finite_ratings() {
    let mut simulator = Simulator::new(5);
    for case in 0..600 {
        let entrants = 2 + case % 13;
        let elos = simulator.field(entrants, [0.0, 300.0, 3000.0][case % 3]);
        let style = Style { draws: [0.0, 1.0][case % 2], ..Style::default() };
        let mut games = simulator.round_robin(&elos, [1, 1, 1, 4, 30][case % 5], style);
        simulator.shuffle(&mut games);
        games.truncate(games.len() / (1 + case % 7));
        let count = games.len();
        assert_eq!(rated(entrants, games).distinct_games(), count);
    }
}

#[test]
fn losing_in_the_same_way_again_and_again_is_still_losing() {
    let game = |number: u32| {
        let wins = number % 5 < 2;
        let (score, fingerprint) = (f32::from(wins), if wins { u64::from(number) + 1 } else { 0 });
        Game { first: 0, second: 1, score, seated: false, opening: number, fingerprint }
    };
    let ratings = rated(2, (0..100).map(game).collect());
    let gap = ratings.of(0).elo - ratings.of(1).elo;
    // 40% is 70 Elo.
    assert!((-85.0..-55.0).contains(&gap) && ratings.distinct_games() == 41, "{gap}");
}
