import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { stateFolder } from "@personakit/core/internal";
import type { StepRecord } from "../flow/records.js";
import type { Pipeline, Step } from "../model/pipeline.js";
import { readRecord, STATE, STEP_RECORD, type State, VERSION, writeRecord } from "./files.js";

const STATE_FILE = "state.json";

/** How far the step at `path` got in the run folder `dir`. */
export function readStepIn(dir: string, path: string): StepRecord | undefined {
  return readRecord(join(dir, "steps", `${path}.json`), STEP_RECORD);
}

/** The state of the run in `dir`, if that has one. */
export function stateIn(dir: string): State | undefined {
  return readRecord(join(dir, STATE_FILE), STATE);
}

/** The folder that outlives a run: its state, artifacts, patches and audit log. */
export class RunFolder {
  private constructor(
    readonly dir: string,
    readonly state: State,
  ) {}

  static create(
    pipeline: Pipeline,
    own: Pick<State, "fingerprint" | "input" | "only" | "firstId" | "engine">,
    env: Launch["env"],
  ): RunFolder {
    const time = new Date()
      .toISOString()
      .replace(/[-:.Z]/g, "")
      .replace("T", "-");
    const id = `${time}-${randomBytes(2).toString("hex")}`;
    const { name, root } = pipeline;
    const state = { pipeline: name, root, id, ...own, status: "running" } as const;
    // A step that runs alone must not be resumed as the latest run.
    const dir = join(runsOf(pipeline, env), own.only === undefined ? "" : "alone", id);
    const folder = new RunFolder(dir, { version: VERSION, ...state });
    try {
      fs.mkdirSync(folder.dir, { recursive: true, mode: 0o700 });
    } catch (error) {
      const message = `The run's folder cannot be made in ${stateFolder(env)} (${(error as NodeJS.ErrnoException).code}). Set XDG_STATE_HOME to a folder that you can write.`;
      throw PersonaError.of("no-state-folder", message);
    }
    return folder;
  }

  /** A folder that holds the files of one step, on a machine that has no run folder. */
  static forStep(dir: string): RunFolder {
    const none = { pipeline: "", root: "", fingerprint: "", id: "", input: "" };
    return new RunFolder(dir, { ...none, version: VERSION, status: "running" });
  }

  /** Opens the named run, or the latest. Throws unless this pipeline started it. */
  static open(pipeline: Pipeline, which: string | true, env: Launch["env"]): RunFolder {
    const dir = which === true ? latestIn(runsOf(pipeline, env)) : resolve(which);
    const state = dir && stateIn(dir);
    if (!dir || !state) {
      const where = dir ? `in ${dir}` : `of ${pipeline.name} in this project`;
      throw PersonaError.of("no-run", `There is no run ${where}. Start one without --resume.`);
    }
    if (state.only !== undefined) {
      const message = `${dir} is a run of the step ${state.only} alone. Repeat it with --step.`;
      throw PersonaError.of("other-run", message);
    }
    if (state.pipeline !== pipeline.name || state.root !== pipeline.root) {
      const message = `${dir} is a run of ${state.pipeline} in ${state.root}. Resume it there.`;
      throw PersonaError.of("other-run", message);
    }
    return new RunFolder(dir, state);
  }

  /** A path in the run folder. */
  at(...parts: string[]): string {
    return join(this.dir, ...parts);
  }

  /** A path in the run folder, whose parent then exists. */
  place(...parts: string[]): string {
    const path = this.at(...parts);
    fs.mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  saveStatus(status: State["status"]): void {
    writeRecord(join(this.dir, STATE_FILE), { ...this.state, status });
  }

  saveStep(path: string, record: StepRecord): void {
    writeRecord(this.place("steps", `${path}.json`), record);
  }

  readStep(path: string): StepRecord | undefined {
    return readStepIn(this.dir, path);
  }

  audit(event: object): void {
    const line = JSON.stringify({ time: new Date().toISOString(), ...event });
    const file = fs.openSync(this.at("audit.jsonl"), "a");
    const { size } = fs.fstatSync(file);
    try {
      fs.appendFileSync(file, `${line}\n`);
    } catch (error) {
      // Half a line would spoil the next one too.
      fs.ftruncateSync(file, size);
      throw error;
    } finally {
      fs.closeSync(file);
    }
  }
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/**
 * Of a pipeline, followed by its children. It leaves out line numbers, so that editing comments or
 * blank lines does not prevent a resume. Stored runs depend on how it is made.
 */
export function fingerprintOf(family: readonly Pipeline[]): string {
  const bare = (step: Step): Step => ({
    ...step,
    line: 0,
    // They change no work, and stored runs were hashed without them.
    outcomes: undefined,
    exec:
      step.exec.type === "loop" ? { ...step.exec, steps: step.exec.steps.map(bare) } : step.exec,
  });
  return digest(JSON.stringify(family.flatMap(({ steps, project }) => [steps.map(bare), project])));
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
