import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { COMPOSITIONS, checkComposition, says } from "../../pipeline/test/compositions.js";
import {
  command,
  endsOf,
  needs,
  output,
  read,
  scriptedRun,
} from "../../pipeline/test/scripted-run.js";
import { Cluster } from "../test/cluster.mjs";
import { projectOn } from "../test/project.js";
import { temporal } from "./index.js";

const cluster = new Cluster();
beforeAll(async () => {
  await Promise.all([cluster.startServer(), cluster.startS3()]);
  for (const [name, value] of Object.entries(cluster.env)) vi.stubEnv(name, value);
  const flags = ["--setup", "mkdir node_modules && echo installed > node_modules/library"];
  await Promise.all([cluster.startWorker(flags), cluster.startWorker(flags)]);
}, 300_000);
afterAll(() => cluster.close());

test.each(COMPOSITIONS)("$name", (each) => checkComposition(each, { engine: temporal(cluster) }));

test("commits, uncommitted files, dependencies and 50 MB cross between workers", async () => {
  const shared = { workspace: { ref: "make" } };
  const steps = [
    command(
      "make",
      "git switch -qc work; cat draft.txt node_modules/library >> app.txt; git commit -qm Work app.txt; mkdir -p .agents/output; head -c 50000000 /dev/urandom > .agents/output/big",
      output(".agents/output/big"),
    ),
    says("log", "git log --format=%s/%an; git status --short app.txt draft.txt", shared),
    says("sum", "sha256sum < .agents/artifacts/given | cut -c1-64", needs("make")),
  ];
  const { start, root, git } = projectOn(cluster, steps, {
    "package.json": "{}",
    ".gitignore": "node_modules\n",
  });
  git("config", "user.name", "Author");
  git("config", "user.email", "author@example.com");
  writeFileSync(join(root, "draft.txt"), "draft\n");
  const client = start();
  const result = await client.result();

  expect(result.exit, client.said).toBe(0);
  const big = readFileSync(result.steps[0].artifacts[0]);
  expect(big).toHaveLength(50_000_000);
  expect(endsOf({ steps: result.steps.slice(1) })).toEqual({
    log: "completed Work/Author Start/Test ?? draft.txt",
    sum: `completed ${createHash("sha256").update(big).digest("hex")}`,
  });
  git("fetch", "-q", result.patches[0].commits.bundle, "work:work");
  expect(git("show", "work:app.txt")).toBe("one\ndraft\ninstalled\n");
  expect(client.said).toMatch(/make: started\nmake: completed\n/);
});

test("the run folder is that of an embedded run", async () => {
  const steps = [
    says("a", "echo two >> app.txt; echo A"),
    says("b", "cat .agents/artifacts/given", needs("a")),
  ];
  const contentsOf = ({ dir }) => ({
    files: readdirSync(dir, { recursive: true })
      .filter((name) => !/^(?:snapshot|temporal|workspaces)/.test(name))
      .sort(),
    texts: ["steps/a.json", "patches/a.patch", "logs/b/1.stdout"].map((name) =>
      read(join(dir, name)),
    ),
    events: read(join(dir, "audit.jsonl"))
      .replaceAll(dir, "")
      .replace(/"time":"[^"]*"/g, ""),
  });
  const { run } = scriptedRun(steps);
  expect(contentsOf(await run({ engine: temporal(cluster) }))).toEqual(contentsOf(await run()));
  await expect(run({ engine: temporal(cluster), resume: true })).rejects.toThrow("with no engine");
});

test("Ctrl-C cancels the run, and keeps the step's changes", async () => {
  const { start } = projectOn(cluster, [command("slow", "echo two >> app.txt; sleep 600")]);
  const client = start();
  await client.says("slow: started");
  await vi.waitFor(() => expect(cluster.workspaceFiles("app.txt")).toContain("one\ntwo\n"), 60_000);
  client.kill("SIGINT");
  const { exit, status, patches } = await client.result();
  expect([exit, status]).toEqual([130, "stopped"]);
  expect(read(patches[0].path)).toContain("+two");
});

test("what cannot work is said, with its cure", async () => {
  const { persona, start, root, env } = projectOn(cluster, [command("a", "true")]);
  const refusal = async (child) => [await child.ended, child.said];
  const flags = (address, store) => ["run", "flow", "--temporal", address, "--store", store];
  const cases = [
    [persona(flags(cluster.address, "runs"), { bare: true }), "must be file:///"],
    [persona(flags(cluster.address, "s3://absent"), { bare: true }), "The bucket must exist"],
    [
      persona(["run", "flow"], { env: { ...env, TEMPORAL_NAMESPACE: "absent" } }),
      "no namespace absent",
    ],
    [
      persona(["run", "flow", "--input", "key-0123456789"], {
        env: { ...env, API_KEY: "key-0123456789" },
      }),
      "secret variable",
    ],
    [
      persona(["run", "flow"], { cwd: scriptedRun([command("a", "true")]).root }),
      "npm install --save-dev @personakit/temporal",
    ],
  ];
  for (const [child, text] of cases)
    expect(await refusal(child)).toEqual([2, expect.stringContaining(text)]);
  writeFileSync(join(root, ".env"), "KEY=value\n");
  expect(await refusal(start())).toEqual([2, expect.stringContaining(".env looks secret")]);
});
