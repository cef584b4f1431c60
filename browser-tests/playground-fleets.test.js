import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileAt, visit } from "./playground.js";
import { press } from "./support.js";

test("the first plan plays at once, and is the command line's", async () => {
  const site = await visit("#fleets", { reducedMotion: "no-preference" });
  await site.says(/^Cost \d+ A first plan.*Robots 16/);
  await site.click("Pause");
  const { stdout, text } = await site.saveAndRun();
  assert.deepEqual(JSON.parse(stdout), JSON.parse(text("answer.json")));
});

test("robots are added, dragged, removed, scattered and read from files", async () => {
  const site = await visit("#fleets");
  await site.drop({ "lane.txt": ".....\n", "robots.csv": "sx,sy,gx,gy\n0,0,2,0\n" });
  await site.says(/^Cost 2 No plan is cheaper/);
  await site.choose("Add");
  await site.drag([4, 0], [1, 0]);
  await site.says(/^Impossible Robots 0 and 1 cannot get past/);
  await site.choose("Move");
  await site.drag([1, 0], [3, 0]);
  await site.says(/^Cost 3 /);
  await (await site.field("Robots have to turn")).check();
  await site.says(/^Cost 5 /);
  await site.choose("Remove");
  await site.drag([0, 0]);
  await site.says(/^Cost 3 .*Robots 1 /);
  await site.click("Scatter");
  await site.notice(/room for only 5 robots/);
  await site.drop({ "robots.csv": "sx,sy,gx,gy\n0,0,x,0\n" });
  await site.notice(/robots.csv: line 2/);

  const row = (x) => `0\tdepot.map\t11\t5\t${x}\t0\t${x}\t4\t4\n`;
  await site.drop({
    ...fileAt("examples/fleet/depot.txt"),
    "a.scen": `version 1\n${row(0)}${row(5)}`,
  });
  await site.says(/^Cost 10 .*Robots 2 /);
  await site.fill("Only the first", 1);
  await site.says(/Robots 1 /);
  await site.drag([0, 0]);
  await site.says(/^No robots yet/);
  await site.fill("Only the first", "");
  await site.says(/Robots 1 /);
  await site.fill("Robots to scatter", 6);
  await site.click("Scatter");
  await site.says(/Robots 6 /);
  await site.choose("Endless tasks");
  await site.fill("Ticks", 20);
  await site.drop(fileAt("examples/fleet/tasks.csv"));
  await site.says(/^\d+ tasks finished in 20 ticks/);
  const { command, run, text } = await site.saveAndRun();
  const verified = run(command.replace(/--tick-ms \d+/, "--verify answer.json"));
  assert.equal(JSON.parse(verified).finished, JSON.parse(text("answer.json")).finished);
});

test("a long search gives way to an edit, can be cancelled, and improves the plan", async () => {
  const site = await visit("#fleets");
  await site.fill("Robots to scatter", 200);
  await site.click("Scatter");
  await site.says(/Robots 200 /);
  await site.fill("Improve for, s", 3600);
  await site.page.getByText(/Improving… cost/).waitFor();
  await site.click("Cancel");
  await site.says(/A first plan.*The search was cancelled/);
  // Saving does not take the search up again.
  const download = site.page.waitForEvent("download");
  await site.click("Save", "The answer");
  const { cost } = JSON.parse(readFileSync(await (await download).path()));
  await site.says(new RegExp(`^Cost ${cost.toLocaleString("en")} A first plan`));
  await site.click("Search again");
  await site.page.getByText(/Improving… cost/).waitFor();
  await press(site.page, "Control+z", "Control+z");
  await site.says(/Robots 16 /);
  await site.fill("Improve for, s", 0.3);
  await site.says(/Improved from|No plan is cheaper/);
});
