import type { HostTool } from "./driver.js";
import type { Stage } from "./stage.js";

/** One obligation of an adapter. */
export interface Scenario {
  /** Stable, because drivers name it in `reports`. */
  readonly id: string;
  readonly title: string;
  readonly needs: readonly (HostTool | "run" | "hook")[];
  /** The keys of the persona under test. */
  readonly persona?: Readonly<Record<string, unknown>>;
  check(stage: Stage): Promise<void>;
}

/** A rule, in the short or the long form. */
type Entry = string | object;

/** Persona keys for an allow list, with any denies and asks. */
export function permit(allow: Entry[], more: { deny?: Entry[]; ask?: Entry[] } = {}) {
  return { permissions: { allowed_tools: allow, ...more } };
}
