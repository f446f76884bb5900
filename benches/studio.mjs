// Times the studio in Chromium, from a change to the frame after its map is painted.
// After `npm ci` in tests/browser: CAVEGEN=target/release/cavegen node benches/studio.mjs
import { DESKTOP, launch, serve } from "../tests/browser/support.js";

const ROUNDS = 40;
const [{ server, url }, browser] = [await serve(), await launch()];
const page = await browser.newPage(DESKTOP);
await page.goto(`${url}?seed=1`);
await page.locator("#stage[aria-busy=false]").waitFor();

console.log("| Change | Median | Slowest tenth |\n|---|---|---|");
for (const [name, key] of [["Roll again", "r"], ["Switch the view", "v"]]) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForTimeout(300);
    times.push(await page.evaluate(async (own) => {
      const start = performance.now();
      const shown = new Promise((resolve) => new MutationObserver(resolve).observe(document.getElementById("sheet"), { childList: true }));
      dispatchEvent(new KeyboardEvent("keydown", { key: own }));
      await shown;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return performance.now() - start;
    }, key));
  }
  times.sort((a, b) => a - b);
  console.log(`| ${name} | ${times[ROUNDS / 2].toFixed(0)} ms | ${times[ROUNDS * 0.9].toFixed(0)} ms |`);
}
server.kill();
await browser.close();
