// The ground, the sprites, the flags and the bombs.

/** @import { Pen, Point } from "web/types" */
import { TURN, bar, between, clamp, disc, label, line, mix, placed, scatter, shape } from "web/paint.js";

export const [WIDTH, HEIGHT] = [1200, 600];
export const BLAST = 48;
export const RANGE = 200;
const INK = "#1d2030";
const LIVERY = [
  { main: "#2f6fe0", light: "#a9c9ff" },
  { main: "#e03c2f", light: "#ffb9a8" },
];

/** Ground by speed, from swamp through grass to beaten track. The faster, the paler. */
const GROUND = [
  [0.2, 44, 92, 108],
  [0.3, 58, 116, 116],
  [0.55, 84, 140, 96],
  [1.1, 134, 172, 100],
  [1.8, 190, 196, 122],
  [2.6, 226, 208, 150],
  [3.5, 244, 230, 190],
];

/** @param {number} speed */
function groundColor(speed) {
  const above = Math.max(
    1,
    GROUND.findIndex(([from], index) => from >= speed || index === GROUND.length - 1),
  );
  const [[slow, ...dark], [fast, ...pale]] = [GROUND[above - 1], GROUND[above]];
  return dark.map((channel, index) => mix(channel, pale[index], clamp((speed - slow) / (fast - slow))));
}

/** @type {(pen: Pen, speeds: number[][]) => void} */
export function paintGround(pen, speeds) {
  const cells = new OffscreenCanvas(speeds[0].length, speeds.length);
  const pixels = speeds.flatMap((row, y) =>
    row.flatMap((speed, x) => {
      // Lit from the top left, so that fast ground stands out as ridges.
      const slope = clamp(speed - (speeds[y - 1]?.[x - 1] ?? speed), -0.6, 0.6);
      return [...groundColor(speed).map((channel) => channel + 26 * slope), 255];
    }),
  );
  cells.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), cells.width), 0, 0);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(cells, 0, 0, WIDTH, HEIGHT);
  for (let index = 0; index < 1100; index++) {
    const [x, y] = [WIDTH * scatter(index), HEIGHT * scatter(index + 0.37)];
    const speed = speeds[Math.floor(y / 10)][Math.floor(x / 10)];
    if (speed < 0.28) shape(pen, `M${x - 6} ${y}q3-3 6 0t6 0`, { stroke: "#a5dbe0", width: 1.2, alpha: 0.5 });
    else if (speed < 1.1)
      shape(pen, `M${x} ${y}l-2.5-5m2.5 5v-7m0 7l2.5-5`, { stroke: "#2c5e3a", width: 1.1, alpha: 0.45 });
    else if (speed > 2) disc(pen, [x, y], [2, 1.3], { fill: "#8d7648", alpha: 0.4 });
  }
}

/** @type {(pen: Pen, at: Point, seat: number, energy: number, step: number) => void} */
export function paintFlag(pen, at, seat, energy, step) {
  const wave = 3 * Math.sin(step / 14);
  placed(pen, { at }, () => {
    disc(pen, [0, 0], BLAST, {
      fill: `${LIVERY[seat].main}30`,
      stroke: LIVERY[seat].main,
      width: 2,
      dash: [6, 6],
    });
    disc(pen, [0, 2], [15, 7], { fill: "#6f6a66", stroke: INK, width: 1.5 });
    placed(pen, { at: [0, 0], scale: [1 - 2 * seat, 1], angle: energy < 0 ? 1.2 : 0 }, () => {
      line(
        pen,
        [
          [0, 0],
          [0, -62],
        ],
        { stroke: INK, width: 4 },
      );
      const cloth = `M2-62q12 ${wave} 22 0t22 0${seat === 0 ? "v28" : "l-12 14 12 14"}q-12 ${-wave} -22 0t-22 0z`;
      shape(pen, cloth, { fill: energy < 0 ? "#4a4448" : LIVERY[seat].main, stroke: INK, width: 2 });
      shape(pen, seat === 0 ? "M15-48a7 7 0 1014 0 7 7 0 00-14 0" : "M19-56l8 8-8 8-8-8z", {
        fill: "#ffffff",
      });
    });
    const flames = Math.floor(5 * (1 - clamp(energy)));
    for (let flame = 0; flame < flames; flame++) {
      const how = {
        at: /** @type {Point} */ ([[-13, 14, -26, 27, 0][flame], 2]),
        scale: 1 + 0.12 * Math.sin(step / 9 + 2 * flame),
      };
      placed(pen, how, () =>
        shape(pen, "M0 2C-12 0-8-12-1-22 0-12 12-2 0 2z", { fill: "#ffc93c", stroke: "#d9480f", width: 2.5 }),
      );
    }
    // Towards the edge, where sprites seldom stand.
    const aside = 62 * (2 * seat - 1);
    bar(pen, [aside - 26, 8, 52, 8], energy, LIVERY[seat].light);
    label(pen, `${Math.round(100 * clamp(energy))}%`, [aside, -8], { size: 21, fill: "#ffffff", halo: INK });
  });
}

