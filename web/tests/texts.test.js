// What the page keeps: across formats, reloads, tabs and releases, and when storage fails.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import * as web from "./browser.js";
import { hasValue, paste, read, reload, result, says, upload, value } from "./browser.js";

const BOXES = ["input", "check-input", "check-output"];
const SAMPLE = read("samples/uva.in");

const browser = await web.launch(web.BROWSERS[0]);
after(() => browser.close());

const titled = (title) => `base = "uva"\ntitle = "${title} {}"\n`;
const link = (source) => `#format=${encodeURIComponent(source)}`;
const textsOf = (word) => BOXES.map((box) => `${word} ${box}\n`);
const entriesOf = (id) =>
  Object.fromEntries(BOXES.map((box) => [`${box}.${id}`, `${id} ${box}\n`]));

const texts = (page) => Promise.all(BOXES.map((box) => value(page, `#${box}`)));
const label = (page) => page.$eval("#format :checked", ({ text }) => text);
const click = (page, selector) => page.$eval(selector, (button) => button.click());

async function pasteAll(page, word) {
  for (const box of BOXES) await paste(page, `#${box}`, `${word} ${box}\n`);
}

async function choose(page, label) {
  const id = await page.$$eval(
    "#format option",
    (all, label) => all.find(({ text }) => text === label).value,
    label,
  );
  await page.select("#format", id);
}

/** `course` gives the text of course.toml, if there is one. */
async function host(context, course = () => undefined) {
  const special = (name, response) => {
    if (name === "blank.html")
      return response.writeHead(200, { "Content-Type": "text/html" }).end();
    return name === "course.toml" && course() && response.end(course());
  };
  return (await web.host(context, special)).url;
}

/** Opens the page for the first time, in a browser that holds `entries`. */
async function openWith(context, url, entries, { isFull = false, hash = "" } = {}) {
  const page = await web.visit(context, browser, `${url}blank.html`);
  await page.evaluate((all) => {
    for (const [key, text] of Object.entries(all)) localStorage.setItem(`minehint.${key}`, text);
  }, entries);
  if (isFull) await page.evaluate(fillStorage);
  await page.goto(url + hash);
  await web.ready(page);
  return page;
}

