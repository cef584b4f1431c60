import type { Problem } from "gridwright";
import cycle from "#examples/judge/sharks-cycle.in?raw";
import type { Example } from "../shell/view.js";
import keys from "./examples/keys.in?raw";
import monkey from "./examples/monkey.in?raw";
import racetrack from "./examples/racetrack.in?raw";
import sharks from "./examples/sharks.in?raw";
import { type Work, withInput } from "./work.js";

const OPENING: Work = { problem: "sharks", inputs: { sharks, racetrack, keys, monkey } };

/** A search that keeps one cost for each cell gives 3300. */
const TRAP = "[[0,0,0,1,0],\n [0,1,0,0,1],\n [0,0,1,0,0],\n [0,1,0,0,0],\n [0,0,0,1,0]]\n";

/** It leaves the inputs of the other problems as they are. */
function example(title: string, problem: Problem, text: string): Example<Work> {
  return { title, make: (present = OPENING) => withInput(present, problem, text) };
}

export const examples = [
  example("Six sharks", "sharks", sharks),
  example("Sharks that circle for ever", "sharks", cycle),
  example("A winding track", "racetrack", racetrack),
  example("A track that fools one cost per cell", "racetrack", TRAP),
  example("Two buildings", "keys", keys),
  example("A monkey with three jumps", "monkey", monkey),
] as const;
