import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createPolicy, diffAccess, parsePersona } from "../../index.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "pk-")));
symlinkSync("/etc", join(root, "link"));
afterAll(() => rmSync(root, { recursive: true }));

const personaOf = (permissions) =>
  parsePersona(`---\n${JSON.stringify({ name: "p", permissions })}\n---\n`);
const allowing = (except) =>
  personaOf({
    allowed_tools: ["cat", "ls", "grep"].map((name) => ({ rule: `Bash(${name} *)`, except })),
  });

describe("a negated exception of a shell allow", () => {
  const policy = createPolicy(allowing(["!./**", "!/opt/docs/**", "private"]), { root });
  const check = (command) => policy.check({ tool: "Bash", input: { command } });

  it.each([
    "ls",
    "cat a",
    `cat ${root}/a`,
    "cat /opt/docs/a",
    "grep -r a .",
    "ls | grep a/b 2>/dev/null",
  ])("allows %s", (line) => {
    expect(check(line).verdict).toBe("allow");
  });

  it.each([
    "ls ..",
    "cat a /etc/hosts",
    "cat link/hosts",
    "cat < ../a",
    'cat "$a"',
    "cat private/a",
  ])("refuses %s", (line) => {
    expect(check(line).verdict).toBe("deny");
  });

  it.each([
    [["!./**"], [], true],
    [["!./**"], ["./**"], true],
    [["!./**"], ["!./**", "!/opt/**"], true],
    [["./a"], ["!./**"], true],
    [["!./**", "!/opt/**"], ["!./**"], false],
    [[], ["!./**"], false],
  ])("from %j to %j, widens is %s", (before, after, widens) => {
    expect(diffAccess(allowing(before), allowing(after), { root }).widens).toBe(widens);
  });

  it.each([
    ["deny", "Bash(rm *)"],
    ["ask", "Bash(rm *)"],
    ["allowed_tools", "Read"],
    ["allowed_tools", "Write(src/**)"],
    ["allowed_tools", "WebFetch"],
  ])("is an error in %s on %s", (list, rule) => {
    expect(() => personaOf({ [list]: [{ rule, except: ["!./**"] }] })).toThrow(
      /cannot be an exception/,
    );
  });
});
