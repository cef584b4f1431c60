import assert from "node:assert/strict";
import { test } from "node:test";
import { fileAt, visit } from "./playground.js";
import { press } from "./support.js";

const HALL = { "hall.txt": "#########\n#@......#\n#######>#\n#########\n" };
const CRYPT = { ...fileAt("examples/levels/crypt.tmx"), ...fileAt("examples/levels/tiles.tsx") };

/** Gives the saved files, once the saved command has given the saved report on them. */
async function assertSaves(site) {
  await site.report();
  const saved = await site.saveAndRun();
  const [here, there] = [saved.text("answer.json"), saved.stdout].map((it) => JSON.parse(it));
  for (const name of ["verdict", "reason", "assumed", "spheres"]) {
    assert.deepEqual(there[name], here[name], saved.command);
  }
  return saved;
}

async function paint(site, piece, ...cells) {
  await site.choose(piece);
  await site.drag(...cells);
}

/** The field that has the level or its rules as text. */
async function editor(site, name) {
  const field = site.page.locator(`textarea[aria-label="${name} as text"]`);
  await field.evaluate((it) => it.closest("details").setAttribute("open", ""));
  return field;
}

const ruleRow = (site, name) => site.page.getByRole("group", { name, exact: true });
const mean = (site, name, label) =>
  ruleRow(site, name).locator("select").first().selectOption({ label });

test("each example of a level has a verdict, which the command line gives too", async () => {
  const site = await visit("#levels");
  await site.says(/^Soft lock Taking the one-way passage at 11,5 puts key c at 3,7 out of reach/);
  await site.drag([3, 7], [14, 6]);
  await site.says(/^Safe /);
  assert.equal((await assertSaves(site)).command, "gridwright check dungeon.txt");
  for (const [example, report] of [
    ["Blocks, a pit and a plate", /^Soft lock Pushing the block at 4,2 north/],
    ["An ice cave", /^Soft lock .*Stuck in 16 steps/],
    ["A side view", /^Safe .*Tour 36 steps/],
    ["A Sokoban pack", /^Finishable /],
    ["A Tiled map", /^Safe /],
    ["An LDtk project", /^Safe .*2 of 2/],
  ]) {
    await site.click("Examples", example);
    await site.says(report);
    await assertSaves(site);
  }
});

test("a painted level gains a legend when it needs one, and stays paintable when broken", async () => {
  const site = await visit("#levels");
  await site.drop(HALL);
  await site.says(/^Safe /);
  await paint(site, "Door", [4, 1], [5, 1]);
  await site.says(/^Unfinishable The door at 4,1/);
  await paint(site, "Key", [2, 1]);
  await site.says(/^Safe /);
  await (await site.field("Doors spend their keys")).check();
  await site.says(/^Unfinishable /);
  assert.equal((await assertSaves(site)).command, "gridwright check hall.txt --consume all");

  // The two doors are still two, and the key lies on the ice.
  await paint(site, "Ice", [2, 1], [3, 1]);
  await site.says(/^Unfinishable /);
  await (await site.field("Doors spend their keys")).uncheck();
  await site.says(/^Safe /);
  assert.match((await assertSaves(site)).text("rules.toml"), /is = \["key", "ice"\]/);

  await paint(site, "Gate", [6, 1]);
  await site.says(/^Unfinishable The gate at 6,1/);
  await site.click("Undo");

  await paint(site, "Floor", [1, 1]);
  await site.says(/^No start yet/);
  await paint(site, "Start", [6, 1]);
  await site.says(/^Safe /);
  await site.click("Resize…");
  await site.fill("Width", 11);
  await site.click("Resize");
  const rows = ["###########", "#.*~AA@...#", "#######>..#", "###########", ""];
  assert.equal((await assertSaves(site)).text("hall.txt"), rows.join("\n"));
  await site.click("Undo", "Undo");
  await site.says(/^No start yet/);
});

