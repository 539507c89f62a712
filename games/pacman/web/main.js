/** @import { Game, Point } from "web/types" */
import { pad } from "web/pad.js";
import { backdrop, between, placed, shape } from "web/paint.js";
import {
  GOLD,
  TILE,
  WISPS,
  centre,
  paintDots,
  paintGlutton,
  paintMaze,
  paintTrail,
  paintWisp,
} from "games/pacman/web/art.js";

/**
 * @typedef {{ width: number, height: number, board: string[], ghost_names: string[] }} Setup
 * @typedef {{ x: number, y: number, heading: string }} Actor
 * @typedef {{ lives: number, dots: number, pacman: Actor, ghosts: Actor[], caught: { x: number, y: number } | null, board: string[] }} Scene
 */

const TRAIL_ACTS = 36;
/** For how many acts the place of a capture stays marked. */
const MARK_ACTS = 12;
const LIVES = 3;
/** @type {Record<string, string>} */
const MOVES = { ArrowUp: "N", ArrowLeft: "W", ArrowDown: "S", ArrowRight: "E" };

/** The arrow keys. PacMan keeps going, and takes a turn that was asked for at the first opening.
 * @type {(board: string[], find: () => Actor | undefined) => { key(key: string, down: boolean): boolean, act(): string }} */
function joystick(board, find) {
  let [wanted, going] = ["stay", "stay"];
  /** @type {Record<string, Point>} */
  const steps = { N: [0, -1], W: [-1, 0], S: [0, 1], E: [1, 0], stay: [0, 0] };
  return {
    key(key, down) {
      if (down) wanted = MOVES[key] ?? wanted;
      return Object.hasOwn(MOVES, key);
    },
    act() {
      const { x = 0, y = 0 } = find() ?? {};
      if (board[y + steps[wanted][1]]?.[x + steps[wanted][0]] !== "#") going = wanted;
      return going;
    },
  };
}

/** @type {Game<Setup, Scene>} */
export default {
  title: "PacMan",
  unit: "Act",
  pace: 6,
  mostPictures: 12,
  measure: "% of dots against % of lives",
  colors: ["#c98d10", "#9163e0"],
  memory: TRAIL_ACTS,

  create({ setup, person }) {
    const maze = backdrop((pen) => paintMaze(pen, setup.board));
    const allDots = setup.board.join("").split(".").length - 1;
    /** @type {Actor | undefined} */
    let pacman;
    const { key, act } = joystick(setup.board, () => pacman);
    const arrows = pad(key, [
      ["ArrowLeft", "←", "Left"],
      ["ArrowUp", "↑", "Up"],
      ["ArrowDown", "↓", "Down"],
      ["ArrowRight", "→", "Right"],
    ]);

    return {
      ...(person !== null && { key, act, under: arrows }),
      hint: "The arrow keys steer. Press one early, and PacMan turns at the next opening.",
      size: [setup.width * TILE, setup.height * TILE],
      place: (_, x, y) => centre(x, y),

      draw(pen, { scene, past, phase, calm }) {
        pacman = scene.pacman;
        maze(pen);
        paintDots(pen, (phase < 0.6 ? (past[0] ?? scene) : scene).board);
        // A capture sends everyone back to their start, which is no part of a trail.
        const life = [scene, ...past].filter(({ lives }) => lives === scene.lives);
        const tracks = [0, 1, 2, 3, 4].map((index) => {
          const actors = life.map((one) => one.ghosts[index] ?? one.pacman);
          const tiles = actors.map(({ x, y }) => /** @type {Point} */ ([x, y]));
          const [now, before = now] = tiles;
          if (Math.abs(now[0] - before[0]) + Math.abs(now[1] - before[1]) <= 1)
            tiles[0] = between(before, now, phase);
          return { tiles, heading: actors[0].heading };
        });
        tracks.forEach(({ tiles }, index) =>
          paintTrail(pen, tiles, [-2, -1, 1, 2, 0][index], WISPS[index]?.color ?? GOLD),
        );
        [scene, ...past.slice(0, MARK_ACTS)].forEach(({ caught }, age) => {
          if (!caught) return;
          placed(pen, { at: centre(caught.x, caught.y), alpha: 1 - age / (MARK_ACTS + 1) }, () => {
            shape(pen, "M-11-11L11 11M11-11L-11 11", { stroke: "#ffffff", width: 9 });
            shape(pen, "M-11-11L11 11M11-11L-11 11", { stroke: "#c0271d", width: 5 });
          });
        });
        tracks.forEach(({ tiles: [tile], heading }, index) => {
          if (index < WISPS.length) paintWisp(pen, centre(...tile), heading, index);
          else paintGlutton(pen, centre(...tile), heading, calm ? 0.6 : Math.abs(Math.cos(Math.PI * phase)));
        });
      },

      gauges: ({ lives, dots }, seat) =>
        seat === 0
          ? [
              { label: "Lives", value: lives, most: LIVES },
              { label: "Dots eaten", value: allDots - dots, most: allDots },
            ]
          : [
              { label: "Captures", value: LIVES - lives, most: LIVES },
              { label: "Dots left", value: dots, most: allDots },
            ],

      describe({ pacman, ghosts, lives, dots }) {
        const others = ghosts.map(({ x, y }, index) => `${setup.ghost_names[index]} at ${x}, ${y}`);
        return `PacMan is at ${pacman.x}, ${pacman.y}. Ghosts: ${others.join("; ")}. Lives: ${lives}. Dots left: ${dots}.`;
      },
    };
  },
};
