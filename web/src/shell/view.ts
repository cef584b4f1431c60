/** What a view is, and what the shell gives it. */

import type { Board } from "../board/board.js";
import type { Reply, Solver } from "../search/protocol.js";
import type { Child } from "../ui/dom.js";
import type { Dictionary } from "../ui/words.js";
import type { Files } from "../work/files.js";
import type { Kind } from "../work/format.js";
import type { History } from "../work/history.js";
import type { Store } from "../work/store.js";

// biome-ignore lint/suspicious/noExplicitAny: it only bounds the parameters below.
export type AnySolver = Solver<any, any>;
export type WorkOf<S extends AnySolver> = Parameters<S["answer"]>[0];
export type ResultOf<S extends AnySolver> = ReturnType<S["answer"]>["result"];
type Calls<S extends AnySolver> = NonNullable<S["calls"]>;
type InputsOf<F> = F extends (work: never, ...inputs: infer Inputs) => unknown ? Inputs : never;

export interface Example<Work> {
  title: string;
  /** It may keep parts of the work that it replaces. */
  make(present?: Work): Work;
}

/** The page's side of the solver `S`, which the worker knows by the same name. */
export interface View<S extends AnySolver> extends Kind<WorkOf<S>> {
  readonly title: string;
  /** It opens on the first. */
  readonly examples: readonly [Example<WorkOf<S>>, ...Example<WorkOf<S>>[]];
  /** By language tag, such as `ko`. With any, the shell offers a choice. */
  readonly translations?: Readonly<Record<string, Dictionary>>;
  /** Is called each time that the view is entered, or its language changes. */
  mount(desk: Desk<S>): Parts<S>;
}

export interface Parts<S extends AnySolver> {
  /** The column that holds the question. */
  form: Child[];
  /** The row above the board. */
  tools?: Child[];
  /** What stands under the headline of the answer. */
  details?: Child[];
  /** The headline of a result. */
  report(result: ResultOf<S>, work: WorkOf<S>): Report | undefined;
  /** The work as a link holds it. A folder that was opened may have files that are nobody else's business. */
  shared?(work: WorkOf<S>): Promise<WorkOf<S>>;
  /** Takes files that were dropped or picked. What it throws is shown. */
  open(files: Files): void | Promise<void>;
}

export interface Report {
  headline: string;
  tone?: "good" | "bad" | "unsure";
  detail?: string | undefined;
  figures?: readonly (readonly [label: string, value: string])[];
}

/** A reply, and the work that it answers, which may have been changed since. */
export type Outcome<S extends AnySolver> = Reply<ResultOf<S>> & { work: WorkOf<S> };

export interface Desk<S extends AnySolver> {
  /** Each change is stored, and asked of the solver. */
  readonly work: History<WorkOf<S>>;
  /** The latest, which is on the board by the time that it is seen here. */
  readonly outcome: Store<Outcome<S> | undefined>;
  readonly board: Board;
  /** Is aborted when the view is left. */
  readonly signal: AbortSignal;
  /** Runs one of the solver's `calls` on the present work, or on `work`. */
  call<Name extends keyof Calls<S> & string>(
    name: Name,
    inputs: InputsOf<Calls<S>[Name]>,
    work?: WorkOf<S>,
  ): Promise<ReturnType<Calls<S>[Name]>>;
  /** Asks for the `report` of the latest result again, when the view has learnt more. */
  restate(): void;
  /** Says something for a moment. What is thrown and not caught is shown like this too. */
  notify(message: string): void;
}
