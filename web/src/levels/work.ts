import * as v from "valibot";
import { amount, toggle } from "../maps/work.js";
import { type Files, filesShape, pathShape, textFile } from "../work/files.js";
import { textShape } from "../work/format.js";

/** Options of the package's `check`. */
const optionsShape = v.strictObject({
  format: v.optional(v.literal("sokoban")),
  consume: v.optional(v.literal("all")),
  holding: textShape("the keys"),
  collectAll: toggle,
  finishable: toggle,
  tour: toggle,
  seconds: amount,
});

export const shape = v.strictObject({
  files: filesShape,
  /** The path of the file that holds the level. Painting rewrites that file. */
  main: pathShape,
  /** Its name in that file. The default is the first. */
  level: textShape("a name"),
  /** The text of the rules file. Until there is one, an editor's file is read by its draft. */
  rules: textShape("the rules", 1_000_000),
  options: optionsShape,
  /** While the level is played, the moves so far. */
  play: textShape("a play", 100_000),
});

export type Work = v.InferOutput<typeof shape>;

/** The first file holds the level. */
export function workOn(files: Files, rest: Partial<Work> = {}): Work {
  return { files, main: files[0]?.path ?? "", options: {}, ...rest };
}

export function textWork(path: string, text: string, rest: Partial<Work> = {}): Work {
  return workOn([textFile(path, text)], rest);
}

export function mainBytes({ files, main }: Work): Uint8Array {
  return files.find(({ path }) => path === main)?.bytes ?? new Uint8Array();
}

/** Tiled and LDtk write XML or JSON. */
export function kindOf(work: Work): "editor" | "sokoban" | "text" {
  if (work.options.format || /\.(xsb|sok)$/i.test(work.main)) return "sokoban";
  const start = String.fromCharCode(...mainBytes(work).subarray(0, 200)).replace(/[^!-~]/g, "");
  return /^(\{"|<[?!a-z])/.test(start) ? "editor" : "text";
}

export function areAlike(one: Work | undefined, other: Work, ...keys: (keyof Work)[]): boolean {
  return keys.every((key) => one?.[key] === other[key]);
}

/** Whether the two differ in nothing but their moves. */
export function isSameGame(one: Work | undefined, other: Work): boolean {
  return areAlike(one, other, "files", "main", "level", "rules", "options");
}
