/** The page around the views: the way between them, their language, and what the whole window hears. */

import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { speak, t } from "../ui/words.js";
import { Keeper } from "./keeper.js";
import { complain, notices } from "./notices.js";
import { Session } from "./session.js";
import { toolbar } from "./toolbar.js";
import { droppedFiles } from "./transfer.js";
import type { AnySolver, View } from "./view.js";

// biome-ignore lint/suspicious/noExplicitAny: each view has a solver of its own type.
type Views = readonly [View<any>, ...View<any>[]];

/** They last as long as the page, so undo still works on coming back to a view. */
const keepers = new Map<string, Promise<Keeper>>();
let session: Session | undefined;
let visits = 0;

export function startShell(views: Views): void {
  addEventListener("hashchange", () => enter(views));
  addEventListener("error", (event) => event.error && complain(event.error));
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason);
  });
  addEventListener("keydown", undoByKey);
  for (const type of ["pointerup", "pagehide", "visibilitychange"]) {
    addEventListener(type, () => session?.keeper.flush());
  }
  acceptDrops();
  enter(views);
}

/** Shows the view that the address names, with any work that it holds. */
async function enter(views: Views): Promise<void> {
  const visit = ++visits;
  session?.close();
  const fragment = location.hash.slice(1);
  const [name, ...packed] = fragment.split("/");
  const view: View<AnySolver> = views.find((it) => it.name === name) ?? views[0];
  const languages = Object.keys({ en: {}, ...view.translations });
  const language = chosenLanguage(languages);
  speak(language, view.translations?.[language]);

  if (!keepers.has(view.name)) keepers.set(view.name, Keeper.open(view));
  const keeper = await (keepers.get(view.name) as Promise<Keeper>);
  if (name && name !== view.name) complain("This link cannot be opened: it names no view.");
  else if (packed.length > 0) await keeper.follow(fragment, () => visit === visits);
  if (visit !== visits) return;

  const focused = document.activeElement?.closest("header") && document.activeElement.tagName;
  session = new Session(view, keeper);
  const opened = keeper.work.value;
  // The address stops holding the work once that is changed.
  keeper.work.watch((work) => {
    if (work !== opened && location.hash.includes("/")) history.replaceState(null, "", `#${name}`);
  });
  const link = (it: View<AnySolver>) =>
    h("a", { href: `#${it.name}`, ariaCurrent: it === view ? "page" : null }, t(it.title));
  const header = h(
    "header",
    {},
    h("h1", {}, icon("logo"), h("span", {}, "gridwright")),
    h("nav", { ariaLabel: t("Views") }, ...views.map(link)),
    languages.length > 1 && languageMenu(languages, language, () => enter(views)),
    toolbar(session),
  );
  document.title = `${t(view.title)} · gridwright`;
  document.body.dataset.drop = t("Drop files or a folder. They stay in this browser.");
  fill(document.body, header, session.element, notices);
  if (focused) header.querySelector<HTMLElement>(`${focused}:is([aria-current], select)`)?.focus();
}

/** The choice stands in the address, so that it lasts and is shared with a link. */
function chosenLanguage(offered: string[]): string {
  const wanted = [new URLSearchParams(location.search).get("lang"), ...navigator.languages];
  return wanted.map((tag) => tag?.split("-")[0]).find((tag) => offered.includes(tag ?? "")) ?? "en";
}

function languageMenu(languages: string[], language: string, onChange: () => void): HTMLElement {
  const nameOf = (tag: string) => new Intl.DisplayNames(tag, { type: "language" }).of(tag);
  const options = languages.map((tag) => new Option(nameOf(tag), tag, false, tag === language));
  const select = h("select", { ariaLabel: t("Language") }, ...options);
  select.onchange = () => {
    history.replaceState(null, "", `?lang=${select.value}${location.hash}`);
    onChange();
  };
  return select;
}

/** In a field too, since the browser's own undo knows nothing of the work. */
function undoByKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  // With a layout that is not Latin, the key's place stands for its letter.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice(3)).toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  if (letter === "y" || event.shiftKey) session?.work.redo();
  else session?.work.undo();
}

function acceptDrops(): void {
  const hover = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", async (event) => {
    hover(false);
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    await session?.open(await droppedFiles(event.dataTransfer));
  });
}
