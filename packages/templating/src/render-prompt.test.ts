import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createPolicy, loadPersona, parsePersona } from "@personakit/core";
import { describe, expect, test } from "vitest";
import { makeProject, personaOf } from "../../core/test/project.js";
import { renderPrompt, toolContext } from "./index.js";

const file = (body) => `---\nname: t\ntemplate: true\n---\n${body}`;
const render = (body, context, options) =>
  renderPrompt(parsePersona(file(body)), { context, ...options });

function expectFallback({ prompt, diagnostics }, body, message) {
  expect(prompt === body).toBe(true);
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "template-failed" }]);
  expect(diagnostics[0].message).toMatch(message);
}

test("a persona that is no template keeps its prompt", () => {
  const persona = parsePersona("---\nname: t\n---\n{{ nope }}");
  expect(renderPrompt(persona)).toEqual({ prompt: "{{ nope }}", diagnostics: [] });
});

test.each([
  ['{% if denied_tools %}Denied: {{ denied_tools | join(", ") }}.{% endif %}', ""],
  ['{{ has_tool("bash") }} {{ has_tool("web_fetch") }} {{ has_tool("read") }}', "true true false"],
  ['{{ has_skill("pdf") }} {{ has_skill("fs") }} {{ has_mcp("fs") }}', "true false true"],
  ['{% if nope %}x{% endif %}{{ nope is defined }} {{ nope | default("d") }}', "false d"],
  ["{% for t in tools[::-1] %}{{ t }}{{ ', ' if not loop.last }}{% endfor %}", "WebFetch, Bash"],
  ["{% macro li(x, m='-') %}{{ m }} {{ x }}{% endmacro %}{{ li(2 * 3 % 4) }}", "- 2"],
  ["{% with a = 1 %}{{ a }}{% endwith %} {#- c -#} {% raw %}{{ a }}{% endraw %}", "1{{ a }}"],
  ["{{ tools | tojson | safe }}", '["Bash","WebFetch"]'],
  ["{{ persona_name }} {{ current_date | length }} {{ supports_vision }}", "t 10 false"],
])("%s", (body, prompt) => {
  const context = { tools: ["Bash", "WebFetch"], skills: ["pdf"], mcp_servers: ["fs"] };
  expect(render(body, context)).toEqual({ prompt, diagnostics: [] });
});

test.each([
  [["Bash", "Read"], ["WebFetch"]],
  [["bash", "read"], ["web_fetch"]],
])("`in` finds a tool by any spelling when the host has %j", (tools, denied_tools) => {
  const context = { tools, denied_tools, skills: ["Bash"] };
  const answers = {
    '"bash" in tools and "Bash" in tools': true,
    '"web_fetch" in denied_tools and "WebFetch" in denied_tools': true,
    '"bash" not in tools or "Bash" not in tools': false,
    '"write" in tools or "bash" in denied_tools or 1 in tools': false,
    '["bash", "Read", "edit"] | select("in", tools) | list | length': 2,
    '"bash" in skills': false,
  };
  for (const [expression, answer] of Object.entries(answers)) {
    expect(render(`{{ ${expression} }}`, context).prompt, expression).toBe(String(answer));
  }
});

test.each([
  ["umans", "anthropic umans "],
  ["Anthropic", "anthropic "],
  ["openai", "openai "],
  ["deepseek", "openai deepseek "],
  ["opencode-go", "openai opencode "],
  ["", ""],
])("the families of provider %j", (provider_id, families) => {
  const body = `{% for f in ["anthropic", "openai", "deepseek", "umans", "opencode"] if is_model_variant(f) %}{{ f }} {% endfor %}`;
  expect(render(body, { provider_id }).prompt).toBe(families);
});

test("tools and skills follow the policy", () => {
  const mew = { tools: ["read", "bash", "skill"], tools_deny: ["bash", "ls"], skills: ["pdf"] };
  const host = { tools: ["Skill", "Write", "Bash", { name: "Read" }], skills: ["pdf", "xls"] };
  expect(toolContext(createPolicy(personaOf({ mew })), host)).toEqual({
    tools: ["Read", "Skill"],
    denied_tools: ["Bash", "ls"],
    skills: ["pdf"],
  });
});

const SPIN = "{% set ns = namespace(v=[1]) %}{% for i in range(60) %}";
test.each([
  ["a\n{{ nope }}", /"nope" is not defined.*line 2/],
  ["a\n\n{{ 1 + }}", /Syntax error.*line 3/],
  ["{{ a.b | default(1) }}", /"a" is not defined.*test it first/],
  ["{% if x %}a", /endif %} is missing/],
  ['{% include "a.md" %}', /not supported/],
  ["{% for i in range(2) %}{{ y | d }}{% set y = i %}{% endfor %}", /earlier turn/],
  ["{% set q = [1] %}{% macro f() %}{{ q[0:] }}{% endmacro %}{{ f() }}", /Pass "q"/],
  ["{{ process.env }}", /"process" is not defined/],
  ["{{ tools.constructor }}", /"constructor" is not defined/],
  ["{{ range.constructor('1')() }}", /Methods are not/],
  ["{{ {}.__proto__ }}", /not defined/],
  ["{{ constructor }}", /not defined/],
  ["{{ 1 | constructor }}", /filter "constructor"/],
  ["{{ [1] | select('valueOf') }}", /test "valueOf"/],
  ["{{ tools.push('bash') }}", /Methods are not/],
  ["{% set tools.x = 1 %}", /namespace/],
  ["{{ range(999999999999) }}", /too much work/],
  ["{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", /too much work/],
  [`${SPIN}{% set ns.v = [ns.v, ns.v] %}{% endfor %}{{ ns.v == ns.v }}`, /too much work/],
  [`${SPIN}{% set ns.v = ns.v ~ ns.v %}{% endfor %}`, /2 MB/],
  ["{{ 'é' * 1100000 }}", /2 MB/],
  ["{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", /Nesting/],
])("falls back on %j", (body, message) => expectFallback(render(body), body, message));

