/** @import { Game } from "web/types" */
import { fill, h } from "web/dom.js";
import { backdrop } from "web/paint.js";
import { paintBattle } from "games/pokemon/web/battle.js";
import { HEIGHT, TYPE_COLORS, WIDTH, paintArena } from "games/pokemon/web/creatures.js";

/**
 * @typedef {{ name: string, type: string }} Move
 * @typedef {{ name: string, type: string, hp: number, moves: Move[], struggle: Move }} Species
 * @typedef {{ pokemon: Species[], limits: { changes: number }, damage: Record<string, number>[][] }} Setup
 * @typedef {{ active: number | null, changes_left: number, pokemon: { hp: number, uses: number[] }[] }} Team
 * @typedef {{ seat: number, pokemon: number, event: string, move?: string, target?: number, damage?: number, weak?: boolean }} Event
 * @typedef {{ round: number, teams: Team[], events: Event[] }} Scene
 */

/** What the button for an action says.
 * @type {(action: string, setup: Setup, own: Team, rival: Team) => Move & { detail: string }} */
function choice(action, { pokemon, damage }, own, rival) {
  const [verb, digit] = action.split("-");
  const index = Number(digit);
  if (verb === "pick") return { ...pokemon[index], detail: `${pokemon[index].type} type` };
  if (verb === "change") return { ...pokemon[index], detail: `swap in · ${own.pokemon[index].hp} HP` };
  const active = own.active ?? 0;
  const hurts = damage[active][rival.active ?? 0][action];
  if (verb === "struggle") return { ...pokemon[active].struggle, detail: `${hurts} damage` };
  const left = `${own.pokemon[active].uses[index - 1]} left`;
  return { ...pokemon[active].moves[index - 1], detail: hurts ? `−${hurts} HP · ${left}` : left };
}

/** @type {Game<Setup, Scene>} */
export default {
  title: "Pokémon Arena",
  unit: "Turn",
  pace: 0.45,
  mostPictures: 5,
  measure: "hit points",
  colors: ["#dd4a3c", "#3b78dd"],

  create({ setup, colors, person, choose }) {
    const arena = backdrop((pen) => paintArena(pen, colors));
    const choices = h("div", { class: "choices", role: "group", "aria-label": "Your choice", tabindex: -1 });
    /** @type {Team[]} */
    let teams = [];
    /** @param {string} action */
    function button(action) {
      const { name, type, detail } = choice(action, setup, teams[person ?? 0], teams[1 - (person ?? 0)]);
      const onclick = () => {
        // The buttons are about to go, and the keyboard's place should not go with them.
        choices.focus({ preventScroll: true });
        fill(choices);
        choose(action);
      };
      return h(
        "button",
        { "--type": type === "none" ? "var(--edge)" : TYPE_COLORS[type], onclick },
        name,
        h("small", {}, detail),
      );
    }

    return {
      size: [WIDTH, HEIGHT],
      under: person === null ? undefined : choices,
      hint: `You are on the ${person === 0 ? "left" : "right"}. Both sides choose at once.`,
      update: (scene) => void (teams = scene.teams),
      offer: (legal) => fill(choices, ...legal.map(button)),

      draw(pen, moment) {
        arena(pen);
        paintBattle(pen, setup, moment);
      },

      gauges: ({ teams }, seat) => [
        ...setup.pokemon.map(({ name, hp }, index) => ({
          label: name,
          value: teams[seat].pokemon[index].hp,
          most: hp,
        })),
        { label: "Changes left", value: teams[seat].changes_left, most: setup.limits.changes || 1 },
      ],

      describe: ({ teams }) =>
        teams
          .map(({ active, pokemon }, seat) => {
            const side = seat === 0 ? "Red" : "Blue";
            if (active === null) return `${side} has no Pokémon out.`;
            const { name, moves } = setup.pokemon[active];
            const uses = moves.map((move, index) => `${move.name} ${pokemon[active].uses[index]}`).join(", ");
            return `${side} has ${name} out, with ${pokemon[active].hp} hit points. Uses left: ${uses}.`;
          })
          .join(" "),
    };
  },
};
