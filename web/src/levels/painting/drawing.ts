/** A text level as rows of characters that can be changed, with the legend that they need. */

import type { Cell } from "../../board/cells.js";
import { attempt } from "../../search/attempt.js";
import { textFile, textOf, withFiles } from "../../work/files.js";
import { GROUNDS, joined, namesIn, partsOf, signature, THINGS } from "../rules/meanings.js";
import { listOf, rulesIn, type Table, withRules } from "../rules/toml.js";
import { kindOf, mainBytes, type Work } from "../work.js";
import { FLOOR, PIECES, PLAIN, WALL } from "./pieces.js";
import { copyOfPuzzle } from "./sokoban.js";

const UNKNOWN: Table = { is: "?" };
/** Greek letters, and on from there. */
const FIRST_SPARE = 0x3b1;
/** With more, a stroke or a key would lag. */
export const MOST_BYTES_EDITED = 1 << 20;

function hasLegend(rules: string | undefined): boolean {
  return rulesIn(rules)?.rules.some((rule) => "char" in rule) ?? false;
}

/** A rule for some levels alone only reserves its characters. */
function legendOf(rules: string | undefined): Map<string, Table> {
  const legend = new Map<string, Table>();
  for (const rule of rulesIn(rules)?.rules ?? []) {
    for (const char of listOf(rule.char).map(String)) {
      if (!legend.has(char)) legend.set(char, "level" in rule ? UNKNOWN : rule);
    }
  }
  return legend;
}

/** Those of the board and of the work. Undo holds many more works, which may be large. */
let known: [Work, Drawing | undefined][] = [];

/** For looking at. An editor's file has none, and nor has one that cannot be read. */
export function drawingOf(work: Work): Drawing | undefined {
  const read = () => (kindOf(work) === "editor" ? undefined : attempt(() => new Drawing(work)));
  const entry = known.find(([it]) => it === work) ?? [work, read()];
  known = [entry, ...known.filter((it) => it !== entry)].slice(0, 2);
  return entry[1];
}

export class Drawing {
  rows: string[][];
  /** Whether any cell has been painted over. */
  isPainted = false;
  #work: Work;
  #rules: string | undefined;
  #legend: ReadonlyMap<string, Table>;
  /** The lines of the file around the level. */
  #around: [string[], string[]] = [[], []];

