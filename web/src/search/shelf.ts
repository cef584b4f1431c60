import { normalized } from "#package/files.js";
import { baseName, type Files } from "../work/files.js";
import { attempt } from "./attempt.js";

/** What is saved beside the user's files. One of theirs must never pass for the script. */
const OWN = /^(command\.sh|(robots|tasks)\.csv|(answer|picture|replay)\.\w+)[. ]*(\/|$)/i;

export class MissingFile extends Error {
  constructor(readonly missing: string) {
    super(`The file ${missing} is needed too.`);
  }
}

/**
 * Hands the user's files to the library, and notes which it reads. Files that are picked one by one
 * have lost their folders, so one that is not at its path is looked for by its name.
 */
export class Shelf {
  #read = new Map<string, Uint8Array>();
  #missing: string | undefined;

  constructor(private readonly files: Files) {}

  /** Runs `read` with the package's option `files`. If one is lacking, it throws a MissingFile. */
  lend<T>(read: (files: (path: string) => Uint8Array | undefined) => T): T {
    this.#missing = undefined;
    try {
      return read((path) => this.#find(path));
    } catch (error) {
      throw this.#missing === undefined ? error : new MissingFile(this.#missing);
    }
  }

  /** The files that were read, each where the command line will look for it. */
  get used(): Files {
    return [...this.#read].map(([path, bytes]) => ({ path: this.#saved(path), bytes }));
  }

  /** Those of the files that `read` takes, as they were given, even if it then fails. */
  readBy(read: Parameters<Shelf["lend"]>[0]): Files {
    attempt(() => this.lend(read));
    const taken = new Set(this.#read.values());
    return this.files.filter(({ bytes }) => taken.has(bytes));
  }

  /** What a command calls one of {@link used}. */
  place(path: string): string {
    return this.#saved(path).replace(/^-/, "./-");
  }

  /** What the user should know before saving. */
  get warnings(): string[] {
    return [...this.#read.keys()]
      .filter((path) => /^([/\\]|\w:)/.test(path))
      .map(
        (path) => `The command line will look for ${path} there, and not among the saved files.`,
      );
  }

  /** Paths may climb above the folder of the first, which then has to lie as deep. */
  #saved(path: string): string {
    const climb = (it: string) => normalized(it).split("../").length - 1;
    const paths = [...this.#read.keys()];
    const at = (depth: number, it: string) => normalized("files/".repeat(depth) + it);
    const depth = Math.max(0, ...paths.map(climb));
    return at(depth + Number(paths.some((it) => OWN.test(at(depth, it)))), path);
  }

  #find(path: string): Uint8Array | undefined {
    const [wanted, name] = [normalized(path), baseName(path).normalize()];
    const namesakes = this.files.filter((file) => baseName(file.path).normalize() === name);
    const exact = namesakes.find((file) => normalized(file.path) === wanted);
    const file = exact ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    if (file) this.#read.set(path, file.bytes);
    else this.#missing = wanted;
    return file?.bytes;
  }
}
