// Requests to the studio's server.

/**
 * @typedef {{name: string, value: string, help: string, choices: string[]}} Field
 * @typedef {{name: string, style: string, recipe: Field[], sheet: Field[], formats: string[]}} Kind
 * @typedef {{kinds: Kind[], styles: string[], largestUpload: number}} Form
 * @typedef {Record<string, string>} Options
 * @typedef {{kind: string, recipe: Options, sheet: Options, style?: string, maps: string[], isOwn: boolean, level: number, format?: string}} Order
 * @typedef {{title: string, name: string, command: string, warnings: string[], origin: number[] | null, unit: number[] | null, maps?: string[], content: string}} Drawing
 */

/**
 * @param {string} path
 * @param {BodyInit} [body]
 */
async function ask(path, body) {
  const response = await fetch(path, { method: body ? "POST" : "GET", body }).catch(() => {
    throw new Error("the studio has stopped; start cavegen serve again, and your edits will still be here");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error([answer.error, answer.hint].filter(Boolean).join("; "));
  return answer;
}

/** @returns {Promise<Form>} */
export const getForm = () => ask("/api/form");

/** @type {Map<string, Promise<Drawing | undefined>>} */
let ahead = new Map();

/**
 * @param {Order} order
 * @returns {Promise<Drawing>}
 */
export async function draw(order) {
  const body = JSON.stringify(order);
  return (await ahead.get(body)) ?? ask("/api/draw", body);
}

/**
 * Has these ready for `draw`. A failure is told only if one is then asked for.
 * @param {Order[]} orders
 */
export function drawAhead(orders) {
  ahead = new Map(orders.map((order) => JSON.stringify(order)).map((body) => [body, ahead.get(body) ?? ask("/api/draw", body).catch(() => undefined)]));
}

/**
 * @param {File} file
 * @param {boolean} isRough
 * @returns {Promise<{map: string, kind: string, warnings: string[]}>}
 */
export const openFile = (file, isRough) => ask(`/api/open/${isRough ? "rough" : "ruled"}`, file);
