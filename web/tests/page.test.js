// The three jobs, end to end. They need `web/build`, and the release build of the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as web from "./browser.js";
import {
  hasValue,
  judge,
  paste,
  press,
  read,
  reload,
  result,
  says,
  upload,
  value,
} from "./browser.js";

const browser = await web.launch(web.BROWSERS[0]);
after(() => browser.close());

const minehint = (args, input) =>
  execFileSync(web.MINEHINT, args, { input, encoding: "utf8", maxBuffer: 1e8 });

async function open(context, tab, special) {
  return web.open(context, browser, (await web.host(context, special)).url, tab);
}

/** The text that a button gives to be saved. */
function saved(page, id) {
  return page.$eval(
    id,
    (button) =>
      new Promise((resolve) => {
        URL.createObjectURL = (content) => (resolve(content.text()), "#");
        HTMLAnchorElement.prototype.click = () => {};
        button.click();
      }),
  );
}

const isInView = (page, selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= window.innerHeight;
  });

test("it opens on the sample, answered, in at most 300 KB", async (context) => {
  const { url, served } = await web.host(context);
  const page = await web.open(context, browser, url);
  await hasValue(page, "#output", read("tests/cases/statement/uva-sample.out"));
  const bytes = served.reduce((sum, { body }) => sum + gzipSync(body).length, 0);
  context.diagnostic(`the first load is ${bytes} bytes compressed`);
  assert.ok(bytes <= 300_000);
  assert.equal(await saved(page, "#save-picture"), read("docs/sample.svg"));
  for (const format of await page.$$eval("#format option", (all) =>
    all.map(({ value }) => value),
  )) {
    await page.select("#format", format);
    assert.match(await page.$eval("#format :checked", ({ text }) => text), /^[A-Z]/);
    const input = await value(page, "#input");
    const answer = minehint(["-f", format], input);
    await hasValue(page, "#output", answer);
    const samples = await page.$$eval("#statement pre", (all) => all.map((pre) => pre.textContent));
    assert.deepEqual(samples, [input, answer]);
  }
});

test("a click changes one square and nothing else, and can be undone", async (context) => {
  const page = await open(context);
  const typed = "Sample no. one\n\n2 3\n. . .\n…\n0 0\nthanks. *\n";
  await paste(page, "#input", typed);
  await hasValue(page, "#output", "Field #1:\n000\n000\n");
  await page.click("#boards td");
  await hasValue(page, "#output", "Field #1:\n*10\n110\n");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  assert.equal((await page.$$("#boards .near")).length, 5);
  await page.keyboard.press(" ");
  const clicked = "Sample no. one\n\n2 3\n* . .\n.*.\n0 0\nthanks. *\n";
  await hasValue(page, "#input", clicked);

  await page.click("#sample");
  await page.click("#answer-undo");
  await hasValue(page, "#input", clicked);
  await page.focus("#input");
  await press(page, "Control", "z");
  await press(page, "Control", "z");
  await hasValue(page, "#input", typed);
  await press(page, "Control", "y");
  await reload(page);
  await hasValue(page, "#output", "Field #1:\n*10\n110\n");
});

test("a file of 50 MB is answered, and is not silently dropped", async (context) => {
  const page = await open(context);
  const input = minehint(["generate", "--seed", "1", "--fields", "19500"]);
  await upload(page, "#input-file", "large.in", input);
  await says(page, "#input-problem", "This is the start of the answer");
  await page.select("#format", "baekjoon");
  await page.click("#answer-note button");
  await says(
    page,
    "#input-problem",
    `${minehint(["-f", "baekjoon"], input).length.toLocaleString("en")} bytes`,
  );
  await reload(page);
  await says(page, "#answer-note", "large.in could not be kept");
  await page.click("#answer-undo");
  await hasValue(page, "#input", read("samples/uva.in"));
});

