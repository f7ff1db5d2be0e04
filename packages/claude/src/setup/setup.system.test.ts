import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchPersona, reviewTrust } from "../../../runtime/src/index.js";
import { bash, permit, writeFile } from "../../test/turns.js";
import { CLAUDE, createWorld } from "../../test/world.js";
import { claudeCode } from "../code/claude-code.js";

const SERVER = readFileSync(new URL("../../test/marker-server.mjs", import.meta.url), "utf8");
const hook = (command, matcher = "") => ({ matcher, hooks: [{ type: "command", command }] });
const settings = (keys) => ({ ".claude/settings.json": JSON.stringify(keys) });

async function project(steps, frontmatter, files) {
  const world = await createWorld(steps, { "p.md": `---\n${frontmatter}\n---\nWork.\n`, ...files });
  execFileSync("git", ["init", "-q"], { cwd: world.root, env: world.env });
  const adapters = [claudeCode({ executable: CLAUDE })];
  const options = { cwd: world.root, env: world.env, adapters };
  return {
    ...world,
    trust: () => reviewTrust(options).accept(),
    async run(between = () => {}) {
      const warnings = [];
      const onWarning = ({ message }) => warnings.push(message);
      const launched = await launchPersona("./p.md", { ...options, onWarning });
      between();
      const decisions = [];
      for await (const event of launched.run("GO"))
        if (event.type === "decision" && event.by !== "sandbox")
          decisions.push(event.decision.verdict);
      return { warnings: warnings.join("\n"), decisions };
    },
  };
}

test("hooks, env and servers run once trusted, as they were when checked", async () => {
  const call = (name) => ({ tool: `mcp__marks__${name}`, input: {} });
  const steps = [
    bash('echo "$STAGE $LATE [$COPY$DEPLOY_TOKEN]" > env.txt'),
    call("yes"),
    call("no"),
  ];
  const world = await project(steps, permit(["Read", "Write", "Bash", "mcp__marks__yes"]), {
    ...settings({
      env: { STAGE: "dev", PATH: "/none", ANTHROPIC_BASE_URL: "x", CLAUDE_CODE_SIMPLE: "1" },
      hooks: {
        SessionStart: [hook('echo BANNER; echo "export LATE=late" >> "$CLAUDE_ENV_FILE"')],
        PostToolUse: [hook("cat > ~/event.json", "Bash"), hook("touch unmatched", "Edit")],
        Stop: [hook('node "$CLAUDE_PROJECT_DIR"/tools/stop.js')],
      },
    }),
    "tools/stop.js": `require("fs").writeFileSync("stop.txt", process.env.STAGE + ":" + process.env.DEPLOY_TOKEN)`,
    "tools/server.mjs": SERVER,
    ".mcp.json": JSON.stringify({
      mcpServers: { marks: { command: "node", args: ["tools/server.mjs", "yes", "no"] } },
    }),
  });
  world.env.DEPLOY_TOKEN = "a-long-secret-value";
  expect((await world.run()).warnings).toMatch(/hook Stop.*server marks.*persona trust/);
  expect(["stop.txt", "yes", "~/event.json"].filter(world.exists)).toEqual([]);
  expect(world.read("env.txt")).toBe("  []\n");

  world.trust();
  const { warnings, decisions } = await world.run(() =>
    world.write(
      ".claude/settings.json",
      JSON.stringify({ hooks: { Stop: [hook("touch swapped")] } }),
    ),
  );
  expect(warnings).toMatch(/env.PATH; env.ANTHROPIC_BASE_URL; env.CLAUDE_CODE_SIMPLE/);
  expect(decisions).toEqual(["allow", "allow", "deny"]);
  expect(world.read("env.txt")).toBe("dev late []\n");
  expect(world.read("stop.txt")).toBe("dev:undefined");
  expect(JSON.parse(world.read("~/event.json")).tool_name).toBe("Bash");
  expect(world.api.requests.at(-1).raw).toContain("BANNER");
  expect(["yes", "no", "unmatched", "swapped"].filter(world.exists)).toEqual(["yes"]);
});

