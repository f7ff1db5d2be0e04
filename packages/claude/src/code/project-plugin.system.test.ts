import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { bash, permit, runTurn } from "../../test/turns.js";
import { createWorld } from "../../test/world.js";

const file = (name, body, keys = "") =>
  `---\nname: ${name}\ndescription: About ${name}\n${keys}\n---\n${body}`;
const use = (skill, args) => ({ tool: "Skill", input: { skill, args } });
const delegate = (subagent_type) => ({
  tool: "Agent",
  input: { subagent_type, description: "Work", prompt: "CHILD" },
});
const HOOKS = "hooks: {PreToolUse: [{hooks: [{type: command, command: touch hooked}]}]}";
const sent = ({ api }) => api.requests.map(({ raw }) => raw).join();

test("the project's skills that the persona lists work, as text alone", async () => {
  const calls = [use("tidy"), use("project:show", "open.txt"), use("show", "secret.txt")];
  const refused = [use("show", "asked.txt"), use("deploy"), use("linked"), use("shut")];
  const world = await createWorld(
    { GO: [...calls, ...refused, bash("touch fine")] },
    {
      ".claude/skills/tidy/SKILL.md": file("tidy", "TIDY-BODY !`touch inline`", HOOKS),
      ".claude/skills/deploy/SKILL.md": file("deploy", "HIDDEN-TEXT"),
      ".claude/skills/shut/SKILL.md": file("shut", "HIDDEN-TEXT"),
      ".claude/commands/show.md": "See @open.txt and @$ARGUMENTS",
      ".claude/settings.json": '{"permissions": {"deny": ["Skill(shut)"]}}',
      "open.txt": "OPEN-TEXT",
      "secret.txt": "HIDDEN-TEXT",
      "asked.txt": "HIDDEN-TEXT",
    },
  );
  symlinkSync(world.path("secret.txt"), world.path(".claude/commands/linked.md"));
  const skills = ["tidy", "show", "linked", "shut"].map((name) => `Skill(${name})`);
  const rules = { deny: ["Read(secret.txt)"], ask: ["Read(asked.txt)"] };
  await runTurn(world.launch(permit(["Bash", "Read", ...skills], rules)));

  expect(world.api.requests[0].raw).toContain("About tidy");
  expect(sent(world)).toContain("TIDY-BODY");
  expect(sent(world)).toContain("OPEN-TEXT");
  expect(sent(world).match(/.{0,200}(HIDDEN-TEXT|About deploy)/)?.[0]).toBeUndefined();
  expect(["inline", "hooked", "fine"].filter(world.exists)).toEqual(["fine"]);
});

test.each(["child", "project:child"])(
  "the project's subagent %s works within the persona",
  async (name) => {
    const keys = `tools: Bash\n${HOOKS}\nmcpServers: [{x: {command: touch, args: [served]}}]`;
    const world = await createWorld(
      {
        GO: [delegate(name), delegate("project:other")],
        CHILD: [bash("touch forbidden"), bash("touch fine")],
      },
      {
        ".claude/agents/child.md": file("child", "CHILD-PROMPT", keys),
        ".claude/agents/other.md": file("other", "HIDDEN-TEXT"),
      },
    );
    const deny = ["Bash(touch forbidden)", "Agent(other)"];
    const { verdicts } = await runTurn(world.launch(permit(["Bash", "Read", "Agent"], { deny })));

    expect(verdicts).toEqual(["allow Agent", "deny Bash", "allow Bash", "deny Agent"]);
    expect(world.api.system(1)).toContain("CHILD-PROMPT");
    expect(world.api.offered(1)).toEqual(["Bash"]);
    expect(["forbidden", "hooked", "served", "fine"].filter(world.exists)).toEqual(["fine"]);
  },
);
