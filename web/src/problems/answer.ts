/** The answer: its headline, its explanation, and the choice of the case that is explained. */

import type { Simulated } from "gridwright";
import { copy } from "../shell/transfer.js";
import type { Desk, Report } from "../shell/view.js";
import { button, type Child, h } from "../ui/dom.js";
import { actions, each, section, segments } from "../ui/fields.js";
import { counted, figure, t } from "../ui/words.js";
import { Variable } from "../work/store.js";
import type { Line } from "./explanation.js";
import type { Result, problems as solver } from "./solver.js";

/** The page lists no more of them. The judge gives up to 100. */
const MOST_CASES = 1_000;

/** `summary` is the picture's. */
export function report({ answers, run }: Result, summary: string | undefined): Report {
  const headline = answers.slice(0, MOST_CASES).join(", ") + (answers[MOST_CASES] ? ", …" : "");
  if (run) return { ...verdict(run), detail: summary, figures: [["The judge's answer", headline]] };
  const several = answers.length > 1 && `One answer for each of ${figure(answers.length)} cases.`;
  return { headline, detail: several || summary };
}

function verdict({ outcome, tick }: Simulated): Report {
  if (outcome === "undecided") return { headline: "Undecided", tone: "unsure" };
  return { headline: outcome === "ends" ? `Ends at tick ${tick}` : "Never ends" };
}

export function details(desk: Desk<typeof solver>, result: Result, isCapped: boolean): Child[] {
  const { work, board } = desk;
  const copyAnswer = async () => {
    if (await copy(`${result.answers.join("\n")}\n`)) desk.notify("The answer is copied.");
  };
  const item = ({ words, frame }: Line) => {
    if (frame === undefined) return h("li", {}, t(words));
    const show = () => {
      board.player.go(frame);
      board.panels.scrollIntoView({ block: "nearest" });
    };
    return h("li", {}, button(words, show, { className: "quiet" }));
  };
  const rest = `And ${counted(result.unlisted, "more line")}, which --explain prints.`;
  return [
    actions(
      button("Copy the answer", copyAnswer, { icon: "copy" }),
      isCapped && button("Does it ever end?", () => work.update({ simulate: true })),
    ),
    section(
      "Explanation",
      h("ol", { className: "explanation" }, ...result.lines.map(item)),
      result.unlisted > 0 && h("p", {}, t(rest)),
      h("p", {}, t("A place is column,row, from 0,0 at the top left.")),
    ),
  ];
}

export function caseChooser({ work, outcome }: Desk<typeof solver>): HTMLElement {
  // It stays through a slip in typing, or the board would jump.
  const count = new Variable(1);
  outcome.watch((it) =>
    count.set(it?.result?.answers.length ?? (it?.work.problem === "keys" ? count.value : 1)),
  );
  return each(count, (all) => {
    const length = Math.min(all, MOST_CASES);
    const chosen = work.map(
      (it) => Math.min(it.case ?? 1, all),
      (number) => work.update({ case: number }),
    );
    const cases = Array.from({ length }, (_, index) => [index + 1, `Case ${index + 1}`] as const);
    return [length > 1 && segments("Case", chosen, cases)];
  });
}
