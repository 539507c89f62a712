/** @import { Game, Pen, Point } from "web/types" */
import { FONT, backdrop, disc, line, placed, shape, slab } from "web/paint.js";
import { count } from "web/words.js";
import { Table } from "games/critters/web/table.js";

/**
 * Critter i is at `xs[i]`, `ys[i]`, and wears `looks[worn[i]]`.
 * @typedef {{ width: number, height: number }} Setup
 * @typedef {[species: number, char: string, color: number[]]} Look
 * @typedef {{ kills: number[], alive: number[], looks: Look[], worn: number[], xs: number[], ys: number[], fights: Point[] }} Scene
 */

const CELL = 20;
/** For how many rounds a fight's mark lasts. */
const MARK_ROUNDS = 8;
/** Older marks give way to newer beyond this many, or a crowd's first rounds would be all marks. */
const MOST_MARKS = 25;
const BURST = "M0-19L5-11 14-14 11-5 19 0 11 5 14 14 5 11 0 19-5 11-14 14-11 5-19 0-11-5-14-14-5-11z";

/** A critter's own colour, and whichever of black and white reads better on it.
 * @param {Look} look */
function dress([, , color]) {
  const [red, green, blue] = color.map((channel) =>
    channel <= 10 ? channel / 3295 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
  );
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
  return { fill: `rgb(${color.join(" ")})`, ink: isLight ? "#000000" : "#ffffff" };
}

/** @type {(pen: Pen, setup: Setup) => void} */
function paintMeadow(pen, { width, height }) {
  slab(pen, [0, 0, width * CELL, height * CELL], 0, { fill: "#dfe6c4" });
  const rule = (/** @type {number} */ index) => ({
    stroke: "#6f8a4c",
    width: 1,
    alpha: index % 10 === 0 ? 0.45 : 0.16,
  });
  for (let x = 1; x < width; x++)
    line(
      pen,
      [
        [x * CELL, 0],
        [x * CELL, height * CELL],
      ],
      rule(x),
    );
  for (let y = 1; y < height; y++)
    line(
      pen,
      [
        [0, y * CELL],
        [width * CELL, y * CELL],
      ],
      rule(y),
    );
}

/** @type {(x: number, y: number) => Point} */
const centre = (x, y) => [(x + 0.5) * CELL, (y + 0.5) * CELL];

/** @type {Game<Setup, Scene>} */
export default {
  title: "Critters",
  unit: "Round",
  pace: 10,
  // At this rate few cells are entered and left often enough to flash, however crowded the world.
  mostPictures: 10,
  measure: "total",
  memory: MARK_ROUNDS,
  words: { play: "Go", pause: "Stop", step: "Tick", start: "Reset" },

  create(context) {
    const { setup, seats } = context;
    const meadow = backdrop((pen) => paintMeadow(pen, setup));
    const table = new Table(context);

    return {
      size: [setup.width * CELL, setup.height * CELL],
      beside: table.element,
      place: (_, x, y) => centre(x, y),
      update: (scene) => table.update(scene, dress),

      draw(pen, { scene, past }) {
        meadow(pen);
        let marks = 0;
        [scene, ...past].forEach(({ fights }, age) => {
          marks += fights.length;
          if (age > 0 && marks > MOST_MARKS) return;
          const alpha = 1 - age / (MARK_ROUNDS + 1);
          for (const at of fights) {
            placed(pen, { at: centre(...at), scale: 1.15, alpha }, () =>
              shape(pen, BURST, { fill: "#ffd45e", stroke: "#c2410c", width: 2 }),
            );
          }
        });
        const dresses = scene.looks.map(dress);
        scene.worn.forEach((look, index) => {
          const [[species, char], { fill, ink }] = [scene.looks[look], dresses[look]];
          const [x, y] = centre(scene.xs[index], scene.ys[index]);
          pen.globalAlpha = table.chosen === null || table.chosen === species ? 1 : 0.25;
          if (table.chosen === species) disc(pen, [x, y], 17, { stroke: "#1d2030", width: 2 });
          slab(pen, [x - 10, y - 10, CELL, CELL], 5, { fill, stroke: "#1d2030", width: 1.2 });
          Object.assign(pen, {
            font: `700 16px ${FONT}`,
            textAlign: "center",
            textBaseline: "middle",
            fillStyle: ink,
          });
          pen.fillText(char, x, y + 1, CELL);
        });
        pen.globalAlpha = 1;
      },

      describe: ({ worn, fights }) =>
        `${count(worn.length, "critter")} of ${count(seats.length, "species", "species")} on a grid of ${setup.width} by ${setup.height}, with ${count(fights.length, "fight")} in this round.`,
    };
  },
};
