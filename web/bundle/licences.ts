// Gathers the licence of everything that web/dist holds.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

interface Part {
  title: string;
  texts: string[];
}

interface Crate {
  name: string;
  version: string;
  license: string | null;
  manifest_path: string;
}

const RULE = "=".repeat(80);

/** `inputs` are the files that went into the scripts. */
export function licences(inputs: string[]): string {
  const folders = inputs.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const parts = [
    { title: "minehint (MIT OR Apache-2.0)", texts: licenceFiles("..") },
    ...readdirSync("licences").map((file) => ({
      title: basename(file, ".txt"),
      texts: [readFileSync(join("licences", file), "utf8")],
    })),
    ...[...new Set(folders)].sort().flatMap(npmPackage),
    ...crates(),
  ];
  const bare = parts.filter(({ texts }) => texts.length === 0).map(({ title }) => title);
  if (bare.length > 0) throw new Error(`add a text to web/licences for ${bare.join(", ")}`);
  return parts.map(({ title, texts }) => [RULE, title, RULE, ...texts].join("\n")).join("\n\n");
}

function licenceFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /^(licen[cs]e|copying|unlicense|notice)/i.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"));
}

/** A package that has no licence file is covered by the file of its name in web/licences. */
function hasOwnText(name: string): boolean {
  return readdirSync("licences").includes(`${name.replace("@", "").replace("/", "-")}.txt`);
}

function npmPackage(folder: string): Part[] {
  const manifest = readFileSync(join(folder, "package.json"), "utf8");
  const { name, version, license } = JSON.parse(manifest) as Record<string, string>;
  if (hasOwnText(name ?? "")) return [];
  return [{ title: `${name} ${version} (${license})`, texts: licenceTexts(folder, license) }];
}

/** Apache's licence has no line that differs from package to package, so ours can stand in. */
function licenceTexts(folder: string, license?: string | null): string[] {
  const texts = licenceFiles(folder);
  const isApache = license?.split(" OR ").includes("Apache-2.0");
  return texts.length === 0 && isApache ? [readFileSync("../LICENSE-APACHE", "utf8")] : texts;
}

function crates(): Part[] {
  const cargo = (command: string): string =>
    execFileSync("cargo", [...command.split(" "), "--locked"], {
      encoding: "utf8",
      maxBuffer: 1e8,
    });
  const linked = cargo(
    "tree -p minehint-wasm --target wasm32-unknown-unknown -e normal,no-proc-macro --prefix none",
  ).split("\n");
  const { packages } = JSON.parse(cargo("metadata --format-version 1")) as { packages: Crate[] };
  return packages
    .filter(({ name }) => !name.startsWith("minehint") && !hasOwnText(name))
    .filter(({ name, version }) => linked.includes(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({
      title: `${name} ${version} (${license})`,
      texts: licenceTexts(dirname(manifest_path), license),
    }));
}
