import type { Approval, Turn } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";
import { piecesOf } from "../../protocol/json-pieces.js";
import type { Client } from "../client.js";
import { answerIn, inputRequired } from "../eras/rounds.js";
import type { Job } from "../job.js";
import type { Server } from "../servers/server.js";

const MAX_SHOWN = 1000;
const NO_FIELDS = { type: "object", properties: {} };
const ELICIT = "elicitation/create";

/** Gets the user's answer to an `ask`. Undefined if the client cannot show a form. */
export function approverFor(client: Client, job: Job, server?: Server): Turn["approve"] {
  if (!showsForms(job)) return undefined;
  return async (approval) => {
    if (job.era === "modern") return answerTo(job, approval) === true;
    if ((await client.askFor(job, ELICIT, formFor(approval))).action !== "accept") return false;
    // The server can exit, or change its tools, while the user thinks.
    if (server && !server.isReady) await server.loadTools();
    return true;
  };
}

/** What the user has said to this very question, in an earlier round. */
export function answerTo({ earlier }: Job, approval: Approval): boolean | undefined {
  return earlier.approval?.question === describe(approval) ? earlier.approval.isGiven : undefined;
}

/** The result that puts an `ask` to a modern client, if it has yet to answer and can. */
export function approvalRound(job: Job, approval: Approval): Fields | undefined {
  if (job.era !== "modern" || !showsForms(job)) return undefined;
  if (answerTo(job, approval) !== undefined) return undefined;
  const { carried, earlier } = job;
  const params = formFor(approval);
  return inputRequired(
    job,
    { approval: { method: ELICIT, params } },
    {
      resume(retry, proceed) {
        const action = answerIn(retry, "approval")?.action;
        const answer = { question: params.message, isGiven: action === "accept" };
        retry.earlier = { server: earlier.server, approval: action ? answer : undefined };
        retry.carried = carried;
        return proceed();
      },
    },
  );
}

function showsForms({ capabilities: { elicitation } }: Job): boolean {
  return isFields(elicitation) && !(elicitation.url && !elicitation.form);
}

function formFor(approval: Approval) {
  return { message: describe(approval), requestedSchema: NO_FIELDS };
}

/** Each argument is cut on its own, so that a long one cannot push another out of sight. */
function describe({ call, reason }: Approval): string {
  const lines = Object.entries(call.input ?? {}).map(([key, value]) => {
    let text = `${key}: `;
    let rest = text.length - MAX_SHOWN;
    // In pieces, because a copy of a long value could exhaust the heap.
    for (const piece of piecesOf(value)) {
      if (text.length < MAX_SHOWN) text += piece;
      rest += piece.length;
    }
    return rest > 0 ? `${text.slice(0, MAX_SHOWN)}… (${rest} more characters)` : text;
  });
  return [`Allow ${call.tool}?`, reason, ...lines].map(showControls).join("\n");
}

function showControls(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
