// A bot's rating over time, on a ladder.

/** @import { Rung } from "web/types" */
import { h, svg } from "web/dom.js";
import { signed } from "web/words.js";

const [WIDTH, HEIGHT, MARGIN] = [720, 220, 26];
const LEFT = 52;
/** Labels of versions that are nearer than this would overlap. */
const LABEL_WIDTH = 30;

/** @param {number} at */
const moment = (at) => new Date(1000 * at).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

/** @param {Rung[]} rungs */
export function history(rungs) {
  const [first, last] = [rungs[0], rungs[rungs.length - 1]];
  const ratings = rungs.map(({ elo }) => elo[1]);
  // A new version's first interval is vast, and would flatten the line.
  const [least, most] = [Math.min(0, ...ratings) - 60, Math.max(0, ...ratings) + 60];
  /** @param {number} at */
  const x = (at) =>
    LEFT + (WIDTH - LEFT - MARGIN) * (last.at > first.at ? (at - first.at) / (last.at - first.at) : 1);
  /** @param {number} elo */
  const y = (elo) => MARGIN + (HEIGHT - 2 * MARGIN) * Math.min(1, Math.max(0, (most - elo) / (most - least)));
  /** @param {number} which */
  const line = (which) => rungs.map(({ at, elo }) => `${x(at)},${y(elo[which])}`);
  const step = 50 * Math.ceil((most - least) / 250);
  const levels = Array.from({ length: 6 }, (_, index) => step * (Math.ceil(least / step) + index));
  const grid = levels
    .filter((elo) => elo <= most)
    .flatMap((elo) => [
      svg("line", { class: "level", x1: LEFT, x2: WIDTH - MARGIN, y1: y(elo), y2: y(elo) }),
      svg("text", { x: LEFT - 8, y: y(elo) + 4, "text-anchor": "end" }, signed(elo)),
    ]);
  let labelled = Infinity;
  const versions = rungs
    .filter((rung, index) => rung.version !== rungs[index - 1]?.version)
    .reverse()
    .flatMap(({ at, version }) => {
      const mark = svg("line", { class: "version", x1: x(at), x2: x(at), y1: MARGIN, y2: HEIGHT - MARGIN });
      if (labelled - x(at) < LABEL_WIDTH) return [mark];
      labelled = x(at);
      return [mark, svg("text", { x: x(at), y: MARGIN - 8, "text-anchor": "middle" }, `v${version}`)];
    });
  const label = `From ${signed(first.elo[1])} on ${moment(first.at)} to ${signed(last.elo[1])} on ${moment(last.at)}`;
  return h(
    "section",
    { class: "card" },
    h("h2", {}, "Rating over time"),
    svg(
      "svg",
      { class: "history", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      ...grid,
      svg("polygon", { points: [...line(0), ...line(2).reverse()].join(" ") }),
      ...versions,
      svg("polyline", { points: line(1).join(" ") }),
      svg("circle", { cx: x(last.at), cy: y(last.elo[1]), r: 4 }),
      last.at > first.at && svg("text", { x: LEFT, y: HEIGHT - 6 }, moment(first.at)),
      svg("text", { x: WIDTH - MARGIN, y: HEIGHT - 6, "text-anchor": "end" }, moment(last.at)),
    ),
    h("p", { class: "footnote" }, "The band is the 95% interval. Each new version is rated afresh."),
  );
}
