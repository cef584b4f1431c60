/**
 * Translation. All is written in English, and passes through {@link t} on its way to the screen.
 * So the library's finished sentences can be translated in the same way as the page's own.
 */

/** From English. `{name}` in a key matches any text, which takes the place of `{name}` in the value. */
export type Dictionary = Readonly<Record<string, string>>;

const PLACE = /\{(\w+)\}/g;

let exact = new Map<string, string>();
let patterns: [RegExp, string][] = [];

export function speak(language: string, dictionary: Dictionary = {}): void {
  document.documentElement.lang = language;
  exact = new Map(Object.entries(dictionary));
  patterns = [...exact]
    .filter(([english]) => english.search(PLACE) >= 0)
    .map(([english, words]) => {
      const pattern = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(PLACE, "(?<$1>.+?)");
      return [new RegExp(`^${pattern}$`, "s"), words.replace(PLACE, "$$<$1>")];
    });
}

/** By its own entry, or else the first that matches. With none it stays English. */
export function t(english: string): string {
  const match = exact.has(english) ? null : patterns.find(([pattern]) => pattern.test(english));
  return match ? english.replace(...match) : (exact.get(english) ?? english);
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
