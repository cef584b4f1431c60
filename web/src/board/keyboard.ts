import type { Cell } from "#page/panel.js";
import type { Gesture, View } from "#page/view.js";

export const ARROW_KEYS: Readonly<Record<string, Cell>> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};
const LEAP = 10;

export const KEYBOARD_HELP =
  "Arrows move, ten cells with Ctrl. Space clicks, and Shift with arrows drags.";

/** Works a view's tool by keyboard. The function that it returns says whether it took a key. */
export function keyboardFor(view: View, onMove: (cell: Cell) => void) {
  let gesture: Gesture | null = null;
  const release = () => {
    gesture?.end?.();
    gesture = null;
  };
  view.canvas.addEventListener("keyup", (event) => event.key === "Shift" && release());
  view.canvas.addEventListener("blur", () => {
    release();
    view.moveCursor(null);
  });

  let last: Cell | undefined;
  return (event: KeyboardEvent): boolean => {
    const [way, isClick] = [ARROW_KEYS[event.key], event.key === " " || event.key === "Enter"];
    if (!view.tool || !(way || isClick)) return false;
    if (!view.cursor)
      view.moveCursor(last ?? [Math.floor(view.middle[0]), Math.floor(view.middle[1])]);
    const [x, y] = view.cursor as Cell;
    if (isClick || event.shiftKey) gesture ??= view.tool.press([x, y], 0);
    const by = event.ctrlKey || event.altKey ? LEAP : 1;
    if (way) view.moveCursor([x + by * way[0], y + by * way[1]]);
    last = view.cursor as Cell;
    if (way && event.shiftKey) gesture?.move?.(last);
    else release();
    onMove(last);
    return true;
  };
}
