/** Command lines, as lists of words after `gridwright`. */

/** The flags for options of the package. A list is JSON, as `--footprint` takes it. */
export function flags(options: object): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (value === undefined || value === false) return [];
    if (value === true) return [flag];
    const word = typeof value === "object" ? JSON.stringify(value) : String(value);
    return word.startsWith("-") ? [`${flag}=${word}`] : [flag, word];
  });
}

/** For a POSIX shell. */
export function quoted(word: string): string {
  return /^[\w.,/+:@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function commandLine(words: readonly string[]): string {
  return ["gridwright", ...words].map(quoted).join(" ");
}
