import type { Board } from "../board/board.js";
import type { Store } from "../work/store.js";
import type { MapWork } from "./work.js";

/** A map that cannot be read leaves the last one on the board only if that came from the same files. */
export function clearOtherMaps(
  board: Board,
  outcome: Store<{ work: { map: MapWork }; scene?: unknown } | undefined>,
): void {
  let shown: MapWork["files"][number] | undefined;
  outcome.watch((latest) => {
    const main = latest?.work.map.files.find(({ path }) => path === latest.work.map.main);
    if (latest?.scene) shown = main;
    else if (main !== shown) board.clear();
  });
}
