/** What files mean when they are dropped: a new project, or more of the present one. */

import type { Desk } from "../shell/view.js";
import { baseName, type Files, type NamedFile, textFile, withFiles } from "../work/files.js";
import type { levels } from "./solver.js";
import { kindOf, mainBytes, type Work, workOn } from "./work.js";

/** No level needs these, and they would fill a link. */
const MEDIA = /\.(png|jpe?g|gif|bmp|webp|ase(prite)?|psd|wav|ogg|mp3|ttf|otf)$/i;
const PARTS = /\.(tsx|tsj|tx|tj|ldtkl|toml)$/i;
const NOTES = /(readme|licen[cs]e)[^/]*$/i;

const PASTED = "pasted.txt";

const isRules = ({ path }: NamedFile) => /\.toml$/i.test(path);

function isOfEditor({ path, bytes }: NamedFile): boolean {
  if (!/\.(json|xml)$/i.test(path)) return /\.(ldtk|tm[xj])$/i.test(path);
  return /"(layers|levels)"\s*:|<map\b/.test(new TextDecoder().decode(bytes));
}

/** Those that hold levels. Beside an editor's files, text is taken for something else. */
export function levelFiles(files: Files): Files {
  const isText = ({ path }: NamedFile) => /\.(txt|xsb|sok)$/i.test(path) && !NOTES.test(path);
  const found = [files.filter(isOfEditor), files.filter(isText)].find((it) => it.length > 0) ?? [];
  return found.toSorted((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
}

/** A project may have other TOML files. */
async function rulesAmong(desk: Desk<typeof levels>, files: Files): Promise<{ rules?: string }> {
  const decoded = ({ bytes }: NamedFile) => desk.call("decode", [bytes]);
  const texts = await Promise.all(files.filter(isRules).map(decoded));
  const rules = texts.find((text) => text.includes("[[rule]]")) ?? texts[0];
  return rules === undefined ? {} : { rules };
}

export function openPasted(desk: Desk<typeof levels>, text: string): Promise<void> {
  return open(desk, [textFile(/^\s*\[\[rule\]\]/m.test(text) ? "rules.toml" : PASTED, text)]);
}

export async function open(desk: Desk<typeof levels>, dropped: Files): Promise<void> {
  const { work, outcome } = desk;
  const { play: _, ...present } = work.value;
  const files = dropped.filter((file) => !MEDIA.test(file.path) && !isRules(file));
  const rules = await rulesAmong(desk, dropped);
  if (files.length === 0 && rules.rules === undefined) {
    throw new Error("That is no level. Give a Tiled map, an LDtk project, or a level in text.");
  }
  const missing = baseName(outcome.value?.failure?.missing ?? "");
  const isPart = ({ path }: NamedFile) => PARTS.test(path) || baseName(path) === missing;
  const isLone = (file: NamedFile) => /\.ldtkl$/i.test(file.path) && !/\.ldtk$/i.test(present.main);
  const first = levelFiles(files)[0] ?? files.find((file) => !isPart(file) || isLone(file));
  const grown = { ...present, files: withFiles(present.files, files), ...rules };
  if (!first) return work.set(grown);

  // A file that is saved again, or the next map of the same game, keeps the rules that were settled.
  const fresh = workOn(files, { main: first.path, ...rules });
  const again = files.find(({ path }) => [present.main, baseName(present.main)].includes(path));
  if (again && again.path !== PASTED) {
    const moved = files.map((file) => (file === again ? { ...file, path: present.main } : file));
    return work.set(await prepared(desk, { ...grown, files: withFiles(present.files, moved) }));
  }
  if (present.rules && !fresh.rules && [present, fresh].every((it) => kindOf(it) === "editor")) {
    const next = { ...grown, main: first.path };
    if (await desk.call("isMostlyRuled", [], next).catch(() => false)) {
      desk.notify("The rules so far suit this file too, so they are kept.");
      return work.set(next);
    }
  }
  work.set(await prepared(desk, fresh));
}

/** Text becomes UTF-8, for painting. If it is no level but is a Sokoban pack, it is read as that. */
export async function prepared(desk: Desk<typeof levels>, work: Work): Promise<Work> {
  if (kindOf(work) === "editor") return work;
  const decoded = await desk.call("decode", [mainBytes(work)]).catch(() => undefined);
  const files = withFiles(work.files, decoded ? [textFile(work.main, decoded)] : []);
  const { format: _, ...options } = work.options;
  const text = { ...work, files, options };
  const pack: Work = { ...text, options: { ...options, format: "sokoban" } };
  if (kindOf(text) !== "text" || (await desk.call("isReadable", [], text))) return text;
  return (await desk.call("isReadable", [], pack)) ? pack : text;
}
