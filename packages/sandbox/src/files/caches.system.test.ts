import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, DEV } from "../../test/project.js";

test.each([
  ["CARGO_HOME", "registry", "bin"],
  ["GOPATH", "pkg", "bin"],
  ["GRADLE_USER_HOME", "caches", "init.d"],
  ["BUN_INSTALL", "install/cache", "bin"],
  ["PNPM_HOME", "store", "global"],
  ["XDG_DATA_HOME", "pnpm/store", "applications"],
])("with %s set, programs write its %s and not its %s", async (variable, cache, other) => {
  const project = createProject({ [`~/moved/${cache}/a`]: "", [`~/moved/${other}/a`]: "" });
  project.env[variable] = project.path("~/moved");
  await project.open(DEV).say(`touch ~/moved/${cache}/new ~/moved/${other}/new`);
  expect([cache, other].map((name) => project.exists(`~/moved/${name}/new`))).toEqual([
    true,
    false,
  ]);
});

test("the user's npm settings can move a cache, and the project's cannot", async () => {
  const project = createProject({
    "~/.npmrc": "cache=~/mine\n",
    ".npmrc": "cache=~/theirs\nstore-dir=~/theirs\n",
    "~/theirs/a": "",
  });
  await project.open(DEV).say("touch ~/mine/new ~/theirs/new");
  expect(["~/mine/new", "~/theirs/new"].map(project.exists)).toEqual([true, false]);
});

test("a folder that Node cannot make is explained", async () => {
  const make = 'fs.promises.mkdir(process.env.HOME + "/tool/data", { recursive: true })';
  const told = await createProject().open(DEV).say(`node -e '${make}'`);
  expect(told).toMatch(/add "~\/tool" to sandbox.writable/);
});

test("a writable folder that is missing is explained, and works once the user has made it", async () => {
  const project = createProject();
  const { say } = project.open({ ...DEV, sandbox: { writable: ["~/tool"] } });
  expect(await say("mkdir -p ~/tool/data")).toContain("may write ~/tool, but cannot create it");
  project.user("mkdir ~/tool");
  await say("mkdir -p ~/tool/data");
  expect(project.exists("~/tool/data")).toBe(true);
});

describe("pnpm's store", () => {
  const LOCK = { "pnpm-lock.yaml": "" };
  const SHOW = 'echo "$npm_config_store_dir" && touch "$npm_config_store_dir/new"';

  test.each([
    ["~/.local/share/pnpm/store", {}],
    ["~/a", { "~/.npmrc": "store-dir = ${HOME}/a\n" }],
    ["~/b", { "~/.config/pnpm/rc": "store-dir=~/b\n" }],
  ])("is %s with %j", async (store, files) => {
    const project = createProject({ ...LOCK, ...files });
    expect(await project.open(DEV).say(SHOW)).toBe(project.path(store));
    expect(project.exists(`${store}/new`)).toBe(true);
  });

  test("is the one above the project, if the install came from there", async () => {
    const project = createProject(LOCK);
    const store = join(project.base, ".pnpm-store");
    mkdirSync(store);
    expect(await project.open(DEV).say(SHOW)).not.toBe(store);
    project.write("node_modules/.modules.yaml", `storeDir: ${store}/v10\n`);
    expect(await project.open(DEV).say(SHOW)).toBe(store);
  });

  test("is not opened through a link in the project", async () => {
    const project = createProject({ ...LOCK, "~/notes/a": "" });
    symlinkSync(project.path("~/notes"), project.path(".pnpm-store"));
    project.write("node_modules/.modules.yaml", `storeDir: ${project.path(".pnpm-store")}/v10\n`);
    await project.open(DEV).say("touch ~/notes/new");
    expect(project.exists("~/notes/new")).toBe(false);
  });

  test("is left to a project that chooses its own", async () => {
    const project = createProject({ "pnpm-workspace.yaml": "storeDir: .store\n" });
    expect(await project.open(DEV).say("printenv npm_config_store_dir")).toBe("");
  });

  test("is named outside a pnpm project only to a line that runs pnpm", async () => {
    const { say } = createProject({ "~/.local/share/pnpm/store/a": "" }).open(DEV);
    expect(await say("printenv npm_config_store_dir")).toBe("");
    expect(await say("printenv npm_config_store_dir; : pnpm install")).toMatch(/pnpm\/store$/);
  });
});
