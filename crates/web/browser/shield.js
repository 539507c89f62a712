// A coat of arms for every bot, made from its name.

import { svg } from "web/dom.js";

const OUTLINE = "M2 2h36v22c0 11-10 18-18 22C12 42 2 35 2 24z";
const FIELDS = ["#b5332b", "#1f5fbf", "#1d7a4f", "#6b3fa0", "#23283b", "#0f7b8a", "#b8541a", "#a1285f"];
const METALS = ["#f5c542", "#f6f1e4"];
/** Each lies within the outline, so none needs clipping. */
const CHARGES = [
  "M20 2h18v22c0 11-10 18-18 22z",
  "M2 15h36v9H2z",
  "M20 12l15 15-5 6-10-10-10 10-5-6z",
  "M16 2h8v13h14v8H24v21l-4 2-4-2V23H2v-8h14z",
  "M2 2h7l28 28-4 6L2 8z",
  "M20 8l11 14-11 16L9 22z",
  "M20 9l3.5 8.5 9 .7-7 6 2.2 9-7.7-4.9-7.7 4.9 2.2-9-7-6 9-.7z",
  "M7 13a5 5 0 1010 0 5 5 0 00-10 0zm16 0a5 5 0 1010 0 5 5 0 00-10 0zm-8 17a5 5 0 1010 0 5 5 0 00-10 0z",
  "M2 2h18v20H2zm18 20h18v2c0 11-10 18-18 22z",
  "M2 2h36v11l-6 7-6-7-6 7-6-7-6 7-6-7z",
  "M10 10h5v4h3v-4h4v4h3v-4h5v9l-3 2v13h-4v-6h-6v6h-4V21l-3-2z",
  "M24 10a12 12 0 106 19 10 10 0 01-6-19z",
];

/** @param {string} name */
export function shield(name) {
  let hash = 2166136261;
  for (const character of name) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 16777619) >>> 0;
  /** @param {string[]} choices */
  const pick = (choices) => {
    hash = Math.imul(hash ^ (hash >>> 15), 2246822519) >>> 0;
    return choices[(hash >>> 8) % choices.length];
  };
  return svg(
    "svg",
    { class: "shield", viewBox: "0 0 40 48", "aria-hidden": "true" },
    svg("path", { d: OUTLINE, fill: pick(FIELDS) }),
    svg("path", { d: pick(CHARGES), fill: pick(METALS) }),
    svg("path", { d: OUTLINE, class: "rim" }),
  );
}
