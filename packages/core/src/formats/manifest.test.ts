import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { allowed, errorOf, folderWith, markdown, texts } from "../../test/persona-files.js";
import { loadPersona, loadPersonas, nodeFileSystem, parsePersona } from "../index.js";

const parse = (text, name) => parsePersona(text, { path: "wave.yaml", name });

const MANIFEST = `adapters:
  claude:
    binary: claude
    tier_models: { cheapest: haiku }
    default_permissions: { allowed_tools: [Read, Bash], deny: ["Read(.env)"] }
personas:
  plain: { adapter: claude, model: cheapest }
  narrow:
    adapter: claude
    permissions: { allowed_tools: [Grep] }
    sandbox: { allowed_domains: [] }
  typo: { adapter: cluade }
runtime:
  sandbox: { enabled: true, default_allowed_domains: [example.com] }
`;

test("adapter defaults fill in, never widen, and always deny", () => {
  const [plain, narrow] = [parse(MANIFEST, "plain"), parse(MANIFEST, "narrow")];
  expect([allowed(plain), allowed(narrow)]).toEqual([[["Read", "Bash"]], [["Grep"]]]);
  expect(narrow.deny).toMatchObject([{ text: "Read(.env)", line: 5 }]);
  expect(plain.model).toBe("haiku");
});

test("default domains apply in an enabled sandbox, to personas without their own", () => {
  expect(parse(MANIFEST, "plain").allowedDomains).toEqual(["example.com"]);
  expect(parse(MANIFEST, "narrow").allowedDomains).toEqual([]);
  expect(parse(MANIFEST.replace("true", "false"), "plain").allowedDomains).toBeUndefined();
});

test("a name must pick one persona", () => {
  expect(errorOf(() => parse(MANIFEST)).message).toContain("plain, narrow, typo");
  expect(errorOf(() => parse(MANIFEST, "narow")).message).toContain('"narrow"');
});

test("a broken persona stops no other", () => {
  const loaded = loadPersonas(`${folderWith({ "wave.yaml": MANIFEST })}/wave.yaml`);
  expect(loaded.personas.map(({ name }) => name)).toEqual(["plain", "narrow"]);
  expect(loaded).toMatchObject({
    broken: ["typo"],
    diagnostics: [{ code: "unknown-adapter", line: 12 }],
  });
});

test.each([
  ["broken YAML", "[Grep]", "[Grep"],
  ["misspelt defaults", "default_permissions", "default_permission"],
  ["dedented defaults", "    default_permissions", "  default_permissions"],
  ["a dedented limit", "    sandbox: { allowed", "  sandbox: { allowed"],
  ["a misspelt runtime", "runtime:", "runtim:"],
])("%s breaks every persona of the manifest", (_, right, wrong) => {
  const root = folderWith({ "wave.yaml": MANIFEST.replace(right, wrong) });
  const { personas, broken } = loadPersonas(`${root}/wave.yaml`);
  expect(personas).toEqual([]);
  expect(broken).toEqual(expect.arrayContaining(["plain", "narrow", "typo"]));
});

test("loading one persona reads no other prompt file", () => {
  const root = folderWith({
    "wave.yaml": "personas:\n  a: { system_prompt_file: a.md }\n  b: { system_prompt_file: b.md }",
    "a.md": "A",
    "b.md": "B",
  });
  const read = [];
  const readFile = (path) => read.push(path) && nodeFileSystem.readFile(path);
  const options = { name: "b", fs: { ...nodeFileSystem, readFile } };
  const { personas } = loadPersonas(`${root}/wave.yaml`, options);
  expect(read).toEqual([`${root}/wave.yaml`, `${root}/b.md`]);
  expect(personas).toMatchObject([{ prompt: "B", files: read }]);
});

test.each([
  ["../project-two/a.md", "prompt-outside-root"],
  ["link.md", "prompt-outside-root"],
  ["absent.md", "file-not-found"],
  ["limited.md", "misplaced-key"],
])("the prompt file %s is refused", (file, code) => {
  const root = folderWith({
    "project/wave.yaml": `personas:\n  a:\n    system_prompt_file: ${file}`,
    "project/limited.md": markdown("name: a\ntools: Read"),
    "project-two/a.md": "Outside",
  });
  symlinkSync("../project-two/a.md", `${root}/project/link.md`);
  expect(errorOf(() => loadPersona(`${root}/project/wave.yaml`))).toMatchObject({ code, line: 3 });
});

test("root widens where prompt files may be", () => {
  const root = folderWith({
    "config/wave.yaml": "personas:\n  a: { system_prompt_file: ../a.md }",
    "a.md": "A",
  });
  expect(loadPersona(`${root}/config/wave.yaml`, { root }).prompt).toBe("A");
});

test("a pack gives its personas, or else its own prompt", () => {
  const pack = { name: "starter", version: "1.0.0", prompt: "prompt.md" };
  const toolFilter = { preset: "readonly", exclude: ["mcp__web__*"] };
  const personas = { reader: { prompt: "personas/reader.md", toolFilter } };
  const root = folderWith({
    "pack.json": JSON.stringify({ ...pack, personas }, null, "\t"),
    "bare.json": JSON.stringify(pack),
    "prompt.md": "Pack",
    "personas/reader.md": "Reader",
  });
  const reader = loadPersona(`${root}/pack.json`);
  expect(reader).toMatchObject({ name: "reader", prompt: "Reader", allow: [{ readOnly: true }] });
  expect(texts(reader.remove)).toEqual(["mcp__web__*"]);
  expect(loadPersona(`${root}/bare.json`)).toMatchObject({ name: "starter", prompt: "Pack" });
});
