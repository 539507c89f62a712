//! How often the 95% intervals hold the truth. `-- --nocapture` prints the table of `docs/ratings.md`.

mod league;

use league::{Simulator, Style};
use tiltyard_ratings::{Game, rate};

const PLAIN: Style = Style { draws: 0.0, lopsided: 0.0, partial: 0.0, repeats: 0 };
const DRAWS: Style = Style { draws: 0.7, ..PLAIN };
const REPEATS: Style = Style { repeats: 4, ..PLAIN };
const LOPSIDED: Style = Style { lopsided: 0.8, ..PLAIN };
const PARTIAL: Style = Style { partial: 0.8, ..PLAIN };

const SPREADS: [u32; 4] = [100, 200, 400, 600];

/// Entrants, openings a pairing, and enough leagues for a standard error of about half a point.
const SIZES: [(usize, u32, usize); 4] = [(8, 1, 600), (8, 5, 400), (30, 1, 80), (30, 5, 60)];

/// The percentage of entrants whose interval holds their true rating, after `edit` has had each game.
fn coverage(style: Style, size: (usize, u32, usize), spread: u32, edit: impl Fn(&mut Game)) -> f64 {
    let (entrants, openings, leagues) = size;
    let mut simulator = Simulator::new(u64::from(spread + 1000 * style.repeats));
    let mut covered = 0;
    for _ in 0..leagues {
        let elos = simulator.field(entrants, spread.into());
        let mut games = simulator.round_robin(&elos, openings, style);
        games.iter_mut().for_each(&edit);
        let ratings = rate(entrants, games);
        covered +=
            (0..entrants).filter(|&i| (ratings.of(i).low..=ratings.of(i).high).contains(&elos[i])).count();
    }
    100.0 * covered as f64 / (entrants * leagues) as f64
}

fn assert_covers(name: &str, style: Style) {
    let rows = SIZES.map(|size| SPREADS.map(|spread| coverage(style, size, spread, |_| ())));
    let cells = rows.map(|row| row.map(|percent| format!("{percent:.1}")).join(" "));
    println!("| {name} | {} |", cells.join(" | "));
    assert!(rows.as_flattened().iter().all(|percent| (92.0..=98.0).contains(percent)));
}

#[test]
fn intervals_cover_wins_and_losses() {
    assert_covers("wins and losses", PLAIN);
}

#[test]
fn intervals_cover_with_many_draws() {
    assert_covers("many draws", DRAWS);
}

#[test]
fn intervals_cover_with_repeated_games() {
    assert_covers("repeated games", REPEATS);
}

#[test]
fn intervals_cover_when_openings_favour_a_seat() {
    assert_covers("openings favour a seat", LOPSIDED);
}

#[test]
fn intervals_cover_when_openings_favour_a_bot() {
    assert_covers("openings favour a bot", PARTIAL);
}

#[test]
fn counting_every_repeat_covers_too_little() {
    let percent = coverage(REPEATS, (8, 2, 100), 200, |game| game.fingerprint = game.opening.into());
    println!("every repeat counted: {percent:.1}");
    assert!(percent < 75.0);
}

#[test]
fn ignoring_pairs_misses_on_either_side() {
    let unpair = |game: &mut Game| game.opening = 2 * game.opening + u32::from(game.first < game.second);
    let [seat, bot] = [LOPSIDED, PARTIAL].map(|style| coverage(style, (30, 5, 40), 100, unpair));
    println!("pairs ignored: {seat:.1} if openings favour a seat, {bot:.1} if a bot");
    assert!(seat > 98.0 && bot < 92.0);
}

#[test]
fn taking_draws_for_coin_tosses_covers_too_much() {
    let (entrants, leagues) = (30, 40);
    let mut simulator = Simulator::new(1);
    let mut covered = 0;
    for _ in 0..leagues {
        let elos = simulator.field(entrants, 100.0);
        let games = simulator.round_robin(&elos, 5, DRAWS);
        // The textbook's error: every game has the variance of a win or a loss.
        let ratings = rate(entrants, games.clone());
        let mut information = vec![0.0_f64; entrants];
        for game in games {
            let (a, b) = (game.first as usize, game.second as usize);
            let expected = league::expected_score(ratings.of(a).elo - ratings.of(b).elo);
            information[a] += expected * (1.0 - expected);
            information[b] += expected * (1.0 - expected);
        }
        let reach = |i: usize| 1.96 * 400.0 / std::f64::consts::LN_10 / information[i].sqrt();
        covered += (0..entrants).filter(|&i| (ratings.of(i).elo - elos[i]).abs() <= reach(i)).count();
    }
    let percent = 100.0 * covered as f64 / (entrants * leagues) as f64;
    println!("draws as coin tosses: {percent:.1}");
    assert!(percent > 98.0);
}

#[test]
fn equal_entrants_are_told_apart_one_time_in_twenty() {
    let mut simulator = Simulator::new(2);
    for style in [PLAIN, DRAWS, REPEATS, LOPSIDED, PARTIAL] {
        let mut mistakes = 0;
        for _ in 0..200 {
            let elos = simulator.field(4, 200.0).repeat(2);
            let ratings = rate(8, simulator.round_robin(&elos, 3, style));
            mistakes += (0..4).filter(|&twin| ratings.tells_apart(twin, twin + 4)).count();
        }
        assert!((1.0..=8.0).contains(&(mistakes as f64 / 8.0)), "{mistakes} of 800 with {style:?}");
    }
}
