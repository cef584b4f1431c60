/** The column of the question: which problem, its input, and the way to `stress`. */

import type { Problem } from "gridwright";
import { notify } from "../shell/notices.js";
import { button, type Child, h } from "../ui/dom.js";
import type { Editor } from "../ui/editor.js";
import { checkField, each, fold, segments, when } from "../ui/fields.js";
import { t } from "../ui/words.js";
import type { Store } from "../work/store.js";
import { STATEMENTS } from "./statements.js";
import { PROBLEMS, type Work } from "./work.js";

/** The site has no server, so it brings the guides along. */
const GUIDES = {
  en: () => import("../../../docs/judge.md?raw"),
  ko: () => import("../../../docs/judge.ko.md?raw"),
};

export function problemSection(problem: Store<Problem>): HTMLElement {
  const choices = PROBLEMS.map((name) => [name, STATEMENTS[name].title] as const);
  const source = (name: Problem) =>
    h("small", {}, `${t(STATEMENTS[name].judge)} ${STATEMENTS[name].number}`);
  return h(
    "section",
    { className: "problem" },
    segments("Problem", problem, choices, source),
    each(problem, (name) => [h("p", {}, t(STATEMENTS[name].asks))]),
  );
}

export function inputSection(work: Store<Work>, text: Store<string>, editor: Editor): HTMLElement {
  const paste = async () => {
    const pasted = await navigator.clipboard?.readText().catch(() => undefined);
    if (pasted) return text.set(pasted);
    editor.field.select();
    notify("The clipboard gave no text. Paste into the field yourself.");
  };
  const clear = () => {
    text.set("");
    editor.field.focus();
  };
  const look = { className: "quiet" };
  return h(
    "section",
    { className: "input" },
    h("h2", {}, t("Input"), button("Paste", paste, look), button("Clear", clear, look)),
    each(work.at("problem"), (name) => [h("p", {}, t(STATEMENTS[name].input))]),
    editor.element,
    checkField("Enforce the statement's limits", work.at("strict"), {
      hint: "Refuses an input that the judge would never give.",
    }),
    when(
      work.map(({ problem }) => problem === "sharks"),
      checkField("Run past 1,000 ticks", work.at("simulate"), {
        hint: "Tells a run that ends late from one that never ends.",
      }),
    ),
  );
}

export function stressFold(problem: Store<Problem>): HTMLElement {
  const guide = h("a", { target: "_blank" }, t("Read the guide"));
  const command = (name: Problem): Child[] => [
    h("code", { translate: false }, `gridwright stress ${name} ${t("solution.cpp")}`),
  ];
  const element = fold(
    "Find a counterexample to your code",
    null,
    h("p", {}, t("On your computer, this finds a small input that your solution gets wrong.")),
    each(problem, command),
    h("p", {}, guide),
  );
  const load = async () => {
    const text = await GUIDES[document.documentElement.lang === "ko" ? "ko" : "en"]();
    guide.href = URL.createObjectURL(
      new Blob([text.default], { type: "text/plain;charset=utf-8" }),
    );
  };
  element.addEventListener("toggle", load, { once: true });
  return element;
}
