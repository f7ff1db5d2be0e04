/** What became of one step. Its files are named relative to the run folder. */
export interface StepRecord {
  /** `skipped` lacked an artifact of a step that did not complete. `rejected` ends the run, and is no failure. */
  readonly status: "completed" | "failed" | "stopped" | "skipped" | "rejected";
  /** The names of the outputs that it made. */
  readonly artifacts: readonly string[];
  /** What it hands on from the steps within it. The first is its main result. */
  readonly handsOn?: readonly Artifact[] | undefined;
  readonly error?: string | undefined;
  /** A name in `patches/`. It holds all changes in the step's workspace so far. */
  readonly patch?: string | undefined;
  /** The workspace as the step left it, commits included. Absent if `patch` says it all. */
  readonly saved?: string | undefined;
  /** The branches that got new commits in that workspace. */
  readonly branches?: readonly string[] | undefined;
  /** The commit and the files of the project that it worked on. */
  readonly source?: string | undefined;
  /** How many steps had finished in that workspace before this one. */
  readonly turn?: number | undefined;
  /** The persona's final reply, if the step is in a thread. */
  readonly reply?: string | undefined;
  /** The step that is to mend this failure. */
  readonly rework?: string | undefined;
  /** The repository that it cloned. */
  readonly pinned?: PinnedRepository | undefined;
  /** The address of the repository that it worked in, if that is not the run's own. */
  readonly repository?: string | undefined;
  /** Why calls were refused, each reason once. */
  readonly refusals?: readonly string[] | undefined;
  /** The contracts that are broken and did not stop it. */
  readonly brokenContracts?: readonly string[] | undefined;
  /** What it brought about, such as a pull request's address. */
  readonly outcomes?: readonly { readonly label: string; readonly value: string }[] | undefined;
}

/** Another repository, at one commit. */
export interface PinnedRepository {
  /** The path of the step that cloned it. */
  readonly key: string;
  readonly url: string;
  readonly commit: string;
  /** Its `forge.*` placeholders. */
  readonly values: Readonly<Record<string, string>>;
}

/** A file that a step made. */
export interface Artifact {
  readonly name: string;
  /** Relative to the run folder. */
  readonly file: string;
  /** The id of the step that made it. */
  readonly step: string;
  /** Where that step wrote it, in its workspace. */
  readonly written: string;
  /** The part of its JSON that is meant. */
  readonly field?: string | undefined;
}

/** A workspace that steps use one after another, as the last of them left it. */
export interface Lane extends Pick<StepRecord, "patch" | "saved"> {
  /** Unique in the run. It starts with the path of the step that started the pipeline. */
  readonly key: string;
  /** The step whose `workspace` describes it. */
  readonly owner: string;
  /** How many steps have worked in it. */
  readonly turn: number;
  /** What those steps made, the latest for each path. */
  readonly artifacts: readonly Artifact[];
  /** What those steps were given, the latest for each path. */
  readonly given: readonly { readonly path: string; readonly file: string }[];
}

/** Whether the run goes on past this record, so that a resume does not repeat its step. */
export function isFinished({ status, rework }: StepRecord, failureIsFinal: boolean): boolean {
  return status === "failed" ? failureIsFinal || rework !== undefined : status !== "stopped";
}

/** Where the artifact of the step at `path` is, in any run folder. */
export const artifactFile = (path: string, name: string): string => `artifacts/${path}/${name}`;

/** The files of the artifacts that the step at `path` made or hands on. */
export function filesMadeBy(path: string, { artifacts, handsOn = [] }: StepRecord): string[] {
  const own = artifacts.map((name) => artifactFile(path, name));
  return [...new Set([...own, ...handsOn.map(({ file }) => file)])];
}

/** The path of the step that clones the repository of the child at `path`. */
export const cloneStepOf = (path: string): string => `${path}/.clone`;

/** The record of a step that made nothing. */
export const ended = (status: StepRecord["status"], error?: string): StepRecord => ({
  status,
  artifacts: [],
  error,
});

/** The first item for each key. */
export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
