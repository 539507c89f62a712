use tiltyard_ai::Move::{E, N, S, W};
use tiltyard_ai::{Grid, Move, Tile};
use tiltyard_core::{Rng, Seed};

/// Digits are costs, so `0` is a wall.
fn drawn(rows: &[&str]) -> Grid {
    Grid::new(rows[0].len(), rows.len(), |tile| rows[tile.y].as_bytes()[tile.x] - b'0')
}

fn at(x: usize, y: usize) -> Tile {
    Tile { x, y }
}

#[test]
fn a_route_goes_round_a_swamp_only_when_that_is_cheaper() {
    assert_eq!(drawn(&["141", "111"]).route(at(0, 0), at(2, 0)).unwrap(), [S, E, E, N]);
    assert_eq!(drawn(&["121", "111"]).route(at(0, 0), at(2, 0)).unwrap(), [E, E]);
}

#[test]
fn ties_go_to_the_first_of_north_west_south_east() {
    let grid = drawn(&["111", "111", "111"]);
    assert_eq!(grid.route(at(2, 2), at(0, 0)).unwrap(), [N, N, W, W]);
    assert_eq!(grid.route(at(0, 0), at(2, 2)).unwrap(), [S, S, E, E]);
}

#[test]
fn only_a_wrapping_grid_joins_its_edges() {
    assert_eq!(drawn(&["101"]).route(at(0, 0), at(2, 0)), None);
    let ring = Grid::wrapping(3, 1, |tile| u8::from(tile.x != 1));
    assert_eq!(ring.route(at(0, 0), at(2, 0)).unwrap(), [W]);
    assert_eq!(ring.open(at(0, 0)).iter().collect::<Vec<_>>(), [W]);
}

#[test]
fn a_distance_map_leads_to_the_nearest_goal() {
    let grid = drawn(&["1111101"]);
    let map = grid.distances([at(0, 0), at(4, 0)]);
    let costs: Vec<_> = (0..7).map(|x| map.of(at(x, 0))).collect();
    assert_eq!(costs, [Some(0), Some(1), Some(2), Some(1), Some(0), None, None]);
    assert_eq!(map.downhill(at(2, 0)).iter().collect::<Vec<_>>(), [W, E]);
    assert_eq!(map.downhill(at(6, 0)).iter().count(), 0);
}

#[test]
fn both_searches_agree_with_brute_force_on_random_grids() {
    const SIZE: usize = 7;
    let mut rng = Rng::new(Seed::from(1));
    for round in 0..200 {
        let costs: [[u8; SIZE]; SIZE] =
            [[(); SIZE]; SIZE].map(|row| row.map(|()| *rng.pick(&[0, 2, 2, 3, 9])));
        let cost = |tile: Tile| costs[tile.y][tile.x];
        let grid =
            if round % 2 == 0 { Grid::new(SIZE, SIZE, cost) } else { Grid::wrapping(SIZE, SIZE, cost) };
        let floor: Vec<Tile> = grid.floor().collect();
        let goal = *rng.pick(&floor);

        let mut least = [[None; SIZE]; SIZE];
        least[goal.y][goal.x] = Some(0);
        for &tile in floor.iter().cycle().take(floor.len().pow(2)).filter(|&&tile| tile != goal) {
            let beside = Move::STEPS.map(|step| grid.after(tile, step));
            let onward =
                beside.iter().filter_map(|&next| Some(least[next.y][next.x]? + u32::from(cost(next))));
            least[tile.y][tile.x] = onward.min();
        }

        let map = grid.distances([goal]);
        for &from in &floor {
            assert_eq!(map.of(from), least[from.y][from.x]);
            let route = grid.route(from, goal);
            assert_eq!(route.is_some(), map.of(from).is_some());
            let Some(route) = route else { continue };
            let (mut here, mut paid) = (from, 0);
            for step in route {
                assert_eq!(map.downhill(here).iter().next(), Some(step));
                here = grid.after(here, step);
                paid += u32::from(cost(here));
            }
            assert_eq!((here, Some(paid)), (goal, map.of(from)));
        }
    }
}
