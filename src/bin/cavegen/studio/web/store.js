// The maps that the server keeps, with what has been typed for them.
import { Stopped, ask } from "./server.js";

/**
 * @typedef {{id: string, title: string, address: string, key: string | null, print: string, updated: number, hasDrafts: boolean}} Summary A map that was opened has no key.
 * @typedef {{summary: Summary, maps: string[], stamps: string[], others?: string[]}} Kept
 * @typedef {{id?: string, key?: string, address: string, maps: string[]}} New
 * @typedef {{level: number, feature: string, field: string, text: string}} Words
 */

/** In milliseconds. */
const RETRY = 1000;

const tab = crypto.randomUUID();
let sequence = 0;
/** @type {{folder: string, maps: Summary[]}} */
let listed = { folder: "", maps: [] };
/** @type {Map<string, Kept>} */
const read = new Map();
/**
 * The latest edit of each field that is not yet on disk.
 * @type {Map<string, number>}
 */
const unsaved = new Map();

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/**
 * @param {string} action
 * @param {object} request
 * @param {boolean} [keepalive]
 */
const send = (action, request, keepalive) => ask(`/api/kept/${action}`, JSON.stringify(request), keepalive);

/** Answers can come out of order, and the newest counts. */
function noted(/** @type {Kept} */ kept) {
  const { id, updated } = kept.summary;
  if (updated >= (read.get(id)?.summary.updated ?? 0)) {
    read.set(id, kept);
    listed.maps = [kept.summary, ...listed.maps.filter((own) => own.id !== id)];
  }
  return kept;
}

/** From the latest. */
export const summaries = () => listed.maps.toSorted((a, b) => b.updated - a.updated);
export const folder = () => listed.folder;
export const hasUnsaved = () => unsaved.size > 0;

/** Learns what other tabs and other studios have kept. */
export async function update() {
  listed = await send("list", {});
}

/**
 * @param {string} id
 * @returns {Promise<Kept>}
 */
export async function load(id) {
  const [kept, summary] = [read.get(id), listed.maps.find((own) => own.id === id)];
  return kept && summary && kept.summary.updated >= summary.updated ? kept : noted(await send("read", { id }));
}

/** @param {New} map */
export const add = async (map) => noted(await send("add", map));

/**
 * Each edit is sent at once, and again until the server has it, so that closing the tab loses no letter.
 * @param {New & {id: string}} map
 * @param {Words} words
 * @param {string[]} seen The stamps of the drafts that were on show when typing began.
 * @param {(error: unknown) => void} onDelay
 * @returns {Promise<string[]>} What other tabs have written there meanwhile.
 */
export async function edit(map, words, seen, onDelay) {
  const [field, own] = [JSON.stringify([map.id, words.level, words.feature, words.field]), ++sequence];
  const request = { id: map.id, address: map.address, draft: { ...words, tab, sequence: own }, seen };
  unsaved.set(field, own);
  for (let isKnown = listed.maps.some(({ id }) => id === map.id); unsaved.get(field) === own; isKnown = false) {
    try {
      const kept = noted(await send("edit", isKnown ? request : { ...request, map }, isKnown));
      if (unsaved.get(field) === own) unsaved.delete(field);
      return kept.others ?? [];
    } catch (error) {
      // Another tab may have removed the map, so it is sent along before giving up.
      if (isKnown) continue;
      if (!(error instanceof Stopped)) throw error;
      onDelay(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
  return [];
}

/** @param {string} id */
export const discardEdits = async (id) => noted(await send("discard-edits", { id }));

/** @param {string} id */
export async function forget(id) {
  await send("forget", { id });
  read.delete(id);
  await update();
}
