// A Pokémon bot that speaks the protocol itself: one JSON object a line, in and out.
import { createInterface } from "node:readline";

/** @typedef {{ damage: Record<string, number>[][] }} Setup Damage by attacker, target and attack. */
/** @typedef {{ round: number, you: { active: number }, rival: { active: number } }} View */

/**
 * Starts with Charmander, and then hits as hard as it can.
 * @param {Setup} setup
 * @param {View} view
 * @param {string[]} legal
 * @returns {string}
 */
function act(setup, view, legal) {
  if (view.round === 0) return "pick-1";
  const damage = setup.damage[view.you.active][view.rival.active];
  return legal.reduce((best, action) => ((damage[action] ?? 0) > (damage[best] ?? 0) ? action : best));
}

let setup;
for await (const line of createInterface({ input: process.stdin })) {
  // Other types of message need no answer. To write to the bot's log, use console.error.
  const message = JSON.parse(line);
  if (message.type === "start") {
    setup = message.setup;
    console.log(JSON.stringify({ ready: true }));
  } else if (message.type === "turn") {
    console.log(JSON.stringify({ action: act(setup, message.view, message.legal) }));
  }
}
