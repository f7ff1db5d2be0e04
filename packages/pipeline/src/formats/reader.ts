import { posix } from "node:path";
import { type Diagnostic, PersonaError } from "@personakit/core";
import { didYouMean, isMapping, type Located, lookalikesIn } from "@personakit/core/internal";
import * as v from "valibot";
import { readProjectFile } from "./project-file.js";
import type { Block } from "./values.js";

/** Reads the parts of one pipeline, and collects what is wrong so that all of it is reported at once. */
export class Reader {
  readonly errors: Diagnostic[] = [];
  readonly unsupported: Diagnostic[] = [];
  readonly warnings: Diagnostic[] = [];
  readonly #files = new Map<string, string>();

  constructor(
    readonly root: string,
    /** The manifest's `project:` block. */
    readonly project?: Located,
  ) {}

  fail(node: Located, message: string, code = "invalid-value"): undefined {
    this.errors.push({ severity: "error", code, message, ...node.place });
    return undefined;
  }

  warn(node: Located, code: string, message: string): void {
    this.warnings.push({ severity: "warning", code, message, ...node.place });
  }

  /** Notes a feature that does not run here, as the file spells it. */
  refuse(node: Located, written: string, feature: string): undefined {
    const message = `\`${written}\` (${feature}) is not supported. Remove it, or run this pipeline with Wave.`;
    this.unsupported.push({ severity: "error", code: "unsupported", message, ...node.place });
    return undefined;
  }

  /** A block's checked values, or `undefined` after an error. An absent block is an empty one. */
  block<Entries extends v.ObjectEntries>(
    node: Located,
    { schema, refused }: Block<Entries>,
  ): v.InferOutput<typeof schema> | undefined {
    const value = node.value ?? {};
    const known = Object.keys(schema.entries);
    if (!isMapping(value)) {
      const example = known.slice(0, 3).join(", ");
      return this.fail(node, `This must be a block of \`key: value\` lines (${example}).`);
    }
    const before = this.errors.length;
    for (const key of Object.keys(value)) {
      if (known.includes(key)) {
        // A command may print any character, and so may a title.
        if (!/^(?:script|command|name|example)$/.test(key) || /^[“‘]/.test(String(value[key])))
          this.errors.push(...lookalikesIn(key, node.at(key)));
        continue;
      }
      const feature = Object.hasOwn(refused, key) ? refused[key] : undefined;
      if (feature) this.refuse(node.at(key), key, feature);
      else {
        const message = `\`${key}\` is not a key here. ${didYouMean(key, known)}`;
        this.fail(node.at(key), message, "unknown-key");
      }
    }
    const result = v.safeParse(schema, value);
    for (const issue of result.issues ?? []) {
      const path = issue.path?.map(({ key }) => key as string | number) ?? [];
      const expected = issue.input === undefined ? "given" : issue.message;
      this.fail(node.at(...path), `\`${path.join(".")}\` must be ${expected}.`);
    }
    return result.success && this.errors.length === before ? result.output : undefined;
  }

  /** Reads each item of a list, leaving out those that fail. */
  each<Item>(node: Located, read: (item: Located) => Item | undefined): Item[] {
    const items = Array.isArray(node.value) ? node.value : [];
    return items.flatMap((_, index) => read(node.at(index)) ?? []);
  }

  /** A path in its plain spelling. It may not leave the folder that it is relative to. */
  path(node: Located, written: string): string {
    const path = posix.normalize(written).replace(/(.)\/$/, "$1");
    if (posix.isAbsolute(path) || path.split("/")[0] === "..") {
      const message = `${JSON.stringify(written)} leaves the project. Write a relative path inside it.`;
      this.fail(node, message, "outside-project");
    }
    return path;
  }

  /** The text of the project file that `node` names. Each file is read once. */
  file(node: Located): string | undefined {
    const name = String(node.value);
    try {
      const text = this.#files.get(name) ?? readProjectFile(this.root, name, node.place);
      this.#files.set(name, text);
      return text;
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      this.errors.push(...error.diagnostics);
      return undefined;
    }
  }

  /** Names become file names, and some file systems ignore letter case. */
  requireUnique(named: readonly (readonly [name: string, node: Located])[], what: string): void {
    const seen = new Set<string>();
    for (const [name, node] of named) {
      if (seen.has(name.toLowerCase())) {
        this.fail(node, `Two ${what} are named "${name}". Rename one.`, "duplicate-name");
      }
      seen.add(name.toLowerCase());
    }
  }
}
