// Shows the sheet, and lets it be panned and zoomed by pointer, wheel and keys.
import { find, part } from "./page.js";

const MOST_ZOOM = 16;
/** In pixels: round a fitted sheet, and how far a click may stray before it is a drag. */
const MARGIN = 18;
const SLOP = 5;

const stage = part("stage");
const sheet = part("sheet");
/** In millimetres. */
let paper = { width: 210, height: 297 };
/** The middle of the stage, as a share of the sheet. */
let view = { zoom: 1, x: 0.5, y: 0.5 };
/** @type {Map<number, PointerEvent>} */
const pointers = new Map();
let travel = 0;

function size() {
  const fitted = Math.min((stage.clientWidth - 2 * MARGIN) / paper.width, (stage.clientHeight - 2 * MARGIN) / paper.height);
  return { width: paper.width * fitted * view.zoom, height: paper.height * fitted * view.zoom };
}

function place() {
  const { width, height } = size();
  const [left, top] = [stage.clientWidth / 2 - view.x * width, stage.clientHeight / 2 - view.y * height];
  Object.assign(sheet.style, { width: `${width}px`, height: `${height}px`, translate: `${Math.round(left)}px ${Math.round(top)}px` });
}

/**
 * @param {number} x
 * @param {number} y
 */
export function pan(x, y) {
  const within = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
  view = { ...view, x: within(view.x - x / size().width), y: within(view.y - y / size().height) };
  place();
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [about] The point that stays still.
 */
export function zoom(factor, about) {
  const [box, before] = [stage.getBoundingClientRect(), view.zoom];
  view.zoom = Math.min(MOST_ZOOM, Math.max(1, before * factor));
  const shrink = 1 - view.zoom / before;
  if (view.zoom === 1) fit();
  else if (about) pan((about.clientX - box.left - box.width / 2) * shrink, (about.clientY - box.top - box.height / 2) * shrink);
  else place();
}

export function fit() {
  view = { zoom: 1, x: 0.5, y: 0.5 };
  place();
}

/**
 * Replaces the picture once the new one is ready, so that nothing flickers.
 * @param {string} svg
 * @param {string} description
 */
export async function show(svg, description) {
  const picture = Object.assign(new Image(), { id: "picture", alt: description, draggable: false });
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await new Promise((resolve, reject) => Object.assign(picture, { onload: resolve, onerror: () => reject(new Error("the browser cannot show this map")) }));
  const old = find("picture", HTMLImageElement);
  old.replaceWith(picture);
  URL.revokeObjectURL(old.src);
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  paper = { width: Number(width), height: Number(height) };
  find("targets", SVGSVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
  place();
}

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002) * (event.deltaMode ? 20 : 1)), event);
}, { passive: false });

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  pointers.set(event.pointerId, event);
  travel = 0;
});

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
  const other = [...pointers.values()].find((pointer) => pointer !== last);
  pointers.set(event.pointerId, event);
  travel += Math.hypot(x, y);
  if (other) {
    const reach = (/** @type {PointerEvent} */ own) => Math.max(1, Math.hypot(own.clientX - other.clientX, own.clientY - other.clientY));
    zoom(reach(event) / reach(last), other);
  } else if (travel > SLOP) {
    pan(x, y);
  }
});

for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(end, (event) => pointers.delete(event.pointerId));
}

// The end of a drag is no click on a chamber.
stage.addEventListener("click", (event) => travel > SLOP && event.stopPropagation(), { capture: true });

stage.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
  if (!way || event.altKey) return;
  event.preventDefault();
  pan(60 * way[0], 60 * way[1]);
});

part("zoom-in").onclick = () => zoom(1.5);
part("zoom-out").onclick = () => zoom(1 / 1.5);
part("zoom-fit").onclick = fit;
new ResizeObserver(place).observe(stage);
