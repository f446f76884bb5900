// Joins the parts. The address holds every choice, and each change of it draws the map again.
import { RETOUCHES, address, changed, given, named, revealName, revealed, wantedLevel } from "./address.js";
import { connect, select, showPlaces } from "./chambers.js";
import { changesInFocus, showForm, showLevels } from "./form.js";
import { capitalised, find, make, part, radios, tell } from "./page.js";
import { draw, drawAhead, getForm, openFile } from "./server.js";
import { fit, show, zoom } from "./stage.js";
import { keep, load } from "./store.js";

/** @import {Drawing, Order} from "./server.js" */

/** How many of the maps last seen are kept, so that going back need not make them again. */
const REMEMBERED = 20;
/** In millimetres. */
const PAGE_MARGIN = 12;
/** In milliseconds: how long the page must be left alone before it works ahead. */
const PAUSE = 250;
/** In milliseconds: how long a drawing may take before the old one fades. A delayed transition would slow every drawing. */
const PATIENCE = 250;
const OF_ROOMS = ["cave", "dungeon"];

const form = await getForm();
/** @type {Map<string, string[]>} */
const made = new Map();
/** The map on show. Its key names its edits in the store. */
let current = { key: "", maps: /** @type {string[]} */ ([]), level: 0 };
let view = "";
let [isDrawing, isStale, isPageWanted] = [false, false, false];
let [nextSeed, pause] = ["", 0];
/** @type {number[] | undefined} */
let mapArea;

