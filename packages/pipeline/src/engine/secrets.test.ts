import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command, scriptedRun } from "../../test/scripted-run.js";
import { packSnapshot } from "../workspace/portable.js";
import { Secrets } from "./secrets.js";

const SECRET = "worker-secret-0123456789";
const noise = (seed, size) =>
  createHash("shake256", { outputLength: size }).update(seed).digest("hex");
const BINARY = `\0${noise("old", 4000)}`;

test.each([
  [SECRET, true],
  ["something-else-0123456789", false],
])("a search sees through git's compression: %s", async (text, isFound) => {
  const { base, root, git } = scriptedRun([command("a", "true")], undefined, { "old.db": BINARY });
  const found = (name) => new Secrets({ API_TOKEN: SECRET }).areInWork(name, join(base, "work"));
  // In a delta, the text then lies across two runs of added bytes.
  for (const file of ["new.db", "old.db"]) {
    writeFileSync(join(root, file), BINARY + noise(file, 60) + text + noise("end", 60));
    git("add", file);
    writeFileSync(join(base, "work"), git("diff", "--cached", "--binary"));
    expect(await found("patches/a.patch"), file).toBe(isFound);
    git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "Change");
    git("repack", "-qad");
    git("bundle", "create", "-q", join(base, "work"), "HEAD~..HEAD");
    expect(await found("bundles/a.bundle"), file).toBe(isFound);
  }
});

test("an uncommitted secret keeps the project from the store", async () => {
  const { base, root } = scriptedRun([command("a", "true")], undefined, { "was.txt": SECRET });
  const pack = (run) => packSnapshot(root, join(base, run), join(base, `${run}.pack`), [SECRET]);
  writeFileSync(join(root, "was.txt"), "removed\n");
  await pack("first");
  writeFileSync(join(root, ".npmrc"), `_authToken=${SECRET}\n`);
  await expect(pack("second")).rejects.toThrow("Your uncommitted change to .npmrc holds");
});

test("a variable with a plain name is a secret when the sandbox would withhold its value", () => {
  const env = {
    DEPLOY_HOOK: "https://hooks.slack.com/services/T0/B0/x",
    DOCS: "https://a.test/docs",
  };
  expect(new Secrets(env).areIn(`Posted to ${env.DEPLOY_HOOK}.`)).toBe(true);
  expect(new Secrets(env).areIn(`See ${env.DOCS}.`)).toBe(false);
});
