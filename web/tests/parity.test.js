// Every program of the project's sets gets the command's verdict, causes and lines, or no verdict.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { BROWSERS, host, judge, launch, MINEHINT, open, read, ROOT } from "./browser.js";

const SETS = ["first", "second", "third", "page"]
  .map((set) => `solutions/${set}`)
  .concat("submissions");
const LANGUAGES = { ".py": "python", ".js": "javascript", ".c": "c", ".cpp": "cpp" };

/** The command judges these where their packages are installed. The page says why it does not. */
const NO_VERDICT = {
  "solutions/page/catches.cpp": "cannot-run",
  "solutions/page/imports-numpy.py": "cannot-run",
  "solutions/page/lacks-cstring.cpp": "doubt",
  "solutions/page/reads-a-long.c": "cannot-run",
};

/** What these do is not defined by their language, so their findings may differ. None may pass. */
const UNDEFINED = {
  "solutions/first/no-room-for-nul.cpp": "writes behind its rows",
  "solutions/first/reads-one-past-the-array.cpp": "reads behind its array",
  "solutions/second/fails-at-random.py": "prints in the order of a set",
  "solutions/third/7 - flaky-hides-the-rest.c": "reads outside its arrays",
};

/** Clang blames a missing semicolon on its own line, and GCC on the next. */
const LINES_BEFORE_GCC = { "solutions/first/compile-error.cpp": ["compile-error", ":15"] };

/** One of each way in which the page runs a program, or finds a fault. */
const DOZEN = [
  "first/right.py",
  "first/no-bounds-check.py",
  "first/syntax-error.py",
  "first/function-only.py",
  "first/row-undefined.js",
  "page/own-files.js",
  "page/needs-a-package.js",
  "first/uninitialised.c",
  "page/reopens-files.c",
  "page/misspelt-name.c",
  "page/large-local-array.c",
  "page/throws-out-of-range.cpp",
  "page/bits.cpp",
  "page/macro-above-bits.cpp",
];

/** `ONLY=cpp` takes the programs whose paths match, and `ALL_CASES=1` all of them. */
const ONLY = process.env.ONLY ?? (process.env.ALL_CASES ? "" : `/(${DOZEN.join("|")})$`);
const isWanted = (path) => new RegExp(ONLY).test(path);

function programs(set) {
  const table = `tests/${set}/expected.tsv`;
  const rows = existsSync(join(ROOT, table)) ? read(table).split("\n") : [];
  const formats = new Map(rows.map((row) => row.split("\t")));
  return readdirSync(join(ROOT, "tests", set))
    .filter((file) => extname(file) in LANGUAGES && isWanted(`${set}/${file}`))
    .map((file) => ({ path: `${set}/${file}`, format: formats.get(file) ?? "uva" }));
}

/** As `result` gives it for the page. */
async function fromCommand({ path, format }) {
  const args = ["judge", "--json", "-f", format, join(ROOT, "tests", path)];
  const { status, stdout } = await new Promise((resolve) =>
    execFile(MINEHINT, args, { maxBuffer: 1e8 }, (error, stdout) =>
      resolve({ status: error?.code, stdout }),
    ),
  );
  if (status === 2) return ["cannot-run"];
  const { verdict, findings } = JSON.parse(stdout);
  return [verdict, ...findings.map((found) => `${found.cause ?? ""}:${found.source_line ?? ""}`)];
}

function agrees(path, here, there) {
  if (path in NO_VERDICT) return here[0] === NO_VERDICT[path];
  if (path in UNDEFINED) return /^(doubt|wrong-answer|[a-z]+-error|[a-z]+-limit)$/.test(here[0]);
  return String(here) === String(LINES_BEFORE_GCC[path] ?? there);
}

const all = SETS.flatMap(programs);
assert.ok(all.length >= (process.env.ONLY ? 1 : DOZEN.length));
const reports = new Map();
const queue = all.values();
await Promise.all(
  [1, 2].map(async () => {
    for (const program of queue) reports.set(program.path, await fromCommand(program));
  }),
);

async function compare(context, name) {
  const browser = await launch(name);
  try {
    const page = await open(null, browser, (await host(context)).url, "judge");
    const differences = [];
    for (const program of all) {
      const { path, format } = program;
      const fromPage = () => judge(page, LANGUAGES[extname(path)], read(`tests/${path}`));
      await page.select("#format", format);
      if (agrees(path, await fromPage(), reports.get(path))) continue;
      // The two browsers share the processors, and a run may have been held up.
      const [here, there] = [await fromPage(), await fromCommand(program)];
      context.diagnostic(`${path} was judged twice`);
      if (!agrees(path, here, there)) differences.push(`${path}: ${here}; the command: ${there}`);
    }
    assert.deepEqual(differences, []);
  } finally {
    await browser.close();
  }
}

test(
  `the page agrees with the command on ${all.length} programs`,
  { concurrency: true },
  (context) =>
    Promise.all(BROWSERS.map((name) => context.test(name, (context) => compare(context, name)))),
);
