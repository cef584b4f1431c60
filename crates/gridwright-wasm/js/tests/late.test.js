// The full module may be loaded after a grid was made, as when a game fetches its editor later.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "gridwright/routing";

test("a grid moves to the full module with all that it has", async () => {
  const grid = Grid.fromWeights(4, 2, [1, 2.5, 1, 1, 1, 1, 0, 1]);
  grid.setArrow([1, 1], "N");
  grid.setMove([1, 0], "E", 3);
  grid.addLink([0, 1], [3, 1], 0.5);
  grid.addLink([0, 0], [3, 0], 0.25);
  grid.close([3, 0]);
  const tables = () => [
    grid.weights(),
    grid.arrows(),
    grid.field({ from: [0, 0] }, { onWarning() {} }),
  ];
  const before = tables();

  const { drawRoute } = await import("gridwright");
  assert.equal(drawRoute(grid, [0, 0], [3, 1]).result.cost, 1.5);
  assert.deepEqual(tables(), before);
  grid.open([3, 0]);
  assert.equal(grid.route([0, 0], [3, 0], { footprint: 0.2 }).cost, 0.25);
});
