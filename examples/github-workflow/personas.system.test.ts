import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { main, project } from "../../apps/cli/test/cli.js";
import { parseYaml } from "../../packages/core/src/formats/yaml.js";

const file = fileURLToPath(new URL("personas.yml", import.meta.url));
const role = (keys) =>
  `---\ndescription: Writes docs\n${keys}\ntests: { deny: ["Read(.env)"] }\n---\nWork.\n`;
const FIRST = role('extends: secrets\npermissions: { allowed_tools: [Read, "Write(docs/**)"] }');

test("it passes actionlint", () => {
  const { status, stdout, error } = spawnSync("actionlint", [file], { encoding: "utf8" });
  expect([error, stdout, status]).toEqual([undefined, "", 0]);
});

/** Runs the job's shell steps on a pull request that gives the role this text. */
function runJob(text) {
  const { root } = project({
    "package.json": '{"devDependencies": {"personakit": "file:tool"}}',
    "tool/package.json": '{"name": "personakit", "version": "1.0.0", "bin": {"persona": "bin.js"}}',
    "tool/bin.js": `#!/bin/sh\nexec node ${JSON.stringify(main)} "$@"\n`,
    "personas/docs.md": FIRST,
    "home/gh": '#!/bin/sh\necho "$1 $2 $3" | cat - "$5" > "$HOME/comment"\n',
    ".gitignore": "home\nnode_modules\n",
  });
  const home = join(root, "home");
  chmodSync(join(home, "gh"), 0o755);
  rmSync(join(root, "writer.md"));
  const env = {
    PATH: `${home}:${process.env.PATH}`,
    HOME: home,
    RUNNER_TEMP: home,
    GITHUB_STEP_SUMMARY: join(home, "summary"),
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
    BASE: "origin/main",
    NUMBER: "7",
  };
  const commit = "git -c user.name=T -c user.email=t@example.com commit -qm first";
  const start = `npm install; rm -rf .git; git init -q; git add -A; ${commit}; git update-ref refs/remotes/origin/main HEAD`;
  execFileSync("sh", ["-ec", start], { cwd: root, env });
  writeFileSync(join(root, "personas/docs.md"), text);

  const { steps } = parseYaml(readFileSync(file, "utf8")).value.jobs.personas;
  const failed = steps
    .filter(
      ({ run }) =>
        run && spawnSync("bash", ["-eo", "pipefail", "-c", run], { cwd: root, env }).status,
    )
    .map(({ run }) => run);
  const read = (name) => existsSync(join(home, name)) && readFileSync(join(home, name), "utf8");
  return { failed, comment: read("comment"), summary: read("summary") };
}

test("a pull request that changes no access gets no comment", () => {
  expect(runJob(`${FIRST}More.\n`)).toEqual({
    failed: [],
    comment: false,
    summary: expect.stringContaining("No persona"),
  });
});

test("one that drops a deny fails the role's tests, and is told what widens", () => {
  const { failed, comment } = runJob(FIRST.replace("extends: secrets\n", ""));
  expect(failed).toEqual(["npx --no persona test"]);
  expect(comment).toMatch(
    /^pr comment 7\n[\s\S]*\*\*Wider:\*\* rules, lost `deny Read\(\*\*\/\.env\*\)/,
  );
});
