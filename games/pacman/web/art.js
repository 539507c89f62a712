// A hedge maze at night, a glutton, and four wisps that each have a shape of their own.

/** @import { Pen, Point } from "web/types" */
import { disc, line, placed, scatter, shape, slab } from "web/paint.js";

export const TILE = 32;
export const GOLD = "#ffd23f";
const INK = "#0c1420";
/** Orange, pink, blue and red. */
export const WISPS = [
  { color: "#ffa53d", body: "M-11-9Q-11-12-8-12H8Q11-12 11-9V7Q11 10 8 10H4L0 15-4 10H-8Q-11 10-11 7z" },
  { color: "#ff9ad5", body: "M0-7C5-17 17-11 12 0 9 7 3 10 0 15-3 10-9 7-12 0-17-11-5-17 0-7z" },
  { color: "#62d0ff", body: "M0-15L14-1 4 9 0 15-4 9-14-1z" },
  { color: "#ff6459", body: "M-12-15L-5-9H5L12-15 12 0C12 8 4 9 0 15-4 9-12 8-12 0z" },
];
/** @type {Record<string, Point>} */
export const WAYS = { N: [0, -1], W: [-1, 0], S: [0, 1], E: [1, 0] };

/** @type {(x: number, y: number) => Point} */
export const centre = (x, y) => [(x + 0.5) * TILE, (y + 0.5) * TILE];

/** @type {(pen: Pen, board: string[]) => void} */
export function paintMaze(pen, board) {
  slab(pen, [0, 0, board[0].length * TILE, board.length * TILE], 0, { fill: "#111a2b" });
  const walls = board.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [[x, y]] : [])));
  const hedge = new Path2D();
  for (const [x, y] of walls) {
    const [right, below, across] = [
      [1, 0],
      [0, 1],
      [1, 1],
    ].map(([dx, dy]) => board[y + dy]?.[x + dx] === "#");
    hedge.rect(...centre(x, y), right ? TILE : 0.01, right && below && across ? TILE : 0.01);
    if (below) hedge.rect(...centre(x, y), 0.01, TILE);
  }
  placed(pen, { at: [0, 3] }, () => shape(pen, hedge, { stroke: "#07231f", width: 24 }));
  shape(pen, hedge, { stroke: "#3f9a6b", width: 24 });
  shape(pen, hedge, { fill: "#1c5a45", stroke: "#1c5a45", width: 20 });
  walls.forEach(([x, y], index) => {
    for (let leaf = 0; leaf < 3; leaf++) {
      const at = centre(
        x + 0.45 * (scatter(3 * index + leaf) - 0.5),
        y + 0.45 * (scatter(3 * index + leaf + 0.3) - 0.5),
      );
      placed(pen, { at, angle: index + 2 * leaf }, () =>
        disc(pen, [0, 0], [3.4, 1.7], { fill: "#3f9a6b", alpha: 0.45 }),
      );
    }
  });
}

/** @type {(pen: Pen, board: string[]) => void} */
export function paintDots(pen, board) {
  const dots = new Path2D();
  board.forEach((row, y) => {
    for (const { index } of row.matchAll(/\./g))
      dots.addPath(new Path2D(`M${centre(index, y)}m0-4l4 4-4 4-4-4z`));
  });
  shape(pen, dots, { fill: "#fff1c2" });
}

/** A toad with a wide mouth, seen from the front.
 * @type {(pen: Pen, at: Point, heading: string, gape: number) => void} */
export function paintGlutton(pen, at, heading, gape) {
  const [dx, dy] = WAYS[heading] ?? [0, 0];
  const edge = { stroke: INK, width: 1.5 };
  placed(pen, { at }, () => {
    for (const side of [-1, 1]) disc(pen, [9 * side, 11], [5, 3], { fill: "#e59f12", ...edge });
    disc(pen, [0, 1], [14, 12], { fill: GOLD, ...edge });
    for (const side of [-1, 1]) {
      disc(pen, [6.5 * side, -9], 5.2, { fill: "#ffffff", ...edge });
      disc(pen, [6.5 * side + 2 * dx, -9 + 2 * dy], 2.4, { fill: INK });
    }
    shape(pen, `M${2 * dx - 9} 0h18q-1 ${3 + 7 * gape} -9 ${3 + 7 * gape}t-9 ${-3 - 7 * gape}z`, {
      fill: "#7a1f24",
      ...edge,
    });
  });
}

/** @type {(pen: Pen, at: Point, heading: string, index: number) => void} */
export function paintWisp(pen, at, heading, index) {
  const [dx, dy] = WAYS[heading] ?? [0, 0];
  const { color, body } = WISPS[index];
  placed(pen, { at }, () => {
    disc(pen, [0, 0], 19, { fill: color, alpha: 0.16 });
    shape(pen, body, { fill: color, stroke: INK, width: 1.5 });
    disc(pen, [0, -1], 6, { fill: "#ffffff", stroke: INK, width: 1.2 });
    disc(pen, [2.4 * dx, -1 + 2.4 * dy], 3, { fill: INK });
  });
}

/** Each actor keeps to its own lane, so that trails along one corridor lie side by side.
 * @type {(pen: Pen, tiles: Point[], lane: number, color: string) => void} */
export function paintTrail(pen, tiles, lane, color) {
  const points = tiles.map(([x, y]) => centre(x + lane * 0.12, y + lane * 0.12));
  tiles.slice(1).forEach(([x, y], age) => {
    const isStep = Math.abs(x - tiles[age][0]) + Math.abs(y - tiles[age][1]) <= 1;
    if (isStep)
      line(pen, points.slice(age, age + 2), {
        stroke: color,
        width: 2.6,
        alpha: 0.85 * (1 - age / tiles.length),
      });
  });
}
