// The shapes in which a game that is written in Python draws itself.

/** @import { Pen, Point } from "web/types" */
import { disc, label, line, shape, slab } from "web/paint.js";

/**
 * @typedef {string | number} Color A seat's number stands for its colour.
 * @typedef {{ size: Point, ground: Color, shapes: [string, Color, number[], string?][] }} Drawing
 */

/** Fits a drawing into the middle of a field. It is scaled here, as a canvas rounds the sizes of small fonts.
 * @type {(pen: Pen, field: Point, drawing: Drawing, colors: string[]) => void} */
export function paintShapes(pen, [width, height], { size, ground, shapes }, colors) {
  const scale = Math.min(width / size[0], height / size[1]);
  /** The canvas ignores a colour that it does not know.
   * @param {Color} color */
  const ink = (color) => {
    pen.fillStyle = "gray";
    pen.fillStyle = typeof color === "number" ? colors[color] : color;
    return pen.fillStyle;
  };
  slab(pen, [0, 0, width, height], 0, { fill: ink(ground) });
  pen.save();
  pen.translate((width - scale * size[0]) / 2, (height - scale * size[1]) / 2);
  for (const [kind, color, numbers, words] of shapes) {
    const [fill, scaled] = [ink(color), numbers.map((number) => number * scale)];
    const [x, y, a, b, c] = scaled;
    if (kind === "rect") slab(pen, [x, y, a, b], Math.max(0, c), { fill });
    else if (kind === "circle") disc(pen, [x, y], a, { fill });
    else if (kind === "line") line(pen, corners(scaled.slice(0, 4)), { stroke: fill, width: c });
    else if (kind === "polygon") shape(pen, `M${corners(scaled).join(" ")}z`, { fill });
    else label(pen, String(words), [x, y], { size: a, fill });
  }
  pen.restore();
}

/** @type {(numbers: number[]) => Point[]} */
const corners = (numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]);
