//! The long look ahead, which shares out the roles.

use super::forecast::Forecast;
use super::plan::{Plan, Role};
use crate::TEAM;

/// The best of the present roles, one role for all, and a new role for one.
pub fn choose_roles(forecast: &Forecast<'_>, present: [Role; TEAM]) -> [Role; TEAM] {
    let params = &forecast.instinct.params;
    let worth = |roles: [Role; TEAM]| {
        forecast.judge(&forecast.play(&roles.map(Plan::from), params.horizon as u32), [true; TEAM])
    };
    let for_all = Role::LASTING.map(|role| [role; TEAM]);
    let for_one = Role::LASTING.into_iter().flat_map(|role| {
        (0..TEAM).map(move |sprite| {
            let mut roles = present;
            roles[sprite] = role;
            roles
        })
    });
    let changes = for_all.into_iter().chain(for_one).filter(|&roles| roles != present);
    let (mut best, mut most) = (present, worth(present) + params.resolve);
    for roles in changes.take(params.nodes as usize - 1) {
        let worth = worth(roles);
        if worth > most {
            (best, most) = (roles, worth);
        }
    }
    best
}
