import { describe, expect, test } from "vitest";
import { errorOf, folderWith, markdown } from "../../test/persona-files.js";
import { createPolicy, loadPersona, loadPersonas, parsePersona } from "../index.js";

const offered = (persona, tools) => createPolicy(persona, { root: folderWith() }).filter(tools);

describe("mew", () => {
  const tools = ["read", "write", "edit", "bash", "grep", "glob", "web_fetch"];
  const mew = (block) => parsePersona(markdown(`name: a\nmew:\n  ${block}`));

  test("researcher", () => {
    const persona = parsePersona(
      markdown(
        "name: researcher\ndescription: Focused research assistant\nmew:\n  model: z-ai/glm-4.5-air\n  tools:\n    - read\n    - bash\n    - grep\n    - glob",
        "\nYou are a research assistant.",
      ),
    );
    expect(persona).toMatchObject({
      name: "researcher",
      description: "Focused research assistant",
      model: "z-ai/glm-4.5-air",
      prompt: "You are a research assistant.",
      template: false,
    });
    expect(offered(persona, tools)).toEqual(["read", "bash", "grep", "glob"]);
  });

  test("polytoken is an alias, which mew replaces whole", () => {
    const keys = "name: researcher\npolytoken:\n  model: z-ai/glm-4.5-air\n  tools: [read, grep]";
    const alias = parsePersona(markdown(keys));
    expect(alias.model).toBe("z-ai/glm-4.5-air");
    expect(offered(alias, tools)).toEqual(["read", "grep"]);

    const both = parsePersona(markdown(`${keys}\nmew:\n  tools: [glob]`));
    expect(both.model).toBeUndefined();
    expect(offered(both, tools)).toEqual(["glob"]);
    expect(both.diagnostics).toMatchObject([{ code: "unused-key", line: 3 }]);
  });

  test.each([
    ["model: z-ai/glm-4.5-air", tools],
    ["tools: [read, bash, grep, glob]", ["read", "bash", "grep", "glob"]],
    ["tools: []", []],
    ["tools_deny:\n    - bash\n    - write", ["read", "edit", "grep", "glob", "web_fetch"]],
    ["tools: [read, bash]\n  tools_deny: [bash]", ["read"]],
    ["tools: [tag!ALL]", tools],
  ])("%j", (block, expected) => expect(offered(mew(block), tools)).toEqual(expected));

  test.each([
    ["null", ["skill1", "skill2", "skill3"]],
    ["[skill1, skill2]", ["skill1", "skill2"]],
    ["[]", []],
  ])("skills: %s", (value, expected) => {
    const policy = createPolicy(mew(`skills: ${value}`));
    expect(policy.filterSkills(["skill1", "skill2", "skill3"])).toEqual(expected);
  });

  test("adaptive keeps its body as a template", () => {
    const body =
      '{{ transclude("mew://system_prompts/base") }}\n{% if has_tool("bash") %}Shell.{% endif %}';
    const persona = parsePersona(markdown("name: adaptive\nmew:\n  template: true", body));
    expect(persona).toMatchObject({ template: true, prompt: body, allow: [] });
  });
});

describe("Working Mind", () => {
  const [search, read, add, relate, remove] = [
    "search_nodes",
    "read_graph",
    "add_observations",
    "create_relations",
    "delete_entities",
  ].map((name) => `mcp__memory__${name}`);
  const [scrape, web] = ["mcp__firecrawl__scrape", "mcp__brave__search"];
  const tools = [search, read, add, relate, remove, scrape, web];

  test.each([
    [
      "preset: readonly\n  include:\n    - mcp__memory__*",
      [search, read, add, relate, remove, web],
    ],
    [
      `preset: readonly # Start\n  include: # Also\n    - ${add}\n    - ${relate}`,
      [search, read, add, relate, web],
    ],
    [
      "preset: all\n  exclude:\n    - mcp__firecrawl__* # No scraping",
      [search, read, add, relate, remove, web],
    ],
    ["preset: readonly", [search, read, web]],
    ["preset: all", tools],
    ["preset: none", []],
    [`preset: all\n  include: [${add}]`, [add]],
    [`preset: none\n  include: [${add}, ${read}]\n  exclude: [${add}]`, [read]],
    ["include: [mcp__absent__*]", []],
    ["include: [mcp__absent__*]\n  exclude: [mcp__memory__*]\n  fallback: all", [scrape, web]],
    ["preset: none\n  fallback: all", []],
  ])("%j", (filter, expected) => {
    expect(offered(parsePersona(markdown(`toolFilter:\n  ${filter}`)), tools)).toEqual(expected);
  });

  test("the prompt is `prompt`, a blank line, then the body", () => {
    const text = markdown("prompt: You are an analyst.\n  Cite sources.", "Report gaps.");
    expect(parsePersona(text, { path: "personas/analyst.md" })).toMatchObject({
      name: "analyst",
      prompt: "You are an analyst. Cite sources.\n\nReport gaps.",
    });
  });

  test.each([
    "prompt: You are a research analyst.\nDistinguish facts.\ntoolFilter:\npreset: readonly\ninclude:\n- mcp__memory__*",
    "prompt: You are a knowledge curator. Extract\nand save entities.\ntoolFilter:\npreset: all",
    "toolFilter:\npreset: readonly",
    "toolFilter:\npreset: all\nexclude:\n- mcp__firecrawl__*",
  ])("an example that lost its indentation is an error: %j", (keys) => {
    const { message, line } = errorOf(() => parsePersona(markdown(keys)));
    expect(message).toMatch(/Indent/);
    expect(line).toBeGreaterThan(1);
  });
});

