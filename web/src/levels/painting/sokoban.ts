/** A pack has no letters for keys or ice, so a puzzle is painted in a file of its own. */

import { textFile, withFiles } from "../../work/files.js";
import { rulesIn, type Table, withRules, written } from "../rules/toml.js";
import { mainBytes, type Work } from "../work.js";

const ROW = /^[ \-_.@p+P$b*B#]*#[ \-_.@p+P$b*B#]*$/;
const SPELLING: Record<string, string> = {
  ...{ " ": ".", "-": ".", _: ".", ".": "x" },
  ...{ $: "o", b: "o", B: "*", p: "@", P: "+" },
};
const LEGEND = {
  ...{ "#": "wall", ".": "floor", "@": "start", o: "block", x: "target" },
  ...{ "*": ["block", "target"], "+": ["start", "target"] },
};

/** The pack stays among the files. */
export function copyOfPuzzle(work: Work): Work {
  const text = new TextDecoder().decode(mainBytes(work)).replaceAll("\0", "");
  const runs: string[][] = [[]];
  for (const line of text.replace(/^Comment:.*?^Comment-End:/gims, "").split(/\r\n?|\n/)) {
    if (ROW.test(line.trimEnd())) runs.at(-1)?.push(line.trimEnd());
    else runs.push([]);
  }
  const puzzles = runs.filter((rows) => /[^#\s]/.test(rows.join("")));
  const number = puzzles[Number(work.level) - 1] ? Number(work.level) : 1;
  const spelled = (row: string) =>
    row
      .replace(/^[ \-_]+/, (outside) => "#".repeat(outside.length))
      .replace(/./g, (char) => SPELLING[char] ?? char);

  const stem = `${work.main.replace(/\.\w+$/, "")}-${number}`;
  let main = `${stem}.txt`;
  for (let copy = 2; work.files.some(({ path }) => path === main); copy++) {
    main = `${stem}-${copy}.txt`;
  }
  const file = textFile(main, (puzzles[number - 1] ?? []).map(spelled).join("\n"));
  const legend = Object.entries(LEGEND).map(([char, is]) => ({ char, is }));
  const present = rulesIn(work.rules)?.rules ?? [];
  const isThere = (rule: Table) => present.some((it) => written(it) === written(rule));
  // The legend of an earlier copy may have grown since.
  const rules = (legend.every(isThere) && work.rules) || withRules("version = 1", legend);
  const { format: _, ...options } = work.options;
  return { files: withFiles(work.files, [file]), main, rules, options };
}
