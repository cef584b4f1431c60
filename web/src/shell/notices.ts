import { Cancelled } from "../search/searcher.js";
import { fill, h, iconButton } from "../ui/dom.js";
import { messageOf, sentence, t } from "../ui/words.js";

/** Milliseconds for each character. */
const READING_TIME = 70;

export const notices = h("div", { className: "notices", role: "alert" });

function show(className: string, message: string): HTMLElement {
  const dismiss = iconButton("Dismiss", "close", () => notice.remove());
  const notice = h("div", { className }, h("span", {}, t(message)), dismiss);
  const others = [...notices.querySelectorAll(".bad")].slice(-2);
  fill(notices, ...others.filter((other) => other.textContent !== notice.textContent), notice);
  return notice;
}

export function notify(message: string): void {
  const notice = show("", message);
  setTimeout(() => notice.remove(), 2_000 + READING_TIME * message.length);
}

/** It stays until it is dismissed. */
export function complain(error: unknown): void {
  if (!(error instanceof Cancelled)) show("bad", sentence(messageOf(error)));
}
