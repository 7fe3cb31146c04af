// The puzzle in the address: #board=1+2+3/4+5+6/7+0+8&goal=first, or #deal=…&rules=basic.

/** @import { Source } from "./types.js" */

/**
 * @param {string} hash
 * @returns {Source | undefined}
 */
export function fromHash(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const field = (/** @type {string} */ name) => fields.get(name) ?? undefined;
  const [board, deal] = [field("board"), field("deal")];
  if (deal !== undefined) return { game: "gaps", text: deal, rules: field("rules") };
  if (board === undefined) return undefined;
  const [skipColumns, skipLast] = [field("skip-columns"), field("skip-last")];
  const [goal, size] = [field("goal"), field("size")];
  return { game: "tiles", text: board, goal, size, skipColumns, skipLast };
}

/** @param {Source} source */
export function toHash({ game, text, goal, size, rules }) {
  const fields = new URLSearchParams({ [game === "tiles" ? "board" : "deal"]: text });
  if (goal && goal !== "last") fields.set("goal", goal);
  if (size) fields.set("size", size);
  if (rules) fields.set("rules", rules);
  return `#${fields.toString().replaceAll("%2F", "/")}`;
}
