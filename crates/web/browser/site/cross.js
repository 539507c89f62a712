// Everyone against everyone, a tile at a time.

/** @import { Named, Overview, Tile } from "web/types" */
import { load } from "web/data.js";
import { h, scroller, spoken } from "web/dom.js";
import { botLink, heading, omissions, pages } from "web/site/parts.js";
import { halves } from "web/words.js";

const SHADES = ["Lost all", "Lost most", "Level", "Won most", "Won all"];

/** @param {number} share */
const shade = (share) => `shade-${share === 0 ? 0 : share === 1 ? 4 : 2 + Math.sign(share - 0.5)}`;

/** @type {(cell: Tile["cells"][0][0], bot: Named, rival: Named) => HTMLElement} */
function square(cell, bot, rival) {
  if (!cell) return h("td", { class: bot.id === rival.id && "self" });
  const { score, games, replay } = cell;
  const title = `${halves(score)} of ${games} for ${bot.name} against ${rival.name}`;
  const content = replay
    ? h("a", { href: `#/match/${replay}`, "aria-label": title }, halves(score))
    : halves(score);
  return h("td", { class: shade(score / games), title }, content);
}

/** @type {(overview: Overview, down: number, across: number) => Promise<HTMLElement>} */
export async function cross(overview, down, across) {
  /** @type {Tile} */
  const { rows, columns, cells } = await load(`cross/${down}-${across}`);
  const size = overview.tile;
  // A gauntlet's columns are its few baselines, which have room for their names.
  const numbers = columns.map(({ name }, index) =>
    overview.format === "gauntlet"
      ? h("th", { scope: "col", class: "named" }, h("bdi", {}, name))
      : h("th", { scope: "col", title: name }, across * size + index + 1, spoken(` ${name}`)),
  );
  const lines = rows.map((bot, row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span", { class: "number" }, down * size + row + 1), botLink(bot)),
      ...cells[row].map((cell, column) => square(cell, bot, columns[column])),
    ),
  );
  const table = h(
    "table",
    { class: "cross" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Bot"), ...numbers)),
    h("tbody", {}, ...lines),
  );
  return h(
    "div",
    { class: "sheet broad" },
    heading("Cross table", overview),
    pages("Rows", overview.rows.length, size, down, (page) => `#/cross/${page}-${across}`),
    pages("Columns", overview.columns, size, across, (page) => `#/cross/${down}-${page}`),
    h("section", { class: "card" }, scroller("Cross table", table)),
    h("p", { class: "key" }, ...SHADES.map((name, index) => h("span", { class: `shade-${index}` }, name))),
    h(
      "p",
      { class: "footnote" },
      "A square holds the row's score against the column, a draw counting half. ",
      overview.format === "melee"
        ? "Each world gives a point to the one that scores more."
        : "An underlined score opens their matches.",
    ),
    omissions(overview),
  );
}
