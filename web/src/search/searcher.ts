/**
 * The page's side of the worker. It has one task at a time, and only the latest question waits.
 *
 * Without shared memory a search cannot be told to stop, so it is stopped by ending the worker.
 */

import { clamp } from "#page/panel.js";
import { Variable } from "../work/store.js";
import { patchBetween } from "./patch.js";
import type { Failure, Message, Reply, Request, Task } from "./protocol.js";

/**
 * How many milliseconds a stale search may take, at least and at most. Between the two it gets twice
 * the time of the last, or a drag on a large map would never see an answer.
 */
const PATIENCE = [300, 1_000] as const;

interface Errand<Work> {
  work: Work;
  task: Task;
  resolve?(value: unknown): void;
  reject?(error: Error): void;
}

export class Cancelled extends Error {}

/** A worker that was idle when its view was left. To start one takes longer than most searches. */
let spare: Worker | undefined;

export class Searcher<Work, Result> {
  /** Null when idle, and else what is known of the progress. */
  readonly busy = new Variable<string | null>(null);
  #worker: Worker | undefined;
  #isReady = false;
  /** The work that the worker has. */
  #sent: Work | undefined;
  #waiting: Errand<Work>[] = [];
  #running: (Errand<Work> & { since: number }) | undefined;
  #lastTook = 0;
  #timer: number | undefined;

  constructor(
    private readonly view: string,
    private readonly onReply: (reply: Reply<Result>, work: Work) => void,
  ) {}

  ask(work: Work): void {
    this.#waiting = this.#waiting.filter(({ task }) => !("answer" in task));
    this.#waiting.push({ work, task: { answer: true } });
    this.#advance();
  }

  /** Any task but a search. It is rejected with an Error that may have the fields of a Failure. */
  run(work: Work, task: Task): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ work, task, resolve, reject });
      this.#advance();
    });
  }

  cancel(): void {
    for (const errand of [this.#running, ...this.#waiting.splice(0)]) {
      errand?.reject?.(new Cancelled());
    }
    this.#endWorker();
    this.#advance();
  }

  close(): void {
    if (this.#isReady && !this.#running) [spare, this.#worker] = [this.#worker, undefined];
    this.cancel();
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = this.#sent = this.#running = undefined;
    this.#isReady = false;
  }

  #startWorker(): Worker {
    const worker =
      spare ?? new Worker(new URL("../worker.ts", import.meta.url), { type: "module" });
    [this.#isReady, spare] = [worker === spare, undefined];
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = ({ message }) => {
      const errand = this.#running ?? this.#waiting.shift();
      this.#endWorker();
      this.#fail(errand, { message: message ?? "The search could not be started." });
      this.#advance();
    };
    return worker;
  }

  #advance(): void {
    clearTimeout(this.#timer);
    const [running, next] = [this.#running, this.#waiting[0]];
    this.busy.set(running || next ? (this.busy.value ?? "") : null);
    if (!next) return;
    this.#worker ??= this.#startWorker();
    if (running) this.#losePatience(running);
    else if (this.#isReady) {
      this.#waiting.shift();
      this.#running = { ...next, since: performance.now() };
      const patch = patchBetween(this.#sent, next.work);
      this.#worker.postMessage({ view: this.view, patch, task: next.task } satisfies Request);
      this.#sent = next.work;
    }
  }

  /** Only saving is content to wait for a long search. */
  #losePatience({ since, ...running }: Errand<Work> & { since: number }): void {
    if (!("answer" in running.task) || this.#waiting.every(({ task }) => "save" in task)) return;
    const giveUp = () => {
      this.#endWorker();
      if (!this.#waiting.some(({ task }) => "answer" in task)) this.#waiting.push(running);
      this.busy.set("");
      this.#advance();
    };
    const patience = clamp(2 * this.#lastTook, ...PATIENCE);
    this.#timer = setTimeout(giveUp, since + patience - performance.now());
  }

  #receive(message: Message): void {
    const errand = this.#running;
    if ("isReady" in message) this.#isReady = true;
    else if (!errand) return;
    else if ("progress" in message) this.busy.set(message.progress);
    else if ("reply" in message) {
      if (message.reply.isFinal && "answer" in errand.task) {
        this.#lastTook = performance.now() - errand.since;
        this.#running = undefined;
      }
      // The worker can be on its next search while this one is drawn.
      this.#advance();
      this.onReply(message.reply as Reply<Result>, errand.work);
    } else {
      this.#running = undefined;
      if ("value" in message) errand.resolve?.(message.value);
      else this.#fail(errand, message.failure);
    }
    this.#advance();
  }

  #fail(errand: Errand<Work> | undefined, failure: Failure): void {
    if (errand?.reject) errand.reject(Object.assign(new Error(), failure));
    else if (errand) this.onReply({ failure, warnings: [], forms: [], isFinal: true }, errand.work);
  }
}
