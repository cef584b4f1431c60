/** Changes one key of a rules file in its text, so that all else stays as it was written. */

import { parse } from "smol-toml";
import { attempt } from "../../search/attempt.js";

export type Table = Readonly<Record<string, unknown>>;

export interface Rules {
  settings: Table;
  rules: readonly Table[];
}

/** The index of a `[[rule]]`, or the keys before the first table. */
export type Where = number | "settings";

/** A header, or a key and its value, without the comment after it. */
interface Statement {
  start: number;
  end: number;
  /** Those inside a value of several lines. */
  comments: string[];
}

const TOKEN =
  /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[\n[\]{}]|[^\s"'#[\]{}]+/gs;
const RULE_HEADER = /^\[\[\s*(["']?)rule\1\s*\]\]$/;

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A key takes one value or a list. */
export const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

/** A Markdown fence becomes a comment of the same length. */
const unfenced = (text: string) => text.replace(/^([ \t]*)`(?=``)/gm, "$1#");

export function tableIn(text: string): Table | undefined {
  return attempt(() => parse(unfenced(text)));
}

let last: { text: string; rules: Rules | undefined } | undefined;

/** Undefined if it is not TOML. Every field of a form asks, so the last answer is kept. */
export function rulesIn(text = ""): Rules | undefined {
  if (last?.text !== text) {
    const settings = tableIn(text);
    last = { text, rules: settings && { settings, rules: listOf(settings.rule).filter(isTable) } };
  }
  return last.rules;
}

export function tableAt(text: string | undefined, where: Where): Table {
  const parsed = rulesIn(text);
  return (where === "settings" ? parsed?.settings : parsed?.rules[where]) ?? {};
}

/** On one line. */
export function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  return isTable(value) ? `{ ${linesOf(value).join(", ")} }` : JSON.stringify(value);
}

export function linesOf(table: Table): string[] {
  const name = (key: string) => (/^[\w-]+$/.test(key) ? key : written(key));
  return Object.entries(table).map(([key, value]) => `${name(key)} = ${written(value)}`);
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let [open, depth]: [Statement | undefined, number] = [undefined, 0];
  for (const { 0: token, index } of unfenced(text).matchAll(TOKEN)) {
    if (token === "\n") open = depth > 0 ? open : undefined;
    else if (token[0] === "#") open?.comments.push(...(depth > 0 ? [token] : []));
    else {
      if (!open) {
        open = { start: index, end: index, comments: [] };
        statements.push(open);
      }
      open.end = index + token.length;
      depth += Number("[{".includes(token)) - Number("]}".includes(token));
    }
  }
  return statements;
}

/** `end` is that of the table's last line, and `limit` the start of the next table. */
function locate(text: string, where: Where) {
  const statements = statementsOf(text);
  const source = ({ start, end }: Statement) => text.slice(start, end);
  const headers = statements.filter(({ start }) => text[start] === "[");
  const header =
    where === "settings" ? { end: 0 } : headers.filter((it) => RULE_HEADER.test(source(it)))[where];
  if (!header || !rulesIn(text)) throw beyondTheForm();
  const limit = headers.find(({ start }) => start >= header.end)?.start ?? text.length;
  const entries = statements.filter(({ start }) => start >= header.end && start < limit);
  const lastEnd = (entries.at(-1) ?? header).end;
  return {
    start: header.end,
    end: lastEnd && `${text}\n`.indexOf("\n", lastEnd),
    limit,
    entriesOf: (key: string) => entries.filter((it) => key in (tableIn(source(it)) ?? {})),
  };
}

const beyondTheForm = () => new Error("The form cannot change this. Edit the rules as text.");

function checked(text: string, where: Where, key: string, value: unknown): string {
  if (rulesIn(text) && written(tableAt(text, where)[key]) === written(value)) return text;
  throw beyondTheForm();
}

const spliced = (text: string, start: number, end: number, middle: string) =>
  text.slice(0, start) + middle + text.slice(end);

/** Sets a key, or with `undefined` removes it. Its comments stay. */
export function withKey(text: string, where: Where, key: string, value: unknown): string {
  const { end, entriesOf } = locate(text, where);
  const [entries, line] = [entriesOf(key), value === undefined ? [] : linesOf({ [key]: value })];
  if (entries.length === 0 && line[0]) {
    text = end > 0 ? spliced(text, end, end, `\n${line[0]}`) : `${line[0]}\n${text}`;
  }
  for (const entry of entries.toReversed()) {
    const kept = [...entry.comments, ...(entry === entries[0] ? line : [])].join("\n");
    const gap = kept ? "" : (/^[ \t]*(\r?\n)?/.exec(text.slice(entry.end))?.[0] ?? "");
    text = spliced(text, entry.start, entry.end + gap.length, kept);
  }
  return checked(text, where, key, value);
}

/** Turns a key into a comment. */
export function withKeyAside(text: string, where: Where, key: string): string {
  for (const { start, end } of locate(text, where).entriesOf(key).toReversed()) {
    text = spliced(text, start, end, text.slice(start, end).replace(/^/gm, "# "));
  }
  return checked(text, where, key, undefined);
}

/** Brings back a key that is a comment, if there is one. */
export function withKeyBack(text: string, where: Where, key: string): string {
  const { start, limit } = locate(text, where);
  const aside = new RegExp(`^([ \t]*)# (?=${key} *=)`, "m");
  const back = spliced(text, start, limit, text.slice(start, limit).replace(aside, "$1"));
  return rulesIn(back) ? back : text;
}

/** Adds rules at the end, or else before the rule at `index`. */
export function withRules(text: string, added: readonly Table[], index?: number): string {
  const blocks = added.map((rule) => ["", "", "[[rule]]", ...linesOf(rule)].join("\n")).join("");
  const count = rulesIn(text)?.rules.length ?? 0;
  const before = (index ?? count) > 0 ? (index ?? count) - 1 : "settings";
  const { end } = locate(text, before);
  const isLast = index === undefined && !text.includes("```");
  const result = isLast ? `${text.trimEnd()}${blocks}\n` : spliced(text, end, end, blocks);
  if (rulesIn(result)?.rules.length !== count + added.length) throw beyondTheForm();
  return result;
}
