/** @import { Game, Pen, Point } from "web/types" */
import { pad } from "web/pad.js";
import { backdrop, bar, disc, line, mix, placed, scatter, shape, slab, wash } from "web/paint.js";

/**
 * @typedef {{ width: number, height: number, rocket: { max_step: number }, boss: { max_step: number } }} Setup
 * @typedef {{ x: number, y: number, health: number, max_health: number, tank: number, max_tank: number,
 *   shield: number, bullets: { x: number, y: number }[] }} Ship
 * @typedef {{ rocket: Ship, boss: Ship }} Scene
 */

const ROLES = /** @type {const} */ (["rocket", "boss"]);
const GLOW = ["#6fd8ff", "#ff8fd0"];
const INK = "#0b0d1c";
/** A trail is a chart of a ship's x over this many acts, and runs this far towards the middle. */
const [TRAIL_ACTS, TRAIL_LENGTH] = [300, 205];
/** Room for half a ship beyond each edge. */
const MARGIN = 36;

/** @type {(pen: Pen, setup: Setup) => void} */
function paintSky(pen, { width, height }) {
  const whole = width + 2 * MARGIN;
  slab(pen, [0, 0, whole, height], 0, { fill: wash(pen, 0, height, "#251340", "#0e1230", "#0d2545") });
  for (let star = 0; star < 150; star++) {
    disc(pen, [whole * scatter(star), height * scatter(star + 0.41)], 0.4 + scatter(star + 7.7) ** 3, {
      fill: "#ffffff",
      alpha: 0.6,
    });
  }
  placed(pen, { at: [whole - 95, 300], angle: -0.35, alpha: 0.3 }, () => {
    disc(pen, [0, 0], 34, { fill: wash(pen, -34, 34, "#9f8be0", "#2a2560") });
    disc(pen, [0, 0], [58, 11], { stroke: "#b9a9f0", width: 3 });
  });
  disc(pen, [whole / 2, height + 690], 712, { fill: "#16467a", stroke: "#5cb8f0", width: 2 });
  for (const x of [MARGIN, MARGIN + width])
    line(
      pen,
      [
        [x, 0],
        [x, height],
      ],
      { stroke: "#ffffff", alpha: 0.14, dash: [2, 7] },
    );
}

/** @param {Pen} pen */
function paintRocket(pen) {
  const edge = { stroke: INK, width: 1.5 };
  shape(pen, "M-5 14Q0 40 5 14z", { fill: "#ffc93c", stroke: "#ff7a2e", width: 2 });
  shape(pen, "M-7-1L-17 17-6 13zM7-1L17 17 6 13z", { fill: "#2f9be0", ...edge });
  shape(pen, "M0-22C10-12 10 4 7 15H-7C-10 4-10-12 0-22z", { fill: "#f1f5ff", ...edge });
  disc(pen, [0, -4], 4, { fill: "#2f9be0", ...edge });
}

/** @param {Pen} pen */
function paintBoss(pen) {
  const edge = { stroke: INK, width: 1.5 };
  for (const way of [1, -1]) {
    placed(pen, { at: [0, 0], scale: [way, 1] }, () => {
      shape(pen, "M12-14L30-25 35-4 29 24 23 4 12 8z", { fill: "#b8439a", ...edge });
      shape(pen, "M29-14l2 10-2 12", { stroke: GLOW[1], width: 2 });
    });
  }
  shape(pen, "M-5 14h10v13H-5z", { fill: "#8d86b5", ...edge });
  shape(pen, "M-12-20H12L22-4 12 18H-12L-22-4z", { fill: wash(pen, -20, 18, "#9a6be8", "#4b2a94"), ...edge });
  shape(pen, "M-14-5Q0-12 14-5 0 12-14-5z", { fill: "#ffe066", ...edge });
  disc(pen, [0, -2], [2.5, 5.5], { fill: INK });
}

