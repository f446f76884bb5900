// The options, as controls that show what the address holds.
import { OF_KEY, RETOUCHES } from "./address.js";
import { capitalised, find, make, offer, part } from "./page.js";
import { showTiles } from "./tiles.js";

/** @import {Field, Form, Kind} from "./server.js" */
/** @typedef {(changes: Record<string, string>) => void} Change An empty value is the default. */

/** The options that are always on show. */
const COMMON = ["rooms", "inhabitants", "size", "nations", "camps", "players", "wells", "ranks", "title"];
/** @type {Record<string, string>} */
const FORMATS = { svg: "SVG", png: "PNG", jpg: "JPG", pdf: "PDF", json: "Saved map", md: "Markdown", dd2vtt: "Universal VTT", zip: "Foundry module", wz: "Warzone 2100" };
/** @type {Record<string, string>} */
const HINTS = { size: "W x H", cell: "such as 1in", legend: "such as X=rock,o=floor", "way-in": "such as 4,2" };

/**
 * @param {string[]} names
 * @returns {[string, string][]}
 */
const labelled = (names) => names.map((name) => [name, name.includes(".") ? name : capitalised(name)]);

/**
 * @param {Field} field
 * @param {Change} change
 */
export function control({ name, label, value, help, isNumber, range, usual, choices }, change) {
  if (!value) {
    const box = make("input", { name, type: "checkbox", onchange: () => change({ [name]: box.checked ? "true" : "" }) });
    return make("label", { title: help, className: "check" }, box, label);
  }
  const hint = HINTS[name] ?? (value === "0..1" ? range?.join(" to ") : usual) ?? "Auto";
  const input = choices.length
    ? make("select", { name }, ...[["", "Auto"], ...labelled(choices)].map(([own, words]) => make("option", { value: own }, words)))
    : make("input", { name, autocomplete: "off", placeholder: hint, inputMode: isNumber ? "decimal" : "text" });
  input.onchange = () => change({ [name]: input.value.trim() });
  return make("label", { title: help, className: ["TEXT", "LIST"].includes(value) ? "wide" : "" }, label, input);
}

/**
 * @param {Form} form
 * @param {Kind} kind
 * @param {URLSearchParams} address
 * @param {Change} change
 */
export function showForm(form, kind, address, change) {
  const isFile = address.has("file");
  const shape = `${kind.name} ${isFile} ${address.has("from")}`;
  const hidden = ["from", ...(address.has("from") ? OF_KEY : [])];
  const fields = kind.recipe.filter(({ name }) => (isFile ? RETOUCHES.includes(name) : !hidden.includes(name)));
  showTiles(kind, fields.find(({ name }) => name === kind.sort), address, change);
  if (part("recipe").dataset.shape !== shape) {
    part("recipe").dataset.shape = shape;
    part("recipe").replaceChildren(...fields.filter(({ name }) => COMMON.includes(name)).map((field) => control(field, change)));
    part("rarer").replaceChildren(...fields.filter(({ name }) => !COMMON.includes(name) && name !== kind.sort).map((field) => control(field, change)));
    part("drawing").replaceChildren(...kind.sheet.map((field) => control(field, change)));
  }
  const inhabitants = document.querySelector("select[name=inhabitants]");
  if (inhabitants instanceof HTMLSelectElement) offer(inhabitants, [["", "Auto"], ...labelled(form.inhabitants[address.get("setting") ?? ""] ?? [])], "");
  for (const input of document.querySelectorAll(":is(#recipe, #rarer, #drawing) [name]")) {
    const value = address.get(input.getAttribute("name") ?? "") ?? "";
    Object.assign(input, input.getAttribute("type") === "checkbox" ? { checked: value === "true" } : { value });
  }
  const kinds = labelled(form.kinds.map((own) => own.name));
  offer(find("kind", HTMLSelectElement), isFile ? [["", "Your file"], ...kinds] : kinds, isFile ? "" : kind.name);
  const format = find("format", HTMLSelectElement);
  offer(format, kind.formats.map((name) => [name, FORMATS[name] ?? name]), kind.formats.includes(format.value) ? format.value : "pdf");
  find("seed", HTMLInputElement).value = address.get("seed") ?? "";
  part("seed-field").hidden = isFile;
}

/**
 * The changes that the tile under the pointer, or the control in focus, is about to make or could make.
 * @param {URLSearchParams} address
 * @returns {Record<string, string>[]}
 */
export function changesInFocus(address) {
  const tiles = document.querySelectorAll(".samples :is(label:hover, label:has(:focus-visible) + label) input:not(:checked)");
  if (tiles.length) return [...tiles].map((tile) => ({ [tile.getAttribute("name") ?? ""]: tile.getAttribute("value") ?? "" }));
  const own = document.activeElement;
  if (!(own instanceof HTMLInputElement || own instanceof HTMLSelectElement) || !own.matches("#recipe *, #rarer *, #drawing *, #seed, #level")) return [];
  const name = own.name || own.id;
  const values = own instanceof HTMLSelectElement ? [...own.options].map((option) => option.value)
    : own.type === "checkbox" ? [own.checked ? "" : "true"]
    : [own.value.trim()].filter(Boolean);
  return values.filter((value) => value !== (address.get(name) ?? "")).map((value) => ({ [name]: value }));
}

/**
 * @param {number} count
 * @param {number} level Counted from 0.
 */
export function showLevels(count, level) {
  const numbers = Array.from({ length: count }, (_, index) => `${index + 1}`);
  offer(find("level", HTMLSelectElement), numbers.map((number) => [number, `${number} of ${count}`]), `${level + 1}`);
  part("level-field").hidden = count < 2;
}
