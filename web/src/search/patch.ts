/**
 * The difference between two immutable values. Only that goes to the worker, which is cheap, and
 * lets a solver tell by `===` which parts of the work are as they were.
 */

export type Patch = { value: unknown } | { isList: boolean; parts: [string, Patch | null][] };

type Parts = Record<string, unknown>;

function isObject(value: unknown): value is Parts {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}

/** A list of cells or numbers is quicker to send than to compare. */
function hasParts(value: unknown): value is Parts {
  if (!Array.isArray(value)) return isObject(value);
  return isObject(value[0]) && !Array.isArray(value[0]);
}

export function patchBetween(before: unknown, after: unknown): Patch | null {
  if (Object.is(before, after)) return null;
  if (!isObject(before) || !hasParts(after)) return { value: after };
  return {
    isList: Array.isArray(after),
    parts: Object.keys(after).map((key) => [key, patchBetween(before[key], after[key])]),
  };
}

export function patched(before: unknown, patch: Patch | null): unknown {
  if (!patch) return before;
  if ("value" in patch) return patch.value;
  const parts = patch.parts.map(([key, part]) => [key, patched((before as Parts)[key], part)]);
  return patch.isList ? parts.map(([, value]) => value) : Object.fromEntries(parts);
}
