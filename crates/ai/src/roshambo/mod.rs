//! Reading a rival at rock, paper, scissors, from a few dozen throws.
//!
//! A [`Reader`] holds many theories of how the rival chooses, and trusts each by how well it has
//! foretold the throws so far: Bayes' rule. It throws what does best against their blend.
//!
//! Whoever exploits a rival can be foreseen in turn. So a reader strays from even chances only as far
//! as its winnings would pay for. Over `n` throws, not even a stranger that knows its every thought can
//! expect more than half the wins plus [`STAKE`] plus `n` times [`ALLOWANCE`].

mod tallies;

use std::collections::BTreeMap;

use tiltyard_core::Rng;

use self::tallies::Tallies;

/// 0, 1 or 2. Each is beaten by the next, and 2 by 0.
pub type Throw = usize;

/// A number for each throw.
pub type Spread = [f64; 3];

const EVEN: Spread = [1.0 / 3.0; 3];
/// The share of trust that goes back to the first beliefs after each throw, since a rival may change.
const DOUBT: f64 = 0.02;
/// What is left of a count when the next is added to the same context.
const MEMORY: f64 = 0.85;
/// Throws whose chances of winning differ by less than this are mixed.
const NEAR_TIE: f64 = 0.05;
/// The best throw is not favoured while its chance of winning is below the first, and wholly from the second.
const CONFIDENCE: [f64; 2] = [0.52, 0.6];
/// The wins that may be risked at first on a rival of unknown repute.
pub const STAKE: f64 = 0.3;
/// The same for a rival whose ways are known.
const KNOWN_STAKE: f64 = 4.0;
/// The further wins that may be risked for each throw, so that a bad start does not last.
pub const ALLOWANCE: f64 = 0.01;

/// What both sides can see before a throw.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cues {
    /// What we show the rival, as any number.
    pub mask: u64,
    /// The throw that our mask would lead one to expect of us.
    pub feint: Throw,
    /// Facts about the rival or the occasion that may give its throw away, as any numbers.
    pub tells: [u64; 3],
    /// The throw that its name or look leads us to expect.
    pub hint: Option<Throw>,
}

/// What is known of a rival before its first throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repute {
    /// Nothing.
    Unknown,
    /// It does as [`Cues::hint`] says.
    Hinted,
    /// It counters the commonest throw that it has met, from us or from anyone else.
    Tallier,
}

/// The theory that, in one context, the rival's throw is always the same number of steps on from an anchor.
struct Rule {
    context: u64,
    anchor: Option<Throw>,
    /// The counts of each number of steps with which a new context starts.
    start: Spread,
}

const RULES: usize = 16;
/// The rules, then the tallier, then chance.
const THEORIES: usize = RULES + 2;
const HINT: usize = 0;
const TALLIER: usize = RULES;
const CHANCE: usize = RULES + 1;

/// All that has been learnt about one rival.
#[derive(Clone, Debug)]
pub struct Reader {
    first_trust: [f64; THEORIES],
    trust: [f64; THEORIES],
    /// By rule and context: how often the rival's throw was each number of steps on from the anchor.
    steps: BTreeMap<(usize, u64), Spread>,
    tallies: Tallies,
    /// The wins that may still be risked: the stake, plus what the plans so far have earned over an even share.
    purse: f64,
    /// Our throw, our mask and the rival's throw, each time.
    history: Vec<(Throw, u64, Throw)>,
}

impl Reader {
    /// `crowd` is the chance of each throw from the others whom the rival meets out of our sight.
    pub fn new(repute: Repute, crowd: Spread) -> Self {
        let mut trust = [1.0; THEORIES];
        trust[CHANCE] = 5.0;
        match repute {
            Repute::Unknown => {}
            Repute::Hinted => trust[HINT] = 500.0,
            Repute::Tallier => trust[TALLIER] = 500.0,
        }
        normalise(&mut trust);
        let tallies = Tallies::new(crowd);
        let purse = if repute == Repute::Unknown { STAKE } else { KNOWN_STAKE };
        Self { first_trust: trust, trust, steps: BTreeMap::new(), tallies, purse, history: Vec::new() }
    }

    /// How many throws it has seen.
    pub fn experience(&self) -> usize {
        self.history.len()
    }

    /// The chance that our best throw wins, if a coin settles ties.
    pub fn edge(&self, cues: &Cues) -> f64 {
        chances(self.forecast(cues)).into_iter().fold(0.0, f64::max)
    }

    /// The chance with which to make each throw: even chances, shifted towards the best as far as is safe.
    pub fn plan(&self, cues: &Cues) -> Spread {
        let chances = chances(self.forecast(cues));
        let floor = chances[best(chances)] - NEAR_TIE;
        let mut plan = chances.map(|chance| (chance - floor).max(0.0));
        normalise(&mut plan);
        let confidence = (chances[best(chances)] - CONFIDENCE[0]) / (CONFIDENCE[1] - CONFIDENCE[0]);
        // A rival that foresees a throw takes half a win more than its share.
        let daring = confidence.min(2.0 * self.purse).clamp(0.0, 1.0);
        plan.map(|share| daring * share + (1.0 - daring) / 3.0)
    }

