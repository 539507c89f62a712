// The board and its pieces.

/** @import { Pen, Point } from "web/types" */
import { TURN, disc, label, line, placed, scatter, shape, slab, wash } from "web/paint.js";

export const SQUARE = 80;
export const RIM = 24;
export const SIDE = 8 * SQUARE + 2 * RIM;

/** Blue is dark and gold is light, and each has its own engraving, so that hue is never needed. */
const LIVERY = {
  b: { top: "#3f7fe6", bottom: "#1b49a3", side: "#0f2b66", trim: "#bcd6ff" },
  g: { top: "#ffe08a", bottom: "#eeb02e", side: "#96650c", trim: "#6b4506" },
};
const CROWN = "M-17 11L-20-10-9-1 0-16 9-1 20-10 17 11z";

/** @typedef {(column: number, row: number) => Point} Centre */

/** @type {(pen: Pen, centre: Centre, numbers: number[][]) => void} */
export function paintBoard(pen, centre, numbers) {
  slab(pen, [0, 0, SIDE, SIDE], 0, { fill: wash(pen, 0, SIDE, "#46301f", "#2f1f14") });
  slab(pen, [RIM - 3, RIM - 3, 8 * SQUARE + 6, 8 * SQUARE + 6], 3, { stroke: "#c99c4e", width: 1.5 });
  for (const [row, squares] of numbers.entries()) {
    for (const [column, number] of squares.entries()) {
      const [x, y] = centre(column, row).map((middle) => middle - SQUARE / 2);
      slab(pen, [x, y, SQUARE, SQUARE], 0, { fill: number ? "#7d5a3c" : "#ecdab5" });
      for (let streak = 0; streak < 7; streak++) {
        const down = y + 2 + 76 * scatter(row * 71 + column * 9 + streak);
        line(
          pen,
          [
            [x + 1, down],
            [x + SQUARE - 1, down],
          ],
          { stroke: "#3a2412", width: 1 + (streak % 3), alpha: 0.035 },
        );
      }
      if (number) label(pen, String(number), [x + 3, y + 9], { size: 11, fill: "#fbf0d9", align: "left" });
    }
    label(pen, String(row), [RIM / 2 - 1, centre(0, row)[1]], { size: 12, fill: "#dcc08a" });
    label(pen, String(row), [centre(row, 0)[0], SIDE - RIM / 2 + 2], { size: 12, fill: "#dcc08a" });
  }
}

/** @type {(pen: Pen, piece: string, how: { at: Point, scale?: number, alpha?: number }) => void} */
export function paintPiece(pen, piece, how) {
  const kind = piece.toLowerCase() === "b" ? "b" : "g";
  const { top, bottom, side, trim } = LIVERY[kind];
  placed(pen, how, () => {
    disc(pen, [1, 6], 31, { fill: "#1c1008", alpha: 0.35 });
    disc(pen, [0, 3], 30, { fill: side });
    disc(pen, [0, -1], 30, { fill: wash(pen, -31, 29, top, bottom), stroke: trim, width: 1 });
    disc(pen, [0, -1], 24.5, {
      stroke: trim,
      width: 1.5,
      alpha: 0.7,
      dash: kind === "g" ? [0.1, (24.5 * TURN) / 30 - 0.1] : [],
    });
    if (piece !== kind) shape(pen, CROWN, { fill: kind === "b" ? "#ffffff" : trim, stroke: side, width: 1 });
    else if (kind === "b") disc(pen, [0, -1], 10, { stroke: trim, width: 2, alpha: 0.7 });
    else shape(pen, "M0-12L11-1 0 10-11-1z", { stroke: trim, width: 2, alpha: 0.6 });
  });
}
