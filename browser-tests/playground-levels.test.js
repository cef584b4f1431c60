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

// Starting a page costs as much as using it, so each test has several scenes.
test("levels are painted and played, and checked after each edit", async () => {
  const site = await visit("#levels");
  await showExamples(site);
  await paintHall(site);
  await paintSideView(site);
  await playLedge(site);
  await editHardLevel(site);
});

test("projects and packs are opened, and their rules are settled", async () => {
  const site = await visit("#levels");
  await openInParts(site);
  await settleRules(site);
});

test("a phone plays by buttons, taps and swipes, also from outside", async () => {
  const site = await visit("#levels", { isPhone: true });
  assert.ok(await site.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await site.drop({ "yard.txt": "#.#.#\n#.#$#\n#####\n" });
  await site.says(/^Safe /);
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

/** Each has a verdict. */
async function showExamples(site) {
  await site.says(/^Soft lock Taking the one-way passage at 11,5 puts key c at 3,7 out of reach/);
  await site.drag([3, 7], [14, 6]);
  await site.says(/^Safe /);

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
  }
}

/** A level gains a legend when it needs one, and stays paintable when it is broken. */
async function paintHall(site) {
  await site.drop(HALL);
  await site.says(/^Safe .*stuck\.$/);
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
  assert.match(await (await editor(site, "Rules")).inputValue(), /is = \["key", "ice"\]/);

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
}

/** Gravity brings ladders and a jump. */
async function paintSideView(site) {
  await site.drop({ "shaft.txt": "...>\n..##\n..##\n@.##\n####\n" });
  await site.says(/^Safe /);
  await (await site.field("Side view, with gravity")).check();
  await site.says(/^Unfinishable /);
  await site.fill("Jump height", 3);
  await site.fill("Jump length", 2);
  await site.says(/^Safe /);
  await site.fill("Jump height", 0);
  await site.says(/^Unfinishable /);
  await paint(site, "Ladder", [1, 3], [1, 1]);
  await site.says(/^Safe /);
  await (await site.field("Side view, with gravity")).uncheck();
  await site.says(/ladder.*gravity/);
}

/** A play says at which step it was lost, and goes back to before it. */
async function playLedge(site) {
  await site.drop(fileAt("examples/levels/ledge.txt"));
  await site.says(/^Soft lock /);
  await site.click("Play it");
  await site.says(/^Can still be won /);
  await press(site.page, "ArrowUp", ...Array(7).fill("ArrowRight"));
  await site.says(/^Lost at step 5 .*Steps 7 /);
  assert.match((await site.board.hover([6, 1])).join(), /the step that lost the goal/);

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
}

/** Its search gives way to a change, and both its verdict and a play are undecided. */
async function editHardLevel(site) {
  // A hall of crumbling floor has too many states, and its two treasures are in dead ends.
  const hall = Array(9).fill("#%%%%%%%%%%#");
  const rows = ["#$########$#", ...hall, "#%%%%@%%%%%#", "############"];
  await site.drop({ "hard.txt": rows.join("\n"), ...fileAt("examples/rules/legend.toml") });
  await site.page.getByText("Undecided so far").waitFor();
  await site.fill("Seconds to search", 0.2);
  await site.says(/^Undecided Time ran out/);
  await site.click("Play it");
  await press(site.page, ..."www");
  await site.says(/^Undecided The search gave out.*Steps 3 /);
}

/** A tileset and rules may come later, and a file's levels have a menu. */
async function openInParts(site) {
  await site.drop(fileAt("examples/levels/crypt.tmx"));
  await site.says(/tiles.tsx/);
  await site.drop({ ...fileAt("examples/levels/tiles.tsx"), "unused.tsx": "private" });
  await site.says(/^Safe /);
  assert.deepEqual(await site.shared(["<tileset version", "private"]), ["<tileset version"]);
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
  assert.equal(await (await editor(site, "Level")).inputValue(), "######\n##@.ox#\n#######\n");

  await site.click("Paste…");
  await site.page.getByLabel("Level to open").fill("#####\n#@~>#\n#####");
  await site.page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await site.says(/'~' is not a cell/);
  await site.click("Draft a legend");
  await site.report();
  await mean(site, 'Character "~"', "Hazard");
  await site.says(/^Unfinishable /);
}

/** The form keeps all that was written. */
async function settleRules(site) {
  await site.drop(CRYPT);
  await site.says(/^Safe /);
  const colours = () => Promise.all([3, 0].map((x) => site.board.colourAt([x, 6.2])));
  await site.page.mouse.move(0, 0);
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
}
