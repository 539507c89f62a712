// Pieces that several of a tournament's pages show.

/** @import { Named, Overview, Row } from "web/types" */
import { h, icon } from "web/dom.js";
import { shield } from "web/shield.js";
import { count, number } from "web/words.js";

/** @param {Named} bot */
export const botLink = ({ id, name }) =>
  h("a", { class: "bot", href: `#/bot/${id}` }, shield(name), h("bdi", {}, name));

/** A link to a replay, if the site has it.
 * @type {(replay: string | null, text: string) => HTMLElement} */
export const watch = (replay, text) =>
  replay
    ? h("a", { class: "watch", href: `#/match/${replay}` }, icon("play"), text)
    : h("span", { class: "watch" }, text);

/** @param {number} place */
export const medal = (place) => h("span", { class: `rank rank-${place}` }, place);

/** @param {Row} row */
export const record = ({ wins, draws, losses }) =>
  `${number(wins)} won, ${number(draws)} drawn, ${number(losses)} lost`;

/** A table's head. A heading that begins with # is over numbers, and one with ~ only on a wide screen.
 * @param {string[]} headings */
export function head(...headings) {
  const cells = headings.map((heading) => {
    const kinds = [heading.includes("#") ? "figure" : "", heading.includes("~") ? "wide-only" : ""];
    return h("th", { scope: "col", class: kinds.join(" ") }, heading.replace(/[#~]/g, ""));
  });
  return h("thead", {}, h("tr", {}, ...cells));
}

/** @type {(title: string, overview: Overview) => HTMLElement} */
export function heading(title, { format, games, matches, scheduled, rows }) {
  const kind = {
    "round-robin": "",
    knockout: `Knock-out, best of ${number(games)}: `,
    swiss: "Swiss: ",
    gauntlet: "Gauntlet: ",
    melee: `Melee of ${count(games, "world")}: `,
    adaptive: "Adaptive: ",
    ladder: "Ladder: ",
  }[format];
  const isDone = matches === scheduled;
  const played = isDone
    ? count(matches, "match", "matches")
    : `${number(matches)} of ${format === "knockout" ? "about " : ""}${number(scheduled)} matches so far`;
  return h(
    "div",
    { class: "heading" },
    h("h1", {}, title),
    h("p", {}, `${kind}${count(rows.length, "bot")}, ${played}`),
    !isDone && h("progress", { max: scheduled, value: matches, "aria-label": "Matches played" }),
  );
}

/** Links to the stretches of a long list, if there are several.
 * @type {(label: string, total: number, size: number, current: number, address: (page: number) => string) => HTMLElement | null} */
export function pages(label, total, size, current, address) {
  const links = Array.from({ length: Math.ceil(total / size) }, (_, page) =>
    h(
      "a",
      { href: address(page), "aria-current": page === current && "page" },
      `${page * size + 1}–${Math.min(total, (page + 1) * size)}`,
    ),
  );
  return total > size ? h("nav", { class: "pills", "aria-label": label }, h("b", {}, label), ...links) : null;
}

/** The rows of each table: bots that play only one role are ranked apart, and those without a rank not at all.
 * @param {Row[]} rows */
export const divisions = (rows) => [...Map.groupBy(rows, (row) => `${row.role} ${!row.rank}`).values()];

/** What a reader should know of a site that holds less than the tournament does.
 * @param {Overview} overview */
export function omissions({ aliases, replays, matches }) {
  const notes = [
    aliases && "Students' bots go by made-up names.",
    replays !== null &&
      `This tournament is large, so the site has only each bot's most telling replays: ${number(replays)} of ${number(matches)}.`,
  ];
  return notes.some(Boolean) && h("p", { class: "footnote" }, notes.filter(Boolean).join(" "));
}
