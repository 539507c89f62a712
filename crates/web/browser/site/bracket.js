// A knock-out's bracket: whole on its page, and round by round for the projector.

/** @import { Bracket, Overview, Tie, TieGroup } from "web/types" */
import { load } from "web/data.js";
import { h, scroller } from "web/dom.js";
import { heading, omissions } from "web/site/parts.js";
import { tieList } from "web/site/tie.js";

/** A projector has room for a tree of this many rounds, and for a list of this many ties. */
const TREE_ROUNDS = 4;
const LIST_TIES = 24;

/** A phone leaves out the rounds before `current`.
 * @param {TieGroup[]} rounds */
function tree(rounds, current = 0) {
  const columns = rounds.map(({ title, ties }, round) =>
    h("div", { class: round < current && "passed" }, h("h2", {}, title), tieList(ties)),
  );
  const size = { "--rounds": rounds.length, "--ties": rounds[0].ties.length };
  return scroller("Bracket", h("div", { class: "tree", ...size }, ...columns));
}

/** @param {Overview} overview */
export async function bracket(overview) {
  /** @type {Bracket} */
  const { rounds, play_ins } = await load("bracket");
  return h(
    "div",
    { class: "sheet broad" },
    heading("Bracket", overview),
    tree(rounds),
    ...play_ins.map(({ title, ties }) => h("section", {}, h("h2", {}, h("bdi", {}, title)), tieList(ties))),
    play_ins.length > 0 &&
      h(
        "p",
        { class: "footnote" },
        "A late entrant plays in: in each round against a bot that went out there, and in the last for the title.",
      ),
    omissions(overview),
  );
}

/** @type {(tie: Tie) => Tie} */
const unplayed = ({ sides, bye }) => ({ sides, bye });

/** @type {(title: string, content: HTMLElement) => HTMLElement} */
const slide = (title, content) => h("div", { class: "ceremony" }, h("h1", {}, h("bdi", {}, title)), content);

/** Each screenful of ties, without its results and then with them.
 * @param {TieGroup} group */
function listSlides({ title, ties }) {
  const played = ties.filter((tie) => !tie.bye);
  const screens = [...Map.groupBy(played, (_, index) => Math.floor(index / LIST_TIES)).values()];
  return screens.flatMap((some, index) => {
    const part = screens.length > 1 ? `, ${index + 1} of ${screens.length}` : "";
    return [some.map(unplayed), some].map((shown) => () => slide(title + part, tieList(shown)));
  });
}

/** The tree with the results of its first rounds, and who meets in the one after.
 * @type {(rounds: TieGroup[], revealed: number, opening: string) => HTMLElement} */
function treeSlide(rounds, revealed, opening) {
  const veiled = rounds.map(({ title, ties }, round) => ({
    title,
    ties: round < revealed ? ties : ties.map((tie) => (round > revealed ? { sides: [] } : unplayed(tie))),
  }));
  return slide(revealed === 0 ? opening : rounds[revealed - 1].title, tree(veiled, revealed - 1));
}

/** The rounds that have begun, one at a time. Those too large for the tree come before it, as lists. */
export async function bracketSlides() {
  /** @type {Bracket} */
  const { rounds, play_ins } = await load("bracket");
  const [early, last] = [rounds.slice(0, -TREE_ROUNDS), rounds.slice(-TREE_ROUNDS)];
  /** @param {TieGroup} group */
  const hasBegun = ({ ties }) => ties.some((tie) => tie.points || tie.remark);
  const opening = early.length > 0 ? `The last ${2 ** TREE_ROUNDS}` : "The draw";
  const begun = last.findLastIndex(hasBegun) + 1;
  return [
    ...early.filter(hasBegun).flatMap(listSlides),
    ...Array.from({ length: begun + 1 }, (_, revealed) => () => treeSlide(last, revealed, opening)),
    // Which ties a late entrant has would give away how the earlier ones went, so they come whole.
    ...play_ins.map(
      ({ title, ties }) =>
        () =>
          slide(title, tieList(ties)),
    ),
  ];
}