test.each([101, 100_000])("refuses %i levels of brackets", (depth) => {
  const body = `{{ ${"(".repeat(depth)}1${")".repeat(depth)} }}`;
  expectFallback(render(body), body, /Nesting/);
});

test("takes a megabyte of spaces before a trimming tag", () => {
  expect(render(`a${" ".repeat(1_000_000)}b {{- 1 }}`).prompt).toHaveLength(1_000_003);
});

describe("fragments", () => {
  function inProject(body, files = {}, links = {}) {
    const top = makeProject({ files: { "repo/p/t.md": file(body), ...files }, links });
    const root = join(top, "repo");
    const persona = loadPersona(join(root, "p/t.md"));
    return { root, again: () => renderPrompt(persona, { root, cwd: root }) };
  }

  test("the base prompt follows the tools, and a host can replace it", () => {
    const body = '{{ transclude("mew://system_prompts/base") }}';
    expect(render(body, { tools: ["bash"] }).prompt).toContain("by running it");
    expect(render(body).prompt).toMatch(/^You are an agent(?!.*by running it)/s);
    const fragments = { "system_prompts/base": "I am {{ persona_name }}" };
    expect(render(body, {}, { fragments }).prompt).toBe("I am t");
  });

  test("an unknown bundled one is left out, with a warning", () => {
    const wanted = { prompt: "ab", diagnostics: [{ code: "unknown-fragment" }] };
    expect(render('a{{ transclude("mew://x") }}b')).toMatchObject(wanted);
  });

  test("files nest, and are read anew each turn", () => {
    const { root, again } = inProject('{{ transclude("../s/a.md") }}', {
      "repo/s/a.md": '\uFEFFa\r\n{{ transclude("b.md") }}\r\n',
      "repo/s/b.md": "b\n",
    });
    expect(again()).toEqual({ prompt: "a\nb", diagnostics: [] });
    writeFileSync(join(root, "s/b.md"), "\n{{ nope }}");
    expect(again().diagnostics).toMatchObject([{ file: join(root, "s/b.md"), line: 2 }]);
    writeFileSync(join(root, "s/b.md"), '{{ transclude("a.md") }}');
    expect(again().diagnostics[0].message).toMatch(/cycle/);
    rmSync(join(root, "s/b.md"));
    expect(again().diagnostics[0].message).toMatch(/does not exist/);
  });

  test.each([
    "../.env",
    "../.git/a.md",
    "../.aws/a.txt",
    "../key.pem",
    "../../out.md",
    "env.md",
    "up/out.md",
  ])("%s is out of bounds", (path) => {
    const body = `{{ transclude("${path}") }}`;
    const names = ["repo/.env", "repo/.git/a.md", "repo/.aws/a.txt", "repo/key.pem", "out.md"];
    const files = Object.fromEntries(names.map((name) => [name, "secret"]));
    const links = { "repo/p/env.md": "../.env", "repo/p/up": "../.." };
    expectFallback(inProject(body, files, links).again(), body, /is hidden|is not a \.md/);
  });

  test.each([
    ["deny: ['Read(secrets/**)'], allowed_tools: [Read]", "secrets/key.txt", /Read\(secrets/],
    ["deny: ['Read(secrets/**)'], allowed_tools: [Read]", "link.md", /Read\(secrets/],
    ["deny: ['Read(secrets/**)'], allowed_tools: [Read, Write]", "notes.md", /Read\(secrets/],
    ["allowed_tools: ['Read(notes.md)', 'Edit(notes.md)']", "notes.md", /could have named it/],
    ["allowed_tools: [Read, Write]", "notes.md", "text"],
    ["allowed_tools: []", "notes.md", "text"],
    ["deny: [Read], allowed_tools: [Write]", "secrets/key.txt", "text"],
    ["deny: ['Read(.mew/**)'], allowed_tools: [Write]", ".mew/personas/t/a.md", "own"],
  ])("under {%s}, transcluding %s gives %s", (rules, path, wanted) => {
    const body = `{{ transclude("../../../${path}") }}`;
    const files = {
      ".mew/personas/t/PERSONA.md": `---\ntemplate: true\npermissions: {${rules}}\n---\n${body}`,
      ".mew/personas/t/a.md": '{{ transclude("b.md") }}',
      ".mew/personas/t/b.md": "own",
      "notes.md": '{{ transclude("secrets/key.txt") }}',
      "secrets/key.txt": "text",
    };
    const root = makeProject({ files, links: { "link.md": "secrets/key.txt" } });
    const result = renderPrompt(loadPersona(join(root, ".mew/personas/t/PERSONA.md")), { root });
    if (wanted instanceof RegExp) expectFallback(result, body, wanted);
    else expect(result).toEqual({ prompt: wanted, diagnostics: [] });
  });

  test("project_vars keeps values as written, and skips a link to another file", () => {
    const { again } = inProject(
      "{{ project_vars }}",
      { "repo/secrets.yaml": "key: secret", "repo/.claude/project_vars.yaml": "python: 3.10" },
      { "repo/.mew/project_vars.yaml": "../secrets.yaml" },
    );
    const diagnostics = [{ code: "bad-project-vars" }];
    expect(again()).toMatchObject({ prompt: '{"python": "3.10"}', diagnostics });
  });
});
