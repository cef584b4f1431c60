/** Files and text on their way into the page, and out of it. */

import { zipSync } from "fflate";
import { ask, h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { type Files, MOST_FILES } from "../work/files.js";

const MOST_BYTES = 256 << 20;

type Found = [path: string, file: File];

async function read(found: Found[]): Promise<Files> {
  if (found.length > MOST_FILES) throw new Error(`That is over ${MOST_FILES} files.`);
  if (found.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`That is over ${MOST_BYTES >> 20} MB.`);
  }
  const one = async ([path, file]: Found) => ({
    path,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return Promise.all(found.map(one));
}

/** As `.git` and `.DS_Store` are. */
const isHidden = (path: string) => /(^|\/)\./.test(path);

/** Gives none if the user thinks better of it. */
export function pickFiles(what: "file" | "files" | "folder" = "files"): Promise<Files> {
  const input = h("input", { type: "file", multiple: what !== "file" });
  input.webkitdirectory = what === "folder";
  input.click();
  return new Promise((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () => {
      const files = [...(input.files ?? [])].filter((it) => !isHidden(it.webkitRelativePath));
      resolve(read(files.map((file) => [file.webkitRelativePath || file.name, file])));
    };
  });
}

export async function droppedFiles({ items }: DataTransfer): Promise<Files> {
  const found: Found[] = [];
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      found.push([entry.fullPath.slice(1), file]);
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    while (found.length <= MOST_FILES) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) break;
      for (const inner of batch) if (!isHidden(inner.name)) await visit(inner);
    }
  };
  // The items are gone after the first wait.
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await visit(entry);
    else if (file) found.push([file.name, file]);
  }
  return read(found);
}

/** One file as it is, and several as `name`.zip. Of two with one path, the later gets another. */
export function download(name: string, files: Files): void {
  const byPath = new Map<string, Uint8Array>();
  for (let { path, bytes } of files) {
    while (byPath.has(path)) path = `_${path}`;
    byPath.set(path, bytes);
  }
  const [only] = files.length === 1 ? files : [];
  const bytes = only?.bytes ?? zipSync(Object.fromEntries(byPath));
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  h("a", { href, download: only?.path ?? `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says whether the clipboard took it. If not, it has been shown to be copied by hand. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = h("textarea", { value: text, readOnly: true, ariaLabel: t("Copy this") });
    field.onfocus = () => field.select();
    await ask("Copy this", "Done", field);
    return false;
  }
}
