import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join, relative } from "node:path";
import { PersonaError } from "@personakit/core";
import { Checkout } from "../checkouts/checkout.js";
import { Checkouts, type Room } from "../checkouts/checkouts.js";
import { pinRepository, workInRepository } from "../checkouts/other-repository.js";
import type { SetUp } from "../checkouts/set-up.js";
import type { Ports, StepRequest, ValueRequest } from "../flow/ports.js";
import { ended, type StepRecord } from "../flow/records.js";
import type { PipelineEvent } from "../model/events.js";
import { movedTo } from "../preflight/frozen.js";
import { withAdapterLoaded } from "../run/get-ready.js";
import type { RunOptions } from "../run/types.js";
import { RunFolder, runsFolder } from "../state/run-folder.js";
import { lockRun } from "../state/run-lock.js";
import { doWithFiles } from "../step/do-step.js";
import { answerValue } from "../step/read-value.js";
import { unpackSnapshot } from "../workspace/portable.js";
import { requireFragments } from "./fragments.js";
import { Secrets } from "./secrets.js";
import type { PortableRun } from "./types.js";

/** How a machine does the steps of other machines' runs: its hosts, sandbox, tokens and log. */
export interface MachineOptions
  extends SetUp,
    Omit<
      RunOptions,
      "input" | "concurrency" | "resume" | "signal" | "onEvent" | "askAtGate" | "engine" | "consent"
    > {}

/** How one step's files and events get to this machine, and away from it. */
interface Transport {
  /** The same for all steps of one run. */
  readonly key: string;
  readonly signal: AbortSignal;
  /** Writes the run's packed snapshot to a file. */
  fetchRun(pack: string): Promise<PortableRun>;
  /** Writes the files that the request names into a folder. */
  fetchFiles(dir: string): Promise<void>;
  /** Stores a file that the step left, by its name in the run folder. */
  keepFile(name: string, file: string): Promise<void>;
  emit(event: PipelineEvent): void;
}

/** Does single steps. Nothing that it hands back holds one of its secrets. */
export interface StepMachine {
  /** A failure is a record. It throws only when files cannot be fetched or stored. */
  runStep(request: StepRequest, transport: Transport): Promise<StepRecord>;
  readValue(
    request: ValueRequest,
    fetchFiles: Transport["fetchFiles"],
  ): ReturnType<Ports["readValue"]>;
  close(): Promise<void>;
}

const IDLE_CHECKOUTS = 8;

