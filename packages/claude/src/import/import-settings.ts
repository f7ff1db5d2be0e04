import { homedir } from "node:os";
import { basename, dirname, relative, resolve } from "node:path";
import { type Diagnostic, type Launch, PersonaError, type Verdict } from "@personakit/core";
import { createBlanker, isMapping, isWithin, patternOf, realPath } from "@personakit/core/internal";
import * as v from "valibot";
import { configFolder } from "../folders.js";
import { SANDBOX_SETTINGS, sandboxLimits } from "../settings.js";
import { distinct, type Rules, scopesOf, withDefaults } from "./default-rules.js";
import { notCarried } from "./other-settings.js";
import { readAllows, toGlob, writeAllow } from "./path-rules.js";
import { type KeyPath, readSettingsFile, type SettingsFile } from "./settings-file.js";
import { loads, translateRule } from "./translate-rule.js";
import { type ImportedRule, type Origin, textOf } from "./translation.js";

/** Where the persona will be used. */
export interface ImportOptions {
  /** The project root. */
  readonly root: string;
  /** For `HOME` and `CLAUDE_CONFIG_DIR`. The default is `process.env`. */
  readonly env?: Launch["env"];
}

/** Keys for a persona's frontmatter. */
export interface ImportedKeys {
  permissions: {
    allowed_tools: ImportedRule[];
    ask?: ImportedRule[];
    deny?: ImportedRule[];
    ignore_case?: boolean;
  };
  sandbox?: { allowed_domains: string[]; writable?: string[] };
}

/** Settings files as persona keys, and a warning for each thing whose meaning is not kept. */
export interface ImportedSettings {
  readonly keys: ImportedKeys;
  readonly diagnostics: Diagnostic[];
}

const NO_RULE =
  "Where Claude Code has no rule, it asks you. The persona refuses instead: add what it needs to `allowed_tools` or `ask`.";

const blank = createBlanker({});

/** A folder as a pattern that also holds on a teammate's machine, if it can. */
function portable(folder: string, root: string, home: string): string {
  if (isWithin(root, folder)) return `./${patternOf(relative(root, folder))}`.replace(/\/$/, "");
  if (isWithin(home, folder)) return `~/${patternOf(relative(home, folder))}`.replace(/\/$/, "");
  return patternOf(folder).replace(/\/$/, "");
}

class SettingsImport {
  readonly diagnostics: Diagnostic[] = [];
  readonly rules: Rules = { allow: [], ask: [], deny: [] };
  readonly #file: string;
  readonly #settings: SettingsFile;
  readonly #starts: Omit<Origin, "list">;
  readonly #folderPattern: (folder: string) => string;

  constructor(file: string, { root, env = process.env }: ImportOptions) {
    this.#file = file;
    this.#settings = readSettingsFile(file);
    const [project, home] = [realPath(resolve(root)), realPath(env.HOME || homedir())];
    const folder = realPath(dirname(resolve(file)));
    const isUsers = folder === realPath(configFolder(env));
    // Another project's file, or a copy, is meant for this project.
    const isOwn = !isUsers && basename(folder) === ".claude" && isWithin(project, dirname(folder));
    const workFolder = isOwn ? dirname(folder) : project;
    const cwd = portable(workFolder, project, home);
    this.#starts = { cwd, base: isUsers ? portable(folder, project, home) : cwd };
    this.#folderPattern = (path) =>
      portable(
        resolve(
          workFolder,
          path.replace(/^~(?=\/|$)/, () => home),
        ),
        project,
        home,
      );
  }

