import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entries, toText } from "./git.js";

/** What a private repository holds. It reads objects from the folders in `borrows`, and never writes there. */
export interface Repository {
  readonly objectFormat: string;
  readonly borrows: readonly string[];
  /** A ref name or a commit. */
  readonly head: string;
  readonly refs: Readonly<Record<string, string>>;
  readonly shallow: string;
  readonly exclude: string;
  readonly config?: readonly Setting[];
  readonly attributes?: string;
}

/** A git configuration key and its value. */
export type Setting = readonly [key: string, value: string];

/** Attributes under which git stores and restores files byte for byte, and runs no filter. */
export const VERBATIM = "* -text -filter -ident !eol !working-tree-encoding !diff\n";

/** Writes a git folder as gitrepository-layout(5) describes, which saves several processes a step. */
export function writeRepository(gitDir: string, repository: Repository): void {
  const { objectFormat, borrows, head, refs, config = [] } = repository;
  const format: Setting[] = [
    ["core.repositoryformatversion", objectFormat === "sha1" ? "0" : "1"],
    ...(objectFormat === "sha1" ? [] : [["extensions.objectformat", objectFormat] as const]),
  ];
  const files = {
    HEAD: head.startsWith("refs/") ? `ref: ${head}\n` : `${head}\n`,
    config: [...format, ...config].map(formatSetting).join(""),
    "packed-refs": Object.entries(refs)
      .map(([name, id]) => `${id} ${name}\n`)
      .join(""),
    shallow: repository.shallow,
    "objects/info/alternates": borrows.map((folder) => `${folder}\n`).join(""),
    "info/exclude": repository.exclude,
    "info/attributes": repository.attributes,
  };
  for (const folder of ["objects/info", "refs", "info"]) {
    mkdirSync(join(gitDir, folder), { recursive: true });
  }
  for (const [name, text] of Object.entries(files)) {
    if (text) writeFileSync(join(gitDir, name), text);
  }
}

/** The settings in the output of `git config --list -z`. */
export function parseSettings(listing: string): Setting[] {
  return entries(toText(listing)).map((entry) => {
    const [key = "", ...lines] = entry.split("\n");
    return [key, lines.length > 0 ? lines.join("\n") : "true"];
  });
}

/** The commit at HEAD, unless its branch has none yet. */
export const headCommit = ({
  head,
  refs,
}: Pick<Repository, "head" | "refs">): string | undefined =>
  head.startsWith("refs/") ? refs[head] : head;

function formatSetting([key, value]: Setting): string {
  const [section, ...middle] = key.split(".");
  const name = middle.pop();
  const subsection = middle.length > 0 ? ` ${quote(middle.join("."))}` : "";
  return `[${section}${subsection}]\n\t${name} = ${quote(value)}\n`;
}

const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
