/** What files mean for a map when they are dropped: a new one, or what the present one lacks. */

import { baseName, type Files, withFiles } from "../work/files.js";
import type { MapWork } from "./work.js";

/** Those that name other files come before those that may be named. The rest come last. */
const LIKELIEST = [
  /\.(ldtk|tmx|tmj)$/i,
  /(?<!(keepout|speed|mask)[^/]*)\.ya?ml$/i,
  /\.ya?ml$/i,
  /\.map$/i,
  /\.(json|npy)$/i,
  /(?<!(readme|licen[cs]e)[^/]*)\.txt$/i,
  /\.(png|p[bgpa]m|bmp)$/i,
];

const isRules = ({ path }: { path: string }) => /\.toml$/i.test(path);

/** Whether they are for the present map. `missing` is the file that it was found to lack. */
export function areAdditions(files: Files, missing: string | undefined): boolean {
  const isMissing = ({ path }: { path: string }) => baseName(path) === baseName(missing ?? "");
  const namesOthers = ({ path }: { path: string }) =>
    LIKELIEST.slice(0, 2).some((it) => it.test(path));
  if (files.every(isRules)) return true;
  return files.some(isMissing) && files.every((file) => isMissing(file) || !namesOthers(file));
}

export function withAdditions(map: MapWork, files: Files): MapWork {
  const reading = { ...map.reading, ...rulesAmong(files) };
  return { ...map, files: withFiles(map.files, files), reading };
}

export function newMap(files: Files): MapWork {
  const likely = LIKELIEST.flatMap((pattern) => files.filter(({ path }) => pattern.test(path)));
  const main = (likely[0] ?? files.find((file) => !isRules(file)))?.path ?? "";
  return { files, main, reading: /\.ya?ml$/i.test(main) ? {} : rulesAmong(files), strokes: [] };
}

function rulesAmong(files: Files): { rules?: string } {
  const [only, ...others] = files.filter(isRules);
  return only && others.length === 0 ? { rules: only.path } : {};
}
