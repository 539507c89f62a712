//! The reader against rivals with habits, and against one that knows its mind.

use tiltyard_ai::roshambo::{ALLOWANCE, Cues, Reader, Repute, STAKE, Spread, Throw, best, chances};
use tiltyard_core::Rng;

const CROWD: Spread = [0.5, 0.2, 0.3];
const THROWS: usize = 40;

/// A rival's throw, given the cues, the reader's plan, and the earlier throws of reader and rival.
type Rival<'a> = &'a mut dyn FnMut(&Cues, Spread, &[[Throw; 2]]) -> Throw;

/// The reader's chance of winning each throw.
fn play(repute: Repute, seed: u64, rival: Rival) -> Vec<f64> {
    let (mut reader, mut rng, mut past) = (Reader::new(repute, CROWD), Rng::new(seed.into()), Vec::new());
    let exchange = |_| {
        let cues = Cues { tells: [rng.below(2) as u64, 0, 0], hint: Some(0), ..Cues::default() };
        let (plan, ours) = (reader.plan(&cues), reader.choose(&cues, &mut rng));
        let theirs = rival(&cues, plan, &past);
        reader.learn(&cues, ours, theirs);
        past.push([ours, theirs]);
        1.0 - chances(plan)[theirs]
    };
    (0..THROWS).map(exchange).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn habits_are_learnt_within_twenty_throws() {
    let rivals: [(&str, Rival); 5] = [
        ("constant", &mut |_, _, _| 2),
        ("cycle", &mut |_, _, past| past.len() % 3),
        ("tell", &mut |cues, _, _| 1 + cues.tells[0] as usize),
        ("counter", &mut |_, _, past| past.last().map_or(0, |last| (last[0] + 1) % 3)),
        ("turncoat", &mut |_, _, past| if past.len() < 12 { 0 } else { 2 }),
    ];
    for (name, rival) in rivals {
        let late = mean(&play(Repute::Unknown, 0, rival)[20..]);
        assert!(late > 0.95, "{name}: {late}");
    }
}

#[test]
fn a_repute_is_trusted_at_once_and_dropped_if_false() {
    assert_eq!(play(Repute::Hinted, 0, &mut |_, _, _| 0), [1.0; THROWS]);
    assert_eq!(play(Repute::Hinted, 0, &mut |_, _, _| 2)[3..], [1.0; THROWS - 3]);
}

#[test]
fn a_tallier_is_followed_though_it_meets_others_unseen() {
    let against_tallier = |repute, seed: u64| {
        let (mut counts, mut rng) = ([0.0; 3], Rng::new((seed + 100).into()));
        mean(&play(repute, seed, &mut |_, _, past| {
            past.last().inspect(|last| counts[last[0]] += 1.0);
            while rng.coin() {
                counts[*rng.pick(&[0, 0, 1, 2])] += 1.0;
            }
            (best(counts) + 1) % 3
        }))
    };
    let [told, untold] = [Repute::Tallier, Repute::Unknown]
        .map(|repute| mean(&[0, 1, 2, 3].map(|seed| against_tallier(repute, seed))));
    assert!(told > 0.75 && told > untold, "{told} and {untold}");
}

#[test]
fn a_rival_that_knows_its_mind_gains_no_more_than_the_stake() {
    for bait in [0, 3, 10] {
        let chances = play(Repute::Unknown, 0, &mut |_, plan, past| {
            if past.len() < bait { 0 } else { best(chances(plan)) }
        });
        let lost: f64 = chances.iter().map(|chance| 0.5 - chance).sum();
        assert!(lost <= STAKE + ALLOWANCE * THROWS as f64 + 1e-9, "{lost} after {bait}");
    }
}
