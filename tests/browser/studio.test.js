import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { anotherTab, command, download, drop, features, open, pickStyle, settled, start, visit } from "./studio.js";
import { PHONE, binary, overflows } from "./support.js";

/** Clicks the map where the sheet draws a chamber's number. */
async function clickNumber(page, number) {
  const svg = (await download(page, "svg")).bytes.toString();
  const [x, y] = await page.evaluate(([text, label]) => {
    const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const layer = [...sheet.children].find((group) => group.getAttribute("inkscape:label") === "Numbers");
    const { e, f } = layer.querySelector(`[aria-label="${label}"]`).transform.baseVal[0].matrix;
    const box = document.getElementById("sheet").getBoundingClientRect();
    const scale = box.width / sheet.viewBox.baseVal.width;
    return [box.left + (e / 50 + 1) * scale, box.top + (f / 50 - 1) * scale];
  }, [svg, number]);
  await page.mouse.click(x, y);
}

test("rolling changes the address and the command, and going back restores them", async (t) => {
  const page = await open(t, "?seed=first");
  const title = await page.title();
  await page.click("#roll");
  await command(page, /--seed \d+ /);
  await page.fill("[name=rooms]", "5");
  await page.press("[name=rooms]", "Enter");
  await command(page, /--rooms 5/);
  const seed = new URL(page.url()).searchParams.get("seed");
  assert.deepEqual((await download(page, "svg")).bytes, execFileSync(binary, ["--seed", seed, "--rooms", "5", "-q", "-o", "-", "--format", "svg"]));
  await page.click("#back");
  await command(page, /--seed \d+ -o/);
  await page.click("#back");
  await command(page, /--seed first/);
  assert.equal(await page.title(), title);
});

test("a map is asked for while its seed is typed, and shown only on Enter", async (t) => {
  const page = await open(t, "?seed=first");
  const title = await page.title();
  const asked = () => globalThis.orders.filter(({ recipe, maps }) => recipe.seed === "typed" && !maps.length).length;
  await page.fill("#seed", "typed");
  await page.waitForFunction(asked);
  // This waits its turn behind the drawing.
  await page.evaluate(async () => (await import("./server.js")).askAhead("form", ""));
  const before = await page.evaluate(asked);
  assert.equal(await page.title(), title);
  await page.press("#seed", "Enter");
  await command(page, /--seed typed/);
  assert.equal(await page.evaluate(asked), before);
  assert.notEqual(await page.title(), title);
});

test("a half-typed mistake is told only on Enter", async (t) => {
  const page = await open(t, "?seed=first");
  await page.fill("[name=rooms]", "0");
  await page.waitForFunction(() => globalThis.statuses.includes(400));
  assert.equal(await page.isHidden("#error"), true);
  await page.press("[name=rooms]", "Enter");
  await page.locator("#error").filter({ hasText: /rooms/i }).waitFor();
});

test("an edit outlasts a reload, a change of style and a roll, and players never see it", async (t) => {
  const page = await open(t, "?seed=7");
  await clickNumber(page, "3");
  await page.fill("#name", "<b>Gorp’s</b> Larder");
  await page.fill("#aloud", "It reeks in here.");
  await page.locator("#note").pressSequentially("Two trolls.");
  await command(page, /cavegen render/);
  await page.reload();
  await pickStyle(page, "parchment");
  await command(page, /--style parchment/);
  await page.click("#roll");
  await command(page, /--seed/);
  await page.click("#back");
  await command(page, /cavegen render/);
  const chamber = (await features(page)).find((feature) => feature.label === "3" && feature.role === "chamber");
  assert.equal(chamber.name, "<b>Gorp’s</b> Larder");
  assert.match(chamber.note, /Two trolls\./);
  assert.equal(chamber.aloud, "It reeks in here.");
  assert.match(await page.innerText("#chambers"), /<b>Gorp’s<\/b> Larder/);
  assert.match((await download(page, "svg")).bytes.toString(), /aria-label="[^"]*Gorp/);

  await page.selectOption("#audience", "handout");
  const handout = await download(page, "svg");
  assert.match(handout.name, /-players\.svg$/);
  assert.doesNotMatch(handout.bytes.toString(), /Gorp|trolls\.|reeks/);

  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#discard");
  await command(page, /--seed 7/);
});

