/** The library's explanation, as lines that lead to their moments in the replay. */

export interface Line {
  words: string;
  /** The frame of the replay that shows it. */
  frame?: number | undefined;
}

/** It leaves out the sketch of the board, and the advice to run a command: the page does both. */
export function linesOf(explanation: string): Line[] {
  const [prose = ""] = explanation.split("\n\n");
  const lines = prose.split("\n").filter((line) => line && !line.startsWith("`gridwright"));
  let steps = 0;
  const frameOf = (words: string) => {
    const [, tick] = /\btick (\d+)/i.exec(words) ?? [];
    const [, round] = /^Round (\d+)/.exec(words) ?? [];
    const [stretch, length = 1] = /^(?:a jump|(\d+) \w+) from /.exec(words) ?? [];
    if (tick) return Number(tick);
    if (round) return Number(round) - 1;
    if (!stretch) return undefined;
    steps += Number(length);
    return steps;
  };
  return lines.map((line) => line.trim()).map((words) => ({ words, frame: frameOf(words) }));
}
