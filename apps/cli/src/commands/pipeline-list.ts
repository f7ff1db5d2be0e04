import { type FindOptions, listPipelines } from "@personakit/pipeline";
import { reportDiagnostic } from "../report.js";
import { print, printError, printJson } from "../terminal.js";

const NAME_WIDTH = 24;
const DESCRIPTION_WIDTH = 54;

/** `persona pipeline list`: prints the project's pipelines. */
export function pipelineList(options: FindOptions & { readonly json?: boolean }): void {
  const found = listPipelines(options);
  const pipelines = found.pipelines.map(({ name, description, path, unsupported }) => ({
    name,
    description,
    path,
    supported: unsupported.length === 0,
  }));
  if (options.json) {
    printJson({ pipelines, diagnostics: found.diagnostics });
    return;
  }
  for (const { name, description, supported } of pipelines) {
    const text = `${supported ? "" : "(unsupported) "}${description.replace(/\s+/g, " ")}`;
    const cut = text.length > DESCRIPTION_WIDTH ? `${text.slice(0, DESCRIPTION_WIDTH - 1)}…` : text;
    print(`${name.padEnd(NAME_WIDTH)}  ${cut}`.trimEnd());
  }
  found.diagnostics.forEach(reportDiagnostic);
  if (pipelines.length + found.diagnostics.length === 0) {
    printError("No pipelines. Put one in .agents/pipelines, or under `pipelines:` in wave.yaml.");
  }
}