test("two tabs keep each other's edits, and a cleared title comes back", async (t) => {
  const first = await open(t, "?seed=7&title=Mine");
  const second = await anotherTab(first, first.url());
  for (const [index, page] of [first, second].entries()) {
    await page.click(`#chambers button >> nth=${index}`);
    await page.fill("#name", `Edit ${index}`);
    await command(page, /cavegen render mine/);
  }
  await first.goto(new URL("?seed=7", first.url()).href);
  await command(first, /cavegen render (?!mine)/);
  assert.match(await first.innerText("#chambers"), /Edit 0[^]*Edit 1/);
});

test("every kind draws, and downloads in each format that is offered", async (t) => {
  const page = await open(t, "?seed=3&rooms=3&dpi=20");
  const starts = { svg: "<?xml", png: "\x89PNG", pdf: "%PDF", json: "{", md: "# ", dd2vtt: "{", wz: "PK", jpg: "\xff\xd8", zip: "PK" };
  const seen = new Set();
  for (const kind of ["cave", "skirmish", "dungeon", "overworld", "lanes", "village", "journey"]) {
    if (kind !== "cave") await page.selectOption("#kind", kind);
    await command(page, kind === "cave" ? "--rooms 3" : `cavegen ${kind}`);
    for (const format of await page.locator("#format option").evaluateAll((all) => all.map((one) => one.value))) {
      if (seen.has(format) && format !== "svg") continue;
      assert.ok((await download(page, format)).bytes.toString("latin1").startsWith(starts[format]), `${kind} ${format}`);
      seen.add(format);
    }
  }
  assert.equal(seen.size, Object.keys(starts).length);
});

test("the canvas shows what the browser makes of the downloaded SVG", async (t) => {
  for (const query of ["style=ink", "style=watercolor", "kind=overworld&size=60x40", "kind=journey&style=parchment&title=%22%3E%3Cg%3E"]) {
    const page = await open(t, `?seed=2&${query}`);
    await page.keyboard.press("0");
    const svg = (await download(page, "svg")).bytes.toString();
    await page.waitForFunction(() => document.getElementById("picture").style.top === "0%" && parseFloat(document.getElementById("picture").style.height) > 99);
    const differing = await page.evaluate(async (text) => {
      const [ours, image] = [document.getElementById("picture"), new Image()];
      image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
      await image.decode();
      const { width, height } = document.getElementById("sheet").getBoundingClientRect();
      const theirs = new OffscreenCanvas(ours.width, ours.height).getContext("2d");
      theirs.drawImage(image, 0, 0, width, height);
      const [a, b] = [ours.getContext("2d"), theirs].map((context) => context.getImageData(0, 0, ours.width, ours.height).data);
      return a.filter((value, index) => Math.abs(value - b[index]) > 60).length / a.length;
    }, svg);
    assert.ok(differing < 0.003, `${query}: ${differing}`);
  }
});

test("a dropped map is drawn and kept, and a bad one is explained", async (t) => {
  const page = await open(t, "?seed=1");
  await drop(page, '{"format": "cavegen"');
  await page.locator("#error:visible").waitFor();
  await drop(page, "#########\n#...#...#\n#...+...#\n#########");
  await command(page, /cavegen render/);
  await page.reload();
  await command(page, /cavegen render/);
  assert.equal(await page.locator("#chambers li").count(), 2);
  assert.equal(await page.isVisible("#error"), false);
});

