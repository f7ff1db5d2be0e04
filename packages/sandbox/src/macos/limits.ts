import type { Limit, LimitReport, Persona } from "@personakit/core";

/** How Seatbelt holds a limit, where that differs from Linux. */
export function howSeatbeltHolds(
  { kind, effect, rule }: Limit,
  persona: Persona,
): Omit<LimitReport, "limit"> | undefined {
  const narrowed = (reason: string) => ({ status: "narrowed", reason }) as const;
  if (kind === "network" || rule?.scope?.kind === "domain")
    return narrowed(
      "On macOS, a program that ignores the proxy reaches no host. Programs share this machine's localhost, so a service that starts while one of them runs is open to it.",
    );
  if (rule?.tool === "Read")
    return Object.keys(persona.sandbox?.standIns ?? {}).length > 0
      ? narrowed(
          "macOS cannot show a stand-in, so a program that opens a hidden file gets an error.",
        )
      : undefined;
  const isWrite = rule?.tool === "Write" || rule?.tool === "Edit";
  const hasWildcard = /[*?[{]/.test(rule?.scope?.pattern.replace(/(?:^|\/)\*\*$/, "") ?? "");
  return isWrite && effect === "allow" && (hasWildcard || rule.except)
    ? narrowed(
        "On macOS, programs can write the files and folders that a rule names, but not all that a wildcard matches, nor a folder that holds an exception. The file tools can.",
      )
    : undefined;
}
