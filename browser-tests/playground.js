// Serves the built playground from a sub-folder, and drives it as its user does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, extname, join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { Board, GRIDWRIGHT, newPage, REPOSITORY, scratch } from "./support.js";

const FOLDER = "/some/folder/";
/** In milliseconds, as for all that Playwright waits for. */
const PATIENCE = 30_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = createServer((request, response) => {
  const path = new URL(request.url, HOME).pathname.slice(FOLDER.length) || "index.html";
  try {
    const content = readFileSync(join(REPOSITORY, "web/dist", path));
    response.writeHead(200, {
      "content-type": TYPES[extname(path)],
      "cache-control": "max-age=600",
    });
    response.end(content);
  } catch {
    response.writeHead(404).end();
  }
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());

export const HOME = `http://127.0.0.1:${server.address().port}${FOLDER}`;

/** Opens an address such as `#routes`, and waits for its answer. `before` is run first in each page. */
export async function visit(address, { isPhone = false, before, ...options } = {}) {
  const size = isPhone ? [390, 844] : [1366, 800];
  const permissions = ["clipboard-read", "clipboard-write"];
  // A replay that plays by itself would keep the processor busy.
  const page = await newPage(HOME, {
    size,
    isPhone,
    permissions,
    reducedMotion: "reduce",
    ...options,
  });
  if (before) await page.addInitScript(before);
  await page.goto(HOME + address);
  const site = new Playground(page);
  await site.report();
  return site;
}

/** A file of the repository, as `drop` takes it. */
export const fileAt = (path) => ({ [basename(path)]: readFileSync(join(REPOSITORY, path)) });

export class Playground {
  constructor(page) {
    this.page = page;
    this.board = new Board(page, 0);
  }

  /** The text of the answer and its messages, once no search is running. */
  async report() {
    const report = this.page.locator('main[aria-busy="false"] .report');
    return (await report.innerText()).replace(/\s+/g, " ");
  }

  /** Waits until the report matches. */
  async says(pattern) {
    const until = Date.now() + PATIENCE;
    let report = await this.report();
    while (!pattern.test(report) && Date.now() < until) {
      await setTimeout(40);
      report = await this.report();
    }
    assert.match(report, pattern);
  }

  /** Waits for a notice. */
  notice(pattern) {
    return this.page.getByRole("alert").getByText(pattern).waitFor();
  }

  /** Presses each of these buttons in turn. */
  async click(...names) {
    for (const name of names) await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Chooses a tool, or another of a few choices. */
  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** The control with this label, after unfolding its section. */
  async field(label) {
    const row = this.page.locator(`.field:has(> span:text-is(${JSON.stringify(label)}))`);
    await row.evaluateAll((rows) =>
      rows.map((it) => it.closest("details")?.setAttribute("open", "")),
    );
    return row.locator(":is(input, select):visible");
  }

  async fill(label, value) {
    await (await this.field(label)).fill(String(value));
  }

  /** Presses at the first cell, and lets go at the last. */
  async drag(first, ...others) {
    await this.board.pointAt(first);
    await this.page.mouse.down();
    for (const cell of others) await this.board.pointAt(cell);
    await this.page.mouse.up();
  }

  /** Drops files, given as their text or bytes by name. */
  async drop(files) {
    const list = Object.entries(files).map(([name, it]) => [
      name,
      Buffer.from(it).toString("base64"),
    ]);
    await this.page.evaluate((list) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of list) {
        const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, list);
  }

  /** Presses buttons that ask for files, and gives those at these paths. */
  async pick(buttons, paths) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.click(...buttons);
    await (await chooser).setFiles(paths);
  }

  /** Those of these texts that the shared link holds. */
  async shared(texts) {
    const work = inflateSync(Buffer.from((await this.link()).split("/")[2], "base64url"));
    return texts.filter((text) => work.includes(text));
  }

  /** The shared link, from its `#` on. */
  async link(share = "Share") {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.click(share);
    for (;;) {
      const link = await this.page.evaluate(() => navigator.clipboard.readText());
      if (link) return new URL(link).hash;
    }
  }

  /** Saves everything, and runs the saved command among the saved files, with more `words`. */
  async saveAndRun(words = "--json", buttons = ["Save", "Everything, with the command"]) {
    const download = this.page.waitForEvent("download");
    await this.click(...buttons);
    const files = unzipSync(readFileSync(await (await download).path()));
    const cwd = mkdtempSync(scratch("saved-"));
    for (const [path, bytes] of Object.entries(files)) {
      assert.doesNotMatch(path, /^\/|(^|\/)\.\.\//);
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), bytes);
    }
    const text = (path) => Buffer.from(files[path]).toString();
    const command = text("command.sh").trim();
    assert.equal(command, await this.page.locator(".command code").textContent());
    const run = (line) => {
      const script = `gridwright() { "$PROGRAM" "$@"; }\n${line} ${words}`;
      const env = { ...process.env, PROGRAM: resolve(GRIDWRIGHT) };
      const { stdout, stderr } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8" });
      assert.ok(stdout, stderr);
      return stdout;
    };
    return { names: Object.keys(files).sort(), text, command, stdout: run(command), run, cwd };
  }

  /** What is stored under a key, after putting `value` there if one is given. Bytes are `{ base64 }`. */
  stored(key, value) {
    const use = async ([key, json]) => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const database = await done(indexedDB.open("gridwright"));
      const table = database.transaction("work", "readwrite").objectStore("work");
      const toBytes = (_, it) =>
        it?.base64 === undefined ? it : Uint8Array.from(atob(it.base64), (it) => it.charCodeAt(0));
      const toText = (_, it) =>
        it instanceof Uint8Array ? { base64: btoa(String.fromCharCode(...it)) } : it;
      if (json) table.put(JSON.parse(json, toBytes), key);
      return JSON.stringify((await done(table.get(key))) ?? null, toText);
    };
    return this.page.evaluate(use, [key, JSON.stringify(value)]).then(JSON.parse);
  }
}
