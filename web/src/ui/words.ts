/**
 * Translation. All is written in English, and passes through {@link t} on its way to the screen.
 * So the library's finished sentences can be translated in the same way as the page's own.
 */

/**
 * From English. A key may be a pattern, whose places go to those of the same name in the value.
 *
 * - `{name}` matches any text, such as the user's own, and keeps it as it is.
 * - `{#name}` matches a number, or a cell such as `3,4`.
 * - `{.name}` matches one character.
 * - `{*name}` matches words that the dictionary can translate in their turn.
 * - `(s)` matches the ending of a plural, or nothing.
 */
export type Dictionary = Readonly<Record<string, string>>;

const PLACES: Record<string, string> = { "#": "\\d+(?:,\\d+)*", ".": "." };

interface Pattern {
  english: RegExp;
  /** The names of the places that hold words. */
  phrases: string[];
  words: string;
}

/** A sentence may start with a capital that its clause lacks, so case does not count. */
function patternOf([key, words]: [string, string]): Pattern {
  const phrases: string[] = [];
  const source = key.replace(/\{([#.*]?)(\w+)\}|\(s\)|[.*+?^$(){}|[\]\\]/g, (part, kind, name) => {
    if (kind === "*") phrases.push(name);
    if (name) return `(?<${name}>${PLACES[kind] ?? ".+?"})`;
    return part === "(s)" ? "s?" : `\\${part}`;
  });
  return { english: new RegExp(`^${source}$`, "is"), phrases, words };
}

/** It goes by a text's own entry, or else by the first that matches. With none it gives undefined. */
export function translator(dictionary: Dictionary): (english: string) => string | undefined {
  const exact = new Map(Object.entries(dictionary));
  const patterns = [...exact].map(patternOf);
  return function translate(text): string | undefined {
    if (exact.has(text)) return exact.get(text);
    for (const { english, phrases, words } of patterns) {
      const match = english.exec(text);
      if (!match) continue;
      const places: Record<string, string | undefined> = { ...match.groups };
      const isKnown = (name: string) => {
        places[name] = translate(places[name] as string);
        return places[name] !== undefined;
      };
      if (!phrases.every(isKnown)) continue;
      return words.replace(/\{(\w+)\}/g, (_, name) => places[name] as string);
    }
    return undefined;
  };
}

let translate = translator({});

export function speak(language: string, dictionary: Dictionary = {}): void {
  document.documentElement.lang = language;
  translate = translator(dictionary);
}

/** What the dictionary lacks stays English. */
export function t(english: string): string {
  return translate(english) ?? english;
}

export function figure(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A browser's clock is no finer than a tenth of a millisecond. */
export function duration(milliseconds: number): string {
  if (milliseconds < 0.15) return "< 0.2 ms";
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The library's messages have no capital and no full stop. One that starts with a name keeps it. */
export function sentence(message: string): string {
  const capital = message.replace(
    /^[a-z]+ (?![^:]*\.\w+:)/,
    (it) => it[0]?.toUpperCase() + it.slice(1),
  );
  return /[.?!]$/.test(capital) ? capital : `${capital}.`;
}