function fillStorage() {
  for (let size = 1 << 22, count = 0; size >= 1;) {
    try {
      localStorage.setItem(count++, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

const stored = (page, key) => page.evaluate((key) => localStorage.getItem(`minehint.${key}`), key);

test("each format has its own texts, and a button copies them", async (context) => {
  const page = await web.open(context, browser, await host(context));
  await pasteAll(page, "uva");
  await page.select("#format", "baekjoon");
  const [input, , output] = await texts(page);
  assert.deepEqual([input, output], [SAMPLE, ""]);
  await pasteAll(page, "baekjoon");
  await page.select("#format", "uva");
  assert.deepEqual(await texts(page), textsOf("uva"));

  await click(page, "#check-note button");
  const copied = ["uva input\n", ...textsOf("baekjoon").slice(1)];
  assert.deepEqual(await texts(page), copied);
  await reload(page);
  assert.deepEqual(await texts(page), copied);
  await click(page, "#check-undo");
  assert.deepEqual(await texts(page), textsOf("uva"));
  await page.select("#format", "baekjoon");
  assert.deepEqual(await texts(page), textsOf("baekjoon"));
});

test("the advised format gets a check's input with its output, and no more", async (context) => {
  const page = await openWith(context, await host(context), entriesOf("atcoder"));
  await pasteAll(page, "uva");
  await paste(page, "#check-input", "2 2\n#.\n..\n");
  await paste(page, "#check-output", "#1\n11\n");
  await says(page, "#check-report", "Choose AtCoder ABC075 B with this input and output");
  await click(page, "#check-report button");
  await says(page, "#check-report", "Accepted");
  assert.deepEqual(await texts(page), ["atcoder input\n", "2 2\n#.\n..\n", "#1\n11\n"]);
  await click(page, "#check-undo");
  assert.deepEqual(await texts(page), textsOf("atcoder"));
});

test("a format file is known by its content, wherever it comes from", async (context) => {
  let course = titled("A");
  const url = await host(context, () => course);
  const page = await web.open(context, browser, url);
  await pasteAll(page, "A");
  for (const title of ["B", "C"]) {
    await page.evaluate((hash) => void (window.location.hash = hash), link(titled(title)));
    await says(page, "#statement", `'${title} 1'`);
    assert.equal(await value(page, "#input"), SAMPLE);
    await pasteAll(page, title);
  }
  await upload(page, "#format-file", "b.toml", titled("B"));
  await hasValue(page, "#input", "B input\n");

  await choose(page, "course.toml");
  course = titled("D");
  await reload(page);
  await says(page, "#statement", "'D 1'");
  assert.equal(await value(page, "#input"), SAMPLE);
  await says(page, "#answer-note", "under course.toml (2)");
  for (const [label, word] of [
    ["course.toml (2)", "A"],
    ["b.toml", "B"],
    ["The link's format", "C"],
  ]) {
    await choose(page, label);
    assert.deepEqual(await texts(page), textsOf(word));
  }
});

test("a reload keeps the tab's own choices and its report", async (context) => {
  const url = await host(context, () => titled("A"));
  const page = await web.open(context, browser, url, "judge");
  await page.select("#format", "noip");
  await pasteAll(page, "noip");
  const report = await web.judge(page, "javascript", "\nlet let");

  const other = await web.open(context, browser, url, "check");
  assert.equal(await label(other), "course.toml");
  await other.select("#language", "c");
  await page.bringToFront();
  await reload(page);
  assert.deepEqual(
    [await value(page, "#format"), await value(page, "#language")],
    ["noip", "javascript"],
  );
  assert.deepEqual(await texts(page), textsOf("noip"));
  assert.deepEqual(await result(page, "#judge:not([hidden])"), report);
  await says(page, ".cm-line.fault", "let let");
});

test("an opened file is read once, and its bytes are kept", async (context) => {
  const page = await web.open(context, browser, await host(context), "check");
  await paste(page, "#check-input", "1 1\n.\n");
  const utf16 = Buffer.from("\ufeffField #1:\n0\n", "utf16le");
  const path = await upload(page, "#check-output-file", "output.txt", utf16);
  await says(page, "#check-report", "wrong-encoding");
  rmSync(path);
  await paste(page, "#check-input", "1 1\n*\n");
  await page.waitForSelector(".finding:nth-of-type(2)");
  const report = await result(page, "#check-report");
  await reload(page);
  assert.deepEqual(await result(page, "#check-report"), report);
});

test("an older tab follows the newer one, and does not overwrite it", async (context) => {
  const url = await host(context);
  const older = await web.open(context, browser, url, "judge");
  await web.putCode(older, "python", "old");
  await older.select("#format", "noip");
  await older.select("#format", "uva");
  const newer = await web.open(context, browser, url, "judge");
  await web.putCode(newer, "python", "new");
  await pasteAll(newer, "uva");
  await newer.select("#format", "noip");
  await pasteAll(newer, "noip");

  await older.bringToFront();
  await older.click(".cm-content");
  await older.keyboard.type("!");
  assert.equal(await stored(older, "code.python"), "new!");
  assert.deepEqual(await texts(older), textsOf("uva"));
  await older.select("#format", "noip");
  assert.deepEqual(await texts(older), textsOf("noip"));
});

test("what the first release has stored opens whole", async (context) => {
  const page = await openWith(context, await host(context), {
    ...entriesOf("noip"),
    ...entriesOf("uva"),
    format: "noip",
    tab: "judge-tab",
    language: "javascript",
    "code.javascript": "let js;",
    "code.python": "python = 1",
  });
  await says(page, "#judge:not([hidden]) .cm-content", "let js;");
  await page.select("#language", "python");
  await says(page, ".cm-content", "python = 1");
  assert.deepEqual(await texts(page), textsOf("noip"));
  await page.select("#format", "uva");
  assert.deepEqual(await texts(page), textsOf("uva"));
});

for (const isFull of [false, true]) {
  test(`what the second release has stored opens whole${isFull ? ", in full storage" : ""}`, async (context) => {
    // The opened file is the same as the course's, and yet each has texts of its own.
    const url = await host(context, () => titled("A"));
    const entries = {
      ...entriesOf("course"),
      ...entriesOf("file"),
      ...entriesOf("link"),
      format: "file",
      "format-file": titled("A"),
      "format-file-name": "mine.toml",
      "file.check-output": "output.txt",
    };
    const page = await openWith(context, url, entries, { isFull });
    assert.equal(await label(page), "mine.toml");
    await says(page, "#check-note", "output.txt could not be kept");
    const opens = async (slots) => {
      for (const [name, slot] of Object.entries(slots)) {
        await choose(page, name);
        assert.deepEqual(await texts(page), textsOf(slot));
      }
    };
    await opens({ "mine.toml": "file", "An old link": "link", "course.toml": "course" });

    await page.goto(url + link(titled("B")));
    await says(page, "#statement", "'B 1'");
    assert.deepEqual(await texts(page), textsOf("link"));
    await page.goto(url + link(titled("C")));
    await hasValue(page, "#input", SAMPLE);
    await reload(page);
    await opens({ "mine.toml": "file", "The link's format (2)": "link", "course.toml": "course" });
    for (const slot of ["course", "file", "link"]) {
      assert.equal(await stored(page, `input.${slot}`), `${slot} input\n`);
    }
  });
}

test("full storage keeps a check's old pair, and the tab keeps the new", async (context) => {
  const page = await openWith(context, await host(context), entriesOf("uva"), { isFull: true });
  const long = "long ".repeat(100);
  await paste(page, "#check-input", "");
  await paste(page, "#check-output", long);
  await page.select("#format", "noip");
  await page.select("#format", "uva");
  await reload(page);
  assert.deepEqual(await texts(page), ["uva input\n", "", long]);
  assert.ok(await page.$("#not-kept:not([hidden])"));
  assert.equal(await stored(page, "check-input.uva"), "uva check-input\n");
});

test("with storage switched off, a tab still keeps its texts", async (context) => {
  const url = await host(context);
  const page = await web.visit(context, browser, `${url}blank.html`);
  await page.evaluateOnNewDocument(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new Error("denied");
      },
    }),
  );
  await page.goto(url);
  await web.ready(page);
  await pasteAll(page, "uva");
  await upload(page, "#format-file", "mine.toml", titled("A"));
  await says(page, "#statement", "'A 1'");
  await pasteAll(page, "A");
  await reload(page);
  assert.deepEqual(await texts(page), textsOf("A"));
  await page.select("#format", "uva");
  assert.deepEqual(await texts(page), textsOf("uva"));
  assert.ok(await page.$("#not-kept:not([hidden])"));
});