    /// A throw drawn from the [`plan`](Self::plan).
    pub fn choose(&self, cues: &Cues, rng: &mut Rng) -> Throw {
        let ([first, second, _], lot) = (self.plan(cues), rng.unit());
        usize::from(lot >= first) + usize::from(lot >= first + second)
    }

    /// The chance of each throw from the rival.
    fn forecast(&self, cues: &Cues) -> Spread {
        self.blend(&self.forecasts(&self.rules(cues)))
    }

    /// Takes in one exchange, won or lost.
    pub fn learn(&mut self, cues: &Cues, ours: Throw, theirs: Throw) {
        let plan = self.plan(cues);
        self.purse += (plan[(theirs + 1) % 3] - plan[(theirs + 2) % 3]) / 2.0 + ALLOWANCE;
        let rules = self.rules(cues);
        let forecasts = self.forecasts(&rules);
        self.trust.iter_mut().zip(forecasts).for_each(|(trust, forecast)| *trust *= forecast[theirs]);
        normalise(&mut self.trust);
        for (trust, first) in self.trust.iter_mut().zip(self.first_trust) {
            *trust += DOUBT * (first - *trust);
        }
        for (index, rule) in rules.iter().enumerate() {
            let Some(anchor) = rule.anchor else { continue };
            let counts = self.steps.entry((index, rule.context)).or_default();
            *counts = counts.map(|count| count * MEMORY);
            counts[(theirs + 3 - anchor) % 3] += 1.0;
        }
        self.tallies.learn(ours, theirs);
        self.history.push((ours, cues.mask, theirs));
    }

    fn rules(&self, cues: &Cues) -> [Rule; RULES] {
        let habit = |context| Rule { context, anchor: Some(0), start: [0.1; 3] };
        let counter = |anchor| Rule { context: 0, anchor, start: [0.1, 0.8, 0.1] };
        let past = || self.history.iter().copied();
        let (our_last, their_last) = past().next_back().map(|(ours, _, theirs)| (ours, theirs)).unzip();
        let last_outcome = past().next_back().map_or(0, |(ours, _, theirs)| (theirs + 3 - ours) % 3);
        let in_this_mask = || past().filter(|&(_, mask, _)| mask == cues.mask).map(|(ours, ..)| ours);
        let sequels = past().zip(past().skip(1)).filter(|(before, _)| Some(before.0) == our_last);
        let mut rules = [
            Rule { context: 0, anchor: cues.hint, start: [2.0, 0.02, 0.02] },
            // It has a habit, which may depend on what it sees or shows.
            habit(0),
            habit(cues.mask),
            habit(cues.tells[0]),
            habit(cues.tells[1]),
            habit(cues.tells[2]),
            // It goes round a cycle, or shifts when it has lost.
            Rule { anchor: their_last, ..habit(0) },
            Rule { anchor: their_last, ..habit(last_outcome as u64) },
            // It believes our mask, or has studied us in one of six ways.
            counter(Some(cues.feint)),
            counter(our_last),
            counter(commonest(past().map(|(ours, ..)| ours), 1.0)),
            counter(commonest(past().map(|(ours, ..)| ours), 0.8)),
            counter(commonest(in_this_mask(), 1.0)),
            counter(in_this_mask().next_back()),
            counter(commonest(sequels.map(|(_, (ours, ..))| ours), 1.0)),
            counter(None),
        ];
        // It has worked out all of the above, and counters the throw to which that leads us.
        rules[RULES - 1].anchor = Some(best(chances(self.blend(&self.forecasts(&rules)))));
        rules
    }

    fn forecasts(&self, rules: &[Rule; RULES]) -> [Spread; THEORIES] {
        let mut forecasts = [EVEN; THEORIES];
        for (index, rule) in rules.iter().enumerate() {
            let Some(anchor) = rule.anchor else { continue };
            let counts = self.steps.get(&(index, rule.context)).copied().unwrap_or_default();
            for steps in 0..3 {
                forecasts[index][(anchor + steps) % 3] = rule.start[steps] + counts[steps];
            }
            normalise(&mut forecasts[index]);
        }
        forecasts[TALLIER] = self.tallies.forecast;
        forecasts
    }

    fn blend(&self, forecasts: &[Spread; THEORIES]) -> Spread {
        std::array::from_fn(|throw| self.trust.iter().zip(forecasts).map(|(trust, f)| trust * f[throw]).sum())
    }
}

/// For each of our throws, the chance of winning against a forecast, if a coin settles ties.
pub fn chances(forecast: Spread) -> Spread {
    std::array::from_fn(|throw| forecast[(throw + 2) % 3] + forecast[throw] / 2.0)
}

/// The first throw with the largest number.
pub fn best(spread: Spread) -> Throw {
    (1..3).fold(0, |best, throw| if spread[throw] > spread[best] { throw } else { best })
}

/// The commonest throw, where each counts for `memory` times as much as the one after it.
fn commonest(throws: impl Iterator<Item = Throw>, memory: f64) -> Option<Throw> {
    let mut counts = [0.0; 3];
    for throw in throws {
        counts = counts.map(|count| count * memory);
        counts[throw] += 1.0;
    }
    (counts != [0.0; 3]).then(|| best(counts))
}

fn normalise(weights: &mut [f64]) {
    let sum: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= sum);
}
