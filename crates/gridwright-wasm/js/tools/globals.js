// Bundles each entry of `dist` for a script tag that is no module, as the global `gridwright`.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "vite";

for (const [entry, name] of [
  ["index", "gridwright"],
  ["routing", "routing"],
]) {
  const inDist = (/** @type {string} */ file) =>
    fileURLToPath(new URL(`../dist/${file}`, import.meta.url));
  const lib = {
    entry: inDist(`${entry}.js`),
    name: "gridwright",
    formats: /** @type {["iife"]} */ (["iife"]),
  };
  const built = await build({ configFile: false, logLevel: "warn", build: { lib, write: false } });
  const [{ output }] = /** @type {import("vite").Rolldown.RolldownOutput[]} */ (built);
  // The mark makes it UTF-8 in a page of any encoding.
  writeFileSync(inDist(`${name}.global.js`), `\uFEFF${output[0].code}`);
}
