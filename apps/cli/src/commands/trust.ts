import { relative } from "node:path";
import { PersonaError } from "@personakit/core";
import { reviewTrust, revokeTrust, type TrustReview } from "@personakit/runtime";
import { adaptersFor } from "../adapters.js";
import { EXIT } from "../exit-codes.js";
import { showDiff } from "../show-diff.js";
import { setupLines } from "../show-setup.js";
import { print, printJson, printProse } from "../terminal.js";

interface TrustFlags {
  readonly root?: string;
  readonly check?: boolean;
  readonly revoke?: boolean;
  readonly json?: boolean;
}

/** `persona trust`: shows what the project would get to do, and records the user's consent. */
export async function trust({ root, check, revoke, json }: TrustFlags): Promise<void> {
  if (check && revoke) throw PersonaError.of("usage", "Give --check or --revoke, not both.");
  if (revoke) {
    const revoked = revokeTrust({ root });
    if (json) printJson({ revoked });
    else print(revoked ? "This project is no longer trusted." : "Nothing here was trusted.");
    return;
  }
  const review = reviewTrust({ root, adapters: await adaptersFor({}) });
  if (!check) review.accept();
  const trusted = review.trusted || !check;
  if (json) printJson({ ...review, trusted });
  else show(review, trusted);
  if (!trusted) process.exitCode = EXIT.refused;
}

function show({ root, setup, personas }: TrustReview, trusted: boolean): void {
  for (const line of setupLines(setup)) print(line);
  for (const { name, path, status, diff } of personas) {
    print(relative(root, path));
    print(`  ${status.padEnd(9)}persona ${name}`);
    const from = `the ${status === "changed" ? "trusted" : "shadowed"} ${name}`;
    showDiff({ ...diff, from, to: `the project's ${name}` });
  }
  if (setup.length + personas.length === 0)
    printProse(
      `Nothing in ${root} needs trust: it has no hooks, env, MCP servers or wider personas.`,
    );
  else if (trusted)
    printProse(`${root} is trusted until one of these changes. To undo: persona trust --revoke`);
  else printProse(`${root} is not trusted. To accept all this: persona trust`);
}
