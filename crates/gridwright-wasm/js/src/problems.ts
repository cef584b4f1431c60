/** The four contest problems, and runs of the sharks. */

import { text } from "./arguments.js";
import { type Source, sourceInputs } from "./files.js";
import { Command, type FileOptions, full } from "./full.js";
import type { Picture } from "./picture.js";
import type { Point } from "./results.js";

export type Problem = "sharks" | "racetrack" | "keys" | "monkey";

export interface SolveOptions extends FileOptions {
  /** Refuses an input that breaks a limit or guarantee of the statement. */
  strict?: boolean;
  /** Also says why the answer is what it is. */
  explain?: boolean;
}

/** The object of `solve --json`. */
export interface Solved {
  problem: Problem;
  output: string;
  explanation?: string;
}

/** What `solve` prints: the judge's output, and with `explain` an empty line and the explanation. */
export function solve(problem: Problem, input: Source, options: SolveOptions = {}): string {
  const { output, explanation } = solving(problem, input, options).answer();
  return explanation === undefined ? output : `${output}\n${explanation}`;
}

/** Draws how the answer comes about. */
export function drawSolve(
  problem: Problem,
  input: Source,
  options: SolveOptions = {},
): Picture<Solved> {
  return solving(problem, input, options).draw();
}

function solving(problem: Problem, input: Source, options: SolveOptions): Command<Solved> {
  return new Command(full, "solve", options, [
    text("the problem", problem),
    ...sourceInputs(input),
  ]);
}

export interface SimulateOptions extends FileOptions {
  /** The last tick to look at. The default is ten million. */
  ticks?: number;
  /** Also gives the world at every tick. */
  trace?: boolean;
}

export interface Tick {
  tick: number;
  sharks: { number: number; at: Point; heading: string }[];
  scents: { at: Point; owner: number; left: number }[];
}

/** The object of `simulate --json`. */
export interface Simulated {
  outcome: "ends" | "cycle" | "undecided";
  tick: number;
  period?: number;
  trace?: Tick[];
}

/** Runs an input of the sharks problem until one shark is left, or the state repeats. */
export function simulate(input: Source, options: SimulateOptions = {}): Simulated {
  return new Command<Simulated>(full, "simulate", options, sourceInputs(input)).answer();
}

/** Draws that run. */
export function drawSimulate(input: Source, options: SimulateOptions = {}): Picture<Simulated> {
  return new Command<Simulated>(full, "simulate", options, sourceInputs(input)).draw();
}
