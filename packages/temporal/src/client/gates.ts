import { type GateAnswer, pickGate } from "@personakit/pipeline/engine";
import type { Meeting } from "../connection.js";
import { ANSWER, type OpenGate } from "../protocol.js";
import { folderOf } from "../store/run-keys.js";
import { getJson } from "../store/store.js";
import { type Reach, withClient } from "./with-client.js";

/** The gates of a run that wait. */
export async function openGates({ store }: Reach, runId: string): Promise<OpenGate[]> {
  const keys = await store.list(folderOf(runId, "gates"));
  const gates = await Promise.all(keys.map((key) => getJson<OpenGate>(store, key)));
  return gates.flatMap((gate) => gate ?? []);
}

/** Gives a gate's workflow the answer. */
export function signalGate({ client }: Reach, gate: OpenGate, approved: boolean): Promise<void> {
  return client.workflow.getHandle(gate.workflowId).signal(ANSWER, gate.path, approved);
}

/**
 * Answers a gate of the run with this id, from any machine, and returns the gate's path.
 *
 * @throws PersonaError when no such gate waits.
 */
export function answerGate(
  meeting: Meeting,
  runId: string,
  { step, approved = true }: GateAnswer = {},
): Promise<string> {
  return withClient(meeting, async (reach) => {
    const waiting = (await openGates(reach, runId)).map((gate) => ({ ...gate, step: gate.path }));
    const gate = pickGate(waiting, step, runId);
    await signalGate(reach, gate, approved);
    return gate.path;
  });
}
