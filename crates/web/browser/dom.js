// Building elements. Text only ever becomes a text node, so nothing that a bot says can be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes `onclick` and the like listen, and `--name` sets a style's variable
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  furnish(element, attributes, children);
  return element;
}

/** @type {(tag: keyof SVGElementTagNameMap, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  furnish(element, attributes, children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  const shown = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/** Leaves text that is already right alone, so that it stays selected and is not read out again.
 * @type {(element: Element, text: string) => void} */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Text for screen readers only.
 * @param {string} text */
export const spoken = (text) => h("span", { class: "spoken" }, text);

/** A table that scrolls sideways where the screen is narrow.
 * @type {(label: string, table: HTMLElement) => HTMLElement} */
export const scroller = (label, table) =>
  h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, table);

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zm8 0h4v16h-4z",
  back: "M16 4l2 2-6 6 6 6-2 2-8-8z",
  step: "M8 4L6 6l6 6-6 6 2 2 8-8z",
  start: "M5 5h3v14H5zm14 0v14L9 12z",
  end: "M16 5h3v14h-3zM5 5v14l10-7z",
  theme: "M12 2a10 10 0 100 20 10 10 0 000-20zm0 2.2v15.6a7.8 7.8 0 010-15.6z",
  full: "M3 3h7v2.5H5.5V10H3zm11 0h7v7h-2.5V5.5H14zM3 14h2.5v4.5H10V21H3zm15.5 0H21v7h-7v-2.5h4.5z",
};

/** @param {keyof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
