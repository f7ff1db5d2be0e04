import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { jsonLines, project } from "../../test/cli.js";

const STDIN = ["check", "writer.md", "--stdin", "--json"];
const read = (file_path) => JSON.stringify({ tool: "Read", input: { file_path } });
const verdicts = (stdout) => jsonLines(stdout).map(({ verdict }) => verdict);

test.each([
  [["Read(a.txt)", "Write(docs/a.md)"], ["allow", "allow"], 0],
  [["Read(.env)", "Read(a.txt)"], ["deny", "allow"], 1],
  [["WebSearch"], ["ask"], 1],
])("%j gives %j and status %i", (calls, expected, code) => {
  const { status, stdout, stderr } = project().run(["check", "writer.md", "--json", ...calls]);
  expect([verdicts(stdout), status, stderr]).toEqual([expected, code, ""]);
  for (const line of jsonLines(stdout)) {
    expect(Object.keys(line)).toEqual(["verdict", "rule", "reason", "hint"]);
  }
});

test("a shell line is judged as in the sandbox of a run, and a fetch is not", () => {
  const { run } = project({
    "p.md": '---\nsandbox: { allowed_domains: ["localhost:1"] }\n---\nHi',
  });
  const calls = ["Bash(curl localhost:3000)", "WebFetch(http://localhost:3000)"];
  expect(verdicts(run(["check", "p.md", "--json", ...calls]).stdout)).toEqual(["allow", "deny"]);
});

test("a refusal names its rule and what would work", () => {
  const { stdout } = project().run(["check", "writer.md", "Read(./.env)"]);
  expect(stdout).toMatch(/^deny +Read\(\.\/\.env\)\n.+\n +rule: Read\(\.env\)\n +hint: .+\n$/);
});

test("colour appears only when wanted", () => {
  const { run } = project();
  const args = ["check", "writer.md", "Read(a)"];
  expect(run(args, { env: { FORCE_COLOR: "1" } }).stdout).toContain("\x1b[32mallow");
  expect(run(args).stdout).not.toContain("\x1b");
});

test("paths start at the working directory, and rules at the root", () => {
  const { run } = project({ "docs/a.md": "" });
  const args = ["check", "../writer.md", "Write(a.md)"];
  expect(run(args, { cwd: "docs" }).status).toBe(0);
  expect(run([...args, "--root", "."], { cwd: "docs" }).status).toBe(1);
});

test("a BOM, CRLF, blank lines and no last newline change nothing", () => {
  const input = `\ufeff${read("a")}\r\n\r\n  \n${read(".env")}\r\n${read("é\u2028")}`;
  const { status, stdout } = project().run(STDIN, { input });
  expect([verdicts(stdout), status]).toEqual([["allow", "deny", "allow"], 1]);
});

test.each([
  ["not JSON", () => "Read(a)"],
  ["needs a name", () => '{"input":{}}'],
  ["an object", () => '{"tool":"Read","input":[]}'],
  ["not UTF-8", () => Buffer.from(`\ufeff${read("a")}`, "utf16le")],
  ["over the limit", () => Buffer.alloc(65 * 2 ** 20, "x")],
])("a bad line (%s) is denied in its place", (problem, line) => {
  const parts = [`${read("a")}\n\n`, line(), `\n${read("b")}\n`];
  const input = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { status, stdout } = project().run(STDIN, { input });
  expect([verdicts(stdout), status]).toEqual([["allow", "deny", "allow"], 2]);
  expect(jsonLines(stdout)[1].reason).toMatch(new RegExp(`^Line 3 .*${problem}`));
});

test("answers a line before input ends, and leaves quietly when its reader does", async () => {
  const child = project().start(STDIN);
  const closed = once(child, "close");
  const stderr = text(child.stderr);
  child.stdin.write(`${read("a")}\n`);
  const [answer] = await once(child.stdout, "data");
  expect(verdicts(String(answer))).toEqual(["allow"]);

  await once(child.stdout.destroy(), "close");
  child.stdin.write(`${read("b")}\n`);
  expect([(await closed)[0], await stderr]).toEqual([141, ""]);
});
