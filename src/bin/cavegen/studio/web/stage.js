// Shows the sheet, and lets it be panned and zoomed by pointer, wheel and keys.
import { find, part } from "./page.js";
import { paint, read } from "./painter.js";

const MOST_ZOOM = 16;
/** In pixels: round a fitted sheet, and how far a click may stray before it is a drag. */
const MARGIN = 18;
const SLOP = 5;
/** In milliseconds: how long the view stays still before it is painted sharp again. */
const REST = 90;

const stage = part("stage");
const sheet = part("sheet");
const picture = find("picture", HTMLCanvasElement);
/** @type {import("./painter.js").Sheet} */
let paper = { width: 210, height: 297, marks: [] };
/** The middle of the stage, as a share of the sheet. */
let view = { zoom: 1, x: 0.5, y: 0.5 };
/** @type {Map<number, PointerEvent>} */
const pointers = new Map();
let [travel, rest] = [0, 0];

/**
 * The pixels to a millimetre at which so much of the sheet fills the stage.
 * @param {number} width
 * @param {number} height
 */
const scale = (width, height) => Math.min((stage.clientWidth - 2 * MARGIN) / width, (stage.clientHeight - 2 * MARGIN) / height);

function size() {
  const fitted = scale(paper.width, paper.height);
  return { width: paper.width * fitted * view.zoom, height: paper.height * fitted * view.zoom };
}

/**
 * Keeps the middle of the view where no more than a margin shows beside the sheet.
 * @param {number} share
 * @param {number} room
 * @param {number} length
 */
function within(share, room, length) {
  const least = Math.min(0.5, (room / 2 - MARGIN) / length);
  return Math.min(1 - least, Math.max(least, share));
}

function place() {
  const { width, height } = size();
  view = { ...view, x: within(view.x, stage.clientWidth, width), y: within(view.y, stage.clientHeight, height) };
  const [left, top] = [stage.clientWidth / 2 - view.x * width, stage.clientHeight / 2 - view.y * height];
  Object.assign(sheet.style, { width: `${width}px`, height: `${height}px`, translate: `${Math.round(left)}px ${Math.round(top)}px` });
  clearTimeout(rest);
  rest = setTimeout(repaint, REST);
}

/**
 * @param {number} x
 * @param {number} y
 */
export function pan(x, y) {
  view = { ...view, x: view.x - x / size().width, y: view.y - y / size().height };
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

/** @param {number[]} [area] Its left, top, right and bottom on the sheet, in millimetres. By default, all of it. */
export function fit([left, top, right, bottom] = [0, 0, paper.width, paper.height]) {
  const closeness = scale(right - left, bottom - top) / scale(paper.width, paper.height);
  view = { zoom: Math.min(MOST_ZOOM, Math.max(1, closeness)), x: (left + right) / 2 / paper.width, y: (top + bottom) / 2 / paper.height };
  place();
}

/**
 * @param {string} svg
 * @param {string} description
 * @param {() => void} frame Sets the view, once the size of the sheet is known.
 */
export function show(svg, description, frame) {
  paper = read(svg);
  picture.ariaLabel = description;
  document.body.style.setProperty("--tallness", `${paper.height / paper.width}`);
  sheet.querySelector("svg")?.setAttribute("viewBox", `0 0 ${paper.width} ${paper.height}`);
  frame();
  place();
  repaint();
}

/** Paints the part of the sheet that is in view. The canvas then moves and stretches with the sheet. */
function repaint() {
  clearTimeout(rest);
  const [all, seen] = [sheet.getBoundingClientRect(), stage.getBoundingClientRect()];
  const [left, top] = [Math.max(0, Math.floor(seen.left - all.left)), Math.max(0, Math.floor(seen.top - all.top))];
  const [width, height] = [Math.min(all.width - left, seen.width + 1), Math.min(all.height - top, seen.height + 1)].map(Math.floor);
  const context = picture.getContext("2d");
  if (!context || width < 1 || height < 1) return;
  Object.assign(picture, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const [across, down] = [all.width, all.height].map((whole) => (/** @type {number} */ length) => `${100 * length / whole}%`);
  Object.assign(picture.style, { left: across(left), top: down(top), width: across(width), height: down(height) });
  paint(context, paper, [all.width / paper.width, -left, -top].map((length) => length * devicePixelRatio));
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
new ResizeObserver(place).observe(stage);
