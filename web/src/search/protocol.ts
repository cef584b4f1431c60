/** What the page and the worker say to each other. */

import type { Picture } from "gridwright";
import type { Scene } from "../board/scene.js";
import type { Files } from "../work/files.js";
import type { Patch } from "./patch.js";

/** The worker's side of a view. */
export interface Solver<Work, Result> {
  answer(work: Work, job: Job<Result>): Answer<Result>;
  /** Anything else that the view may ask. */
  calls?: Record<string, (work: Work, ...inputs: never[]) => unknown>;
}

export interface Answer<Result> {
  /** Plain data, for the view. */
  result: Result;
  /** For the board, and for saving. It is freed when the next answer comes. */
  picture?: Picture<unknown>;
  /** The words after `gridwright` that give this answer. */
  command?: readonly string[];
  /** The files that the command reads. */
  inputs?(): Files;
  /** What it prints: JSON with `--json`, or else text. */
  output?(): { json: unknown } | { text: string };
}

/** Its functions may be handed on as callbacks. */
export interface Job<Result> {
  warn(message: string): void;
  /** Says how a long search is going. */
  progress(words: string): void;
  /** Shows an answer while the work goes on. It stays if that is cancelled. */
  show(answer: Answer<Result>): void;
  /** What to show beside the error, if the rest throws. */
  ifFails(answer: () => Answer<Result>): void;
}

export interface Failure {
  message: string;
  /** The path of a file that is named, but was not given. */
  missing?: string | undefined;
}

/** An answer as it reaches the page. */
export interface Reply<Result> {
  result?: Result | undefined;
  scene?: Scene | undefined;
  command?: readonly string[] | undefined;
  failure?: Failure | undefined;
  warnings: string[];
  /** What can be saved of it. */
  forms: Form[];
  /** The search has ended. */
  isFinal: boolean;
}

export type Form = "inputs" | "output" | "png" | "svg" | "html";

export type Task =
  | { answer: true }
  /** `isEarly` asks for the answer that a cancelled search has left, and not for the rest of it. */
  | { save: Form[]; isEarly: boolean }
  | { call: string; inputs: unknown[] };

/** The patch leads from the work of the request before. */
export interface Request {
  view: string;
  patch: Patch | null;
  task: Task;
}

/** A search ends with a final `reply`, and any other task with a `value` or a `failure`. */
export type Message =
  | { isReady: true }
  | { progress: string }
  | { reply: Reply<unknown> }
  | { value: unknown }
  | { failure: Failure };
