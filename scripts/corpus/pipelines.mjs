// Checks Wave's shipped pipelines with no manifest, token or forge.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkPipeline, listPipelines } from "../../packages/pipeline/dist/index.js";

const MIN_ACCEPTED = 15;

/** Returns the failures: each pipeline must be accepted, or refused only for a named feature. */
export async function checkPipelines(folder) {
  const root = join(folder, "wave/defaults");
  const total = readdirSync(join(root, ".agents/pipelines")).length;
  const { pipelines, diagnostics } = listPipelines({ root });
  const failures = diagnostics.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  let accepted = 0;
  for (const pipeline of pipelines) {
    const checked = await checkPipeline(pipeline, { env: { HOME: root } });
    const errors = checked.diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length === 0) accepted++;
    for (const { code, message } of errors) {
      if (code !== "unsupported") failures.push(`${pipeline.name}: ${message}`);
    }
  }
  if (pipelines.length < total) failures.push(`Only ${pipelines.length} pipelines load.`);
  if (accepted < MIN_ACCEPTED) failures.push(`Fewer than ${MIN_ACCEPTED} pipelines are accepted.`);
  console.log(`wave/defaults: ${accepted} of ${total} pipelines are accepted.`);
  return failures;
}