const kind = () => form.kinds.find((own) => own.name === address().get("kind")) ?? form.kinds[0];
const freshSeed = () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 100_000_000}`;

/** @param {unknown} error */
const complain = (error) => tell("error", capitalised(error instanceof Error ? error.message : `${error}`));

/** What the address asks for, the key of any edits to it, and that of the map as it is made. */
async function wanted(from = address()) {
  const [file, recipe] = [from.get("file"), given(["seed", ...named(kind().recipe)], from)];
  const shaping = Object.entries(recipe).filter(([name]) => !RETOUCHES.includes(name));
  const key = JSON.stringify(file ?? [kind().name, shaping]);
  const madeKey = `${key} ${recipe.scale}`;
  /** @type {Order} */
  const order = {
    kind: kind().name,
    recipe,
    sheet: { ...given(["view", ...named(kind().sheet)], from), ...(revealed(from).length ? { reveal: revealed(from).join() } : {}) },
    style: from.get("style") ?? undefined,
    level: wantedLevel(from),
    maps: made.get(madeKey) ?? [],
    isOwn: false,
  };
  const edited = await load(key);
  const own = edited ?? (file ? await load(file) : undefined);
  if (file && !own) throw new Error("this browser does not have that map; open its file again");
  return { order: own ? { ...order, maps: own, isOwn: true } : order, key, madeKey, isEdited: Boolean(edited) };
}

/**
 * Where a map of rooms lies on its sheet, with the title above it. Any other map fills its sheet.
 * @param {{kind: string, frame: number[]}} map
 * @param {Drawing} drawing
 */
function areaOf({ kind: own, frame }, { origin, unit }) {
  if (!origin || !unit || !OF_ROOMS.includes(own)) return undefined;
  const [left, , right, bottom] = frame.map((cells, side) => origin[side % 2] + cells * (unit[0] - origin[0]));
  return [Math.min(left, PAGE_MARGIN), PAGE_MARGIN, right + left - Math.min(left, PAGE_MARGIN), bottom];
}

async function drawOnce() {
  const { order, key, madeKey, isEdited } = await wanted();
  const drawing = await draw(order);
  const maps = drawing.maps ?? order.maps;
  if (drawing.maps) made.set(madeKey, maps);
  if (made.size > REMEMBERED) made.delete([...made.keys()][0]);
  const level = order.level < maps.length ? order.level : 0;
  const map = JSON.parse(maps[level]);
  const isAnother = key !== current.key || level !== current.level;
  if (isAnother) select(undefined);
  // What was typed meanwhile is newer than this.
  if (isAnother || !isStale) {
    showPlaces(map.features, drawing, order.sheet.reveal?.split(",") ?? [], order.sheet.view === "player");
    document.body.dataset.shown = order.sheet.view ?? "gm";
  }
  const before = `${mapArea}`;
  mapArea = areaOf(map, drawing);
  show(drawing.content, `Map: ${drawing.title}`, () => (isAnother || `${mapArea}` !== before) && fit(isPageWanted ? undefined : mapArea));
  current = { key, maps, level };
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
  clearTimeout(pause);
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  part("stage").ariaBusy = "true";
  const fading = setTimeout(() => part("stage").classList.add("slow"), PATIENCE);
  while (isStale) {
    isStale = false;
    await drawOnce().catch(complain);
  }
  isDrawing = false;
  clearTimeout(fading);
  part("stage").classList.remove("slow");
  part("stage").ariaBusy = "false";
  pause = setTimeout(() => workAhead().catch(complain), PAUSE);
}

const rolling = () => ({ seed: (nextSeed ||= freshSeed()), file: "" });
const switching = () => ({ view: view ? "" : "player" });

/** Asks for the changes that are likeliest next. */
async function workAhead() {
  if (isDrawing) return;
  // A half-typed size could hold the server up for seconds on the other kinds.
  const isCheap = (/** @type {Record<string, string>} */ changes) => OF_ROOMS.includes(kind().name) || !changed(changes, kind()).isNewMap;
  const likely = [...changesInFocus(address()).filter(isCheap), rolling(), switching()];
  const ahead = await Promise.all(likely.map((changes) => wanted(changed(changes, kind()).next)));
  await drawAhead(ahead.map(({ order }) => order));
}

function follow() {
  view = address().get("view") ?? "";
  document.body.dataset.wanted = view || "gm";
  showForm(form, kind(), address(), change);
  find("back", HTMLButtonElement).disabled = !history.state?.depth;
  return refresh();
}

/**
 * A new map, or a step of a reveal, is a step in the history. Any other change replaces this one.
 * @param {Record<string, string>} changes
 */
function change(changes) {
  const { next, isNewMap } = changed(changes, kind());
  const depth = history.state?.depth ?? 0;
  if (isNewMap || revealName() in changes) history.pushState({ depth: depth + 1 }, "", `?${next}`);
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
  await keep(id, () => [opened.map]);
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
    const { key, maps, level } = current;
    keep(key, (kept = maps) => {
      const map = JSON.parse(kept[level]);
      Object.assign(map.features.find((/** @type {{id: string}} */ feature) => feature.id === id), words);
      return kept.with(level, JSON.stringify(map));
    }).catch(complain);
    refresh();
  },
  toggle(label) {
    const labels = revealed().includes(label) ? revealed().filter((own) => own !== label) : [...revealed(), label];
    // With none left, players would see it all.
    if (labels.length || !view) change({ [revealName()]: labels.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).join() });
  },
  revealAll: () => change({ [revealName()]: "" }),
});

for (const id of ["zoom-map", "zoom-page"]) {
  part(id).onclick = () => {
    isPageWanted = id === "zoom-page";
    fit(isPageWanted ? undefined : mapArea);
  };
}
part("roll").onclick = () => {
  change(rolling());
  nextSeed = "";
};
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
  keep(current.key, () => undefined).then(refresh, complain);
};
part("kind").onchange = () => startAfresh({ kind: find("kind", HTMLSelectElement).value, seed: address().get("seed") ?? freshSeed() });
part("style").onchange = () => change({ style: find("style", HTMLSelectElement).value });
part("level").onchange = () => change({ level: find("level", HTMLSelectElement).value });
part("seed").onchange = () => change({ seed: find("seed", HTMLInputElement).value || freshSeed() });
for (const radio of radios("view")) radio.onchange = () => change({ view: radio.value });
// A list's `input` comes just before its `change`, which is too late to be of use.
addEventListener("input", ({ target }) => target instanceof HTMLInputElement && target.type === "text" && workAhead().catch(complain));
addEventListener("focusin", () => changesInFocus(address()).length && workAhead().catch(complain));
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
// Going back must not show the players the GM's view.
addEventListener("popstate", () => change({ view }));

/** @type {Record<string, () => void>} */
const KEYS = {
  r: () => part("roll").click(),
  b: () => part("back").click(),
  d: () => part("download").click(),
  v: () => change(switching()),
  "+": () => zoom(1.5),
  "=": () => zoom(1.5),
  "-": () => zoom(1 / 1.5),
  m: () => part("zoom-map").click(),
  0: () => part("zoom-page").click(),
};
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (!isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key.toLowerCase()]?.();
});

if (!address().has("seed") && !address().has("file")) {
  history.replaceState(null, "", `?${new URLSearchParams([...address(), ["seed", freshSeed()]])}`);
}
change({ view: /^(gm)?$/i.test(address().get("view") ?? "") ? "" : "player" });
