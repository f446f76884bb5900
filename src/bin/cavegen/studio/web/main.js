// Joins the parts. The address holds every choice, and each change of it draws the map again.
import { connect, select, showPlaces } from "./chambers.js";
import { RETOUCHES, showForm, showLevels } from "./form.js";
import { capitalised, find, make, part, radios, tell } from "./page.js";
import { draw, getForm, openFile } from "./server.js";
import { fit, show, zoom } from "./stage.js";
import { keep, load } from "./store.js";

/** @import {Field, Order} from "./server.js" */

/** How many of the maps last seen are kept, so that going back need not make them again. */
const REMEMBERED = 20;

const form = await getForm();
/** @type {Map<string, string[]>} */
const made = new Map();
/** The map on show. Its key names its edits in the store. */
let current = { key: "", maps: /** @type {string[]} */ ([]), level: 0 };
let [isDrawing, isStale] = [false, false];

const address = () => new URLSearchParams(location.search);
const kind = () => form.kinds.find((own) => own.name === address().get("kind")) ?? form.kinds[0];
const freshSeed = () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 100_000_000}`;

/** @param {string[]} names */
const given = (names) => Object.fromEntries(names.map((name) => [name, address().get(name) ?? ""]).filter(([, value]) => value));
/** @param {Field[]} fields */
const named = (fields) => fields.map((field) => field.name);

/** @param {unknown} error */
const complain = (error) => tell("error", capitalised(error instanceof Error ? error.message : `${error}`));

/** What the address asks for, the key of any edits to it, and that of the map as it is made. */
async function wanted() {
  const [file, recipe] = [address().get("file"), given(["seed", ...named(kind().recipe)])];
  const shaping = Object.entries(recipe).filter(([name]) => !RETOUCHES.includes(name));
  const [key, madeKey] = [JSON.stringify(file ?? [kind().name, shaping]), JSON.stringify([kind().name, recipe])];
  /** @type {Order} */
  const order = {
    kind: kind().name,
    recipe,
    sheet: given(["view", "reveal", ...named(kind().sheet)]),
    style: address().get("style") ?? undefined,
    level: Math.max(0, Math.floor(Number(address().get("level")) - 1) || 0),
    maps: made.get(madeKey) ?? [],
    isOwn: false,
  };
  const edited = await load(key);
  const own = edited ?? (file ? await load(file) : undefined);
  if (file && !own) throw new Error("this browser does not have that map; open its file again");
  return { order: own ? { ...order, maps: own, isOwn: true } : order, key, madeKey, isEdited: Boolean(edited) };
}

async function drawOnce() {
  const { order, key, madeKey, isEdited } = await wanted();
  const drawing = await draw(order);
  const maps = drawing.maps ?? order.maps;
  if (drawing.maps) made.set(madeKey, maps);
  if (made.size > REMEMBERED) made.delete([...made.keys()][0]);
  await show(drawing.content, `Map: ${drawing.title}`);
  const level = order.level < maps.length ? order.level : 0;
  if (key !== current.key || level !== current.level) {
    select(undefined);
    fit();
  } else if (isStale) {
    // What was typed meanwhile is newer than this.
    return;
  }
  current = { key, maps: [...maps], level };
  showPlaces(maps[level], drawing, order.sheet.reveal?.split(",") ?? [], order.sheet.view === "player");
  showLevels(maps.length, level);
  document.title = `${drawing.title} · cavegen studio`;
  part("command").textContent = drawing.command;
  part("own").hidden = !order.isOwn;
  part("discard").hidden = !isEdited;
  tell("warnings", drawing.warnings.map(capitalised).join("\n"));
  tell("error", "");
}

/** Draws one at a time, and then again if anything has changed meanwhile. */
async function refresh() {
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  part("stage").ariaBusy = "true";
  while (isStale) {
    isStale = false;
    await drawOnce().catch(complain);
  }
  isDrawing = false;
  part("stage").ariaBusy = "false";
}

function follow() {
  showForm(form, kind(), address(), change);
  find("back", HTMLButtonElement).disabled = !history.state?.depth;
  return refresh();
}

/**
 * A new map, or a step of a reveal, is a step in the history. Any other change replaces this one.
 * @param {Record<string, string>} changes
 */
function change(changes) {
  const next = address();
  const isNewMap = Object.keys(changes).some((name) => ["seed", "kind", "file", ...named(kind().recipe)].includes(name) && !RETOUCHES.includes(name));
  for (const [name, value] of Object.entries({ ...(isNewMap ? { reveal: "", level: "" } : {}), ...changes })) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  const depth = history.state?.depth ?? 0;
  if (isNewMap || "reveal" in changes) history.pushState({ depth: depth + 1 }, "", `?${next}`);
  else history.replaceState({ depth }, "", `?${next}`);
  return follow();
}

/**
 * Leaves behind the options of the present kind.
 * @param {Record<string, string>} changes
 */
function startAfresh(changes) {
  const cleared = ["seed", "file", ...named(kind().recipe), ...named(kind().sheet).filter((name) => name !== "page")];
  return change({ ...Object.fromEntries(cleared.map((name) => [name, ""])), ...changes });
}

/** @param {File | undefined} file */
async function bringIn(file) {
  if (!file) return;
  if (file.size > form.largestUpload) throw new Error(`the file passes the studio's limit of ${form.largestUpload >> 20} MB; the command line allows more`);
  const opened = await openFile(file, find("rough", HTMLInputElement).checked);
  const id = crypto.randomUUID().slice(0, 13);
  await keep(id, [opened.map]);
  await startAfresh({ kind: opened.kind, file: id });
  if (opened.warnings.length) tell("warnings", opened.warnings.map(capitalised).join("\n"));
}

