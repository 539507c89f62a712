//! The course's example agents that use no chance.
//!
//! Where one moves a sprite several times in a row, only the last move counts, and only it is given.

use crate::bomb::{BLAST_RADIUS, RANGE};
use crate::field::EPSILON;
use crate::team::THROW_COST;
use crate::trio::{EVERYONE, Lanes, all, chosen, only};
use crate::{GOAL, HOME, Point, TEAM, Trio, View};

/// Just within range of the flag.
const POST: Point = Point::new(GOAL.x - RANGE + 1.0, GOAL.y);

/// One of the course's example agents. Each is also a stock bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    /// `stock:sitting-duck`
    SittingDuck,
    /// `stock:blitz`
    Blitz,
    /// `stock:aggressive-pack`
    AggressivePack,
    /// `stock:mixed`
    Mixed,
}

/// Where an agent's commands go.
pub trait Orders {
    /// Gives a move.
    fn send(&mut self, sprite: usize, aim: Point);

    /// Which sprites are able to throw.
    fn ready(&self) -> Lanes;

    /// Gives a throw to a sprite that is ready.
    fn throw(&mut self, sprite: usize, aim: Point);

    /// Moves the three sprites, in order.
    #[inline(always)]
    fn send_all(&mut self, aims: Trio) {
        self.send(0, aims.get(0));
        self.send(1, aims.get(1));
        self.send(2, aims.get(2));
    }
}

impl Agent {
    /// Plays the agent's turn of this number.
    #[inline(always)]
    pub(crate) fn act(self, orders: &mut impl Orders, view: &View, turn: u32) {
        match self {
            Self::SittingDuck => sitting_duck(orders, view, turn),
            Self::Blitz => blitz(orders, view),
            Self::AggressivePack => aggressive_pack(orders, view, turn),
            Self::Mixed => mixed(orders, view),
        }
    }
}

fn sitting_duck(orders: &mut impl Orders, view: &View, turn: u32) {
    if turn > 500 {
        orders.send_all(POST.into());
        shell(orders, view, EVERYONE, GOAL.into());
    }
}

#[inline]
fn blitz(orders: &mut impl Orders, view: &View) {
    let mut aims = Trio::from(GOAL);
    if orders.ready().any()
        && let Some((foes, _)) = nearest_foes(view, view.own.at)
    {
        aims = aims.except(in_range(view, foes), foes);
    }
    shell(orders, view, EVERYONE, aims);
    let (in_danger, away) = dodge(view);
    orders.send_all(Trio::from(POST).except(in_danger, away));
}

fn aggressive_pack(orders: &mut impl Orders, view: &View, turn: u32) {
    if turn < 170 {
        return orders.send_all(Point::new(300.0, 300.0).into());
    }
    let team = (0..TEAM).map(|sprite| view.own.get(sprite));
    let leader = team.reduce(|best, next| if next.energy > best.energy { next } else { best });
    if let Some((prey, _)) = leader.and_then(|leader| nearest_foes(view, leader.at.into())) {
        orders.send_all(close_in(view.own.at, prey));
        shell(orders, view, EVERYONE, prey);
    } else {
        orders.send_all(POST.into());
        if turn.is_multiple_of(5) {
            shell(orders, view, EVERYONE, GOAL.into());
        }
    }
    let (in_danger, away) = dodge(view);
    chosen(in_danger).for_each(|sprite| orders.send(sprite, away.get(sprite)));
}

