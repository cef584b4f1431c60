import { drawSimulate, drawSolve, type Simulated, solve } from "gridwright";
import { decode } from "../search/decode.js";
import type { Answer, Solver } from "../search/protocol.js";
import { flags } from "../work/command.js";
import { textFile } from "../work/files.js";
import { type Line, linesOf } from "./explanation.js";
import type { Work } from "./work.js";

/** The judge's largest run of the sharks takes 400. */
const MOST_LINES = 500;

export interface Result {
  /** The judge's, in lines. */
  answers: string[];
  lines: Line[];
  /** How many more the explanation has. */
  unlisted: number;
  run?: Simulated;
}

export const problems = { answer, calls: { decode } } satisfies Solver<Work, Result>;

function answer(work: Work): Answer<Result> {
  const { problem, strict = false } = work;
  const [input, path] = [work.inputs[problem], `${problem}.in`];
  const [output = "", explanation = ""] = solve(problem, input, { strict, explain: true }).split(
    "\n\n",
  );
  const answers = output.split("\n");
  const index = Math.min(work.case ?? 1, answers.length) - 1;
  const lines = linesOf(explanation.split(/^(?=Case )/m)[index] ?? "");
  const result = { answers, unlisted: lines.splice(MOST_LINES).length, lines };
  const inputs = () => [textFile(path, input)];

  if (problem === "sharks" && work.simulate) {
    const picture = drawSimulate(input);
    return {
      result: { ...result, run: picture.result },
      picture,
      command: ["simulate", path],
      inputs,
      output: () => ({ json: picture.result }),
    };
  }
  return {
    result,
    picture: drawSolve(problem, answers.length > 1 ? oneCase(input, index) : input),
    command: ["solve", problem, path, ...flags({ strict })],
    inputs,
    output: () => ({ text: `${output}\n` }),
  };
}

/** In a sound input of `keys`, only the count of cases and their sizes have digits other than 0. */
function oneCase(input: string, index: number): string {
  const parts = decode(null, input).split(/^(?=.*[1-9])/m);
  return `1\n${parts.filter((part) => /[1-9]/.test(part))[index + 1]}`;
}
