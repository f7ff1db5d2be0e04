import type { Verdict } from "../persona/persona.js";
import type { Decider } from "../policy/types.js";

/** One line of a run's log: what became of one call. */
export interface LogRecord {
  readonly version: 1;
  /** When the call was made, in ISO 8601. */
  readonly time: string;
  readonly run: string;
  readonly persona: string;
  /** The adapter's name, or `exec` or `mcp`. */
  readonly host: string;
  /** As rules name it. */
  readonly tool: string;
  /** The command, path, URL or name, else the `when` values as JSON. It holds no secret or file content. */
  readonly argument: string | null;
  /** `ask` is a question whose answer never became known. */
  readonly verdict: Verdict;
  readonly rule: string | null;
  readonly by: Decider;
  /** Every rule that the call needed, with its `when`. Absent if `rule` says it all. */
  readonly rules?: readonly string[];
}

/** A rule as a persona had it during a run. */
export interface LoggedRule {
  readonly effect: Verdict;
  /** As `describeRule` gives it. */
  readonly rule: string;
  /** As a record names it, where that differs. */
  readonly name?: string;
  /** The name or glob of its tools, for an allow that grants them whole. */
  readonly tools?: string;
}

/** What is kept beside a run's records. */
export interface RunInfo {
  readonly run: string;
  /** In ISO 8601. */
  readonly started: string;
  /** The project root. */
  readonly root: string;
  readonly personas: readonly {
    readonly name: string;
    readonly host: string;
    readonly rules: readonly LoggedRule[];
  }[];
  /** How many of its oldest records were dropped, to keep the log within its size. */
  readonly dropped: number;
}

const isText = (value: unknown): value is string => typeof value === "string";

/** The record on a line. Undefined for anything else, such as a line that a crash has cut short. */
export function parseRecord(line: string): LogRecord | undefined {
  try {
    const record = JSON.parse(line);
    const { time, run, persona, host, tool, argument, verdict, rule, by, rules = [] } = record;
    const fits =
      record.version === 1 &&
      [time, run, persona, host, tool, by, argument ?? "", rule ?? ""].every(isText) &&
      ["allow", "ask", "deny"].includes(verdict) &&
      rules.every(isText);
    return fits ? record : undefined;
  } catch {
    return undefined;
  }
}
