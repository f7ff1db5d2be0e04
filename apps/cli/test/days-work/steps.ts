import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A line of bash that succeeds, and prints something like this. */
export const run = (command, prints = /^/) => ({ tool: "Bash", input: { command }, prints });

export const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });

/** Claude Code edits only a file that it has read. */
export const edit = (file_path, old_string, new_string) => [
  { tool: "Read", input: { file_path } },
  { tool: "Edit", input: { file_path, old_string, new_string } },
];

/** Asks a server again until it is up and gives this text. */
export const curlUntil = (url, text) =>
  run(
    `for try in $(seq 300); do curl -s ${url} | grep -q '${text}' && break; sleep 0.2; done; curl -sS ${url}`,
    new RegExp(text),
  );

/** Does the steps with no Personakit and no host. The results are in the form of the scripted API's. */
export async function doByHand(world, steps) {
  const results = [];
  for (const { tool, input } of steps) {
    const { command, file_path: file, content, old_string, new_string } = input;
    if (tool === "Write") world.write(file, content);
    if (tool === "Edit")
      world.write(
        file,
        world.read(file).replace(old_string, () => new_string),
      );
    results.push(tool === "Bash" ? await runLine(world, command) : { text: "", isError: false });
  }
  return results;
}

async function runLine({ base, root, env }, command) {
  // A server in the background would hold a pipe open.
  const log = join(base, "output");
  const output = openSync(log, "w");
  const stdio = ["ignore", output, output];
  const bash = spawn("bash", ["-c", command], { cwd: root, env, stdio, detached: true });
  closeSync(output);
  onTestFinished(() => {
    try {
      process.kill(-bash.pid, "SIGKILL");
    } catch {
      // It left nothing running.
    }
  });
  const [status] = await once(bash, "exit");
  return { text: readFileSync(log, "utf8"), isError: status !== 0 };
}

/** The one thing that the sandbox has to say, and only under a deny on `.env`. */
const STAND_IN_NOTE = /^Sandbox: \.env is hidden by .*, so programs see \.env\.example .*/m;

/** The steps that failed, printed something else, or met a block on the way. */
export function faultsOf(steps, results) {
  return steps.flatMap(({ input, prints = /^/ }, at) => {
    const { text = "It never ran.", isError = true } = results[at] ?? {};
    const printed = text.replace(STAND_IN_NOTE, "");
    const isFine = !isError && prints.test(printed) && !/persona|sandbox/i.test(printed);
    return isFine ? [] : `${input.command ?? input.file_path}\n${text}`;
  });
}
