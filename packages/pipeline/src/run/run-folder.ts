import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { stateFolder } from "@personakit/core/internal";
import * as v from "valibot";
import type { Pipeline, Step } from "../model/pipeline.js";

const VERSION = 1;
const STATE_FILE = "state.json";

const State = v.object({
  version: v.literal(VERSION),
  pipeline: v.string(),
  root: v.string(),
  fingerprint: v.string(),
  id: v.string(),
  input: v.string(),
  /** Set when this step ran alone. */
  only: v.optional(v.string()),
  status: v.picklist(["running", "completed", "failed", "stopped"]),
});
const StepRecord = v.object({
  status: v.picklist(["completed", "failed", "stopped", "skipped"]),
  /** Names of outputs. */
  artifacts: v.array(v.string()),
  error: v.optional(v.string()),
  /** A file name in `patches/`. It holds all changes in the step's workspace so far. */
  patch: v.optional(v.string()),
  /** How many steps had finished in that workspace before this one. */
  turn: v.optional(v.number()),
});
type State = v.InferOutput<typeof State>;
/** How far one step got. Each has a file of its own, so a save costs the same in any pipeline. */
export type StepRecord = v.InferOutput<typeof StepRecord>;

/** A finished step lets the run go on, and a resume does not repeat it. */
export function isFinished({ optional }: Step, { status }: StepRecord): boolean {
  return status === "completed" || status === "skipped" || (status === "failed" && optional);
}

/** Where an artifact is, in any run folder. */
export const artifactPath = (step: string, name: string): string => join("artifacts", step, name);

/** How far a step got in the run folder `dir`. */
export function readStepIn(dir: string, id: string): StepRecord | undefined {
  const path = join(dir, "steps", `${id}.json`);
  return fs.existsSync(path) ? readRecord(path, StepRecord) : undefined;
}

/** The input of the run in `dir`, if that has its state. */
export function inputIn(dir: string): string | undefined {
  const path = join(dir, STATE_FILE);
  return fs.existsSync(path) ? readRecord(path, State).input : undefined;
}

/** The folder that outlives a run: its state, artifacts, patches and audit log. */
export class RunFolder {
  private constructor(
    readonly dir: string,
    readonly state: State,
  ) {}

  static create(pipeline: Pipeline, input: string, env: Launch["env"], only?: string): RunFolder {
    const time = new Date()
      .toISOString()
      .replace(/[-:.Z]/g, "")
      .replace("T", "-");
    const id = `${time}-${randomBytes(2).toString("hex")}`;
    const { name, root } = pipeline;
    const fingerprint = fingerprintOf(pipeline);
    const state = {
      pipeline: name,
      root,
      fingerprint,
      id,
      input,
      only,
      status: "running",
    } as const;
    // A step that runs alone must not be resumed as the latest run.
    const dir = join(runsOf(pipeline, env), only === undefined ? "" : "alone", id);
    const folder = new RunFolder(dir, { version: VERSION, ...state });
    fs.mkdirSync(folder.dir, { recursive: true, mode: 0o700 });
    return folder;
  }

  /** Opens the named run, or the latest. Throws unless this very pipeline started it. */
  static open(pipeline: Pipeline, which: string | true, env: Launch["env"]): RunFolder {
    const dir = which === true ? latestIn(runsOf(pipeline, env)) : resolve(which);
    if (!dir || !fs.existsSync(join(dir, STATE_FILE))) {
      const where = dir ? `in ${dir}` : `of ${pipeline.name} in this project`;
      throw PersonaError.of("no-run", `There is no run ${where}. Start one without --resume.`);
    }
    const state = readRecord(join(dir, STATE_FILE), State);
    if (state.only !== undefined) {
      const message = `${dir} is a run of the step ${state.only} alone. Repeat it with --step.`;
      throw PersonaError.of("other-run", message);
    }
    if (state.pipeline !== pipeline.name || state.root !== pipeline.root) {
      const message = `${dir} is a run of ${state.pipeline} in ${state.root}. Resume it there.`;
      throw PersonaError.of("other-run", message);
    }
    if (state.fingerprint !== fingerprintOf(pipeline)) {
      const message = `${pipeline.name} has changed since the run in ${dir} began. Undo the change, or start again without --resume.`;
      throw PersonaError.of("pipeline-changed", message, { file: pipeline.path });
    }
    return new RunFolder(dir, state);
  }

  /** A path in the run folder, whose parent then exists. */
  place(...parts: string[]): string {
    fs.mkdirSync(join(this.dir, ...parts.slice(0, -1)), { recursive: true });
    return join(this.dir, ...parts);
  }

  artifact(step: string, name: string): string {
    return join(this.dir, artifactPath(step, name));
  }

  saveStatus(status: State["status"]): void {
    writeRecord(join(this.dir, STATE_FILE), { ...this.state, status });
  }

  saveStep(id: string, record: StepRecord): void {
    writeRecord(this.place("steps", `${id}.json`), record);
  }

  readStep(id: string): StepRecord | undefined {
    return readStepIn(this.dir, id);
  }

  audit(event: object): void {
    const line = JSON.stringify({ time: new Date().toISOString(), ...event });
    fs.appendFileSync(join(this.dir, "audit.jsonl"), `${line}\n`);
  }
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Leaves out line numbers, so that editing comments or blank lines does not prevent a resume. */
function fingerprintOf({ steps, project }: Pipeline): string {
  return digest(JSON.stringify([steps.map((step) => ({ ...step, line: 0 })), project]));
}

/** The folder of every project's runs. */
export function runsFolder(env: Launch["env"]): string {
  return join(stateFolder(env), "runs");
}

function runsOf({ root, name }: Pipeline, env: Launch["env"]): string {
  const plain = (text: string) => text.replace(/[^\w-]/g, "_").slice(0, 60);
  const project = `${plain(basename(root))}-${digest(root).slice(0, 8)}`;
  return join(runsFolder(env), project, plain(name));
}

function latestIn(runs: string): string | undefined {
  const dirs = fs.existsSync(runs) ? fs.readdirSync(runs).map((id) => join(runs, id)) : [];
  return dirs.sort().findLast((dir) => fs.existsSync(join(dir, STATE_FILE)));
}

function writeRecord(path: string, value: object): void {
  fs.writeFileSync(`${path}.new`, `${JSON.stringify(value, null, 2)}\n`);
  fs.renameSync(`${path}.new`, path);
}

function readRecord<T>(file: string, schema: v.GenericSchema<T>): T {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), fs.readFileSync(file, "utf8")).output;
  if (v.is(schema, json)) return json;
  if (v.is(v.object({ version: v.number() }), json) && json.version > VERSION) {
    const message = `This run has state version ${json.version}, and this Personakit reads version ${VERSION}. Upgrade it to resume the run.`;
    throw PersonaError.of("state-version", message, { file });
  }
  const message = "The run's state is damaged. Start again without --resume.";
  throw PersonaError.of("damaged-state", message, { file });
}
