// Both modules, as they are shipped, beside the plain twin at sizes around the edges of tiles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid, loadGrid } from "gridwright";
import { plainCosts } from "./plain.js";
import { leanCopy, seeded } from "./support.js";

const SIDES = [1, 15, 16, 17, 31, 33, 49];
const WEIGHTS = {
  even: () => 1,
  small: (random) => 1 + random(9),
  wide: (random) => 200 + random(50),
  real: (random) => 1 + random(1000) / 777,
};
const RULES = [
  {},
  { turn: 5 },
  { turn: 3000 },
  { diagonal: true },
  { diagonal: true, turn: 2 },
  { jumps: 2 },
  { turn: 1, hasArrows: true },
];
const HEADINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** With diagonals and a turn, the manual promises one part in a million. */
const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-6 * b;

function compare(Made, seed, weigh, { hasArrows, ...rules }) {
  const random = seeded(seed);
  const [width, height] = [0, 1].map(() => SIDES[random(SIDES.length)]);
  const [walls, cell] = [random(35), () => [random(width), random(height)]];
  const weights = Float64Array.from({ length: width * height }, () =>
    random(100) < walls ? 0 : weigh(random),
  );
  const [from, ...goals] = Array.from({ length: 20 }, cell);
  for (const [x, y] of [from, ...goals]) weights[y * width + x] ||= weigh(random);
  const grid = Made.fromWeights(width, height, weights);
  for (let count = hasArrows ? (width * height) / 10 : 0; count > 0; count--) {
    grid.setArrow(cell(), HEADINGS[2 * random(4)]);
  }

  const options = { ...rules, onWarning() {} };
  const plain = plainCosts({ width, height, weights, arrows: grid.arrows() }, from, rules);
  const expected = goals.map(([x, y]) => plain[y * width + x]);
  const agree = (what, found, right) =>
    assert(
      right.every((cost, index) => isClose(found[index], cost)),
      `${what}, seed ${seed}, ${JSON.stringify(rules)}`,
    );
  const routes = () => goals.map((goal) => grid.route(from, goal, options)?.cost ?? Infinity);
  agree("field", grid.field({ from }, options).costs, plain);
  agree("routes", routes(), expected);
  agree("matrix", grid.matrix([from, ...goals], options).subarray(1), expected);
  grid.optimize(options);
  agree("optimized routes", routes(), expected);
  grid.free();
}

for (const [name, Made] of Object.entries({ full: Grid, lean: (await leanCopy()).Grid })) {
  for (const [kind, weigh] of Object.entries(WEIGHTS)) {
    test(`the ${name} module agrees with the plain search on ${kind} weights`, () => {
      for (let seed = 0; seed < 5 * RULES.length; seed++)
        compare(Made, seed, weigh, RULES[seed % RULES.length]);
    });
  }
}

test("the full module has a kernel for each of those rules", () => {
  const grid = loadGrid("S....\n.##..\n....E\n");
  for (const rules of [
    { turn: 5 },
    { diagonal: true, turn: 2 },
    { jumps: 2 },
    { backing: 2, facing: "W", turn: 9 },
  ]) {
    grid.route([0, 0], [4, 2], { ...rules, onWarning: assert.fail });
  }
});
