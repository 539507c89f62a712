//! The quickest ways to a post near a flag. The terrain is the same in both frames, so a route serves both sides.

use tiltyard_ai::Tile;
use tiltyard_ai::travel::Travel;

use crate::terrain::SIDE;
use crate::{Point, Terrain};

/// The width of a tile.
const TILE: f32 = 10.0;

pub struct Route {
    terrain: Terrain,
    travel: Travel,
}

impl Route {
    /// A post is any tile that lies wholly within `reach` of the flag. A sprite on slow ground cannot
    /// dodge, so `footing` makes a faster post worth a longer walk.
    pub fn new(terrain: &Terrain, flag: Point, reach: f32, footing: f32) -> Self {
        let speed = |tile: Tile| terrain.speeds()[tile.y][tile.x];
        let toll = |tile| (centre(tile).distance(flag) < reach - TILE).then(|| footing / speed(tile));
        Self {
            terrain: terrain.clone(),
            travel: Travel::new(2 * SIDE, SIDE, |tile| TILE / speed(tile), toll),
        }
    }

    /// The point to walk towards from here, unless this is the post.
    pub fn waypoint(&self, at: Point) -> Option<Point> {
        let next = self.travel.leg(tile(at)).next;
        (next != tile(at)).then(|| centre(next))
    }

    /// The ticks that are left from here. They fall within a tile too, so that a few paces count.
    pub fn ticks(&self, at: Point) -> f32 {
        let gained = |next: Point| centre(tile(at)).distance(next) - at.distance(next);
        self.travel.leg(tile(at)).time - self.waypoint(at).map_or(0.0, gained) / self.terrain.speed(at)
    }
}

fn tile(at: Point) -> Tile {
    Tile { x: ((at.x / TILE) as usize).min(2 * SIDE - 1), y: ((at.y / TILE) as usize).min(SIDE - 1) }
}

fn centre(tile: Tile) -> Point {
    Point::new(tile.x as f32 + 0.5, tile.y as f32 + 0.5) * TILE
}