#[inline]
fn mixed(orders: &mut impl Orders, view: &View) {
    const REACH: f32 = RANGE + BLAST_RADIUS;
    let (at, [raider, fighter, guard]) = (view.own.at, [only(0), only(1), only(2)]);
    let mut aims = Trio::from([POST, POST, Point::new(300.0, HOME.y)]);
    let mut threw = all(0.0);
    if let Some((foes, foe_energy)) = nearest_foes(view, at.except(guard, HOME)) {
        let attacks = fighter & view.own.energy.simd_ge(foe_energy);
        let is_threatened = at.squared_distances(foes).simd_le(all(REACH * REACH));
        threw = shell(orders, view, raider | attacks | guard, foes.except(raider, GOAL));
        aims = aims
            .except(fighter, at)
            .except(is_threatened, at + (at - foes) * all(10.0))
            .except(guard, (Trio::from(HOME) + foes) * all(0.5));
        if attacks.any() {
            aims = aims.except(attacks, close_in(at, foes));
        }
    } else {
        shell(orders, view, raider | fighter, GOAL.into());
    }
    let is_spent = (view.own.energy - (threw & all(THROW_COST))).simd_lt(all(THROW_COST));
    let (in_danger, away) = dodge(view);
    orders.send_all(aims.except(guard & is_spent, at).except(in_danger, away));
}

/// Each of these sprites throws at its aim, if it can and that is in range. Returns those that did.
#[inline(always)]
pub fn shell(orders: &mut impl Orders, view: &View, sprites: Lanes, aims: Trio) -> Lanes {
    let throwers = sprites & orders.ready() & in_range(view, aims);
    if throwers.any() {
        chosen(throwers).for_each(|sprite| orders.throw(sprite, aims.get(sprite)));
    }
    throwers
}

#[inline]
fn in_range(view: &View, aims: Trio) -> Lanes {
    view.own.at.squared_distances(aims).simd_le(all(RANGE * RANGE))
}

/// The place and energy of the unbroken foe that is nearest to each point, unless all are broken.
#[inline]
fn nearest_foes(view: &View, points: Trio) -> Option<(Trio, Lanes)> {
    let mut foes = (0..TEAM).map(|sprite| view.foe.get(sprite)).filter(|foe| foe.energy >= 0.0);
    let first = foes.next()?;
    let (mut nearest, mut energy) = (Nearest::new(points, first.at), all(first.energy));
    for foe in foes {
        energy = nearest.consider(foe.at).select(all(foe.energy), energy);
    }
    Some((nearest.places, energy))
}

/// Which sprites a bomb is going to land near, and where each of those should run.
#[inline]
fn dodge(view: &View) -> (Lanes, Trio) {
    let at = view.own.at;
    let Some((&first, rest)) = view.targets.split_first() else { return (all(0.0), at) };
    let mut nearest = Nearest::new(at, first);
    rest.iter().for_each(|&target| _ = nearest.consider(target));
    let is_under = at.x.simd_eq(nearest.places.x) & at.y.simd_eq(nearest.places.y);
    let away = (at - nearest.places).except(is_under, Point::new(1.0, 0.0));
    (nearest.squared_distances.simd_le(all(2.0 * BLAST_RADIUS * BLAST_RADIUS)), at + away * all(10.0))
}

/// The nearest places from which the foes are just in range.
#[inline]
fn close_in(at: Trio, foes: Trio) -> Trio {
    let distances = at.squared_distances(foes).sqrt().fast_max(all(EPSILON));
    foes + (at - foes) * (all(1.0) / distances) * all(RANGE - EPSILON)
}

/// For each of three points, the nearest place so far, and the earliest of equals.
struct Nearest {
    points: Trio,
    places: Trio,
    squared_distances: Lanes,
}

impl Nearest {
    #[inline]
    fn new(points: Trio, first: Point) -> Self {
        Self { points, places: first.into(), squared_distances: points.squared_distances(first) }
    }

    /// Returns the points for which this place is the new nearest.
    #[inline]
    fn consider(&mut self, place: Point) -> Lanes {
        let squared_distances = self.points.squared_distances(place);
        let is_nearer = squared_distances.simd_lt(self.squared_distances);
        self.places = self.places.except(is_nearer, place);
        self.squared_distances = self.squared_distances.fast_min(squared_distances);
        is_nearer
    }
}