test("a scrolled board stays, and a place in a large input comes into view", async (context) => {
  const page = await open(context);
  const rows = Array(100).fill(".".repeat(100));
  await paste(page, "#input", `100 100\n${rows.join("\n")}\n`);
  await page.waitForSelector("#boards .large");
  await page.$eval("#boards .board", (board) => (board.scrollLeft = 300));
  const { x, y } = await (await page.$("#boards td:nth-child(20)")).clickablePoint();
  await page.mouse.click(x, y);
  await page.waitForSelector('#boards td:nth-child(20)[data-hint="*"]');
  await page.mouse.click(x, y);
  await hasValue(page, "#input", `100 100\n${rows.join("\n")}\n`);

  rows[69] = `${".".repeat(79)}x${".".repeat(20)}`;
  await paste(page, "#input", `100 100\n${rows.join("\n")}\n`);
  await says(page, "#input-problem", "Line 71, column 80");
  await page.click("#input-problem button:last-child");
  const seen = await page.$eval("#input", (area) => {
    const covers = (share, start, shown, all) => start < share * all && share * all < start + shown;
    return [
      area.value[area.selectionStart],
      covers(70.5 / 102, area.scrollTop, area.clientHeight, area.scrollHeight),
      covers(0.795, area.scrollLeft, area.clientWidth, area.scrollWidth),
    ];
  });
  assert.deepEqual(seen, ["x", true, true]);
});

test("a missing cell can be typed at its place", async (context) => {
  const page = await open(context);
  await paste(page, "#input", "2 2\n*\n..\n");
  await says(page, "#input-problem", "Go to the place");
  await page.click("#input-problem button:last-child");
  await page.keyboard.type(".");
  assert.equal(await value(page, "#input"), "2 2\n*.\n..\n");
});

test("a finding is headed by the first sentence of its message", async (context) => {
  const page = await open(context, "check");
  await paste(page, "#check-input", "1 2\n*.\n0 0\n");
  await upload(page, "#check-output-file", "output.txt", "Hello. Go\nField #1:\n*2\n");
  await result(page, "#check-report");
  const texts = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
  const [heading] = await texts(".finding h3");
  assert.equal(heading, "1. The output has 'Hello. Go', which is no part of the answer.");
  assert.equal((await texts(".finding .cause code"))[0], "stray-text");
});

test("an output is diagnosed, and a terminal or a mix-up is not blamed on it", async (context) => {
  const page = await open(context, "check");
  const input = await value(page, "#check-input");
  const answer = minehint([], input);
  const check = async (output) => {
    await paste(page, "#check-output", "");
    await says(page, "#check-report", "will show here");
    if (Buffer.isBuffer(output)) await upload(page, "#check-output-file", "output.txt", output);
    else await paste(page, "#check-output", output);
    return result(page, "#check-report");
  };
  const wrong = execFileSync("python3", [join(web.ROOT, "samples/sol.py")], { input });
  assert.deepEqual(await check(`<img src=x>\n${wrong}`), [
    "wrong-answer",
    "stray-text:",
    "edge-ignored:",
  ]);
  assert.equal(await page.$("img"), null);

  assert.deepEqual(await check(answer), ["end-unknown"]);
  assert.deepEqual(await check(answer.trimEnd()), ["end-unknown"]);
  assert.deepEqual(await check(Buffer.from(answer)), ["accepted"]);
  assert.deepEqual(await check(Buffer.from(`${answer}\n`)), [
    "presentation-error",
    "blank-after-last:",
  ]);

  assert.equal((await check(read("tests/cases/statement/uva-sample.out")))[0], "doubt");
  assert.equal((await check("Field #1:\n1*1\n111\n"))[0], "doubt");
  assert.equal((await check(input))[0], "doubt");

  for (const [above, below] of [
    ["(base) ann@Air hw % cat out.txt\n", "(base) ann@Air hw % "],
    ["C:\\hw>java Main < input.txt\n", "\nC:\\hw>"],
    ["", "\nProcess finished with exit code 0\n"],
  ]) {
    assert.deepEqual(await check(above + answer + below), ["end-unknown"]);
  }
  assert.equal((await check(`run:\n${answer}BUILD SUCCESSFUL\n`))[0], "doubt");
  assert.deepEqual(await check(`${answer.trimEnd()}ann@lap:~$ `), [
    "presentation-error",
    "no-final-newline:",
  ]);

  await paste(page, "#check-input", "1 2\n**\n1 2\n.*\n0 0\n");
  const session =
    "me@pc:~$ python3 a.py\n1 2\n**\nField #1:\n**\n1 2\n.*\n\nField #2:\n1*\n0 0\nme@pc:~$ ";
  assert.deepEqual(await check(session), ["end-unknown"]);
  assert.equal((await check(session.replace("1*", "0*")))[0], "wrong-answer");
});

