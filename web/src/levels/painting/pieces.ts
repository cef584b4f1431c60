/** What can be painted, and the characters that stand for it. */

import type { Table } from "../rules/toml.js";

export interface Variant {
  label: string;
  meaning: Table;
  /** It gets this in a legend, if that is free. */
  char: string;
  /** A legend that has it must name its signal, and so have this too. */
  follows?: Table;
}

export interface Piece {
  label: string;
  help: string;
  variants: [Variant, ...Variant[]];
  /** It can be had only when seen from there. */
  seenFrom?: "above" | "side";
}

export const WALL: Table = { is: "wall" };
export const FLOOR: Table = { is: "floor" };

const PLATE: Table = { is: "plate", signal: "weight" };
const SWITCH: Table = { is: "switch", signal: "red" };

const ARROWS = { "→": "E", "↓": "S", "←": "W", "↑": "N" };
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

const keyOf = (key: string) => ({ is: "key", key });
/** Without a legend, doors that touch are not one door. */
const doorOf = (key: string) => ({ is: "door", key, merge: false });

/** The alphabet of a text level with no legend. */
export const PLAIN: ReadonlyMap<string, Table> = new Map<string, Table>([
  ["#", WALL],
  [".", FLOOR],
  ["*", WALL],
  ["@", { is: "start" }],
  [">", { is: "exit" }],
  ["$", { is: "treasure" }],
  ...[...LETTERS].flatMap((it) => [
    [it, keyOf(it)] as const,
    [it.toUpperCase(), doorOf(it)] as const,
  ]),
  ...Object.entries(ARROWS).map(([char, heading]) => [char, { is: "one-way", heading }] as const),
]);

function single(label: string, char: string, meaning: string | Table, help: string): Piece {
  const table = typeof meaning === "string" ? { is: meaning } : meaning;
  return { label, help, variants: [{ label, char, meaning: table }] };
}

function plain(label: string, chars: string, help: string): Piece {
  const variant = (char: string) => ({ label: `${label} ${char}`, char, meaning: PLAIN.get(char) });
  return { label, help, variants: [...chars].map(variant) as Piece["variants"] };
}

function gate(label: string, char: string, when: string, follows: Table): Variant {
  return { label, char, meaning: { is: "gate", when }, follows };
}

const from = (seenFrom: "above" | "side", ...pieces: Piece[]) =>
  pieces.map((piece) => ({ ...piece, seenFrom }));

export const PIECES: readonly Piece[] = [
  single("Wall", "#", "wall", "Drag to build. The right button pans."),
  single("Floor", ".", "floor", "It rubs out whatever was there."),
  single("Start", "@", "start", "The player begins here."),
  single("Exit", ">", "exit", "Entering it wins."),
  single("Treasure", "$", "treasure", "With no exit, the goal is to collect them all."),
  plain("Key", "abcd", "It opens the doors of its letter."),
  plain("Door", "ABCD", "It needs the key of its letter."),
  plain("One-way", "→↓←↑", "It can be left only that way."),
  ...from(
    "above",
    single("Block", "o", "block", "It is pushed, and never pulled."),
    single("Target", "x", "target", "With no exit, the goal is a block on each."),
    single("Pit", "O", "pit", "A block fills it."),
    single("Ice", "~", "ice", "Whatever moves onto it slides on."),
    single("Crumbling floor", "%", "crumble", "It leaves a pit behind the player."),
  ),
  ...from(
    "side",
    single("Ladder", "H", "ladder", "It can be climbed."),
    single("Platform", "-", "platform", "It can be jumped through from below."),
  ),
  single("Hazard", "^", "hazard", "It is deadly."),
  single("Plate", "_", PLATE, "It is on under the player or a block."),
  single("Switch", "/", SWITCH, "Each visit flips it."),
  {
    label: "Gate",
    help: "It follows the plates, or the switches.",
    variants: [
      gate("Open while a plate is down", "=", "weight", PLATE),
      gate("Open while the switch is on", "[", "red", SWITCH),
      gate("Open while the switch is off", "]", "not red", SWITCH),
    ],
  },
];
