// Getting documents, which are gzipped JSON, from wherever this page keeps them.

/** "server", "folder" (script files beside the page, which load even from disk), or "page" (inside it). */
const home = document.documentElement.dataset.home;
const nonce = document.querySelector("script")?.nonce;

/** The documents that script files have handed over, in base64.
 * @type {Map<string, string>} */
const delivered = new Map();
Object.assign(globalThis, { deliver: delivered.set.bind(delivered) });

/** @param {string} path */
function runScript(path) {
  const script = document.createElement("script");
  // A match's chunks come in one file with it.
  Object.assign(script, { nonce, src: `data/${path.split("/").slice(0, 2).join("/")}.js` });
  return new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  }).then(() => script.remove());
}

/** @param {string} base64 */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @type {(path: string, options?: RequestInit) => Promise<any>} */
async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("tiltyard has stopped. If you ran it, run it again and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @type {(path: string) => Promise<any>} */
export async function load(path) {
  if (home === "server") return request(`data/${path}`);
  if (home === "folder" && !delivered.has(path)) await runScript(path);
  const packed = delivered.get(path);
  if (!packed)
    throw new Error("This page is not part of the site. Check the address, or copy the whole folder.");
  return unpack(packed).catch(() => {
    throw new Error("This file is damaged: get another copy.");
  });
}

/** Sends a person's order to a live match.
 * @type {(order: object) => Promise<any>} */
export const send = (order) => request("order", { method: "POST", body: JSON.stringify(order) });

for (const block of document.querySelectorAll("script[data-path]")) {
  delivered.set(block.getAttribute("data-path") ?? "", block.textContent ?? "");
}
