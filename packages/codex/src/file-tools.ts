import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { isAbsolute, relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type CallerTool, type Launch, LIMITS } from "@personakit/core";
import { isWithin } from "@personakit/core/internal";
import type { Fields } from "@personakit/host-kit";

const MOST_LINES = 2000;
const MOST_RESULTS = 300;
const MOST_COLUMNS = 2000;

const text = (description: string) => ({ type: "string", description });
const schemaOf = (required: string, properties: Fields) => ({
  type: "object",
  properties,
  required: [required],
});

/**
 * Codex reads and searches only through its shell, which a persona may lack. These tools do what
 * `Read`, `Grep` and `Glob` allow, and no more. `ripgrep` is the path of that program.
 */
export function fileTools(launch: Launch, ripgrep: string): CallerTool[] {
  const { cwd, policy } = launch;
  const shown = (path: string): string => (isWithin(cwd, path) ? relative(cwd, path) : path);

  /** Each line of ripgrep's output starts with a path. `pick` is given it and the rest. */
  async function search(
    args: readonly string[],
    pick: (path: string, rest: string) => string | undefined,
  ): Promise<string> {
    if (!ripgrep) throw new Error("Searching needs ripgrep. Ask the user to install it.");
    const child = spawn(ripgrep, ["--no-config", "--hidden", ...args], {
      cwd,
      env: { HOME: launch.env.HOME },
      stdio: ["ignore", "pipe", "pipe"],
    });
    let errors = "";
    child.stderr.on("data", (chunk) => (errors = (errors + chunk).slice(0, MOST_COLUMNS)));
    const closed = once(child, "close");
    const found: string[] = [];
    for await (const line of createInterface({ input: child.stdout })) {
      const [path = "", rest = ""] = line.split("\0");
      const picked = isAbsolute(path) && pick(path, rest);
      if (!picked || policy.checkPath(path, "read").verdict !== "allow") continue;
      if (found.push(picked) < MOST_RESULTS) continue;
      child.kill();
      return `${found.join("\n")}\n(There may be more. Narrow the search.)`;
    }
    await closed;
    if (found.length === 0 && errors) throw new Error(errors.trim());
    return found.join("\n") || "Nothing was found.";
  }

  const read: CallerTool = {
    name: "Read",
    description: `Reads a text file, with line numbers, up to ${MOST_LINES} lines at a time.`,
    inputSchema: schemaOf("file_path", {
      file_path: text("Absolute, or from the working directory."),
      offset: { type: "integer", description: "The first line, counted from 1." },
      limit: { type: "integer", description: "How many lines." },
    }),
    async call({ file_path, offset, limit }) {
      const path = resolve(cwd, String(file_path));
      const stats = await stat(path);
      if (!stats.isFile()) throw new Error(`${path} is not a file. List a folder with Glob.`);
      if (stats.size > LIMITS.mcpMessageBytes) throw new Error(`${path} is too large. Use Grep.`);
      const lines = (await readFile(path, "utf8")).replace(/\n$/, "").split("\n");
      const first = Math.max(Number(offset) || 1, 1);
      const next = first + Math.min(Number(limit) || MOST_LINES, MOST_LINES);
      const numbered = lines
        .slice(first - 1, next - 1)
        .map((line, at) => `${first + at}\t${line.slice(0, MOST_COLUMNS)}`);
      const more = next <= lines.length ? [`(The file has ${lines.length} lines.)`] : [];
      return [...numbered, ...more].join("\n");
    },
  };
  const grep: CallerTool = {
    name: "Grep",
    description: "Finds the lines that match a pattern, in files that git does not ignore.",
    inputSchema: schemaOf("pattern", {
      pattern: text("A regular expression for ripgrep. Start it with (?i) to ignore case."),
      path: text("A file or folder. Defaults to the working directory."),
      glob: text("Only such files, as in *.ts"),
    }),
    call({ pattern, path, glob }) {
      // The guard has added what the persona may not read, last, where it wins.
      const globs = [...(String(glob ?? "").match(/\S+/g) ?? []), "!.git"];
      const format = ["--null", "-Hn", `--max-columns=${MOST_COLUMNS}`];
      const what = [`--regexp=${pattern}`, resolve(cwd, String(path ?? ""))];
      const args = [...format, ...globs.map((each) => `--glob=${each}`), ...what];
      return search(args, (file, rest) => rest && `${shown(file)}:${rest}`);
    },
  };
  const glob: CallerTool = {
    name: "Glob",
    description: "Lists the files whose paths match a pattern, except those that git ignores.",
    inputSchema: schemaOf("pattern", {
      pattern: text("Such as src/**/*.ts"),
      path: text("The folder to look in. Defaults to the working directory."),
    }),
    async call({ pattern, path }) {
      const { Minimatch } = await import("minimatch");
      const [, fixed = "", rest = ""] = /^([^*?[{]*\/)?(.*)$/s.exec(String(pattern)) ?? [];
      const folder = resolve(cwd, String(path ?? ""), fixed);
      const matcher = new Minimatch(rest || "*", { dot: true });
      return search(["--files", "--glob=!.git", folder], (file) =>
        matcher.match(relative(folder, file)) ? shown(file) : undefined,
      );
    },
  };
  return [read, grep, glob];
}