  readRules(): void {
    const {
      permissions = {},
      ignorePatterns,
      sandbox: _sandbox,
      $schema: _,
      ...rest
    } = this.#settings.values;
    if (this.#settings.isLoose)
      this.#warn([], "Claude Code ignores this whole file, for its comments or trailing commas.");
    if (!isMapping(permissions)) this.#fail(["permissions"], "`permissions` must be an object.");
    const { allow, ask, deny, defaultMode, additionalDirectories, ...more } = permissions;

    this.#addWorkingFolders(additionalDirectories, defaultMode);
    for (const [list, entries] of [
      ["allow", allow],
      ["ask", ask],
      ["deny", deny],
    ] as const)
      for (const [text, path] of this.#texts(entries, ["permissions", list]))
        this.#add(text, list, path);
    for (const [text, path] of this.#texts(ignorePatterns, ["ignorePatterns"]))
      this.#add(`Read(${text})`, "deny", path);
    for (const key of Object.keys(more))
      this.#warn(["permissions", key], notCarried(`permissions.${key}`));
    for (const key of Object.keys(rest)) this.#warn([key], notCarried(key));
  }

  /** Where its relative paths start. */
  get cwd(): string {
    return this.#starts.cwd;
  }

  #warn(path: KeyPath, message: string, code = "setting-not-carried"): void {
    const line = this.#settings.lineOf(path);
    this.diagnostics.push({ severity: "warning", code, message, file: this.#file, line });
  }

  #fail(path: KeyPath, message: string): never {
    const place = { file: this.#file, line: this.#settings.lineOf(path) };
    throw PersonaError.of("bad-claude-settings", `${message} Fix it, then import again.`, place);
  }

  #texts(list: unknown, path: KeyPath): [string, KeyPath][] {
    const entries: [unknown, KeyPath][] = Array.isArray(list)
      ? list.map((entry, at) => [entry, [...path, at]])
      : [[list, path]];
    return entries.flatMap(([entry, at]) => {
      if (typeof entry === "string") return [[entry, at]];
      return entry == null ? [] : this.#fail(at, `\`${path.join(".")}\` must be a list of texts.`);
    });
  }

  #add(text: string, list: Verdict, path: KeyPath): void {
    const negated = list === "allow" && /^(?:Read|Edit)\(!(.+)\)$/.exec(text)?.[1];
    if (negated) {
      this.#takeOut(toGlob(negated, { ...this.#starts, list: "deny" }), text, path);
      return;
    }
    const { rules, note } = translateRule(text, { ...this.#starts, list });
    this.rules[list].push(...rules);
    const safe = blank(text);
    const shown = JSON.stringify(safe.length > 100 ? `${safe.slice(0, 100)}…` : safe);
    if (note)
      this.#warn(
        path,
        `The ${list} ${shown} ${note}`,
        rules.length > 0 ? "rule-widened" : "rule-not-carried",
      );
  }

  /** `Edit(!x)` takes a path out of the allows before it. Reading in the project needs none. */
  #takeOut(glob: string, text: string, path: KeyPath): void {
    if (text.startsWith("Read")) return;
    const fits = loads({ permissions: { allowed_tools: [{ rule: "Write", except: [glob] }] } });
    if (!fits)
      this.#warn(
        path,
        `${JSON.stringify(text)} cannot be carried, nor can the Edit allows before it.`,
      );
    this.rules.allow = this.rules.allow.flatMap((each) => {
      if (!/^(?:Edit|Write)\(\.\//.test(textOf(each))) return [each];
      const { except = [] } = typeof each === "string" ? {} : each;
      return fits ? [{ rule: textOf(each), except: [...except, glob] }] : [];
    });
  }

  #addWorkingFolders(additional: unknown, mode: unknown): void {
    const globs = [`${this.#starts.cwd}/**`];
    for (const [folder, path] of this.#texts(additional, [
      "permissions",
      "additionalDirectories",
    ])) {
      const glob = `${this.#folderPattern(folder)}/**`;
      if (loads({ permissions: { allowed_tools: readAllows(glob) } })) globs.push(glob);
      else
        this.#warn(
          path,
          `The folder ${JSON.stringify(folder)} is left out: a rule cannot spell it.`,
        );
    }
    this.rules.allow.push(...globs.flatMap(readAllows));
    if (mode === "acceptEdits") {
      for (const glob of globs)
        this.rules.allow.push(writeAllow("Edit", glob), writeAllow("Write", glob));
    } else if (mode !== undefined && !["default", "manual", "dontAsk"].includes(String(mode))) {
      const message = `The mode ${JSON.stringify(mode)} is not carried. The persona goes by the rules alone.`;
      this.#warn(["permissions", "defaultMode"], message);
    }
  }

  /** `fetched` are the hosts that WebFetch must still reach. */
  readSandbox(fetched: readonly string[]): ImportedKeys["sandbox"] {
    const block = this.#settings.values.sandbox;
    const parsed = v.safeParse(SANDBOX_SETTINGS, block ?? undefined);
    if (!parsed.success)
      this.#fail(["sandbox"], `\`sandbox\` cannot be read: ${parsed.issues[0].message}.`);
    const { deny, hosts, writable } = sandboxLimits(parsed.output, this.#starts.base);
    for (const rule of deny) {
      if (loads({ permissions: { deny: [rule] } })) this.rules.deny.push(rule);
      else this.#add(rule.replace(/\(\/(?!\/)/, "(//"), "deny", ["sandbox"]);
    }
    this.#reportUnread(block, parsed.output, ["sandbox"]);
    if (!parsed.output.enabled) {
      if (hosts.length + writable.length > 0)
        this.#warn(
          ["sandbox"],
          "`sandbox` is not enabled in this file, so only its denies are carried.",
        );
      return undefined;
    }
    const usable = (key: string, entries: string[]): string[] =>
      distinct(entries).filter((entry) => {
        const fits = loads({ sandbox: { [key]: [entry] } });
        if (!fits)
          this.#warn(
            ["sandbox"],
            `${JSON.stringify(entry)} is left out: sandbox.${key} cannot hold it.`,
          );
        return fits;
      });
    this.#warn(
      ["sandbox"],
      "Sandboxed commands need an allow here too, and the hosts of `sandbox` also bind WebFetch.",
    );
    const paths = usable("writable", writable);
    return {
      allowed_domains: usable("allowed_domains", [...hosts, ...fetched]),
      ...(paths.length > 0 && { writable: paths }),
    };
  }

  #reportUnread(written: unknown, read: unknown, path: KeyPath): void {
    if (!isMapping(written) || !isMapping(read)) return;
    for (const [key, value] of Object.entries(written)) {
      if (Object.hasOwn(read, key)) this.#reportUnread(value, read[key], [...path, key]);
      else this.#warn([...path, key], notCarried([...path, key].join(".")));
    }
  }
}

