import { describe, expect, test } from "vitest";
import { permit, personaOf, policyOf } from "../../test/project.js";
import { createPolicy } from "./create-policy.js";

const hinted = (name, readOnlyHint) => ({ name, annotations: { readOnlyHint } });

describe("names", () => {
  test("spellings of one tool are one tool", () => {
    const policy = policyOf({ mew: { tools: ["read", "web_fetch", "Task"] } });
    const offered = ["Read", "read", "WebFetch", "web_fetch", "Agent"];
    expect(policy.filter([...offered, "Bash"])).toEqual(offered);
  });

  test("a deny on the shell closes its other doors, and an allow opens none", () => {
    const doors = ["bash", "shell_background", "shell_monitor", "Monitor", "PowerShell"];
    expect(policyOf({ mew: { tools_deny: ["bash"] } }).filter([...doors, "read"])).toEqual([
      "read",
    ]);
    expect(permit(["Bash"]).filter(doors)).toEqual(["bash"]);
  });

  test("a deny ignores the letter case of a name", () => {
    expect(permit(["*"], ["mcp__Notes"]).verdict("mcp__notes__add")).toBe("deny");
  });

  test("a call must pass every block", () => {
    const policy = policyOf({
      tools: "Read, Write, Grep",
      permissions: { allowed_tools: ["Read", "Write(docs/**)", "Edit"] },
    });
    expect(policy.filter(["Read", "Write", "Grep", "Edit"])).toEqual(["Read", "Write"]);
    expect(policy.verdict("Write(src/a)")).toBe("deny");
  });

  test("an ask grants within permissions, but not past another block", () => {
    const permissions = { allowed_tools: ["Read"], ask: ["Write(docs/**)"] };
    expect(policyOf({ permissions }).verdict("Write(docs/a)")).toBe("ask");
    expect(policyOf({ permissions }).verdict("Write(src/a)")).toBe("deny");
    expect(policyOf({ permissions, tools: "Read" }).verdict("Write(docs/a)")).toBe("deny");
  });

  test("Write in permissions.deny closes all doors but those allowed by name", () => {
    const doors = ["Write", "Edit", "NotebookEdit", "mcp__fs__write_file", "mcp__fs__edit_file"];
    expect(permit(["*"], ["Write(*)"]).filter(doors)).toEqual([]);
    expect(permit(["mcp__fs"], ["Write"]).filter(doors)).toEqual([]);
    expect(permit(["Edit"], ["Write"]).filter(doors)).toEqual(["Edit", "mcp__fs__edit_file"]);
    expect(permit(["*"], ["Edit(*)"]).filter(doors)).toEqual([
      "Write",
      "NotebookEdit",
      "mcp__fs__write_file",
    ]);
    expect(policyOf({ disallowedTools: "Write" }).filter(doors)).toEqual(doors.slice(1));
  });

  test("an ask on Write covers the same doors", () => {
    const policy = policyOf({ permissions: { allowed_tools: ["*"], ask: ["Write"] } });
    expect(["Edit(a)", "mcp__fs__edit_file(a)"].map((call) => policy.verdict(call))).toEqual([
      "ask",
      "ask",
    ]);
  });

  test("an MCP tool can be denied, but not allowed, by the name that its server gives it", () => {
    expect(policyOf({ toolFilter: { exclude: ["purge"] } }).verdict("mcp__s__purge")).toBe("deny");
    expect(permit(["purge"]).verdict("mcp__s__purge")).toBe("deny");
  });

  test.each([
    [{ disallowedTools: "Wrte" }, "Did you mean Write?"],
    [{ permissions: { deny: ["Raed(.env)"] } }, "Did you mean Read?"],
    [{ permissions: { deny: ["Read(a.txt,b.txt)"] } }, '"Read(a.txt)", "Read(b.txt)"'],
    [{ disallowedTools: "Write Edit" }, '"Write, Edit"'],
    [{ blockedtools: ["Bash"] }, "would limit nothing"],
  ])("%j would lose its limit, so it is an error", (keys, cure) => {
    expect(() => personaOf(keys)).toThrow(cure);
  });

  test("access says how far a tool may be used", () => {
    const policy = permit(["Read", "Write(docs/**)"]);
    const access = ["Read", "Write", "Bash"].map((tool) => policy.access(tool).access);
    expect(access).toEqual(["allowed", "conditional", "hidden"]);
  });

  test("an unresolved parent is an error", () => {
    expect(() => createPolicy(personaOf({ extends: "navigator" }))).toThrow(/extends navigator/);
  });
});

describe("presets", () => {
  const readonly = () => policyOf({ toolFilter: { preset: "readonly" } });

  test.each([
    ["search_nodes", true],
    ["readGraph", true],
    ["open_nodes", true],
    ["search_and_replace", false],
    ["open_pull_request", false],
    ["get_weather", false],
  ])("with no annotation, %s is read-only: %s", (name, expected) => {
    expect(readonly().verdict(`mcp__s__${name}`)).toBe(expected ? "allow" : "deny");
  });

  test("check goes by the annotations that filter saw", () => {
    const policy = readonly();
    const tools = [hinted("mcp__s__get_weather", true), hinted("mcp__s__read_mail", false)];
    expect(policy.filter(tools)).toEqual([tools[0]]);
    expect(tools.map(({ name }) => policy.verdict(name))).toEqual(["allow", "deny"]);
  });

  test("a filter that matches nothing leaves no tools, and warns", () => {
    const warnings = [];
    const policy = policyOf(
      { toolFilter: { include: ["mcp__gone__*"] } },
      { onWarning: (w) => warnings.push(w.code) },
    );
    expect(policy.filter(["mcp__s__a"])).toEqual([]);
    expect(warnings).toEqual(["no-tools"]);
  });

  test("the explicit fallback never restores an excluded tool", () => {
    const policy = policyOf({
      toolFilter: { include: ["mcp__gone__*"], exclude: ["mcp__s__b"], fallback: "all" },
    });
    expect(policy.verdict("mcp__s__a")).toBe("deny");
    expect(policy.filter(["mcp__s__a", "mcp__s__b"])).toEqual(["mcp__s__a"]);
    expect([policy.verdict("mcp__s__a"), policy.verdict("mcp__s__b")]).toEqual(["allow", "deny"]);
    expect(policy.filter(["mcp__s__a", "mcp__gone__x"])).toEqual(["mcp__gone__x"]);
  });
});

test("filtering a few of the tools again does not set off a fallback", () => {
  const policy = policyOf({ toolFilter: { include: ["mcp__db__*"], fallback: "all" } });
  expect(policy.filter(["Bash", "mcp__db__query"])).toEqual(["mcp__db__query"]);
  expect(policy.filter(["Bash"])).toEqual([]);
  expect(policy.verdict("Bash(ls)")).toBe("deny");
});
