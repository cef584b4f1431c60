// Runs the command line to make a page, and drives that page in headless Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const REPOSITORY = fileURLToPath(new URL("..", import.meta.url));
export const GRIDWRIGHT = process.env.GRIDWRIGHT ?? join(REPOSITORY, "target/debug/gridwright");

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  return found ?? assert.fail("Chromium is not on PATH; install it, or set CHROMIUM");
}

const folder = mkdtempSync(join(tmpdir(), "gridwright-pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? findChromium(),
  // Chromium refuses to run its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
const open = [];
let pictures = 0;

// No test passes if its page complained, or asked for anything beyond its own file.
afterEach(async () => {
  for (const { page, faults } of open.splice(0)) {
    await page.close();
    assert.deepEqual(faults, []);
  }
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A path that is cleared away after the tests. */
export const scratch = (name) => join(folder, name);

/** Writes an input file, and returns its path. */
export function input(name, text) {
  writeFileSync(scratch(name), text);
  return scratch(name);
}

/** A page with storage of its own, which may ask for nothing but what lies under `home`. */
export async function newPage(home, { size: [width, height], isPhone = false, ...options }) {
  const touch = isPhone && { hasTouch: true, isMobile: true };
  const page = await browser.newPage({ viewport: { width, height }, ...touch, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(home) && !/^(data|blob):/.test(url)) faults.push(url);
  });
  open.push({ page, faults });
  return page;
}

/** Runs a command with `--json` and `--picture`, and opens the picture, maybe on a `phone`. */
export async function draw(args, { ending = "html", phone } = {}) {
  const file = scratch(`picture-${pictures++}.${ending}`);
  const options = { cwd: REPOSITORY, encoding: "utf8" };
  const run = spawnSync(GRIDWRIGHT, [...args, "--json", "--picture", file], options);
  assert.ok(existsSync(file), run.error ?? run.stderr);

  const url = pathToFileURL(file).href;
  const page = await newPage(url, { size: phone ?? [1100, 700], isPhone: !!phone, offline: true });
  await page.goto(url);
  if (ending === "html") await page.waitForSelector("body.ready");
  const results = run.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { page, results, board: new Board(page, 0) };
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** One of a page's boards, as its user meets it. */
export class Board {
  constructor(page, index) {
    this.page = page;
    this.figure = page.locator("figure").nth(index);
    this.canvas = this.figure.locator("canvas");
  }

  status() {
    return this.figure.locator("output").textContent();
  }

  /** Where the board is on its canvas, once all that is due has been drawn. */
  camera() {
    return this.canvas.evaluate(async (canvas) => {
      await new Promise(requestAnimationFrame);
      const { x, y } = canvas.getBoundingClientRect();
      return { corner: [x, y], ...JSON.parse(canvas.dataset.camera) };
    });
  }

  /** Where the middle of a cell is on the page. */
  async placeOf(cell) {
    const { corner, origin, pitch } = await this.camera();
    return cell.map((at, axis) => corner[axis] + origin[axis] + (at + 0.5) * pitch[axis]);
  }

  /** Whether the middle of a cell can be seen, with nothing in front of it. */
  async shows(cell) {
    const isOnTop = (canvas, place) => document.elementFromPoint(...place) === canvas;
    return this.canvas.evaluate(isOnTop, await this.placeOf(cell));
  }

  /** Moves the pointer to the middle of a cell, and returns its place on the page. */
  async pointAt(cell) {
    const place = await this.placeOf(cell);
    await this.page.mouse.move(...place);
    return place;
  }

  /** The lines of the tip that is on show. */
  async tip() {
    await this.camera();
    return (await this.page.getByRole("tooltip").textContent()).split("\n");
  }

  async hover(cell) {
    await this.pointAt(cell);
    return this.tip();
  }

  /** The red, green and blue at a point of the board, given in cells. */
  async colourAt(point) {
    const { origin, pitch } = await this.camera();
    const pixel = point.map((at, axis) => Math.floor(origin[axis] + (at + 0.5) * pitch[axis]));
    return this.canvas.evaluate((canvas, [x, y]) => {
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -x, -y);
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }, pixel);
  }
}
