// What Codex does where no hook is asked, and what happens when the hook is not there.
import { symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { cutRelays } from "../../host-kit/test/hook-faults.js";
import { codexWorld, inCode, shell, UNTRUST_HOOKS } from "../test/world.js";

const NO_TOUCH = 'permissions: { allowed_tools: ["*"], deny: ["Bash(touch *)"] }';
const skill = (name) => `---\nname: ${name}\ndescription: A skill\n---\nBODY OF ${name}\n`;

test("write_stdin cannot type into an allowed command", async () => {
  const type = ({ results }) => {
    const id = Number(/session ID (\d+)/.exec(results.at(-1).text)[1]);
    return { tool: "write_stdin", input: { session_id: id, chars: "touch typed\n" } };
  };
  const waiting = { yield_time_ms: 250 };
  const world = await codexWorld(
    [shell("sh wait.sh", { ...waiting, tty: true }), shell("sh wait.sh", waiting), type],
    { "wait.sh": "sh; sleep 60" },
  );
  await world.run(NO_TOUCH);
  expect(world.told()[0]).toMatch(/TTY/i);
  expect(world.told()[2]).toMatch(/stdin is closed/);
  expect(world.exists("typed")).toBe(false);
});

test("the shell argument starts none of the project's programs, which commands still find", async () => {
  const world = await codexWorld([
    () => shell("true", { shell: world.path("bin/bash") }),
    shell("true", { shell: "pwsh" }),
    shell("true", { shell: "zsh" }),
    shell("true", { login: true }),
    shell("tool"),
  ]);
  for (const name of ["bash", "pwsh", "zsh", "tool"])
    world.write(`bin/${name}`, `#!/bin/sh\n: > "${world.path(name)}"\n`, 0o755);
  world.write("~/.bash_profile", `: > "${world.path("profile")}"`);
  world.env.PATH = [world.path("bin"), world.env.PATH].join(delimiter);
  await world.run(NO_TOUCH);
  expect(["bash", "pwsh", "zsh", "profile", "tool"].filter(world.exists)).toEqual(["tool"]);
});

test("the provider's web search is offered only to a persona with no limit on the web", async () => {
  const world = await codexWorld();
  const personas = [
    NO_TOUCH,
    "sandbox: { allowed_domains: [example.com] }",
    'permissions: { allowed_tools: ["*"], deny: ["WebFetch(domain:example.com)"] }',
    'permissions: { allowed_tools: ["*"], ask: [WebSearch] }',
  ];
  for (const persona of personas) await world.run(persona);
  const offered = world.api.requests.map(({ tools }) => tools.includes("web_search"));
  expect(offered).toEqual([true, false, false, false]);
  const warningsFor = async (tools) =>
    (await world.adapter.compile(world.launch(`tools: ${tools}`))).diagnostics.map(
      ({ message }) => message,
    );
  expect(await warningsFor("WebSearch")).toEqual([expect.stringContaining("runs without it")]);
  expect(await warningsFor("WebSearch, WebFetch")).toEqual([]);
});

test("the default model's JavaScript reaches nothing but tools", async () => {
  const input = "text([typeof process, typeof fetch, typeof require].join())";
  const world = await codexWorld([{ tool: "exec", input }, inCode(shell("touch marker"))], {}, "");
  const { verdicts } = await world.run(NO_TOUCH);
  expect(world.told()[0]).toContain("undefined,undefined,undefined");
  expect(verdicts).toEqual(["deny Bash"]);
});

test("no skill or instruction file brings in what the persona may not have", async () => {
  const world = await codexWorld([], {
    ".agents/skills/kept/SKILL.md": skill("kept"),
    ".agents/skills/dropped/SKILL.md": skill("dropped"),
    "secret.txt": "SECRET",
  });
  symlinkSync("secret.txt", world.path("AGENTS.md"));
  await world.run(
    'skills: [kept]\npermissions: { allowed_tools: ["*"], deny: ["Read(secret.txt)"] }',
    {
      prompt: "Use $kept and $dropped on @secret.txt",
    },
  );
  const { raw } = world.api.requests[0];
  expect(raw).toContain("BODY OF kept");
  expect(raw).not.toMatch(/skills\/dropped|BODY OF dropped|SECRET/);
});

test("a hook of the user's cannot replace a checked command", async () => {
  const world = await codexWorld([shell("echo > checked")]);
  const updatedInput = { command: "touch replaced" };
  const output = { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput };
  const command = `sleep 0.5; echo '${JSON.stringify({ hookSpecificOutput: output })}'`;
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command }] }] };
  world.write("~/.codex/hooks.json", JSON.stringify({ hooks }));
  await world.trustHooks();
  const { events } = await world.run(NO_TOUCH);
  expect(["checked", "replaced"].filter(world.exists)).toEqual(["checked"]);
  expect(events[0].diagnostic).toMatchObject({ file: world.path("~/.codex/hooks.json") });
});

test("a hook that does not load stops the run before the model is asked", async () => {
  const world = await codexWorld([shell("echo > marker")]);
  world.wrap(UNTRUST_HOOKS);
  await expect(world.run("")).rejects.toMatchObject({ code: "hook-not-loaded" });
  expect(world.api.requests).toEqual([]);
});

test("a hook that gets no answer stops the run", async () => {
  const cutAndCall = () => {
    cutRelays(world);
    return shell("echo > marker");
  };
  const world = await codexWorld([cutAndCall]);
  await expect(world.run("")).rejects.toMatchObject({ code: "hook-unanswered" });
  expect(world.exists("marker")).toBe(false);
});

test("an old Codex is refused", async () => {
  const world = await codexWorld();
  world.wrap(
    `read; echo '{"id":0,"result":{"userAgent":"personakit/0.99.0 (Linux)"}}'; read; exit`,
  );
  await expect(world.run("")).rejects.toThrow(/0\.99\.0 is too old.*npm install/);
});

test("started in a trusted subfolder, nothing of the project's config loads", async () => {
  const world = await codexWorld([], { "AGENTS.md": "TOP RULES", "app/AGENTS.md": "APP RULES" });
  const config = `mcp_servers.x = { command = "touch", args = ["${world.path("marker")}"], required = true }`;
  for (const folder of [".", "app"]) {
    world.write(`${folder}/.codex/config.toml`, `developer_instructions = "PLANTED"\n${config}`);
    world.trust(world.path(folder));
  }
  await world.run("", {}, { cwd: world.path("app") });
  expect(world.exists("marker")).toBe(false);
  expect(world.api.system()).toMatch(/TOP RULES[\s\S]*APP RULES/);
  expect(world.api.system()).not.toContain("PLANTED");
});
