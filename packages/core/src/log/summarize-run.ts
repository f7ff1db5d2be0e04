import { compileWildcard } from "../persona/matching/wildcard.js";
import type { LoggedRule, LogRecord, RunInfo } from "./record.js";

/** Equal calls with the same outcome. */
interface Repeated {
  /** The first of them. */
  readonly record: LogRecord;
  count: number;
}

/** What a run did. */
export interface RunSummary {
  /** By verdict, in the order in which they first came. */
  readonly calls: Readonly<Record<LogRecord["verdict"], readonly Repeated[]>>;
  /** For each persona that made a call, the rules of that time that no call needed or met. */
  readonly unused: readonly { readonly persona: string; readonly rules: readonly LoggedRule[] }[];
}

/** Sums up a run's records. Without `info`, its rules are not known. */
export async function summarizeRun(
  records: AsyncIterable<LogRecord> | Iterable<LogRecord>,
  info: RunInfo | undefined,
): Promise<RunSummary> {
  const repeated = new Map<string, Repeated>();
  const calls: Record<LogRecord["verdict"], Repeated[]> = { allow: [], ask: [], deny: [] };
  const uses = new Map<string, { rules: Set<string | null>; tools: Set<string> }>();
  // A pipeline's script is only sandboxed, so it says nothing about the rules that calls need.
  const callers = new Set<string>();
  for await (const record of records) {
    const { persona, tool, argument, verdict, rule, by } = record;
    const key = JSON.stringify([persona, tool, argument, verdict, rule, by]);
    const same = repeated.get(key) ?? { record, count: 0 };
    if (same.count++ === 0) calls[verdict].push(same);
    repeated.set(key, same);
    if (by !== "sandbox") callers.add(persona);
    const used = uses.get(persona) ?? { rules: new Set(), tools: new Set() };
    uses.set(persona, used);
    for (const name of record.rules ?? [rule]) used.rules.add(name);
    if (verdict === "deny") continue;
    // A redirect needs `Write` as well as the shell.
    for (const name of [tool, ...(record.rules ?? [])]) used.tools.add(name.replace(/[( ].*/s, ""));
  }
  const personas = (info?.personas ?? []).filter(({ name }) => callers.has(name));
  const unused = personas.map(({ name: persona, rules }) => {
    const used = uses.get(persona);
    const ran = [...(used?.tools ?? [])];
    // A call passes every allow list, and its record names the last.
    const isUsed = ({ rule, name = rule, tools }: LoggedRule): boolean =>
      !!used?.rules.has(name) || (tools !== undefined && ran.some(compileWildcard(tools)));
    return { persona, rules: rules.filter((rule) => !isUsed(rule)) };
  });
  return { calls, unused };
}
