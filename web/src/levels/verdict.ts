/** A result in words. */

import type { Report as Checked } from "gridwright";
import type { Report } from "../shell/view.js";
import { counted, figure } from "../ui/words.js";
import type { PlayState } from "./game.js";
import type { Result } from "./solver.js";

const VERDICTS: Record<Checked["verdict"], Report> = {
  safe: { headline: "Safe", tone: "good" },
  finishable: { headline: "Finishable", tone: "good" },
  softlock: { headline: "Soft lock", tone: "bad" },
  unfinishable: { headline: "Unfinishable", tone: "bad" },
  undecided: { headline: "Undecided", tone: "unsure" },
};

const GOALS: Record<string, string> = {
  exit: "Reach the exit.",
  targets: "Push a block onto every target.",
  treasures: "Collect every treasure.",
  keys: "Collect every key.",
};

export const goalInWords = (goal: string) => GOALS[goal] ?? goal;

const figuresOf = (all: Record<string, string | false | 0 | null | undefined>) =>
  Object.entries(all).filter((it): it is [string, string] => Boolean(it[1]));

export function verdictReport({
  report,
  isEarly,
  unsettled,
  lacksStart,
}: Result): Report | undefined {
  if (lacksStart) {
    return {
      headline: "No start yet",
      tone: "unsure",
      detail: "Paint one, and the verdict follows.",
    };
  }
  if (unsettled) {
    const detail = "Say what each piece with a ? is. A verdict is never guessed.";
    return { headline: `${counted(unsettled, "rule")} to settle`, tone: "unsure", detail };
  }
  if (!report) return undefined;
  const { verdict, reason, treasures, witness_path: stuck, tour, solution } = report;
  if (isEarly && verdict === "undecided") {
    const detail = "This level takes a longer search. You can edit it meanwhile.";
    return { headline: "Undecided so far", tone: "unsure", detail };
  }
  const atLeast = treasures.is_exact === false ? "≥ " : "";
  const figures = figuresOf({
    "Stuck in": stuck && counted(stuck.length - 1, "step"),
    [tour?.is_shortest === false ? "Best tour found" : "Tour"]: tour && counted(tour.steps, "step"),
    Solution: solution && counted(solution.steps, "step"),
    Treasures: treasures.total && `${atLeast}${treasures.reachable} of ${treasures.total}`,
  });
  return { ...VERDICTS[verdict], detail: reason, figures };
}

/** An outcome of null is still being searched for. */
export function playReport(state: PlayState): Report {
  const { steps, keys, treasures } = state;
  const held = Object.entries(keys).flatMap(([name, count]) =>
    count > 1 ? `${name} × ${count}` : count > 0 ? name : [],
  );
  const figures = figuresOf({
    Steps: figure(steps),
    Keys: held.join(", ") || (state.goal !== "targets" && "none"),
    Treasures: treasures.total && `${treasures.collected} of ${treasures.total}`,
  });
  return { ...standing(state), figures };
}

function standing({ outcome, has_won, steps, lost_at, lost_by, goal, at }: PlayState): Report {
  if (has_won) return { headline: `Won in ${counted(steps, "step")}`, tone: "good" };
  if (outcome === "not_lost") {
    const outside = at ? "" : " You are outside: tap a cell at the edge, or press a key.";
    return { headline: "Can still be won", detail: goalInWords(goal) + outside };
  }
  if (outcome === "falling") {
    return {
      headline: "Falling",
      tone: "bad",
      detail: "No way through the air can win from here.",
    };
  }
  if (lost_at?.step === 0) {
    return { headline: "Cannot be won", tone: "bad", detail: "No play meets the goal." };
  }
  if (lost_at) {
    const detail = "Since that step, which is ringed on the board, no play meets the goal.";
    return { headline: `Lost at step ${figure(lost_at.step)}`, tone: "bad", detail };
  }
  const isSearching = outcome === null;
  if (lost_by) {
    const detail = `Whether it was lost sooner is ${isSearching ? "being searched" : "undecided"}.`;
    return { headline: `Lost by step ${figure(lost_by.step)}`, tone: "bad", detail };
  }
  const detail = isSearching
    ? "The search for a way to win goes on. You can play meanwhile."
    : "The search gave out before it could tell whether this can be won.";
  return { headline: isSearching ? "Undecided so far" : "Undecided", tone: "unsure", detail };
}
