// Numbers and words as people read them.

/** @param {number} value */
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

/** @type {(amount: number, one: string, many?: string) => string} */
export const count = (amount, one, many = `${one}s`) => `${number(amount)} ${amount === 1 ? one : many}`;

/** @param {number} value */
export function signed(value) {
  const whole = Math.round(value);
  return whole === 0 ? "0" : `${whole > 0 ? "+" : "−"}${Math.abs(whole)}`;
}

/** @param {number} us */
export const milliseconds = (us) =>
  `${(us / 1000).toLocaleString("en", { maximumFractionDigits: Math.abs(us) < 10_000 ? 2 : 0 })} ms`;

/** 1.5 as "1½".
 * @param {number} value */
export const halves = (value) => (value % 1 === 0.5 ? `${Math.floor(value) || ""}½` : number(value));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const explain = (error) => (error instanceof Error ? error.message : String(error));