/** @type {(pen: Pen, seat: number, ship: Ship, earlier: Ship[], phase: number) => void} */
function paintShip(pen, seat, ship, earlier, phase) {
  const inward = seat === 0 ? -1 : 1;
  const x = mix(earlier[0]?.x ?? ship.x, ship.x, phase);
  /** @type {Point[]} */
  const trail = [ship, ...earlier].map((old, age) => [
    old.x,
    ship.y + inward * (26 + (age * TRAIL_LENGTH) / TRAIL_ACTS),
  ]);
  const path = new Path2D(`M${trail.join(" ")}`);
  Object.assign(pen, { lineWidth: 2, lineJoin: "round" });
  pen.strokeStyle = wash(pen, ship.y, ship.y + inward * (26 + TRAIL_LENGTH), GLOW[seat], `${GLOW[seat]}20`);
  pen.stroke(path);

  for (const bullet of ship.bullets) {
    const outline = seat === 0 ? "M0-8L2.5-3V7H-2.5V-3z" : "M0-7L6 0 0 7-6 0z";
    placed(pen, { at: [bullet.x, bullet.y] }, () =>
      shape(pen, outline, { fill: "#ffffff", stroke: GLOW[seat], width: 2.5 }),
    );
  }
  placed(pen, { at: [x, ship.y] }, () => {
    placed(pen, { at: [0, 0], angle: ship.health > 0 ? 0 : 0.6, alpha: ship.health > 0 ? 1 : 0.5 }, () =>
      [paintRocket, paintBoss][seat](pen),
    );
    if (ship.shield > 0) disc(pen, [0, 0], 28, { fill: "#6fd8ff28", stroke: GLOW[0], width: 2 });
    const hurt = earlier.slice(0, 12).findIndex((old) => old.health > ship.health);
    if (hurt >= 0) disc(pen, [0, 0], 26 + 2 * hurt, { stroke: "#ffc93c", width: 3, alpha: 1 - hurt / 12 });
    bar(pen, [-24, -inward * 38 - 2, 48, 5], ship.health / ship.max_health, GLOW[seat]);
  });
}

/** The arrow keys and Space, as an action for each act.
 * @param {number} stride */
function helm(stride) {
  const held = new Set();
  /** A tap between two acts still counts for one. */
  const tapped = new Set();
  /** @type {(key: string, down: boolean) => boolean} */
  function key(name, down) {
    if (!["ArrowLeft", "ArrowRight", "ArrowUp", " "].includes(name)) return false;
    if (down) [held, tapped].forEach((keys) => keys.add(name));
    else held.delete(name);
    return true;
  }
  function act() {
    const [left, right, up, space] = ["ArrowLeft", "ArrowRight", "ArrowUp", " "].map(
      (name) => tapped.delete(name) || held.has(name),
    );
    return { dx: stride * (Number(right) - Number(left)), fire: up || space };
  }
  // A key that goes up in another window is never heard of.
  addEventListener("blur", () => held.clear());
  return {
    key,
    act,
    under: pad(key, [
      ["ArrowLeft", "←", "Left"],
      [" ", "Fire", "Fire"],
      ["ArrowRight", "→", "Right"],
    ]),
  };
}

/** @type {Game<Setup, Scene>} */
export default {
  title: "Rocket and Boss",
  unit: "Act",
  pace: 50,
  measure: "health, in percent",
  colors: ["#1f93d0", "#c94aa6"],
  memory: TRAIL_ACTS,

  create({ setup, person }) {
    const sky = backdrop((pen) => paintSky(pen, setup));
    return {
      ...(person !== null && helm(Math.min(setup[ROLES[person]].max_step, setup.rocket.max_step))),
      hint: "← and → steer. Space or ↑ fires.",
      size: [setup.width + 2 * MARGIN, setup.height],
      place: (_, x, y) => [x + MARGIN, y],

      draw(pen, { scene, past, phase }) {
        sky(pen);
        placed(pen, { at: [MARGIN, 0] }, () => {
          ROLES.forEach((role, seat) =>
            paintShip(
              pen,
              seat,
              scene[role],
              past.map((old) => old[role]),
              phase,
            ),
          );
        });
      },

      gauges(scene, seat) {
        const { health, max_health, tank, max_tank } = scene[ROLES[seat]];
        return [
          { label: "Health", value: health, most: max_health, text: `${health} of ${max_health}` },
          { label: "Tank", value: tank, most: max_tank },
        ];
      },

      describe: (scene) =>
        ROLES.map(
          (role) => `The ${role} is at x = ${scene[role].x}, with health ${scene[role].health}.`,
        ).join(" "),
    };
  },
};
