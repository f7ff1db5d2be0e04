import { expect, test } from "vitest";
import { md, tools, world } from "../test/world.js";

const toml = (name) => `name = "${name}"\ndeveloper_instructions = "Prompt."\n`;
const config = (name) => JSON.stringify({ agent: { [name]: { prompt: "Prompt." } } });

test.each([
  ["app/.codex/agents/other.toml", toml("scout")],
  ["home/.codex/agents/scout.toml", toml("scout")],
  ["app/.opencode/agents/scout.md", md("description: d\nname: other")],
  ["app/.opencode/agent/team/scout.md", md("description: d")],
  ["home/.config/opencode/agents/scout.md", md("description: d")],
  ["app/opencode.json", config("scout")],
  ["home/.config/opencode/opencode.jsonc", config("scout")],
  ["app/.github/agents/scout.agent.md", md("name: The Scout")],
  ["home/.copilot/agents/scout.md", md("description: d")],
  ["app/.gemini/agents/other.md", md("name: scout")],
  ["home/.gemini/agents/scout.md", md("name: scout")],
])("%s is found and listed", (path, text) => {
  const { find, listed, where } = world({ [path]: text });
  expect(where(find("scout"))).toBe(path);
  expect(listed("scout").persona.prompt).toBe("Prompt.");
});

test.each([
  ["app/.codex/agents/reviewer.toml", 'name = "reviewer"\nsandbox_mode = '],
  ["app/.codex/agents/other.toml", 'name = "reviewer"\nsandbox_mode = '],
  ["app/.opencode/agents/reviewer.md", md("permission: { bash: never }")],
  ["app/opencode.json", '{ "agent": { "reviewer": { "permission": '],
  ["app/.github/agents/reviewer.agent.md", md("tools: [read")],
  ["app/.gemini/agents/reviewer.md", md("name: reviewer\ntools: 3")],
])("a broken %s keeps its name, and stops no other", (path, text) => {
  const { find } = world({ [path]: text });
  expect(() => find("reviewer")).toThrow(path.slice(4));
  expect(find("navigator").source).toBe("built-in");
});

test("a Markdown agent of OpenCode starts from the config's rules, and fails with it", () => {
  const agent = { "app/.opencode/agents/scout.md": md("permission: { webfetch: allow }") };
  const permission = { bash: "deny", webfetch: "deny" };
  const text = JSON.stringify({ permission, agent: { scout: { tools: { edit: false } } } });
  const allowed = tools(world({ ...agent, "app/opencode.json": text }).find("scout"));
  expect(["Bash", "Edit", "WebFetch"].filter((tool) => allowed.includes(tool))).toEqual([
    "WebFetch",
  ]);
  const broken = world({ ...agent, "app/opencode.json": text.slice(0, -1) });
  expect(() => broken.find("scout")).toThrow("opencode.json");
});

test("files that hold no agent are passed over", () => {
  const files = {
    "app/.github/agents/README.md": "# Our agents\n",
    "app/.opencode/agents/off.md": md("description: d\ndisable: true"),
    "app/opencode.json": '{ "model": "a/b" }',
  };
  const { personas, diagnostics } = world(files).list();
  expect(personas.filter(({ source }) => source === "project")).toEqual([]);
  expect(diagnostics).toEqual([]);
});
