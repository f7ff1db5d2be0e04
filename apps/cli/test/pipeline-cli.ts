import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { main } from "./cli.js";

/** Starts `persona pipeline run` in a world's project. */
export const startPipeline = ({ root, env }, args, options = {}) =>
  spawn(process.execPath, [main, "pipeline", "run", ...args], { cwd: root, env, ...options });

/** What a process prints, and how it ends. */
export async function finish(child) {
  const outputs = [text(child.stdout), text(child.stderr), once(child, "exit")];
  const [stdout, stderr, [status]] = await Promise.all(outputs);
  return { stdout, stderr, status };
}
