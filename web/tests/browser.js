// A host for web/dist, the two browsers, and what every test does with the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";

export const ROOT = join(import.meta.dirname, "../..");
export const MINEHINT = process.env.MINEHINT ?? join(ROOT, "target/release/minehint");
export const read = (path) => readFileSync(join(ROOT, path), "utf8");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
export const typeOf = (name) => TYPES[extname(name)] ?? "text/plain";

const LAUNCHES = {
  chromium: {
    programs: ["chromium"],
    args: ["--disable-component-update", "--disable-quic"].concat(
      process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ),
  },
  firefox: { programs: ["firefox-esr", "firefox"], browser: "firefox" },
};

/** `BROWSERS=firefox` leaves the other out. `CHROMIUM` and `FIREFOX` name their programs. */
export const BROWSERS = process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCHES);

export function launch(name) {
  const { programs, ...options } = LAUNCHES[name];
  const find = programs.map((program) => `command -v ${program}`).join(" || ");
  const executablePath =
    process.env[name.toUpperCase()] ?? String(execFileSync("sh", ["-c", find])).trim();
  return puppeteer.launch({ ...options, executablePath, protocolTimeout: 600_000 });
}

/**
 * A plain host: a sub-path, no special headers, and not even the type of a .wasm file. Each has a
 * port of its own, and so an empty storage. `special` may answer a request in its place.
 */
export async function host(context, special = () => false) {
  const served = [];
  const server = createServer((request, response) => {
    const name = request.url.replace(/^\/some\/course\//, "") || "index.html";
    if (special(name, response)) return;
    try {
      const body = readFileSync(join(ROOT, "web/dist", name));
      served.push({ name, body });
      response.writeHead(200, { "Content-Type": typeOf(name) }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/some/course/`, served };
}

/** The test of `context` fails if the page has an error that nothing catches. */
export async function visit(context, browser, url) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  context?.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 180_000));
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(url);
  return page;
}

export const ready = (page) => page.waitForSelector("#page:not([inert])");

export async function open(context, browser, url, tab) {
  const page = await visit(context, browser, url);
  await ready(page);
  if (tab) await page.click(`#${tab}-tab`);
  return page;
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

const uploads = mkdtempSync(join(tmpdir(), "minehint-page-"));
process.on("exit", () => rmSync(uploads, { recursive: true }));

/** Chooses a file with this content, and gives its path. */
export async function upload(page, id, name, content) {
  const path = join(uploads, name);
  writeFileSync(path, content);
  await (await page.$(id)).uploadFile(path);
  return path;
}

const until = (page, test, ...values) => page.waitForFunction(test, { polling: 20 }, ...values);

export const value = (page, id) => page.$eval(id, (element) => element.value);
export const hasValue = (page, id, text) =>
  until(page, (id, text) => document.querySelector(id).value === text, id, text);
export const says = (page, id, text) =>
  until(page, (id, text) => document.querySelector(id)?.textContent.includes(text), id, text);

/** Replaces all of a text area, as a paste does. */
export function paste(page, id, text) {
  const put = (area, text) => {
    area.value = text;
    area.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
  };
  return page.$eval(id, put, text);
}

export async function press(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

export async function putCode(page, language, code) {
  await page.waitForSelector(".cm-content");
  await page.select("#language", language);
  await page.focus(".cm-content");
  await press(page, "Control", "a");
  await page.$eval(
    ".cm-content",
    (editor, code) => {
      const clipboardData = { getData: () => code };
      editor.dispatchEvent(
        Object.assign(new Event("paste", { cancelable: true }), { clipboardData }),
      );
    },
    code,
  );
  const stored = await page.evaluate(
    (key) => localStorage.getItem(key),
    `minehint.code.${language}`,
  );
  assert.equal(stored, code.replace(/\r\n?/g, "\n"));
}

/** The verdict, and each finding as `cause:line`. */
export async function result(page, id) {
  await page.waitForSelector(`${id} .verdict, ${id} .problem`);
  return page.$eval(id, (report) => [
    report.querySelector(".verdict")?.dataset.verdict ?? report.textContent,
    ...[...report.querySelectorAll(".finding")].map(
      ({ dataset }) => `${dataset.cause}:${dataset.line}`,
    ),
  ]);
}

export async function judge(page, language, code) {
  await putCode(page, language, code);
  await page.click("#run");
  return result(page, "#judge-report");
}