test("it works from the keyboard", async (t) => {
  const page = await open(t, "?seed=1");
  const box = () => page.locator("#sheet").boundingBox();
  const tabTo = async (selector) => {
    for (let step = 0; !(await page.evaluate((own) => document.activeElement.matches(own), selector)); step++) {
      assert.ok(step < 22, selector);
      await page.keyboard.press("Tab");
    }
  };
  await page.keyboard.press("r");
  await command(page, /--seed \d\d/);
  const fitted = await box();
  await tabTo("#stage");
  await page.keyboard.press("+");
  const zoomed = await box();
  await page.keyboard.press("ArrowDown");
  assert.ok(zoomed.width > 1.4 * fitted.width && (await box()).y < zoomed.y);
  await page.keyboard.press("0");
  assert.ok((await box()).width < fitted.width);
  await page.keyboard.press("m");
  assert.deepEqual(await box(), fitted);

  await tabTo("#chambers button");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("Red vault");
  await page.keyboard.press("Enter");
  await page.locator("#chambers button:focus").filter({ hasText: "1 Red vault" }).waitFor();
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("d")]);
  assert.match(file.suggestedFilename(), /\.pdf$/);
});

test("on a phone the whole map shows, and a drag pans it without choosing a chamber", async (t) => {
  const page = await open(t, "?seed=1", PHONE);
  for (const chamber of await page.locator("#targets path").all()) {
    const { x, y, width, height } = await chamber.boundingBox();
    assert.ok(width > 15 && x >= 0 && x + width <= 390 && y + height < 844);
  }
  assert.equal(await overflows(page), false);
  await page.click("#zoom-in");
  const zoomed = await page.locator("#sheet").boundingBox();
  await page.hover("#targets [data-id=c2]");
  await page.mouse.down();
  await page.mouse.move(200, 400, { steps: 4 });
  await page.mouse.up();
  assert.notDeepEqual(await page.locator("#sheet").boundingBox(), zoomed);
  assert.equal(await page.isVisible("#editor"), false);
});

test("an unclear grid asks for a legend, and opens once it has one", async (t) => {
  const page = await open(t, "?seed=7");
  await drop(page, "11111\n10001\n10001\n11111");
  await page.locator("#error").filter({ hasText: "“Legend”" }).waitFor();
  await page.fill("#opening [name=legend]", "1=rock,0=floor");
  await page.press("#opening [name=legend]", "Enter");
  await command(page, /cavegen render/);
  assert.equal(await page.isHidden("#error"), true);
});

test("a warning can be dismissed, and stays so when the map is drawn again", async (t) => {
  const page = await open(t, "?seed=7&title=龍");
  await page.click("#warnings button");
  await pickStyle(page, "parchment");
  await command(page, /--style parchment/);
  assert.equal(await page.isHidden("#warnings"), true);
});

test("on a phone, a mistake shows beside the control that is in use", async (t) => {
  const page = await open(t, "?seed=7", PHONE);
  await page.locator("#open summary").scrollIntoViewIfNeeded();
  await drop(page, "");
  await page.locator("#error:visible").waitFor();
  const { y, height } = await page.locator("#error").boundingBox();
  assert.ok((await page.evaluate(() => scrollY)) > 200);
  assert.ok(y >= 0 && y + height < page.viewportSize().height);
});

test("a key that is dropped or typed makes its map, and outlasts a reload", async (t) => {
  const page = await open(t, "?seed=first&rooms=9");
  const key = "# Den\n## 1. Porch\nExits: outside, 2\n## 2. Lair";
  await page.setInputFiles("#file", { name: "den.md", mimeType: "text/markdown", buffer: Buffer.from(key) });
  await command(page, /--from key.md/);
  assert.equal(await page.locator("#chambers li").count(), 2);
  await page.fill("#brief-text", `${key}\nExits: 3`);
  await page.locator("#error", { hasText: /md:5: .*no such room/ }).waitFor();
  await page.fill("#brief-text", `${key}\nExits: 3\n## 3. Larder`);
  await page.locator("#chambers", { hasText: "Larder" }).waitFor();
  await page.reload();
  await page.locator("#chambers", { hasText: "Larder" }).waitFor();
  assert.match(await page.inputValue("#brief-text"), /Larder$/);
  await page.fill("#brief-text", "");
  await command(page, /--seed first -o/);
});

