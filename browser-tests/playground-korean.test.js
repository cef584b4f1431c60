// Puts all that the library says of the four problems through the dictionary, with no browser.
// So a change of wording, in Rust or in the page, fails here until the Korean follows it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { drawSimulate, drawSolve, GridwrightError } from "gridwright";
import { runnerImport } from "vite";
import { Panel } from "../crates/gridwright/src/render/forms/page/panel.js";
import { damaged, RARE, SOUND } from "./judge-inputs.js";

const SOURCES = new URL("../web/src/", import.meta.url);
const SEEDS = 40 * Number(process.env.GRIDWRIGHT_TEST_EFFORT ?? 1);

const load = async (path) => (await runnerImport(fileURLToPath(new URL(path, SOURCES)))).module;
const { korean } = await load("problems/korean/index.ts");
const { linesOf } = await load("problems/explanation.ts");
const { sceneOf } = await load("search/serve.ts");
const { randomFrom } = await load("maps/random.ts");
const { sentence, translator } = await load("ui/words.ts");
const translate = translator(korean);

/** Quoted text is the user's. */
const NOT_ENGLISH = /"(\\.|[^"\\])*"|UTF-\d+|PNG|SVG|MB|gridwright/g;

function assertKorean(sentences) {
  const isEnglish = (words) => /[a-z]{2}/i.test(words.replace(NOT_ENGLISH, ""));
  const left = [...sentences].filter((english) => isEnglish(translate(english) ?? english));
  assert.deepEqual(left.slice(0, 20), []);
}

/** All that the page may show of an answer, or of the refusal to give one. */
function noteWords(said, draw) {
  const note = (words) => words && said.add(words);
  let picture;
  try {
    picture = draw();
  } catch (error) {
    assert.ok(error instanceof GridwrightError && error.kind !== "internal", error);
    return note(sentence(error.message));
  }
  const [{ words, panels }] = sceneOf(picture);
  picture.free();
  const captions = words.captions.flatMap((it) => [it.caption, it.detail, ...(it.banner ?? [])]);
  const meanings = words.legend.map(({ meaning }) => meaning);
  const lines = linesOf(picture.result.explanation ?? "").map((line) => line.words);
  [words.title, words.summary, ...words.notes, ...captions, ...meanings, ...lines].forEach(note);
  for (const panel of panels.map((data) => new Panel(data, note))) {
    const frames = Array.from({ length: Math.min(panel.frames, 12) }, (_, frame) => frame);
    for (const time of [null, ...frames]) panel.status(time);
    for (const time of [null, ...frames.slice(1, 3)].map((time) => panel.ownTime(time))) {
      for (let at = 0; at < Math.min(panel.width * panel.height, 80); at++) {
        panel.describe(at % panel.width, Math.floor(at / panel.width), time);
      }
    }
  }
}

for (const [problem, make] of Object.entries(SOUND)) {
  test(`all that the library says of ${problem} is translated`, () => {
    const said = new Set();
    const solve = (input, strict) =>
      noteWords(said, () => drawSolve(problem, input, { strict, explain: true }));
    for (const input of RARE[problem]) solve(input, false);
    for (let seed = 0; seed < SEEDS; seed++) {
      const random = randomFrom(seed);
      const input = make(random);
      for (const strict of [false, true]) solve(input, strict);
      for (let slip = 0; slip < 16; slip++) solve(damaged(random, input), slip % 4 > 0);
      if (problem === "sharks") noteWords(said, () => drawSimulate(input, { ticks: 200 }));
    }
    assert.ok(said.size > 200, `only ${said.size} sentences`);
    assertKorean(said);
  });
}

test("the words of the shell and the board are translated", () => {
  const files = ["shell/", "board/"]
    .flatMap((folder) => readdirSync(new URL(folder, SOURCES)).map((name) => folder + name))
    // This view has no tools.
    .filter((path) => /\.ts$/.test(path) && !/keyboard|palette/.test(path));
  const literals = [...files, "ui/dom.ts"].flatMap((path) => {
    const source = readFileSync(new URL(path, SOURCES), "utf8");
    const code = source.replace(/\/\*.*?\*\/|\/\/[^\n]*|includes\("Files"\)/gs, "");
    return [...code.matchAll(/(["`])([A-Z][a-z]*(?:[ …].*?)?)\1/g)].map((match) => match[2]);
  });
  const filled = (it) => it.replace(/\$\{messageOf.*?\}/, "it is damaged").replace(/\$\{.*?\}/g, 1);
  assert.ok(literals.length > 40);
  assertKorean(literals.map(filled));
});

test("no particle depends on how a number or the user's text is read", () => {
  const unsure = /\}["')]*(은|는|이|가|을|를|와|과|으?로|이?나|이?라)(?![가-힣])/;
  const values = Object.values(korean).map((it) => it.replace("{way}", "쪽"));
  assert.deepEqual(
    values.filter((it) => unsure.test(it)),
    [],
  );
});

test("clauses keep their order, and the user's text stays as it is", () => {
  const pairs = {
    "Round 2: opens C at 6,2, A at 2,3; finds b at 4,3 and 2 more; takes $ at 7,1.":
      "2단계: 문 C(6,2), A(2,3) 열기. 열쇠 b(4,3) 외 2개 줍기. 문서 $(7,1) 얻기.",
    "5 right from 0,0 to 5,0, a corner": "0,0에서 5,0까지 오른쪽으로 5칸, 코너",
    'Line 9: "Wall; Goal, {hint} $&" follows the end of the input; the first line says that the number of cases is 1.':
      '9번째 줄: 입력이 끝난 뒤에 내용이 더 있습니다("Wall; Goal, {hint} $&"). 첫 줄에 적힌 테스트 케이스는 1개입니다.',
    "3, 1, 0": undefined,
  };
  assert.deepEqual(Object.keys(pairs).map(translate), Object.values(pairs));
});
