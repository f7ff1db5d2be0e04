import {
  ended,
  type FlowRequest,
  type FlowResult,
  filesNamedBy,
  type GateRequest,
  ItemCounts,
  type Plan,
  type Ports,
  type StepRecord,
  type StepRequest,
  skippingFinished,
} from "@personakit/pipeline/flow";
import * as temporal from "@temporalio/workflow";
import {
  type Activities,
  ANSWER,
  type Bookkeeping,
  type Files,
  type FlowOutcome,
  type Inheritance,
  type RunKey,
  type StepOutcome,
  type StoredFile,
  WORKFLOW,
} from "./protocol.js";

const { CancellationScope } = temporal;
/** Work that must be done even in a run that is cancelled. */
const always = <Result>(work: () => Promise<Result>) => CancellationScope.nonCancellable(work);

const tried = (maximumAttempts: number) =>
  temporal.proxyActivities<Activities>({
    // A step has timeouts of its own. Only silence means that its worker is lost.
    startToCloseTimeout: "30 days",
    heartbeatTimeout: "8 s",
    cancellationType: "WAIT_CANCELLATION_COMPLETED",
    // Eager starts would give every step of a workflow to the worker that holds it.
    allowEagerDispatch: false,
    retry: { maximumAttempts, initialInterval: "200 ms" },
  });
const [repeatable, once] = [tried(5), tried(1)];
const books = temporal.proxyLocalActivities<Bookkeeping>({
  startToCloseTimeout: "1 minute",
  retry: { maximumInterval: "30 s" },
});

/** The four ports of one workflow: activities for steps and values, child workflows, and a signal. */
export class Workflow {
  readonly #files: Map<string, StoredFile>;
  #told = Promise.resolve();
  readonly #items = new ItemCounts((event) => {
    this.#told = this.#told.then(() => always(() => books.tell(this.run.id, event)));
  });
  readonly #answers = new Map<string, boolean>();
  readonly #whole = CancellationScope.current();
  /** Holds steps and gates. It is cancelled with the run, and at the deadline. */
  readonly #work = new CancellationScope();

  constructor(
    private readonly run: RunKey,
    private readonly plan: Plan,
    private readonly inheritance: Inheritance,
  ) {
    this.#files = new Map(Object.entries(inheritance.files));
    temporal.setHandler(temporal.defineSignal<[string, boolean]>(ANSWER), (path, approved) => {
      this.#answers.set(path, approved);
    });
    const { deadline } = inheritance;
    if (deadline)
      temporal.sleep(Math.max(deadline.at - Date.now(), 1)).then(
        () => this.#work.cancel(),
        () => {},
      );
  }

  ports(): Ports {
    const { id, isResumed } = this.run;
    const ports: Ports = {
      runStep: (request) => this.#runStep(request),
      runChild: (request) => this.#runChild(request),
      readValue: (request) => {
        const files = this.stored(
          [request.artifact, ...(request.others ?? [])].map(({ file }) => file),
        );
        return always(() => repeatable.readValue(request, files)).catch((error: unknown) => ({
          error: causeOf(error),
        }));
      },
      wait: (gate) => this.#wait(gate),
    };
    return this.#items.counting(
      skippingFinished(ports, async (path) => {
        const outcome = isResumed ? await always(() => books.recall(id, path)) : undefined;
        if (outcome) this.#learn(outcome.files);
        return outcome?.record;
      }),
    );
  }

  /** Where the files with these names are in the store. */
  stored(names: readonly string[]): Files {
    return Object.fromEntries(
      names.flatMap((name) => {
        const file = this.#files.get(name);
        return file ? [[name, file]] : [];
      }),
    );
  }

  #learn(files: Files): void {
    for (const [name, file] of Object.entries(files)) this.#files.set(name, file);
  }

  /** What a step says when the deadline, and not a person, has stopped it. */
  get #lateError(): string | undefined {
    const isLate = this.#work.consideredCancelled && !this.#whole.consideredCancelled;
    return isLate ? this.inheritance.deadline?.error : undefined;
  }

  async #runStep(request: StepRequest): Promise<StepRecord> {
    const outcome =
      request.kind === "close"
        ? { record: request.record, files: {} }
        : await this.#onWorker(request);
    if (!outcome) return ended("stopped");
    this.#learn(outcome.files);
    await this.#told;
    await always(() => books.keep(this.run.id, request.path, outcome));
    return outcome.record;
  }

  /** Undefined if the run was stopped before the step started. */
  async #onWorker(request: StepRequest): Promise<StepOutcome | undefined> {
    const posts =
      request.kind === "work" && this.plan.graphs[request.pipeline]?.posting.includes(request.step);
    const files = this.stored(filesNamedBy(request));
    const warning = posts
      ? " It may have posted or pushed, so it was not repeated. Look, and then resume the run to repeat it."
      : "";
    const ticket = temporal.uuid4();
    const outcome = await this.#work
      .run(() => (posts ? once : repeatable).runStep(this.run, request, files, ticket))
      .catch(async (error: unknown) =>
        temporal.isCancellation(error)
          ? undefined
          : ((await always(() => books.recover(this.run.id, ticket))) ?? {
              record: ended("failed", causeOf(error) + warning),
              files: {},
            }),
      );
    const error = this.#lateError;
    if (!error || (outcome && outcome.record.status !== "stopped")) return outcome;
    return {
      files: {},
      ...outcome,
      record: { ...ended("failed"), ...outcome?.record, status: "failed", error },
    };
  }

  async #runChild(request: FlowRequest): Promise<FlowResult> {
    const { pipeline, path, timeoutMs } = request;
    this.#items.wake();
    let { deadline } = this.inheritance;
    if (timeoutMs && !(deadline && deadline.at < Date.now() + timeoutMs))
      deadline = {
        at: Date.now() + timeoutMs,
        error: `${pipeline} timed out after ${timeoutMs / 1000} s.`,
      };
    const inheritance: Inheritance = { files: this.stored(filesNamedBy(request)), deadline };
    try {
      const { result, files }: FlowOutcome = await temporal.executeChild(WORKFLOW, {
        workflowId: `${this.run.id}/${path}`,
        args: [this.run, this.plan, request, inheritance],
        cancellationType: "WAIT_CANCELLATION_COMPLETED",
      });
      this.#learn(files);
      return result;
    } catch (error) {
      const nothing = { outputs: [], artifacts: [], paths: [], lastInLanes: [] };
      if (temporal.isCancellation(error)) return { ...nothing, status: "stopped" };
      return { ...nothing, status: "failed", error: causeOf(error) };
    }
  }

  async #wait({ path, message, timeoutMs }: GateRequest): ReturnType<Ports["wait"]> {
    const { workflowId } = temporal.workflowInfo();
    await always(() => books.openGate(this.run.id, { path, message, workflowId }));
    try {
      const isAnswered = await this.#work.run(() =>
        temporal.condition(() => this.#answers.has(path), timeoutMs),
      );
      return isAnswered ? (this.#answers.get(path) ? "approved" : "refused") : "late";
    } catch (error) {
      if (!temporal.isCancellation(error)) throw error;
      return this.#lateError ? "late" : "stopped";
    } finally {
      await always(() => books.closeGate(this.run.id, path));
    }
  }
}

function causeOf(error: unknown): string {
  const isSilent = (error as Error).cause instanceof temporal.TimeoutFailure;
  return isSilent ? "Its worker was lost." : (temporal.rootCause(error) ?? String(error));
}
