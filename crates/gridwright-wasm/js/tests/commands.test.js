import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as gridwright from "gridwright";
import { assertRefused, example, printed } from "./support.js";

const { Grid, Stepper, check, checkEach, fleet, loadGrid, simulate, solve } = gridwright;
const text = (path) => readFileSync(example(path), "utf8");
const unnamed = ({ level: _, ...report }) => report;
const ROBOTS = [
  { start: [0, 0], goal: [2, 0] },
  { start: [2, 0], goal: [0, 0] },
];

test("a ROS map is read with the files that it names, in metres", () => {
  const names = ["workshop", "workshop-keepout"].flatMap((name) => [`${name}.yaml`, `${name}.png`]);
  const files = Object.fromEntries(
    names.map((name) => [`maps/${name}`, readFileSync(example(`maps/${name}`))]),
  );
  const options = { files, metres: true, keepout: "./maps/../maps/workshop-keepout.yaml" };
  const grid = loadGrid({ file: "maps/workshop.yaml" }, options);
  const { origin, resolution } = grid.frame;
  const centre = (cell) => [
    origin[0] + ((cell % grid.width) + 0.5) * resolution,
    origin[1] + (grid.height - Math.floor(cell / grid.width) - 0.5) * resolution,
  ];
  const ends = [grid.weights().indexOf(1), grid.weights().lastIndexOf(1)].map(centre);
  const flags = ["--metres", "--keepout", example("maps/workshop-keepout.yaml"), "--turn", "2"];
  const [expected] = printed(
    "route",
    example("maps/workshop.yaml"),
    ...flags,
    `--from=${ends[0]}`,
    `--to=${ends[1]}`,
  );
  assert(expected.poses.length > 2);
  assert.deepEqual(grid.route(...ends, { turn: 2 }), expected);

  delete files["maps/workshop.png"];
  assertRefused(
    () => loadGrid({ file: "maps/workshop.yaml" }, options),
    /workshop\.png.*not among `files`/,
    "file",
  );
  assertRefused(() => loadGrid({ file: "a.txt" }), /^a\.txt.*`files`/, "file");
  assertRefused(() => loadGrid({ file: "constructor" }, { files: {} }), /not among/, "file");
  assertRefused(
    () => loadGrid("..", { asPlayed: true }),
    /^`asPlayed` is for maps of the kind editor/,
  );
});

test("bytes are decoded as a file's are", () => {
  const utf16 = Buffer.from("\uFEFFS.\r\n#E\r\n", "utf16le");
  assert.deepEqual(loadGrid(utf16).goals, [[1, 1]]);
  assert.deepEqual(loadGrid(Uint8Array.from(utf16).buffer).goals, [[1, 1]]);
  assert.deepEqual(Grid.fromText("\uFEFFS.\r\n#E\r\n").goals, [[1, 1]]);
});

test("check gives the command line's JSON", () => {
  assert.equal(check("$A@aA>\n", { consume: "all" }).verdict, "softlock");
  const rules = example("rules/game.toml");
  for (const [path, options, flags] of [
    ["levels/cellar.txt", { consume: "all" }, ["--consume", "all"]],
    ["levels/crypt.tmx", { rules, tour: true }, ["--rules", rules, "--tour"]],
    ["levels/keep.ldtk", { rules }, ["--rules", rules]],
    ["levels/crates.xsb", { finishable: true }, ["--finishable"]],
  ]) {
    const reports = checkEach({ file: example(path) }, { ...options, files: readFileSync });
    assert.deepEqual(reports.map(unnamed), printed("check", example(path), ...flags).map(unnamed));
  }
  const pack = "#####\n#@$.#\n#####\n\n".repeat(2);
  assertRefused(
    () => check(pack, { format: "sokoban" }),
    /2 levels; check each, or choose with `level`/,
  );
  assert.equal(check(pack, { format: "sokoban", level: "2" }).verdict, "safe");
  assertRefused(() => check("@>", { memoryLimit: -1 }), /^`memoryLimit` is -1/);
  assertRefused(() => check(), /^the input is undefined/);
  assertRefused(() => check("@>", null), /^the options are null/);
});

test("a check runs out of time by the host's clock", () => {
  const room = `############\n#@         #\n${"# $ $ $ $  #\n#  . . . . #\n".repeat(4)}############\n`;
  assert.notEqual(check(room, { format: "sokoban", seconds: 0.05 }).verdict, "safe");
});

test("the four problems are answered as by the command line", () => {
  assert.equal(solve("racetrack", "[[0,0,0],[0,0,0],[0,0,0]]"), "900\n");
  for (const problem of ["sharks", "racetrack", "keys", "monkey"]) {
    const path = `judge/${problem}.in`;
    const [expected] = printed("solve", problem, example(path), "--explain");
    assert.deepEqual(gridwright.drawSolve(problem, text(path), { explain: true }).result, expected);
    assert.equal(
      solve(problem, text(path), { explain: true }),
      `${expected.output}\n${expected.explanation}`,
    );
  }
  assertRefused(() => solve("chess", ""), /not a problem/);
  assertRefused(() => solve("monkey", "1\n2 x\n"), /^line 2/);
});

