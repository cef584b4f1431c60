/** Checks what JavaScript alone can get wrong, and puts it in the form that a module takes. */

import { refuse } from "./error.js";
import type { Cell, Cells } from "./options.js";

/** The options that stay on this side, in any call. */
const CALLBACKS = ["onWarning", "shouldStop"];

export function isTypedArray(value: unknown): value is ArrayBufferView & ArrayLike<number> {
  return ArrayBuffer.isView(value) && "length" in value;
}

export function describe(value: unknown): string {
  if (typeof value === "string") return value.length > 40 ? "a string" : JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function text(what: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(`${what} is ${describe(value)}; give a string`);
}

/** One number, or a list or typed array of them. */
export function numbers(what: string, values: unknown): Float64Array {
  if (values instanceof Float64Array) return values;
  const list = Array.isArray(values) || isTypedArray(values) ? values : [values];
  const result = new Float64Array(list.length);
  for (let index = 0; index < list.length; index++) {
    const value: unknown = list[index];
    if (typeof value !== "number") refuse(`${what} has ${describe(value)} in place of a number`);
    result[index] = value;
  }
  return result;
}

function isCell(value: unknown): value is Cell {
  const isList = Array.isArray(value) || isTypedArray(value);
  return (
    isList && value.length === 2 && typeof value[0] === "number" && typeof value[1] === "number"
  );
}

export function cell(what: string, value: unknown): Cell {
  return isCell(value) ? value : refuse(`${what} is ${describe(value)}; write a cell as [x, y]`);
}

/** The x and y of each cell in turn. */
export function coordinates(what: string, cells: Cells): Float64Array {
  if (isTypedArray(cells)) return numbers(what, whole(what, cells, 2));
  const list: readonly unknown[] =
    Array.isArray(cells) && typeof cells[0] !== "number" ? cells : [cells];
  const result = new Float64Array(2 * list.length);
  for (let index = 0; index < list.length; index++) {
    const [x, y] = cell(what, list[index]);
    result[2 * index] = x;
    result[2 * index + 1] = y;
  }
  return result;
}

/** The same numbers, unless they do not come out even in rows of `width`. */
export function whole<List extends ArrayLike<number>>(
  what: string,
  list: List,
  width: number,
): List {
  if (list.length % width === 0) return list;
  return refuse(`${what} has ${list.length} numbers, which is not ${width} for each`);
}

/** The cells that {@link coordinates} would make these of. */
export function pairs(coordinates: ArrayLike<number>): [number, number][] {
  const cells = new Array<[number, number]>(coordinates.length / 2);
  for (let index = 0; index < cells.length; index++) {
    cells[index] = [coordinates[2 * index] as number, coordinates[2 * index + 1] as number];
  }
  return cells;
}

/**
 * Options as the JSON of the schema, which names them in snake case. It leaves out the callbacks, and
 * the others of this call that stay on this side.
 */
export function optionsJson(
  options: unknown,
  { own = [], defaults = {} }: { own?: string[]; defaults?: Record<string, unknown> } = {},
): string {
  // What an object inherits, or a map holds, would be missed.
  if (!isPlainObject(options)) refuse(`the options are ${describe(options)}; give a plain object`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || value === null) continue;
    const what = `\`${name}\``;
    if (CALLBACKS.includes(name) || own.includes(name)) {
      const isSound =
        typeof value === "function" || (name === "files" && typeof value === "object");
      if (!isSound) refuse(`${what} cannot be ${describe(value)}`);
    } else if (typeof value === "function" || name.includes("_")) {
      refuse(
        `${what} is not an option here${name.includes("_") ? "; write it in camel case" : ""}`,
      );
    } else {
      const data = isTypedArray(value) ? pairs(whole(what, value, 2)) : value;
      defaults[name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] = plain(what, data);
    }
  }
  return JSON.stringify(defaults);
}

function isPlainObject(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const parent: object | null = Object.getPrototypeOf(value);
  return (
    parent === null || (Object.getPrototypeOf(parent) === null && Object.keys(parent).length === 0)
  );
}

/** JSON would turn what it cannot hold into null, which means the default. */
export function plain(what: string, value: unknown): unknown {
  if (Array.isArray(value) || isTypedArray(value))
    return Array.from(value, (item) => plain(what, item));
  if (typeof value === "object" && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(what, item)]));
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    refuse(`${what} is ${value}; give a finite number`);
  }
  if (["bigint", "function", "symbol"].includes(typeof value)) {
    refuse(`${what} cannot be ${describe(value)}`);
  }
  return value;
}
