import type { StepRequest } from "../flow/ports.js";
import { ended, type StepRecord } from "../flow/records.js";
import type { Pipeline } from "../model/pipeline.js";
import type { CheckedPipeline } from "../preflight/check-pipeline.js";
import type { Frozen } from "../preflight/frozen.js";
import { getReady } from "../run/get-ready.js";
import type { RunSettings } from "../run/types.js";
import { doWork, type KeepRecord } from "../step/do-step.js";
import { Lanes } from "../step/lanes.js";
import type { Run } from "../step/types.js";
import { openWorkspaces, type Workspaces } from "../workspace/index.js";
import { runSetUp, type SetUp } from "./set-up.js";

interface CheckoutOptions extends RunSettings, SetUp {
  readonly frozen: Frozen;
  /** Hears of a saved login that steps may be given. */
  readonly onToken?: (token: string) => void;
}

/** A project that was put on this machine for a run: a worker's copy, or another repository. */
export class Checkout {
  readonly #ready = new Map<string, Promise<CheckedPipeline>>();
  readonly #lanes = new WeakMap<object, Lanes>();
  #workspaces: Promise<Workspaces> | undefined;
  /** A workspace holds work that is stored nowhere else. */
  isKept = false;

  /** `runDir` takes its snapshot. */
  constructor(
    readonly root: string,
    private readonly runDir: string,
    readonly options: CheckoutOptions,
  ) {}

  /** Runs a prompt or a script here. Steps with the same `given` object may share a workspace. */
  async doWork(
    given: Pick<Run, "folder" | "signal" | "emit">,
    request: StepRequest & { kind: "work" },
    deadline: AbortSignal,
    keep: KeepRecord,
  ): Promise<StepRecord> {
    let run: Run;
    let workspaces: Workspaces;
    try {
      run = { ...given, options: this.options, ready: await this.#check(request.pipeline, given) };
      workspaces = await this.#open(run);
    } catch (error) {
      const record = given.signal.aborted
        ? ended("stopped")
        : ended("failed", (error as Error).message);
      await keep(record);
      return record;
    }
    const lanes = this.#lanes.get(given) ?? new Lanes(run, workspaces);
    this.#lanes.set(given, lanes);
    return doWork(run, lanes, request, deadline, keep).catch((error: unknown) => {
      this.isKept = true;
      throw lanes.explain(error);
    });
  }

  async close(): Promise<void> {
    await (await this.#workspaces?.catch(() => undefined))?.close();
  }

  /** The preflight, with this machine's programs and tokens. One that failed is made again. */
  #check(name: string, { emit }: Pick<Run, "emit">): Promise<CheckedPipeline> {
    const known = this.#ready.get(name);
    if (known) return known;
    const pipeline = { ...(this.options.frozen.pipelines[name] as Pipeline), root: this.root };
    const ready = getReady(pipeline, this.options).then((checked) => {
      for (const diagnostic of checked.diagnostics) emit({ type: "warning", diagnostic });
      const login = checked.scopes?.choice?.login;
      if (login) this.options.onToken?.(login.token());
      return checked;
    });
    this.#ready.set(name, ready);
    ready.catch(() => this.#ready.delete(name));
    return ready;
  }

  /** The snapshot comes first, since a set-up may change tracked files. */
  #open(run: Run): Promise<Workspaces> {
    this.#workspaces ??= (async () => {
      const workspaces = await openWorkspaces({ root: this.root, runDir: this.runDir });
      await runSetUp(run, this.options, this.runDir).catch(async (error: unknown) => {
        await workspaces.close();
        throw error;
      });
      return workspaces;
    })().catch((error: unknown) => {
      this.#workspaces = undefined;
      throw error;
    });
    return this.#workspaces;
  }
}