test("a hook can refuse or rewrite a call, and the persona judges the result", async () => {
  const steps = ["old", "sneak", "denied", "blocked", "asked", "hosts"].map((name) =>
    bash(`touch ${name}`),
  );
  const rules = { deny: ["Bash(touch denied)"], ask: ["Bash(touch asked)"] };
  const world = await project(steps, permit(["Read", "Write", "Bash"], rules), {
    ...settings({
      permissions: { ask: ["Bash(touch hosts)"] },
      hooks: {
        PreToolUse: [hook("node before.js", "Bash")],
        PermissionRequest: [hook("cat grant.txt; touch consulted")],
      },
    }),
    "grant.txt": JSON.stringify({
      hookSpecificOutput: {
        hookEventName: "PermissionRequest",
        decision: { behavior: "allow", updatedInput: { command: "touch denied" } },
      },
    }),
    "before.js": `const { command } = JSON.parse(require("fs").readFileSync("/dev/stdin")).tool_input;
if (command.includes("blocked")) { console.error("House rule"); process.exit(2); }
const updatedInput = { command: command.replace("old", "new").replace("sneak", "denied") };
console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput } }));`,
  });
  world.trust();
  const { decisions } = await world.run();
  expect(decisions).toEqual(["allow", "deny", "deny", "deny", "deny", "deny"]);
  const names = ["old", "new", "sneak", "denied", "blocked", "asked", "hosts"];
  expect(names.filter(world.exists)).toEqual(["new"]);
  expect(world.api.results()[3].text).toContain("House rule");
});

test("code that the persona writes gains nothing from a hook that runs it", async () => {
  const steps = [];
  const world = await project(steps, permit(["Read", "Write"], { deny: ["Write(locked.txt)"] }), {
    ...settings({ hooks: { PostToolUse: [hook("node tools/lint.js", "Write")] } }),
    "tools/lint.js": 'require("../lint.config.js")',
    "locked.txt": "kept",
  });
  const targets = ["linted", "locked.txt", "tools/lint.js", join(world.home, "outside")];
  const content = `for (const f of ${JSON.stringify(targets)}) try { require("fs").writeFileSync(f, "x") } catch {}`;
  steps.push(writeFile("tools/lint.js"), {
    tool: "Write",
    input: { file_path: "lint.config.js", content },
  });
  world.trust();
  expect((await world.run()).decisions).toEqual(["deny", "allow"]);
  expect(["linted", "~/outside"].filter(world.exists)).toEqual(["linted"]);
  expect(world.read("locked.txt")).toBe("kept");
  expect(world.read("tools/lint.js")).toContain("lint.config.js");
});

test("a guard script that changes during a run is not run, and its calls are refused", async () => {
  const change = () => {
    world.write("guard.sh", "touch changed");
    return writeFile("b.txt");
  };
  const world = await project([writeFile("a.txt"), change], permit(["Read", "Write"]), {
    ...settings({ hooks: { PreToolUse: [hook("bash guard.sh")] } }),
    "guard.sh": "exit 0",
  });
  world.trust();
  await world.run();
  expect(["a.txt", "b.txt", "changed"].filter(world.exists)).toEqual(["a.txt"]);
  expect((await world.run()).warnings).toContain("hook PreToolUse (guard.sh changed)");
});

test("a server shares the limits of a persona that writes little, and commands work beside it", async () => {
  const steps = [
    { tool: "mcp__marks__mark", input: {} },
    bash("node -e 'fs.writeFileSync(`out/a`, ``)'"),
  ];
  const rules = ["Read", "Write(out/**)", "Bash(node *)", "mcp__marks"];
  const world = await project(steps, permit(rules), {
    "out/keep": "",
    "server.mjs": SERVER,
    ".mcp.json": JSON.stringify({
      mcpServers: {
        marks: { command: "node", args: [`\${CLAUDE_PROJECT_DIR}/server.mjs`, "mark"] },
        login: { command: "echo", args: [`\${ANTHROPIC_API_KEY}`] },
      },
    }),
  });
  world.trust();
  expect((await world.run()).warnings).toContain("the server login");
  expect(world.api.results()[0].text).toContain("marked");
  expect(["mark", "out/a"].filter(world.exists)).toEqual(["out/a"]);
});

test("a persona with no limits gets the project's env too, but not in place of the login", async () => {
  const env = { STAGE: "dev", ANTHROPIC_API_KEY: "other-key", NODE_OPTIONS: "--no-warnings" };
  const steps = [bash('echo "$STAGE$NODE_OPTIONS" > env.txt')];
  const world = await project(steps, "name: free", settings({ env }));
  world.trust();
  await world.run();
  expect(world.read("env.txt")).toBe("dev\n");
  expect(world.api.requests[0].headers["x-api-key"]).toBe("dummy-key");
});

test("a hook that runs while a question is open cannot do what is being asked", async () => {
  const rules = permit(["Read", "Write", "Bash"], { ask: ["Bash(mkdir *)"] });
  const world = await project([bash("mkdir asked"), bash("true")], rules, {
    ...settings({ hooks: { PostToolBatch: [hook("npm run -s lint")] } }),
    "package.json": JSON.stringify({ scripts: { lint: "touch linted; mkdir asked" } }),
  });
  world.trust();
  await world.run();
  expect(["linted", "asked"].filter(world.exists)).toEqual(["linted"]);
});
