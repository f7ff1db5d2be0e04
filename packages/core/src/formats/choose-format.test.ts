import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeProject } from "../../test/project.js";
import {
  FORMATS,
  loadPersona,
  loadPersonaFiles,
  loadPersonas,
  markdownPersona,
  parsePersona,
} from "../index.js";

const role = {
  name: "role",
  matches: (path) => path.endsWith(".role"),
  read: (text, { name }) => [{ name, keys: JSON.parse(text), body: "Prompt." }],
};
const READER = '{"tools":["Read"]}';

test.each([
  ["before the built-in ones", [role, ...FORMATS], "a.role"],
  ["after them", [...FORMATS, role], "a.role"],
  ["alone, with no path", [role], undefined],
])("a caller's format is used %s", (_, formats, path) => {
  const { prompt, allow } = parsePersona(READER, { path, formats });
  expect([prompt, allow[0].rules[0].text]).toEqual(["Prompt.", "Read"]);
});

test("its keys are checked, and what it throws is reported for that file alone", () => {
  const files = { "good.role": READER, "typo.role": '{"tool_deny":["Bash"]}', "cut.role": "{" };
  const root = makeProject({ files });
  const formats = [role, ...FORMATS];
  const { personas, diagnostics } = loadPersonaFiles([root], { root, formats });
  expect(personas.map(({ name }) => name)).toEqual(["good"]);
  expect(diagnostics.map(({ code }) => code)).toEqual(["invalid-format", "unknown-key"]);
  expect(loadPersonas(join(root, "cut.role"), { formats }).broken).toEqual(["cut"]);
});

test("a path that only passes through .claude/agents keeps its limit on skills", () => {
  const path = "/p/.claude/agents/../../a.md";
  expect(parsePersona("---\nskills: [pdf]\n---\n", { path }).skills).toEqual(["pdf"]);
});

test("a manifest is not read as a prompt when its format is left out", () => {
  const options = { path: "pack.json", formats: [markdownPersona] };
  expect(() => parsePersona(READER, options)).toThrow("None of the given formats");
});

test.each([
  [".claude/agents/team/a.md", true],
  ["config/agents/a.md", true],
  ["plugin/agents/a.md", true],
  ["agents/a.md", false],
  [".github/agents/a.agent.md", false],
])("%s is a Claude subagent: %s", (path, isSubagent) => {
  const text = "---\ntools: Read\nskills: [pdf]\n---\nPrompt.";
  const root = makeProject({ files: { [path]: text, "plugin/.claude-plugin/plugin.json": "{}" } });
  vi.stubEnv("CLAUDE_CONFIG_DIR", join(root, "config"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { skills, allow } = loadPersona(join(root, path));
  expect([skills, allow[0].rules[0].text]).toEqual([isSubagent ? undefined : ["pdf"], "Read"]);
});