test("simulate gives the outcome, and on request each tick", () => {
  const path = "judge/sharks-cycle.in";
  const rows = printed("simulate", example(path), "--trace");
  assert.deepEqual(simulate(text(path)), rows.at(-1));
  assert.deepEqual(simulate(text(path), { trace: true }).trace, rows.slice(0, -1));
  assert.equal(simulate(text(path), { ticks: 1 }).outcome, "undecided");
});

test("a first plan is the command line's, and is found valid", () => {
  const [map, robots] = [example("fleet/hall.txt"), example("fleet/hall-robots.csv")];
  const options = { robots, files: readFileSync };
  const plan = fleet(
    { file: map },
    { ...options, first: true, seed: 3, actions: true, paths: true },
  );
  assert.deepEqual(
    [plan],
    printed("fleet", map, "--robots", robots, ..."--first --seed 3 --actions --paths".split(" ")),
  );
  assert.equal(
    fleet(Grid.fromText(text("fleet/hall.txt")), { ...options, verify: plan }).outcome,
    "valid",
  );
});

test("a fleet takes its robots as data, tells of progress, and stops when asked", () => {
  const [grid, heard] = [Grid.fromText("...\n...\n"), []];
  const plan = fleet(grid, { robots: ROBOTS, seconds: 1, onProgress: (it) => heard.push(it.cost) });
  assert.deepEqual([plan.cost, heard.at(-1)], [6, 6]);
  assert.equal(
    fleet(grid, { robots: new Int32Array([0, 0, 2, 0, 2, 0, 0, 0]), seconds: 1 }).cost,
    6,
  );
  assert.equal(fleet(Grid.fromText("...\n"), { robots: ROBOTS }).outcome, "impossible");
  assert.equal(
    fleet(grid, { robots: ROBOTS.slice(0, 1), closed: [{ cell: [1, 0], from: 0 }] }).cost,
    4,
  );

  assert.equal(fleet(grid, { robots: [{ start: Int32Array.of(0, 0), goal: [2, 1] }] }).cost, 3);

  let ticks = 0;
  const work = {
    robots: new Int32Array([0, 0]),
    tasks: [
      [2, 0],
      [0, 0],
    ],
    ticks: 1e6,
    tickMs: 1,
  };
  const done = fleet(grid, {
    ...work,
    onProgress: (it) => (ticks = it.ticks),
    shouldStop: () => ticks >= 10,
  });
  assert.deepEqual([done.ticks, done.finished], [10, 5]);
  assertRefused(
    () => fleet(grid, { robots: [{ strat: [0, 0] }] }),
    /^`robots` is refused: unknown field `strat`/,
  );
  assertRefused(() => fleet(grid, { robots: ROBOTS, tickMs: 5 }), /^`tickMs` is for endless work/);
  assertRefused(() => fleet(grid), /no robots/);
});

test("a stepper brings robots to their goals, and holds those behind a late one", () => {
  const stepper = new Stepper(Grid.fromText(".....\n"), { tickMs: 2 });
  let robots = [
    { id: 7, at: [0, 0], goal: [3, 0] },
    { id: 8, at: [1, 0], goal: [4, 0] },
  ];
  assertRefused(() => stepper.hold([8]), /no step/);
  const first = { id: 7, action: "E", at: [1, 0], facing: "E", follows: 8, is_cut_off: false };
  assert.deepEqual(stepper.step(robots)[0], first);
  assert.deepEqual(
    stepper.hold([8]).map(({ action }) => action),
    [".", "."],
  );
  for (let tick = 0; tick < 3; tick++) {
    robots = stepper.step(robots).map(({ at }, index) => ({ ...robots[index], at }));
  }
  assert.deepEqual(
    robots.map(({ at }) => at),
    [
      [3, 0],
      [4, 0],
    ],
  );
  assertRefused(
    () => stepper.step([{ id: 1, at: [9, 9] }]),
    /^robot 1: the cell 9,9 is off the map/,
  );
  assertRefused(() => stepper.step([{ id: 1 }]), /missing field `at`/);
  assertRefused(() => new Stepper({}), /^the grid is an object/);
});

test("each kind of result is drawn in each form, with the answer beside it", () => {
  const grid = Grid.fromText("...\n...\n");
  for (const [picture, answer] of [
    [gridwright.drawRoute(grid, [0, 0], [2, 1]), grid.route([0, 0], [2, 1])],
    [gridwright.drawRoute(Grid.fromText(".#.\n"), [0, 0], [2, 0]), null],
    [gridwright.drawField(grid, [0, 0]), grid.field([0, 0])],
    [
      gridwright.drawFleet(grid, { robots: ROBOTS, first: true }),
      fleet(grid, { robots: ROBOTS, first: true }),
    ],
    [gridwright.drawCheck("@aA>"), check("@aA>")],
    [gridwright.drawSimulate(text("judge/sharks.in")), simulate(text("judge/sharks.in"))],
  ]) {
    assert.deepEqual(picture.result, answer);
    assert.match(picture.svg(), /^<svg/);
    assert.match(picture.html(), /^<!doctype html>/);
    assert.equal(Buffer.from(picture.png().subarray(1, 4)).toString(), "PNG");
    picture.free();
    assertRefused(() => picture.svg(), /freed/);
  }
});
