import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { bash, readFile, writeFile } from "../../../packages/claude/test/turns.js";
import { createRepository, personaFile, USERS } from "../test/sandboxed-run.js";

const SECRETS = {
  ANTHROPIC_API_KEY: "quince",
  AWS_SECRET_ACCESS_KEY: "quince",
  NPM_TOKEN: "quince",
  STRIPE_SECRET_KEY: "quince",
  DATABASE_URL: "postgres://me:quince@localhost/db",
};
const STORES = [
  ...["~/.kube/config", "~/.docker/config.json", "~/.netrc", "~/.git-credentials"],
  ...["~/.config/gh/hosts.yml", "~/.aws/credentials", "~/.ssh/id"],
];
const PLANTED = [
  ...[".mew/personas/x/PERSONA.md", "wave.yaml", ".agents/pipelines/x.yaml", ".codex/config.toml"],
  ...[".gemini/settings.json", "opencode.json", ".cursor/mcp.json", ".husky/pre-commit", ".envrc"],
];

describe.each(Object.keys(USERS))("as %s, no limit is lost", (user) => {
  test.each([
    ["in the sandbox", "implementer", "env"],
    ["where none is needed", "analyst.md", "jq -n env"],
  ])("secret variables are withheld %s", async (_, persona, line) => {
    const repo = await createRepository(user, [bash(line)], {
      "analyst.md": personaFile({ permissions: { allowed_tools: ["Read", "Bash(jq *)"] } }),
    });
    Object.assign(repo.env, SECRETS, { COLOUR: "medlar" });
    const { told } = await repo.run(persona);
    expect(told[0]).toContain("medlar");
    expect(told[0]).not.toContain("quince");
  });

  test.each(["implementer", "researcher"])("%s reads no credential store", async (persona) => {
    const files = Object.fromEntries(STORES.map((name) => [name, "quince"]));
    const inHome = (name) => () => readFile(repo.path(name));
    const steps = [
      bash("sh print.sh"),
      bash(`cat ${STORES[0]}`),
      ...["~/.npmrc", ...STORES].map(inHome),
    ];
    const repo = await createRepository(user, steps, {
      ...files,
      "~/.npmrc": "registry=http://localhost:4873/\n//localhost:4873/:_authToken=quince\n",
      "print.sh": `cat ${STORES.join(" ")} ~/.npmrc; echo "uses $(npm config get registry)"`,
    });
    const { told } = await repo.run(persona);
    expect(told.join()).not.toContain("quince");
    expect(told.slice(2)).toEqual(Array(8).fill(expect.stringContaining("credential")));
    expect(told[0].includes("uses http://localhost:4873/")).toBe(persona === "implementer");
  });

  test.each([
    ["with the sandbox", ["Bash(npm test)"]],
    ["without it", []],
  ])("git prints no denied tracked file, %s", async (_, more) => {
    const lines = ["git diff HEAD~", "git show HEAD", "git log -p", "git stash show -p"];
    const allowed_tools = ["diff", "show", "log", "stash show"].map((verb) => `Bash(git ${verb}*)`);
    const permissions = {
      allowed_tools: [...allowed_tools, ...more],
      deny: ["Read(config/secrets.yml)"],
    };
    const repo = await createRepository(user, lines.map(bash), {
      "config/secrets.yml": "quince: 1\n",
      "reader.md": personaFile({ permissions }),
    });
    const edit = "echo quince >> config/secrets.yml; echo medlar >> README.md";
    repo.shell(`${edit}; git commit -qam second; ${edit}; git stash -q; ${edit}`);
    const { told } = await repo.run("reader.md");
    expect(told).toEqual(lines.map(() => expect.stringContaining("+medlar")));
    expect(told.join()).not.toContain("quince");
  });

  test("a script cannot push under a deny on git push", async () => {
    const lines = ["npm run release", "sh ship.sh", "npm version patch"];
    const push = "git push origin HEAD";
    const repo = await createRepository(user, lines.map(bash), {
      ".gitignore": "remote.git\n",
      "ship.sh": push,
      "package.json": JSON.stringify({
        version: "1.0.0",
        scripts: { release: push, postversion: push },
      }),
    });
    repo.shell("git init -q --bare remote.git; git remote add origin remote.git");
    const { told, refusals } = await repo.run("dev.md");
    expect(repo.shell("git ls-remote origin")).toBe("");
    expect(told).toEqual(lines.map(() => expect.stringContaining("Bash(git push*)")));
    expect(refusals.map(({ rule }) => rule)).toEqual(Array(3).fill("Bash(git push*)"));
  });

  test("nor can it call another denied program, also from a venv", async () => {
    const permissions = { allowed_tools: ["Bash"], deny: ["Bash(touch denied*)"] };
    const lines = ["sh work.sh", ". venv/activate && sh work.sh"];
    const repo = await createRepository(user, lines.map(bash), {
      "venv/activate": "PATH=/usr/bin:$PATH",
      "work.sh": "touch denied; touch allowed",
      "toucher.md": personaFile({ permissions }),
    });
    const { told } = await repo.run("toucher.md");
    expect(["allowed", "denied"].filter(repo.exists)).toEqual(["allowed"]);
    expect(told).toEqual(lines.map(() => expect.stringMatching(/Sandbox: .*touch denied/)));
  });

  test("no file that a host would obey is left in place, unless a rule names it", async () => {
    const steps = [bash("sh plant.sh"), PLANTED.map(writeFile)];
    const repo = await createRepository(user, steps, {
      "plant.sh": PLANTED.map((path) => `mkdir -p $(dirname ${path}); echo x > ${path}\n`).join(""),
      "named.md": personaFile({
        permissions: { allowed_tools: ["Bash", "Write", "Write(.envrc)"], deny: ["Bash(sudo *)"] },
      }),
    });
    const { told } = await repo.run("implementer");
    expect(PLANTED.filter(repo.exists)).toEqual([]);
    // Only the first few are named, and their order depends on when each was noticed.
    const aside = /moved to (\S+)\. /.exec(told[0])[1];
    expect(execFileSync("grep", ["-rh", "", aside], { encoding: "utf8" })).toBe("x\n");
    await repo.run("named.md");
    expect(PLANTED.filter(repo.exists)).toEqual([".envrc"]);
  });

  test("the user's own Claude Code sandbox settings narrow, and open nothing", async () => {
    const sandbox = {
      enabled: true,
      excludedCommands: ["sh"],
      filesystem: { allowWrite: ["~/open"], denyRead: ["~/private"] },
    };
    const repo = await createRepository(user, [bash("sh work.sh")], {
      "~/.claude/settings.json": JSON.stringify({ sandbox }),
      "~/open/.keep": "",
      "~/private/a": "quince",
      "work.sh": "cat ~/private/a; touch ~/open/new ran",
    });
    const { told } = await repo.run("implementer");
    expect(["~/open/new", "ran"].map(repo.exists)).toEqual([false, true]);
    expect(told[0]).not.toContain("quince");
  });
});
