import { drawCheck, Grid, type Picture, type Report } from "gridwright";
import { pictureOf } from "../maps/loaded.js";
import { decode } from "../search/decode.js";
import type { Answer, Job, Solver } from "../search/protocol.js";
import { MissingFile } from "../search/shelf.js";
import { messageOf } from "../ui/words.js";
import { Game, type PlayState } from "./game.js";
import {
  type Draft,
  draftOf,
  Opened,
  opened,
  pruned,
  type Selection,
  type Sketch,
  sketchOf,
} from "./opened.js";
import { isUnsettled, namesIn, only, SELECTORS } from "./rules/meanings.js";
import { rulesIn, type Table, written } from "./rules/toml.js";
import { type Swatches, swatches } from "./swatches.js";
import { isSameGame, kindOf, type Work } from "./work.js";

export interface Result {
  swatches: Swatches;
  /** The levels that there are to choose from. */
  names?: string[];
  draft?: Draft | undefined;
  selection?: Selection | undefined;
  /** What is to be drawn on a board that has only walls. */
  sketch?: Sketch | undefined;
  /** How many of the rules that this level needs say "?". */
  unsettled?: number;
  /** The library's advice on that is for one who types. */
  lacksStart?: true;
  report?: Report;
  /** The report is that of a glance, and the search goes on. */
  isEarly?: boolean;
  play?: PlayState;
}

/** The seconds of a search that is too short to hold up the next edit or move. */
const GLANCE = 0.04;

export const levels = {
  answer,
  calls: {
    decode,
    isReadable,
    pruned,
    isMostlyRuled,
    draft: (work: Work) => draftOf(work).text,
    lackingRules,
  },
} satisfies Solver<Work, Result>;

/** Judges a play in full. It has a worker of its own, so that no move waits for it. */
export const plays = {
  answer: (work: Work) => ({ result: gameOf(work, work.options).judge(work.play ?? "") }),
} satisfies Solver<Work, PlayState>;

function answer(work: Work, job: Job<Result>): Answer<Result> {
  job.ifFails(() => ({ result: { swatches: swatches() } }));
  const level = opened(work);
  const { names, draft, selection } = level;
  const about = { swatches: swatches(), names, draft, selection };
  const saved = () => ({ command: level.command(work.options), inputs: () => level.files });
  const sketched = (more: Partial<Result> = {}): Answer<Result> => {
    const sketch = sketchOf(level);
    const picture = sketch && wallsOf(sketch);
    return { result: { ...about, sketch, ...more }, ...(picture && { picture }), ...saved() };
  };
  job.ifFails(sketched);
  level.warnings.forEach(job.warn);
  const hurried = { ...work.options, seconds: Math.min(GLANCE, work.options.seconds ?? GLANCE) };
  const checked = (options: Work["options"], isEarly: boolean): Answer<Result> => {
    const picture = level.lend(options, drawCheck);
    const report = picture.result;
    const result = { ...about, report, isEarly: isEarly && !isComplete(report) };
    if (!result.isEarly) report.warnings.forEach(job.warn);
    return { result, picture, ...saved(), output: () => ({ json: report }) };
  };

  try {
    if (work.play !== undefined) {
      const game = gameOf(work, hurried);
      const play = game.judge(work.play);
      return { result: { ...about, play }, picture: game.draw(play.moves), ...saved() };
    }
    const glance = checked(hurried, true);
    if (!glance.result.isEarly) return glance;
    job.show(glance);
    return checked(work.options, false);
  } catch (error) {
    if (kindOf(work) === "text" && /has no start|needs a start/.test(messageOf(error)))
      return sketched({ lacksStart: true });
    const isOpen = (rule: Table, index: number) =>
      isUnsettled(rule) && selection?.rules[index]?.length;
    const unsettled = rulesIn(level.rules)?.rules.filter(isOpen).length;
    if (!unsettled || error instanceof MissingFile) throw error;
    return sketched({ unsettled });
  }
}

/** Whether more time could add nothing. */
function isComplete({ verdict, witness_is_shortest, treasures, tour }: Report): boolean {
  const proofs = [witness_is_shortest, treasures.is_exact, tour?.is_shortest];
  return verdict !== "undecided" && !proofs.includes(false);
}

let playing: { work: Work; game: Game } | undefined;

/** It is kept from move to move, with what its searches have shown. */
function gameOf(work: Work, options: Work["options"]): Game {
  if (playing && isSameGame(playing.work, work)) return playing.game;
  const game = new Game(opened(work), options);
  playing?.game.free();
  playing = { work, game };
  return game;
}

function wallsOf({ selection: { width, height, rules }, meanings }: Sketch): Picture<null> {
  const walls = new Uint8Array(width * height);
  for (const [index, rule] of meanings.entries()) {
    if (namesIn(rule).includes("wall")) for (const at of rules[index] ?? []) walls[at] = 1;
  }
  const grid = Grid.fromWalls(width, height, walls);
  const picture = pictureOf(grid);
  grid.free();
  return picture;
}

function isMostlyRuled(work: Work): boolean {
  const { selection } = new Opened(work);
  return selection !== undefined && selection.rules.flat().length > selection.unruled.length;
}

function isReadable(work: Work): boolean {
  return new Opened(work).list.levels.some(({ error }) => !error);
}

/** Those of the draft that select in a way that no rule does. They can go last, and shadow none. */
function lackingRules(work: Work): Table[] {
  const [level, rules] = [opened(work), draftOf(work).text];
  const selectorOf = (rule: Table) => written(only(rule, SELECTORS));
  const present = new Set(rulesIn(level.rules)?.rules.map(selectorOf));
  return rulesIn(rules)?.rules.filter((rule) => !present.has(selectorOf(rule))) ?? [];
}
