/** A map as routes and fleets keep it: its files, how to read them, and what was painted on top. */

import * as v from "valibot";
import { cellsShape } from "../board/cells.js";
import { type Files, filesShape, pathShape, textFile } from "../work/files.js";
import { textShape } from "../work/format.js";

export const FORMATS = ["text", "numbers", "movingai", "image", "ros", "editor"] as const;
export const SIDES = ["N", "E", "S", "W"] as const;
export const WIDEST_BRUSH = 64;

export const amount = v.optional(v.pipe(v.number(), v.finite(), v.minValue(0)));
export const count = v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)));
export const toggle = v.optional(v.boolean());
const file = v.optional(pathShape);

/** The package's `MapOptions`. */
const readingShape = v.strictObject({
  format: v.optional(v.picklist(FORMATS)),
  weights: toggle,
  moves: file,
  links: file,
  metres: toggle,
  radius: amount,
  inflation: v.optional(v.strictTuple([amount.wrapped, amount.wrapped])),
  keepout: v.optional(v.array(pathShape)),
  speed: file,
  unknown: toggle,
  nav2: v.optional(v.literal("humble")),
  rules: file,
  asPlayed: toggle,
  level: textShape("a name"),
});

const strokeShape = v.strictObject({
  /** A weight, of which 0 is a wall, or the way out of a one-way cell. */
  ink: v.union([amount.wrapped, v.picklist(SIDES)]),
  /** The side of the square brush. */
  size: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(WIDEST_BRUSH)),
  /** The brush goes straight from each to the next. */
  points: cellsShape,
});

export const mapShape = v.strictObject({
  files: filesShape,
  /** The path of the map itself. The other files are there to be named. */
  main: pathShape,
  reading: readingShape,
  strokes: v.array(strokeShape),
});

export type Reading = v.InferOutput<typeof readingShape>;
export type Stroke = v.InferOutput<typeof strokeShape>;
export type MapWork = v.InferOutput<typeof mapShape>;

/** The first file is the map. */
export function mapOf(files: Files, reading: Reading = {}): MapWork {
  return { files, main: files[0]?.path ?? "", reading, strokes: [] };
}

export function textMap(path: string, text: string, reading: Reading = {}): MapWork {
  return mapOf([textFile(path, text)], reading);
}

/** As text, from whether each cell is a wall. */
export function drawnMap(
  path: string,
  [width, height]: readonly [number, number],
  isWall: (x: number, y: number) => boolean,
): MapWork {
  const bytes = new Uint8Array((width + 1) * height).fill(0x0a);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) bytes[y * (width + 1) + x] = isWall(x, y) ? 0x23 : 0x2e;
  }
  return mapOf([{ path, bytes }]);
}

/** Whether the two are the same but for their strokes. */
export function isSameSource(one: MapWork | undefined, other: MapWork): boolean {
  return one?.files === other.files && one.main === other.main && one.reading === other.reading;
}
