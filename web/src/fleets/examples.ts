import depot from "#examples/fleet/depot.txt?raw";
import hall from "#examples/fleet/hall.txt?raw";
import { warehouse } from "../maps/generated.js";
import { type MapWork, textMap } from "../maps/work.js";
import type { Example } from "../shell/view.js";
import { scatter } from "./scatter.js";
import type { Work } from "./work.js";

/** On a map of `#` and `.` alone, which the page can read without the library. */
function crowd(map: MapWork, count: number, rest: Partial<Work> = {}): Work {
  const rows = new TextDecoder().decode(map.files[0]?.bytes).trim().split(/\s+/);
  const weights = () => Float64Array.from(rows.join(""), (cell) => Number(cell !== "#"));
  const robots = scatter({ width: rows[0]?.length ?? 0, weights }, count, 1);
  return { map, robots, mode: "plan", ...rest };
}

function crossing(): Work {
  const robots: Work["robots"] = [
    { start: [0, 2], goal: [10, 2], facing: "E" },
    { start: [10, 2], goal: [0, 2], facing: "W" },
    { start: [5, 0], goal: [5, 4], facing: "S" },
    { start: [3, 4], goal: [7, 0], facing: "E" },
  ];
  return { map: textMap("depot.txt", depot), robots, mode: "plan", rotate: true, seconds: 1 };
}

export const examples: readonly [Example<Work>, ...Example<Work>[]] = [
  { title: "Two halls and two doors", make: () => crowd(textMap("hall.txt", hall), 16) },
  { title: "Four robots that have to turn", make: crossing },
  { title: "A warehouse at work", make: () => crowd(warehouse(5, 9), 150, { mode: "tasks" }) },
  { title: "A thousand robots", make: () => crowd(warehouse(10, 18), 1000) },
];
