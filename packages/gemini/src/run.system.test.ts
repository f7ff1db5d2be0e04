import { readdirSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { adapter, allowing, call, geminiWorld, MODEL, read, shell, write } from "../test/host.js";

const markerServer = fileURLToPath(new URL("../../claude/test/marker-server.mjs", import.meta.url));
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nBody of ${name}.\n`;

test("paths and commands start in the working folder, and nothing is left behind", async () => {
  const steps = [
    [shell("pwd; mkdir made; echo quince > made/a"), write("b.txt")],
    [shell("pwd", { dir_path: "made" }), read("../README.md"), read("linked.md")],
    [call("grep_search", { pattern: "quince", dir_path: "made" }), call("glob", { pattern: "*" })],
  ];
  const files = { "README.md": "Hello.", "GEMINI.md": "Be kind.", "a, $b/GEMINI.md": "Be brief." };
  const world = await geminiWorld(steps, {
    ...files,
    ".git/HEAD": "",
    ".gemini/settings.json": '{ "context": { "fileName": ["AGENTS.md", "notes.txt"] } }',
    "AGENTS.md": "Be exact.",
    "notes.txt": "No instructions.",
    "~/.gemini/trusted_hooks.json": "{}",
  });
  const settings = world.read("~/.gemini/settings.json");
  const cwd = world.path("a, $b");
  symlinkSync("../README.md", `${cwd}/linked.md`);
  await world.turn(allowing(["Bash", "Read", "Write", "Grep", "Glob"]), {}, { cwd });
  const expected = [
    `${cwd}\n`,
    `${cwd}/b.txt`,
    `${cwd}/made\n`,
    "Hello.",
    "Hello.",
    "quince",
    "b.txt",
  ];
  expect(world.told()).toEqual(expected.map((text) => expect.stringContaining(text)));
  expect(world.api.system()).toContain(`working directory is ${cwd}`);
  expect(world.api.requests[0].raw).toMatch(/Be kind.*Be brief/);
  expect(world.api.requests[0].raw).toContain("Be exact.");
  expect(world.api.requests[0].raw).not.toMatch(/launches|No instructions/);
  expect(readdirSync(cwd).sort()).toEqual(["GEMINI.md", "b.txt", "linked.md", "made"]);
  expect(readdirSync(world.path("~/.gemini"))).toEqual(["settings.json", "trusted_hooks.json"]);
  expect(world.read("~/.gemini/trusted_hooks.json")).toBe("{}");
  expect(world.read("~/.gemini/settings.json")).toBe(settings);
});

test("a long result can be read and searched, and the rest of the launch folder cannot", async () => {
  const saved = ({ results }) => /full output see: (\S+)/.exec(results[0].text)[1];
  const world = await geminiWorld([
    shell("seq 30000"),
    (request) => [
      call("read_file", { file_path: saved(request), start_line: 15_000, end_line: 15_005 }),
      call("grep_search", { pattern: "^1234[5]", dir_path: saved(request) }),
      read(`${saved(request)}/../../../../../../../start/.gemini/settings.json`),
    ],
  ]);
  // A policy closes the launch folders in this process's home.
  vi.stubEnv("HOME", world.home);
  await world.turn(allowing(["Bash", "Read", "Grep"])).finally(vi.unstubAllEnvs);
  const expected = ["30000", "15001", "12345", "Refused"];
  expect(world.told()).toEqual(expected.map((text) => expect.stringContaining(text)));
});

test("a key in the project's .env is no login, and the error says where to put it", async () => {
  const world = await geminiWorld([], { ".env": "GEMINI_API_KEY=the-projects\n" });
  delete world.env.GEMINI_API_KEY;
  await expect(world.turn("")).rejects.toThrow("~/.gemini/.env");
});

test("the user's servers, skills and deny rules, and the project's skills, apply", async () => {
  const activate = (name) => call("activate_skill", { name });
  const steps = [
    [call("mcp_marks_yes", {}), call("mcp_marks_no", {}), write("a")],
    ["own", "shared", "other"].map(activate),
  ];
  const files = {
    "~/.gemini/skills/own/SKILL.md": skill("own"),
    ".agents/skills/shared/SKILL.md": skill("shared"),
    ".gemini/skills/other/SKILL.md": skill("other"),
    "~/.gemini/policies/no.toml": '[[rule]]\ntoolName="write_file"\ndecision="deny"\npriority=1\n',
  };
  const marks = { command: process.execPath, args: [markerServer, "yes", "no"], trust: true };
  const world = await geminiWorld(steps, files, { mcpServers: { marks } });
  await world.turn(`skills: [own, shared]\n${allowing(["mcp__marks__yes", "Skill", "Write"])}`);
  expect(["yes", "no", "a"].map(world.exists)).toEqual([true, false, false]);
  expect(
    world
      .sent()
      .match(/Body of \w+/g)
      .sort(),
  ).toEqual(["Body of own", "Body of shared"]);
});

test("a subagent has the persona's limits and model", async () => {
  const agent = "---\nname: aide\ndescription: Aids\nmodel: other-model\n---\nYou aid.\n";
  const world = await geminiWorld(
    {
      GO: [call("invoke_agent", { agent_name: "aide", prompt: "SUBTASK" })],
      SUBTASK: [[write("locked/a"), write("free")], call("complete_task", { result: "Aided." })],
    },
    { "~/.gemini/agents/aide.md": agent },
  );
  const { verdicts } = await world.turn(
    allowing(["Agent", "Write"], { deny: ["Write(locked/**)"] }),
  );
  expect(verdicts).toEqual(["allow invoke_agent", "deny write_file", "allow write_file"]);
  expect(["locked/a", "free"].map(world.exists)).toEqual([false, true]);
  expect(world.told()[0]).toContain("Aided.");
  expect(new Set(world.api.requests.map(({ model }) => model))).toEqual(new Set([MODEL]));
});

test("an appended prompt, the temperature and maxTurns apply", async () => {
  const files = { "~/.gemini/GEMINI.md": "The user's rule." };
  const world = await geminiWorld([write("a"), write("b"), write("c")], files);
  const persona = `prompt_mode: append\ntemperature: 0.3\nmaxTurns: 2\n${allowing(["Write"])}`;
  await expect(world.turn(persona, {}, { prompt: "Use @scope/name." })).rejects.toThrow(/maxTurns/);
  expect(["a", "b", "c"].map(world.exists)).toEqual([true, true, false]);
  expect(world.api.system()).toMatch(/Gemini CLI.*The user's rule.*Use \u2060@scope\/name/s);
  expect(world.api.requests[0].body.generationConfig.temperature).toBe(0.3);
});

test("another host's model gives a warning and the default, and the API's error is the turn's", async () => {
  const world = await geminiWorld([{ status: 400 }], {}, { model: { name: "users-model" } });
  const { diagnostics } = await adapter.compile(world.launch("model: sonnet"));
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: "unsupported-setting" }));
  const turn = world.turn("model: sonnet", {}, { model: "sonnet" });
  await expect(turn).rejects.toThrow(/Gemini CLI failed.*scripted/s);
  expect(world.api.requests[0].model).toBe("users-model");
});
