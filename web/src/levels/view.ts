import "./levels.css";
import type { Tool } from "#page/view.js";
import { palette } from "../board/palette.js";
import type { Desk, Outcome, Parts, View } from "../shell/view.js";
import { button, type Child, fill, h } from "../ui/dom.js";
import { each, when } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { sentence } from "../ui/words.js";
import { type Store, Variable } from "../work/store.js";
import { examples } from "./examples.js";
import { checkSection, levelSection, moreFolds } from "./form.js";
import { drawSketch, paintAhead, pointOut } from "./marks.js";
import { open, openPasted } from "./opening.js";
import { brushes } from "./painting/brushes.js";
import { PLAY_HELP, Play } from "./play.js";
import type { RulesText } from "./rules/fields.js";
import { rulesFolds } from "./rules/form.js";
import { tableAt } from "./rules/toml.js";
import type { levels as solver } from "./solver.js";
import type { Swatches } from "./swatches.js";
import { goalInWords, playReport, verdictReport } from "./verdict.js";
import { areAlike, kindOf, shape } from "./work.js";

type LevelDesk = Desk<typeof solver>;

export const levels: View<typeof solver> = {
  name: "levels",
  title: "Levels",
  shape,
  examples,
  mount,
};

function mount(desk: LevelDesk): Parts<typeof solver> {
  const { work, outcome, board, signal } = desk;
  const [play, text] = [new Play(desk), rulesText(desk)];
  const swatches = new Variable<Swatches | undefined>(undefined);
  const pointed = new Variable<number | undefined>(undefined);
  pointed.watch(() => board.redraw());

  // While the rules are being typed, the board stays. It must not stand for another level.
  let shown: Outcome<typeof solver> | undefined;
  outcome.watch((latest) => {
    if (!swatches.value) swatches.set(latest?.result?.swatches);
    // That of a sketch would tell only of its walls.
    if (latest?.result?.sketch) board.legend.clear();
    if (latest?.scene) shown = latest;
    else if (latest && !areAlike(shown?.work, latest.work, "files", "main", "level")) board.clear();
  });
  board.overlay = (painter) => {
    if (!shown?.result || !swatches.value) return;
    const { sketch, selection } = shown.result;
    if (sketch) drawSketch(painter, swatches.value, sketch);
    paintAhead(painter, swatches.value, shown.work, work.value);
    if (selection && pointed.value !== undefined) pointOut(painter, selection, pointed.value);
    play.mark(painter);
  };
  const paste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text");
    const isInField = (event.target as Element).closest(
      "textarea, input:not([type=radio]), dialog",
    );
    if (pasted?.trim() && !isInField) return openPasted(desk, pasted);
  };
  document.addEventListener("paste", paste, { signal });

  const notes = outcome.map((it) => it?.result?.draft?.rules);
  const selection = outcome.map((it) => it?.result?.selection);
  return {
    tools: tools(desk, play, text, swatches),
    form: [
      levelSection(desk),
      checkSection(work, text),
      ...rulesFolds(desk, { text, notes, selection, pointed }),
      ...moreFolds(work),
    ],
    details: details(desk, play),
    report: (result) => (play.state.value ? playReport(play.state.value) : verdictReport(result)),
    shared: async (work) => (work.files.length > 1 ? desk.call("pruned", [], work) : work),
    open: (files) => open(desk, files),
  };
}

/** That of the work, or else the draft. Setting it makes it the work's own. */
function rulesText({ work, outcome }: LevelDesk): RulesText {
  const known = new Variable<string | undefined>(undefined);
  const follow = () => {
    const isOfIt = areAlike(outcome.value?.work, work.value, "files", "main");
    known.set(work.value.rules ?? (isOfIt ? outcome.value?.result?.draft?.text : undefined));
  };
  work.watch(follow);
  outcome.watch(follow);
  return known.map(
    (it) => it,
    (rules = "", step) => work.update({ rules }, step),
  );
}

function tools(
  { work, outcome, board }: LevelDesk,
  play: Play,
  text: RulesText,
  swatches: Store<Swatches | undefined>,
): Child[] {
  const mode = work.map((it) =>
    it.play !== undefined ? "playing" : kindOf(it) === "editor" ? "looking" : "painting",
  );
  const inHand = new Variable<Tool | null>(null);
  const use = () => {
    if (mode.value === "playing") board.use(play.tool, PLAY_HELP);
    else board.use(mode.value === "painting" ? inHand.value : null);
  };
  const [pieces, settings] = palette(
    { use: (it) => inHand.set(it) },
    brushes(work, board, swatches),
  );
  const toggle = button("", () => play.toggle(), { className: "toggle" });
  const during = (wanted: string, ...children: Child[]) =>
    when(
      mode.map((it) => it === wanted),
      ...children,
    );
  const help = (words: string) =>
    h("div", { className: "tool-settings" }, h("p", { className: "help" }, words));
  const bar = h(
    "div",
    { className: "bar" },
    during("painting", pieces, settings),
    during(
      "playing",
      h("div", { className: "moves" }, ...play.controls()),
      help(matchMedia("(pointer: coarse)").matches ? "Or swipe on the board." : PLAY_HELP),
    ),
    during("looking", help("Edit this file in its editor, and drop it again. Its rules stay.")),
    toggle,
  );
  inHand.watch(use);
  const allow = () => {
    const { report, play } = outcome.value?.result ?? {};
    toggle.disabled = mode.value !== "playing" && !(report ?? play);
  };
  outcome.watch(allow);
  mode.watch(allow);
  mode.watch((it) => {
    use();
    bar.dataset.mode = it;
    toggle.classList.toggle("primary", it !== "playing");
    const [name, words] =
      it === "playing" ? (["close", "Stop"] as const) : (["play", "Play it"] as const);
    fill(toggle, icon(name), words);
  });
  text.watch((it) => bar.classList.toggle("side", tableAt(it, "settings").gravity === true));
  return [bar];
}

function details({ work, outcome }: LevelDesk, play: Play): Child[] {
  const terms = outcome.map((it) => (it?.failure ? undefined : it?.result?.report));
  const term = (name: string, words: string) => [h("dt", {}, name), h("dd", {}, words)];
  const isDraft = () => work.value.rules === undefined && kindOf(work.value) === "editor";
  const settle = () => {
    const select = document.querySelector<HTMLElement>(".rule.unsettled:not(.absent) select");
    select?.closest("details")?.setAttribute("open", "");
    select?.focus();
  };
  const canRewind = play.state.map((it) => (it?.lost_at ?? it?.lost_by)?.move);
  return [
    when(
      outcome.map((it) => it?.result?.unsettled),
      button("Go to the next", settle),
    ),
    when(
      canRewind,
      button("Back to just before it", () => play.rewind(), { icon: "undo", className: "primary" }),
    ),
    each(terms, (report) => [
      report &&
        h(
          "dl",
          { className: "terms" },
          ...term("Goal", goalInWords(report.goal)),
          ...term("Assumed", sentence(report.assumed)),
          ...(isDraft() ? term("Rules", "A draft. Check that its guesses are your game.") : []),
        ),
    ]),
  ];
}
