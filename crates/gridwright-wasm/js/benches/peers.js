// Routes in Node, beside PathFinding.js, easystar.js and our own native code, with costs checked equal.
//
//   npm install --no-save pathfinding easystarjs
//   node crates/gridwright-wasm/js/benches/peers.js [--lean] [native] [peers] [four] [eight] [weights] [turns]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import EasyStar from "easystarjs";
import PF from "pathfinding";
import { seeded } from "../tests/support.js";

const { Grid } = await import(
  process.argv.includes("--lean") ? "gridwright/routing" : "gridwright"
);

const MAPS = [
  "Berlin_0_1024",
  "Paris_1_512",
  "orz900d",
  "32room_000",
  "random512-25-0",
  "maze512-8-0",
  "maze512-1-0",
  "warehouse_long_corridor_large",
];
/** The peers are too slow for more than the first few. */
const [PAIRS, PAIRS_FOR_PEERS] = [200, 10];

/** The time of copying its grid, which it needs for each search, is not counted. */
const pathFinding = (Finder, diagonalMovement, heuristic) => (rows) => {
  const walls = rows.map((row) => row.map((weight) => +(weight === 0)));
  const finder = new Finder({ diagonalMovement, heuristic });
  return (pair) => {
    const grid = new PF.Grid(walls);
    return timed(() => finder.findPath(...pair, grid));
  };
};

const easyStar = (isDiagonal) => (rows) => {
  const finder = new EasyStar.js();
  const weights = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  finder.setGrid(rows);
  finder.setAcceptableTiles(weights);
  for (const weight of weights) finder.setTileCost(weight, weight);
  finder.enableSync();
  finder.disableCornerCutting();
  if (isDiagonal) finder.enableDiagonals();
  return (pair) => {
    let path;
    const [micros] = timed(() => {
      finder.findPath(...pair, (found) => {
        path = found;
      });
      finder.calculate();
    });
    return [micros, path.map(({ x, y }) => [x, y])];
  };
};

const { Never, OnlyWhenNoObstacles } = PF.DiagonalMovement;
const SECTIONS = {
  four: {
    options: {},
    peers: {
      "PathFinding.js A*": pathFinding(PF.AStarFinder, Never),
      "PathFinding.js JPS": pathFinding(PF.JumpPointFinder, Never),
      "PathFinding.js BFS": pathFinding(PF.BreadthFirstFinder, Never),
      "easystar.js": easyStar(false),
    },
  },
  eight: {
    options: { diagonal: true },
    peers: {
      "PathFinding.js A*": pathFinding(PF.AStarFinder, OnlyWhenNoObstacles),
      "PathFinding.js JPS": pathFinding(
        PF.JumpPointFinder,
        OnlyWhenNoObstacles,
        PF.Heuristic.octile,
      ),
      "easystar.js": easyStar(true),
    },
    // Its routes are not the shortest, by a tenth or so, but it may still count as the fastest.
    inexact: "easystar.js",
  },
  weights: { options: {}, isWeighted: true, peers: { "easystar.js": easyStar(false) } },
  turns: { options: { turn: 5 }, peers: {} },
};

