import { randomBytes } from "node:crypto";
import { join, relative } from "node:path";
import { PersonaError } from "@personakit/core";
import type { WorkRequest } from "../flow/ports.js";
import type { Artifact, StepRecord } from "../flow/records.js";
import { isHandedOver } from "../model/pipeline.js";
import type { CheckedSteps } from "../preflight/check-pipeline.js";
import type { Workspace, Workspaces } from "../workspace/index.js";
import { entryAt } from "../workspace/paths.js";
import { isReply } from "./resolve-step.js";
import { outputsOf } from "./try-once.js";
import type { ResolvedStep, Run } from "./types.js";

/** A workspace on this machine. */
interface Kept {
  readonly workspace: Workspace;
  /** How many steps have worked in it. */
  turn: number;
  /** Earlier steps worked in another copy, from whose saved files this one was made. */
  readonly isRebuilt: boolean;
  /** The outputs that are only artifacts, and no change to the project. */
  readonly outsidePatch: string[];
  /** The step whose work is in it, and not yet in the run folder with its record. */
  unstored?: string | undefined;
}

/** Gives each step its lane's workspace, and saves that after the step. */
export class Lanes {
  readonly #kept = new Map<string, Kept>();

  constructor(
    private readonly run: Run,
    private readonly workspaces: Workspaces,
  ) {}

  /** The workspace as the lane's last step left it. One that is not at hand is built again. */
  async enter(request: WorkRequest, step: ResolvedStep): Promise<Workspace> {
    const { lane } = request;
    const atHand = this.#kept.get(lane.key);
    const kept = atHand?.turn === lane.turn ? atHand : await this.#build(request, step);
    kept.unstored = step.path;
    return step.exec.type === "command" ? seenFromProject(kept.workspace) : kept.workspace;
  }

  async #build({ lane, pipeline }: WorkRequest, step: ResolvedStep): Promise<Kept> {
    await this.#remove(lane.key);
    const { folder, ready } = this.run;
    const workspace = await this.workspaces.create(step.id, step.workspace, {
      patch: lane.patch && folder.at("patches", lane.patch),
      bundle: lane.saved && folder.at(lane.saved),
    });
    for (const { path, file } of lane.given) await workspace.put(path, folder.at(file));
    const checked = ready.pipelines.get(pipeline) as CheckedSteps;
    const isOutsidePatch = ({ step: id, name, written }: Artifact) =>
      isHandedOver(written) ||
      checked.steps
        .get(id)
        ?.outputs.some((each) => each.name === name && isReply(checked, id, each));
    for (const { written, file } of lane.artifacts.filter(isOutsidePatch))
      await workspace.put(written, folder.at(file));
    const kept = { workspace, turn: lane.turn, isRebuilt: lane.turn > 0, outsidePatch: [] };
    this.#kept.set(lane.key, kept);
    return kept;
  }

  /** Whether the step's workspace lacks the ignored files that earlier steps made in it. */
  isRebuilt({ lane }: WorkRequest): boolean {
    return this.#kept.get(lane.key)?.isRebuilt ?? false;
  }

  /** Saves the workspace. An unfinished step's files get a name that no rerun takes. */
  async save(
    { lane }: WorkRequest,
    step: ResolvedStep,
    completed: boolean,
  ): Promise<Pick<StepRecord, "patch" | "saved" | "branches" | "source" | "turn">> {
    const kept = this.#kept.get(lane.key);
    if (kept?.turn !== lane.turn) return {};
    const { workspace, outsidePatch: exclude } = kept;
    const turn = kept.turn++;
    for (const { path, isReply } of outputsOf(step))
      if (isReply || isHandedOver(path)) exclude.push(path);
    const name = completed
      ? step.path
      : `${step.path}.unfinished-${randomBytes(3).toString("hex")}`;
    const { folder, emit } = this.run;
    const [patch, saved] = [`${name}.patch`, `bundles/${name}.bundle`];
    const to = { patch: folder.at("patches", patch), bundle: folder.at(saved) };
    const { hasPatch, hasBundle, branches } = await workspace.save(to, { exclude });
    this.#saveReadOnlyChanges(kept, step, folder.at("readonly", name));
    if (hasPatch) emit({ type: "patch", step: step.path, path: to.patch });
    return {
      ...{ turn, source: this.workspaces.source },
      ...(hasPatch && { patch }),
      ...(hasBundle && { saved }),
      ...(branches.length > 0 && { branches }),
    };
  }

  #saveReadOnlyChanges({ workspace, outsidePatch }: Kept, step: ResolvedStep, aside: string): void {
    const { dir, projectDir } = workspace;
    if (dir !== projectDir && step.exec.type === "command")
      outsidePatch.push(...outputsOf(step).map(({ path }) => join(projectDir, path)));
    const files = workspace.saveReadOnlyChanges(aside, { exclude: outsidePatch });
    if (files.every((file) => isHandedOver(relative(projectDir, file)))) return;
    const message = `${step.path} wrote under a readonly mount. Those files are in no patch, but in ${aside}. To have them in the patch, make the mount readwrite.`;
    const diagnostic = { severity: "warning", code: "readonly-changed", message } as const;
    this.run.emit({ type: "warning", step: step.path, diagnostic });
  }

  /** Call it once the step's record is stored. Until then, nothing removes its workspace. */
  async leave({ lane, leavesLane }: WorkRequest): Promise<void> {
    const kept = this.#kept.get(lane.key);
    if (kept) kept.unstored = undefined;
    if (leavesLane) await this.#remove(lane.key);
  }

  /** Call it when a step's work or record could not be stored. No resume then removes that work. */
  keep({ lane }: WorkRequest): void {
    if (this.#kept.get(lane.key)?.unstored) this.workspaces.keep();
  }

  /** What stopped the run, with the place of any work that is only in a workspace. */
  explain(error: unknown): unknown {
    const places = [...this.#kept.values()].flatMap(({ unstored, workspace }) =>
      unstored ? `The work of ${unstored} is still in ${workspace.dir}.` : [],
    );
    if (places.length === 0) return error;
    const message = [
      `Work could not be saved in ${this.run.folder.dir}: ${(error as Error).message}`,
      ...places,
      "Copy what you need, and delete that folder yourself. Once the cause is gone, --resume repeats the step.",
    ];
    return PersonaError.of("patch-failed", message.join("\n"));
  }

  /** Removes the workspaces of the child that the step at `path` started. */
  async release(path: string): Promise<void> {
    for (const key of this.#kept.keys()) if (key.startsWith(`${path}:`)) await this.#remove(key);
  }

  async close(): Promise<void> {
    if (![...this.#kept.values()].some(({ unstored }) => unstored)) return this.workspaces.close();
    for (const key of this.#kept.keys()) await this.#remove(key);
  }

  async #remove(key: string): Promise<void> {
    const kept = this.#kept.get(key);
    if (kept?.unstored) return;
    this.#kept.delete(key);
    await kept?.workspace.remove();
  }
}

/** A script starts in the project's folder, so that is where it has its inputs and outputs. */
function seenFromProject(workspace: Workspace): Workspace {
  const { dir, projectDir } = workspace;
  if (dir === projectDir) return workspace;
  const placeOf = (path: string) =>
    entryAt(join(projectDir, path)) ? join(projectDir, path) : path;
  return {
    ...workspace,
    locate: (path) => workspace.locate(placeOf(path)),
    put: (path, from) => workspace.put(join(projectDir, path), from),
    take: (path, to) => workspace.take(placeOf(path), to),
  };
}
