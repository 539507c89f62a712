// One bot's page: its results, its forfeits, its time and its worst losses.

/** @import { Dossier, Duel, Overview } from "web/types" */
import { load } from "web/data.js";
import { h, scroller } from "web/dom.js";
import { shield } from "web/shield.js";
import { history } from "web/site/history.js";
import { botLink, head, medal, omissions, pages, record, watch } from "web/site/parts.js";
import { count, halves, milliseconds, number, signed } from "web/words.js";

const PAGE = 100;
const RESULTS = ["Lost", "Drew", "Won"];

/** @param {Duel} duel */
function result({ score, legs }) {
  const links = legs.map(({ replay, place, scores, forfeit }) => {
    // Where a match is only won or lost, its score adds nothing.
    const isPlain = legs.length === 1 && scores[0] === score;
    const words = [
      !isPlain && scores.map(number).join("–"),
      place && `as ${place}`,
      forfeit && `(${forfeit})`,
    ];
    return watch(replay, words.filter(Boolean).join(" ") || "replay");
  });
  return h("span", { class: `result shade-${4 * score}` }, h("b", {}, RESULTS[2 * score]), ...links);
}

/** A line for each rival.
 * @type {(label: string, duels: Duel[]) => HTMLElement} */
function results(label, duels) {
  const lines = [...Map.groupBy(duels, ({ rival }) => rival.id).values()].map((against) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, botLink(against[0].rival)),
      h("td", {}, h("div", { class: "duels" }, ...against.map(result))),
    ),
  );
  return scroller(label, h("table", {}, head("Against", "Results"), h("tbody", {}, ...lines)));
}

/** @param {Dossier["worlds"]} worlds */
function places(worlds) {
  const lines = worlds.map(({ world, place, of, score, forfeit, replay }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, watch(replay, `World ${world}`)),
      h("td", { class: "figure" }, medal(place), ` of ${of}`),
      h("td", { class: "figure points" }, number(score)),
      h("td", { class: "figure bad" }, forfeit),
    ),
  );
  const table = h("table", {}, head("World", "#Place", "#Score", "#Forfeit"), h("tbody", {}, ...lines));
  return scroller("All results", table);
}

/** @type {(label: string, figure: string, detail: string) => HTMLElement} */
const fact = (label, figure, detail) =>
  h("div", { class: "card" }, h("dt", {}, label), h("dd", {}, h("b", {}, figure), detail));

/** @type {(time: NonNullable<Dossier["time"]>, played: number) => HTMLElement} */
function timeUsed({ matches, mean_us, most_us, turn_ms }, played) {
  const clock =
    most_us === null
      ? "built in, so it has no clock"
      : `${number(turn_ms)} ms allowed; slowest ${milliseconds(most_us)}`;
  const sample = matches < played ? `; from ${count(matches, "match", "matches")}` : "";
  return fact("Time a turn", mean_us < 10 ? "under 0.01 ms" : milliseconds(mean_us), clock + sample);
}

/** @type {(overview: Overview, id: string, page: number) => Promise<HTMLElement>} */
export async function bot(overview, id, page) {
  const row = overview.rows.find((other) => other.id === id);
  if (!row) throw new Error("There is no such bot in this tournament.");
  /** @type {Dossier} */
  const { duels, worlds, worst, forfeits, time, history: rungs } = await load(`bot/${id}`);
  const peers = overview.rows.filter((other) => other.role === row.role && other.rank).length;
  const played = duels.flatMap((duel) => duel.legs).length + worlds.length;
  const [first, last] = [page * PAGE, (page + 1) * PAGE];
  const forfeited = Object.values(row.forfeits).reduce((sum, times) => sum + times, 0);
  const reasons = [...Map.groupBy(forfeits, ({ message }) => message)].map(([message, alike]) => {
    const links = alike.map(({ company, replay, kind }) => watch(replay, `${kind} ${company}`));
    return h("div", { class: "remark forfeit" }, h("pre", {}, message), ...links);
  });
  return h(
    "div",
    { class: "sheet" },
    h("div", { class: "heading crest" }, shield(row.name), h("h1", {}, h("bdi", {}, row.name))),
    h(
      "dl",
      { class: "facts" },
      row.rank && fact("Rank", String(row.rank), `of ${peers}${row.role ? ` as ${row.role}` : ""}`),
      row.reached && fact("Reached", row.reached, ""),
      fact("Points", halves(row.points), record(row)),
      fact("Rating", signed(row.rating), `probably ${signed(row.low)} to ${signed(row.high)}`),
      time && timeUsed(time, played),
    ),
    rungs.length > 0 && history(rungs),
    forfeited > 0 &&
      h(
        "section",
        { class: "card" },
        h(
          "h2",
          {},
          count(forfeited, "forfeit"),
          forfeited > forfeits.length && `: the first ${forfeits.length}`,
        ),
        ...reasons,
      ),
    worst.length > 0 &&
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Worst losses"),
        h(
          "p",
          { class: "footnote" },
          "Played to the end, against the weakest rivals: most can be learnt from these.",
        ),
        results(
          "Worst losses",
          worst.map((index) => duels[index]),
        ),
      ),
    h(
      "section",
      { class: "card" },
      h("h2", {}, "All results"),
      pages("Results", duels.length + worlds.length, PAGE, page, (other) => `#/bot/${id}/${other}`),
      worlds.length > 0
        ? places(worlds.slice(first, last))
        : results("All results", duels.slice(first, last)),
    ),
    omissions(overview),
  );
}
