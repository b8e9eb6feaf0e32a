// Every program of the project's sets gets the command's verdict, causes and lines, or no verdict.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { BROWSERS, host, judge, launch, MINEHINT, open, read, ROOT } from "./browser.js";

const SETS = ["first", "second", "third", "page"]
  .map((set) => `solutions/${set}`)
  .concat("submissions");
const LANGUAGES = { ".py": "python", ".js": "javascript", ".c": "c", ".cpp": "cpp" };

/** The page says why it gives no verdict on these. Where they leave an array, it finds the line. */
const NO_VERDICT = {
  "solutions/first/reads-one-past-the-array.cpp": "doubt,out-of-bounds:4",
  "solutions/page/catches.cpp": "cannot-run",
  "solutions/page/imports-numpy.py": "cannot-run",
  "solutions/page/lacks-algorithm.cpp": "doubt",
  "solutions/page/lacks-cmath.cpp": "doubt",
  "solutions/page/lacks-cstring.cpp": "doubt",
  "solutions/page/lacks-limits.cpp": "doubt",
  "solutions/page/reads-a-long.c": "cannot-run",
  "solutions/page/row-above-malloc.c": "doubt,out-of-bounds:16",
  "solutions/page/row-above-vector.cpp": "doubt,out-of-bounds:18",
  "solutions/page/row-below-new.cpp": "doubt,out-of-bounds:18",
  "solutions/page/sets-an-alarm.py": "cannot-run",
  "solutions/page/small-array.c": "doubt,size-limit:16",
  "solutions/page/uses-a-pool.py": "cannot-run",
  "solutions/page/uses-asyncio.py": "cannot-run",
  "solutions/third/7 - flaky-hides-the-rest.c": "doubt,out-of-bounds:11",
  "solutions/third/newline-and-no-border.c": "doubt,out-of-bounds:18",
};

/** What these do is not defined by their language, so their findings may differ. None may pass. */
const UNDEFINED = {
  "solutions/first/no-room-for-nul.cpp": "has its library write behind its rows",
  "solutions/second/fails-at-random.py": "prints in the order of a set",
};

/** Slips in `POINTERS`. One that leaves a block has what the page shows in the place of a verdict. */
const POINTERS = "solutions/page/pointers.c";
const MUTANTS = [
  ["realloc(rows, n", "realloc(rows, m", "doubt,rows-columns-swapped:11"],
  ["n * sizeof(int *)", "n", "doubt,out-of-bounds:12"],
  ["malloc(m + 1)", "malloc(m)", "doubt,out-of-bounds:24"],
  ["calloc(m,", "calloc(m - 1,", "doubt,out-of-bounds:19"],
  ["a >= 0 && ", "", "doubt,out-of-bounds:19"],
  ["a < n", "a <= n", "doubt,out-of-bounds:19"],
  ["b >= 0 && ", "", "doubt,out-of-bounds:19"],
  ["b < m", "b <= m", "doubt,out-of-bounds:19"],
  ["y < n", "y <= n", "doubt,out-of-bounds:23"],
  // Only `scanf` goes too far, and that shows in the gap behind the row.
  [/m \+ 1([^]*)\*at; at/, "m$1at < rows[y] + m; at", "doubt,out-of-bounds:26"],
  ["sizeof(int *)", "sizeof(int)", "doubt"],
  ["free(counts[y])", "free(rows[y])", "doubt,:27"],
  ["a >= 0", "a > 0"],
  ["b <= j + 1", "b < j + 1"],
  ["] += ", "] = "],
  [", count++", ""],
  ["k++ > 0", "k++ > 1"],
];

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
  "page/row-above-malloc.c",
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
    .filter((name) => extname(name) in LANGUAGES)
    .map((name) => ({
      path: `${set}/${name}`,
      file: join(ROOT, "tests", set, name),
      format: formats.get(name) ?? "uva",
      noVerdict: NO_VERDICT[`${set}/${name}`],
    }));
}

function mutants() {
  const folder = mkdtempSync(join(tmpdir(), "minehint-mutants-"));
  after(() => rmSync(folder, { recursive: true }));
  const right = read(`tests/${POINTERS}`);
  return MUTANTS.map(([old, slip, noVerdict], index) => {
    const file = join(folder, `${index}.c`);
    const code = right.replace(old, slip);
    assert.notEqual(code, right);
    writeFileSync(file, code);
    return { path: `mutants/${index}.c`, file, format: "uva", noVerdict };
  });
}

/** As `result` gives it for the page. */
async function fromCommand({ file, format }) {
  const args = ["judge", "--json", "-f", format, file];
  const { status, stdout } = await new Promise((resolve) =>
    execFile(MINEHINT, args, { maxBuffer: 1e8 }, (error, stdout) =>
      resolve({ status: error?.code, stdout }),
    ),
  );
  if (status === 2) return ["cannot-run"];
  const { verdict, findings } = JSON.parse(stdout);
  return [verdict, ...findings.map((found) => `${found.cause ?? ""}:${found.source_line ?? ""}`)];
}

function agrees({ path, noVerdict }, here, there) {
  if (noVerdict) return String(here) === noVerdict;
  if (path in UNDEFINED) return /^(doubt|wrong-answer|[a-z]+-error|[a-z]+-limit)$/.test(here[0]);
  return String(here) === String(LINES_BEFORE_GCC[path] ?? there);
}

const all = [...SETS.flatMap(programs), ...mutants()].filter(({ path }) => isWanted(path));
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
      const { path, file, format } = program;
      const fromPage = () => judge(page, LANGUAGES[extname(path)], readFileSync(file, "utf8"));
      await page.select("#format", format);
      if (agrees(program, await fromPage(), reports.get(path))) continue;
      // The two browsers share the processors, and a run may have been held up.
      const [here, there] = [await fromPage(), await fromCommand(program)];
      context.diagnostic(`${path} was judged twice`);
      if (!agrees(program, here, there))
        differences.push(`${path}: ${here}; the command: ${there}`);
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
