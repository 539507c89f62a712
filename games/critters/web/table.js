// The live table of kills, alive and total.

/** @import { Context } from "web/types" */
/** @import { Scene } from "games/critters/web/main.js" */
import { h, spoken, write } from "web/dom.js";

export class Table {
  /** The species that is picked out on the field, if any.
   * @type {number | null} */
  chosen = null;

  /** @param {Context} context */
  constructor({ seats, colors, focus, redraw }) {
    this.lines = seats.map(({ name, bystander }, seat) => {
      const onclick = () => {
        this.chosen = this.chosen === seat ? null : seat;
        this.lines.forEach((line, other) =>
          line.button.setAttribute("aria-pressed", String(other === this.chosen)),
        );
        focus(seat);
        redraw();
      };
      const look = h("span", { class: "look", "aria-hidden": "true" });
      const button = h(
        "button",
        { "aria-pressed": "false", onclick },
        look,
        h("bdi", { class: bystander && "bystander" }, name, bystander && spoken(", bystander")),
      );
      const figures = [0, 1, 2].map(() => h("td", { class: "figure" }));
      const row = h("tr", { "--seat": colors[seat] }, h("th", { scope: "row" }, button), ...figures);
      return { row, look, button, figures };
    });
    const headings = ["Species", "Kills", "Alive", "Total"].map((name, index) =>
      h("th", { scope: "col", class: index > 0 && "figure" }, name),
    );
    this.body = h("tbody", {}, ...this.lines.map(({ row }) => row));
    this.element = h(
      "section",
      { class: "card species" },
      h("table", {}, h("thead", {}, h("tr", {}, ...headings)), this.body),
    );
  }

  /** @param {Scene} scene @param {(look: Scene["looks"][0]) => { fill: string, ink: string }} dress */
  update(scene, dress) {
    const { kills, alive } = scene;
    this.lines.forEach(({ look, figures }, seat) => {
      [kills[seat], alive[seat], kills[seat] + alive[seat]].forEach((figure, index) =>
        write(figures[index], String(figure)),
      );
      const worn = scene.looks.find(([species]) => species === seat);
      write(look, worn?.[1] ?? "");
      Object.assign(
        look.style,
        worn ? { background: dress(worn).fill, color: dress(worn).ink } : { background: "none" },
      );
    });
    const order = [...kills.keys()].sort(
      (a, b) => kills[b] + alive[b] - kills[a] - alive[a] || alive[b] - alive[a],
    );
    const focused = this.lines.find(({ button }) => button === document.activeElement);
    order.forEach((seat, place) => {
      if (this.body.children[place] !== this.lines[seat].row)
        this.body.children[place].before(this.lines[seat].row);
    });
    // Moving a row takes the keyboard's focus from it.
    focused?.button.focus({ preventScroll: true });
  }
}
