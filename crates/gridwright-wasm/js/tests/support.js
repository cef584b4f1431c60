import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../../..", import.meta.url));
const GRIDWRIGHT = process.env.GRIDWRIGHT ?? join(REPOSITORY, "target/debug/gridwright");

export const example = (path) => join(REPOSITORY, "examples", path);

/** Gives whole numbers below a bound, the same for each seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** The objects that the command line prints with `--json`. */
export function printed(...words) {
  const { stdout, stderr, error } = spawnSync(GRIDWRIGHT, [...words, "--json"], {
    encoding: "utf8",
  });
  assert.ifError(error);
  assert(stdout, stderr);
  return stdout.trimEnd().split("\n").map(JSON.parse);
}

export function assertRefused(work, message, kind = "invalid") {
  assert.throws(work, { name: "GridwrightError", kind, message });
}

/** The entry for routing, from a copy of the package in which the full module is not loaded. */
export async function leanCopy() {
  const folder = mkdtempSync(join(tmpdir(), "gridwright-lean-"));
  const notFull = (path) => !/full\.js$|global\.js$/.test(path);
  cpSync(fileURLToPath(new URL("../dist", import.meta.url)), folder, {
    recursive: true,
    filter: notFull,
  });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const entry = await import(pathToFileURL(join(folder, "routing.js")));
  rmSync(folder, { recursive: true });
  return entry;
}
