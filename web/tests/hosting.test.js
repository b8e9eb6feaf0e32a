// The page on a real host, on a broken one, and on none.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as web from "./browser.js";
import { judge, read, says } from "./browser.js";

const DIST = join(web.ROOT, "web/dist");
const FILES = readdirSync(DIST, { recursive: true }).filter(extname);
const HASH = /-[A-Z\d]{8}(?=\.\w+$)/;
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
  await says(page, "#format :checked", "course.toml");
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

test("a returning student gets all of a new build, and nothing of the old", async (context) => {
  assert.deepEqual(
    FILES.filter((name) => !HASH.test(name)),
    ["index.html"],
  );
  // A build in which every file has changed, on a host that lets browsers keep them for a day.
  const newName = (name) => name.replace(HASH, "-NEWBUILD");
  let [rename, served] = [(name) => name, []];
  const special = (name, response) => {
    const file = FILES.find((file) => rename(file) === name);
    if (!file) return response.writeHead(404).end();
    const text = readFileSync(join(DIST, file), "latin1");
    const body = FILES.reduce((text, file) => text.replaceAll(file, rename(file)), text);
    served.push(name);
    const headers = { "Content-Type": web.typeOf(name), "Cache-Control": "max-age=86400" };
    return response.writeHead(200, headers).end(body, "latin1");
  };
  const page = await web.open(context, browser, (await web.host(context, special)).url, "judge");
  const loads = async () => {
    assert.deepEqual(await judge(page, "javascript", RIGHT.javascript), ["accepted"]);
    return [...new Set(served.splice(0))].sort();
  };
  const old = await loads();
  rename = newName;
  await web.reload(page);
  assert.deepEqual(await loads(), old.map(newName));
});

for (const [part, where, tryAgain, language] of [
  ["main-", "#notice"],
  ["answers-worker-", "#notice", "#notice button"],
  ["answers_bg-", "#notice", "#notice button"],
  ["editor-", "#editor", "#editor button"],
  ["judge_bg-", "#judge-report", "#run", "javascript"],
  ["node-worker-", "#judge-report", "#run", "javascript"],
  ["packs/python_stdlib", "#judge-report", "#run", "python"],
]) {
  test(`a host without ${part}* gets a true message, and another try`, async (context) => {
    let isMissing = true;
    const special = (name, to) => isMissing && name.startsWith(part) && to.writeHead(404).end();
    const page = await web.visit(context, browser, (await web.host(context, special)).url);
    if (where !== "#notice") await web.ready(page).then(() => page.click("#judge-tab"));
    if (language) await judge(page, language, ")");
    await says(page, where, "could not be loaded");
    isMissing = false;
    await (tryAgain ? page.click(tryAgain) : page.reload());
    if (language) assert.equal((await web.result(page, where))[0], "compile-error");
    else await page.waitForSelector(where === "#editor" ? ".cm-content" : "#page:not([inert])");
  });
}

test("a check is tried again", async (context) => {
  let isMissing = true;
  const special = (name, to) => isMissing && name.startsWith("judge-") && to.writeHead(404).end();
  const page = await web.open(context, browser, (await web.host(context, special)).url, "check");
  await web.paste(page, "#check-output", "Field #1:\n");
  await says(page, "#check-report", "could not be loaded");
  isMissing = false;
  await page.click("#check-report button");
  await page.waitForSelector("#check-report .verdict");
});

test("a course.toml that the host refuses is told of, and a missing one is not", async (context) => {
  let answer = [404];
  const special = (name, to) =>
    name === "course.toml" && to.writeHead(...answer).end('base = "noip"');
  const html = { "Content-Type": "text/html" };
  const page = await web.open(context, browser, (await web.host(context, special)).url);
  for (const [given, words] of [
    [[404], /^$/],
    [[200, html], /^$/],
    [[302, { Location: "index.html" }], /course.toml .* another page/],
    [[403], /course.toml .* status 403/],
    [[500], /course.toml .* status 500/],
  ]) {
    answer = given;
    await web.reload(page);
    assert.match(await page.$eval("#format-problem", (view) => view.textContent), words);
  }
  answer = [200];
  await Promise.all([page.waitForNavigation(), page.click("#format-problem button")]);
  await says(page, "#format :checked", "course.toml");
});

test("a host that stops sending is given up", async (context) => {
  const special = (name, response) => name.startsWith("answers_bg") && (response.write("\0"), true);
  const page = await web.visit(context, browser, (await web.host(context, special)).url);
  await says(page, "#notice", "nothing came for 30 seconds");
});

test("a page that is opened as a file says how to serve it", async (context) => {
  const page = await web.visit(context, browser, pathToFileURL(join(DIST, "index.html")).href);
  await says(page, "#notice", "python3 -m http.server");
});

test("the licences cover each part that is shipped", () => {
  const titles = [
    ...read(`web/dist/${FILES.find((name) => name.startsWith("licences-"))}`).matchAll(
      /^={80}\n(\S+).*\n={80}$/gm,
    ),
  ].map(([, name]) => name);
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