test("gravity brings ladders and a jump", async () => {
  const site = await visit("#levels");
  await site.drop({ "shaft.txt": "...>\n..##\n..##\n@.##\n####\n" });
  await (await site.field("Side view, with gravity")).check();
  await site.says(/^Unfinishable /);
  await site.fill("Jump height", 3);
  await site.fill("Jump length", 2);
  await site.says(/^Safe /);
  await site.fill("Jump height", 0);
  await site.says(/^Unfinishable /);
  await paint(site, "Ladder", [1, 3], [1, 1]);
  await site.says(/^Safe /);
  await assertSaves(site);
  await (await site.field("Side view, with gravity")).uncheck();
  await site.says(/ladder.*gravity/);
});

test("a play says at which step it was lost, and goes back to before it", async () => {
  const site = await visit("#levels");
  await site.drop(fileAt("examples/levels/ledge.txt"));
  await site.click("Play it");
  await site.says(/^Can still be won /);
  await press(site.page, "ArrowUp", ...Array(7).fill("ArrowRight"));
  await site.says(/^Lost at step 5 .*Steps 7 /);
  assert.match((await site.board.hover([6, 1])).join(), /the step that lost the goal/);
  await site.page.reload();
  await site.says(/^Lost at step 5 /);
  await site.click("Back to just before it");
  await site.says(/^Can still be won .*Steps 4 Keys none/);
  await press(site.page, ..."ssaa");
  await site.says(/Steps 8 Keys a /);
  await press(site.page, "z");
  await site.says(/Steps 7 Keys none/);
  await press(site.page, ..."addwwddddssdd");
  await site.says(/^Won in 20 steps .*Treasures 1 of 1/);
  await press(site.page, "r");
  await site.says(/Steps 0 /);
  await press(site.page, "Escape");
  await site.says(/^Soft lock /);
});

