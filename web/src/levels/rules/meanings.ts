/** What a rule may say, as docs/rules-files.md has it. */

import { listOf, type Table, tableAt, withKey, withKeyAside, withKeyBack } from "./toml.js";

export const SELECTORS = [
  ...["char", "class", "entity", "name", "value", "tag", "tile"],
  ...["where", "tileset", "layer", "level"],
];

export interface MeaningKind {
  label: string;
  /** The further key that it can hardly do without. */
  needs?: string;
  may?: readonly string[];
}

const KINDS: Record<string, MeaningKind> = {
  "?": { label: "Choose…" },
  wall: { label: "Wall" },
  floor: { label: "Floor" },
  ignore: { label: "Ignored" },
  bridge: { label: "Bridge" },
  start: { label: "Start" },
  exit: { label: "Exit", may: ["when", "walk_over"] },
  treasure: { label: "Treasure" },
  key: { label: "Key", needs: "key", may: ["removes", "jump_height", "jump_length"] },
  door: { label: "Door", needs: "key", may: ["cost", "merge"] },
  button: { label: "Button", needs: "opens" },
  teleporter: { label: "Teleporter", needs: "to", may: ["both_ways"] },
  "one-way": { label: "One-way floor", needs: "heading" },
  block: { label: "Block" },
  target: { label: "Target" },
  pit: { label: "Pit" },
  ice: { label: "Ice" },
  crumble: { label: "Crumbling floor" },
  hazard: { label: "Hazard" },
  plate: { label: "Plate", needs: "signal" },
  switch: { label: "Switch", needs: "signal", may: ["sets"] },
  gate: { label: "Gate", needs: "when", may: ["merge"] },
  ladder: { label: "Ladder" },
  platform: { label: "Platform" },
};

export const MEANINGS: ReadonlyMap<string, MeaningKind> = new Map(Object.entries(KINDS));

/** What may lie on special ground, and that ground. */
export const THINGS = ["start", "treasure", "key", "block"];
export const GROUNDS = ["target", "plate", "ice", "ladder"];

export const namesIn = (rule: Table): string[] => listOf(rule.is).map(String);

export const isUnsettled = (rule: Table) => namesIn(rule).includes("?");

export function neededKeys(names: readonly string[]): string[] {
  return names.flatMap((name) => MEANINGS.get(name)?.needs ?? []);
}

export function furtherKeys(names: readonly string[]): string[] {
  const optional = names.flatMap((name) => MEANINGS.get(name)?.may ?? []);
  return [...new Set([...neededKeys(names), ...optional])];
}

export function only(table: Table, keys: readonly string[]): Table {
  return Object.fromEntries(keys.filter((key) => key in table).map((key) => [key, table[key]]));
}

/** A rule's meanings one by one, each with its own keys. */
export function partsOf(rule: Table): Table[] {
  return namesIn(rule).map((is) => ({ is, ...only(rule, furtherKeys([is])) }));
}

/** The opposite of {@link partsOf}. */
export function joined(parts: readonly Table[]): Table {
  const names = parts.map(({ is }) => is);
  return Object.assign({}, ...parts, { is: names.length === 1 ? names[0] : names });
}

/** Is the same for two rules that mean the same, however they group their doors. */
export function signature(rule: Table): string {
  const parts = partsOf(rule).map(({ merge: _, ...part }) => JSON.stringify(part));
  return parts.sort().join();
}

/**
 * The library refuses a key that a meaning does not take, so those become comments. One that is
 * needed comes back from its comment, or else is what `guess` gives.
 */
export function withMeaning(
  text: string,
  index: number,
  names: readonly string[],
  guess: (key: string) => unknown,
): string {
  const [rule, taken] = [tableAt(text, index), furtherKeys(names)];
  for (const key of furtherKeys([...MEANINGS.keys()])) {
    if (key in rule && !taken.includes(key)) text = withKeyAside(text, index, key);
  }
  text = withKey(text, index, "is", names.length === 1 ? names[0] : names);
  for (const key of neededKeys(names).filter((key) => !(key in rule))) {
    text = withKeyBack(text, index, key);
    if (!(key in tableAt(text, index))) text = withKey(text, index, key, guess(key));
  }
  return text;
}