test("places and styles are chosen from pictures, and the rarer options are folded away", async (t) => {
  const page = await open(t, "?seed=1");
  await page.locator("#styles label:last-child img").waitFor();
  const pictures = await page.locator(".samples img").evaluateAll((all) => all.map(({ src }) => src));
  assert.equal(new Set(pictures).size, await page.locator(".samples input:not([value=''])").count());
  assert.equal(await page.isVisible("[name=roughness]"), false);
  await page.check("#sorts [value=rift]");
  await command(page, /--layout rift/);
  await page.keyboard.press("ArrowRight");
  await command(page, /--layout sinkhole/);
  await page.selectOption("#kind", "dungeon");
  await page.check("#sorts [value=tomb]");
  await command(page, /dungeon --seed 1 --architecture tomb -o/);
});

test("a style, a setting and inhabitants of one's own are dropped in, changed and removed", async (t) => {
  const page = await open(t, "?seed=1&rooms=4");
  const style = (ink) => `extends = "ink"\n[palette]\nink = "${ink}"`;
  const folk = readFileSync(new URL("../format-1/inhabitants.toml", import.meta.url), "utf8");
  await drop(page, { "mine.toml": "extends = \"ink\"\nborder = 3" });
  await page.locator("#error", { hasText: /^\s*mine.toml:2/ }).waitFor();
  await drop(page, { "mine.toml": style("#123456"), "world.toml": 'extends = "folk"', "folk.toml": folk });
  await command(page, /--inhabitants folk.toml --setting world.toml --style mine.toml/);
  assert.match((await download(page, "svg")).bytes.toString(), /#123456/);
  await Promise.all([page.waitForEvent("load"), drop(page, { "mine.toml": style("#654321") })]);
  assert.match((await download(page, "svg")).bytes.toString(), /#654321/);
  assert.equal(await page.isHidden("#doubt"), true);
  await page.click("[aria-label='Remove mine.toml']");
  await command(page, /world.toml -o/);
  assert.equal(await page.locator("#own-files li").count(), 2);
});

test("a style stays chosen when the one that it extends is dropped again", async (t) => {
  const page = await open(t, "?seed=1&rooms=4");
  const base = (ink) => ({ "base.toml.txt": `extends = "ink"\n[palette]\nink = "${ink}"` });
  await drop(page, { ...base("#123456"), "mine.toml": 'extends = "base.toml.txt"' });
  await command(page, /--style mine.toml/);
  await Promise.all([page.waitForEvent("load"), drop(page, base("#654321"))]);
  await command(page, /--style mine.toml/);
  assert.match((await download(page, "svg")).bytes.toString(), /#654321/);
  await drop(page, { "another.toml": 'extends = "flat"' });
  await command(page, /--style another.toml/);
});

test("an address from another version says so, and one from this version does not", async (t) => {
  const page = await visit(t, (await start(t)).url);
  await command(page, /--seed/);
  const own = new URL(page.url());
  const doubt = async (changes) => {
    const query = Object.entries({ ...Object.fromEntries(own.searchParams), ...changes }).filter(([, value]) => value);
    await page.goto(new URL(`?${new URLSearchParams(query)}`, own).href);
    await settled(page);
    return page.locator("#doubt span").textContent();
  };
  assert.equal(await doubt({}), "");
  assert.equal(await doubt({ style: "flat", title: "Mine" }), "");
  assert.match(await doubt({ v: `${own.searchParams.get("v")}0` }), /another version/);
  assert.match(await doubt({ v: "" }), /older version/);
  await page.click("#roll");
  await page.locator("#doubt").waitFor({ state: "hidden" });
});