test("files are decoded as the command decodes them", async (context) => {
  const page = await open(context);
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  await upload(page, "#format-file", "wide.toml", utf16('base = "uva"\ntitle = "Größe {}"\n'));
  await says(page, "#statement", "'Größe 1'");
  await upload(page, "#input-file", "wide.txt", utf16("1 2\r\n*.\r\n").swap16());
  await hasValue(page, "#output", "Größe 1\n*1\n");
  await paste(page, "#input", "0 0\n0 1\n");
  await says(page, "#input-problem", "not read from line 2 on");
  await upload(page, "#format-file", "old.toml", Buffer.from('title = "Größe {}"\n', "latin1"));
  await says(page, "#format-problem", "line 1 is not UTF-8");
});

test("a course's format comes from the host, a file or a link, and stays text", async (context) => {
  const format = (title) => `base = "uva"\ntitle = "${title}"\nzero = "-"\n`;
  const course = (name, response) => name === "course.toml" && response.end(format("<b>{}</b>"));
  const page = await open(context, null, course);
  await paste(page, "#input", "1 1\n.\n");
  await hasValue(page, "#output", "<b>1</b>\n-\n");
  await says(page, "#statement", "'<b>1</b>'");
  assert.equal(await page.$("b"), null);

  await upload(page, "#format-file", "mine.toml", `\ufeff${format("Größe {}")}`);
  await says(page, "#answer-note", "under course.toml");
  await page.click("#answer-note button");
  await hasValue(page, "#output", "Größe 1\n-\n");
  assert.equal(await page.$eval("#input-problem", (notes) => notes.textContent), "");
  await reload(page);
  await hasValue(page, "#output", "Größe 1\n-\n");
  await upload(page, "#format-file", "bad.toml", 'base = "uva"\ncolour = 1\n');
  await says(page, "#format-problem", "line 2");

  await page.evaluate(
    (text) => void (window.location.hash = `format=${encodeURIComponent(text)}`),
    format("Case {}:"),
  );
  await says(page, "#statement", "'Case 1:'");
  await page.click("#judge-tab");
  const program = read("tests/solutions/page/imports.js");
  assert.deepEqual(await judge(page, "javascript", program), ["wrong-answer", "wrong-format:"]);
  await page.click("#judge-report button");
  assert.ok(await page.$("#format:focus"));
  const adapted = program.replace("Field #", "Case ").replace("row += c;", 'row += c || "-";');
  assert.deepEqual(await judge(page, "javascript", adapted), ["accepted"]);
});

test("the page goes by a course's files and time limit", async (context) => {
  const rules = 'base = "uva"\ninput-file = "a.in"\noutput-file = "a.out"\ntime-limit = "2s"\n';
  const page = await open(context, null, (name, to) => name === "course.toml" && to.end(rules));
  await says(page, "#statement", "to the file a.out. A run may take 2s.");
  await page.click("#judge-tab");
  const right = read("tests/submissions/test-beside/mines.py");
  const files = "import sys\nsys.stdin = open('a.in')\nsys.stdout = open('a.out', 'w')\n";
  assert.deepEqual(await judge(page, "python", files + right), ["accepted"]);
  assert.deepEqual(await judge(page, "python", right), ["wrong-answer", "no-output:"]);
});

