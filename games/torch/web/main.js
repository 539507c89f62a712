/** @import { Game, Point } from "web/types" */
import { backdrop, between, clamp } from "web/paint.js";
import {
  HEIGHT,
  WIDTH,
  paintBlast,
  paintBomb,
  paintDestination,
  paintFlag,
  paintGround,
  paintSprite,
} from "games/torch/web/art.js";
import { Commander } from "games/torch/web/commander.js";

/**
 * Everything in a scene is in blue's frame. Blue's sprites come first.
 * @typedef {{ home: Point, goal: Point, speeds: number[][] }} Setup
 * @typedef {[x: number, y: number, energy: number, toX: number, toY: number]} Sprite
 * @typedef {{ step: number, sprites: Sprite[], flags: number[], bombs: number[][], blasts: number[][] }} Scene
 */

/** Between a seat's own frame and the field, either way.
 * @type {(seat: number, x: number, y: number) => Point} */
const turned = (seat, x, y) => (seat === 0 ? [x, y] : [WIDTH - x, HEIGHT - y]);

/** @param {number} energy */
const percent = (energy) => `${Math.round(100 * clamp(energy))}%`;

/** @type {Game<Setup, Scene>} */
export default {
  title: "Torch the Flag",
  unit: "Step",
  pace: 50,
  measure: "the flags' energy",
  colors: ["#3b78dd", "#dd4a3c"],

  create({ setup, person }) {
    const ground = backdrop((pen) => paintGround(pen, setup.speeds));
    const commander = new Commander((at) => turned(person ?? 0, ...at));

    return {
      size: [WIDTH, HEIGHT],
      place: turned,
      under: person === null ? undefined : commander.element,
      hint: "Click a sprite to select it, then right-click to move or click to throw. Keys: 0 1 2 select, arrows aim, M moves, T throws.",
      act: () => commander.act(),
      click: (at, button) => commander.click(at, button),
      key: (key, down) => commander.key(key, down),

      draw(pen, { scene, past: [before = scene], phase, calm }) {
        ground(pen);
        const step = calm ? 0 : scene.step;
        const sprites = scene.sprites.map(([x, y, energy, toX, toY], index) => {
          const [[oldX, oldY], seat] = [before.sprites[index], Math.floor(index / 3)];
          const isWalking = Math.hypot(toX - x, toY - y) > 1;
          const heading = (isWalking && Math.sign(toX - x)) || 1 - 2 * seat;
          const [at, to] = [between([oldX, oldY], [x, y], phase), /** @type {Point} */ ([toX, toY])];
          return {
            at,
            to,
            seat,
            number: index % 3,
            energy,
            heading,
            isWalking,
            stride: isWalking ? Math.sin(step / 3) : 0,
          };
        });
        for (const { at, to, seat, isWalking } of sprites) if (isWalking) paintDestination(pen, at, to, seat);
        [setup.home, setup.goal].forEach((at, seat) => paintFlag(pen, at, seat, scene.flags[seat], step));
        if (person !== null)
          commander.draw(
            pen,
            sprites.filter(({ seat }) => seat === person),
          );
        for (const sprite of sprites.sort((a, b) => a.at[1] - b.at[1])) paintSprite(pen, sprite.at, sprite);
        if (!calm) for (const [x, y, spread] of scene.blasts) paintBlast(pen, [x, y], spread);
        for (const bomb of scene.bombs) paintBomb(pen, bomb);
      },

      gauges: ({ flags, sprites }, seat) => [
        { label: "Flag", value: flags[seat], most: 1, text: percent(flags[seat]) },
        ...sprites.slice(3 * seat, 3 * seat + 3).map(([, , energy], number) => ({
          label: `Sprite ${number}`,
          value: energy,
          most: 1,
          text: energy < 0 ? "broken" : percent(energy),
        })),
      ],

      describe({ sprites, flags, bombs }) {
        const each = sprites.map(
          ([x, y, energy], index) =>
            `${index < 3 ? "Blue" : "Red"} ${index % 3} at ${Math.round(x)}, ${Math.round(y)}, ${energy < 0 ? "broken" : percent(energy)}.`,
        );
        return `Flags: blue ${percent(flags[0])}, red ${percent(flags[1])}. ${each.join(" ")} Bombs in the air: ${bombs.length}.`;
      },
    };
  },
};
