/** Playing a level. The moves are a part of the work, and a whole play is one step to undo. */

import type { Painter } from "#page/painter.js";
import type { Tool } from "#page/view.js";
import type { Cell } from "../board/cells.js";
import { Searcher } from "../search/searcher.js";
import type { Desk } from "../shell/view.js";
import { button, type Child, h, iconButton } from "../ui/dom.js";
import { Variable } from "../work/store.js";
import type { PlayState } from "./game.js";
import type { levels } from "./solver.js";
import { isSameGame, type Work } from "./work.js";

/** Milliseconds without a move before a long search begins, since the next move would end it. */
const REST = 300;

const WAYS = {
  W: { label: "Left", codes: ["ArrowLeft", "KeyA"] },
  N: { label: "Up", codes: ["ArrowUp", "KeyW"] },
  S: { label: "Down", codes: ["ArrowDown", "KeyS"] },
  E: { label: "Right", codes: ["ArrowRight", "KeyD"] },
};

export const PLAY_HELP = "Arrows or WASD move. Z takes a move back, R restarts, and Esc stops.";

/** A move from outside has a cell before its letter. */
const listed = (moves: string) => moves.match(/[^A-Z]*[A-Z]/g) ?? [];

function wayOf([x, y]: Cell, [toX, toY]: Cell): string {
  if (Math.abs(toX - x) > Math.abs(toY - y)) return toX > x ? "E" : "W";
  return toY === y ? "" : toY > y ? "S" : "N";
}

export class Play {
  /** As far as it is known. Its outcome is null while it is being judged. */
  readonly state = new Variable<PlayState | undefined>(undefined);
  #step = {};
  #judged: { work: Work; state: PlayState | undefined } | undefined;
  #judge = new Searcher<Work, PlayState>("plays", ({ result }, work) => {
    this.#judged = { work, state: result };
    this.#follow();
    this.desk.restate();
    this.desk.board.redraw();
  });

  constructor(private readonly desk: Desk<typeof levels>) {
    const { outcome, signal } = desk;
    let timer: number | undefined;
    outcome.watch((latest) => {
      this.#follow();
      clearTimeout(timer);
      if (latest && this.state.value?.outcome === null) {
        timer = setTimeout(() => this.#judge.ask(latest.work), REST);
      } else if (this.#judge.busy.value !== null) this.#judge.cancel();
    });
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      this.#judge.cancel();
    });
    addEventListener("keydown", (event) => this.#key(event), { capture: true, signal });
  }

  toggle(): void {
    const { work } = this.desk;
    if (work.value.play === undefined) {
      this.#step = {};
      work.update({ play: "" }, this.#step);
      return;
    }
    work.cancel(this.#step);
    work.update({ play: undefined });
  }

  /** A swipe goes its way, and a tap goes toward its cell or, from outside, enters there. */
  readonly tool: Tool = {
    press: (from) => {
      let to = from;
      const move = (cell: Cell) => {
        to = cell;
      };
      return { move, end: () => this.#move(wayOf(from, to) || this.#toward(to)) };
    },
  };

  controls(): Child[] {
    const arrows = Object.entries(WAYS).map(([way, { label }]) => {
      const arrow = iconButton(label, "arrow", () => this.#move(way));
      return Object.assign(arrow, { className: `bare way-${way}` });
    });
    return [
      h("div", { className: "pad" }, ...arrows),
      button("Take back", () => this.#keep(-1), { icon: "undo", className: "quiet" }),
      button("Restart", () => this.#keep(0), { icon: "back", className: "quiet" }),
    ];
  }

  /** Goes back to just before the move that lost the game. */
  rewind(): void {
    const { lost_at, lost_by } = this.state.value ?? {};
    this.#keep(((lost_at ?? lost_by)?.move ?? 1) - 1);
  }

  /** Rings the step that lost, if that was found after the board was drawn. */
  mark(painter: Painter): void {
    const [lost, drawn] = [this.state.value?.lost_at, this.desk.outcome.value?.result?.play];
    const at = lost?.step && !drawn?.lost_at && this.desk.board.view?.panel.tipAt(lost.step)?.at;
    if (!at) return;
    const ring = { symbol: "Ring", colour: [214, 48, 31, 255] } as const;
    painter.pen.marker(
      ring,
      painter.pixel([Math.round(at[0]), Math.round(at[1])]),
      Math.max(painter.cell, 16),
    );
  }

  /** What the glance has left open, the judge may have settled: for these moves, or as lost before. */
  #follow(): void {
    const { work, result } = this.desk.outcome.value ?? {};
    const [glanced, judged] = [result?.play, this.#judged];
    if (!work || glanced?.outcome !== "undecided") {
      this.state.set(glanced);
      return;
    }
    const { moves = "", outcome = "undecided", lost_at = null } = judged?.state ?? {};
    const losing = listed(moves).slice(0, lost_at?.move).join("");
    const isSettled =
      isSameGame(judged?.work, work) &&
      (judged?.work.play === work.play || (outcome === "lost" && glanced.moves.startsWith(losing)));
    const lost_by = judged?.state?.lost_by ?? glanced.lost_by;
    this.state.set({
      ...glanced,
      ...(isSettled ? { outcome, lost_at, lost_by } : { outcome: null }),
    });
  }

  /** Without those that were refused, as far as that is known by now. */
  get #moves(): string {
    const { work, outcome } = this.desk;
    const made = outcome.value?.work === work.value ? outcome.value.result?.play?.moves : undefined;
    return made ?? work.value.play ?? "";
  }

  #move(move: string): void {
    this.desk.work.update({ play: this.#moves + move }, this.#step);
  }

  #keep(count: number): void {
    this.desk.work.update({ play: listed(this.#moves).slice(0, count).join("") }, this.#step);
  }

  #toward(cell: Cell): string {
    const [at, panel] = [this.state.value?.at, this.desk.board.view?.panel];
    if (at || !panel) return at ? wayOf(at, cell) : "";
    const [x, y] = cell;
    const edges = { S: y === 0, N: y === panel.height - 1, E: x === 0, W: x === panel.width - 1 };
    const way = Object.entries(edges).find(([, isOnIt]) => isOnIt)?.[0];
    return way ? `${cell}${way}` : "";
  }

  #key(event: KeyboardEvent): void {
    const isTaken =
      (event.target as Element).closest("input:not([type=checkbox]), select, textarea") ||
      document.querySelector("dialog[open], :popover-open");
    if (this.desk.work.value.play === undefined || isTaken) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = Object.entries(WAYS).find(([, { codes }]) => codes.includes(event.code))?.[0];
    const key = (/^[\x20-\x7e]+$/.test(event.key) ? event.key : event.code.slice(3)).toLowerCase();
    if (way) this.#move(way);
    else if (key === "z" || key === "backspace") this.#keep(-1);
    else if (key === "r") this.#keep(0);
    else if (key === "escape") this.toggle();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