test("a program is stopped, starts clean, and has its fault marked", async (context) => {
  const page = await open(context, "judge");
  const c = (body) => `#include <stdio.h>\nint main(void) { ${body} }`;
  for (const [language, hang, flood, mistake, crash] of [
    ["javascript", "for (;;);", "for (;;) console.log('y');", "\n)", "\nnull.x"],
    ["python", "while True: pass", "while True: print('y' * 80)", "\n)", "\n1 / 0"],
    [
      "c",
      c("for (;;);"),
      c('for (;;) puts("yyyyyyyy");'),
      c(")"),
      c("int *volatile p = 0; return *p;"),
    ],
  ]) {
    await web.putCode(page, language, hang);
    await page.click("#run");
    await page.click("#stop");
    await says(page, "#progress", "Stopped.");
    // All languages share the timer, and waiting for it takes long.
    if (language === "javascript" || process.env.ALL_CASES) {
      await page.$eval("#progress", (progress) => {
        const note = () =>
          (window.lastRun = /run \d+/.exec(progress.textContent) ?? window.lastRun);
        new window.MutationObserver(note).observe(progress, { childList: true });
      });
      assert.equal((await judge(page, language, hang))[0], "time-limit");
      // Two runs get the whole time limit, and two more a short one.
      assert.equal(await page.evaluate(() => window.lastRun[0]), "run 4");
    }
    assert.equal((await judge(page, language, flood))[0], "output-limit");
    for (const [code, verdict] of [
      [mistake, "compile-error"],
      [crash, "runtime-error"],
    ]) {
      assert.deepEqual(await judge(page, language, code), [verdict, ":2"]);
      assert.equal(
        await page.$eval(".cm-line.fault", (line) => line.textContent),
        code.split("\n")[1],
      );
    }
  }
  await judge(page, "c", read("tests/solutions/page/assigns-in-test.c"));
  assert.match(await page.$eval(".cm-line.warning", (line) => line.dataset.remark), /assignment/);
  await judge(page, "python", read("tests/solutions/page/exits-with-words.py"));
  await says(page, "#judge-report", "no input file was given");

  // Neither files, nor changes to a module, nor open descriptors are left for the next run.
  const littering = `import builtins, os, math
assert not os.path.exists("a") and not hasattr(builtins, "a") and math.pi > 3
assert os.open("a", os.O_CREAT) < 9
builtins.a = math.pi = 1
`;
  assert.deepEqual(
    await judge(page, "python", littering + read("tests/solutions/first/right.py")),
    ["accepted"],
  );
});

test("an index outside an array or a vector is reported at its line", async (context) => {
  const page = await open(context, "judge");
  const right = read("tests/solutions/page/lacks-cstring.cpp").replace(/.*memset.*\n/, "");
  const inC = right.replace("#include <iostream>", "");
  const inVectors = right
    .replace("<iostream>", "<vector>")
    .replace(
      "static char g[102][102];",
      "std::vector<std::vector<char>> g(102, std::vector<char>(102));",
    )
    .replace("g[i]);", "g[i].data());");
  const line = right.split("\n").findIndex((text) => text.includes("c +=")) + 1;
  for (const [language, code, words] of [
    ["c", inC, "index -1 out of bounds for type 'char[102]'"],
    ["cpp", inVectors, "vector[] index out of bounds"],
  ]) {
    const [verdict] = await judge(page, language, code.replace("b >= 0 && ", ""));
    assert.equal(verdict, "doubt");
    const report = await page.$eval("#judge-report", (view) => view.textContent);
    assert.ok(report.includes(`at line ${line} `) && report.includes(words), report);
  }
});

test("on a phone the verdict comes into view, and goes when the code changes", async (context) => {
  const page = await open(context, "judge");
  await page.setViewport({ width: 375, height: 667 });
  assert.deepEqual(await judge(page, "javascript", read("tests/solutions/page/imports.js")), [
    "accepted",
  ]);
  assert.ok(await isInView(page, "#judge-report .verdict"));

  await web.putCode(page, "javascript", "x");
  assert.equal(await page.$("#judge-report .verdict"), null);
  await page.keyboard.press("Tab");
  await says(page, ".cm-content", "    x");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await page.waitForSelector(".cm-focused", { hidden: true });
});

test("on a phone the verdict on a pasted output comes into view", async (context) => {
  const page = await open(context, "check");
  await page.setViewport({ width: 375, height: 667 });
  await paste(page, "#check-output", "Field #1:\n");
  await result(page, "#check-report");
  assert.ok(await isInView(page, "#check-report .verdict"));
});

test("on a phone an input's error and Stop come into view", async (context) => {
  const page = await open(context);
  await page.setViewport({ width: 375, height: 667 });
  await page.type("#input", "1 1\nx");
  await says(page, "#input-problem", "found 'x'");
  assert.ok(await isInView(page, "#input-problem p"));
  await paste(page, "#input", "2 2\n*\n..\n");
  await says(page, "#input-problem", "add 1 cell");
  assert.ok(await isInView(page, "#input-problem"));

  await page.click("#check-tab");
  await paste(page, "#check-output", "Field #1:\n");
  await result(page, "#check-report");
  await page.evaluate(() => window.scrollTo(0, 0));
  await paste(page, "#check-input", "2 2\n*\n..\n");
  await page.waitForSelector("#check-report .problem");
  assert.ok(await isInView(page, "#check-report .problem"));

  await page.click("#judge-tab");
  await web.putCode(page, "javascript", "for (;;);");
  await page.click("#run");
  assert.ok((await isInView(page, "#stop")) && (await isInView(page, "#progress")));
});
