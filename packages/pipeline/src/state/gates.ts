import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PersonaError } from "@personakit/core";
import * as v from "valibot";
import type { GateRequest } from "../flow/ports.js";
import { readRecord, writeRecord } from "./files.js";
import { type RunFolder, stateIn } from "./run-folder.js";

const POLL_MS = 200;
const GATE = v.object({
  step: v.string(),
  message: v.string(),
  /** In milliseconds since 1970, so that a restart does not put it off. */
  deadline: v.number(),
  approved: v.optional(v.boolean()),
});

/** An answer to a gate. It approves by default. */
export interface GateAnswer {
  readonly step?: string | undefined;
  readonly approved?: boolean | undefined;
}

const fileOf = (step: string): string => join("gates", `${step}.json`);

/**
 * Leaves a gate's question in the run folder, and waits for the answer there. `onWait` is called
 * unless the gate has been answered already.
 */
export async function waitAtGate(
  folder: RunFolder,
  { path: step, message, timeoutMs }: GateRequest,
  signal: AbortSignal,
  onWait: () => void,
): Promise<"approved" | "refused" | "late" | "stopped"> {
  const file = folder.place(fileOf(step));
  if (!existsSync(file)) writeRecord(file, { step, message, deadline: Date.now() + timeoutMs });
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    const { approved, deadline = 0 } = readRecord(file, GATE) ?? {};
    if (approved) return "approved";
    if (approved === false || Date.now() > deadline) {
      // A resume asks again.
      rmSync(file, { force: true });
      return approved === false ? "refused" : "late";
    }
    if (isFirst) onWait();
    await sleep(POLL_MS);
  }
  return "stopped";
}

/**
 * Answers a gate of the run in `dir`, whether or not that is going, and returns the gate's path.
 * `step` is needed only when several gates wait.
 *
 * @throws PersonaError when no such gate waits.
 */
export function answerGate(dir: string, { step, approved = true }: GateAnswer = {}): string {
  if (!stateIn(dir)) throw PersonaError.of("no-run", `There is no run in ${dir}.`);
  const gates = join(dir, "gates");
  const waiting = (
    existsSync(gates) ? readdirSync(gates, { recursive: true, encoding: "utf8" }) : []
  )
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readRecord(join(gates, name), GATE) ?? [])
    .filter((gate) => gate.approved === undefined && Date.now() <= gate.deadline);
  const gate = pickGate(waiting, step, dir);
  writeRecord(join(dir, fileOf(gate.step)), { ...gate, approved });
  return gate.step;
}

/** Of the gates that wait in `run`, the one that `step` names, or the only one. Throws if there is none. */
export function pickGate<Gate extends { step: string }>(
  waiting: readonly Gate[],
  step: string | undefined,
  run: string,
): Gate {
  const [gate, ...more] = waiting.filter((each) => (step ?? each.step) === each.step);
  if (gate && more.length === 0) return gate;
  const names = waiting.map((each) => each.step).join(", ");
  const message = names
    ? `Name one of the gates that wait, with --step: ${names}.`
    : `No gate waits in ${run}. One that has timed out asks again after --resume.`;
  throw PersonaError.of("no-gate", message);
}
