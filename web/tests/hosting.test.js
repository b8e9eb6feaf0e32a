// The page on a real host, on a broken one, and on none.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as web from "./browser.js";
import { judge, read, says } from "./browser.js";

const DIST = join(web.ROOT, "web/dist");
const RIGHT = {
  python: read("tests/solutions/first/right.py"),
  javascript: read("tests/solutions/page/imports.js"),
  c: read("tests/solutions/plain/right.c"),
};

const browser = await web.launch(web.BROWSERS[0]);
after(() => browser.close());

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** With the types of Debian's package, which has none for .mjs or .toml. */
async function nginx(context) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "minehint-nginx-")), await freePort()];
  chmodSync(folder, 0o755);
  cpSync(DIST, join(folder, "www/cs1/mines"), { recursive: true });
  writeFileSync(join(folder, "www/cs1/mines/course.toml"), 'base = "uva"\nmax-side = 40\n');
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid pid; events {}
     http { include /etc/nginx/mime.types; default_type application/octet-stream; gzip on;
       access_log off; server { listen 127.0.0.1:${port}; root www; } }`,
  );
  const server = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  context.after(() => (server.kill(), rmSync(folder, { recursive: true })));
  const url = `http://127.0.0.1:${port}/cs1/mines/`;
  for (let tries = 0; tries < 100 && !(await fetch(url).catch(() => null)); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return url;
}

test("every language is judged on nginx, under a sub-path", async (context) => {
  const page = await web.open(context, browser, await nginx(context), "judge");
  assert.equal(await web.value(page, "#format"), "course");
  for (const [language, code] of Object.entries(RIGHT)) {
    assert.deepEqual(await judge(page, language, code), ["accepted"]);
  }
});

test("the compiler comes with its size, only once, and after a failure", async (context) => {
  let [requests, release] = [0, undefined];
  const special = (name, response) => {
    if (!name.startsWith("packs/llvm.core.wasm") || ++requests > 1) return false;
    response.write(Buffer.alloc(1e6));
    return (release = () => response.destroy());
  };
  const page = await web.open(context, browser, (await web.host(context, special)).url, "judge");
  await web.putCode(page, "c", RIGHT.c);
  await page.click("#run");
  await says(page, "#progress", "4 of 21 MB");
  release();
  assert.match(
    (await web.result(page, "#judge-report"))[0],
    /could not be loaded.*no fault of yours/,
  );
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    await web.ready(page);
    assert.deepEqual(await judge(page, "c", RIGHT.c), ["accepted"]);
  }
  assert.equal(requests, 2);
});

for (const [part, where, language] of [
  ["main.js", "#notice"],
  ["answers-worker.js", "#notice"],
  ["answers_bg.wasm", "#notice"],
  ["editor-", "#editor"],
  ["judge_bg.wasm", "#judge-report", "javascript"],
  ["node-worker.js", "#judge-report", "javascript"],
  ["packs/python_stdlib", "#judge-report", "python"],
]) {
  test(`a host without ${part} gets a true message`, async (context) => {
    const special = (name, response) => name.startsWith(part) && response.writeHead(404).end();
    const page = await web.visit(context, browser, (await web.host(context, special)).url);
    if (where !== "#notice") await web.ready(page).then(() => page.click("#judge-tab"));
    if (language) await judge(page, language, RIGHT[language]);
    await says(page, where, "could not be loaded");
  });
}

test("a host that stops sending is given up", async (context) => {
  const special = (name, response) => name === "answers_bg.wasm" && (response.write("\0"), true);
  const page = await web.visit(context, browser, (await web.host(context, special)).url);
  await says(page, "#notice", "nothing came for 30 seconds");
});

test("a page that is opened as a file says how to serve it", async (context) => {
  const page = await web.visit(context, browser, pathToFileURL(join(DIST, "index.html")).href);
  await says(page, "#notice", "python3 -m http.server");
});

test("the licences cover each part that is shipped", () => {
  const titles = [...read("web/dist/licences.txt").matchAll(/^={80}\n(\S+).*\n={80}$/gm)].map(
    ([, name]) => name,
  );
  for (const part of [
    "minehint",
    "LLVM",
    "Python",
    "pyodide",
    "@codemirror/view",
    "buffer",
    "memchr",
  ]) {
    assert.ok(titles.includes(part), part);
  }
});
