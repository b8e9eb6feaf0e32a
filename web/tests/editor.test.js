// The editor, and what is said beside it of a program that the page does not judge.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BROWSERS, host, judge, launch, open, putCode, read, says } from "./browser.js";

const REPORT = "#judge-report";
const texts = (page, id) => page.$$eval(id, (views) => views.map((view) => view.textContent));

for (const name of BROWSERS) {
  let browser;
  before(async () => (browser = await launch(name)));
  after(() => browser.close());
  const openJudge = async (context) => open(context, browser, (await host(context)).url, "judge");

  test(`${name}: a new line is indented as the code around it`, async (context) => {
    const page = await openJudge(context);
    for (const [code, indent] of [
      ["if a:", "    "],
      ["if a:\n\tif b:", "\t\t"],
      ["if a:\n  if b:", "    "],
      ["if a:\n    b\nif c:\n\tif d:", "\t\t"],
    ]) {
      await putCode(page, "python", code);
      await page.keyboard.type("\nx");
      assert.equal((await texts(page, ".cm-line")).at(-1), `${indent}x`);
    }
  });

  test(`${name}: each language keeps its code, and its way back`, async (context) => {
    const page = await openJudge(context);
    await putCode(page, "c", "old c");
    await putCode(page, "python", "old python");
    await page.select("#language", "c");
    await page.click("#progress button");
    assert.deepEqual(await texts(page, ".cm-line"), ["old python"]);
    await page.select("#language", "python");
    await page.select("#language", "c");
    await page.focus(".cm-content");
    await page.keyboard.down("Control");
    await page.keyboard.press("z");
    await page.keyboard.up("Control");
    assert.deepEqual(await texts(page, ".cm-line"), ["old c"]);
  });

  test(`${name}: a tab does not store again what another has typed`, async (context) => {
    const page = await openJudge(context);
    await putCode(page, "python", "a");
    const writes = await page.evaluate(() => {
      let count = 0;
      localStorage.setItem("minehint.code.python", "ab");
      window.Storage.prototype.setItem = () => count++;
      window.dispatchEvent(new Event("storage"));
      return count;
    });
    assert.deepEqual([writes, await texts(page, ".cm-line")], [0, ["ab"]]);
  });

  test(`${name}: code in another language points to the Language menu`, async (context) => {
    const page = await openJudge(context);
    for (const [file, words] of [
      ["right.py", "Choose Python,"],
      ["right.cpp", "Choose C++,"],
      ["right.java", "The page does not have Java."],
    ]) {
      const code = read(`tests/solutions/first/${file}`);
      assert.deepEqual(await judge(page, "javascript", code), ["other-language"]);
      await says(page, REPORT, words);
    }
    const quoting = "console.log(`\ndef f():\n`;";
    assert.deepEqual(await judge(page, "javascript", quoting), ["compile-error", ":3"]);
  });

  test(`${name}: what the page lacks is marked, and is no misspelling`, async (context) => {
    // Firefox logs an empty error as this program's worker is ended, so errors are not watched.
    const page = await open(null, browser, (await host(context)).url, "judge");
    assert.deepEqual(await judge(page, "javascript", "\nconsole.table([]);\n"), ["cannot-run"]);
    assert.deepEqual(await texts(page, ".cm-line.warning"), ["console.table([]);"]);
  });
}
