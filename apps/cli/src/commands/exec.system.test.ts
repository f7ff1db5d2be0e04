import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { project } from "../../test/cli.js";
import { openTerminal } from "../../test/terminal.js";

const FILES = {
  ".gitignore": "dist\n",
  "home/.keep": "",
  "package.json": JSON.stringify({ scripts: { test: "sh test.sh" } }),
  "test.sh": 'mkdir dist; echo "key=$API_KEY"; echo x > package.json; exit 3',
};

test("runs a role's command with its limits, and ends with the command's status", () => {
  const { run } = project(FILES);
  const env = { API_KEY: "quince" };
  const { stdout, stderr, status } = run(["exec", "reviewer", "--", "npm", "test"], { env });
  expect([stdout.trim().split("\n").at(-1), status]).toEqual(["key=", 3]);
  expect(stderr).toContain('add "package.json" to sandbox.writable');
  expect(run(["exec", "implementer", "--", "ls -d dist && npm pkg get scripts.test"]).stdout).toBe(
    'dist\n"sh test.sh"\n',
  );
});

test("several words stay as they are, and standard input reaches the command", () => {
  const { run } = project();
  const words = ["printf", "%s|", "a b", "$(touch made)", "*", ""];
  expect(run(["exec", "implementer", "--", ...words]).stdout).toBe("a b|$(touch made)|*||");
  expect(run(["exec", "implementer", "--", "cat"], { input: "piped" }).stdout).toBe("piped");
});

test("a program can open its own output, and a reader that goes ends it", async () => {
  const { run, start } = project();
  const line = "echo out > /dev/stdout; echo error > /dev/stderr";
  expect(run(["exec", "implementer", "--", line])).toMatchObject({
    stdout: "out\n",
    stderr: "error\n",
  });
  const child = start(["exec", "implementer", "--", "yes"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [141, null]]);
});

test("a command that the persona refuses does not run", () => {
  const { run } = project();
  const { stderr, status } = run(["exec", "reviewer", "--", "touch", "made"]);
  expect([stderr, status]).toEqual([expect.stringContaining("permissions.allowed_tools"), 1]);
  expect(run(["exec", "implementer", "--", "test -e made"]).status).toBe(1);
});

test("without bubblewrap it names the cure", () => {
  const { run } = project();
  const { stderr, status } = run(["exec", "implementer", "--", "true"], { env: { PATH: "/none" } });
  expect([stderr, status]).toEqual([expect.stringContaining("apt-get install bubblewrap"), 2]);
});

test("on a terminal, a program can prompt, and Ctrl-C ends it", async () => {
  const terminal = await openTerminal([], {
    "ask.sh": 'echo Which word; read word; echo "got $word"; sleep 99',
  });
  terminal.type('persona exec implementer -- sh ask.sh; echo "status $?"');
  await terminal.sees("Which word");
  terminal.type("medlar");
  await terminal.sees("got medlar");
  terminal.press("C-c");
  await terminal.sees("status 130");
});

test("the proxy tells a program why it refuses", () => {
  const { run } = project({ "get.sh": 'curl -si --noproxy "" "$HTTP_PROXY"' });
  const { stdout } = run(["exec", "implementer", "--", "sh", "get.sh"]);
  expect(stdout).toMatch(/^HTTP\/1.1 403 [\s\S]*Programs may not reach localhost/);
});
