import {
  compileFor,
  type Launch,
  type LimitReport,
  type Policy,
  type ReportOptions,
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
  { persona }: Policy,
  { accepted, cure }: { accepted: boolean | undefined; cure: string },
  warn: (code: string, message: string) => void,
): ReportOptions["pastText"] {
  const gap = "Only the text of a command is checked, so a program that it starts is not held.";
  let warned = false;
  return () => {
    if (!accepted) return { status: "lost", reason: `${gap} ${cure}` };
    if (!warned) warn("no-sandbox", `${persona.name} has a shell and no sandbox. ${gap}`);
    warned = true;
    return { status: "enforced", reason: gap };
  };
}
