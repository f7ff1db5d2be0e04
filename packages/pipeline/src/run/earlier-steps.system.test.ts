import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  command,
  needs,
  output,
  prompt,
  read,
  scriptedRun,
  statuses,
} from "../../test/scripted-run.js";

const CHAIN = [
  command("a", 'echo "{{ input }}" | cat - app.txt > a', output("a")),
  prompt("b", "navigator", { ...needs("a"), ...output("b") }),
  command("c", 'echo "{{ input }}" | cat - .agents/artifacts/given {{ deps.a.out }} > c', {
    ...needs("b"),
    dependencies: ["a", "b"],
    ...output("c"),
  }),
];
const shout = ({ cwd }) => read(join(cwd, ".agents/artifacts/given")).toUpperCase();
const texts = ({ steps }) => steps.flatMap(({ artifacts }) => artifacts.map(read));

test("steps run alone, each in its own home and checkout, give a whole run's artifacts", async () => {
  const whole = texts(await scriptedRun(CHAIN, shout).run({ input: "hi" }));
  expect(whole[2]).toBe("hi\nHI\nONE\nhi\none\n");
  const alone = [];
  let earlier = { input: "hi" };
  for (const { id } of CHAIN) {
    const result = await scriptedRun(CHAIN, shout).run({ step: id, ...earlier });
    alone.push(...texts(result));
    earlier = { artifacts: result.dir };
  }
  expect(alone).toEqual(whole);
});

test("bare artifacts are enough, and a missing one is named", async () => {
  const { run, base } = scriptedRun(CHAIN, shout);
  const artifacts = join(base, "given");
  cpSync(join((await run()).dir, "artifacts/b"), join(artifacts, "artifacts/b"), {
    recursive: true,
  });
  await expect(run({ step: "b" })).rejects.toThrow("b needs artifacts/a/out");
  await expect(run({ step: "c", artifacts })).rejects.toThrow(join(artifacts, "artifacts/a/out"));
  cpSync(join(artifacts, "artifacts/b"), join(artifacts, "artifacts/a"), { recursive: true });
  expect(statuses(await run({ step: "c", artifacts }))).toEqual(["completed"]);
});

test("a failed step's artifact is not handed on", async () => {
  const broken = { ...output("a"), handover: { contracts: [{ type: "non_empty_file" }] } };
  const steps = (optional) => [
    command("a", "touch a", { ...broken, optional }),
    command("b", "true", needs("a")),
  ];
  const second = async ({ run }) => run({ step: "b", artifacts: (await run({ step: "a" })).dir });
  await expect(second(scriptedRun(steps(false)))).rejects.toMatchObject({ code: "missing-input" });
  expect(statuses(await second(scriptedRun(steps(true))))).toEqual(["skipped"]);
});

test("only the step's own persona is checked, and its run is not resumed", async () => {
  const { run } = scriptedRun([prompt("a", "navigator"), prompt("b", "nobody")]);
  const { status, dir } = await run({ step: "a" });
  expect(status).toBe("completed");
  await expect(run({ step: "b" })).rejects.toThrow("nobody");
  await expect(run({ step: "z" })).rejects.toMatchObject({ code: "unknown-step" });
  await expect(run({ resume: true })).rejects.toMatchObject({ code: "no-run" });
  await expect(run({ resume: dir })).rejects.toThrow("--step");
});

test("a step goes on in the workspace that the one before it left", async () => {
  const shared = { dependencies: ["a"], workspace: { ref: "a" }, ...output("app.txt") };
  const { run } = scriptedRun([command("a", "echo two >> app.txt"), command("b", "true", shared)]);
  const { dir } = await run({ step: "a" });
  await expect(run({ step: "b" })).rejects.toThrow("b shares its workspace with a");
  expect(texts(await run({ step: "b", artifacts: dir }))).toEqual(["one\ntwo\n"]);
});

test("artifacts of another pipeline text are refused", async () => {
  const { run, define } = scriptedRun(CHAIN, shout);
  const { dir } = await run({ step: "a" });
  define([...CHAIN, command("more", "true")]);
  await expect(run({ step: "b", artifacts: dir })).rejects.toMatchObject({
    code: "pipeline-changed",
  });
});

test("artifacts of another commit or other files are refused, also without their snapshot", async () => {
  const { run, root, git } = scriptedRun(CHAIN, shout);
  const { dir } = await run({ step: "a" });
  rmSync(join(dir, "snapshot"), { recursive: true });
  writeFileSync(join(root, "app.txt"), "other\n");
  await expect(run({ step: "b", artifacts: dir })).rejects.toThrow("from other files");
  git("checkout", "app.txt");
  git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "x");
  await expect(run({ step: "b", artifacts: dir })).rejects.toThrow("from another commit");
});
