// For the lecture hall: the top places counted down one by one, or a bracket round by round, then the closest games.

/** @import { Visit } from "web/main.js" */
/** @import { Overview, Row } from "web/types" */
import { load } from "web/data.js";
import { fill, h } from "web/dom.js";
import { shield } from "web/shield.js";
import { bracketSlides } from "web/site/bracket.js";
import { divisions, record } from "web/site/parts.js";
import { Viewer } from "web/viewer/viewer.js";
import { count, halves, number, signed } from "web/words.js";

const MOST_PLACES = 10;
/** A game on the projector is sped up until it takes no longer than this. */
const GAME_SECONDS = 60;

/** The rows that are shown: never any from the lower half, nor one that is level with it.
 * @param {Row[]} rows */
function honours(rows) {
  const firstSpared = rows[Math.min(MOST_PLACES, Math.ceil(rows.length / 2))];
  const above = rows.filter((row) => Number(row.rank) < (firstSpared?.rank ?? Infinity));
  return above.length > 0 ? above : rows.filter((row) => row.rank === 1).slice(0, MOST_PLACES);
}

/** @type {(overview: Overview, row: Row) => string} */
function figure({ ranked_by }, row) {
  if (ranked_by === "points") return `${halves(row.points)} ${row.points === 1 ? "point" : "points"}`;
  if (ranked_by === "score") return `score ${number(row.score)}`;
  return (ranked_by === "round" && row.reached) || `rating ${signed(row.rating)}`;
}

/** The board with the last `revealed` of these rows turned over.
 * @type {(overview: Overview, rows: Row[], revealed: number) => HTMLElement} */
function countdown(overview, rows, revealed) {
  const latest = rows.at(-revealed) ?? rows[0];
  const lines = rows.map((row, index) => {
    const isShown = index >= rows.length - revealed;
    const rank = h("span", { class: `rank rank-${isShown && row.rank}` }, isShown ? row.rank : "?");
    const line = isShown ? [shield(row.name), h("bdi", {}, row.name), h("b", {}, figure(overview, row))] : [];
    return h("li", { class: !isShown ? "veiled" : row === latest && "latest" }, rank, ...line);
  });
  const role = latest.role ? ` as ${latest.role}` : "";
  const isShared = rows.filter((row) => row.rank === latest.rank).length > 1;
  const place =
    latest.rank === 1
      ? `${isShared ? "Joint champion" : "Champion"}${role}`
      : `${isShared ? "Joint place" : "Place"} ${latest.rank}${role}`;
  const { matches, scheduled } = overview;
  const opening = [
    h(
      "p",
      { class: "place" },
      `${count(overview.rows.length, "bot")}, ${count(matches, "match", "matches")}${matches < scheduled ? " so far" : ""}`,
    ),
    h("h1", { "--letters": 10 }, rows.length > 1 ? `The top ${rows.length}${role}` : `The winner${role}`),
  ];
  const spotlight = [
    h("p", { class: "place" }, place),
    h("div", { class: "arms" }, shield(latest.name)),
    h("h1", { "--letters": latest.name.length }, h("bdi", {}, latest.name)),
    h("p", {}, record(latest)),
  ];
  return h(
    "div",
    { class: "countdown" },
    h(
      "div",
      { class: `spotlight${revealed > 0 && latest.rank === 1 ? " champion" : ""}` },
      ...(revealed > 0 ? spotlight : opening),
    ),
    h(
      "ol",
      {
        "--places": Math.max(6, rows.length),
        "--letters": Math.min(30, Math.max(...rows.map((row) => row.name.length))),
      },
      ...lines,
    ),
  );
}

/** The slides that tell the result.
 * @param {Overview} overview */
async function results(overview) {
  const tables = divisions(overview.rows.filter((row) => row.rank)).map(honours);
  if (overview.format === "knockout") {
    const champions = tables.filter(([best]) => best.reached && overview.matches === overview.scheduled);
    return [
      ...(await bracketSlides()),
      ...champions.map((rows) => () => countdown(overview, rows, rows.length)),
    ];
  }
  // The main table comes last, as the climax.
  return tables
    .reverse()
    .flatMap((rows) =>
      Array.from({ length: rows.length + 1 }, (_, revealed) => () => countdown(overview, rows, revealed)),
    );
}

/** @type {(visit: Visit, id: string) => Promise<HTMLElement>} */
async function game(visit, id) {
  const page = new Viewer(visit, `match/${id}`, await load(`match/${id}`));
  const { playhead } = page;
  while (playhead.reel.last / (playhead.pace * playhead.speed) > GAME_SECONDS && playhead.speed < 8)
    playhead.shiftSpeed(1);
  page.begin();
  return page.element;
}

/** @type {(visit: Visit, overview: Overview) => Promise<HTMLElement>} */
export async function projector(visit, overview) {
  /** @type {string[]} */
  const closest = await load("closest");
  /** @type {((visit: Visit) => HTMLElement | Promise<HTMLElement>)[]} */
  const slides = [
    ...(await results(overview)),
    ...closest.map((id) => (/** @type {Visit} */ inner) => game(inner, id)),
  ];
  const firstGame = slides.length - closest.length;
  const screen = h("div", { class: "screen", "aria-live": "polite" });
  const caption = h("span");
  const back = h("button", { onclick: () => show(current - 1) }, "Back");
  const next = h("button", { class: "primary", onclick: () => show(current + 1) }, "Next");
  let [current, leave] = [0, new AbortController()];

  /** @param {number} index */
  async function show(index) {
    if (!slides[index]) return;
    leave.abort();
    [current, leave] = [index, new AbortController()];
    const signal = AbortSignal.any([visit.signal, leave.signal]);
    const slide = await Promise.resolve(slides[index]({ ...visit, signal })).catch(visit.fail);
    if (signal.aborted) return;
    screen.setAttribute("aria-live", index < firstGame ? "polite" : "off");
    fill(screen, slide ?? null);
    back.setAttribute("aria-disabled", String(index === 0));
    next.setAttribute("aria-disabled", String(index === slides.length - 1));
    const coming =
      index === firstGame - 1 && closest.length > 0
        ? "Next: the closest games"
        : "Space, → or Page Down goes on";
    fill(
      caption,
      index < firstGame
        ? coming
        : `Closest games: ${index - firstGame + 1} of ${closest.length}. Page Down goes on`,
    );
  }

  /** Over a game, Space and the arrows are the viewer's.
   * @param {KeyboardEvent} event */
  function onKey(event) {
    const isFree = current < firstGame && !(event.key === " " && event.target instanceof HTMLButtonElement);
    const forward = event.key === "PageDown" || (isFree && [" ", "ArrowRight"].includes(event.key));
    if (!forward && event.key !== "PageUp" && !(isFree && event.key === "ArrowLeft")) return;
    event.preventDefault();
    show(current + (forward ? 1 : -1));
  }
  addEventListener("keydown", onKey, { signal: visit.signal });
  await show(0);
  return h("div", { class: "projector" }, screen, h("div", { class: "remote" }, caption, back, next));
}
