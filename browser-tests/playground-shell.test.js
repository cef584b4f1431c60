// What all views share, tried on that of routes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { encode } from "@msgpack/msgpack";
import { HOME, visit } from "./playground.js";
import { press } from "./support.js";

const HOOK = { "hook.txt": "S....\n####.\nE....\n" };
const FROZEN = new URL("frozen/", import.meta.url);

const linkOf = (bytes) => `#routes/1/${deflateSync(bytes).toString("base64url")}`;

// Each file has a view's `link` and `stored` value, and a pattern for what both must `report`.
test("links and stored work of every version open", async () => {
  const site = await visit("");
  const frozen = readdirSync(FROZEN).map((name) => JSON.parse(readFileSync(new URL(name, FROZEN))));
  for (const version of new Set(frozen.map(({ stored }) => stored.version))) {
    const ofVersion = frozen.filter(({ stored }) => stored.version === version);
    const opens = async (addressOf) => {
      for (const it of ofVersion) {
        await site.page.goto(HOME + addressOf(it));
        await site.says(new RegExp(it.report));
      }
    };
    await opens(({ link }) => link);
    for (const { view, stored } of ofVersion) await site.stored(view, stored);
    await site.page.goto("about:blank");
    await opens(({ view }) => `#${view}`);
  }
});

test("work outlives a reload, and a link that is opened and changed", async () => {
  const site = await visit("#routes");
  await site.drop(HOOK);
  await site.says(/^Cost 16 /);
  const link = await site.link();
  await site.fill("Cost of a turn", 50);
  await site.says(/^Cost 110 /);

  await site.page.goto(HOME + link);
  await site.says(/^Cost 16 /);
  await press(site.page, "Control+z");
  await site.says(/^Cost 110 /);
  await site.page.reload();
  await site.says(/^Cost 110 /);
  assert.equal(await site.stored("routes/earlier"), null);

  await site.page.goto(HOME + link);
  await site.says(/^Cost 16 /);
  await site.fill("Cost of a turn", 1);
  await site.says(/^Cost 12 /);
  while ((await site.stored("routes")).work.movement.turn !== 1) await site.page.waitForTimeout(50);
  // The page goes in the very task of a change.
  const reloaded = site.page.waitForEvent("load");
  await (await site.field("Cost of a turn")).evaluate((field) => {
    Object.assign(field, { value: 2 }).dispatchEvent(new Event("input"));
    location.reload();
  });
  await reloaded;
  await site.says(/^Cost 14 /);

  await site.click("Examples", "Stops in the best order");
  await site.says(/^Cost 133 /);
  await site.click("Examples", "The cost from everywhere");
  await site.says(/cells have a route/);
  const turns = (await site.stored("routes/earlier")).map(({ work }) => work.movement.turn);
  assert.deepEqual(turns, [2, 50]);
  await site.click("Examples");
  await site.page.getByRole("button", { name: "Your work of" }).last().click();
  await site.says(/^Cost 110 /);
});

test("bad links and bad stored work say why, and destroy nothing", async () => {
  const site = await visit("#routes");
  await site.drop(HOOK);
  await site.says(/^Cost 16 /);
  const [link, stored] = [await site.link(), await site.stored("routes")];
  const withFlag = { ...stored.work, map: { ...stored.work.map, files: [] }, route: { out: "x" } };
  for (const [bad, why] of [
    [link.slice(0, -9), /damaged, or was cut short/],
    [link.replace("/1/", "/2/"), /later version/],
    [linkOf(encode(withFlag)), /route.out is not as it should be/],
    [linkOf(Buffer.alloc(65 << 20)), /over 64 MB/],
    // Lists of a million items, each inside the last.
    [linkOf(Buffer.alloc(50_000, "dd000f4240", "hex")), /too many values/],
    [linkOf(encode({ ...withFlag, movement: { footprint: "1".repeat(1e5) } })), /at most/],
  ]) {
    await site.page.goto(HOME + bad);
    await site.notice(why);
    await site.says(/^Cost 16 /);
  }
  assert.deepEqual(await site.stored("routes"), stored);

  const later = await site.stored("routes", { ...stored, version: 2 });
  await site.page.goto(HOME);
  await site.notice(/is kept, but cannot be opened: it comes from a later version/);
  await site.drop(HOOK);
  while ((await site.stored("routes")).version !== 1) await site.page.waitForTimeout(50);
  assert.deepEqual(await site.stored("routes/earlier"), [later]);
});

test("it works without storage and says so, and names stay text", async () => {
  const before = () => Object.defineProperty(window, "indexedDB", { value: undefined });
  const site = await visit("#routes", { before });
  await site.notice(/cannot keep your work/);
  const name = "-<img src=x onerror=alert(1)>'$(touch pwned)' 지도.txt";
  await site.drop({ [name]: "S?E" });
  await site.says(/<img src=x onerror=alert\(1\)>.*line 1, column 2/);
  await site.drop({ [name]: "S.E" });
  await site.says(/^Cost 2 /);
  assert.equal(await site.page.locator("img").count(), 0);
  const { stdout, names, cwd } = await site.saveAndRun();
  assert.equal(JSON.parse(stdout).cost, 2);
  assert.deepEqual(names, [
    name,
    "answer.json",
    "command.sh",
    "picture.png",
    "picture.svg",
    "replay.html",
  ]);
  assert.deepEqual(readdirSync(cwd).sort(), names);

  await site.drop({ "command.sh": "S..E" });
  await site.says(/^Cost 3 /);
  assert.match((await site.saveAndRun()).command, /^gridwright route files\/command.sh /);
});
