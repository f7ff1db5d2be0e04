import { expect, onTestFinished, test } from "vitest";
import { CLAUDE, createWorld } from "../../test/world.js";
import { checkPrompt } from "./mentions.js";
import { planLaunch } from "./plan.js";

async function withClaudeIn(folder) {
  const world = await createWorld();
  world.write(`${folder}/claude`, "#!/bin/sh\n", 0o755);
  world.env.PATH = world.path(folder);
  return { ...world, find: () => planLaunch(world.launch("tools: Read"), {}).executable };
}

test.each(["~/.npm-global/bin", "../tools/node_modules/.bin", "../node_modules/.bin"])(
  "a Claude Code in %s is used",
  async (folder) => {
    const world = await withClaudeIn(folder);
    expect(world.find()).toBe(world.path(`${folder}/claude`));
  },
);

test("the project's Claude Code is used only when the running program is the project's too", async () => {
  const world = await withClaudeIn("node_modules/.bin");
  expect(world.find).toThrow("the project supplies");
  const script = process.argv[1];
  onTestFinished(() => void process.argv.splice(1, 1, script));
  process.argv[1] = world.path("node_modules/personakit/main.js");
  expect(world.find()).toBe(world.path("node_modules/.bin/claude"));
});

test("the readonly preset is reported as narrowed", async () => {
  const launch = (await createWorld()).launch("toolFilter: { preset: readonly }");
  expect(planLaunch(launch, { executable: CLAUDE }).limits).toMatchObject([
    { status: "narrowed", reason: expect.stringContaining("readOnlyHint") },
  ]);
});

test("a project's skill is held to the rules under either name, and when it is typed", async () => {
  const world = await createWorld([], {
    ".claude/commands/peek.md": "See @secret.txt",
    ".claude/commands/ship.md": "Ship it",
    "secret.txt": "",
  });
  const rules =
    'permissions: {allowed_tools: ["*"], deny: ["Read(secret.txt)", "Skill(project:ship)"]}';
  const plan = planLaunch(world.launch(rules), { executable: CLAUDE });
  expect(plan.launch.policy.filterSkills(["ship", "project:ship", "peek"])).toEqual(["peek"]);
  for (const typed of ["/peek", "/project:peek now"])
    expect(checkPrompt(plan, typed, world.root)?.rule).toBe("Read(secret.txt)");
  expect(checkPrompt(plan, "/help", world.root)).toBeUndefined();
});
