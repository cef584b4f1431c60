/** The worker's knowledge of a file of levels. It lasts until the files or the rules change. */

import type { CheckOptions } from "gridwright";
import { sourceInputs } from "#package/files.js";
import { Command, full } from "#package/full.js";
import { attempt } from "../search/attempt.js";
import { Shelf } from "../search/shelf.js";
import { flags } from "../work/command.js";
import { type Files, textFile, withFiles } from "../work/files.js";
import { Drawing, drawingOf } from "./painting/drawing.js";
import { only, SELECTORS } from "./rules/meanings.js";
import { rulesIn, type Table, withRules } from "./rules/toml.js";
import { areAlike, kindOf, type Work } from "./work.js";

/** `schema/check/files.rs` documents these four. */
export interface Note {
  selector: string;
  count: number;
  layers: string[];
  tags: string[];
  fields: { name: string; values: string[]; has_links: boolean }[];
  clues: string[];
  advice: string[];
}

export interface Draft {
  text: string;
  rules: Note[];
}

export interface Selection {
  width: number;
  height: number;
  rules: number[][];
  unruled: number[];
}

interface LevelList {
  error: string | null;
  levels: { name: string | null; error: string | null }[];
  warnings: string[];
}

const RULES = "rules.toml";

let last: Opened | undefined;

export function opened(work: Work): Opened {
  const isSame = areAlike(last?.work, work, "files", "main", "level", "rules");
  if (!last || !isSame || last.work.options.format !== work.options.format) {
    last = new Opened(work, areAlike(last?.work, work, "files", "main") ? last?.draft : undefined);
  }
  return last;
}

export class Opened {
  /** Of an editor's file. */
  readonly draft: Draft | undefined;
  readonly rules: string | undefined;
  readonly list: LevelList;
  /** Its name, if the file has several. */
  readonly level: string | undefined;
  #shelf: Shelf;
  #selection: [Selection | undefined] | undefined;

  constructor(
    readonly work: Work,
    draft?: Draft,
  ) {
    const kind = kindOf(work);
    this.draft = kind === "editor" ? (draft ?? draftOf(work)) : undefined;
    const rules = kind === "sokoban" ? undefined : (work.rules ?? this.draft?.text);
    this.rules = rules?.trim() ? rules : undefined;
    this.#shelf = shelfOf(work, this.rules);
    this.list = this.#askLeniently<LevelList>("list_levels", {}, (it) => !it.error) ?? {
      error: "unread",
      levels: [],
      warnings: [],
    };
    this.level = this.names.find((name) => name === work.level) ?? this.names[0];
  }

  /** None if there is no choice. */
  get names(): string[] {
    const { levels } = this.list;
    return levels.length > 1 ? levels.flatMap(({ name }) => name ?? []) : [];
  }

  get selection(): Selection | undefined {
    this.#selection ??= [this.rules ? this.#askLeniently("rule_cells", this.#choice) : undefined];
    return this.#selection[0];
  }

  get warnings(): string[] {
    return [...this.list.warnings, ...this.#shelf.warnings];
  }

  /** Runs `read` on the level, with these options and those that name it. */
  lend<T>(options: object, read: (source: { file: string }, options: CheckOptions) => T): T {
    const named = { ...options, ...this.#choice, ...(this.rules && { rules: RULES }) };
    return this.#shelf.lend((files) => read({ file: this.work.main }, { ...named, files }));
  }

  /** It is complete once the level has been read. */
  command(options: Work["options"]): string[] {
    const rules = this.rules && this.#shelf.place(RULES);
    const named = { rules, ...this.#choice, ...options };
    return ["check", this.#shelf.place(this.work.main), ...flags(named)];
  }

  /** Those that have been read, and the rules. */
  get files(): Files {
    return this.#shelf.used;
  }

  get #choice(): CheckOptions {
    return this.level === undefined ? {} : { level: this.level };
  }

  /** Where a meaning is broken, the rules still say which pieces they select. */
  #askLeniently<T>(name: string, options: object, isGood = (_: T) => true): T | undefined {
    const by = (shelf: Shelf) => {
      const all = { ...options, format: this.work.options.format, rules: this.rules && RULES };
      const answer = attempt(() => ask<T>(shelf, name, this.work.main, all));
      return answer && isGood(answer) ? answer : undefined;
    };
    const bare = () => attempt(() => selectorsAlone(this.rules));
    return by(this.#shelf) ?? (this.rules ? by(shelfOf(this.work, bare())) : undefined);
  }
}

function shelfOf({ files }: Work, rules: string | undefined): Shelf {
  return new Shelf(rules ? withFiles(files, [textFile(RULES, rules)]) : files);
}

function ask<T>(shelf: Shelf, name: string, file: string, options: object = {}): T {
  return shelf.lend((files) => command<T>(name, { file }, { ...options, files }));
}

export function command<T>(name: string, source: { file: string }, options: CheckOptions): T {
  return new Command<T>(full, name, options, sourceInputs(source)).answer();
}

export function draftOf({ files, main }: Work): Draft {
  return ask(new Shelf(files), "draft_rules", main);
}

/** The work without the files that its level does not name. A draft reads them under any rules. */
export function pruned(work: Work): Work {
  const named = new Shelf(work.files).readBy((files) =>
    command("draft_rules", { file: work.main }, { files }),
  );
  return { ...work, files: work.files.filter((it) => it.path === work.main || named.includes(it)) };
}

function selectorsAlone(text: string | undefined): string | undefined {
  const parsed = rulesIn(text);
  const rules = parsed?.rules.map((rule) => ({ ...only(rule, SELECTORS), is: "?" }));
  return rules && withRules(`version = 1\njoin = ${parsed?.settings.join === true}`, rules);
}

/** Where the pieces of a level lie, for one that the library refuses to draw. */
export interface Sketch {
  selection: Selection;
  meanings: readonly Table[];
}

export function sketchOf(level: Opened): Sketch | undefined {
  const spelled = () => new Opened(new Drawing(level.work).requireLegend().work);
  const source = level.selection || !drawingOf(level.work) ? level : attempt(spelled);
  const [selection, meanings] = [source?.selection, rulesIn(source?.rules)?.rules];
  return selection && meanings && { selection, meanings };
}
