// A round played out: its events one after another, and the teams as each leaves them.

/** @import { Moment, Pen, Point } from "web/types" */
/** @import { Event, Scene, Setup, Species, Team } from "games/pokemon/web/main.js" */
import { bar, between, clamp, disc, ease, label, placed, scatter, shape, slab } from "web/paint.js";
import { EMBLEMS, TYPE_COLORS, paintSpirit } from "games/pokemon/web/creatures.js";

/** The share of a round in which things happen; the rest is for looking. */
const ACTION = 0.85;
const PLATE = { fill: "#14182be6", stroke: "#ffffff30" };
const WHITE = "#f6f1e4";

/** @param {number} seat @returns {Point} */
const spot = (seat) => [270 + 420 * seat, 408];
/** @param {number} share */
const healthColor = (share) => (share > 0.5 ? "#6fdc7a" : share > 0.2 ? "#ffd04a" : "#ff7a66");

/** Who stands in the arena and with what health, partway through the round's events.
 * @param {Moment<Scene>} moment */
function unfold({ scene, past: [before], phase }) {
  const { events } = scene;
  const isOver = !before || before.round === scene.round || phase >= ACTION;
  const teams = (isOver ? scene : before).teams.map(({ active, pokemon }) => ({
    active,
    hp: pokemon.map(({ hp }) => hp),
  }));
  const progress = isOver ? Infinity : (phase / ACTION) * events.length;
  for (const [index, { seat, pokemon, event, target = 0, damage = 0 }] of isOver ? [] : events.entries()) {
    const done = clamp(progress - index);
    if (event === "enter" && done > 0) teams[seat].active = pokemon;
    if ((event === "faint" || event === "leave") && done === 1) teams[seat].active = null;
    const { hp } = teams[1 - seat];
    if (event === "attack") hp[target] = Math.max(0, hp[target] - damage * ease(2 * done - 1));
  }
  return {
    teams,
    begun: events.filter((_, index) => index < progress),
    progress,
    current: events.at(Math.floor(progress)),
    done: progress % 1,
  };
}

/** @type {(pen: Pen, seat: number, kind: Species, hp: number, team: Team, index: number) => void} */
function paintPlate(pen, seat, kind, hp, team, index) {
  placed(pen, { at: [20 + 560 * seat, 16] }, () => {
    slab(pen, [0, 0, 360, 122], 14, PLATE);
    placed(pen, { at: [28, 26] }, () => shape(pen, EMBLEMS[kind.type], { fill: TYPE_COLORS[kind.type] }));
    label(pen, kind.name, [46, 27], { size: 24, fill: WHITE, align: "left" });
    label(pen, `${Math.round(hp)} / ${kind.hp}`, [344, 27], { size: 21, fill: WHITE, align: "right" });
    slab(pen, [16, 48, 328, 14], 7, { fill: "#ffffff30" });
    if (hp > 0) slab(pen, [16, 48, (328 * hp) / kind.hp, 14], 7, { fill: healthColor(hp / kind.hp) });
    kind.moves.forEach(({ name }, move) => {
      const [x, y, uses] = [16 + 172 * (move % 2), 82 + 22 * (move >> 1), team.pokemon[index].uses[move]];
      const style = { size: 16, fill: uses > 0 ? "#dfe3f2" : "#9299b3" };
      label(pen, name, [x, y], { ...style, align: "left" });
      label(pen, `×${uses}`, [x + 156, y], { ...style, align: "right" });
    });
  });
}

/** @type {(pen: Pen, seat: number, kinds: Species[], team: { active: number | null, hp: number[] }) => void} */
function paintBench(pen, seat, kinds, { active, hp }) {
  kinds.forEach((kind, index) => {
    placed(pen, { at: [20 + 560 * seat + 122 * index, 474] }, () => {
      slab(pen, [0, 0, 116, 54], 10, index === active ? { ...PLATE, stroke: WHITE, width: 2.5 } : PLATE);
      placed(pen, { at: [29, 49], scale: 0.225, alpha: hp[index] > 0 ? 1 : 0.4 }, () =>
        paintSpirit(pen, kind.type, hp[index] > 0),
      );
      label(pen, hp[index] > 0 ? String(Math.round(hp[index])) : "out", [81, 20], { size: 18, fill: WHITE });
      bar(pen, [56, 35, 50, 7], hp[index] / kind.hp, healthColor(hp[index] / kind.hp));
    });
  });
}

