// The table of ranks, with each rating's interval drawn.

/** @import { Overview, Row } from "web/types" */
import { fill, h, scroller, spoken } from "web/dom.js";
import { botLink, divisions, head, heading, medal, omissions, pages } from "web/site/parts.js";
import { count, halves, number, signed } from "web/words.js";

const PAGE = 50;

/** @type {(row: Row, scale: (rating: number) => number) => HTMLElement} */
const interval = ({ low, rating, high }, scale) =>
  h(
    "span",
    {
      class: "interval",
      title: `${signed(low)} to ${signed(high)}`,
      "--low": scale(low),
      "--at": scale(rating),
      "--high": scale(high),
      "--zero": scale(0),
    },
    spoken(`${signed(rating)}, from ${signed(low)} to ${signed(high)}`),
  );

/** The heading and the content of the one figure that even a phone shows.
 * @type {(rows: Row[], ranked_by: string, format: Overview["format"]) => [string, (row: Row) => string | null]} */
function mainFigure(rows, ranked_by, format) {
  if (ranked_by === "round" && rows[0].reached) return ["#Reached", (row) => row.reached];
  if (ranked_by === "score") return ["#Score", (row) => number(row.score)];
  if (ranked_by === "rating" && format === "melee") return ["#Score", (row) => row.score.toFixed(1)];
  // On a ladder, bots have played different numbers of matches.
  if (format === "ladder") return ["#Matches", (row) => number(row.wins + row.draws + row.losses)];
  return ["#Points", (row) => halves(row.points)];
}

/** @type {(rows: Row[], overview: Overview) => HTMLElement} */
function table(rows, { rows: all, ranked_by, format }) {
  const [least, most] = [
    Math.min(0, ...all.map((row) => row.low)),
    Math.max(1, ...all.map((row) => row.high)),
  ];
  /** @param {number} rating */
  const scale = (rating) => (rating - least) / (most - least);
  const [figureHeading, figure] = mainFigure(rows, ranked_by, format);
  // On a phone, the name of a round leaves no room for a bar.
  const isCramped = ranked_by === "round";
  const lines = rows.map((row) => {
    const forfeits = Object.entries(row.forfeits).map(([kind, times]) => `${times} ${kind}`);
    return h(
      "tr",
      {},
      h("td", { class: "figure" }, row.rank && medal(row.rank)),
      h(
        "th",
        { scope: "row" },
        botLink(row),
        row.baseline && row.rank && h("small", { class: "tag wide-only" }, "baseline"),
      ),
      h("td", { class: "figure points" }, figure(row)),
      ...[row.wins, row.draws, row.losses].map((times) =>
        h("td", { class: "figure wide-only" }, number(times)),
      ),
      h("td", { class: "figure wide-only" }, signed(row.rating)),
      h("td", { class: `drawn${isCramped ? " wide-only" : ""}` }, interval(row, scale)),
      h(
        "td",
        { class: "wide-only" },
        row.clear_of_next === null ? "" : row.clear_of_next ? "clear" : "close",
      ),
      h("td", { class: "wide-only bad" }, forfeits.join(", ")),
    );
  });
  const headings = ["#Rank", "Bot", figureHeading, "#~Won", "#~Drawn", "#~Lost", "#~Rating"];
  const { rank, role } = rows[0];
  const title = rank ? role && `As ${role} only` : `Baselines${role ? `, as ${role} only` : ""}`;
  return h(
    "section",
    { class: "card" },
    title && h("h2", {}, title),
    scroller(
      title ?? "Standings",
      h(
        "table",
        { class: "standings" },
        head(...headings, `${isCramped ? "~" : ""}95% interval`, "~Lead", "~Forfeits"),
        h("tbody", {}, ...lines),
      ),
    ),
  );
}

/** @param {Overview} overview */
const absentees = ({ absent }) =>
  absent.length > 0 &&
  h(
    "details",
    { class: "card" },
    h("summary", {}, `${count(absent.length, "entry is", "entries are")} left out`),
    ...absent.map(({ name, reason }) =>
      h("div", { class: "remark" }, h("bdi", {}, name), h("pre", {}, reason)),
    ),
  );

/** What was last searched for, which outlasts a new edition of the page. */
let sought = "";

/** @type {(overview: Overview, page: number) => HTMLElement} */
export function standings(overview, page) {
  const tables = h("div", { class: "stack" });
  const search = h("input", {
    type: "search",
    placeholder: "Find a bot",
    "aria-label": "Find a bot",
    value: sought,
  });
  function show() {
    sought = search.value;
    const found = overview.rows.filter((row) => row.name.toLowerCase().includes(sought.trim().toLowerCase()));
    const rows = sought ? found.slice(0, PAGE) : found.slice(page * PAGE, (page + 1) * PAGE);
    fill(
      tables,
      ...divisions(rows).map((division) => table(division, overview)),
      rows.length === 0 && h("p", {}, sought ? "No bot here has that name." : "There is no bot here yet."),
    );
  }
  search.addEventListener("input", show);
  show();
  const isLong = overview.rows.length > PAGE / 4;
  return h(
    "div",
    { class: "sheet" },
    heading("Standings", overview),
    isLong &&
      h(
        "div",
        { class: "tools" },
        search,
        pages("Places", overview.rows.length, PAGE, page, (other) => `#/standings/${other}`),
      ),
    tables,
    h(
      "p",
      { class: "footnote" },
      `Ranked by ${overview.ranked_by === "round" ? "the round reached" : overview.ranked_by}. A rating is in Elo above the field's mean, and its bar shows where the true strength probably lies. `,
      overview.ranked_by !== "round" && "A lead is “close” where the games cannot tell a bot from the next. ",
      overview.format === "melee" &&
        "In each world a bot wins, draws or loses against every other, by score.",
    ),
    omissions(overview),
    absentees(overview),
  );
}
