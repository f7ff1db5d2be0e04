import { on, once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { jsonLines, project } from "../../test/cli.js";

const FOLDER = ".local/state/personakit/oauth";

test.each([
  ["in the project", false],
  ["outside it", true],
])("no tool, line or program reads a saved login, with the home folder %s", (_, isOutside) => {
  const { root, run } = project({ "print.sh": `echo ran; cat ~/${FOLDER}/*` });
  const HOME = join(isOutside ? project().root : root, "home");
  mkdirSync(join(HOME, FOLDER), { recursive: true });
  writeFileSync(join(HOME, FOLDER, "a.json"), "quince");
  writeFileSync(join(HOME, "note"), "medlar");
  const env = { HOME, XDG_STATE_HOME: join(root, "elsewhere") };
  const calls = [
    `Read(${HOME}/${FOLDER}/a.json)`,
    `Write(${HOME}/${FOLDER}/a.json)`,
    `Bash(cat ~/${FOLDER}/*)`,
    "Bash(grep -r token ~/.local)",
  ];
  const verdicts = jsonLines(run(["check", "implementer", "--json", ...calls], { env }).stdout);
  expect(verdicts).toMatchObject(calls.map(() => ({ verdict: "deny" })));
  const line = "sh print.sh; cat ~/note";
  expect(run(["exec", "implementer", "--", line], { env }).stdout).toBe("ran\nmedlar");
});

test("a program that is already running does not see the first login", async () => {
  const { root, start } = project({
    "home/.keep": "",
    "wait.sh": `echo ready >&2; read line; cat ~/${FOLDER}/*; echo ran`,
  });
  const child = start(["exec", "implementer", "--", "sh wait.sh"]);
  for await (const [said] of on(child.stderr, "data")) if (String(said).includes("ready")) break;
  mkdirSync(join(root, "home", FOLDER), { recursive: true });
  writeFileSync(join(root, "home", FOLDER, "a.json"), "quince");
  child.stdin.end("go\n");
  const [printed] = await Promise.all([text(child.stdout), once(child, "exit")]);
  expect(printed).toBe("ran\n");
});
