import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scriptedRun } from "../../pipeline/test/scripted-run.js";
import { hasSaid } from "./cluster.mjs";

/** A repository that has the package installed, and ways to run the command there. */
export function projectOn(cluster, steps, files = {}) {
  const project = scriptedRun(steps, undefined, files);
  symlinkSync(cluster.modules, join(project.base, "node_modules"));
  const persona = (args, options) => {
    const child = cluster.persona(args, { cwd: project.root, env: project.env, ...options });
    onTestFinished(() => void child.kill("SIGKILL"));
    const says = (text) => hasSaid(child, text);
    const result = async () => {
      const status = await child.ended;
      if (!child.printed) throw new Error(child.said);
      return { exit: status, ...JSON.parse(child.printed) };
    };
    return Object.assign(child, {
      says,
      result,
      dir: () => /(?:running in|resuming) (\S+)/.exec(child.said)[1],
    });
  };
  return { ...project, persona, start: (...flags) => persona(["run", "flow", "--json", ...flags]) };
}
