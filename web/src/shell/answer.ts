/** The column beside the board: the headline, any messages, and the command line. */

import type { Failure } from "../search/protocol.js";
import { button, type Child, fill, h, iconButton } from "../ui/dom.js";
import { sentence, t } from "../ui/words.js";
import { commandLine } from "../work/command.js";
import { baseName } from "../work/files.js";
import { notify } from "./notices.js";
import type { Session } from "./session.js";
import { copy, pickFiles } from "./transfer.js";
import type { Report } from "./view.js";

export function headline({ headline, tone, detail, figures = [] }: Report): Child[] {
  const item = ([label, value]: readonly [string, string]) =>
    h("div", {}, h("dt", {}, t(label)), h("dd", {}, value));
  return [
    h("h2", { className: tone }, t(headline)),
    detail && h("p", {}, t(detail)),
    figures.length > 0 && h("dl", {}, ...figures.map(item)),
  ];
}

/** An option that the message names becomes a way to its field or its button in `form`. */
export function message(className: string, words: string, form: Element, ...more: Child[]) {
  const fields = [...form.querySelectorAll<HTMLElement>("[data-option]")];
  const parts = t(sentence(words))
    .split(/(`\w+`)/)
    .map((part) => {
      const field = fields.find(({ dataset }) => `\`${dataset.option}\`` === part);
      if (!field) return part;
      const reveal = () => {
        if (field instanceof HTMLButtonElement) field.click();
        field.closest("details")?.setAttribute("open", "");
        field.querySelector<HTMLElement>("input, select")?.focus();
      };
      return button(field.firstChild?.textContent ?? part, reveal, { className: "link" });
    });
  return h("div", { className: `message ${className}` }, h("p", {}, ...parts), ...more);
}

export function failureMessage(session: Session, failure: Failure, form: Element): HTMLElement {
  const { missing } = failure;
  const add = async () => {
    // It is what the user says it is, whatever its name.
    const files = (await pickFiles("file")).map(({ bytes }) => ({ path: missing ?? "", bytes }));
    await session.open(files);
  };
  return message("bad", failure.message, form, missing && button(`Add ${baseName(missing)}…`, add));
}

export function commandSection({ outcome }: Session): HTMLElement {
  const code = h("code");
  const copier = iconButton("Copy the command", "copy", async () => {
    if (await copy(code.textContent)) notify("The command is copied. Save gives you its files.");
  });
  const title = h("h2", {}, t("Command line"), copier);
  const section = h("section", { className: "command" }, title, code);
  outcome.watch((latest) => {
    section.hidden = !latest?.command;
    // A line may break between words, but not after the hyphens of a flag.
    const words = commandLine(latest?.command ?? []).split(" ");
    fill(code, ...words.flatMap((word) => [" ", h("span", {}, word)]).slice(1));
  });
  return section;
}
