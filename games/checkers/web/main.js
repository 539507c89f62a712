/** @import { Game, Point } from "web/types" */
import { backdrop, between, clamp, ease, line, shape, placed, slab } from "web/paint.js";
import { RIM, SIDE, SQUARE, paintBoard, paintPiece } from "games/checkers/web/board.js";
import { Picker, squaresOf } from "games/checkers/web/picker.js";

/**
 * @typedef {{ squares: Record<number, [row: number, column: number]>, numbers: number[][] }} Setup
 * @typedef {{ board: string[], to_move: string, last: string | null, captured: number[] }} Scene
 */

/** The share of a turn in which the piece travels; the rest is for looking. */
const TRAVEL = 0.55;

/** @type {(scene: Scene, piece: string) => number} */
const tally = ({ board }, piece) => board.join("").split(piece).length - 1;

/** @type {Game<Setup, Scene>} */
export default {
  title: "Checkers",
  unit: "Move",
  pace: 1.25,
  mostPictures: 5,
  measure: "pieces, a king counting 1½",
  colors: ["#3b78dd", "#c98d10"],

  create(context) {
    const { squares, numbers } = context.setup;
    const isTurned = context.person === 1;
    /** @type {(column: number, row: number) => Point} */
    const centre = (column, row) => {
      const along = (/** @type {number} */ index) => RIM + ((isTurned ? 7 - index : index) + 0.5) * SQUARE;
      return [along(column), along(row)];
    };
    /** @param {number} square */
    const centreOf = (square) => centre(squares[square][1], squares[square][0]);
    /** @type {(scene: Scene, square: number) => string} */
    const pieceOn = ({ board }, square) => board[squares[square][0]][squares[square][1]];
    const all = Object.keys(squares).map(Number);
    const board = backdrop((pen) => paintBoard(pen, centre, numbers));
    const picker = new Picker(centreOf, context);

    return {
      size: [SIDE, SIDE],
      over: context.person === null ? undefined : picker.element,
      hint: "Click a ringed piece, then each square on which it is to land.",
      offer: (legal) => picker.offer(legal),
      place: (_, column, row) => centre(column, row),

      draw(pen, { scene, past: [before], phase }) {
        board(pen);
        const route = scene.last ? squaresOf(scene.last) : [];
        const travelled = before && before.last !== scene.last ? ease(phase / TRAVEL) : 1;
        const stops = route.map(centreOf);
        for (const [x, y] of stops) {
          slab(pen, [x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE], 0, { fill: "#ffe9a0", alpha: 0.3 });
        }
        line(pen, stops, { stroke: "#fff6dc", width: 5, alpha: 0.85, dash: [0.1, 11] });
        const legs = travelled * (route.length - 1);
        scene.captured.forEach((square, leg) => {
          const gone = clamp(2 * (legs - leg) - 1);
          const at = centreOf(square);
          if (before)
            paintPiece(pen, pieceOn(before, square), { at, alpha: 1 - 0.55 * gone, scale: 1 - 0.1 * gone });
          placed(pen, { at, alpha: gone }, () => {
            shape(pen, "M-13-13L13 13M13-13L-13 13", { stroke: "#fff6dc", width: 10 });
            shape(pen, "M-13-13L13 13M13-13L-13 13", { stroke: "#c0271d", width: 6 });
          });
        });
        for (const square of all) {
          const isTravelling = travelled < 1 && square === route.at(-1);
          if (pieceOn(scene, square) !== "." && !isTravelling)
            paintPiece(pen, pieceOn(scene, square), { at: centreOf(square) });
        }
        if (travelled < 1 && route.length > 0) {
          const leg = Math.floor(legs);
          const lift = (scene.captured.length > 0 ? 0.3 : 0.08) * Math.sin(Math.PI * (legs - leg));
          paintPiece(pen, pieceOn(before, route[0]), {
            at: between(stops[leg], stops[leg + 1], legs - leg),
            scale: 1 + lift,
          });
        }
        picker.draw(pen);
      },

      gauges(scene, seat) {
        const [pawns, kings] = [..."bBgG".slice(2 * seat, 2 * seat + 2)].map((piece) => tally(scene, piece));
        return [
          { label: "Pieces", value: pawns + kings, most: 12 },
          { label: "Kings", value: kings, most: 12 },
        ];
      },

      describe(scene) {
        const kinds = Object.entries({ b: "Blue pawns", B: "Blue kings", g: "Gold pawns", G: "Gold kings" });
        const lists = kinds
          .filter(([piece]) => tally(scene, piece) > 0)
          .map(
            ([piece, name]) =>
              `${name} on ${all.filter((square) => pieceOn(scene, square) === piece).join(", ")}.`,
          );
        return `${lists.join(" ")} It is ${scene.to_move}'s move.`;
      },
    };
  },
};
