import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, binary, launch, overflows, watchedPage } from "./support.js";

const site = mkdtempSync(path.join(tmpdir(), "gallery"));
const root = `${pathToFileURL(site)}/`;
let browser;

before(async () => {
  execFileSync(binary, ["gallery", "--month", "2027-02", "--base-url", "https://example.org/", "--quiet", "-o", site]);
  browser = await launch();
});
after(async () => {
  await browser.close();
  rmSync(site, { recursive: true });
});

test("the index has a map for each day, led by caves, and filters them", async () => {
  const { page, faults } = await watchedPage(browser, root);
  await page.goto(`${root}index.html`);
  const shown = () => page.locator(".cards li:visible").evaluateAll((cards) => cards.map((card) => ({ ...card.dataset })));
  const all = await shown();
  assert.equal(all.length, 28);
  assert.equal(new Set(all.map((card) => card.kind)).size, 7);
  assert.ok(new Set(all.map((card) => card.style)).size >= 5);
  assert.ok(all[0].kind === "cave" && all.filter((card) => card.kind === "cave").length >= 12);

  await page.locator("label:has([value=dungeon])").click();
  assert.deepEqual(await shown(), all.filter((card) => card.kind === "dungeon"));
  await page.locator("label:has([value=ink])").click();
  await page.reload();
  assert.deepEqual(await shown(), all.filter((card) => card.kind === "dungeon" && card.style === "ink"));
  await page.locator(".cards li:visible a").first().click();
  await page.locator(".command").filter({ hasText: /^cavegen dungeon --seed 2027-02-.* --style ink/ }).waitFor();
  assert.equal(await page.locator(".key h2").filter({ hasText: /^\d+\./ }).count(), 12);
  assert.deepEqual(faults, []);
});

test("from disk, a page draws the Universal VTT that the command writes", async () => {
  const { page, faults } = await watchedPage(browser, root);
  const [card] = JSON.parse(readFileSync(path.join(site, "cavegen-gallery.json"))).months["2027-02"].cards;
  await page.goto(`${root}2027-02/${card.id}.html`);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Universal VTT" }).click()]);
  assert.equal(download.suggestedFilename(), card.saved.replace(".json", ".dd2vtt"));
  const line = ["render", path.join(site, "2027-02", card.saved), "--style", card.style, "-q", "--format", "dd2vtt", "-o", "-"];
  const files = [readFileSync(await download.path()), execFileSync(binary, line, { maxBuffer: 1e9, stdio: "pipe" })];
  const [drawn, written] = files.map((bytes) => JSON.parse(bytes));
  assert.deepEqual({ ...drawn, image: "" }, { ...written, image: "" });

  const [ours, theirs] = await page.evaluate((images) => Promise.all(images.map(async (data) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]));
    const small = new OffscreenCanvas(200, 200).getContext("2d");
    small.imageSmoothingQuality = "high";
    small.drawImage(picture, 0, 0, 200, 200);
    return { size: [picture.width, picture.height], pixels: [...small.getImageData(0, 0, 200, 200).data] };
  })), [drawn.image, written.image]);
  assert.deepEqual(ours.size, theirs.size);
  assert.ok(ours.pixels.every((value, index) => Math.abs(value - theirs.pixels[index]) < 24));
  assert.deepEqual(faults, []);
});

test("from disk on a phone, every link resolves, every picture shows, and no page is too wide", async () => {
  const { page, faults } = await watchedPage(browser, root, PHONE);
  const pages = new Set([`${root}index.html`]);
  for (const url of pages) {
    await page.goto(url);
    assert.equal(await overflows(page), false, url);
    const links = await page.locator("[href], [src]").evaluateAll((all) => all.map((one) => one.href ?? one.src));
    for (const link of links.filter((link) => link !== "data:,")) {
      assert.ok(link.startsWith(root) && statSync(new URL(link)).size > 0, link);
      if (link.endsWith(".html")) pages.add(link);
    }
    const broken = await page.locator("img").evaluateAll(async (images) => {
      await Promise.allSettled(images.map((image) => Object.assign(image, { loading: "eager" }).decode()));
      return images.filter((image) => !image.naturalWidth || !(image.alt || image.closest("a").innerText)).map((image) => image.src);
    });
    assert.deepEqual(broken, []);
  }
  assert.equal(pages.size, 28 + 3);
  assert.deepEqual(faults, []);
});
