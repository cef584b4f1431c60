import type { Form } from "../search/protocol.js";
import { button, h, iconButton, type MenuItem, menu } from "../ui/dom.js";
import { figure } from "../ui/words.js";
import { commandLine } from "../work/command.js";
import { type Files, textFile } from "../work/files.js";
import { fragmentOf, LONG_LINK, LONGEST_LINK } from "../work/link.js";
import { complain, notify } from "./notices.js";
import type { Session } from "./session.js";
import { copy, download, pickFiles } from "./transfer.js";

const FORMS: Record<Form, string> = {
  inputs: "The input files",
  output: "The answer",
  png: "Picture, as PNG",
  svg: "Picture, as SVG",
  html: "Replay page",
};

export function toolbar(session: Session): HTMLElement {
  const { work } = session;
  const undo = iconButton("Undo", "undo", () => work.undo());
  const redo = iconButton("Redo", "redo", () => work.redo());
  work.watch(() => {
    [undo.disabled, redo.disabled] = [!work.canUndo, !work.canRedo];
  });
  return h(
    "div",
    { className: "toolbar" },
    menu("Examples", "examples", () => examples(session)),
    menu("Open", "open", () => [
      ["Files…", async () => session.open(await pickFiles("files"))],
      ["A folder…", async () => session.open(await pickFiles("folder"))],
    ]),
    undo,
    redo,
    button("Share", () => share(session), { icon: "share", className: "quiet" }),
    menu("Save", "save", () => saves(session)),
  );
}

function examples({ view, keeper }: Session): MenuItem[] {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const date = (time: number) =>
    new Date(time).toLocaleString(document.documentElement.lang, style);
  return [
    ...view.examples.map((it): MenuItem => [it.title, () => keeper.showExample(it)]),
    ...keeper.earlier.map(
      (stored): MenuItem => [`Your work of ${date(stored?.time)}`, () => keeper.restore(stored)],
    ),
  ];
}

async function share(session: Session): Promise<void> {
  const tooLong = "This work is too large for a link. Save its files, and send those.";
  const fragment = await fragmentOf(session.view, await session.shared()).catch(() => null);
  const link = new URL(`#${fragment}`, location.href).href;
  if (!fragment || link.length > LONGEST_LINK) return complain(tooLong);
  if (await copy(link)) notify("The link is copied. It holds all of this work.");
  if (link.length > LONG_LINK) {
    notify(`The link has ${figure(link.length)} characters, so a chat or a mail may cut it short.`);
  }
}

function saves(session: Session): MenuItem[] {
  const { view, outcome } = session;
  const save = async (forms: Form[]) => {
    const files: Files = (await session.save(forms)).flat();
    const { command } = outcome.value ?? {};
    const script = command && forms.length > 1 && `${commandLine(command)}\n`;
    if (files.length === 0) return notify("There is nothing to save yet.");
    download(view.name, script ? [...files, textFile("command.sh", script)] : files);
  };
  const all = Object.keys(FORMS) as Form[];
  const offered = all.filter((form) => outcome.value?.forms.includes(form));
  return [
    ["Everything, with the command", () => save(all)],
    ...offered.map((form): MenuItem => [FORMS[form], () => save([form])]),
  ];
}
