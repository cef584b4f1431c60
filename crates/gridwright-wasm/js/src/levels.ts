/** Whether a level can be finished, and whether a player can get stuck in it. */

import { type Source, sourceInputs } from "./files.js";
import { Command, type FileOptions, full } from "./full.js";
import type { Picture } from "./picture.js";
import type { Point } from "./results.js";

export interface CheckOptions extends FileOptions {
  /** The path among the `files` of a rules file, which says what tiles or characters mean. */
  rules?: string;
  /** Reads the input as a pack of Sokoban levels. */
  format?: "sokoban";
  /** Checks only the level of this name or number. */
  level?: string;
  /** The keys to start with: letters such as `aab`, or names. */
  holding?: string | readonly string[];
  /** The keys that their doors spend, or `all`. */
  consume?: string | readonly string[];
  /** Asks for every treasure, and then the exit. */
  collectAll?: boolean;
  /** Asks only whether the goal can be met, as for a puzzle with undo. */
  finishable?: boolean;
  /** Also finds a shortest walk that meets the goal. */
  tour?: boolean;
  /** Treats any warning as bad input. */
  strict?: boolean;
  /** The time for each level before it is undecided. The default is 60. */
  seconds?: number;
  /** The megabytes for each level before it is undecided. The default is 1024. */
  memoryLimit?: number;
}

/** Something in a level, such as a key or a door. */
export interface Thing {
  what: string;
  at: Point;
  kind?: string;
}

/** The cells that a player enters. Null is outside the level. */
export interface Walk {
  steps: number;
  path: (Point | null)[];
  is_shortest?: false;
}

/** The object of `check --json`. */
export interface Report {
  level: string | null;
  verdict: "safe" | "softlock" | "unfinishable" | "finishable" | "undecided";
  reason: string;
  goal: string;
  /** The rules of play that the verdict rests on. */
  assumed: string;
  warnings: string[];
  treasures: { reachable: number; total: number; is_exact?: false };
  /** What comes within reach, round by round. */
  spheres: Thing[][];
  out_of_reach: Thing[];
  /** The choices that lead to a soft lock. */
  witness: (Thing & { direction?: string; step?: number })[] | null;
  witness_path: (Point | null)[] | null;
  witness_is_shortest?: false;
  /** The doors in the way of an unfinishable level. */
  blocked: (Thing & { keys: Point[] })[] | null;
  obstacle: Thing | null;
  /** With `finishable`. */
  solution?: Walk | null;
  /** With `tour`. */
  tour?: Walk | null;
}

/** Checks one level: text, Sokoban, Tiled or LDtk. */
export function check(level: Source, options: CheckOptions = {}): Report {
  return new Command<Report>(full, "check", options, sourceInputs(level)).answer();
}

/** Checks every level of a pack or a project. */
export function checkEach(levels: Source, options: CheckOptions = {}): Report[] {
  return new Command<Report[]>(full, "check_each", options, sourceInputs(levels)).answer();
}

/** Draws what {@link check} finds. */
export function drawCheck(level: Source, options: CheckOptions = {}): Picture<Report> {
  return new Command<Report>(full, "check", options, sourceInputs(level)).draw();
}
