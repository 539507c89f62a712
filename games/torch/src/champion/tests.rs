//! Each skill alone, with the champion as blue.

use tiltyard_core::Seed;

use super::*;
use crate::bomb::Bomb;
use crate::orders::Direct;
use crate::terrain::PIXELS;
use crate::trio::lanes;
use crate::{BLUE, GOAL, HOME, Point, RED, Trio};

const MIDDLE: Point = Point::new(600.0, 300.0);

fn instinct_on(terrain: &Terrain) -> Instinct {
    Instinct::new(Params::new(&Settings::default()), terrain)
}

/// On ground whose speed is this many fiftieths everywhere.
fn instinct_at(speed: u8) -> Instinct {
    instinct_on(&Terrain::new([[speed, 0]; PIXELS]))
}

/// Each side's sprite 0 stands at a point of blue's frame, and the rest are at the start.
fn facing(places: [Point; 2]) -> State {
    let mut state = State::start();
    for (seat, team) in state.teams.iter_mut().enumerate() {
        team.at = Trio::from([places[seat].flipped_for(seat), team.at.get(1), team.at.get(2)]);
        team.destinations = team.at;
    }
    state
}

fn against<'a>(instinct: &'a Instinct, now: &'a State, foes: Role) -> Forecast<'a> {
    Forecast { instinct, now, seat: BLUE, foes: [foes.into(); TEAM] }
}

#[test]
fn raiders_take_about_the_time_that_their_route_says_and_less_than_by_the_straight_way() {
    for seed in 0..3 {
        let instinct = instinct_on(&Terrain::generate(Seed::from(seed)));
        let ticks_to_reach = |role: Role| {
            let mut state = State::start();
            while state.teams[BLUE].at.get(1).distance(GOAL) > instinct::REACH && !state.is_over() {
                let commands = instinct.scene(&state, BLUE).commands(&[role.into(); TEAM], 0.0);
                commands.give(&mut Direct(&mut state, BLUE));
                (0..BEAT).for_each(|_| state.end_step(&instinct.terrain));
            }
            state.step as f32
        };
        let (routed, straight) = (ticks_to_reach(Role::Raid), ticks_to_reach(Role::Walk(GOAL)));
        let foreseen = instinct.outward.ticks(State::start().teams[BLUE].at.get(1));
        assert!(routed < straight && routed < 1.1 * foreseen, "{routed}, {straight}, {foreseen}");
    }
}

#[test]
fn it_walks_between_two_bombs_that_would_hold_instinct_in_the_blast() {
    let (instinct, mut now) = (instinct_at(50), facing([MIDDLE, GOAL]));
    for side in [-20.0, 20.0] {
        let target = MIDDLE + Point::new(side, 0.0);
        now.flying.push(Bomb::thrown(target + Point::new(0.0, 190.0), target));
    }
    let (forecast, plain) = (against(&instinct, &now, Role::Rest), [Role::Rest.into(); TEAM]);
    let energy = |plans: &Plans| forecast.play(plans, 0).teams[BLUE].energy.as_array()[0];
    assert!(energy(&plain) < 0.8);
    assert_eq!(energy(&skirmish::improve(&forecast, plain, &mut Rng::new(Seed::from(1)))), 1.0);
}

#[test]
fn it_throws_ahead_of_a_slow_foe_and_not_at_a_quick_one() {
    let foe = MIDDLE + Point::new(150.0, 0.0);
    let targets = |speed| {
        let mut now = facing([MIDDLE, foe]);
        now.teams[RED].send(0, Point::new(foe.x, 0.0).flipped());
        let instinct = instinct_at(speed);
        instinct
            .scene(&now, BLUE)
            .commands(&[Role::Rest.into(); TEAM], 40.0)
            .give(&mut Direct(&mut now, BLUE));
        now.pending.iter().map(|bomb| bomb.target).collect::<Vec<_>>()
    };
    assert!(matches!(targets(40)[..], [target] if target.y < foe.y - 1.0), "{:?}", targets(40));
    assert_eq!(targets(150), []);
}

#[test]
fn it_finds_a_throw_that_instinct_would_not_risk() {
    let mut instinct = instinct_at(10);
    instinct.params.nerve = 0.0;
    let mut now = facing([MIDDLE, MIDDLE + Point::new(215.0, 0.0)]);
    now.teams[RED].energy = lanes([0.0, 1.0, 1.0]);
    let (forecast, plain) = (against(&instinct, &now, Role::Rest), [Role::Rest.into(); TEAM]);
    let breaks = |plans: &Plans| forecast.play(plans, 40).teams[RED].energy.as_array()[0] < 0.0;
    assert!(!breaks(&plain));
    assert!(breaks(&skirmish::improve(&forecast, plain, &mut Rng::new(Seed::from(1)))));
}

#[test]
fn it_gives_up_a_raid_that_would_come_too_late_and_saves_its_flag() {
    let (mut instinct, mut now) = (instinct_at(50), State::start());
    // It must look as far ahead as the flag's fall, whatever tuning has made the default.
    instinct.params.horizon = 500.0;
    now.flags[BLUE] = 0.12;
    now.teams[BLUE].at = Trio::from([100.0, 160.0, 220.0].map(|x| Point::new(x, HOME.y + 100.0)));
    now.teams[RED].at = Trio::from([Point::new(20.0, 20.0).flipped(), GOAL, GOAL]);
    now.teams[RED].energy = lanes([0.2, -0.1, -0.1]);
    let forecast = against(&instinct, &now, Role::Raid);
    let falls = |roles: [Role; TEAM]| forecast.play(&roles.map(Plan::from), 500).fallen()[BLUE];
    assert!(falls([Role::Raid; TEAM]));
    assert!(!falls(tactics::choose_roles(&forecast, [Role::Raid; TEAM])));
}

#[test]
fn it_reads_the_roles_of_foes_from_their_walk() {
    let (instinct, mut now) = (instinct_at(50), facing([Point::new(600.0, 0.0), MIDDLE]));
    // The one that rests is far from home, where a guard would stand still too.
    let (roles, mut reading) = ([Role::Rest, Role::Raid, Role::Hunt], Reading::default());
    instinct.scene(&now, RED).commands(&roles.map(Plan::from), 0.0).give(&mut Direct(&mut now, RED));
    reading.watch(&instinct, &now, RED);
    assert_eq!(reading.roles(), roles);
}
