/** The worker: it does one task at a time, and keeps the last answer for saving. */

import type { Picture } from "gridwright";
import type { Scene } from "../board/scene.js";
import { messageOf } from "../ui/words.js";
import { type Files, textFile } from "../work/files.js";
import { patched } from "./patch.js";
import type { Answer, Failure, Form, Job, Message, Reply, Request, Solver } from "./protocol.js";
import type { MissingFile } from "./shelf.js";

/** Milliseconds between reports of progress. */
const PROGRESS_EVERY = 100;

type AnySolver = Solver<never, unknown>;

let work: unknown;
let last: { work: unknown; answer: Answer<unknown> } | undefined;

export function serve(solvers: Record<string, AnySolver>): void {
  addEventListener("message", ({ data: { view, patch, task } }: MessageEvent<Request>) => {
    work = patched(work, patch);
    const solver = solvers[view] as AnySolver;
    if ("answer" in task) return answer(solver);
    try {
      if ("save" in task) send({ value: save(solver, task.save, task.isEarly) });
      else send({ value: solver.calls?.[task.call]?.(work as never, ...(task.inputs as never[])) });
    } catch (error) {
      send({ failure: failureOf(error) });
    }
  });
  send({ isReady: true });
}

function send(message: Message, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function failureOf(error: unknown): Failure {
  return { message: messageOf(error), missing: (error as Partial<MissingFile>)?.missing };
}

function keep(answer: Answer<unknown>): void {
  if (last?.answer.picture !== answer.picture) last?.answer.picture?.free();
  last = { work, answer };
}

class Enough extends Error {}

function answer(solver: AnySolver, isEarly = false): void {
  const warnings = new Set<string>();
  const reply = (answer: Answer<unknown>, rest: Pick<Reply<unknown>, "isFinal" | "failure">) => {
    keep(answer);
    const { result, command, picture } = answer;
    const [scene, buffers] = picture ? sceneOf(picture) : [];
    const forms = formsOf(answer);
    send({ reply: { result, command, scene, forms, warnings: [...warnings], ...rest } }, buffers);
  };
  let fallback = (): Answer<unknown> => ({ result: undefined });
  let reported = -Infinity;
  const job: Job<unknown> = {
    warn: (message) => warnings.add(message),
    progress: (progress) => {
      if (performance.now() < reported + PROGRESS_EVERY) return;
      reported = performance.now();
      send({ progress });
    },
    show: (answer) => {
      reply(answer, { isFinal: false });
      if (isEarly && answer.output) throw new Enough();
    },
    ifFails: (answer) => {
      fallback = answer;
    },
  };
  try {
    reply(solver.answer(work as never, job), { isFinal: true });
  } catch (error) {
    if (error instanceof Enough) return;
    // A failure inside the module loses its objects. That one is uncaught, and ends this worker.
    if ((error as { kind?: string }).kind === "internal") throw error;
    reply(fallback(), { isFinal: true, failure: failureOf(error) });
  }
}

/** Puts together what `render/forms/parts.rs` gives. */
export function sceneOf(picture: Picture<unknown>): [Scene, ArrayBuffer[]] {
  type Sheets = (Uint16Array<ArrayBuffer> | Float64Array<ArrayBuffer>)[];
  const [scene, ...arrays] = picture.held.call<[Scene, ...Sheets]>(["scene"]);
  const sheets = scene.panels.flatMap((panel) => [panel, ...panel.layers]);
  sheets.forEach(({ mosaic, values }, index) => {
    mosaic.blocks = arrays[2 * index] ?? [];
    if (values) values.cells = arrays[2 * index + 1];
  });
  return [scene, arrays.map(({ buffer }) => buffer)];
}

function formsOf(answer: Answer<unknown>): Form[] {
  return Object.keys(writersOf(answer)) as Form[];
}

function writersOf({ inputs, output, picture }: Answer<unknown>): { [form in Form]?: () => Files } {
  const printed = () => {
    const it = output?.() ?? { text: "" };
    return "text" in it
      ? textFile("answer.txt", it.text)
      : textFile("answer.json", `${JSON.stringify(it.json)}\n`);
  };
  return {
    ...(inputs && { inputs }),
    ...(output && { output: () => [printed()] }),
    ...(picture && {
      png: () => [{ path: "picture.png", bytes: picture.png() }],
      svg: () => [textFile("picture.svg", picture.svg())],
      html: () => [textFile("replay.html", picture.html())],
    }),
  };
}

/** The files of each form. A worker that was started since the answer has to find it again. */
function save(solver: AnySolver, forms: Form[], isEarly: boolean): Files[] {
  if (last?.work !== work) answer(solver, isEarly);
  const writers = writersOf(last?.answer ?? { result: undefined });
  return forms.map((form) => writers[form]?.() ?? []);
}
