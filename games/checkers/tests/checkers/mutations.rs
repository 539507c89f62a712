//! Damaged input is refused or read, and what is read can be used.

use tiltyard_checkers::{Checkers, Position};
use tiltyard_core::{Game, Rng, Table};

use crate::{options, read, read_one, write};

fn mutate(text: &str, rng: &mut Rng) -> String {
    let spares: Vec<char> = "0123456789-x:.,KWB?*/$%;\\\"“”[](){} \n\0é×½…高".chars().collect();
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..=rng.below(4) {
        let at = rng.below(chars.len() + 1);
        let end = chars.len().min(at + rng.below(3));
        match rng.below(12) {
            0 => chars.truncate(at),
            1 => chars.extend_from_within(at..),
            _ => drop(chars.splice(at..end, rng.coin().then(|| *rng.pick(&spares)))),
        }
    }
    chars.into_iter().collect()
}

#[test]
fn a_mutated_fen_is_refused_or_playable() {
    let mut rng = Rng::new(1.into());
    let mut played = 0;
    for _ in 0..20_000 {
        let Ok(position) = mutate("B:W18,24-28,K10,K15:B12,16,K22,K29.", &mut rng).parse::<Position>() else {
            continue;
        };
        assert_eq!(position.to_string().parse(), Ok(position));
        let options = options(&[&format!("fen={position}")]);
        let outcome = Table::<Checkers>::of_stock(&options, &["random"; 2], 1.into()).unwrap().play_out();
        assert_eq!(outcome.scores[0].score + outcome.scores[1].score, 1.0);
        played += 1;
    }
    assert!(played > 1000, "{played}");
}

#[test]
fn mutated_pdn_is_refused_or_round_trips() {
    let text = "[Black \"A \\\"B\\\"\"]\n[Result \"1-0\"]\n1. 11-15 {c} 22-18 (23-19 $1) 2. 15x22! 25x18 1-0\n\
                % note\n[Rules \"ece141\"]\n[FEN \"?:W6,7,14,15,28:BK2\"]\n1. 2x9x18x11x2 28-24 *";
    let mut rng = Rng::new(1.into());
    let mut checked = 0;
    for _ in 0..10_000 {
        for game in read(&mutate(text, &mut rng)).unwrap_or_default() {
            let Some(replay) = game.replay else { continue };
            let copy = read_one(&write(&replay));
            assert_eq!((copy.plies, copy.fen, copy.error), (game.plies, game.fen, None));
            checked += 1;
        }
    }
    assert!(checked > 10_000, "{checked}");
}

#[test]
fn a_mutated_snapshot_is_refused_or_playable() {
    let text = r#"{"fen":"B:WK32,21:BK1,5","last":"9x18","quiet":["1-6","32-27","6-1","27-32","1-6","32-27","6-1"],
                   "tally":{"turns":4294967295,"steps":4294967295,"hops":4294967295}}"#;
    let setup = crate::start(&[]).setup(0);
    let mut rng = Rng::new(1.into());
    let mut played = 0;
    for _ in 0..10_000 {
        let Ok(snapshot) = serde_json::from_str(&mutate(text, &mut rng)) else { continue };
        let mut game = Checkers::restore(&setup, &snapshot, 1.into()).unwrap();
        while let routes @ [_, ..] = &crate::legal(&game)[..] {
            game.apply(&[Some(*rng.pick(routes))]);
        }
        assert!(game.frame().is_some() && game.picture().contains("Step"));
        played += 1;
    }
    assert!(played > 100, "{played}");
}
