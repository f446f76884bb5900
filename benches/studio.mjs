// Times the studio in Chromium, from a change to the frame after its map is painted.
// After `npm ci` in tests/browser: CAVEGEN=target/release/cavegen node benches/studio.mjs
import { DESKTOP, launch, serve } from "../tests/browser/support.js";

const ROUNDS = 30;
const [{ server, url }, browser] = [await serve(), await launch()];
const page = await browser.newPage(DESKTOP);

async function time([selector, value]) {
  const [start, picture] = [performance.now(), document.getElementById("picture")];
  const shown = new Promise((resolve) => new MutationObserver(resolve).observe(picture, { attributeFilter: ["aria-label"] }));
  const control = document.querySelector(selector);
  if (value) Object.assign(control, { value }).dispatchEvent(new Event("change"));
  else control.click();
  await shown;
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return performance.now() - start;
}

const CHANGES = {
  "Roll again": () => ["#roll"],
  "Switch the view": () => ["[name=view]:not(:checked)"],
  "Type a seed": (round) => ["#seed", `typed ${round}`],
  "Change the style": (round) => ["#style", ["classic", "flat", "parchment", "sketch", "watercolor", "ink"][round % 6]],
};
console.log("| Change | Median | Slowest tenth |\n|---|---|---|");
for (const [name, change] of Object.entries(CHANGES)) {
  await page.goto(`${url}?seed=1`);
  await page.locator("#stage[aria-busy=false]").waitFor();
  await page.focus(change(0)[0]);
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForTimeout(700);
    times.push(await page.evaluate(time, change(round)));
  }
  times.sort((a, b) => a - b);
  console.log(`| ${name} | ${times[ROUNDS / 2].toFixed(0)} ms | ${times[ROUNDS * 0.9].toFixed(0)} ms |`);
}
server.kill();
await browser.close();
