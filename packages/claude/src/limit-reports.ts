import {
  advisoryLimits,
  compileFor,
  type Diagnostic,
  type Launch,
  type LimitReport,
  listLimits,
  type Policy,
} from "@personakit/core";

/** Throws when one of these reports is of a lost limit, or a limit has none. */
export async function requireLimits(
  host: string,
  launch: Launch,
  limits: readonly LimitReport[],
): Promise<void> {
  await compileFor({ contract: 1, name: host, compile: () => ({ limits }) }, launch);
}

/**
 * For a host with a shell and no sandbox. The limits that only a sandbox holds are lost, with the
 * `cure`, unless the user has `accepted` the text check alone. That leaves a warning.
 */
export function withoutSandbox(
  { persona, root }: Policy,
  { accepted, cure }: { accepted: boolean | undefined; cure: string },
): { limits: LimitReport[]; diagnostics: Diagnostic[] } {
  const open = new Set(
    advisoryLimits(persona, { root }).flatMap(({ kind, limit }) =>
      kind === "command" ? [] : limit,
    ),
  );
  const gap = "Only the text of a command is checked, so a program that it starts is not held.";
  const limits = listLimits(persona)
    .filter(({ name, rule }) => open.has(rule?.text ?? name.replace("allow only ", "")))
    .map(
      ({ name }): LimitReport =>
        accepted
          ? { limit: name, status: "enforced", reason: gap }
          : { limit: name, status: "lost", reason: `${gap} ${cure}` },
    );
  const message = `${persona.name} has a shell and no sandbox. ${gap}`;
  const warning = { severity: "warning", code: "no-sandbox", message, file: persona.path } as const;
  return { limits, diagnostics: accepted && limits.length > 0 ? [warning] : [] };
}

/** The reports, with those of the same limits in `later` in their place. */
export function replaceReports(
  reports: readonly LimitReport[],
  later: readonly LimitReport[],
): LimitReport[] {
  return [...new Map([...reports, ...later].map((report) => [report.limit, report])).values()];
}
