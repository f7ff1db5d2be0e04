import { existsSync, readFileSync } from "node:fs";
import { PersonaError } from "@personakit/core";
import * as v from "valibot";
import type { StepRecord } from "../flow/records.js";
import { writeWhole } from "./whole-file.js";

/** Version 1 has no steps within steps. Its files are otherwise those of version 2. */
export const VERSION = 2;

const ENDS = ["completed", "failed", "stopped", "rejected"] as const;
const maybeText = v.optional(v.string());
const maybeTexts = v.optional(v.array(v.string()));
// A run folder may come from elsewhere, and its files are copied by these names.
const inside = v.pipe(
  v.string(),
  v.check((path) => !path.split("/").includes("..")),
);

/** `state.json`. */
export const STATE = v.object({
  version: v.picklist([1, VERSION]),
  pipeline: v.string(),
  root: v.string(),
  fingerprint: v.string(),
  id: v.string(),
  input: v.string(),
  /** Set when this step ran alone. */
  only: maybeText,
  /** For such a step, the id of the run that the first step before it had. */
  firstId: maybeText,
  /** Where an engine runs it, if this process does not. */
  engine: v.optional(v.record(v.string(), v.string())),
  status: v.picklist(["running", ...ENDS]),
});
/** What a run folder says of its run. */
export type State = v.InferOutput<typeof STATE>;

/** A file in `steps/`. Each step has its own, so a save costs the same in any pipeline. */
export const STEP_RECORD: v.GenericSchema<StepRecord> = v.object({
  status: v.picklist(["skipped", ...ENDS]),
  artifacts: v.array(inside),
  handsOn: v.optional(
    v.array(
      v.object({
        name: v.string(),
        file: inside,
        step: v.string(),
        written: v.string(),
        field: maybeText,
      }),
    ),
  ),
  error: maybeText,
  patch: v.optional(inside),
  saved: v.optional(inside),
  branches: maybeTexts,
  source: maybeText,
  turn: v.optional(v.number()),
  reply: v.optional(inside),
  rework: maybeText,
  pinned: v.optional(
    v.object({
      key: v.string(),
      url: v.string(),
      commit: v.string(),
      values: v.record(v.string(), v.string()),
    }),
  ),
  repository: maybeText,
  refusals: maybeTexts,
  brokenContracts: maybeTexts,
  outcomes: v.optional(v.array(v.object({ label: v.string(), value: v.string() }))),
});

/** Replaces a JSON file atomically. */
export function writeRecord(path: string, value: object): void {
  writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Reads a JSON file of a run folder, if it is there. */
export function readRecord<T>(file: string, schema: v.GenericSchema<T>): T | undefined {
  if (!existsSync(file)) return undefined;
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), readFileSync(file, "utf8")).output;
  if (v.is(schema, json)) return json;
  if (v.is(v.object({ version: v.number() }), json) && json.version > VERSION) {
    const message = `This run has state version ${json.version}, and this Personakit reads version ${VERSION}. Upgrade it to resume the run.`;
    throw PersonaError.of("state-version", message, { file });
  }
  const message = "The run's state is damaged. Start again without --resume.";
  throw PersonaError.of("damaged-state", message, { file });
}
