import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileAt, visit } from "./playground.js";
import { press, REPOSITORY, scratch } from "./support.js";

const YARD = { "yard.txt": "S......\n.......\n......E\n" };

/** Gives the saved files, once the saved command has given the saved answer on them. */
async function assertSaves(site, figures = ["from", "to", "cost", "reached", "max"]) {
  await site.report();
  const saved = await site.saveAndRun();
  const [here, there] = [saved.text("answer.json"), saved.stdout].map((it) => JSON.parse(it));
  for (const name of figures) assert.deepEqual(there[name], here[name], saved.command);
  return saved;
}

test("each example has an answer, which the command line gives too", async () => {
  const site = await visit("#routes");
  await assertSaves(site);
  for (const [example, report] of [
    ["The cost from everywhere", /^[\d,]+ cells have a route/],
    ["Stops in the best order", /^Cost 133 .*Steps 63 Turns 13/],
    ["A robot backs out of a bay", /^Cost 213 .*Steps 171 Turns 3/],
  ]) {
    await site.click("Examples", example);
    await site.says(report);
    await assertSaves(site);
  }
  await (await site.field("Answer in metres")).check();
  assert.match((await assertSaves(site)).command, /--metres .*--from 1.05,6.15 --to 10.15,6.95/);
  // Painted, it is saved as cells, and its footprint with it.
  await site.choose("Wall");
  await site.drag([60, 40]);
  assert.match((await assertSaves(site, ["cost"])).command, /painted.json .*\[\[6,3\],/);
});

test("painting and dragging change the answer, and each stroke is one step", async () => {
  const site = await visit("#routes");
  await site.drop(YARD);
  await site.fill("Cost of a turn", 0);
  await (await site.field("Diagonal moves")).uncheck();
  await site.says(/^Cost 8 /);
  await site.drag([6, 2], [5, 1], [6, 0]);
  await site.says(/^Cost 6 /);
  await site.choose("Wall");
  await site.drag([3, 0], [3, 1]);
  await site.says(/^Cost 10 /);
  await site.choose("Arrow");
  await (await site.field("Way")).selectOption("← W");
  await site.drag([3, 2]);
  await site.says(/^No route/);
  assert.equal((await assertSaves(site)).text("painted.txt"), "...#...\n...#...\n...<...\n");
  await site.choose("Weight");
  await site.drag([3, 0]);
  await site.says(/^Cost 10 .*Steps 6/);
  await site.fill("Weight", 50);
  await site.drag([3, 0]);
  await site.says(/^Cost 55 /);
  assert.ok((await assertSaves(site)).names.includes("arrows.npy"));

  await press(site.page, ...Array(4).fill("Control+z"));
  await site.says(/^Cost 6 /);
  await site.click("Undo");
  await site.says(/^Cost 8 /);
  await press(site.page, "Control+Shift+z", "Control+y");
  await site.says(/^Cost 10 .*Steps 10/);

  await site.choose("Wall");
  await site.drag([0, 0]);
  await site.says(/The start 0,0 is on a wall/);
  assert.deepEqual(await site.board.hover([3, 1]), ["3,1", "wall"]);
  await site.fill("Start", "1,0");
  await site.fill("Knight jumps", 1);
  await site.fill("Longest run", 3);
  await site.says(/Knight jumps.*Longest run|Longest run.*Knight jumps/);
});

test("a file that is named can be added, and a folder keeps its shape", async () => {
  const site = await visit("#routes");
  await site.drop(fileAt("examples/maps/office.yaml"));
  await site.says(/office.pgm is needed too/);
  await site.pick(["Add office.pgm…"], join(REPOSITORY, "examples/maps/office.pgm"));
  await site.says(/^Cost /);
  await site.fill("Robot's radius, m", 0.15);
  await assertSaves(site);

  const [[, yaml], [, image]] = ["yaml", "pgm"].flatMap((it) =>
    Object.entries(fileAt(`examples/maps/office.${it}`)),
  );
  const climbing = String(yaml).replace("office.pgm", "../images/plan.pgm");
  await site.drop({ "up.yaml": climbing, "plan.pgm": image });
  await site.page.getByText("up.yaml · 41 × 21").waitFor();
  assert.ok((await assertSaves(site)).names.includes("images/plan.pgm"));

  await site.drop(fileAt("examples/levels/keep.ldtk"));
  await site.says(/Draft rules writes a draft/);
  await site.page.locator(".report").getByRole("button", { name: "Draft rules" }).click();
  await site.page.getByText("draft-rules.toml").first().waitFor({ state: "attached" });
  assert.doesNotMatch(await site.report(), /writes a draft/);

  mkdirSync(scratch("game/maps"), { recursive: true });
  for (const path of [
    "levels/crypt.tmx",
    "levels/tiles.tsx",
    "levels/tiles.png",
    "rules/game.toml",
  ]) {
    const [[name, bytes]] = Object.entries(fileAt(`examples/${path}`));
    writeFileSync(scratch(`game/${name.endsWith("toml") ? "" : "maps/"}${name}`), bytes);
  }
  writeFileSync(scratch("game/diary.md"), "private");
  await site.pick(["Open", "A folder…"], scratch("game"));
  await site.page.getByText(/crypt.tmx · \d/).waitFor();
  assert.match((await assertSaves(site)).command, /game\/maps\/crypt.tmx --rules game\/game.toml/);
  assert.deepEqual(await site.shared(["maps/tiles.tsx", "diary.md"]), ["maps/tiles.tsx"]);
});

test("the keyboard alone moves an end and paints", async () => {
  const site = await visit("#routes");
  await site.drop({ "row.txt": "...S..E\n" });
  await site.says(/^Cost 3 /);
  await site.board.canvas.focus();
  await press(site.page, "Shift+ArrowLeft", "Shift+ArrowLeft");
  await site.says(/^Cost 5 /);
  await press(site.page, "Shift+Tab", "ArrowRight", "Tab", "Tab", "ArrowRight", "Space");
  await site.says(/^No route/);
  assert.deepEqual(await site.board.hover([2, 0]), ["2,0", "wall"]);
  await (await site.field("With no route, get near")).press("Space");
  await site.says(/^Cost 0 It ends short of the goal, at 1,0\./);
});

test("on a phone a finger drags, and a pinch paints nothing", async () => {
  const site = await visit("#routes", { isPhone: true });
  const { page, board } = site;
  await site.drop({ "row.txt": "S.....E\n.......\n" });
  await site.says(/^Cost 6 /);
  const screen = await page.context().newCDPSession(page);
  const touch = async (type, ...cells) => {
    const places = await Promise.all(cells.map((cell) => board.placeOf(cell)));
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", [6, 0]);
  await touch("touchMove", [4, 0]);
  await touch("touchEnd");
  await site.says(/^Cost 4 /);

  await site.choose("Wall");
  await touch("touchStart", [2, 0]);
  await touch("touchStart", [2, 0], [4, 1]);
  await touch("touchEnd");
  await site.says(/^Cost 4 /);
  assert.ok(await page.getByRole("button", { name: "Clear paint" }).isDisabled());
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a map of a million cells follows a drag, and keeps its camera", async () => {
  const site = await visit("#routes");
  await site.click("Examples", "A city of a million cells");
  await site.page.getByText("1024 × 1024").waitFor();
  await site.fill("Start", "2,2");
  await site.fill("Goals", "1021,2");
  await site.says(/^Cost 1,019 /);
  await site.click("Zoom in");
  const camera = await site.board.camera();
  await site.fill("Goals", "2,200");
  await site.says(/^Cost 198 /);
  assert.deepEqual(await site.board.camera(), camera);
  await site.click("Fit");
  await site.drag([2, 200], [2, 150], [2, 100]);
  // A pixel holds two cells, so the goal is known only from its field.
  await site.report();
  const [x, y] = (await (await site.field("Goals")).inputValue()).split(",").map(Number);
  assert.ok(x < 6 && Math.abs(y - 100) < 3);
  await site.says(new RegExp(`Steps ${Math.abs(x - 2) + y - 2} `));
});
