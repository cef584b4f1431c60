import { type IconName, icon } from "./icons.js";
import { t } from "./words.js";

/** A string becomes a text node, and what is falsy is left out. */
export type Child = Node | string | false | null | undefined;

type Tags = HTMLElementTagNameMap;

/** A name with a hyphen is an attribute, and any other a property. */
type Settings<Tag extends keyof Tags> = Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">> & {
  [attribute: `${string}-${string}`]: string;
};

export function h<Tag extends keyof Tags>(
  tag: Tag,
  settings: Settings<Tag> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = document.createElement(tag);
  fill(element, ...children);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else if (value !== undefined) Object.assign(element, { [name]: value });
  }
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export interface ButtonLook {
  icon?: IconName;
  /** `primary` stands out, `quiet` has no frame, and `bare` shows only its icon. */
  className?: string;
}

/** It translates its label, as all that is in `ui` does. */
export function button(label: string, action: () => unknown, look: ButtonLook = {}) {
  return h(
    "button",
    { type: "button", className: look.className, onclick: () => action() },
    look.icon && icon(look.icon),
    h("span", {}, t(label)),
  );
}

export function iconButton(label: string, name: IconName, action: () => unknown) {
  const element = button(label, action, { icon: name, className: "quiet bare" });
  return Object.assign(element, { title: t(label) });
}

export type MenuItem = readonly [label: string, action: () => unknown];

/** A button that opens a list of actions, which is made anew each time. */
export function menu(label: string, name: IconName, items: () => MenuItem[]): HTMLElement {
  const list = h("div", { className: "menu", popover: "auto" });
  const opener = button(label, () => {}, { icon: name, className: "quiet" });
  opener.popoverTargetElement = list;
  list.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    fill(list, ...items().map(([words, action]) => button(words, action, { className: "quiet" })));
    const { bottom, left } = opener.getBoundingClientRect();
    list.style.setProperty("--left", `${left}px`);
    list.style.top = `${bottom + 4}px`;
  });
  list.addEventListener("click", () => list.hidePopover());
  return h("div", {}, opener, list);
}

/** Asks for values in a dialog. Says whether they were confirmed. */
export function ask(title: string, confirm: string, ...content: Child[]): Promise<boolean> {
  const actions = h(
    "div",
    { className: "actions" },
    button("Cancel", () => dialog.close()),
    h("button", { className: "primary", value: "yes" }, t(confirm)),
  );
  const form = h("form", { method: "dialog" }, h("h2", {}, t(title)), ...content, actions);
  const dialog: HTMLDialogElement = h("dialog", { ariaLabel: t(title) }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