/** @type {(pen: Pen, seat: number, kind: Species, event: Event | undefined, done: number) => void} */
function paintFighter(pen, seat, kind, event, done) {
  const [way, [x, y]] = [1 - 2 * seat, spot(seat)];
  const deed = event?.seat === seat ? event.event : event?.event === "attack" ? "suffer" : null;
  const away = deed === "enter" ? 1 - ease(done) : deed === "leave" ? ease(done) : 0;
  const lunge = deed === "attack" ? 70 * Math.sin(Math.PI * clamp(2 * done)) : 0;
  const recoil = deed === "suffer" ? 30 * Math.sin(Math.PI * clamp(2 * done - 1)) : 0;
  const fall = deed === "faint" ? ease(done) : 0;
  placed(
    pen,
    {
      at: [x + way * (lunge - recoil - 200 * away), y],
      scale: [way * 1.1, 1.1],
      alpha: 1 - away - fall ** 3,
    },
    () => {
      disc(pen, [0, 0], [70, 13], { fill: "#3a2412", alpha: 0.3 });
      placed(pen, { at: [0, 0], angle: -1.3 * fall - recoil / 150 }, () =>
        paintSpirit(pen, kind.type, deed !== "faint"),
      );
    },
  );
}

/** @type {(pen: Pen, setup: Setup, event: Event, done: number) => void} */
function paintVolley(pen, setup, { seat, pokemon, move }, done) {
  const type = setup.pokemon[pokemon].moves.find(({ name }) => name === move)?.type ?? "none";
  for (let missile = 0; missile < 7; missile++) {
    const flown = 2.4 * done - 0.3 - 0.07 * missile;
    const [x, y] = between(spot(seat), spot(1 - seat), flown);
    const at = /** @type {Point} */ ([
      x,
      y - 90 - 130 * (scatter(missile) - 0.3) * Math.sin(Math.PI * flown),
    ]);
    if (flown < 0.1 || flown > 1) continue;
    placed(pen, { at, scale: 1.8, angle: 4 * flown + missile }, () =>
      shape(pen, EMBLEMS[type], { fill: TYPE_COLORS[type], stroke: "#232033", width: 1.5 }),
    );
  }
}

/** @type {(pen: Pen, setup: Setup, moment: Moment<Scene>) => void} */
export function paintBattle(pen, setup, moment) {
  const { teams, begun, progress, current, done } = unfold(moment);
  const { round } = moment.scene;
  label(pen, round > 1 ? `Round ${round - 1}` : "First picks", [480, 44], { size: 26, fill: WHITE });
  teams.forEach((team, seat) => {
    paintBench(pen, seat, setup.pokemon, team);
    if (team.active !== null) {
      paintPlate(
        pen,
        seat,
        setup.pokemon[team.active],
        team.hp[team.active],
        moment.scene.teams[seat],
        team.active,
      );
      paintFighter(pen, seat, setup.pokemon[team.active], current, done);
    } else if (round === 0) {
      label(pen, "?", [spot(seat)[0], 330], { size: 110, fill: WHITE, halo: "#232033" });
    }
  });
  if (current?.event === "attack") paintVolley(pen, setup, current, done);

  begun.forEach(({ seat, pokemon, event, move, target = 0, damage, weak }, index) => {
    const style = { fill: WHITE, halo: "#232033" };
    if (event === "defend" && teams[seat].active === pokemon) {
      disc(pen, [spot(seat)[0], 312], [122, 122], { fill: "#bfe6ff30", stroke: "#dff3ff", width: 4 });
      label(pen, "Defend", [spot(seat)[0], 168], { ...style, size: 24 });
    }
    if (event !== "attack" || progress - index < 0.5) return;
    // The blow stays written up, as a paused round should tell its story.
    const [x, y] = [480, 166 + 66 * seat];
    const arrow = seat === 0 ? `${move} ▸` : `◂ ${move}`;
    const fainted = teams[1 - seat].hp[target] === 0 ? "knock-out" : "";
    label(pen, `${arrow}  −${damage}`, [x, y], { ...style, size: 25, most: 250 });
    label(pen, [weak && "super effective", fainted].filter(Boolean).join(", "), [x, y + 26], {
      ...style,
      size: 17,
      most: 230,
      fill: "#ffe066",
    });
  });
}
