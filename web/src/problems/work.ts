import * as v from "valibot";
import { figure } from "../ui/words.js";

export const PROBLEMS = ["sharks", "racetrack", "keys", "monkey"] as const;

/** A field with more is slow to type in. The judges' largest input has just over a million. */
const MOST_CHARACTERS = 2_000_000;

const input = v.pipe(
  v.string(),
  v.check(
    (text) => text.length <= MOST_CHARACTERS,
    `an input of over ${figure(MOST_CHARACTERS)} characters needs the command line`,
  ),
);

export const shape = v.strictObject({
  problem: v.picklist(PROBLEMS),
  inputs: v.strictObject({ sharks: input, racetrack: input, keys: input, monkey: input }),
  /** Which case of `keys` is drawn and explained, from 1. Past the last it is the last. */
  case: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  strict: v.optional(v.boolean()),
  /** Whether the sharks run on past the judge's last tick. */
  simulate: v.optional(v.boolean()),
});

export type Work = v.InferOutput<typeof shape>;

export function withInput(work: Work, problem: Work["problem"], text: string): Work {
  return { ...work, problem, inputs: { ...work.inputs, [problem]: text } };
}