  /** A puzzle of a pack is painted as a copy. */
  constructor(work: Work) {
    if (mainBytes(work).length > MOST_BYTES_EDITED)
      throw new Error("This file is too large to edit here.");
    this.#work = kindOf(work) === "sokoban" ? copyOfPuzzle(work) : work;
    this.#rules = this.#work.rules;
    if (!rulesIn(this.#rules)) throw new Error("Mend the rules before you paint.");
    this.#legend = hasLegend(this.#rules) ? legendOf(this.#rules) : PLAIN;
    const lines = textOf(mainBytes(this.#work)).split(/\r\n?|\n/);
    this.rows = this.#legend === PLAIN ? plainRows(lines) : this.#rowsOfLevel(lines);
  }

  get size(): Cell {
    return [this.rows.reduce((most, row) => Math.max(most, row.length), 0), this.rows.length];
  }

  /** With all that has been changed. */
  get work(): Work {
    const [work, [before, after]] = [this.#work, this.#around];
    const lines = [...before, ...this.rows.map((row) => row.join("")), ...after];
    const file = textFile(work.main, lines.join("\n").replace(/\n*$/, "\n"));
    const files = withFiles(work.files, [file]);
    return { ...work, files, ...(this.#rules !== undefined && { rules: this.#rules }) };
  }

  /** A short row is filled out with wall. */
  at([x, y]: Cell): Table {
    const char = this.rows[y]?.[x];
    return char === undefined ? WALL : (this.#legend.get(char) ?? UNKNOWN);
  }

  /** A thing and special ground share a cell. All else takes the place of what was there. */
  paint(cell: Cell, piece: Table): void {
    if (piece.is === "start" && !namesIn(this.at(cell)).includes("start")) this.#removeStart();
    const [old, is] = [partsOf(this.at(cell)), String(piece.is)];
    const among = (names: string[]) => old.filter((part) => names.includes(String(part.is)));
    if (THINGS.includes(is)) this.#put(cell, joined([piece, ...among(GROUNDS)]));
    else this.#put(cell, GROUNDS.includes(is) ? joined([...among(THINGS), piece]) : piece);
  }

  /** Takes away what is uppermost, and gives it. */
  lift(cell: Cell): Table {
    const [top = FLOOR, ...rest] = partsOf(this.at(cell));
    this.#put(cell, rest.length > 0 ? joined(rest) : FLOOR);
    return top;
  }

  /** At the right and at the bottom. A wall along all of such an edge stays on it. */
  resize([width, height]: Cell): void {
    const [wall, floor] = [this.#charOf(WALL), this.#charOf(FLOOR)];
    const isWall = (char: string) => this.#legend.get(char)?.is === "wall";
    const fit = (lines: string[][], count: number): string[][] => {
      const edge = lines.length > 1 && count > 1 && lines.at(-1)?.every(isWall) ? 1 : 0;
      const length = lines[0]?.length ?? 1;
      const isWalled = (at: number) => lines.every((line) => isWall(line[at] ?? wall));
      const fresh = Array.from({ length }, (_, at) => (isWalled(at) ? wall : floor));
      const inner = lines.slice(0, lines.length - edge);
      const fitted = Array.from({ length: count - edge }, (_, at) => inner[at] ?? fresh);
      return [...fitted, ...lines.slice(inner.length)];
    };
    const turned = (lines: string[][], count: number) =>
      Array.from({ length: count }, (_, at) => lines.map((line) => line[at] ?? wall));
    const columns = fit(turned(this.rows, this.size[0]), width);
    this.rows = fit(turned(columns, this.rows.length), height).map((row) => [...row]);
  }

  /** Spells out the plain alphabet, as far as the level uses it. */
  requireLegend(): this {
    if (this.#legend !== PLAIN) return this;
    const used = new Set(["#", ".", ...this.rows.flat()]);
    const rules = [...PLAIN].filter(([char]) => used.has(char));
    const text = this.#rules?.trim() ? this.#rules : "version = 1\n";
    this.#add(text, ...rules.map(([char, meaning]) => ({ char, ...meaning })));
    return this;
  }

  #removeStart(): void {
    const isStart = ([, rule]: [string, Table]) => namesIn(rule).includes("start");
    const starts = new Map([...this.#legend].filter(isStart));
    for (const [y, row] of this.rows.entries()) {
      const x = row.findIndex((char) => starts.has(char));
      const rest = x < 0 ? [] : partsOf(this.at([x, y])).filter(({ is }) => is !== "start");
      if (x >= 0) this.#put([x, y], rest.length > 0 ? joined(rest) : FLOOR);
    }
  }

  #put([x, y]: Cell, meaning: Table): void {
    const row = this.rows[y];
    if (!row || signature(this.at([x, y])) === signature(meaning)) return;
    while (row.length < x) row.push(this.#charOf(WALL));
    row[x] = this.#charOf(meaning);
    this.isPainted = true;
  }

  /** The legend gains a character if it has none. */
  #charOf(meaning: Table): string {
    const wanted = signature(meaning);
    for (const [char, rule] of this.#legend) if (signature(rule) === wanted) return char;
    this.requireLegend();
    const variants = PIECES.flatMap((piece) => piece.variants);
    let { char = "*", follows } = variants.find((it) => signature(it.meaning) === wanted) ?? {};
    if (follows) this.#charOf(follows);
    const isTaken = () => this.#legend.has(char) || this.rows.some((row) => row.includes(char));
    for (let code = FIRST_SPARE; isTaken(); code++) char = String.fromCodePoint(code);
    this.#add(this.#rules ?? "", { char, ...meaning });
    return char;
  }

  /** They go before a rule that takes all that is left. */
  #add(text: string, ...added: Table[]): void {
    const rest = rulesIn(text)?.rules.findIndex((rule) => !("char" in rule)) ?? -1;
    this.#rules = withRules(text, added, rest < 0 ? undefined : rest);
    this.#legend = legendOf(this.#rules);
  }

  /** With a legend, empty lines separate levels, and a space may be a cell. */
  #rowsOfLevel(all: string[]): string[][] {
    const isPadding = (char: string) => /\s/.test(char) && !this.#legend.has(char);
    const rows = all.map((line) => [...line]);
    for (const row of rows) row.length = row.findLastIndex((char) => !isPadding(char)) + 1;
    const starts = [...rows.keys()].filter((y) => rows[y]?.length && !rows[y - 1]?.length);
    const start = starts[Number(this.#work.level) - 1] ?? starts[0] ?? 0;
    const end = [...rows, []].findIndex((row, y) => y > start && row.length === 0);
    this.#around = [all.slice(0, start), all.slice(end)];
    const level = rows.slice(start, end);
    const indent = Math.min(...level.map((row) => row.findIndex((char) => !isPadding(char))));
    return level.map((row) => row.slice(indent));
  }
}

/** A spreadsheet puts a tab between cells, and some people a space. */
function plainRows(lines: string[]): string[][] {
  const rows = lines.map((line) => [...line.trim()]).filter((row) => row.length > 0);
  const isSpaced = rows.every((row) => row.every((char, x) => x % 2 === 0 || /[ \t,;]/.test(char)));
  return isSpaced ? rows.map((row) => row.filter((_, x) => x % 2 === 0)) : rows;
}
