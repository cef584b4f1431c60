/** Files as they are kept in a view's work. */

import * as v from "valibot";

export interface NamedFile {
  /** With `/` between its folders. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export type Files = readonly NamedFile[];

export const MOST_FILES = 5_000;

export const pathShape = v.pipe(v.string(), v.minLength(1), v.maxLength(1_000));

export const filesShape: v.GenericSchema<Files> = v.pipe(
  v.array(v.strictObject({ path: pathShape, bytes: v.instance(Uint8Array) })),
  v.check((files) => files.length <= MOST_FILES, `there are over ${MOST_FILES} files`),
);

export function textFile(path: string, text: string): NamedFile {
  return { path, bytes: new TextEncoder().encode(text) };
}

/** It throws unless they are UTF-8. */
export function textOf(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** A new file takes the place of one with its path. */
export function withFiles(files: Files, added: Files): Files {
  const paths = new Set(added.map(({ path }) => path));
  return [...files.filter(({ path }) => !paths.has(path)), ...added];
}