describe("Wave", () => {
  const tools = ["Read", "Write", "Edit", "Bash", "Glob", "Grep", "WebFetch"];

  function wave(name, keys, rest = "") {
    const root = folderWith({
      "wave.yaml": `personas:\n  ${name}:\n    adapter: claude\n    system_prompt_file: .wave/personas/${name}.md\n    #temperature: 0.3\n    ${keys}\n${rest}`,
      [`.wave/personas/${name}.md`]: `You are the ${name}.\n`,
    });
    const persona = loadPersona(`${root}/wave.yaml`);
    const policy = createPolicy(persona, { root });
    const verdict = (tool, input) => policy.check({ tool, input }).verdict;
    return { root, persona, policy, verdict };
  }
  const permissions = (allow, deny) =>
    `permissions:\n      allowed_tools: ${JSON.stringify(allow)}\n      deny: ${JSON.stringify(deny)}`;

  test.each([
    [
      "navigator",
      ["Read", "Glob", "Grep", "Bash(git log*)", "Bash(git status*)"],
      ["Write(*)", "Edit(*)", "Bash(git commit*)", "Bash(git push*)"],
      ["Read", "Bash", "Glob", "Grep"],
      "git push",
    ],
    [
      "auditor",
      ["Read", "Grep", "Bash(go vet*)", "Bash(npm audit*)"],
      ["Write(*)", "Edit(*)"],
      ["Read", "Bash", "Grep"],
      "npm install",
    ],
    [
      "implementer",
      ["Read", "Write", "Edit", "Bash", "Glob", "Grep"],
      ["Bash(rm -rf /*)", "Bash(sudo *)"],
      ["Read", "Write", "Edit", "Bash", "Glob", "Grep"],
      "sudo true",
    ],
    [
      "craftsman",
      ["Read", "Write", "Edit", "Bash"],
      ["Bash(rm -rf /*)"],
      ["Read", "Write", "Edit", "Bash"],
      "rm -rf /nonexistent",
    ],
  ])("%s", (name, allow, deny, expected, command) => {
    const { persona, policy, verdict } = wave(name, permissions(allow, deny));
    expect(persona).toMatchObject({ name, adapter: "claude", prompt: `You are the ${name}.` });
    expect(policy.filter(tools)).toEqual(expected);
    expect(verdict("Read", { file_path: "a.go" })).toBe("allow");
    expect(verdict("Write", { file_path: "a.go" })).toBe(
      allow.includes("Write") ? "allow" : "deny",
    );
    expect(verdict("Bash", { command })).toBe("deny");
  });

  test.each([
    ["src/a.ts", "allow"],
    ["docs/a/b.md", "allow"],
    ["src/a/b.ts", "deny"],
    ["docs/.env.md", "deny"],
    ["prod.env", "deny"],
  ])("permission patterns: writing %s gives %s", (file_path, expected) => {
    const { verdict } = wave(
      "writer",
      permissions(
        [
          "Read",
          "Write(src/*.ts)",
          "Write(docs/**/*.md)",
          "Bash(npm test*)",
          "Bash(go build ./...)",
        ],
        ["Write(*.env)", "Write(**/.env*)", "Bash(rm -rf *)", "Bash(*secret*)"],
      ),
    );
    expect(verdict("Write", { file_path })).toBe(expected);
  });

  test("token scopes, in a manifest with a pipeline, and no permissions", () => {
    const scopes = ["repos:write", "issues:write", "pulls:write", "actions:read"];
    const { root, persona, policy } = wave(
      "implementer",
      `token_scopes: ${JSON.stringify(scopes)}`,
      "pipelines:\n  ops-pr-review:\n    steps:\n      - id: implement\n        persona: implementer",
    );
    expect(persona.tokenScopes).toEqual(scopes);
    expect(policy.filter(tools)).toEqual([]);
    expect(loadPersonas(`${root}/wave.yaml`).diagnostics).toMatchObject([
      { severity: "warning", code: "no-permissions", line: 2 },
    ]);
  });
});