/** Readies this machine to do steps, and removes what a killed one left. */
export async function openMachine(given: MachineOptions): Promise<StepMachine> {
  // Whoever started a run has agreed to its personas.
  const options = { ...given, ...(await withAdapterLoaded(given)), consent: true };
  const env = options.env ?? process.env;
  const { slot, unlock } = claimSlot(join(runsFolder(env), "workers"));
  const steps = join(slot, "steps");
  rmSync(steps, { recursive: true, force: true });
  mkdirSync(steps);
  const checkouts = new Checkouts(slot);
  const secrets = new Secrets(env);
  const runs = new WeakMap<Checkout, PortableRun>();

  async function unpack({ top, runDir }: Room, { fetchRun }: Transport): Promise<Checkout> {
    const pack = join(runDir, "snapshot.pack");
    const run = await fetchRun(pack);
    if (run.version !== 1)
      throw new Error("The run needs a newer Personakit. Upgrade this worker.");
    const root = await unpackSnapshot(run.snapshot, pack, top, runDir);
    const checkout = new Checkout(root, runDir, {
      ...options,
      frozen: movedTo(run.frozen, root),
      adjustPersona: (persona) =>
        requireFragments(options.adjustPersona?.(persona) ?? persona, root),
      onToken: (token) => secrets.learn(token),
    });
    runs.set(checkout, run);
    return checkout;
  }

  async function runIn(
    home: Checkout,
    dir: string,
    request: StepRequest,
    transport: Transport,
  ): Promise<StepRecord> {
    const origin = runs.get(home) as PortableRun;
    /** As the run's own machine would have said it. */
    const outgoing = <Value>(value: Value): Value =>
      JSON.parse(JSON.stringify(value), (key, each) =>
        typeof each === "string" && key !== "url"
          ? secrets.blank(
              each.replaceAll(dir, origin.dir).replaceAll(home.root, origin.frozen.root),
            )
          : each,
      );
    const folder = RunFolder.forStep(dir);
    const run = {
      folder,
      signal: transport.signal,
      emit: (event: PipelineEvent) => transport.emit(outgoing(event)),
    };
    const fetched = new Set(filesIn(dir));
    let kept = ended("failed");
    async function keep(record: StepRecord): Promise<void> {
      const made = filesIn(dir).filter((name) => !fetched.has(name));
      const leaked = await withheldOf(secrets, dir, made);
      const sent = leaked ? made.filter(isLog) : made;
      for (const name of sent) await transport.keepFile(name, join(dir, name));
      kept = outgoing(leaked ? withheld(leaked, dir, slot) : record);
    }

    const visitor = { checkouts, run, runKey: transport.key, options: home.options };
    const noDeadline = new AbortController().signal;
    if (request.kind === "work") {
      // The next step may go to any machine, so each one starts from what was stored.
      const once = { ...request, leavesLane: true };
      await (request.repository
        ? workInRepository(visitor, once, noDeadline, keep)
        : home.doWork(run, once, noDeadline, keep));
    } else
      await keep(
        await (request.kind === "pin"
          ? pinRepository(visitor, request)
          : doWithFiles(folder, request)),
      );
    return kept;
  }

  async function withFiles<Result>(
    fetchFiles: Transport["fetchFiles"],
    work: (dir: string) => Promise<Result>,
  ): Promise<Result> {
    const dir = mkdtempSync(join(steps, "s"));
    try {
      await fetchFiles(dir);
      return await work(dir);
    } finally {
      rmSync(dir, { recursive: true, force: true });
    }
  }

  return {
    runStep: (request, transport) =>
      withFiles(transport.fetchFiles, (dir) =>
        checkouts.use(
          transport.key,
          (room) => unpack(room, transport),
          (home) => runIn(home, dir, request, transport),
        ),
      )
        .catch(({ message }: Error) => {
          throw new Error(`On ${hostname()}: ${secrets.blank(message.replace(/^error: /, ""))}`);
        })
        .finally(() => checkouts.trim(IDLE_CHECKOUTS)),
    readValue: (request, fetchFiles) =>
      withFiles(fetchFiles, async (dir) => answerValue(RunFolder.forStep(dir), request)),
    async close() {
      await checkouts.close();
      unlock();
    },
  };
}

/** The first numbered folder that no live process has. */
function claimSlot(parent: string): { slot: string; unlock: () => void } {
  for (let number = 0; ; number++) {
    const slot = join(parent, String(number));
    mkdirSync(slot, { recursive: true, mode: 0o700 });
    try {
      return { slot, unlock: lockRun(slot) };
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
    }
  }
}

const isLog = (name: string): boolean => name.startsWith("logs/");

function filesIn(dir: string): string[] {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
  return entries
    .filter((each) => each.isFile())
    .map(({ parentPath, name }) => relative(dir, join(parentPath, name)));
}

/** Blanks the logs, and returns the first other file that holds a secret. Blanking would damage that. */
async function withheldOf(
  secrets: Secrets,
  dir: string,
  names: readonly string[],
): Promise<string | undefined> {
  let first: string | undefined;
  for (const name of names) {
    if (!(await secrets.areInWork(name, join(dir, name)))) continue;
    if (isLog(name)) await secrets.blankFile(join(dir, name));
    else first ??= name;
  }
  return first;
}

/** Keeps a step's files on this machine, and says where. */
function withheld(name: string, dir: string, slot: string): StepRecord {
  const place = join(slot, `withheld-${basename(dir)}`);
  renameSync(dir, place);
  return ended(
    "failed",
    `${name} holds one of the worker's secrets, so the step's work stays on ${hostname()}, in ${place}.`,
  );
}
