import { itemValues } from "../flow/children.js";
import { findPipeline } from "../formats/find-pipelines.js";
import { COMPOSITION_LIMITS } from "../model/control.js";
import type { Pipeline, Step } from "../model/pipeline.js";
import { allSteps } from "../model/steps.js";
import { asValue } from "../placeholders/json-values.js";
import { fillText, type PlaceholderValues, placeholdersIn } from "../placeholders/syntax.js";
import type { Findings } from "./findings.js";
import type { Frozen } from "./frozen.js";

/** The names of the pipelines that a step can start. */
export function childNamesOf({ exec }: Step): string[] {
  if (exec.type === "branch") return Object.values(exec.cases).filter((name) => name !== "skip");
  if (exec.type !== "pipeline") return [];
  const items = exec.iterate && exec.name.includes("{{") ? asValue(exec.iterate.over) : undefined;
  if (!Array.isArray(items)) return [exec.name];
  const nameFor = (item: unknown) =>
    fillText(exec.name, itemValues(item, [exec.name]) as PlaceholderValues);
  return [...new Set(items.map(nameFor))];
}

/** By name, a pipeline and every one that it can start. Reports cycles, and nesting past the limit. */
export function findFamily(
  top: Pipeline,
  findings: Findings,
  frozen?: Frozen,
): Map<string, Pipeline> {
  const family = new Map([[top.name, top]]);
  const deepest = new Map<string, number>();
  function visit(pipeline: Pipeline, trail: readonly string[]): void {
    const here = findings.in(pipeline);
    for (const step of allSteps(pipeline.steps)) {
      for (const name of childNamesOf(step)) {
        const chain = [...trail, name].join(" → ");
        if (placeholdersIn(name).length > 0) {
          const message = `its pipeline must be known before the run, so that it can be checked. Write its name, list the names in \`over\`, or use \`branch\`.`;
          here.add("error", "unknown-pipeline", message, step);
        } else if (trail.includes(name)) {
          here.add(
            "error",
            "cycle",
            `these pipelines start each other: ${chain}. Use a \`loop\` to repeat one.`,
            step,
          );
        } else if (trail.length > COMPOSITION_LIMITS.depth) {
          here.add(
            "error",
            "too-deep",
            `pipelines nest at most ${COMPOSITION_LIMITS.depth} deep: ${chain}.`,
            step,
          );
        } else if (trail.length > (deepest.get(name) ?? 0)) {
          deepest.set(name, trail.length);
          const child =
            family.get(name) ??
            (frozen && { ...(frozen.pipelines[name] as Pipeline), root: top.root }) ??
            here.attempt(step, () => findPipeline(name, { root: top.root, cwd: top.root }));
          if (!child) continue;
          family.set(name, child);
          visit(child, [...trail, name]);
        }
      }
    }
  }
  visit(top, [top.name]);
  return family;
}