/**
 * Reads Claude Code's settings as the keys of a persona. Several files count together, as they do
 * there. An allow that cannot be carried exactly is narrowed or left out, and a deny or an ask is
 * widened.
 *
 * @throws PersonaError when a file cannot be read, or a list of rules has the wrong shape.
 */
export function importClaudeSettings(
  files: string | readonly string[],
  options: ImportOptions,
): ImportedSettings {
  const paths = [files].flat();
  const all = paths.map((file) => new SettingsImport(file, options));
  for (const each of all) each.readRules();
  const joined = (list: Verdict) => all.flatMap(({ rules }) => rules[list]);
  const fetched = scopesOf(joined("allow"), "WebFetch").map((each) => each.replace("domain:", ""));
  const sandboxes = all.flatMap((each) => each.readSandbox(fetched) ?? []);
  const hosts = distinct(sandboxes.flatMap((each) => each.allowed_domains));
  const writable = distinct(sandboxes.flatMap((each) => each.writable ?? []));
  const { allow, ask, deny } = withDefaults(
    { allow: joined("allow"), ask: joined("ask"), deny: joined("deny") },
    all.map(({ cwd }) => cwd),
  );
  const restricting = [...joined("ask"), ...joined("deny")];
  const restrictsPaths = ["Read", "Write", "Edit"].some(
    (tool) => scopesOf(restricting, tool).length > 0,
  );
  return {
    keys: {
      permissions: {
        allowed_tools: allow,
        ...(ask.length > 0 && { ask }),
        ...(deny.length > 0 && { deny }),
        // Claude Code's path rules ignore letter case on every system.
        ...(restrictsPaths && { ignore_case: true }),
      },
      ...(sandboxes.length > 0 && {
        sandbox: { allowed_domains: hosts, ...(writable.length > 0 && { writable }) },
      }),
    },
    diagnostics: [
      ...all.flatMap((each) => each.diagnostics.sort((a, b) => (a.line ?? 0) - (b.line ?? 0))),
      { severity: "warning", code: "unmatched-calls", message: NO_RULE, file: paths[0] },
    ],
  };
}
