// Bundles each entry of `dist` for a script tag that is no module, as the global `gridwright`.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.js";

const inDist = (/** @type {string} */ file) =>
  fileURLToPath(new URL(`../dist/${file}`, import.meta.url));

for (const [entry, name] of Object.entries({ index: "gridwright", routing: "routing" })) {
  // The mark makes it UTF-8 in a page of any encoding.
  writeFileSync(
    inDist(`${name}.global.js`),
    `\uFEFF${await bundle(inDist(`${entry}.js`), "iife")}`,
  );
}
