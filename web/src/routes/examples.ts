import valley from "#examples/maps/valley.txt?raw";
import racks from "#examples/maps/warehouse.txt?raw";
import workshopImage from "#examples/maps/workshop.png?inline";
import workshop from "#examples/maps/workshop.yaml?raw";
import keepoutImage from "#examples/maps/workshop-keepout.png?inline";
import keepout from "#examples/maps/workshop-keepout.yaml?raw";
import speedImage from "#examples/maps/workshop-speed.png?inline";
import speed from "#examples/maps/workshop-speed.yaml?raw";
import { city } from "../maps/generated.js";
import { type MapWork, mapOf, textMap } from "../maps/work.js";
import type { Example } from "../shell/view.js";
import { textFile } from "../work/files.js";
import { fromBase64 } from "../work/link.js";
import type { Work } from "./work.js";

export function workOn(map: MapWork, rest: Partial<Work> = {}): Work {
  return { map, show: "route", movement: {}, route: {}, field: {}, ...rest };
}

function valleyWork(show: Work["show"]): Work {
  return workOn(textMap("valley.txt", valley, { weights: true }), {
    show,
    ends: { from: [1, 23], to: [[44, 14]], via: [] },
    movement: { turn: 3, diagonal: true },
  });
}

function rosFiles(name: string, yaml: string, image: string) {
  const bytes = fromBase64(image.slice(image.indexOf(",") + 1));
  return [textFile(`${name}.yaml`, yaml), { path: `${name}.png`, bytes }];
}

function robot(): Work {
  const files = [
    ...rosFiles("workshop", workshop, workshopImage),
    ...rosFiles("workshop-keepout", keepout, keepoutImage),
    ...rosFiles("workshop-speed", speed, speedImage),
  ];
  const masks = { keepout: ["workshop-keepout.yaml"], speed: "workshop-speed.yaml" };
  const footprint = "[[0.6,0.3],[0.6,-0.3],[-0.6,-0.3],[-0.6,0.3]]";
  return workOn(mapOf(files, masks), {
    ends: { from: [10, 18], to: [[101, 10]], via: [] },
    movement: { turn: 5, backing: 2, facing: "W", arrive: "N", footprint },
  });
}

function errands(): Work {
  const via = [[27, 6] as const, [9, 9] as const, [20, 1] as const];
  return workOn(textMap("warehouse.txt", racks), {
    ends: { from: [1, 6], to: [[42, 6]], via },
    movement: { turn: 5 },
    route: { anyOrder: true },
  });
}

export const examples: readonly [Example<Work>, ...Example<Work>[]] = [
  { title: "Round the hills of a valley", make: () => valleyWork("route") },
  { title: "The cost from everywhere", make: () => valleyWork("field") },
  { title: "Stops in the best order", make: errands },
  { title: "A robot backs out of a bay", make: robot },
  {
    title: "A city of a million cells",
    make: () => workOn(city(1024), { movement: { turn: 20 } }),
  },
];
