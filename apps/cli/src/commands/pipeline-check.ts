import { checkPipeline, type FindOptions, findPipeline, type Step } from "@personakit/pipeline";
import { EXIT } from "../exit-codes.js";
import { reportDiagnostic } from "../report.js";
import { print, printJson } from "../terminal.js";
import type { ScopeFlags } from "./scopes.js";

/** `persona pipeline check`: prints a pipeline's steps, or what would stop it. */
export async function pipelineCheck(
  name: string,
  options: FindOptions & ScopeFlags & { readonly json?: boolean },
): Promise<void> {
  const pipeline = findPipeline(name, options);
  const { diagnostics, personas, replyOutputs } = await checkPipeline(pipeline, options);
  const ok = diagnostics.every(({ severity }) => severity !== "error");
  process.exitCode = ok ? EXIT.ok : EXIT.refused;
  const steps = (ok ? pipeline.steps : []).map(({ id, dependencies }) => ({
    id,
    persona: personas.get(id)?.name ?? null,
    dependencies,
    replyOutput: replyOutputs.get(id) ?? null,
  }));
  if (options.json) return printJson({ name: pipeline.name, ok, steps, diagnostics });

  diagnostics.forEach(reportDiagnostic);
  print(pipeline.name, ok ? { text: "ok  ", style: "green" } : { text: "refused  ", style: "red" });
  const kinds = new Map(pipeline.steps.map((step) => [step.id, kindOf(step)]));
  for (const { id, persona, dependencies, replyOutput } of steps) {
    const after = dependencies.length > 0 ? `, after ${dependencies.join(", ")}` : "";
    const reply = replyOutput ? `; its reply becomes ${replyOutput}` : "";
    print(`  ${id}: ${persona ?? kinds.get(id)}${after}${reply}`);
  }
}

function kindOf({ exec }: Step): string {
  if (exec.type === "pipeline")
    return `the pipeline ${exec.name}${exec.iterate ? " for each item" : ""}`;
  return exec.type === "aggregate" ? "an aggregate" : `a ${exec.type}`;
}