/** Blue's helmets are round and red's are pointed.
 * @type {(pen: Pen, at: Point, sprite: { seat: number, number: number, energy: number, heading: number, stride: number }) => void} */
export function paintSprite(pen, at, { seat, number, energy, heading, stride }) {
  const isBroken = energy < 0;
  const { main, light } = isBroken ? { main: "#77757f", light: "#b5b3bb" } : LIVERY[seat];
  const edge = { stroke: INK, width: 2 };
  placed(pen, { at }, () => {
    disc(pen, [0, 14], [17, 5], { fill: INK, alpha: 0.3 });
    placed(pen, { at: [0, 0], scale: [1.3 * heading, 1.3], angle: isBroken ? 1.2 * heading : 0 }, () => {
      for (const side of [-1, 1]) disc(pen, [side * (5 + 2 * stride), 10], [4.5, 3], { fill: INK });
      shape(pen, seat === 0 ? "M-1-15q-3-10-13-6 6 1 8 8z" : "M0-20l-12-3 9 8z", {
        fill: light,
        ...edge,
        width: 1.4,
      });
      shape(pen, seat === 0 ? "M-13 8V-2a13 13 0 0126 0V8z" : "M-13 8V-4L0-20 13-4V8z", {
        fill: main,
        ...edge,
      });
      shape(pen, "M-4-4h16v7H-4z", { fill: INK });
      if (isBroken) shape(pen, "M-6-13l4 6-6 4 3 8", edge);
      else for (const x of [1, 8]) disc(pen, [x, -0.5], 1.8, { fill: "#ffffff" });
    });
    if (!isBroken) bar(pen, [-17, -39, 34, 6], energy, energy < 0.3 ? "#ffd04a" : light);
    label(pen, String(number), [-27, -35], { size: 16, fill: "#ffffff", halo: INK });
  });
}

/** @type {(pen: Pen, from: Point, to: Point, seat: number) => void} */
export function paintDestination(pen, from, to, seat) {
  line(pen, [from, to], { stroke: LIVERY[seat].main, width: 2.2, alpha: 0.85, dash: [1, 7] });
  placed(pen, { at: to }, () => {
    shape(pen, "M-5-5L5 5M5-5L-5 5", { stroke: "#ffffff", width: 5.5 });
    shape(pen, "M-5-5L5 5M5-5L-5 5", { stroke: LIVERY[seat].main, width: 3 });
  });
}

/** @type {(pen: Pen, bomb: number[]) => void} */
export function paintBomb(pen, [x, y, targetX, targetY, length, flown]) {
  /** @type {(distance: number, lift: number) => Point} */
  const after = (distance, lift) => {
    const [across, down] = between([x, y], [targetX, targetY], Math.min(1, distance / (length || 1)));
    return [across, down - lift * distance * Math.max(0, length - distance)];
  };
  disc(pen, [targetX, targetY], BLAST, {
    fill: "#1d203014",
    stroke: INK,
    width: 1.2,
    alpha: 0.6,
    dash: [3, 6],
  });
  disc(pen, after(flown, 0), [6, 3], { fill: INK, alpha: 0.35 });
  const arc = Array.from({ length: 13 }, (_, index) => after(Math.max(0, flown - 7 * index), 0.01));
  line(pen, arc, { stroke: "#ffffff", width: 2.5, alpha: 0.6 });
  disc(pen, arc[0], 7, { fill: INK, stroke: "#ffffff", width: 1.2 });
  disc(pen, [arc[0][0] + 5, arc[0][1] - 7], 3, { fill: "#ffc93c", stroke: "#d9480f" });
}

/** A ring that spreads to the blast's edge, and fades as it goes.
 * @type {(pen: Pen, at: Point, spread: number) => void} */
export function paintBlast(pen, at, spread) {
  const share = clamp(spread / BLAST);
  placed(pen, { at, alpha: 1 - share ** 3 }, () => {
    disc(pen, [0, 0], BLAST, { stroke: "#d9480f", width: 2.5 });
    const spikes = Array.from({ length: 22 }, (_, index) => {
      const [angle, reach] = [
        (index * TURN) / 22 + at[0],
        index % 2 ? 0.55 : 0.75 + 0.25 * scatter(index + at[1]),
      ];
      return [Math.cos(angle), Math.sin(angle)].map((part) => part * reach * spread);
    });
    const burst = `M${spikes.join(" ")}z`;
    disc(pen, [0, 0], spread, { fill: "#3a241230", stroke: "#fff3c4", width: 2 });
    shape(pen, burst, { fill: "#f76707", stroke: "#b02e0c", width: 1.5 });
    placed(pen, { at: [0, 0], scale: 0.6, angle: 0.3 }, () => shape(pen, burst, { fill: "#ffd43b" }));
  });
}
