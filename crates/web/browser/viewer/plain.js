// Stands in for a game that has no drawing: it shows the game's text picture.

/** @import { Game } from "web/types" */
import { slab } from "web/paint.js";

const [WIDTH, HEIGHT, MARGIN] = [800, 600, 30];
/** A character's width, as a share of its size. */
const NARROW = 0.61;

/** @type {Game<unknown, string>} */
export default {
  title: document.documentElement.dataset.game ?? "",
  unit: "Turn",
  pace: 1.5,
  measure: "not measured",
  create: () => ({
    size: [WIDTH, HEIGHT],
    describe: (text) => text,
    draw(pen, { scene }) {
      const lines = scene.trimEnd().split("\n");
      const columns = lines.reduce((most, text) => Math.max(most, text.length), 1);
      const size = Math.min(
        40,
        (WIDTH - 2 * MARGIN) / (columns * NARROW),
        (HEIGHT - 2 * MARGIN) / lines.length / 1.2,
      );
      slab(pen, [0, 0, WIDTH, HEIGHT], 0, { fill: "#171b2b" });
      Object.assign(pen, { font: `${size}px monospace`, fillStyle: "#f1ecdf", textBaseline: "top" });
      lines.forEach((text, row) => pen.fillText(text, MARGIN, MARGIN + row * size * 1.2));
    },
  }),
};