async function download() {
  const drawing = await draw({ ...(await wanted()).order, format: find("format", HTMLSelectElement).value });
  const text = atob(drawing.content);
  const href = URL.createObjectURL(new Blob([new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))]));
  make("a", { href, download: drawing.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell("warnings", drawing.warnings.map(capitalised).join("\n"));
  tell("error", "");
}

connect({
  edit(id, words) {
    const map = JSON.parse(current.maps[current.level]);
    Object.assign(map.features.find((/** @type {{id: string}} */ feature) => feature.id === id), words);
    current.maps[current.level] = JSON.stringify(map);
    keep(current.key, [...current.maps]).catch(complain);
    refresh();
  },
  reveal: (labels) => change({ reveal: labels.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).join(",") }),
});

part("roll").onclick = () => change({ seed: freshSeed(), file: "" });
part("back").onclick = () => history.back();
part("copy").onclick = () => navigator.clipboard.writeText(part("command").textContent ?? "").catch(complain);
part("download").onclick = () => {
  const button = find("download", HTMLButtonElement);
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  download().catch(complain).finally(() => (button.ariaBusy = "false"));
};
part("discard").onclick = () => {
  if (!confirm("Discard your edits to this map?")) return;
  select(undefined);
  keep(current.key).then(refresh, complain);
};
part("kind").onchange = () => startAfresh({ kind: find("kind", HTMLSelectElement).value, seed: address().get("seed") ?? freshSeed() });
part("style").onchange = () => change({ style: find("style", HTMLSelectElement).value });
part("level").onchange = () => change({ level: find("level", HTMLSelectElement).value, reveal: "" });
part("seed").onchange = () => change({ seed: find("seed", HTMLInputElement).value || freshSeed() });
for (const radio of radios("view")) radio.onchange = () => change({ view: radio.value });
part("file").onchange = () => {
  const input = find("file", HTMLInputElement);
  bringIn(input.files?.[0]).catch(complain).finally(() => (input.value = ""));
};
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  bringIn(event.dataTransfer.files[0]).catch(complain);
});
addEventListener("popstate", follow);

/** @type {Record<string, () => void>} */
const KEYS = {
  r: () => part("roll").click(),
  b: () => part("back").click(),
  d: () => part("download").click(),
  v: () => change({ view: address().has("view") ? "" : "player" }),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  0: fit,
};
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (!isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key.toLowerCase()]?.();
});

if (!address().has("seed") && !address().has("file")) {
  history.replaceState(null, "", `?${new URLSearchParams([...address(), ["seed", freshSeed()]])}`);
}
follow();
