// The arena, and a spirit for each of the three types. They stand on (0, 0) and face right.

/** @import { Pen } from "web/types" */
import { disc, line, placed, scatter, shape, slab, wash } from "web/paint.js";

export const [WIDTH, HEIGHT] = [960, 540];
const INK = "#232033";

/** @type {Record<string, string>} */
export const TYPE_COLORS = { grass: "#7ed957", fire: "#ff9330", water: "#5cc4ff", none: "#f6f1e4" };
/** A leaf, a flame, a drop and a star, about (0, 0).
 * @type {Record<string, string>} */
export const EMBLEMS = {
  grass: "M-9 9C-13-6 0-11 10-10 11 2 5 12-9 9z",
  fire: "M1-12C2-4 9-3 8 4A8 8 0 01-8 4C-8 0-6-2-5-5L-2-1C-3-6-2-9 1-12z",
  water: "M0-12C3-6 8-1 8 4A8 8 0 01-8 4C-8-1-3-6 0-12z",
  none: "M0-11L3-3 11 0 3 3 0 11-3 3-11 0-3-3z",
};

/** @type {(pen: Pen, path: string, fill: string | CanvasGradient) => void} */
const part = (pen, path, fill) => shape(pen, path, { fill, stroke: INK, width: 4 });

/** @type {(pen: Pen, y: number, awake: boolean) => void} */
function face(pen, y, awake) {
  for (const x of [-2, 36]) {
    if (!awake) {
      shape(pen, `M${x - 8} ${y - 8}l16 16m0-16l-16 16`, { stroke: INK, width: 5 });
      continue;
    }
    disc(pen, [x, y], [11, 14], { fill: "#ffffff", stroke: INK, width: 3 });
    disc(pen, [x + 3, y + 1], [6, 9], { fill: INK });
    disc(pen, [x + 5, y - 3], 2.4, { fill: "#ffffff" });
  }
  shape(pen, `M8 ${y + 24}q10 ${awake ? 10 : -7} 21-1`, { stroke: INK, width: 4 });
}

/** @type {Record<string, (pen: Pen, awake: boolean) => void>} */
const SPIRITS = {
  // An acorn in a helmet of its own cap, with a leaf for a shield.
  grass(pen, awake) {
    part(pen, "M-34-14q-16 16-6 16h26zM14-14q-2 16 8 16h22q0-10-10-18z", "#6b4a2a");
    part(pen, "M2-142C-8-170-40-186-62-176-54-150-24-140 2-142z", "#4fb548");
    part(pen, "M2-140C4-172 26-192 50-188 50-162 28-144 2-140z", "#8fe065");
    part(pen, "M-60-96C-68-40-40-6 2-6 44-6 70-40 62-96z", wash(pen, -100, 0, "#c4ec86", "#67b94c"));
    part(pen, "M-70-92C-72-128-36-146 2-146 40-146 74-128 72-92 40-104-40-104-70-92z", "#8a5a2e");
    shape(pen, "M-48-110l12-16 12 13 12-19 14 18 14-18 12 19 12-13 12 16", { stroke: "#c08d52", width: 4 });
    part(pen, "M-52-14C-92-30-90-66-72-84-40-72-28-40-52-14z", "#2f9248");
    shape(pen, "M-54-22l-14-48", { stroke: "#a6e884", width: 3 });
    face(pen, -70, awake);
  },
  // A flame that rides on two coals.
  fire(pen, awake) {
    part(pen, "M-44 0l4-18 22-4 10 22zM10 0l6-22 24 2 8 20z", "#4a3a44");
    const body =
      "M0-12C-84-12-80-84-58-122L-42-100C-48-140-24-172 6-192 0-160 22-150 30-126L48-148C84-96 82-12 0-12z";
    part(pen, body, wash(pen, -190, -10, "#ff4d2e", "#ff9d2e"));
    shape(
      pen,
      "M10-20C-46-20-44-70-26-98L-14-86C-14-108-6-122 6-134 10-108 58-100 58-62 58-36 40-20 10-20z",
      { fill: "#ffe066" },
    );
    placed(pen, { at: [-76, -150], scale: 1.3, angle: -0.3 }, () =>
      shape(pen, EMBLEMS.fire, { fill: "#ffb02e", stroke: INK, width: 2.4 }),
    );
    face(pen, -70, awake);
  },
  // A breaking wave, with fins.
  water(pen, awake) {
    part(pen, "M-52-30C-76-30-92-48-104-72-80-74-62-66-50-54z", "#2f7fd6");
    const body =
      "M0-2C-72-2-76-64-56-110-40-150-6-180 34-176 62-172 72-146 54-134 50-150 26-150 26-130 28-110 70-100 70-56 70-22 44-2 0-2z";
    part(pen, body, wash(pen, -178, 0, "#8fe2ff", "#2f8fe6"));
    shape(pen, "M-22-148C0-172 40-180 56-152", { stroke: "#ffffff", width: 9, dash: [0.1, 13] });
    shape(pen, "M-50-70C-50-90-44-108-34-124", { stroke: "#ffffff", width: 6, alpha: 0.6 });
    disc(pen, [14, -22], [32, 13], { fill: "#d8f5ff", alpha: 0.75 });
    disc(pen, [82, -118], 8, { fill: "#d8f5ff", stroke: INK, width: 3 });
    face(pen, -72, awake);
  },
};

/** @type {(pen: Pen, type: string, awake: boolean) => void} */
export const paintSpirit = (pen, type, awake) => SPIRITS[type](pen, awake);

/** @type {(pen: Pen, colors: string[]) => void} */
export function paintArena(pen, colors) {
  slab(pen, [0, 0, WIDTH, HEIGHT], 0, { fill: wash(pen, 0, 330, "#27305e", "#7a5a96", "#f7b27c") });
  disc(pen, [480, 275], 70, { fill: "#ffe6ad", alpha: 0.9 });
  shape(pen, "M0 290Q110 200 250 262T520 280 760 240 960 262V340H0z", { fill: "#5b4c82" });
  shape(pen, "M0 300Q170 262 330 300T680 292 960 296V350H0z", { fill: "#3d4468" });
  slab(pen, [0, 322, WIDTH, HEIGHT], 0, { fill: wash(pen, 322, HEIGHT, "#4d7f4a", "#2c5638") });
  for (let post = 20; post < WIDTH; post += 46) slab(pen, [post, 300, 6, 32], 2, { fill: "#2a2440" });
  line(
    pen,
    [
      [0, 308],
      [WIDTH, 308],
    ],
    { stroke: "#2a2440", width: 4 },
  );
  for (let tuft = 0; tuft < 70; tuft++) {
    shape(pen, `M${WIDTH * scatter(tuft)} ${345 + 190 * scatter(tuft + 99)}l-3-7m6 7l2-8`, {
      stroke: "#78ad62",
      width: 2,
      alpha: 0.5,
    });
  }
  disc(pen, [480, 405], [400, 58], { fill: "#d9b57c", stroke: "#a9824c", width: 4 });
  colors.forEach((color, seat) => {
    disc(pen, [270 + 420 * seat, 405], [120, 28], { fill: "#c69f63", stroke: color, width: 5 });
    placed(pen, { at: [40 + 880 * seat, 330], scale: [1 - 2 * seat, 1] }, () => {
      line(
        pen,
        [
          [0, 0],
          [0, -160],
        ],
        { stroke: "#2a2440", width: 5 },
      );
      shape(pen, "M3-158h66l-18 20 18 20H3z", { fill: color, stroke: "#2a2440", width: 2 });
    });
  });
}
