//! The moves that cost most, by the champion's search: a glance at every move, then a long look at the worst.

use tiltyard_core::text::count;
use tiltyard_core::{Game, Moment, Next, Review, Seat, Study, When};

use crate::champion::{Champion, Network, PROVEN, expected_score};
use crate::{Checkers, Color, Route, Rules};

/// A glance takes one part in this many of the effort.
const GLANCE: u64 = 10;
/// How many moves get a long look, for each moment that is wanted.
const SUSPECTS: usize = 2;
/// A move that costs less than this, in expected score, is as good as the best.
const SLIGHT: f64 = 0.05;
/// How far the consequences of a move are spelt out.
const PLIES_TOLD: usize = 8;

/// A move of the match.
struct Ply {
    before: Checkers,
    seat: Seat,
    route: Route,
    when: When,
    /// `None` where there was no choice, or nobody asked.
    verdict: Option<Verdict>,
}

#[derive(Clone, Copy)]
struct Verdict {
    better: Route,
    /// Of the better move, and of the one played.
    values: [i32; 2],
}

impl Verdict {
    fn cost(&self) -> f64 {
        let [best, played] = self.values.map(expected_score);
        best - played
    }
}

pub fn coach(study: &Study<'_, Checkers>, reviews: &mut [Review]) {
    let mut plies = Vec::new();
    study.walk(|beat| {
        let seat = beat.game().position().mover.seat();
        let ply =
            |&route| Ply { before: beat.game().clone(), seat, route, when: beat.coming(seat), verdict: None };
        plies.extend(beat.answer(seat).map(ply));
    });
    let Some(rules) = plies.first().map(|ply| ply.before.setup(0).rules) else { return };
    let inquiry = study.inquiry;
    for review in reviews.iter_mut().filter(|review| inquiry.seats.contains(review.seat)) {
        let mut own: Vec<usize> = (0..plies.len()).filter(|&at| plies[at].seat == review.seat).collect();
        judge(rules, inquiry.nodes.div_ceil(GLANCE), &mut plies, &own);
        own.retain(|&at| plies[at].verdict.is_some());
        own.sort_by(|&a, &b| plies[b].cost().total_cmp(&plies[a].cost()));
        let suspects = &own[..own.len().min(SUSPECTS.saturating_mul(inquiry.moments))];
        judge(rules, inquiry.nodes, &mut plies, suspects);

        let mistakes = suspects.iter().map(|&at| &plies[at]).filter(|ply| ply.cost() >= SLIGHT);
        review.moments.extend(mistakes.filter_map(|ply| ply.moment(rules, inquiry.nodes.div_ceil(GLANCE))));
        let slips = own.iter().filter(|&&at| plies[at].cost() >= SLIGHT).count();
        let words = format!(
            "Had {}, of which {slips} cost 5 percentage points or more.",
            count(own.len(), "real choice", "real choices")
        );
        review.note("mistakes", slips as f64, words);
    }
}

/// Gives these plies their verdicts. The champion is shown them all, so that it knows a repetition.
fn judge(rules: Rules, nodes: u64, plies: &mut [Ply], chosen: &[usize]) {
    let mut champion = Champion::new(rules, Network::fitted(), nodes);
    for (at, ply) in plies.iter_mut().enumerate() {
        let (view, legal) = (ply.before.view(ply.seat), legal(&ply.before));
        if legal.len() < 2 || !chosen.contains(&at) {
            champion.watch(&view);
            continue;
        }
        let valued: Vec<(Route, i32)> = legal.iter().copied().zip(champion.values(&view, &legal)).collect();
        let best = valued.iter().max_by_key(|(_, value)| *value);
        let played = valued.iter().find(|(route, _)| *route == ply.route);
        ply.verdict =
            best.zip(played).map(|(best, played)| Verdict { better: best.0, values: [best.1, played.1] });
    }
}

fn legal(game: &Checkers) -> Vec<Route> {
    let mut routes = Vec::new();
    if game.next() != Next::Over {
        game.legal(game.position().mover.seat(), &mut routes);
    }
    routes
}

impl Ply {
    fn cost(&self) -> f64 {
        self.verdict.as_ref().map_or(0.0, Verdict::cost)
    }

    fn moment(&self, rules: Rules, nodes: u64) -> Option<Moment> {
        let Verdict { better, values } = self.verdict?;
        let [from, to] = values.map(|value| 100.0 * expected_score(value));
        let sequel = match values {
            [_, played] if played < -PROVEN => " It loses by force.".to_owned(),
            [best, _] if best > PROVEN => " It gives up a forced win.".to_owned(),
            _ => self.punishment(rules, nodes).unwrap_or_default(),
        };
        let words = format!(
            "Played {}, where {better} was better: the expected score fell from {from:.0}% to {to:.0}%.{sequel}",
            self.route
        );
        let (played, better) = (Some(self.route.to_string()), Some(better.to_string()));
        Some(Moment { played, better, ..Moment::new(self.when, self.cost(), words) })
    }

    /// The champion's line from here, if it ends with the mover pieces down.
    fn punishment(&self, rules: Rules, nodes: u64) -> Option<String> {
        let lead = |game: &Checkers| {
            let pieces = |color| game.position().pieces(color).count_ones() as i32;
            pieces(Color::of(self.seat)) - pieces(Color::of(self.seat).rival())
        };
        let (mut champion, mut game) = (Champion::new(rules, Network::fitted(), nodes), self.before.clone());
        let (mut line, mut told) = (Vec::new(), None);
        game.apply(&[Some(self.route)]);
        for _ in 0..PLIES_TOLD {
            let mut routes = legal(&game);
            if routes.is_empty() {
                break;
            }
            champion.choose(&game.view(game.position().mover.seat()), &mut routes);
            game.apply(&[Some(routes[0])]);
            line.push(routes[0].to_string());
            if routes[0].is_capture() && !game.position().can_capture() {
                let lost = lead(&self.before) - lead(&game);
                // The shortest line that shows the whole loss.
                if told.as_ref().is_none_or(|&(_, earlier)| earlier != lost) {
                    told = Some((line.join(" "), lost));
                }
            }
        }
        let (line, lost) = told.filter(|&(_, lost)| lost > 0)?;
        Some(format!(" It loses {} to {line}.", count(lost as usize, "piece", "pieces")))
    }
}
