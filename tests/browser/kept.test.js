import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { OF_SERVER, anotherTab, command, drop, features, open, settled, start, visit } from "./studio.js";

function newHome(t) {
  const home = mkdtempSync(path.join(tmpdir(), "home"));
  process.on("exit", () => rmSync(home, { recursive: true }));
  return { restart: (port) => start(t, home, port) };
}

async function stop({ server }) {
  server.kill();
  await once(server, "exit");
}

async function write(page, field, text) {
  await page.click("#chambers button >> nth=0");
  await page.fill(field, text);
}

const firstRoom = async (page) => (await features(page)).find(({ role }) => role === "chamber");

test("edits outlast a closed tab, another port and another browser, and are listed", OF_SERVER, async (t) => {
  const home = newHome(t);
  const first = await home.restart();
  const page = await visit(t, first.url);
  await settled(page);
  await drop(page, "#########\n#...#...#\n#...+...#\n#########");
  await command(page, /cavegen render/);
  await write(page, "#name", "Brought in");
  await page.click("#roll");
  await command(page, /--seed/);
  await write(page, "#name", "Rolled");
  await command(page, /cavegen render/);
  await page.locator("#name").pressSequentially(" and left");
  await page.close();

  const again = await visit(t, (await home.restart()).url);
  await again.locator("#kept-maps li").nth(1).waitFor();
  await stop(first);
  await again.reload();
  for (const [index, name] of ["Rolled and left", "Brought in"].entries()) {
    await again.click(`#kept-maps .open >> nth=${index}`);
    await again.locator("#chambers").filter({ hasText: name }).waitFor();
  }
  again.once("dialog", (dialog) => dialog.accept());
  await again.click("#kept-maps .forget >> nth=0");
  await again.locator("#kept-maps li").nth(1).waitFor({ state: "detached" });
});

test("typing a default keeps the edits, and a new scale restates the notes on show", async (t) => {
  // One of this cave's notes gives a depth.
  const page = await open(t, "?seed=15");
  await write(page, "#name", "Still here");
  await command(page, /cavegen render/);
  await page.fill("[name=rooms]", "12");
  await page.press("[name=rooms]", "Enter");
  await page.click("#more summary");
  await page.fill("[name=scale]", "5ft");
  await page.press("[name=scale]", "Enter");
  assert.equal((await firstRoom(page)).name, "Still here");
  assert.equal(await page.locator("#kept-maps li").count(), 1);
  let notes = "";
  for (let room = 1; room < 12; room++) {
    await page.click(`#chambers button >> nth=${room}`);
    notes += await page.inputValue("#note");
  }
  assert.match(notes, /\d\u00a0ft/);
  assert.doesNotMatch(notes, /\d\u00a0m\b/);
});

test("two tabs that rewrite one note both keep their text", async (t) => {
  const first = await open(t, "?seed=7");
  const second = await anotherTab(first, "?seed=7");
  await write(first, "#note", "A bear.");
  await command(first, /cavegen render/);
  await write(second, "#note", "A wolf.");
  await second.locator("#conflict").filter({ hasText: "A bear." }).waitFor();
  await first.locator("#note").pressSequentially(" Asleep.");
  await first.locator("#conflict").filter({ hasText: "A wolf." }).waitFor();
  await settled(first);
  await second.reload();
  assert.deepEqual((await firstRoom(second)).note.split("\n\n").sort(), ["A bear. Asleep.", "A wolf."]);

  // With both on show, the GM can settle it.
  await write(second, "#note", "A bear and a wolf.");
  assert.equal((await firstRoom(second)).note, "A bear and a wolf.");
});

test("what is typed while the studio is stopped is kept once it is back", OF_SERVER, async (t) => {
  const home = newHome(t);
  const studio = await home.restart();
  const page = await visit(t, studio.url, "?seed=7");
  await settled(page);
  await stop(studio);
  await write(page, "#name", "In the dark");
  await page.locator("#error").filter({ hasText: "has stopped" }).waitFor();
  await home.restart(new URL(studio.url).port);
  await command(page, /cavegen render/);
  await page.reload();
  assert.equal((await firstRoom(page)).name, "In the dark");
});

test("what the first release kept in the browser is taken over", async (t) => {
  const [cave, dungeon] = ["cave", "dungeon"].map((kind) => readFileSync(new URL(`../format-1/${kind}.json`, import.meta.url), "utf8"));
  const rewritten = (saved) => {
    const map = JSON.parse(saved);
    for (const own of map.features.filter(({ role }) => role === "chamber")) Object.assign(own, { name: `Old ${own.id}`, note: `Kept\nin ${own.id}.` });
    return [JSON.stringify(map)];
  };
  const page = await open(t, "?seed=1");
  await page.evaluate((entries) => new Promise((resolve) => {
    const opening = indexedDB.open("cavegen", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("maps");
      for (const [key, maps] of entries) store.put(maps, key);
    };
    opening.onsuccess = () => resolve(opening.result.close());
  }), [['["cave",[["seed","old"],["rooms","5"]]]', rewritten(cave)], ["0a1b2c3d-4e5f", [dungeon]], ['"0a1b2c3d-4e5f"', rewritten(dungeon)]]);
  const whole = (all) => all.map(({ id, name, note, geometry }) => ({ id, name, note, geometry }));
  for (const [query, saved] of [["?seed=old&rooms=5", cave], ["?kind=dungeon&file=0a1b2c3d-4e5f", dungeon]]) {
    const kept = whole(JSON.parse(rewritten(saved)).features);
    await page.goto(new URL(query, page.url()).href);
    assert.deepEqual(whole(await features(page)), kept);
    assert.equal(await page.locator("#kept-maps li").count(), 2);
    await page.click("#edit");
    await page.click("#whole [name=Flip]");
    assert.notDeepEqual(whole(await features(page)), kept);
    await page.click("#undo");
    assert.deepEqual(whole(await features(page)), kept);
  }
});

test("a kept map whose record has no steps opens, and can be changed", OF_SERVER, async (t) => {
  const page = await open(t, "?seed=1");
  const folder = path.join(await page.textContent("#kept-folder"), "0a1b");
  const saved = readFileSync(new URL("../format-1/cave.json", import.meta.url), "utf8");
  const { id } = JSON.parse(saved).features.find(({ role }) => role === "chamber");
  const drafts = [{ level: 0, feature: id, field: "name", tab: "a", sequence: 1, text: "From before" }];
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "level-1.json"), saved);
  writeFileSync(path.join(folder, "record.json"), JSON.stringify({ version: 1, title: "Old", levels: 1, address: "kind=cave", key: null, print: "", updated: 1, drafts }));
  await page.goto(new URL("?file=0a1b&edit=select", page.url()).href);
  const before = await firstRoom(page);
  await page.click("#whole [name=Flip]");
  const after = await firstRoom(page);
  assert.deepEqual([before.name, after.name], ["From before", "From before"]);
  assert.notDeepEqual(after.geometry, before.geometry);
});
