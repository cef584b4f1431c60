import type { Desk, Outcome, Parts, View } from "../shell/view.js";
import { button, type Child } from "../ui/dom.js";
import { Editor, placeIn } from "../ui/editor.js";
import { actions, each } from "../ui/fields.js";
import { baseName, type Files } from "../work/files.js";
import { caseChooser, details, report } from "./answer.js";
import { english } from "./english.js";
import { examples } from "./examples.js";
import { inputSection, problemSection, stressFold } from "./form.js";
import { korean } from "./korean/index.js";
import type { problems as solver } from "./solver.js";
import { STATEMENTS } from "./statements.js";
import { PROBLEMS, shape, withInput } from "./work.js";
import "./problems.css";
import "./explanation.css";

export const problems: View<typeof solver> = {
  name: "problems",
  title: "Problems",
  shape,
  examples,
  translations: { en: english, ko: korean },
  mount,
};

function mount(desk: Desk<typeof solver>): Parts<typeof solver> {
  const { work, outcome, board } = desk;
  const problem = work.at("problem");
  const text = work.map(
    (it) => it.inputs[it.problem],
    (text, step) => work.set(withInput(work.value, problem.value, text), step),
  );
  const editor = new Editor(text, "Input", "Paste an input, or drop a file");
  outcome.watch((it) => editor.mark(placeIn(it?.failure?.message)));
  problem.watch((name) => {
    // The others have a whole to show.
    board.autoplay = name === "sharks";
  });
  // A faulty input leaves the last picture in place, but not that of another problem.
  outcome.map((it) => it?.work.problem).watch(() => outcome.value?.failure && board.clear());

  const below = (it: Outcome<typeof solver> | undefined): Child[] => {
    const place = placeIn(it?.failure?.message);
    if (place) return [actions(button(`Go to line ${place.line}`, () => editor.select(place)))];
    // An answer that has lost its command is to an earlier input, and must not be copied.
    if (!it?.result || !it.command) return [];
    const { answers, run } = it.result;
    return details(desk, it.result, it.work.problem === "sharks" && !run && answers[0] === "-1");
  };
  return {
    form: [problemSection(problem), inputSection(work, text, editor), stressFold(problem)],
    tools: [caseChooser(desk)],
    details: [each(outcome, below)],
    report: (result) => report(result, outcome.value?.scene?.words.summary),
    open: (files) => open(desk, files),
  };
}

/** A file whose path has a problem's name or number in it is taken for an input of that one. */
async function open(desk: Desk<typeof solver>, files: Files): Promise<void> {
  const file = files.find(({ path }) => /\.in(\.txt)?$/i.test(path)) ?? files[0];
  if (!file) return;
  const text = await desk.call("decode", [file.bytes]);
  const words = file.path.toLowerCase().match(/[a-z]+|\d+/g);
  const named = PROBLEMS.find(
    (it) => words?.includes(it) || words?.includes(`${STATEMENTS[it].number}`),
  );
  const { work } = desk;
  work.set(withInput(work.value, named ?? work.value.problem, text));
  if (files.length > 1) desk.notify(`Of these files, only ${baseName(file.path)} is opened.`);
}
