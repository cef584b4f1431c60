import assert from "node:assert/strict";
import { test } from "node:test";
import { fileAt, visit } from "./playground.js";
import { press } from "./support.js";

const field = ({ page }) => page.locator(".editor textarea");
const clipboard = ({ page }) => page.evaluate(() => navigator.clipboard.readText());
const choose = ({ page }, number) => page.getByRole("radio", { name: String(number) }).check();

const selection = (site) =>
  field(site).evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));

/** Every word on the page, hidden or spoken too, but for inputs, commands and names. */
async function englishOn({ page }) {
  const texts = await page.evaluate(() => {
    const copy = document.body.cloneNode(true);
    for (const it of copy.querySelectorAll("code, noscript, header select option")) it.remove();
    const names = ["title", "placeholder", "aria-label", "aria-description"];
    const labels = [...copy.querySelectorAll("*")].flatMap((it) => names.map(it.getAttribute, it));
    return [document.title, copy.dataset.drop, copy.textContent, ...labels];
  });
  return texts
    .join(" ")
    .replace(/gridwright|PNG|SVG|UTF/g, "")
    .match(/[a-z]{2,}/gi);
}

test("each problem keeps its input, and the saved command gives its answer", async () => {
  const site = await visit("#problems");
  await site.says(/^37 Only shark 1 is left at tick 37\./);
  await site.click("Tick 12: shark 5 meets shark 1 at 2,1 and leaves.");
  assert.equal(await site.board.status(), "Tick 12 of 37, 4 sharks. Shark 1 drives out shark 5.");

  await choose(site, 1600);
  await site.says(/^17 /);
  await site.click("a jump from 5,0 to 7,1");
  assert.match(await site.board.status(), /^Step 6 of 17, at 7,1/);

  await choose(site, 67259);
  await site.page.evaluate(() => navigator.clipboard.writeText("[[0,0],\r\n[0,0]]"));
  await site.click("Paste");
  await site.says(/^700 /);
  await site.click("Examples", "Two buildings");
  await site.says(/^5, 3 /);
  await site.click("Copy the answer");
  assert.equal(await clipboard(site), "5\n3\n");
  await (await site.field("Enforce the statement's limits")).check();
  await site.report();
  const { command, stdout, text } = await site.saveAndRun("");
  assert.equal(command, "gridwright solve keys keys.in --strict");
  assert.deepEqual([stdout, text("answer.txt")], ["5\n3\n", "5\n3\n"]);

  await site.page.reload();
  await choose(site, 67259);
  await site.says(/^Line 1: N is 2, but the statement allows 3 to 25\./);
});

test("any of many cases is drawn and explained", async () => {
  const site = await visit("#problems");
  const cases = Array.from({ length: 20 }, (_, n) => `1 ${n + 2}\n\n${"$".repeat(n + 1)}A\n0`);
  await site.drop({ "9328.in": `\`\`\`c11\n,\n20\n${cases.join("\n;\n")}\n\`\`\`` });
  await site.says(/^1, 2, 3, .* 20 One answer for each of 20 cases\./);
  await site.choose("Case 17");
  await site.page.getByText("Case 17: 17 of 17 documents are within reach.").waitFor();
  assert.deepEqual(await site.board.hover([16, 0]), ["16,0", "Round 1", "Document"]);
  assert.deepEqual(await site.board.hover([17, 0]), ["17,0", "out of reach", "door A for key a"]);
});

test("an error points at its place, and the keyboard mends it", async () => {
  const site = await visit("#problems");
  await choose(site, 1600);
  await field(site).fill("0\n\n3 2\n0 0 0\n0 77 0\n");
  await site.says(/^Line 5, column 3: 77 is not a cell/);
  assert.equal(await field(site).getAttribute("aria-invalid"), "true");
  await site.page.getByRole("button", { name: "Go to line 5" }).press("Enter");
  assert.equal(await selection(site), "77");
  await press(site.page, "1");
  await site.says(/^3 /);

  await site.click("Clear");
  await site.says(/^Line 1: the input is empty/);
  await press(site.page, "Control+z");
  await site.says(/^3 /);
  await site.drop({ "huge.in": "0 ".repeat(1_000_001) });
  await site.notice(/over 2,000,000 characters/);
  assert.equal(await field(site).inputValue(), "0\n\n3 2\n0 0 0\n0 1 0\n");
});

test("files are read in any encoding, and the sharks can run on", async () => {
  const site = await visit("#problems");
  const remark = Buffer.from([0x23, 0x20, 0xba, 0xb8, 0xb5, 0xe5]);
  await site.drop({ "racetrack.txt": Buffer.concat([remark, Buffer.from("\r\n[[0,0,0]]")]) });
  await site.says(/^200 /);
  assert.equal(await field(site).inputValue(), "# 보드\n[[0,0,0]]");
  await site.drop({ "1.out": "700", "1.in": Buffer.from("\ufeff0 0\r\n0 0", "utf16le") });
  await site.says(/^700 /);
  await site.notice(/only 1\.in is opened/);

  await site.drop(fileAt("examples/judge/sharks-cycle.in"));
  await site.says(/^-1 /);
  await site.click("Does it ever end?");
  await site.says(/^Never ends .* tick 21 comes back every 30 ticks\. The judge's answer -1$/);
  const { stdout, text } = await site.saveAndRun();
  assert.equal(stdout, '{"outcome":"cycle","tick":21,"period":30}\n');
  assert.equal(text("answer.json"), stdout);
});

test("a Korean phone is shown no English", async () => {
  const site = await visit("#problems", { isPhone: true, locale: "ko-KR" });
  const { page } = site;
  const looksRight = async (report) => {
    await site.says(report);
    assert.equal(await englishOn(site), null);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  };
  assert.equal(await page.getAttribute("html", "lang"), "ko");
  await site.click("저장", "열기", "예제", "끝없이 맴도는 상어", "끝까지 돌려 보기", "정답 복사");
  await looksRight(/^끝나지 않음 21초의 상태가 30초마다/);
  await choose(site, 67259);
  await looksRight(/^6800 /);
  await choose(site, 9328);
  await looksRight(/^5, 3 테스트 케이스 2개/);
  await choose(site, 1600);
  await looksRight(/^17 /);
  await field(site).fill("1\n2 2\n0 0 0");
  await looksRight(/^3번째 줄: 수가 2개 있어야 하는데 3개 있습니다\./);
  await field(site).fill("<b>Wall</b>");
  await site.says(/정수가 아닙니다\("<b>Wall<\/b>"\)/);

  await page.getByText("내 코드의 반례 찾기").click();
  await page.getByText("gridwright stress monkey 풀이.cpp").waitFor();
  const opened = page.waitForEvent("popup");
  await page.getByRole("link", { name: "반례 찾기 안내서 읽기" }).click();
  await (await opened).getByText("# 반례 찾기").waitFor();

  await page.getByLabel("언어").selectOption("en");
  await site.says(/^Line 1, column 1: "<b>Wall<\/b>" is not a whole number/);
  assert.equal(await page.getAttribute("html", "lang"), "en");
});
