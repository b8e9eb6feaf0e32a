// A benchmark: the time to a report in the page, once its tools are loaded.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BROWSERS, host, judge, launch, MINEHINT, open, read } from "./browser.js";

const TURNS = 5;
const BY_HAND = "g++ -O2 a.cpp && for case in suite/*.in; do ./a.out <$case; done";

const right = read("tests/solutions/page/bits.cpp");
const PROGRAMS = { right, wrong: right.replace("max(i - 1, 0)", "max(i - 1, 1)") };
const LOOPS = [
  ["python", "while True: pass"],
  ["python", "while True: print('Field #1:')"],
  ["javascript", "for (;;);"],
  ["javascript", "for (;;) console.log('Field #1:');"],
  ["c", "int main(void) { for (;;); }"],
  ["c", '#include <stdio.h>\nint main(void) { for (;;) puts("Field #1:"); }'],
];

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(1);

const folder = mkdtempSync(join(tmpdir(), "minehint-speed-"));
const cleanups = [() => rmSync(folder, { recursive: true })];
execFileSync(MINEHINT, ["suite", join(folder, "suite")], { stdio: "ignore" });
const byHand = () => execFileSync("sh", ["-c", BY_HAND], { cwd: folder, stdio: "ignore" });
const { url } = await host({ after: (cleanup) => cleanups.push(cleanup) });
const [reports, loops] = [[], []];
for (const name of BROWSERS) {
  const browser = await launch(name);
  const page = await open(null, browser, url, "judge");
  await judge(page, "cpp", right);
  for (const [program, code] of Object.entries(PROGRAMS)) {
    const turns = [];
    while (turns.length < TURNS) {
      const edited = `${code}// ${turns.length}\n`;
      writeFileSync(join(folder, "a.cpp"), edited);
      turns.push([await seconds(() => judge(page, "cpp", edited)), await seconds(byHand)]);
    }
    reports.push({
      browser: name,
      program,
      "page, s": median(turns.map(([here]) => here)),
      "by hand, s": median(turns.map(([, there]) => there)),
      ratio: median(turns.map(([here, there]) => here / there)),
    });
  }
  await judge(page, "python", read("tests/solutions/first/right.py"));
  for (const [language, code] of LOOPS) {
    const time = await seconds(() => judge(page, language, code));
    loops.push({ browser: name, language, loop: code.split("\n").pop(), s: time.toFixed(1) });
  }
  await browser.close();
}
console.table(reports);
console.table(loops);
cleanups.forEach((cleanup) => cleanup());
