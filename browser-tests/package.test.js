// The npm package, packed and installed in a project of its own, and loaded in each way that it can be.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { newPage, REPOSITORY, scratch } from "./support.js";

const MOST_FOR_ROUTING = 250_000;
const DIST = "./node_modules/gridwright/dist";
const ROUTE = String.raw`Grid.fromText("S..\n...\n..E\n").route([0, 0], [2, 2], { turn: 5 }).cost`;
const CHECK = `check("$A@aA>", { consume: "all" }).verdict`;
const inWorker = (options) =>
  `new Worker(new URL("./worker.js", import.meta.url), ${options}).onmessage = (event) => (window.answer = event.data);`;

const root = scratch("project");
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: root, encoding: "utf8" }).trim();
const write = (files) => {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
};
mkdirSync(root);
write({ "package.json": '{ "type": "module" }' });
const packed = run("npm", "pack", "--silent", join(REPOSITORY, "crates/gridwright-wasm/js"));
run("npm", "install", "--silent", "--offline", "--no-audit", `./${packed}`);

const html = (scripts) => `<!doctype html><link rel="icon" href="data:,">${scripts}`;
const module = (code) => html(`<script type="module">${code}</script>`);
const settings = { root, configFile: false, logLevel: "error" };
const locally = { host: "127.0.0.1", port: 0 };

/** The page's `answer`, and the gzipped bytes of all that it loaded. */
async function open(home, path = "") {
  const page = await newPage(home, { size: [400, 300] });
  const bodies = [];
  page.on("response", (response) => bodies.push(response));
  await page.goto(home + path);
  const answer = await (await page.waitForFunction(() => window.answer)).jsonValue();
  const gzipped = async (response) => gzipSync(await response.body()).length;
  const size = async () => (await Promise.all(bodies.map(gzipped))).reduce((a, b) => a + b);
  return { answer, size };
}

/** Serves a folder of the project as it is. */
async function served(context, outDir) {
  const server = await preview({ ...settings, build: { outDir }, preview: locally });
  context.after(() => server.close());
  return server.resolvedUrls.local[0];
}

test("Node imports it and requires it", () => {
  const print = `console.log(${ROUTE}, ${CHECK});`;
  write({
    "a.js": `import { Grid, check } from "gridwright"; ${print}`,
    "a.cjs": `const { Grid, check } = require("gridwright"); ${print}`,
  });
  assert.deepEqual(
    [run(process.execPath, "a.js"), run(process.execPath, "a.cjs")],
    ["9 softlock", "9 softlock"],
  );
});

test("its types take what is right, and refuse what is not", () => {
  write({
    "a.ts": `import { Grid, Stepper, check, drawFleet } from "gridwright";
      import { Grid as Lean } from "gridwright/routing";
      const grid: Grid = Lean.fromWalls(2, 1, new Uint8Array(2));
      const cost: number | undefined = grid.route([0, 0], [1, 0], { turn: 5, facing: "E" })?.cost;
      const page: string = drawFleet(grid, { robots: [{ start: [0, 0], goal: [1, 0] }] }).html();
      new Stepper(grid).step([{ id: 1, at: [0, 0] }]);
      // @ts-expect-error
      grid.route([0, 0], [1, 0], { turnCost: 5 });
      // @ts-expect-error
      check("@>").verdict === "fine";`,
  });
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2020", "a.ts"];
  assert.equal(run(join(REPOSITORY, "node_modules/.bin/tsc"), ...options), "");
});

test("Vite bundles routing alone within its limit", async (context) => {
  write({ "index.html": module(`import { Grid } from "gridwright"; window.answer = ${ROUTE};`) });
  await build(settings);
  const { answer, size } = await open(await served(context, "dist"));
  assert.equal(answer, 9);
  context.diagnostic(`${await size()} bytes, gzipped`);
  assert((await size()) <= MOST_FOR_ROUTING);
});

test("Vite serves it and bundles it in a worker, with the full module on request", async (context) => {
  write({
    "index.html": module('import "./main.js";'),
    "main.js": inWorker('{ type: "module" }'),
    "worker.js": `import { Grid, useFullModule } from "gridwright";
      useFullModule();
      postMessage(Grid.fromText("...").route([0, 0], [2, 0], { footprint: 0.3 }).cost);`,
  });
  await build(settings);
  assert.equal((await open(await served(context, "dist"))).answer, 2);

  write({
    "index.html": module(
      `import { Grid, check } from "gridwright"; window.answer = [${ROUTE}, ${CHECK}];`,
    ),
  });
  const server = await createServer({ ...settings, server: { ...locally, ws: false } });
  context.after(() => server.close());
  const home = (await server.listen()).resolvedUrls.local[0];
  const page = await newPage(home, { size: [400, 300] });
  // Its own client would talk to the console.
  await page.route("**/@vite/client", (route) => route.fulfill({ contentType: "text/javascript" }));
  await page.goto(home);
  assert.deepEqual(await (await page.waitForFunction(() => window.answer)).jsonValue(), [
    9,
    "softlock",
  ]);
});

test("a page with no bundler imports routing alone within its limit", async (context) => {
  write({
    "index.html": module(`import { Grid } from "${DIST}/routing.js"; window.answer = ${ROUTE};`),
  });
  const { answer, size } = await open(await served(context, "."));
  assert.equal(answer, 9);
  assert((await size()) <= MOST_FOR_ROUTING);
});

test("a plain script tag loads it from the disk, in a page of another encoding", async () => {
  const scripts = `<script src="${DIST}/gridwright.global.js"></script>
    <script>const { Grid, check } = gridwright; window.answer = [${ROUTE}, ${CHECK}];</script>`;
  write({ "index.html": html(`<meta charset="euc-kr">${scripts}`) });
  assert.deepEqual((await open(`${pathToFileURL(root)}/`, "index.html")).answer, [9, "softlock"]);
});

test("a classic worker loads it", async (context) => {
  write({
    "index.html": module(inWorker("{}")),
    "worker.js": `importScripts("${DIST}/routing.global.js"); postMessage(gridwright.${ROUTE});`,
  });
  assert.equal((await open(await served(context, "."))).answer, 9);
});
