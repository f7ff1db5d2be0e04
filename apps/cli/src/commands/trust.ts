import { relative } from "node:path";
import { PersonaError } from "@personakit/core";
import { listCommandAccess } from "@personakit/pipeline";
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
  const requests = await listCommandAccess({ root });
  const review = reviewTrust({ root, requests, adapters: await adaptersFor({}) });
  const steps = requests.map(({ wanted }) => wanted.name);
  if (!check) review.accept();
  const trusted = review.trusted || !check;
  if (json) printJson({ ...review, trusted });
  else show(review, steps, trusted);
  if (!trusted) process.exitCode = EXIT.refused;
}

function show({ root, setup, personas }: TrustReview, steps: string[], trusted: boolean): void {
  for (const line of setupLines(setup)) print(line);
  for (const { name, path, status, diff } of personas) {
    print(relative(root, path));
    const isStep = steps.includes(name);
    print(`  ${status.padEnd(9)}${isStep ? "command step" : "persona"} ${name}`);
    const usual = isStep ? "a plain command" : `the shadowed ${name}`;
    const from = status === "changed" ? `the trusted ${name}` : usual;
    showDiff({ ...diff, from, to: `the project's ${name}` });
  }
  if (setup.length + personas.length === 0)
    printProse(
      `Nothing in ${root} needs trust: it has no hooks, env, MCP servers, wider personas or command steps that ask for more.`,
    );
  else if (trusted)
    printProse(`${root} is trusted until one of these changes. To undo: persona trust --revoke`);
  else printProse(`${root} is not trusted. To accept all this: persona trust`);
}