function timed(work) {
  const began = performance.now();
  const result = work();
  return [(performance.now() - began) * 1000, result];
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function subject(name, isWeighted) {
  const folder = join(process.env.GRIDWRIGHT_DATA ?? "../shared/data", "maps");
  const plain = Grid.fromText(readFileSync(join(folder, `${name}.map`), "utf8"));
  const [{ width, height }, random] = [plain, seeded(1)];
  const pairs = [];
  while (pairs.length < PAIRS) {
    const [from, to] = [0, 1].map(() => [random(width), random(height)]);
    if (plain.isOpen(from) && plain.isOpen(to) && plain.route(from, to))
      pairs.push([...from, ...to]);
  }
  const weights = plain.weights().map((weight) => weight * (isWeighted ? 1 + random(9) : 1));
  const rows = Array.from({ length: height }, (_, y) => [
    ...weights.subarray(y * width, (y + 1) * width),
  ]);
  return { grid: Grid.fromWeights(width, height, weights), rows, pairs };
}

/** The median microseconds for a route whose `cells` or `path` is read, and the costs. */
function ours(grid, pairs, options, form) {
  const cost = ([sx, sy, gx, gy]) => {
    const route = grid.route([sx, sy], [gx, gy], options);
    assert(route[form].length > route.steps);
    return route.cost;
  };
  const passes = Array.from({ length: 7 }, () => timed(() => pairs.map(cost)));
  const [micros, costs] = passes.sort((a, b) => a[0] - b[0])[3];
  return [micros / pairs.length, costs];
}

function native({ rows, pairs }, options) {
  const flags = ["given", ...Object.keys(options)].map((name) => `--${name}`);
  const input = [pairs, rows]
    .map((table) => table.map((row) => row.join(" ")).join("\n"))
    .join("\n\n");
  const bench = [
    "bench",
    "--quiet",
    "-p",
    "gridwright",
    "--no-default-features",
    "--bench",
    "given_routes",
  ];
  return execFileSync("cargo", [...bench, "--", ...flags], { input, encoding: "utf8" })
    .split(" ")
    .map(Number);
}

function costOf(path, rows) {
  const step = ([x, y], index) => rows[y][x] * Math.hypot(x - path[index][0], y - path[index][1]);
  return sum(path.slice(1).map(step));
}

/** The sides take turns, and each has the least of its medians. */
function besideNative(work, { options }) {
  const rounds = Array.from({ length: 3 }, () => {
    const [cells, path] = ["cells", "path"].map((form) =>
      ours(work.grid, work.pairs, options, form),
    );
    const [micros, total] = native(work, options);
    assert(Math.abs(total - sum(cells[1])) < 1e-6 * total);
    return [cells[0], path[0], micros];
  });
  const [cells, path, theirs] = [0, 1, 2].map((side) => Math.min(...rounds.map((it) => it[side])));
  return {
    "Ours, µs": cells,
    "Native, µs": theirs,
    "Over native": cells / theirs,
    "With `path`": path / theirs,
  };
}

function besidePeers({ grid, rows, pairs }, { options, peers, inexact }) {
  const few = pairs.slice(0, PAIRS_FOR_PEERS);
  const ratios = Object.entries(peers).map(([peer, prepare]) => {
    const [[micros, costs], answers] = [ours(grid, few, options, "path"), few.map(prepare(rows))];
    answers.forEach(([, path], index) => {
      const excess = costOf(path, rows) / costs[index] - 1;
      assert(excess > -1e-9 && (excess < 1e-9 || peer === inexact), `${peer} is off by ${excess}`);
    });
    return [peer, sum(answers.map(([theirs]) => theirs)) / few.length / micros];
  });
  if (ratios.length > 0)
    ratios.push(["The fastest", Math.min(...ratios.map(([, ratio]) => ratio))]);
  return Object.fromEntries(ratios);
}

function print(title, rows) {
  const columns = Object.keys(rows[0]);
  const mean = (column) => Math.exp(sum(rows.map((row) => Math.log(row[column]))) / rows.length);
  const line = (name, of) =>
    `| ${name} | ${columns.map((it) => +of(it).toPrecision(3)).join(" | ")} |`;
  console.log(`\n${title}\n\n| Map | ${columns.join(" | ")} |`);
  for (const [index, row] of rows.entries()) console.log(line(MAPS[index], (it) => row[it]));
  console.log(line("**Geometric mean**", mean));
}

console.log(`${cpus()[0].model}, Node ${process.version}. A peer's column is its time over ours.`);
const isNamed = (name) => process.argv.includes(name);
const wanted = (all) =>
  Object.keys(all).some(isNamed)
    ? Object.entries(all).filter(([name]) => isNamed(name))
    : Object.entries(all);
// The peers leave gigabytes to be collected, so they come last.
for (const [side, compare] of wanted({ native: besideNative, peers: besidePeers })) {
  for (const [name, section] of wanted(SECTIONS)) {
    if (side === "peers" && Object.keys(section.peers).length === 0) continue;
    print(
      `${name}, beside ${side}`,
      MAPS.map((map) => compare(subject(map, section.isWeighted), section)),
    );
  }
}
