import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openWorkspaces } from "../src/workspace/index.js";

export const INIT =
  "git init -qb main; git config user.name t; git config user.email t@example.com";
export const COMMIT = "git add -A; git commit -qm first";
export const REPO = `${INIT}; mkdir src; echo a >a; echo b >src/b; printf '.env\\nnode_modules\\ndata\\n' >.gitignore; ${COMMIT}`;
export const sh = (cwd, script) =>
  execFileSync("sh", ["-ec", script], { cwd, encoding: "utf8", stdio: "pipe" });
export const contents = (cwd, skip = ".git") =>
  sh(cwd, `find . -name ${skip} -prune -o -name runs -prune -o -type f -exec cksum {} + | sort`);
export const mount = (source, target, mode = "readonly") => ({
  mounts: [{ source, target, mode }],
});

export async function setUp(script = REPO, folder = "") {
  const temp = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "workspace-test-")));
  onTestFinished(() => fs.rmSync(temp, { recursive: true }));
  fs.mkdirSync(join(temp, "project"));
  sh(join(temp, "project"), script);
  const root = join(temp, "project", folder);
  const runDir = join(root, "runs/1");
  const open = async (signal?) => {
    const opened = await openWorkspaces({ root, runDir, signal });
    onTestFinished(opened.close);
    return opened;
  };
  const before = contents(root, "none");
  return { temp, root, runDir, before, open, workspaces: await open(), patch: join(temp, "p") };
}
