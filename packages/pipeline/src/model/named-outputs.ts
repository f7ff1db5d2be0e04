import { posix } from "node:path";
import { placeholdersIn } from "../placeholders/fill-placeholders.js";
import { ARTIFACTS_FOLDER, type Step } from "./pipeline.js";

/** A direct dependency's output, and a place where a step's own text expects it. */
export interface NamedOutput {
  readonly step: string;
  readonly artifact: string;
  readonly path: string;
  /** False for a path among the project's files, which a handover must not replace. */
  readonly isDelivered: boolean;
}

const OUTPUT_FOLDER = ".agents/output";

/**
 * Wave hands on every output of a direct dependency. Here one crosses only if the step's prompt or
 * script names it, by a placeholder or by a path at which Wave would put it.
 */
export function namedOutputs(step: Step, steps: ReadonlyMap<string, Step>): NamedOutput[] {
  const text = step.exec.type === "prompt" ? step.exec.source : step.exec.script;
  const placeholders = new Set(placeholdersIn(text));
  // What stands before `.agents/`, such as `./` or the `-` of `${X:-…}`, is no part of the path.
  const words = new Set(
    text
      .match(/[\w./-]+/g)
      ?.map((word) => word.slice(Math.max(word.indexOf(".agents/"), 0)).replace(/\.$/, "")),
  );
  return step.dependencies.flatMap((from) =>
    (steps.get(from)?.outputs ?? []).flatMap(({ name, path: written }) => {
      const isInput = step.inputs.some((input) => input.step === from && input.artifact === name);
      const file = posix.basename(written);
      const home = `${ARTIFACTS_FOLDER}/${from}/${file}`;
      const places = [home, `${ARTIFACTS_FOLDER}/${from}/${name}`, `${OUTPUT_FOLDER}/${file}`];
      const paths = new Set([...places, written].filter((path) => words.has(path)));
      const keys = [`artifacts.${name}`, `deps.${from}.${name}`];
      if (!isInput && keys.some((key) => placeholders.has(key))) paths.add(home);
      return [...paths].flatMap((path) => {
        const isDelivered = places.includes(path) || path.startsWith(`${OUTPUT_FOLDER}/`);
        // A dependency's file at one of the step's own output paths would be mistaken for its output.
        const isOwn = step.outputs.some((output) => posix.normalize(output.path) === path);
        if (isOwn || (isInput && !isDelivered)) return [];
        return { step: from, artifact: name, path, isDelivered };
      });
    }),
  );
}
