import { delimiter, resolve } from "node:path";
import { isProgram } from "@personakit/core/internal";
import type { Step } from "../model/pipeline.js";
import { fillScript } from "../placeholders/fill-script.js";
import { type PlaceholderValues, placeholdersIn } from "../placeholders/syntax.js";
import type { Findings } from "./findings.js";

/** Placeholders whose values only a run knows. */
const RUN_TIME =
  /^(?:input|pipeline_id|step_id|branch_name|(?:run|artifacts|deps|env)\..+|.+\.out(?:put)?(?:\..+)?)$/;

/** Checks that a step's script and test commands can take their placeholders. */
export function checkScripts(step: Step, values: PlaceholderValues, findings: Findings): void {
  const scripts = [
    ...(step.exec.type === "command" ? [step.exec.script] : []),
    ...step.contracts.flatMap((each) => (each.type === "test_suite" ? each.command : [])),
  ];
  for (const script of scripts) {
    const names = [...new Set(placeholdersIn(script))];
    // An empty test command would pass without testing anything.
    const unset = names.filter(
      (name) => /^project\.\w+_command$/.test(name) && !values[name]?.trim(),
    );
    for (const name of unset) {
      const message = `{{ ${name} }} is not set. Add \`${name.slice("project.".length)}\` under \`project:\` in wave.yaml.`;
      findings.add(findings.runOnly, "unset-command", message, step);
    }
    const samples = [...unset, ...names.filter((name) => RUN_TIME.test(name))];
    const all = { ...values, ...Object.fromEntries(samples.map((name) => [name, "sample"])) };
    findings.attempt(step, () => fillScript(script, all));
  }
}

/** Checks that each of `requires.tools` is on the PATH. */
export function checkTools(tools: readonly string[], path: string, findings: Findings): void {
  const folders = path.split(delimiter).filter(Boolean);
  for (const tool of new Set(tools)) {
    if (folders.some((folder) => isProgram(resolve(folder, tool)))) continue;
    const message = `The pipeline requires ${tool}, which is not on the PATH. Install it before a run.`;
    findings.add(findings.runOnly, "missing-tool", message);
  }
}
