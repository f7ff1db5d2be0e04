import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { PersonaError } from "@personakit/core";
import type { Workspace, Workspaces } from "../workspace/index.js";
import { isReply } from "./attempt.js";
import type { PlannedStep } from "./plan-steps.js";
import type { StepRecord } from "./run-folder.js";
import type { Run } from "./types.js";

const HANDOVER_FOLDERS = /^\.(?:agents|wave)\/(?:output|artifacts)\//;

interface StepGroup {
  readonly steps: PlannedStep[];
  /** The steps that have finished in it, in order. */
  readonly finished: PlannedStep[];
  workspace?: Workspace | undefined;
}

/** Keeps a workspace for as long as steps share it, and saves its changes after each. */
export class SharedWorkspaces {
  readonly #groups = new Map<string, StepGroup>();
  #hasUnsavedWork = false;

  constructor(
    private readonly run: Run,
    private readonly workspaces: Workspaces,
  ) {
    const turnOf = ({ id }: PlannedStep) => run.records.get(id)?.turn ?? -1;
    for (const step of [...run.steps.values()].sort((a, b) => turnOf(a) - turnOf(b))) {
      this.#groupOf(step).steps.push(step);
      if (turnOf(step) >= 0) this.#groupOf(step).finished.push(step);
    }
  }

  /** The step's workspace. After a resume, a shared one is as its last finished step left it. */
  async enter(step: PlannedStep): Promise<Workspace> {
    const group = this.#groupOf(step);
    if (group.workspace) return group.workspace;
    const { folder, records } = this.run;
    const patch = records.get(group.finished.at(-1)?.id ?? "")?.patch;
    const patches = patch ? [folder.place("patches", patch)] : [];
    const workspace = await this.workspaces.create(step.id, step.workspace, { patches });
    for (const earlier of group.finished) {
      for (const { name, path } of this.#outsidePatch(earlier)) {
        const isSaved = records.get(earlier.id)?.artifacts.includes(name);
        if (isSaved) await workspace.put(path, folder.artifact(earlier.id, name));
      }
    }
    group.workspace = workspace;
    return workspace;
  }

  /** Saves the workspace's changes. An unfinished step's patch gets a name that no rerun takes. */
  async save(step: PlannedStep, completed: boolean): Promise<Pick<StepRecord, "patch" | "turn">> {
    const { workspace, finished } = this.#groupOf(step);
    if (!workspace) return {};
    const turn = finished.push(step) - 1;
    const mark = completed ? "" : `.unfinished-${randomBytes(3).toString("hex")}`;
    const patch = `${step.id}${mark}.patch`;
    const path = this.run.folder.place("patches", patch);
    const exclude = finished.flatMap((each) => this.#outsidePatch(each)).map((each) => each.path);
    const saveAll = async () => {
      const hasChanges = await workspace.savePatch(path, { exclude });
      const kept = join(this.run.folder.dir, "readonly", `${step.id}${mark}`);
      if (workspace.saveReadOnlyChanges(kept, { exclude })) {
        const message = `${step.id} wrote under a readonly mount. Those files are in no patch, but in ${kept}. To have them in the patch, make the mount readwrite.`;
        const diagnostic = { severity: "warning", code: "readonly-changed", message } as const;
        this.run.emit({ type: "warning", step: step.id, diagnostic });
      }
      return hasChanges;
    };
    const hasChanges = await saveAll().catch((error: Error) => {
      this.#hasUnsavedWork = true;
      const message = `The changes of ${step.id} could not be saved: ${error.message}\nThey are still in ${workspace.dir}. Copy them before you resume.`;
      throw PersonaError.of("patch-failed", message);
    });
    if (!hasChanges) return { turn };
    this.run.emit({ type: "patch", step: step.id, path });
    return { turn, patch };
  }

  /** Removes the step's workspace, unless another step has yet to use it. */
  async leave(step: PlannedStep): Promise<void> {
    const { steps, workspace } = this.#groupOf(step);
    if (steps.every(({ id }) => this.run.records.has(id))) await workspace?.remove();
  }

  /** For each workspace, the step that worked in it last. Its patch includes the earlier ones. */
  lastSteps(): PlannedStep[] {
    return [...this.#groups.values()].flatMap(({ finished }) => finished.slice(-1));
  }

  async close(): Promise<void> {
    if (!this.#hasUnsavedWork) await this.workspaces.close();
  }

  /** The outputs that are only artifacts, and no change to the project. */
  #outsidePatch(step: PlannedStep) {
    return step.outputs.filter(
      (output) => isReply({ run: this.run, step }, output) || HANDOVER_FOLDERS.test(output.path),
    );
  }

  #groupOf({ group: key }: PlannedStep): StepGroup {
    const group = this.#groups.get(key) ?? { steps: [], finished: [] };
    this.#groups.set(key, group);
    return group;
  }
}
