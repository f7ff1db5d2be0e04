import { randomBytes } from "node:crypto";
import { PersonaError } from "@personakit/core";
import type { WorkRequest } from "../flow/ports.js";
import type { Artifact, StepRecord } from "../flow/records.js";
import type { CheckedSteps } from "../preflight/check-pipeline.js";
import type { Workspace, Workspaces } from "../workspace/index.js";
import { isReply } from "./resolve-step.js";
import { outputsOf } from "./try-once.js";
import type { ResolvedStep, Run } from "./types.js";

const HANDOVER_FOLDERS = /^\.(?:agents|wave)\/(?:output|artifacts)\//;

/** A workspace on this machine. */
interface Kept {
  readonly workspace: Workspace;
  /** How many steps have worked in it. */
  turn: number;
  /** The outputs that are only artifacts, and no change to the project. */
  readonly outsidePatch: string[];
}

/** Gives each step its lane's workspace, and saves that after the step. */
export class Lanes {
  readonly #kept = new Map<string, Kept>();
  #hasUnsavedWork = false;

  constructor(
    private readonly run: Run,
    private readonly workspaces: Workspaces,
  ) {}

  /** The workspace as the lane's last step left it. One that is not at hand is built again. */
  async enter({ lane, pipeline }: WorkRequest, step: ResolvedStep): Promise<Workspace> {
    const kept = this.#kept.get(lane.key);
    if (kept?.turn === lane.turn) return kept.workspace;
    await this.#remove(lane.key);
    const { folder, ready } = this.run;
    const patches = lane.patch ? [folder.at("patches", lane.patch)] : [];
    const workspace = await this.workspaces.create(step.id, step.workspace, { patches });
    const checked = ready.pipelines.get(pipeline) as CheckedSteps;
    const isOutsidePatch = ({ step: id, name, written }: Artifact) =>
      HANDOVER_FOLDERS.test(written) ||
      checked.steps
        .get(id)
        ?.outputs.some((each) => each.name === name && isReply(checked, id, each));
    for (const { written, file } of lane.artifacts.filter(isOutsidePatch))
      await workspace.put(written, folder.at(file));
    this.#kept.set(lane.key, { workspace, turn: lane.turn, outsidePatch: [] });
    return workspace;
  }

  /** Saves the workspace's changes. An unfinished step's patch gets a name that no rerun takes. */
  async save(
    { lane, leavesLane }: WorkRequest,
    step: ResolvedStep,
    completed: boolean,
  ): Promise<Pick<StepRecord, "patch" | "turn">> {
    const kept = this.#kept.get(lane.key);
    if (kept?.turn !== lane.turn) return {};
    const { workspace, outsidePatch: exclude } = kept;
    const turn = kept.turn++;
    for (const { path, isReply } of outputsOf(step))
      if (isReply || HANDOVER_FOLDERS.test(path)) exclude.push(path);
    const name = completed
      ? step.path
      : `${step.path}.unfinished-${randomBytes(3).toString("hex")}`;
    const patch = `${name}.patch`;
    const path = this.run.folder.at("patches", patch);
    const saveAll = async () => {
      const hasChanges = await workspace.savePatch(path, { exclude });
      const aside = this.run.folder.at("readonly", name);
      if (workspace.saveReadOnlyChanges(aside, { exclude })) {
        const message = `${step.path} wrote under a readonly mount. Those files are in no patch, but in ${aside}. To have them in the patch, make the mount readwrite.`;
        const diagnostic = { severity: "warning", code: "readonly-changed", message } as const;
        this.run.emit({ type: "warning", step: step.path, diagnostic });
      }
      return hasChanges;
    };
    const hasChanges = await saveAll().catch((error: Error) => {
      this.#hasUnsavedWork = true;
      this.#kept.delete(lane.key);
      const message = `The changes of ${step.path} could not be saved: ${error.message}\nThey are still in ${workspace.dir}. Copy them before you resume.`;
      throw PersonaError.of("patch-failed", message);
    });
    if (leavesLane) await this.#remove(lane.key);
    if (!hasChanges) return { turn };
    this.run.emit({ type: "patch", step: step.path, path });
    return { turn, patch };
  }

  /** Removes the workspaces of the child that the step at `path` started. */
  async release(path: string): Promise<void> {
    for (const key of this.#kept.keys()) if (key.startsWith(`${path}:`)) await this.#remove(key);
  }

  async close(): Promise<void> {
    if (!this.#hasUnsavedWork) await this.workspaces.close();
  }

  async #remove(key: string): Promise<void> {
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    await kept?.workspace.remove();
  }
}
