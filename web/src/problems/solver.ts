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
  /** The judge's. */
  output: string;
  lines: Line[];
  /** How many more the explanation has. */
  unlisted: number;
  run?: Simulated;
}

export const problems = { answer, calls: { decode } } satisfies Solver<Work, Result>;

function answer({ problem, inputs, strict = false, simulate }: Work): Answer<Result> {
  const [input, path] = [inputs[problem], `${problem}.in`];
  const files = () => [textFile(path, input)];
  if (problem === "sharks" && simulate) {
    const [output, explanation] = solve(problem, input, { strict, explain: true }).split(
      /(?<=\n)\n/,
    );
    const picture = drawSimulate(input);
    return {
      result: { ...resultOf(output, explanation), run: picture.result },
      picture,
      command: ["simulate", path],
      inputs: files,
      output: () => ({ json: picture.result }),
    };
  }
  const picture = drawSolve(problem, input, { strict, explain: true });
  const { output, explanation } = picture.result;
  return {
    result: resultOf(output, explanation),
    picture,
    command: ["solve", problem, path, ...flags({ strict })],
    inputs: files,
    output: () => ({ text: output }),
  };
}

function resultOf(output = "", explanation = ""): Result {
  const lines = linesOf(explanation);
  const unlisted = lines.splice(MOST_LINES).length;
  return { output, lines, unlisted };
}
