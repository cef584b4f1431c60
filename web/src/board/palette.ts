import type { Tool } from "#page/view.js";
import { type Child, h } from "../ui/dom.js";
import { segments, when } from "../ui/fields.js";
import { type IconName, icon } from "../ui/icons.js";
import { t } from "../ui/words.js";
import { Variable } from "../work/store.js";
import type { Board } from "./board.js";

export interface PaletteItem {
  label: string;
  icon: IconName | Element;
  tool: Tool;
  /** One line on how to use it. */
  help: string;
  /** Controls that show while it is in hand. */
  settings?: Child[];
}

/** A choice of tools for a board. The first is in hand. */
export function palette(
  board: Pick<Board, "use">,
  items: readonly [PaletteItem, ...PaletteItem[]],
): Child[] {
  const chosen = new Variable(items[0]);
  chosen.watch(({ tool }) => board.use(tool));
  const choices = items.map((item) => [item, item.label] as const);
  const settings = items.map((item) =>
    when(
      chosen.map((it) => it === item),
      ...(item.settings ?? []),
      h("p", { className: "help" }, t(item.help)),
    ),
  );
  return [
    segments("Tool", chosen, choices, (it) =>
      it.icon instanceof Element ? it.icon : icon(it.icon),
    ),
    h("div", { className: "tool-settings" }, ...settings),
  ];
}
