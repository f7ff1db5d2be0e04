import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { summarize } from "../policy/decision.js";
import type { Adapter, Compiled, Launch } from "./adapter.js";
import { listLimits } from "./limits.js";

/** Checks that a value, such as a module's export, is an adapter for this version of the contract. */
export function asAdapter(value: unknown, origin: string): Adapter {
  const { contract, name, compile } = (value ?? {}) as Partial<Record<keyof Adapter, unknown>>;
  if (typeof name !== "string" || typeof compile !== "function") {
    const message = `${origin} is not an adapter. It must be an object with \`contract\`, \`name\` and \`compile\`.`;
    throw PersonaError.of("invalid-adapter", message);
  }
  if (contract !== 1) {
    const message = `The adapter ${name} is for contract ${contract}, and this Personakit has contract 1. Use matching versions.`;
    throw PersonaError.of("adapter-version", message);
  }
  return value as Adapter;
}

/** Compiles a persona for a host. Throws when a limit is lost, or the adapter is silent about one. */
export async function compileFor(adapter: Adapter, launch: Launch): Promise<Compiled> {
  const { persona } = launch.policy;
  const compiled = await asAdapter(adapter, "The adapter").compile(launch);
  const lost = new Map(
    compiled.limits
      .filter(({ status }) => status !== "enforced" && status !== "narrowed")
      .map((report) => [report.limit, report.reason]),
  );
  const reported = new Set(compiled.limits.map(({ limit }) => limit));

  // One cause often loses many limits, and its cure should be said once.
  const byReason = new Map<string, { names: string[]; line?: number }>();
  for (const { name, rule } of listLimits(persona)) {
    const reason = reported.has(name)
      ? lost.get(name)
      : "The adapter does not say how it would hold it.";
    if (reason === undefined) continue;
    const group = byReason.get(reason) ?? {
      names: [],
      line: rule?.file === persona.path ? rule?.line : undefined,
    };
    group.names.push(name);
    byReason.set(reason, group);
  }
  const errors = [...byReason].map(
    ([reason, { names, line }]): Diagnostic => ({
      severity: "error",
      code: "lost-limit",
      message: `${adapter.name} would lose a limit of ${persona.name} (${summarize(names)}). ${reason}`,
      file: persona.path,
      line,
    }),
  );
  if (errors.length > 0) throw new PersonaError(errors);
  return compiled;
}
