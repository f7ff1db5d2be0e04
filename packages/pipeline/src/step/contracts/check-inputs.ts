import type { WorkRequest } from "../../flow/ports.js";
import { compileSchema } from "../../formats/json-schema.js";
import type { RunFolder } from "../../state/run-folder.js";
import { readWhole } from "../files.js";

/** Throws unless each input that has a schema matches it. */
export async function checkInputs(folder: RunFolder, { deliveries }: WorkRequest): Promise<void> {
  for (const { artifact, schema } of deliveries) {
    if (!schema) continue;
    const name = `The input ${artifact.name} from ${artifact.step}`;
    const check = await compileSchema(schema);
    const problem = check(await readWhole(folder.at(artifact.file), name), name);
    if (problem) throw new Error(problem);
  }
}
