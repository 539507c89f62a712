//! What every game with an encoding must do.

use serde_json::{Value, json};
use tiltyard_core::{
    AnyEpisode, AnyFork, AnyGame, AnyTable, Erased, Game, Next, Rng, Seat, Seed, Spaces, Table,
};

use super::options;

/// An observation and its mask.
type Arrays = (Vec<f32>, Vec<bool>);

/// Over rubbish, which must not show through.
fn filled(spaces: &Spaces, fill: impl FnOnce(&mut [f32], &mut [bool])) -> Arrays {
    let mut arrays = (vec![9.0; spaces.observation.iter().product()], vec![true; spaces.action.iter().sum()]);
    fill(&mut arrays.0, &mut arrays.1);
    arrays
}

fn observed(episode: &dyn AnyEpisode, seat: Seat) -> Arrays {
    filled(&episode.spaces(seat), |numbers, open| episode.observe(seat, numbers, open))
}

fn open_choice(spaces: &Spaces, mask: &[bool], rng: &mut Rng) -> Vec<usize> {
    let mut mask = mask.iter();
    let pick = |&count: &usize| {
        let part = mask.by_ref().take(count).enumerate();
        let open: Vec<usize> = part.filter_map(|(index, &open)| open.then_some(index)).collect();
        assert!(!open.is_empty(), "a part of the action has no open choice");
        *rng.pick(&open)
    };
    spaces.action.iter().map(pick).collect()
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> bool) -> Option<String> {
    let mut out = Vec::new();
    write(&mut out).then(|| String::from_utf8(out).unwrap())
}

/// What the seat's bot would get from `turn.fork()`.
fn fork<G: Game>(table: &Table<G>, seat: Seat) -> Box<dyn AnyFork> {
    let setup = serde_json::to_string(&table.game().setup(seat)).unwrap();
    let snapshot = text(|out| table.write_snapshot(seat, out)).expect("a bot observes through its fork");
    Erased::<G>::GAME.model(seat, &setup).unwrap().fork(&snapshot, Seed::from(0)).unwrap()
}

/// An episode between two learners. A game without an encoding must refuse to start one.
fn episode<G: Game>(seed: u64) -> Option<Box<dyn AnyEpisode>> {
    let episode = Erased::<G>::GAME.episode(&json!(options::<G>()), &[None, None], seed.into());
    assert_eq!(episode.is_ok(), G::ENCODING.is_some());
    episode.ok()
}

pub fn an_episode_shows_and_allows_what_a_match_does<G: Game>() {
    for seed in 0..3 {
        let Some(mut episode) = episode::<G>(seed) else { return };
        let mut table = Table::<G>::new(&options::<G>(), &["", ""], seed.into()).unwrap();
        let mut rng = Rng::new(seed.into());
        for _ in 0..100 {
            let Some(seat) = episode.seat() else { break };
            let (spaces, fork, seen) = (episode.spaces(seat), fork(&table, seat), observed(&*episode, seat));
            assert_eq!(fork.spaces().as_ref(), Some(&spaces));
            assert_eq!(filled(&spaces, |numbers, open| fork.observe(numbers, open)), seen);

            let decoded = |choice: &[usize]| text(|out| fork.write_decoded(choice, out));
            if let Some(legal) = text(|out| table.write_legal(seat, out)) {
                let mut legal: Vec<Value> = serde_json::from_str(&legal).unwrap();
                let mut reached: Vec<String> =
                    (0..spaces.action[0]).filter_map(|one| decoded(&[one])).collect();
                legal.sort_by_key(Value::to_string);
                reached.sort();
                assert_eq!(
                    reached.join(","),
                    legal.iter().map(Value::to_string).collect::<Vec<_>>().join(",")
                );
            }

            let (choice, rivals) = (open_choice(&spaces, &seen.1, &mut rng), observed(&*episode, 1 - seat));
            table.answer(seat, &decoded(&choice).expect("an open choice is legal")).unwrap();
            let step = episode.step(&choice);
            assert!(!step.illegal);
            if step.pending {
                assert_eq!((observed(&*episode, 1 - seat), step.rewards), (rivals, [0.0; 2]));
                continue;
            }
            table.advance();
            while matches!(table.next(), Next::Tell(_)) {
                table.advance();
            }
            assert_eq!(episode.outcome(), table.outcome());
        }
    }
}

pub fn a_wild_episode_keeps_to_its_spaces_and_earns_its_result<G: Game>() {
    let Some(first) = episode::<G>(0) else { return };
    let lead = |episode: &dyn AnyEpisode| {
        let scores = episode.outcome().scores;
        scores[0].score - scores[1].score
    };
    for (seed, wild_one_in) in [(1, 1 << 30), (2, 10)] {
        let (mut episode, mut rng) = (episode::<G>(seed).unwrap(), Rng::new(seed.into()));
        let mut earned = [lead(&*episode), -lead(&*episode)];
        loop {
            let seen = [0, 1].map(|seat| observed(&*episode, seat));
            assert!(seen.iter().flat_map(|(numbers, _)| numbers).all(|number| number.abs() <= 1.0));
            let Some(seat) = episode.seat() else {
                assert!(seen.iter().all(|(_, open)| !open.contains(&true)));
                break;
            };
            let spaces = episode.spaces(seat);
            assert_eq!(spaces, first.spaces(seat));
            let choice = match rng.below(wild_one_in) {
                0 => spaces.action.iter().map(|count| rng.below(count + 1)).collect(),
                _ => open_choice(&spaces, &seen[seat].1, &mut rng),
            };
            let rewards = episode.step(&choice).rewards;
            earned = [0, 1].map(|seat| earned[seat] + rewards[seat]);
        }
        assert!((earned[0] - lead(&*episode)).abs() < 1e-6 && (earned[0] + earned[1]).abs() < 1e-6);
        assert!(!episode.picture().is_empty());
        episode.replay(json!(options::<G>())).verify(&Erased::<G>::GAME).unwrap();
    }
}
