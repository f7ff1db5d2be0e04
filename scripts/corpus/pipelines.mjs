// Checks Wave's shipped pipelines with no manifest, token or forge.
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkPipeline, listPipelines } from "../../packages/pipeline/dist/index.js";

/** Two shipped pipelines name this file, which only Wave's own project has. */
const MISSING = ".agents/contracts/impl-review-criteria.md";
const NEED_A_BROWSER = ["audit-issue", "audit-webui-shots"];

/** Returns the failures: each pipeline must be accepted, or refused by name for the browser. */
export async function checkPipelines(folder) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "wave-defaults-")));
  try {
    cpSync(join(folder, "wave/defaults"), root, { recursive: true });
    cpSync(join(folder, "wave/project", MISSING), join(root, MISSING));
    return await checkAll(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

async function checkAll(root) {
  const total = readdirSync(join(root, ".agents/pipelines")).length;
  const { pipelines, diagnostics } = listPipelines({ root });
  const failures = diagnostics.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  let accepted = 0;
  for (const pipeline of pipelines) {
    const checked = await checkPipeline(pipeline, { env: { HOME: root } });
    const errors = checked.diagnostics.filter(({ severity }) => severity === "error");
    const needsBrowser = NEED_A_BROWSER.includes(pipeline.name);
    if (errors.length === 0) accepted++;
    if (errors.length === 0 && needsBrowser) failures.push(`${pipeline.name} is not refused.`);
    for (const { message } of errors) {
      if (!(needsBrowser && message.includes("`adapter: browser`")))
        failures.push(`${pipeline.name}: ${message}`);
    }
  }
  if (pipelines.length < total) failures.push(`Only ${pipelines.length} pipelines load.`);
  console.log(`wave/defaults: ${accepted} of ${total} pipelines are accepted.`);
  return failures;
}
