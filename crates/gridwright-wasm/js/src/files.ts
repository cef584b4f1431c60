/** A browser has no disk, so the caller supplies each file that an input or an option names. */

import { describe, text } from "./arguments.js";
import { refuse } from "./error.js";
import type { Input } from "./instance.js";

/** What a file holds. */
export type Data = string | ArrayBufferView | ArrayBuffer;

/** An input itself, or the name of one of the `files`. Files that it names are looked for beside it. */
export type Source = Data | { file: string };

/** Files by their paths, or a function such as Node's `readFileSync`. */
export type Files =
  Readonly<Record<string, Data>> | ReadonlyMap<string, Data> | ((path: string) => Data | undefined);

/** A path, or if that is empty the bytes themselves. */
export function sourceInputs(source: Source): Input[] {
  if (typeof source !== "object" || source === null || !("file" in source)) {
    return ["", contentOf("the input", source)];
  }
  return [text("`file`", source.file) || refuse("`file` is empty"), ""];
}

export function readerOf(files: Files): (path: string) => Input {
  const find = typeof files === "function" ? files : finderAmong(files);
  return (path) => contentOf("it", find(path) ?? refuse("it is not among `files`"));
}

function finderAmong(files: Exclude<Files, (path: string) => unknown>) {
  const entries: [string, Data][] = files instanceof Map ? [...files] : Object.entries(files);
  const byPath = new Map(entries.map(([path, data]) => [normalized(path), data]));
  return (path: string) => byPath.get(normalized(path));
}

/** @internal The same for `maps/../tiles.tsx` as for `./tiles.tsx`. */
export function normalized(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

function contentOf(what: string, data: unknown): Input {
  if (typeof data === "string" || ArrayBuffer.isView(data)) return data;
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  return refuse(`${what} is ${describe(data)}; give a string or bytes`);
}
