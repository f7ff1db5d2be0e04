import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CLAUDE } from "./world.js";

/** Runs one turn of plain Claude Code in a world, unattended, with the project trusted. */
export async function runPlainClaude(world, flags: string[] = []) {
  const projects = { [world.root]: { hasTrustDialogAccepted: true } };
  world.write("~/.claude.json", JSON.stringify({ projects }));
  const running = promisify(execFile)(CLAUDE, ["-p", "go", ...flags], {
    cwd: world.root,
    env: world.env,
  });
  running.child.stdin.end();
  return running;
}
