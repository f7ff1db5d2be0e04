import { posix } from "node:path";
import { isKnown, Trust, unknown, type Word } from "../../words.js";
import type { Does, ProgramCall } from "../program.js";
import { readSmallFile } from "../table-parts.js";
import { repositoryRoot } from "./pathspecs.js";

const SECTION = /^\s*\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]/;
const ENTRY = /^\s*([a-z][\w-]*)\s*=\s*((?:"(?:[^"\\]|\\.)*"|\\.|[^"\\#;])*)/i;
const MAX_INCLUDES = 16;

type Setting = readonly [key: string, value: string];

/** The settings that git has saved for a call: the user's, then the repository's. */
export class SavedSettings {
  readonly #all: Setting[] = [];
  readonly #does: Does;
  #includes = 0;
  /** The branch that is checked out. */
  readonly branch: string | undefined;

  /** `git` is the call of git itself, whose options may name the repository or add settings. */
  constructor(does: Does, git?: ProgramCall) {
    this.#does = does;
    const root = repositoryRoot(does);
    const named = git?.values("--git-dir").at(-1) ?? `${root}/.git`;
    const pointer = /^gitdir: (.+)/.exec(readSmallFile(named, does))?.[1];
    const folder = pointer ? posix.resolve(does.resolve(root) ?? "/", pointer) : named;
    const common = readSmallFile(`${folder}/commondir`, does).trim() || ".";
    const home = does.fs.home();
    this.#read(`${does.fs.variable?.("XDG_CONFIG_HOME") || `${home}/.config`}/git/config`);
    this.#read(`${home}/.gitconfig`);
    this.#read(`${common.startsWith("/") ? "" : `${folder}/`}${common}/config`);
    for (const setting of git?.values("-c") ?? []) {
      const [, key = "", value = ""] = /^([^=]*)=(.*)/s.exec(setting) ?? [];
      this.#all.push([key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase()), value]);
    }
    this.branch = /^ref: refs\/heads\/(.+)/.exec(readSmallFile(`${folder}/HEAD`, does))?.[1];
  }

  /** The values of a key, whose section and name are in lower case. */
  values(key: string): string[] {
    return this.#all.filter(([each]) => each === key).map(([, value]) => value);
  }

  /** The subsection and the value of each `section.*.name`. */
  each(section: string, name: string): Setting[] {
    return this.#all
      .filter(([key]) => key.startsWith(`${section}.`) && key.endsWith(`.${name}`))
      .map(([key, value]) => [key.slice(section.length + 1, -name.length - 1), value]);
  }

  #read(file: Word): void {
    let section = "";
    for (const line of readSmallFile(file, this.#does)
      .replace(/\\\r?\n/g, "")
      .split("\n")) {
      const [header = "", name, subsection] = SECTION.exec(line) ?? [];
      if (name) section = name.toLowerCase() + (subsection === undefined ? "" : `.${subsection}`);
      const [, key, written = ""] = ENTRY.exec(line.slice(header.length)) ?? [];
      if (key === undefined) continue;
      const value = written.trim().replace(/"|\\(.)/g, (_, letter = "") => letter);
      const fullKey = `${section}.${key.toLowerCase()}`;
      this.#all.push([fullKey, value]);
      if (fullKey !== "include.path" || this.#includes++ >= MAX_INCLUDES) continue;
      const path = value.replace(/^~(?=\/)/, () => this.#does.fs.home());
      this.#read(path.startsWith("/") ? path : `${posix.dirname(file)}/${path}`);
    }
  }
}

/** Whether a repository's address leads to a host, and not to a folder. */
export function isNetworkAddress(address: Word): boolean {
  return /^[^/:]+:/.test(address) && !/^(?:file:\/\/|ext::)/.test(address);
}

/** The addresses on the network behind remotes. With no name, those of the default remote. */
export function remoteAddresses(
  names: readonly Word[] | "all",
  use: "fetch" | "push",
  does: Does,
  git?: ProgramCall,
): Word[] {
  // An address that the line shows has been reported already.
  if (names !== "all" && names.length > 0 && names.every(isNetworkAddress)) return [];
  if (does.resolve(".") === undefined || (names !== "all" && !names.every(isKnown)))
    return [unknown(Trust.wild)];
  const saved = new SavedSettings(does, git);
  const forPush = (key: string) => (use === "push" ? saved.values(key) : []);
  const usual = [
    "origin",
    ...saved.values(`branch.${saved.branch}.remote`),
    ...forPush("remote.pushdefault"),
    ...forPush(`branch.${saved.branch}.pushremote`),
  ].slice(-1);
  const all = saved.each("remote", "url").map(([name]) => name);
  const rewrites = [
    ...(use === "push" ? saved.each("url", "pushinsteadof") : []),
    ...saved.each("url", "insteadof"),
  ].sort(([, a], [, b]) => b.length - a.length);
  return (names === "all" ? all : names.length > 0 ? names : usual)
    .flatMap((name) => {
      const lists = [forPush(`remote.${name}.pushurl`), saved.values(`remote.${name}.url`)];
      return lists.find((urls) => urls.length > 0) ?? [name];
    })
    .map((url) => {
      const [base, start] = rewrites.find(([, each]) => url.startsWith(each)) ?? ["", ""];
      return base + url.slice(start.length);
    })
    .filter(isNetworkAddress)
    .map((address) => address.replace(/^\w+::/, ""));
}
