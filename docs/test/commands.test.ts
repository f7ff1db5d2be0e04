import { execFileSync } from "node:child_process";
import { parse } from "shell-quote";
import { expect, test } from "vitest";
import { main, project } from "../../apps/cli/test/cli.js";
import { blocksIn } from "./pages.js";

/** The arguments of each `persona` command on a line. No shell runs it. */
function personaCommands(line) {
  const commands = [[]];
  for (const word of parse(line, (name) => `$${name}`)) {
    if (typeof word === "string") commands.at(-1).push(word);
    else if (word.op === "glob") commands.at(-1).push(word.pattern);
    else commands.push([]);
  }
  return commands.filter(([program]) => program === "persona").map((words) => words.slice(1));
}

const helps = new Map();

/** The commands and flags that `--help` lists. */
function helpOf(path) {
  const key = path.join(" ");
  if (!helps.has(key)) {
    helps.set(key, execFileSync(process.execPath, [main, ...path, "--help"], { encoding: "utf8" }));
  }
  const section = (title) => helps.get(key).split(`\n${title}:\n`)[1]?.split("\n\n")[0] ?? "";
  return {
    commands: section("Commands").match(/(?<=^ {2})\w[\w-]*/gm) ?? [],
    flags: section("Options").match(/(?<=^ {2}(?:-\w, )?)-[\w-]+/gm) ?? [],
  };
}

const shown = blocksIn("sh").flatMap(({ place, code }) =>
  code
    .replaceAll("\\\n", " ")
    .split("\n")
    .flatMap(personaCommands)
    .map((args) => [place, args.join(" "), args]),
);

test.each(shown)("%s: persona %s exists", (_place, _line, args) => {
  const path = [];
  for (const word of args) {
    const { commands } = helpOf(path);
    if (commands.length === 0 || word.startsWith("-")) break;
    expect(commands).toContain(word);
    path.push(word);
  }
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const flags = own.filter((word) => /^--?\w/.test(word)).map((word) => word.split("=")[0]);
  expect(helpOf(path).flags).toEqual(expect.arrayContaining(flags));
});

/** The personas of a page, each saved under the path in its first comment, or else as NAME.md. */
function personaFiles(page) {
  const blocks = blocksIn("markdown", "yaml").filter(({ file }) => file === page);
  return Object.fromEntries(
    blocks.flatMap(({ code }) => {
      const path = /^# (\S+\.(?:md|yaml))$/m.exec(code)?.[1];
      const name = /^name: (.+)$/m.exec(code)?.[1];
      return path || name ? [[path ?? `${name}.md`, code]] : [];
    }),
  );
}

test.each(blocksIn("console"))("the output at $place is real", ({ file, code }) => {
  const { run } = project(personaFiles(file));
  const transcript = code.match(/^\$ .+$/gm).map((line) => {
    const { stdout, stderr } = run(personaCommands(line.slice(2))[0]);
    return `${line}\n${stderr}${stdout}`;
  });
  expect(transcript.join("")).toBe(code);
});
