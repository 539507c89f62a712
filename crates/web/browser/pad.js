// Buttons that stand in for a game's keys, on a screen without a keyboard.

import { h } from "web/dom.js";

/**
 * @param {(key: string, down: boolean) => unknown} press
 * @param {[key: string, face: string, name: string][]} keys
 */
export function pad(press, keys) {
  const buttons = keys.map(([key, face, name]) => {
    const release = () => press(key, false);
    return h(
      "button",
      {
        "aria-label": name,
        onpointerdown: () => press(key, true),
        onpointerup: release,
        onpointerleave: release,
      },
      face,
    );
  });
  return h("div", { class: "pad" }, ...buttons);
}
