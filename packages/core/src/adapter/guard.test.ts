import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeProject, permit, personaOf, policyOf } from "../../test/project.js";
import { createGuard, createPolicy, reportLimits, settleCall } from "../index.js";

const TABLE = {
  runCommand: { as: "Bash", args: { command: "cmd", cwd: "folder" } },
  open: { as: "Read", args: { file_path: "target" } },
  find: { as: "Grep", args: { path: "where" } },
  findSome: { as: "Grep", args: { path: "where", glob: "only" } },
  fs_read: { as: "mcp__fs__read_text_file", args: { path: "file" } },
};

function guardOf(policy, options = {}) {
  const records = [];
  const guard = createGuard(policy, {
    tools: TABLE,
    onDecision: (r) => records.push(r),
    ...options,
  });
  return { ...guard, records, call: (tool, input) => guard.decide({ tool, input }) };
}

describe("a tool table", () => {
  const root = makeProject({ files: ["sub/.env", "docs/a.md"] });
  const policy = permit(["Bash", "Read", "Grep"], ["Bash(git push*)", "Read(sub/.env)"], { root });

  test("gives the host's tools the rules of ours", async () => {
    const guard = guardOf(policy);
    expect(guard.filter(["runCommand", "other", "open"])).toEqual(["runCommand", "open"]);
    expect(await guard.call("runCommand", { cmd: "git push" })).toMatchObject({
      verdict: "deny",
      rule: "Bash(git push*)",
    });
    expect((await guard.call("runCommand", { cmd: "git log" })).verdict).toBe("allow");
    expect((await guard.call("open", { target: "sub/.env" })).rule).toBe("Read(sub/.env)");
    expect((await guard.call("runCommand", { cmd: "cat .env", folder: "sub" })).rule).toBe(
      "Read(sub/.env)",
    );
  });

  test("an argument under our name cannot stand in for the host's", async () => {
    const guard = guardOf(policy);
    expect((await guard.call("runCommand", { cmd: "git push", command: "ls" })).verdict).toBe(
      "deny",
    );
    expect((await guard.call("runCommand", { cmd: "cat sub/.env", cwd: "docs" })).verdict).toBe(
      "deny",
    );
    expect(await guard.call("runCommand", { command: "ls" })).toMatchObject({
      verdict: "deny",
      hint: 'Pass "cmd" as a string.',
    });
  });

  test("a changed input comes back in the host's shape", async () => {
    const guard = guardOf(policy);
    expect((await guard.call("fs_read", { file: "docs/a.md", head: 1 })).input).toEqual({
      file: join(root, "docs/a.md"),
      head: 1,
    });
    const { input } = await guard.call("findSome", { pattern: "x", where: "sub" });
    expect(input).toEqual({
      pattern: "x",
      where: "sub",
      only: expect.stringContaining("!**/.env"),
    });
  });

  test("a search with no place for exclusions is refused over a denied file", async () => {
    const guard = guardOf(policy);
    expect((await guard.call("find", { pattern: "x" })).rule).toBe("Read(sub/.env)");
    expect(await guard.call("find", { pattern: "x", where: "docs" })).toEqual(
      expect.not.objectContaining({ input: expect.anything() }),
    );
    expect(guard.records.map(({ verdict }) => verdict)).toEqual(["deny", "allow"]);
  });

  test("rules may use the host's name too", async () => {
    expect(guardOf(permit(["*"], ["runCommand"])).filter(["runCommand", "Bash"])).toEqual(["Bash"]);
    expect(guardOf(permit(["open"])).filter(["open", "Read"])).toEqual(["open"]);
  });

  test("a misspelt tool is an error", () => {
    expect(() => createGuard(policy, { tools: { run: { as: "Bsah" } } })).toThrow('as: "Bash"');
  });
});