test("a phone plays by buttons, taps and swipes, also from outside", async () => {
  const site = await visit("#levels", { isPhone: true });
  assert.ok(await site.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await site.drop({ "yard.txt": "#.#.#\n#.#$#\n#####\n" });
  await site.click("Play it");
  await site.says(/You are outside/);
  await site.page.touchscreen.tap(...(await site.board.placeOf([3, 0])));
  await site.says(/Steps 1 /);
  await site.click("Take back");
  await site.says(/You are outside.*Steps 0 /);
  await site.click("Down", "Up");
  await site.says(/Steps 2 /);
  await site.page.touchscreen.tap(...(await site.board.placeOf([3, 0])));
  await site.drag([1, 0], [1, 2]);
  await site.says(/^Won in 4 steps/);
});

test("a hard level is undecided, and can be edited and played meanwhile", async () => {
  const site = await visit("#levels");
  const report = (text) => site.page.locator(".report").getByText(text, { exact: true }).waitFor();
  // A hall of crumbling floor has too many states, and its two treasures are in dead ends.
  const hall = Array(9).fill("#%%%%%%%%%%#");
  const rows = ["#$########$#", ...hall, "#%%%%@%%%%%#", "############"];
  await site.drop({ "hard.txt": rows.join("\n"), ...fileAt("examples/rules/legend.toml") });
  await report("Undecided so far");
  await paint(site, "Floor", [10, 0]);
  await paint(site, "Wall", [1, 1]);
  await site.says(/^Unfinishable /);
  await site.click("Undo", "Undo", "Play it");
  await press(site.page, ..."www");
  await report("3");
  await report("Undecided so far");
  await site.fill("Seconds to search", 0.05);
  await report("Undecided");
});

test("a project's rules are settled in the form, which keeps all that was written", async () => {
  const site = await visit("#levels");
  await site.drop(CRYPT);
  await site.says(/^Safe /);
  const colours = () => Promise.all([3, 0].map((x) => site.board.colourAt([x, 6.2])));
  const [door, wall] = await colours();
  await ruleRow(site, "Door").getByText("6 cells").hover();
  const [pointed, paled] = await colours();
  assert.deepEqual(pointed, door);
  assert.ok(paled[0] > wall[0]);
  await mean(site, "Torch", "Choose…");
  await site.says(/^1 rule to settle/);

  const text = await editor(site, "Rules");
  const own = [
    "# My notes: [[rule]] is = 'x'",
    "[[rule]]",
    "'class' = 'Torch'",
    "is = [ # the torch",
    '  "key", # a "light"',
    "] # after it",
    "key.field = 'none' # dotted",
    'label = """a # b',
    '[[rule]]"""',
    "",
    "[[place]]",
    "at = [2, 1]",
    'is = "treasure"',
  ];
  const draft = await text.inputValue();
  await text.fill(
    `${draft.replace(/\[\[rule\]\]\nclass = "Torch"\nis = "\?"\n/, "")}${own.join("\n")}`,
  );
  const before = await text.inputValue();
  await mean(site, "Torch", "Wall");
  await site.says(/^Safe .*2 of 2/);
  const changed = [
    '# the torch\n# a "light"\nis = "wall" # after it',
    "# key.field = 'none' # dotted",
  ];
  const expected = before.replace(own.slice(3, 7).join("\n"), changed.join("\n"));
  assert.equal(await text.inputValue(), expected);

  // A key that a meaning does not take is kept, and comes back.
  await mean(site, "Key", "Treasure");
  await site.says(/^Unfinishable /);
  await mean(site, "Key", "Key");
  assert.equal(await text.inputValue(), expected);
  await ruleRow(site, "Key").getByRole("combobox").last().fill("brass");
  await site.says(/^Unfinishable .*iron/);
  await (await site.field("Doors spend their keys")).check();
  assert.match((await assertSaves(site)).text("rules.toml"), /consume = "all"\n.*key = "brass"/s);

  await site.drop(CRYPT);
  await site.says(/^Unfinishable .*iron/);
  await text.fill("version = 1\n[[rule\n");
  await site.says(/rules.toml: line 2/);
  await text.fill('version = 1\nrule = [{ class = "Wall", is = "wall" }]');
  await mean(site, "Wall", "Floor");
  await site.notice(/Edit the rules as text/);
  await text.fill('version = 1\n[[rule]]\nclass = "Wall"\nis = "wall"');
  await site.click("Draft rules for them");
  await site.says(/^Safe /);
});

test("a file's levels have a menu, and its tileset and rules may come later", async () => {
  const site = await visit("#levels");
  await site.drop(fileAt("examples/levels/crypt.tmx"));
  await site.says(/tiles.tsx/);
  await site.drop(fileAt("examples/levels/tiles.tsx"));
  await site.says(/^Safe /);
  await site.drop(fileAt("examples/rules/game.toml"));
  await site.page.getByText("Every door spends its key").waitFor();
  await site.drop(fileAt("examples/levels/keep.ldtk"));
  await site.notice(/rules so far/);
  await (await site.field("The levels are one world")).uncheck();
  await site.report();
  await (await site.field("Level")).selectOption("Cellar");
  await site.says(/Cellar/);

  const pack = "; <b>1</b>\r\n#####\r\n#@$.#\r\n#####\r\n\r\n #####\r\n #@.$ #\r\n ######\r\n";
  await site.drop({ "-it's.txt": Buffer.from(`\ufeff${pack}`, "utf16le") });
  await site.says(/^Safe /);
  await (await site.field("Level")).selectOption("2");
  await site.says(/^Unfinishable /);
  assert.match((await assertSaves(site)).command, /--level 2 --format sokoban/);
  await site.drag([3, 1], [5, 1]);
  await site.says(/^Safe /);
  assert.equal((await assertSaves(site)).text("-it's-2.txt"), "######\n##@.ox#\n#######\n");

  await site.click("Paste…");
  await site.page.getByLabel("Level to open").fill("#####\n#@~>#\n#####");
  await site.page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await site.says(/'~' is not a cell/);
  await site.click("Draft a legend");
  await site.report();
  await mean(site, 'Character "~"', "Hazard");
  await site.says(/^Unfinishable /);
});
