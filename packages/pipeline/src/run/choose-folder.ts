import { isDeepStrictEqual } from "node:util";
import { PersonaError } from "@personakit/core";
import type { Pipeline } from "../model/pipeline.js";
import type { CheckedPipeline } from "../preflight/check-pipeline.js";
import { fingerprintOf, RunFolder, stateIn } from "../state/run-folder.js";
import type { RunSettings } from "./types.js";

/** The run that `resume` names, if it is set. */
export function earlierRun(pipeline: Pipeline, options: RunSettings): RunFolder | undefined {
  const { resume, input, env = process.env } = options;
  const folder = resume ? RunFolder.open(pipeline, resume, env) : undefined;
  if (folder && input !== undefined && input !== folder.state.input) {
    const message = `The run in ${folder.dir} has another input. Resume it without --input.`;
    throw PersonaError.of("input-changed", message);
  }
  if (folder && !isDeepStrictEqual(folder.state.engine, options.engine?.settings)) {
    const where = Object.values(folder.state.engine ?? {}).join(", ");
    const message = `The run in ${folder.dir} was started ${where ? `on an engine, at ${where}` : "with no engine"}. Resume it the same way.`;
    throw PersonaError.of("other-run", message);
  }
  return folder;
}

/** The settings of the engine that the run to be resumed was started on, if any. */
export function engineOfRun(
  pipeline: Pipeline,
  resume: string | true,
  env = process.env,
): Readonly<Record<string, string>> | undefined {
  return RunFolder.open(pipeline, resume, env).state.engine;
}

/** The resumed run's folder, or a new one. Throws if the work so far is that of another pipeline text. */
export function folderFor(
  { pipeline, family }: CheckedPipeline,
  resumed: RunFolder | undefined,
  { artifacts, input, only, engine, env = process.env }: RunSettings,
): RunFolder {
  const fingerprint = fingerprintOf(family);
  const earlier = resumed?.state ?? (artifacts === undefined ? undefined : stateIn(artifacts));
  if (earlier && earlier.fingerprint !== fingerprint) {
    const cure = resumed ? "start again without --resume" : "run the earlier steps again";
    const message = `${pipeline.name} has changed since the run in ${resumed?.dir ?? artifacts} began. Undo the change, or ${cure}.`;
    throw PersonaError.of("pipeline-changed", message, { file: pipeline.path });
  }
  const own = {
    ...{ fingerprint, only, engine: engine?.settings },
    input: input ?? earlier?.input ?? pipeline.defaultInput ?? "",
    firstId: earlier?.firstId ?? earlier?.id,
  };
  return resumed ?? RunFolder.create(pipeline, own, env);
}
