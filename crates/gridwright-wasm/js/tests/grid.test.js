import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import * as whole from "gridwright";
import { assertRefused, example, leanCopy, printed } from "./support.js";

const lean = await leanCopy();
const WAREHOUSE = example("maps/warehouse.txt");
const quiet = { onWarning() {} };

for (const [name, { Grid }] of Object.entries({ full: whole, lean })) {
  const warehouse = () => Grid.fromText(readFileSync(WAREHOUSE, "utf8"));
  const open = (width, height) => Grid.fromWalls(width, height, new Uint8Array(width * height));

  describe(`a grid in the ${name} module`, () => {
    test("gives the command line's JSON for a route", () => {
      const grid = warehouse();
      assert.deepEqual(
        [grid.width, grid.height, grid.starts, grid.goals],
        [44, 11, [[1, 6]], [[42, 6]]],
      );
      for (const [options, flags] of [
        [{ turn: 5 }, "--turn 5"],
        [{ turn: 2, facing: "W", actions: true }, "--turn 2 --facing W --actions"],
        [{ turn: 5, allBest: true }, "--turn 5 --all-best"],
        [
          { diagonal: true, diagonalCost: 1.5, turn: 1, smooth: true },
          "--diagonal --diagonal-cost 1.5 --turn 1 --smooth",
        ],
      ]) {
        const [expected] = printed("route", WAREHOUSE, ...flags.split(" "));
        const route = grid.route([1, 6], [42, 6], { ...options, ...quiet });
        assert.deepEqual(Object.keys(route), Object.keys(expected));
        assert.deepEqual([route.cost, route.best_cells], [expected.cost, expected.best_cells]);
        // By another method it may be another route of that cost.
        if (name === "full") assert.deepEqual(route, expected);
      }
    });

    test("gives null where there is no route, and the cheapest of several goals", () => {
      const grid = Grid.fromText("..#.\n");
      assert.equal(grid.route([0, 0], [3, 0]), null);
      assert.deepEqual(
        grid.route(
          [0, 0],
          [
            [3, 0],
            [1, 0],
          ],
          quiet,
        ).to,
        [1, 0],
      );
      assert.deepEqual(grid.route([0, 0], [3, 0], { near: true, ...quiet }).end, [1, 0]);
      const brief = { from: [0, 0], to: [1, 0], cost: 1, steps: 1, turns: 0 };
      assert.deepEqual(grid.route([0, 0], [1, 0], { paths: false }), brief);
      const stops = { via: new Int16Array([2, 0, 1, 0]), anyOrder: true, ...quiet };
      assert.deepEqual(open(4, 1).route([0, 0], [3, 0], stops).order, [1, 0]);
    });

    test("gives a long path as any other field, and as a typed array", () => {
      const route = open(200, 1).route([0, 0], [199, 0]);
      const path = Array.from({ length: 200 }, (_, x) => [x, 0]);
      assert.deepEqual(route.cells, new Int32Array(path.flat()));
      assert.deepEqual([{ ...route }.path, structuredClone(route).path], [path, path]);
      route.path.shift();
      assert.deepEqual(JSON.parse(JSON.stringify(route)).path, path.slice(1));
      route.path = [];
      assert.deepEqual(route.path, []);
    });

    test("takes a number exactly", () => {
      for (const step of Array.from({ length: 200 }, (_, index) => Math.sqrt(index + 2))) {
        assert.equal(open(2, 1).route([0, 0], [1, 0], { step, ...quiet }).cost, step);
      }
    });

    test("takes walls from any array, and from a part of one", () => {
      const padded = new Uint8Array([9, 0, 1, 0, 9]).subarray(1, 4);
      for (const walls of [
        padded,
        [0, 256, 0],
        [false, true, false],
        new Int32Array([0, 256, 0]),
        Buffer.from([0, 7, 0]),
      ]) {
        assert.deepEqual(Grid.fromWalls(3, 1, walls).weights(), new Float64Array([1, 0, 1]));
      }
    });

    test("gives tables and batches as typed arrays", () => {
      const grid = Grid.fromWeights(4, 1, [1, 2, 0, 1]);
      const costs = new Float64Array([0, 1, Infinity, Infinity]);
      assert.deepEqual(grid.field([0, 0]), { to: [[0, 0]], reached: 2, max: 1, costs });
      assert.deepEqual([...grid.field({ from: [0, 0] }).costs], [0, 2, Infinity, Infinity]);
      assert.equal(grid.field([0, 0], { byHeading: true, turn: 1 }).costs.length, 16);
      assert.deepEqual(
        grid.flow([
          [3, 0],
          [0, 0],
        ]),
        {
          directions: new Int8Array([-1, 3, -1, -1]),
          nearest: new Int32Array([1, 1, -1, 0]),
        },
      );
      assert.deepEqual([...grid.matrix(new Uint8Array([0, 0, 1, 0]))], [0, 2, 1, 0]);
      assert.deepEqual(grid.routes([0, 0, 3, 0, 0, 0, 1, 0], { paths: true }), {
        costs: new Float64Array([Infinity, 2]),
        offsets: new Int32Array([0, 0, 4]),
        cells: new Int32Array([0, 0, 1, 0]),
      });
      assert.deepEqual(grid.routes([]), { costs: new Float64Array() });
    });

    test("follows each kind of change, for every body", () => {
      const grid = open(4, 3);
      const cost = (options) => grid.route([0, 0], [2, 0], { ...options, ...quiet })?.cost;
      assert.deepEqual([cost(), cost({ size: 2 })], [2, 2]);
      grid.close([1, 0]);
      assert.deepEqual([cost(), grid.isOpen([1, 0])], [4, false]);
      assertRefused(() => cost({ size: 2 }), /does not fit/);
      grid.setWeight(
        [
          [1, 1],
          [1, 2],
        ],
        [9, 2],
      );
      assert.deepEqual([cost(), grid.weight([1, 1])], [7, 9]);
      grid.open([
        [1, 0],
        [1, 1],
      ]);
      assert.deepEqual([cost(), grid.weight([1, 1])], [2, 9]);
      grid.setMove([0, 0], "E", 3);
      assert.equal(cost(), 4);
      grid.setArrow([1, 0], "W");
      assert.equal(cost(), 7);
      grid.addLink([0, 0], [2, 0], 0.5);
      assert.equal(cost(), 0.5);
      assert.deepEqual(
        [grid.removeLink([0, 0], [2, 0]), grid.removeLink([0, 0], [2, 0])],
        [true, false],
      );
      grid.setArrow([1, 0], null);
      assert.equal(cost(), 4);
    });

    test("names what is wrong as JavaScript spells it, and stays as it was", () => {
      const grid = warehouse();
      const route = (options) => () => grid.route([1, 6], [42, 6], options);
      for (const [work, message] of [
        [route({ minRun: 5, maxRun: 2 }), /`minRun`.*`maxRun`/],
        [route({ fewestTurns: "yes" }), /^`fewestTurns` is refused/],
        [route({ turnCost: 5 }), /^`turnCost` is not an option here/],
        [route({ max_run: 5 }), /camel case/],
        [route({ to: [1, 1] }), /^`to` is not an option here/],
        [route({ turn: Number.NaN }), /^`turn` is NaN/],
        [route({ turn: 5n }), /^`turn` cannot be 5n/],
        [route({ facing: "NE" }), /^`facing` NE needs `diagonal`/],
        [route(Object.create({ turn: 5 })), /give a plain object/],
        [route(new Map([["turn", 5]])), /give a plain object/],
        [route({ shouldStop: 5 }), /^`shouldStop` cannot be 5/],
        [route({ onProgress() {} }), /^`onProgress` is not an option here/],
        [route({ files: {} }), /^`files` is not an option here/],
        [() => grid.close(new Array(2)), /^the cell is undefined/],
        [() => grid.field({ from: [1, 6], to: [2, 1] }), /goals or a start/],
        [route(5), /^the options are 5/],
        [route(null), /^the options are null/],
        [() => grid.route([0, 0], [42, 6]), /^the start 0,0 is on a wall/],
        [() => grid.route([1, 6], [99, 6]), /off the map/],
        [() => grid.route([1.5, 6], [42, 6]), /not a column and a row/],
        [() => grid.route([Number.NaN, 6], [42, 6]), /^the start NaN,6/],
        [() => grid.route({ x: 1, y: 6 }, [42, 6]), /write a cell as \[x, y\]/],
        [() => grid.route([1, 6]), /^the goal is undefined/],
        [() => grid.route([1, 6], []), /no goal/],
        [() => grid.field([]), /no goal/],
        [() => grid.routes([1, 6, 42]), /not 4 for each/],
        [() => grid.routes([1, 6, 42, 6, 0, 0, 1, 6]), /^query 1: the start/],
        [() => grid.routes([1, 6, 42, 6], { actions: true }), /^`actions` is not an option here/],
        [
          () =>
            grid.close([
              [2, 1],
              [99, 0],
            ]),
          /off the map/,
        ],
        [
          () =>
            grid.setWeight(
              [
                [2, 1],
                [3, 1],
              ],
              [5, -1],
            ),
          /weigh/,
        ],
        [
          () =>
            grid.setWeight(
              [
                [2, 1],
                [3, 1],
              ],
              [1, 2, 3],
            ),
          /3 weights for 2 cells/,
        ],
        [
          () =>
            grid.setMove(
              [
                [2, 1],
                [3, 1],
              ],
              "E",
              [0, -1],
            ),
          /factor/,
        ],
        [() => grid.setArrow([2, 1], "up and away"), /heading/],
        [() => grid.setArrow([2, 1], ""), /heading/],
        [() => Grid.fromText("..\n.?\n"), /^line 2, column 2/],
        [() => Grid.fromText(), /give a string/],
        [() => Grid.fromWalls(2, 2, [0, 0, 0]), /needs 4 values, not 3/],
        [() => Grid.fromWalls(2.5, 2, []), /whole numbers/],
        [() => Grid.fromWalls(1, 1, ["0"]), /in place of a number/],
      ]) {
        assertRefused(work, message);
      }
      assertRefused(
        () => grid.matrix(new Array(12_000).fill([1, 6])),
        /over the limit/,
        "tooLarge",
      );
      assertRefused(() => Grid.fromWalls(1e6, 1e6, []), /over the limit/, "tooLarge");
      assert.deepEqual(route({ turn: 5 })(), warehouse().route([1, 6], [42, 6], { turn: 5 }));
    });

    test("stops when asked, passes on what a callback throws, and cannot be entered twice", () => {
      const grid = open(700, 700);
      const slow = (shouldStop) => () =>
        grid.field([0, 0], { jumps: 1, diagonal: true, shouldStop, ...quiet });
      assertRefused(
        slow(() => true),
        /interrupted/,
        "interrupted",
      );
      assert.throws(
        slow(() => assert.fail("mine")),
        { message: "mine" },
      );
      assertRefused(
        slow(() => grid.isOpen([0, 0])),
        /own callbacks/,
      );
      assert.equal(grid.route([0, 0], [3, 4]).cost, 7);
    });

    test("leaves no warning of a call that failed for the next", () => {
      const grid = open(3, 3);
      assertRefused(() => grid.routes([0, 0, 2, 2, 0, 0, 9, 9], { jumps: 40 }), /^query 1/);
      grid.route([0, 0], [1, 0], { onWarning: assert.fail });
    });

    test("is refused once it is freed, even if another has its place", () => {
      const grid = open(2, 2);
      grid.free();
      const other = open(3, 3);
      grid.free();
      assertRefused(() => grid.route([0, 0], [1, 1]), /freed/);
      assert.equal(other.route([0, 0], [2, 2]).cost, 4);
    });
  });
}

test("the lean module says what it lacks", () => {
  const [grid, warnings] = [lean.Grid.fromText("....\n.#..\n....\n"), []];
  const onWarning = (message) => warnings.push(message);
  assert.equal(grid.route([0, 0], [2, 1], { jumps: 1, onWarning }).cost, 1);
  grid.optimize({ onWarning });
  assert.deepEqual(
    warnings.map((it) => it.includes("useFullModule()")),
    [true, true],
  );
  assertRefused(
    () => grid.route([0, 0], [2, 1], { footprint: 0.3 }),
    /^`footprint`.*useFullModule/,
  );
  assertRefused(() => lean.Grid.fromText("0,1\n0,0\n"), /useFullModule/);
  assert.equal(whole.Grid.fromText("3,2\n", { weights: true }).route([0, 0], [1, 0]).cost, 2);
});
