import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { main, project } from "../test/cli.js";
import { DEFERRED_FILES } from "./defer-imports.js";

test("each deferred file is still where defer-imports.ts says", () => {
  expect(DEFERRED_FILES.filter((file) => !existsSync(file))).toEqual([]);
});

test("a hook loads none of Node's costly modules", () => {
  const { root } = project({
    "probe.cjs":
      'process.on("exit", () => require("fs").writeSync(2, process.moduleLoadList.join("\\n")));',
  });
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--require", "./probe.cjs", main, "hook", "navigator"],
    {
      cwd: root,
      env: { HOME: root },
      input: JSON.stringify({ tool_name: "Bash", tool_input: { command: "git push" } }),
      encoding: "utf8",
    },
  );
  expect(stdout).toContain('"deny"');
  const loaded = stderr.match(/(?<=^NativeModule )(?:vm|child_process|crypto|http|net|zlib)$/gm);
  expect(loaded).toEqual(["vm"]);
});