describe("records", () => {
  const asking = policyOf({
    permissions: { allowed_tools: ["Bash", "Write"], ask: ["Bash(npm *)"] },
  });

  test("each call has one, with who decided, and is counted", async () => {
    const answers = [true, false];
    const guard = guardOf(asking, { approve: async () => answers.shift() });
    for (const cmd of ["ls", "npm ci", "npm test"]) await guard.call("runCommand", { cmd });
    await guard.call("Write", { file_path: "a.txt", content: "private" });
    expect(
      guard.records.map(({ tool, argument, verdict, by }) => [tool, argument, verdict, by]),
    ).toEqual([
      ["Bash", "ls", "allow", "policy"],
      ["Bash", "npm ci", "allow", "person"],
      ["Bash", "npm test", "deny", "person"],
      ["Write", "a.txt", "allow", "policy"],
    ]);
    expect(guard.counts).toEqual({ allow: 3, ask: 0, deny: 1 });
  });

  test("any other tool's has its own name, and what was judged", async () => {
    const guard = guardOf(permit(["*"]));
    await guard.call("create", { title: "x" });
    await guard.call("mcp__sh__run", { command: "ls" });
    await guard.call("mcp__web__open", { url: "https://a.test" });
    await guard.call("mcp__s__save", { content: "/private", file: "a.txt" });
    expect(guard.records.map(({ tool, argument }) => [tool, argument])).toEqual([
      ["create", undefined],
      ["mcp__sh__run", "ls"],
      ["mcp__web__open", "https://a.test"],
      ["mcp__s__save", "a.txt"],
    ]);
  });

  test("a call that the host overrules is reported once, as refused", () => {
    const guard = guardOf(asking);
    const open = guard.begin({ tool: "Bash", input: { command: "ls" } });
    expect(guard.records).toEqual([]);
    open.overrule({ verdict: "deny", rule: null, reason: "No.", hint: null }, "host");
    open.end();
    open.end();
    expect(guard.records).toMatchObject([{ verdict: "deny", by: "host" }]);
  });

  test("a record that cannot be kept stops the call", async () => {
    const onDecision = () => {
      throw new Error("disk full");
    };
    await expect(guardOf(asking, { onDecision }).call("Bash", { command: "ls" })).rejects.toThrow(
      "disk full",
    );
  });

  test("unattended, an ask and a write outside the project are refused", async () => {
    const guard = guardOf(asking);
    expect((await guard.call("Bash", { command: "npm ci" })).verdict).toBe("deny");
    expect((await guard.call("Write", { file_path: "/elsewhere/a" })).rule).toBe("project root");
  });
});

test("a yes does not hold for a link that moved while the person thought", async () => {
  const root = makeProject({ files: ["asked/a", "secret/a"], links: { link: "asked" } });
  const permissions = {
    allowed_tools: ["Read"],
    ask: ["Read(asked/**)"],
    deny: ["Read(secret/**)"],
  };
  const approve = async () => {
    rmSync(join(root, "link"));
    symlinkSync("secret", join(root, "link"));
    return true;
  };
  const guard = guardOf(policyOf({ permissions }, { root }), { approve });
  expect((await guard.call("Read", { file_path: "link/a" })).rule).toBe("Read(secret/**)");
});

test("two guards on one policy affect neither each other nor the policy", async () => {
  const policy = createPolicy(personaOf({ toolFilter: { preset: "readonly" } }));
  const call = { tool: "mcp__db__query" };
  const [trusting, wary] = [createGuard(policy), createGuard(policy)];
  trusting.filter([{ name: call.tool, annotations: { readOnlyHint: true } }]);
  wary.filter([{ name: call.tool, annotations: { readOnlyHint: false } }]);
  const verdicts = async () =>
    (await Promise.all([trusting.decide(call), wary.decide(call), settleCall(policy, call)])).map(
      ({ verdict }) => verdict,
    );
  expect(await verdicts()).toEqual(["allow", "deny", "deny"]);
  policy.filter([{ name: call.tool, annotations: { readOnlyHint: true } }]);
  expect(await verdicts()).toEqual(["allow", "deny", "allow"]);
});

test("reportLimits loses what only a sandbox holds, unless the host says how", () => {
  const policy = permit(["Bash"], ["Write(locked/**)", "Bash(git push*)"]);
  const statuses = (options) => reportLimits(policy, options).map(({ status }) => status);
  expect(statuses()).toEqual(["enforced", "lost", "enforced"]);
  expect(statuses({ hasShell: false })).not.toContain("lost");
  const pastText = () => ({ status: "narrowed", reason: "By a container." });
  expect(statuses({ pastText })).toEqual(["enforced", "narrowed", "enforced"]);
});
