const TRUST = "To keep it under `persona run`, run `persona trust`.";

/** What to do about a setting that a persona has no key for. */
const CURES: readonly (readonly [key: RegExp, cure: string])[] = [
  [/^hooks$/, `A persona runs no hooks, so what they refuse needs a rule. ${TRUST}`],
  [/^env$/, `${TRUST} For sandboxed commands alone, use sandbox.env.set.`],
  [/Mcp(?:json)?Servers$/, "A persona starts no servers, and allows only the tools that it names."],
  [/^model$/, "To pin one, give the persona a `model`."],
  [
    /^(?:allow|ask|deny|(?:dis)?allowedTools)$/,
    "Claude Code reads rules only under `permissions`.",
  ],
  [/^sandbox\./, "The persona's sandbox has no such switch."],
];

/** The report's line for a setting that is not carried. */
export function notCarried(key: string): string {
  const cure = CURES.find(([pattern]) => pattern.test(key))?.[1];
  return `\`${key}\` is not carried. ${cure ?? "A persona has no such setting."}`;
}
