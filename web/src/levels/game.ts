/** The worker's level that is being played. `schema/check/play.rs` documents it. */

import type { Held } from "#package/engine.js";
import { full } from "#package/full.js";
import { Picture } from "#package/picture.js";
import type { Cell } from "../board/cells.js";
import { command, type Opened } from "./opened.js";
import type { Work } from "./work.js";

export interface Moment {
  move: number;
  step: number;
}

export interface PlayState {
  moves: string;
  at: Cell | null;
  steps: number;
  is_at_rest: boolean;
  keys: Record<string, number>;
  treasures: { collected: number; total: number };
  goal: string;
  has_won: boolean;
  outcome: "not_lost" | "lost" | "falling" | "undecided" | null;
  lost_at: Moment | null;
  lost_by: Moment | null;
}

export class Game {
  #held: Held;

  /** `seconds` is the time for judging each play. */
  constructor(level: Opened, { finishable: _, tour: __, ...options }: Work["options"]) {
    this.#held = full.hold(level.lend(options, (...it) => command<number>("open_level", ...it)));
  }

  judge(moves: string): PlayState {
    const [state] = this.#held.call<[PlayState]>(["play", moves]);
    return state.outcome ? state : this.#held.call<[PlayState]>(["judge_play", moves])[0];
  }

  /** It shows what has been judged. */
  draw(moves: string): Picture<PlayState> {
    const [state, handle] = this.#held.call<[PlayState, number]>(["draw_play", moves]);
    return new Picture(state, full.hold(handle));
  }

  free(): void {
    this.#held.free();
  }
}
