import type { Board } from "../board/board.js";
import type { Cell } from "../board/cells.js";

/** In cells. */
const FARTHEST = 40;

/** The open cell that is nearest to `cell` on the board, so that what is dragged slides along walls. */
export function nearestOpen(board: Board, [x, y]: Cell): Cell {
  let [best, least]: [Cell, number] = [[x, y], Infinity];
  for (let ring = 0; ring <= FARTHEST && ring < least; ring++) {
    for (let down = -ring; down <= ring; down++) {
      const stride = Math.abs(down) === ring ? 1 : 2 * ring;
      for (let across = -ring; across <= ring; across += stride) {
        const [cell, distance] = [[x + across, y + down] as const, Math.hypot(across, down)];
        const isOpen = !/^(wall|keepout)/.test(board.ground(cell) ?? "wall");
        if (isOpen && distance < least) [best, least] = [cell, distance];
      }
    }
  }
  return best;
}
