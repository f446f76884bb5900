// Opens a module's pack with Foundry's own tool, and checks its documents against Foundry's types.
// CAVEGEN names another binary than the usual.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { unzipSync } from "fflate";

const here = path.dirname(fileURLToPath(import.meta.url));
const binary = process.env.CAVEGEN ?? path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(here, "../../target"), "debug/cavegen");
// Under node_modules, so that TypeScript finds the types from there.
const work = mkdtempSync(path.join(here, "node_modules", ".work-"));
after(() => rmSync(work, { recursive: true, force: true }));

async function opened(id, options) {
  const [zip, folder] = [path.join(work, `${id}.zip`), path.join(work, id)];
  execFileSync(binary, [...options.split(" "), "--style", "classic", "--px-per-cell", "20", "--quiet", "-o", zip]);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), bytes);
  }
  const manifest = JSON.parse(readFileSync(path.join(folder, "module.json"), "utf8"));
  const extracted = path.join(folder, "extracted");
  await extractPack(path.join(folder, manifest.packs[0].path), extracted);
  const [only, ...more] = readdirSync(extracted);
  assert.deepEqual(more, []);
  const { _key, ...adventure } = JSON.parse(readFileSync(path.join(extracted, only), "utf8"));
  assert.equal(_key, `!adventures!${adventure._id}`);
  return { manifest, adventure };
}

const modules = [
  await opened("keep", "dungeon --seed 1 --levels 3 --secrets 2"),
  await opened("rift", "--seed 2 --layout rift"),
  await opened("den", "--seed 3 --rooms 1 --view player"),
];

// The types brand their numbers, so each is looked up among the constants of its field.
const CONSTANTS = {
  default: "DOCUMENT_OWNERSHIP_LEVELS", format: "JOURNAL_ENTRY_PAGE_FORMATS", type: "GRID_TYPES", door: "WALL_DOOR_TYPES", ds: "WALL_DOOR_STATES",
  dir: "WALL_DIRECTIONS", move: "WALL_MOVEMENT_TYPES", sight: "WALL_SENSE_TYPES", light: "WALL_SENSE_TYPES", sound: "WALL_SENSE_TYPES",
};
const AMONG = "declare function among<T, N extends number>(all: T, n: N & ([Extract<T[keyof T], N>] extends [never] ? never : unknown)): Extract<T[keyof T], N>;";

function literal(type, value) {
  const looked = (whole, key, number) => (key in CONSTANTS ? `"${key}":among(CONST.${CONSTANTS[key]}, ${number})` : whole);
  return `(${JSON.stringify(value).replace(/"(\w+)":(-?\d+)(?=[,}])/g, looked)}) satisfies ${type};`;
}

test("Foundry's tool reads each pack, and each scene's picture is in the module", () => {
  assert.deepEqual(modules.map(({ adventure }) => [adventure.scenes.length, adventure.journal.length]), [[3, 3], [1, 1], [1, 0]]);
  for (const scene of modules.flatMap(({ adventure }) => adventure.scenes)) {
    assert.ok(existsSync(path.join(work, scene.background.src.replace(/^modules\//, ""))), scene.background.src);
  }
});

test("the documents have Foundry's types, and a wrong one would not", () => {
  const sound = modules.flatMap(({ manifest, adventure }) => [
    literal("foundry.packages.BaseModule.CreateData", manifest),
    literal("Adventure.CreateData", adventure),
    ...adventure.scenes.map((scene) => literal("Scene.CreateData", scene)),
    ...adventure.journal.map((journal) => literal("JournalEntry.CreateData", journal)),
  ]);
  const [scene] = modules[0].adventure.scenes;
  const wrong = [{ wals: [] }, { width: "wide" }, { lights: [{ config: { dim: "far" } }] }, { walls: [{ c: [0, 0, 1, 1], door: 3 }] }];
  const refused = wrong.map((change) => `// @ts-expect-error\n${literal("Scene.CreateData", { ...scene, ...change })}`);
  writeFileSync(path.join(work, "documents.ts"), [AMONG, ...sound, ...refused].join("\n"));
  const compilerOptions = { types: ["@league-of-foundry-developers/foundry-vtt-types"], strict: true, noEmit: true, skipLibCheck: true, target: "esnext", module: "esnext", moduleResolution: "bundler" };
  writeFileSync(path.join(work, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["documents.ts"] }));
  const { status, stdout } = spawnSync(process.execPath, [path.join(here, "node_modules/typescript/bin/tsc"), "--project", work], { encoding: "utf8" });
  assert.equal(status, 0, stdout.slice(0, 4000));
});
