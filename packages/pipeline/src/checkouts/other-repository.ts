import type { StepRequest } from "../flow/ports.js";
import { ended, type StepRecord } from "../flow/records.js";
import { forgeValues } from "../placeholders/known-values.js";
import type { KeepRecord } from "../step/do-step.js";
import type { Run } from "../step/types.js";
import { cloneInto, moveClone } from "../workspace/clone.js";
import { git } from "../workspace/git.js";
import { Checkout } from "./checkout.js";
import type { Checkouts, Room } from "./checkouts.js";

/** What a step in another repository needs of its run. */
export interface Visitor {
  readonly checkouts: Checkouts;
  /** Tells this run's clones from those of other runs. */
  readonly runKey: string;
  /** Those of the run's own project. */
  readonly options: Checkout["options"];
  readonly run: Pick<Run, "folder" | "signal" | "emit">;
}

/** Clones a repository for a child, and says at which commit. */
export async function pinRepository(
  visitor: Visitor,
  request: StepRequest & { kind: "pin" },
): Promise<StepRecord> {
  const { path: key, url } = request;
  const pin = async ({ root, options }: Checkout): Promise<StepRecord> => {
    const commit = (await git({ root, cwd: root }, ["rev-parse", "HEAD"])).trim();
    return {
      ...ended("completed"),
      pinned: { key, url, commit, values: forgeValues(root, options).values },
    };
  };
  return visitor.checkouts
    .use(visitor.runKey + key, (room) => clone(visitor, room, url), pin)
    .catch((error: Error) => notCloned(visitor, error));
}

/** Runs a prompt or a script in the repository that its request names. */
export async function workInRepository(
  visitor: Visitor,
  request: StepRequest & { kind: "work" },
  deadline: AbortSignal,
  keep: KeepRecord,
): Promise<StepRecord> {
  const { key = "", url = "", commit } = request.repository ?? {};
  let isThere = false;
  try {
    return await visitor.checkouts.use(
      visitor.runKey + key,
      (room) => clone(visitor, room, url, commit),
      (checkout) => {
        isThere = true;
        return checkout.doWork(visitor.run, request, deadline, keep);
      },
    );
  } catch (error) {
    if (isThere) throw error;
    const record = notCloned(visitor, error as Error);
    await keep(record);
    return record;
  }
}

async function clone(
  { options, run }: Visitor,
  { top, runDir }: Room,
  url: string,
  commit?: string,
): Promise<Checkout> {
  const { frozen, env = process.env } = options;
  const found = await cloneInto(top, url, { from: frozen.root, env, signal: run.signal });
  if (commit && commit !== found) await moveClone(top, commit);
  // The user agreed to the personas when the run began, and `--repo` named the run's own project.
  const trustSetup = options.trustSetup === true;
  return new Checkout(top, runDir, { ...options, consent: true, trustSetup, repo: undefined });
}

const notCloned = ({ run }: Visitor, { message }: Error): StepRecord =>
  run.signal.aborted ? ended("stopped") : ended("failed", message);
